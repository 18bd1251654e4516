use std::io::Write;

use serde_json::json;

use crate::{Desk, listed, write};

const GAMES: &str = "(;SZ[15]RU[renju]RE[B+];B[hh];W[ig](;B[jh]C[a <b>fine</b> move])(;B[fj]))
    (;SZ[15]RU[renju]RE[W+];B[hh];W[gi])(;SZ[15]RU[renju]RE[W+];B[hh];W[gi])(;SZ[15]RU[renju];B[hh];W[hg])";

#[test]
fn a_game_counts_once_however_often_it_is_imported_or_merged() {
    let desk = Desk::new();
    write(&desk, "games.sgf", GAMES);
    for words in [
        "import a games.sgf",
        "import a games.sgf",
        "import b games.sgf",
        "merge a b",
        "merge c a b",
    ] {
        desk.run(&format!("book {words}")).unwrap();
    }
    let results = [
        json!({"won": 2, "drawn": 0, "lost": 1, "unfinished": 0}),
        json!({"won": 0, "drawn": 0, "lost": 0, "unfinished": 1}),
    ];
    assert_eq!(listed(&desk, "c h8", "move"), ["i9", "h9"]);
    assert_eq!([listed(&desk, "a h8", "results"), listed(&desk, "c h8", "results")], [&results; 2]);
    assert_eq!(listed(&desk, "c h8i9", "games"), [1, 0]);
    assert_eq!(listed(&desk, "c h8i9", "notes")[0], json!(["a <b>fine</b> move"]));
}

#[test]
fn a_bad_game_leaves_nothing_of_its_import_unless_it_is_skipped() {
    let desk = Desk::new();
    write(&desk, "good", "h8i9");
    write(&desk, "bad", "h8h9\nh8h10h8\nh8h11");
    desk.run("book import b good").unwrap();
    desk.refuses("book import b bad", "bad: line 2");
    assert_eq!(listed(&desk, "b h8", "move"), ["i9"]);
    desk.run("book import b bad --skip-bad").unwrap();
    assert_eq!(listed(&desk, "b h8", "move"), ["i9", "h9", "h11"]);
}

#[test]
fn an_export_comes_back_with_every_move() {
    let desk = Desk::new();
    write(&desk, "games.sgf", GAMES);
    desk.run("book import b games.sgf").unwrap();
    desk.run("analyze h8i9j8 --depth 2 --rule renju --book b").unwrap();
    for name in ["tree.sgf", "tree.lib"] {
        desk.run(&format!("book export b --out {name}")).unwrap();
        desk.run(&format!("book import {name}.book {name} --rule renju")).unwrap();
        for moves in ["h8", "h8i9", "h8i9j8"] {
            assert_eq!(
                listed(&desk, &format!("{name}.book {moves}"), "move"),
                listed(&desk, &format!("b {moves}"), "move")
            );
        }
    }
    assert!(desk.text("tree.sgf").contains("(estimate), depth 2"));
    assert_eq!(desk.run("book export b --plies 1").unwrap().matches(";W[").count(), 0);
}

fn database(records: &[(&[u8], &[u8])]) -> Vec<u8> {
    let field = |bytes: &[u8]| [&(bytes.len() as u16).to_le_bytes(), bytes].concat();
    let fields = records.iter().flat_map(|(key, value)| [field(key), field(value)].concat());
    (records.len() as u32).to_le_bytes().into_iter().chain(fields).collect()
}

#[test]
fn another_programs_verdicts_are_notes_and_prove_nothing() {
    let plain = database(&[
        (&[0, 0, 0], b"\0\0\0\0\0charset=\"UTF-8\""),
        (&[0, 15, 15, 7, 7, 9, 8], "l\x2c\x01\x33\0@BTXT@00x\x08\u{597d}".as_bytes()),
        // White is to move, with a stone each.
        (&[0, 15, 15, 7, 7, 0xFF, 0xFF, 9, 8], b"d"),
        (&[2, 15, 15, 7, 7], b""),
    ]);
    let mut packed = lz4_flex::frame::FrameEncoder::new(Vec::new());
    packed.write_all(&plain).unwrap();
    for content in [plain.clone(), packed.finish().unwrap()] {
        let desk = Desk::new();
        write(&desk, "YIXIN.DB", content);
        desk.run("book import b YIXIN.DB --encoding gbk").unwrap();
        let notes = json!(["Another program: black wins, +300 for black at depth 12", "\u{597d}"]);
        assert_eq!(
            [listed(&desk, "b h8", "notes"), listed(&desk, "b h8", "proved")],
            [[notes], [json!(null)]]
        );
        assert_eq!(listed(&desk, "b h8j9", "move"), ["a1"]);
        assert_eq!(
            desk.json("book show b h8 j9 pass")["notes"],
            json!(["Another program: a draw"])
        );
        write(&desk, "cut.db", &plain[..plain.len() - 3]);
        desk.refuses("book import b cut.db", "cut.db: record 4 of 4: the file is cut short");
    }
}

mod lines;
mod players;
mod renlib;
mod sgf;

use std::time::Duration;

use super::*;
use crate::board::Color;
use crate::game::Position;
use crate::notation::parse_game;

fn read_named(bytes: impl AsRef<[u8]>, name: &str, given: Given) -> Result<Vec<Record>> {
    Collection::new(bytes.as_ref().into(), name, given)?.games().collect()
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Record>> {
    read_named(bytes, "", Given::default())
}

#[track_caller]
fn only(bytes: impl AsRef<[u8]>) -> Record {
    let [record] = read(bytes).unwrap().try_into().unwrap();
    record
}

#[track_caller]
fn played(bytes: impl AsRef<[u8]>) -> Transcript {
    let record = only(bytes);
    record.transcript(record.tree.end()).unwrap()
}

fn main_line(Record { tree, .. }: &Record) -> String {
    let moves = tree.main_line(Node::ROOT).filter_map(|node| tree.move_at(node));
    Vec::from_iter(moves.map(|(_, step)| step.to_string())).join(" ")
}

#[track_caller]
fn main_lines(bytes: impl AsRef<[u8]>, given: Given) -> Vec<String> {
    read_named(bytes, "", given).unwrap().iter().map(main_line).collect()
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).unwrap_err().to_string()
}

#[track_caller]
fn text(format: Format, record: &Record) -> String {
    String::from_utf8(format.write(record).unwrap()).unwrap()
}

/// The record as SGF, without the properties that every file of ours begins with.
#[track_caller]
fn as_sgf(record: &Record) -> String {
    let text = text(Format::Sgf, record);
    text[text.find("SZ[").unwrap()..text.len() - 2].to_owned()
}

fn sample(rule: Rule, size: &str) -> Transcript {
    Transcript {
        players: [r"a]b\c:d;B[aa]".into(), "五子".into()],
        times: [0, 0, 35, 1200].map(Duration::from_millis).into(),
        opening: 2,
        ..Transcript::new(parse_game(rule, size.parse().unwrap(), "h8i9a1o14").unwrap())
    }
}

#[test]
fn psq_and_sgf_keep_rule_size_names_times_and_the_openings_end() {
    for format in [Format::Psq, Format::Sgf] {
        for (rule, size) in Rule::ALL.into_iter().zip(["15", "20x14", "15", "22", "15x20"]) {
            let game = sample(rule, size);
            assert_eq!(played(text(format, &game.record())), game, "{format:?}");
        }
        let hasty = Transcript { times: Vec::new(), ..sample(Rule::Renju, "15") };
        assert_eq!(played(text(format, &hasty.record())).opening, 2);
    }
}

#[test]
fn formats_are_written_as_other_programs_expect() {
    let mut game = sample(Rule::Renju, "15");
    game.players = ["1,2\n3,4".into(), String::new()];
    game.verdict = Some(Verdict { winner: Some(Color::White), reason: "black resigned".into() });
    assert_eq!(
        text(Format::Psq, &game.record()).replace("\r\n", "/"),
        "Piskvorky 15x15, 11:0, 0/8,8,0/9,9,0/1,1,35/15,14,1200/1 2 3 4/homo-2/-1/1,renju/"
    );
    game.players[0] = "one".into();
    let sgf = text(Format::Sgf, &game.record());
    assert_eq!(
        sgf.replace(env!("CARGO_PKG_VERSION"), "1"),
        "(;FF[4]GM[4]CA[UTF-8]AP[Cinque:1]SZ[15]RU[renju]PB[one]RE[W+]GC[black resigned]\
         ;B[hh];W[ig]OE[];B[ao]C[35ms];W[ob]C[1200ms])\n"
    );
    assert_eq!(played(sgf), game);
    assert_eq!(text(Format::Moves, &game.record()), "# rule renju, size 15x15\nh8i9a1o14\n");
}

#[test]
fn a_foul_and_its_result_go_through_every_format() {
    let given = Given { rule: Some(Rule::Renju), ..Given::default() };
    let record = transcribe_typed("f8 a1 g8 o1 h6 a15 h7 o15 h8", given).unwrap().record();
    for format in [Format::Psq, Format::Sgf, Format::Moves] {
        let again = only(text(format, &record));
        assert_eq!((main_line(&again), &*again.header.result), (main_line(&record), "W+"));
        let game = again.transcript(again.tree.end()).unwrap();
        assert_eq!((game.game.move_count(), game.foul.unwrap().0.to_string()), (8, "h8".into()));
    }
}

#[test]
fn a_guessed_rule_is_never_written_as_a_fact() {
    let overline = only("a1a3b1b3c1c3e1e3f1g5d1h7");
    assert_eq!((overline.rule, overline.is_rule_guessed), (Rule::Standard, true));
    for format in [Format::Psq, Format::Sgf, Format::Moves] {
        let text = text(format, &overline);
        assert!(!text.contains("standard") && only(&text).is_rule_guessed, "{text}");
    }
    // Five wins under any rule, and six may not.
    assert_eq!(only("a1a3b1b3c1c3e1e3d1").header.result, "B+");
    assert_eq!(only("a1a3b1b3c1c3e1e3f1g5d1").header.result, "");
}

#[test]
fn the_choices_of_an_opening_rule_go_through_sgf() {
    for (rule, steps) in [
        (OpeningRule::Swap2, "h8, i9, c3, add, a1, b2, white, g7"),
        (OpeningRule::Taraguchi10, "h8, black, h9, white, i9, black, g7, declare 10, offer a1"),
        (
            OpeningRule::Soosyrv8,
            "h8, h9, i9, black, g7, declare 3, white, offer i8, offer a1, offer j8, a1, b2",
        ),
    ] {
        let mut game = Position::opened_by(rule, Rule::Renju, Size::USUAL);
        let steps = crate::notation::parse_step_list(steps).unwrap();
        steps.into_iter().for_each(|step| game.take(step).unwrap());
        let record = Transcript::new(game.clone()).record();
        assert_eq!(only(text(Format::Sgf, &record)), record);
        assert_eq!(played(text(Format::Sgf, &record)).game, game);
        assert_eq!(played(text(Format::Psq, &record)).game.moves(), game.moves());
    }
}

#[test]
fn the_draw_at_so_many_stones_is_applied_only_when_asked() {
    let ended = |stone_limit| {
        let game = transcribe_typed("h8 i9 j10 a1", Given { stone_limit, ..Given::default() });
        game.map(|game| (game.result(), game.surplus))
    };
    assert_eq!([ended(None), ended(Some(3))], [Ok((None, 0)), Ok((Some(None), 1))]);
}

#[test]
fn a_node_is_found_by_its_number_or_its_moves() {
    let record = only("(;B[hh](;W[hg];B[aa])(;W[hg];C[x];B[bb]TR[cc])(;W[]))");
    let find =
        |name| record.tree.find(name).map(|node| node.to_string()).map_err(|it| it.to_string());
    assert_eq!(
        [find("h8-h9"), find("h8h9b14"), find("h8 pass")],
        ["2", "6", "7"].map(|it| Ok(it.into()))
    );
    assert_eq!(find("8"), Err("there is no node 8, only 0 to 7".into()));
    assert_eq!(find("h8h9c3"), Err("no branch begins \"h8h9c3\": none has c3 as move 3".into()));
    let line = record.line(record.tree.find("6").unwrap());
    assert_eq!(as_sgf(&line), "SZ[15];B[hh];W[hg];C[x];B[bb]TR[cc]");
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let record = sample(Rule::Freestyle, "15").record();
    let texts = [Format::Psq, Format::Sgf, Format::Moves].map(|format| text(format, &record));
    for text in texts.iter().map(|text| text.replace('\r', "")).chain(["0,0, 1,1\n2,2\n".into()]) {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            format!("\n \n{}", text.replace('\n', " \t\n\n  ")),
            text.trim_end().to_owned(),
        ];
        for bytes in saved.into_iter().map(String::into_bytes).chain([utf16]) {
            assert_eq!(read(bytes).unwrap(), read(&text).unwrap());
        }
    }
}

#[test]
fn an_opening_must_leave_a_game_to_play() {
    let read = |text: &str| openings(text.into(), "", Rule::Renju, Size::USUAL, 1);
    for (text, expected) in [
        ("h8\na1a2b1b2c1c2d1d2e1", "line 2: the game is already over"),
        ("f8a1g8o1h6a15h7o15h8", "line 1: the last move is forbidden for black"),
        ("0,0, 8,0", "line 1: move 2, 8,0: the point is off the 15x15 board"),
        ("(;SZ[20];B[aa])", "game 1: the board is 20x20, not 15x15"),
        ("# rule caro, size 15x15\nh8", "line 2: the opening is for caro, not renju"),
        ("(;RU[0];B[aa])", "game 1: the opening is for freestyle, not renju"),
        ("(;AB[aa][bb])", "game 1: a brain is told an opening as moves in turn"),
    ] {
        let refusal = read(text).unwrap_err().to_string();
        assert!(refusal.starts_with(expected), "{refusal}");
    }
    let game = parse_game(Rule::Renju, Size::USUAL, "h8 h9 j10 a1").unwrap();
    assert_eq!(read("(;RU[RIF]AB[hh][jf]AW[hg];W[ao])(;B[aa])"), Ok(vec![game]));
}

//! SGF as other programs write it.

use super::*;
use crate::notation::move_list;

/// Black's stones, white's, and the side to move.
fn position(sgf: &str) -> String {
    let game = played(sgf).game;
    let [black, white] = Color::BOTH.map(|color| {
        let stones = game.size().points().filter(|&point| game.stone(point) == Some(color));
        move_list(&Vec::from_iter(stones))
    });
    format!("{black} {white} {}", game.to_move())
}

#[test]
fn row_a_is_the_top_except_in_the_first_releases_files() {
    let line = |root| main_line(&only(format!("(;{root};B[hh];W[hg];B[jf])")));
    assert_eq!(line("GM[4]SZ[15]"), "h8 h9 j10");
    assert_eq!(line("SZ[20:12]"), "h5 h6 j7");
    assert_eq!(line("FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]PB[a]"), "h8 h7 j6");
    for other in ["RU[renju]AP[x]", "RU[Renju]", "RU[4]", "PB[a]RU[renju]", ""] {
        assert_eq!(main_line(&only(format!("(;FF[4]GM[4]CA[UTF-8]SZ[15]{other};B[hg])"))), "h9");
    }
}

#[test]
fn a_set_up_is_a_position() {
    for (sgf, expected) in [
        ("(;AB[hh][ih]AW[hi][ii]PL[W])", "h8i8 h7i7 white"),
        ("(;AB[hh][ih]AW[hi][ii])", "h8i8 h7i7 black"),
        ("(;AB[hh][ih]AW[hi])", "h8i8 h7 white"),
        ("(;AB[hh:jh]PL[B])", "h8i8j8  black"),
        ("(;PL[W];AB[hh:ig];AE[ig]AW[hh])", "i8h9 h8 white"),
        ("(;AB[hh]AW[aa];W[bb])", "h8 b14a15 black"),
        ("(;B[hh];W[ii];AE[hh];B[hh];W[jj];AW[aa])", "h8 j6i7a15 black"),
        ("(;B[hh];PL[B])", "h8  black"),
        (
            "(;RU[renju]AB[fh][gh][hf][hg][hh]AW[aa:ea]AE[ca]AW[oo])",
            "f8g8h8h9h10 o1a15b15d15e15 black",
        ),
    ] {
        assert_eq!(position(sgf), expected, "{sgf}");
        assert!(!played(sgf).is_turn_guessed);
        assert_eq!(position(&text(Format::Sgf, &played(sgf).record())), expected, "{sgf}");
    }
    assert!(played("(;AB[hh:jh])").is_turn_guessed);
    let puzzle = only("(;AB[hh]AW[ii];W[aa])");
    assert_eq!(puzzle.transcript(Node::ROOT).unwrap().game.to_move(), Color::White);
    assert_eq!(as_sgf(&puzzle.line(Node::ROOT)), "SZ[15]AB[hh]AW[ii]PL[W]");
    let refusal = Format::Moves.write(&puzzle).unwrap_err();
    assert_eq!(refusal.to_string(), "a move list cannot hold a set-up; an .sgf can");
}

#[test]
fn passes_and_moves_out_of_turn_are_kept_as_they_are() {
    let sgf = "(;B[hh];W[tt];B[];W[aa];W[bb];W[];W[cc])";
    assert_eq!(main_line(&only(sgf)), "h8 pass pass a15 b14 pass c13");
    assert_eq!(position(sgf), "h8 c13b14a15 black");
    assert_eq!(as_sgf(&only(sgf)), "SZ[15];B[hh];W[];B[];W[aa];W[bb];W[];W[cc]");
    assert_eq!(played("(;B[hh];W[];B[tt])").result(), Some(None));
    assert_eq!(main_line(&only("(;SZ[20];B[tt])")), "t1");
}

#[test]
fn games_are_found_in_any_text_and_whatever_they_claim_to_be() {
    let text = "From: a friend (a good one) [2]\n(;GM[]SZ[13]RU[]KM[];B[hh](;W[ig])(;W[ih])).\n\
                ( ;GM[Gomoku]Black[bb]W[cc];;)(;B[aa](;)(;W[bb])) bye :)";
    assert_eq!(main_lines(text, Given::default()), ["h6 i7", "b14 c13", "a15"]);
}

#[test]
fn damage_is_an_error_that_names_the_place() {
    let empty_nodes = format!("({})(;B[aa];W)", ";".repeat(200_000));
    for (sgf, expected) in [
        (
            "(;B[hh];W[ii]C[see [1] Black wins];B[jj])",
            "game 1, line 1: \"Black wins];B[jj])\" is not",
        ),
        ("(;B[hh]C[[1]) wins];W[jj])", "game 1, line 1: \"W[jj])\" lies outside"),
        ("(;B[hh]\n;W;B[ii];W[jj])", "game 1, line 2: \"W;B[ii];W[jj])\" is not a property"),
        ("(;B[hh].)(;B[ii])", "game 1, line 1: \".)(;B[ii])\" is not a property"),
        ("(;B[hh](;SZ[15];B[ii]))", "game 1, line 1: SZ begins a game inside another"),
        ("(;B[hh](;W[aa]);W[bb])", "game 1, line 1: only another variation"),
        ("(B[hh];W[aa])", "line 1: \"B[hh];W[aa])\" lies outside"),
        ("(;B[hh][ii])", "game 1, line 1: B has a second point"),
        ("(;B[hh;W[ii])", "game 1, line 1: \"hh;W[ii\" is not a point"),
        ("(;b[aa])", "game 1, line 1: the property \"b\" needs a name in capitals"),
        ("(;B[aa];W[bb]", "game 1, line 1: the file ends before the game's closing )"),
        ("(;SZ[9];B[aa](;W[bb])(;W[jj]))", "game 1: [jj] is off the 9x9 board"),
        ("(;B[aa])(;B[aa];W[aa])", "game 2: move 2, a15: the point is occupied"),
        ("(;RU[Japanese];B[aa])", "game 1: the rule \"Japanese\" is unknown; --rule"),
        (&empty_nodes, "game 2, line 1: \"W)\" is not a property"),
    ] {
        assert!(refusal(sgf).starts_with(expected), "{}", refusal(sgf));
    }
}

#[test]
fn one_bad_game_does_not_hide_the_next() {
    let file = Collection::new("(;B[a])(;B[bb])".into(), "", Given::default()).unwrap();
    assert!(file.game(1).is_err() && file.count() == 2);
    assert_eq!(main_line(&file.game(2).unwrap()), "b14");
}

#[test]
fn nothing_recurses_on_depth() {
    let depth = 100_000;
    let sgf = format!("(;{}{})", "(;C[a])(;C[b]".repeat(depth), ")".repeat(depth));
    let record = only(sgf);
    assert_eq!(record.tree.walk().count(), 2 * depth + 1);
    assert!(only(text(Format::Sgf, &record)) == record);
}

#[test]
fn opening_rules_mean_renju_and_keep_their_names() {
    for name in ["RIF", "Taraguchi-10", "Soosyrv-8", "Soosõrv-8", "Yamaguchi", "Renju classic"] {
        let record = only(format!("(;RU[{name}])"));
        assert_eq!((record.rule, record.is_rule_guessed), (Rule::Renju, false));
        assert_eq!(as_sgf(&record), format!("SZ[15]RU[{name}]"));
    }
    assert_eq!(only("(;RU[Standard Gomoku])").rule, Rule::Standard);
    let given = Given { rule: Some(Rule::Caro), ..Given::default() };
    assert_eq!(as_sgf(&read_named("(;RU[Go])", "", given).unwrap()[0]), "SZ[15]RU[caro]");
}

#[test]
fn text_is_decoded_as_declared_or_as_given() {
    // The second byte of 表 in Shift-JIS is a backslash, and that of 乚 in GBK a bracket.
    let sgf = |declared: &str, comment: &[u8]| {
        [format!("(;{declared};B[hh]C[").as_bytes(), comment, b"];W[ii])"].concat()
    };
    let expected = |comment| format!("SZ[15];B[hh]C[{comment}];W[ii]");
    assert_eq!(as_sgf(&only(sgf("CA[Shift_JIS]", b"\x95\x5c"))), expected("表"));
    assert_eq!(as_sgf(&only(sgf("CA[gb2312]", b"\x81\x5d"))), expected("乚"));
    let given = Given { encoding: "gbk".parse().ok(), ..Given::default() };
    for declared in ["", "CA[UTF-8]", "CA[none]"] {
        let bytes = sgf(declared, b"\x81\x5d");
        assert!(refusal(&bytes).contains("--encoding"));
        assert_eq!(as_sgf(&read_named(bytes, "", given).unwrap()[0]), expected("乚"));
    }
    let mixed = [sgf("CA[latin1]", b"a"), sgf("CA[UTF-8]", "é".as_bytes())].concat();
    assert!(refusal(mixed).starts_with("game 2: it is said to be \"UTF-8\""));
}

#[test]
fn a_name_in_another_format_declares_no_encoding() {
    let record = only("Åsa;CA[gbk]\nBo\n0,0,15\n9,10,15\n0\n");
    assert_eq!(record.header.players, ["Åsa;CA[gbk]", "Bo"]);
}

#[test]
fn variations_notes_and_the_header_are_kept() {
    let sgf = "SZ[15]RU[RIF]PB[Ann]PW[Bo]EV[Cup]RO[2]DT[2024]RE[B+R]GC[close]C[a \\] b\n\\\\]BR[5d]\
               AB[aa:cb]LB[hh:1:2][ii:B];W[hh]C[12ms\nfine]TE[2]AR[aa:bb][cc:dd]TR[aa:bb][hh]\
               (;B[ii]BM[1]OF[jj][kk](;W[dd])(;W[ee];C[done]))(;B[jj]N[other]CR[jj])";
    let record = only(format!("(;{sgf})"));
    assert_eq!(as_sgf(&record), sgf);
    assert_eq!(record.tree.move_count(), 5);
    let verdict = |name| record.transcript(record.tree.find(name).unwrap()).unwrap().verdict;
    assert_eq!(verdict("h8 i7 d12").unwrap().reason, "white resigned");
    assert_eq!([verdict("h8 i7"), verdict("h8 j6")], [None, None]);
    let repeated = only("(;LB[aa:x]MA[cc]LB[bb:y]C[fold\\\ned];B[hh]5A[ii])");
    assert_eq!(as_sgf(&repeated), "SZ[15]C[folded]LB[aa:x][bb:y]MA[cc];B[hh]OF[ii]");
}

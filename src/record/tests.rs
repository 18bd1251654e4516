use super::*;
use crate::notation::parse_game;

fn only(text: &str) -> Record {
    let mut records = parse(text, Given::default()).unwrap();
    assert_eq!(records.len(), 1);
    records.remove(0)
}

fn moves(text: &str, given: Given) -> Vec<String> {
    parse(text, given).unwrap().iter().map(|record| move_list(&record.game.moves())).collect()
}

fn refusal(text: &str) -> String {
    format!("{:#}", parse(text, Given::default()).unwrap_err())
}

fn sample(rule: Rule, size: &str) -> Record {
    Record {
        game: parse_game(rule, size.parse().unwrap(), "h8i9a1o14").unwrap(),
        players: [r"a]b\c:d;B[aa]".into(), "五子".into()],
        times: [0, 0, 35, 1200].map(Duration::from_millis).into(),
        verdict: None,
    }
}

#[test]
fn psq_and_sgf_keep_rule_size_names_and_times() {
    for format in [Format::Psq, Format::Sgf] {
        for (rule, size) in Rule::ALL.into_iter().zip(["15", "20x14", "15", "22", "15x20"]) {
            let record = sample(rule, size);
            assert_eq!(only(&format.write(&record)), record, "{format:?}");
        }
    }
}

#[test]
fn formats_are_written_as_other_programs_expect() {
    let mut record = sample(Rule::Renju, "15");
    record.players = ["1,2\n3,4".into(), String::new()];
    record.verdict = Some(Verdict { winner: Some(Color::White), reason: "black resigned".into() });
    assert_eq!(
        Format::Psq.write(&record).replace("\r\n", "/"),
        "Piskvorky 15x15, 11:0, 0/8,8,0/9,9,0/1,1,35/15,14,1200/1 2 3 4/homo-2/-1/1,renju/"
    );
    record.players[0] = "one".into();
    let sgf = Format::Sgf.write(&record);
    assert_eq!(
        sgf,
        "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]PB[one]RE[W+]GC[black resigned]\
         ;B[hh];W[ii];B[aa]C[35ms];W[on]C[1200ms])\n"
    );
    assert_eq!(only(&sgf), record);
    assert_eq!(Format::Moves.write(&record), "h8i9a1o14\n");
}

#[test]
fn psq_tails_of_piskvork_and_the_judge() {
    let psq =
        |first: u8, tail: &str| only(&format!("Piskvorky 20x20, 11:11, {first}\n3,4,5\n{tail}"));
    assert_eq!(psq(0, "0\n").players, ["", ""]);
    assert_eq!(psq(0, "a.exe\n7\n-2\n").players, ["a.exe", "7"]);
    assert_eq!(psq(1, "a.exe\nb.exe\n0\n").players, ["b.exe", "a.exe"]);
    assert_eq!(psq(0, "a\nb\n-1\n2,Standard1\n").game.rule(), Rule::Standard);
    assert_eq!(psq(0, "a\nb\n-1\n1,Fastgame\n").game.rule(), Rule::Freestyle);
    assert_eq!(move_list(&psq(0, "").game.moves()), "c4");
}

#[test]
fn sgf_is_read_whatever_game_it_claims_to_be() {
    let text = "(;SZ[13]RU[]KM[];B[hh](;W[ig];B[aa])(;W[ih]))\n(;GM[1];B[bb];W[])\n\
                (;GM[5]AB[cc][aa]AW[bb];W[dd];)(;GM[4]TR[aa:bb];B[ee])";
    assert_eq!(moves(text, Given::default()), ["h8i7a1", "b2", "a1b2c3d4", "e5"]);
}

#[test]
fn offsets_count_from_the_centre_of_the_board() {
    let text = "0,0, 1,-1\n-7,7,2,3\nH8 I9";
    assert_eq!(moves(text, Given::default()), ["h8i7", "a15j11", "h8i9"]);
    let large = Given { size: "20".parse().ok(), rule: None };
    assert_eq!(moves(text, large), ["k11l10", "d18m14", "h8i9"]);
    assert_eq!(moves("0,0, 9,9", Given::default()), ["k11t20"]);
}

#[test]
fn an_unnamed_rule_is_the_first_that_allows_the_game() {
    let overline = "a1a3b1b3c1c3e1e3f1g5d1h7";
    assert_eq!(only(overline).game.rule(), Rule::Standard);
    assert!(parse(overline, Given { rule: Some(Rule::Freestyle), size: None }).is_err());
}

#[test]
fn a_recorded_foul_loses_the_game() {
    let record = only("(;GM[4]RU[4];B[fh];W[aa];B[gh];W[oa];B[hf];W[ao];B[hg];W[oo];B[hh])");
    assert_eq!((record.game.move_count(), record.result()), (8, Some(Some(Color::White))));
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let record = sample(Rule::Freestyle, "15");
    let texts = [Format::Psq, Format::Sgf, Format::Moves].map(|format| format.write(&record));
    for text in texts.iter().map(|text| text.replace('\r', "")).chain(["0,0, 1,1\n2,2\n".into()]) {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            format!("\n \n{}", text.replace('\n', " \t\n\n  ")),
            text.trim_end().to_owned(),
        ];
        for bytes in saved.into_iter().map(String::into_bytes).chain([utf16]) {
            std::fs::write(&path, bytes).unwrap();
            let expected = parse(&text, Given::default()).unwrap();
            assert_eq!(crate::native::read_records(&path, Given::default()).unwrap(), expected);
        }
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, expected) in [
        ("\n# none\n", "the file holds no moves"),
        ("h8i9\n\nh8 zz", "line 3: \"zz\" is not a point such as h8"),
        ("h8i9h8", "line 1: move 3, h8: the point is occupied"),
        ("0,0, 1", "line 1: offsets come in pairs, and the last has no y"),
        (
            "Piskvorky 15x15\n8,8,0\n16,1,0",
            "line 3: move 2, 16,1: the point is off the 15x15 board",
        ),
        ("Piskvorky 15x15\n8,8,0\nx,1,0\n2,2,0", "line 3: \"x,1,0\" is not a move such as 8,8,0"),
        ("Piskvorky 40x40, 0:0, 0", "line 1: a board is 5 to 22 points a side, not 40x40"),
        ("(;B[aa])(;B[aa];B[bb])", "game 2: move 2 should be white's"),
        ("(;b[aa])", "game 1: the property with the value \"aa\" needs a name in capitals"),
        ("(;B[aa];W[bb]", "the SGF is damaged: Unexpected end of data"),
    ] {
        assert_eq!(refusal(text), expected);
    }
    assert!(refusal(&format!("({})", ";B[aa];W[bb]".repeat(50_000))).contains("occupied"));
}

#[test]
fn an_opening_must_leave_a_game_to_play() {
    let refusal = |text| parse_openings(text, Rule::Renju, Size::USUAL).unwrap_err().to_string();
    assert_eq!(refusal("h8\na1a2b1b2c1c2d1d2e1"), "line 2: the game is already over");
    assert_eq!(refusal("f8a1g8o1h6a15h7o15h8"), "line 1: the last move is forbidden for black");
    assert_eq!(refusal("0,0, 8,0"), "line 1: move 2, 8,0: the point is off the 15x15 board");
    assert_eq!(refusal("(;SZ[20];B[aa])"), "game 1: the board is 20x20, not 15x15");
}

//! The formats that are read line by line.

use super::*;

#[test]
fn psq_tails_of_piskvork_and_the_judge() {
    let psq =
        |first: u8, tail: &str| only(format!("Piskvorky 20x20, 11:11, {first}\n3,4,5\n{tail}"));
    assert_eq!(psq(0, "0\n").header.players, ["", ""]);
    assert_eq!(psq(0, "a.exe\n7\n-2\n").header.players, ["a.exe", "7"]);
    assert_eq!(psq(1, "a.exe\nb.exe\n0\n").header.players, ["b.exe", "a.exe"]);
    let rule = |record: Record| (record.rule, record.is_rule_guessed);
    assert_eq!(rule(psq(0, "a\nb\n-1\n2,Standard1\n")), (Rule::Standard, false));
    assert_eq!(rule(psq(0, "a\nb\n-1\n1,Fastgame\n")), (Rule::Freestyle, true));
    assert_eq!(main_line(&psq(0, "")), "c4");
}

#[test]
fn a_psq_opens_with_its_illegal_last_move_named() {
    for (last, named) in [
        ("8,8,0", "black's move 3, h8, is illegal: the point is occupied"),
        ("0,99,0", "black's move 3, 0,99, is illegal: the point is off the board"),
    ] {
        let record = only(format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n{last}\na\nb\n-2"));
        let verdict = Some(Verdict { winner: Some(Color::White), reason: named.into() });
        assert_eq!(main_line(&record), "h8 i9");
        assert!(text(Format::Psq, &record).contains(&format!("9,9,0\r\n{last}\r\na")));
        assert_eq!(played(text(Format::Sgf, &record)).verdict, verdict);
    }
}

#[test]
fn move_lists_are_read_as_people_type_them() {
    let text = "h8-i9-j8\n1. h8 i9 2. j8\n1. H8 I9\n2. J8 # so far\n1) h8\n2) i9\n3) j8";
    assert_eq!(main_lines(text, Given::default()), ["h8 i9 j8"; 4]);
}

#[test]
fn a_header_holds_for_the_lines_below_it() {
    let [wide, plain] = [sample(Rule::Caro, "20").record(), only("h8 pass i9")];
    let empty = Record::new(Rule::Renju, Size::USUAL);
    let mut writer = Writer::new(Format::Moves);
    let bytes = [&wide, &wide, &plain, &empty].map(|it| writer.write(it).unwrap()).concat();
    let expected = "# rule caro, size 20x20\nh8i9a1o14\nh8i9a1o14\n# size 15x15\nh8passi9\n\
                    # rule renju, size 15x15\n-\n";
    assert_eq!(bytes, expected.as_bytes());
    let again = read(bytes).unwrap();
    assert_eq!((again[1].rule, again[1].size), (wide.rule, wide.size));
    assert_eq!(again[2..], [plain, empty]);
    assert!(only("# rule of thumb\n# size matters\nh8").is_rule_guessed);
}

#[test]
fn offsets_count_from_the_centre_of_one_board() {
    let text = "0,0, 1,-1\n-7,7,2,3\nH8 T20";
    assert_eq!(main_lines(text, Given::default()), ["h8 i7", "a15 j11", "h8 t20"]);
    let large = Given { size: "20".parse().ok(), ..Given::default() };
    assert_eq!(main_lines(text, large), ["k11 l10", "d18 m14", "h8 t20"]);
    assert!(refusal("0,0, 1,1, 2,0\n0,0, 9,9").contains("--size must name any other board"));
}

#[test]
fn a_pair_on_each_line_is_ambiguous() {
    let text = "7,7\n6,6\n5,7\n";
    assert!(refusal(text).contains("--read-as points"));
    let read_as = |kind| main_lines(text, Given { kind: Some(kind), ..Given::default() });
    assert_eq!(read_as(Kind::Points), ["h8 g7 f8"]);
    assert_eq!(read_as(Kind::Moves), ["o15", "n14", "m15"]);
    assert_eq!(main_lines("0,0\n-1,2", Given::default()), ["h8", "g10"]);
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, expected) in [
        ("\n# none\n", "the file holds no moves"),
        ("h8i9\n\nh8 zz", "line 3: \"zz\" is not a point such as h8"),
        ("h8i9h8", "line 1: move 3, h8: the point is occupied"),
        ("1. h8 i9\n5. j8", "line 2: the number 5 cannot follow 2 move(s)"),
        ("# rule go, size 19\nh8", "line 2: the rule \"go\" is unknown; --rule"),
        ("0,0, 1", "line 1: offsets come in pairs, and the last has no y"),
        ("Piskvorky 15x15\n16,1,0\n8,8,0", "line 2: move 1, 16,1: the point is off the 15x15"),
        ("Piskvorky 15x15\n8,8,0\nx,1,0\n2,2,0", "line 3: \"x,1,0\" is not a move such as 8,8,0"),
        ("Piskvorky 40x40, 0:0, 0", "line 1: a board is 5 to 22 points a side, not 40x40"),
    ] {
        assert!(refusal(text).starts_with(expected), "{}", refusal(text));
    }
}

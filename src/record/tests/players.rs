//! The formats of other programs and of sites, which we only read.

use super::*;

#[test]
fn a_pos_counts_along_the_rows_from_the_top() {
    assert_eq!(main_line(&only(b"\x04\x70\x00\xf0\xe0")), "h8 a15 pass o1");
    let refusal = read_named(b"\x03\x70\x00", "a.pos", Given::default()).unwrap_err();
    assert!(refusal.to_string().starts_with("the .pos is damaged"));
}

#[test]
fn a_sav_gives_the_row_first_and_from_the_top() {
    let record = only("20\r\n20\r\n2\r\n0 1\r\n12 7\r\n");
    assert_eq!((main_line(&record), record.size.width()), ("b20 h8".into(), 20));
    assert_eq!(refusal("15\n15\n2\n7 7\n"), "the .sav ends before its last move");
    assert_eq!(refusal("15\n15\n1\n7 7\n6 7"), "line 5: the .sav was to end after 1 move(s)");
}

#[test]
fn a_rec_counts_from_zero_and_its_name_tells_the_colours() {
    let rec =
        |name| read_named("One\nTwo\n0,0,15\n9,10\n0\n", name, Given::default()).unwrap().remove(0);
    assert_eq!(as_sgf(&rec("")), "SZ[20]PB[One]PW[Two];B[at]C[15ms];W[jj]");
    assert_eq!(main_line(&rec("")), "a1 j11");
    assert_eq!(rec("0102OnTw03.rec").header.players, ["One", "Two"]);
    assert_eq!(rec("0102OnTw04.rec").header.players, ["Two", "One"]);
    assert!(refusal("One\nTwo\n0,0,1\n9;9\n1,1,1").starts_with("line 4: \"9;9\" is not a move"));
}

#[test]
fn a_bdt_has_a_game_a_line() {
    let records =
        read("Cup, 1999=[Ann,Bo,-,8889AA9978,J7,R,fine, [sic]]\n,=[,,=,88001F,?,,]").unwrap();
    assert_eq!(
        as_sgf(&records[0]),
        "SZ[15]PB[Ann]PW[Bo]EV[Cup, 1999]RE[W+]C[fine, [sic\\]]OS[R];B[hh];W[hg];B[jf];W[ig];B[gh]OF[ii]"
    );
    assert_eq!(as_sgf(&records[1]), "SZ[15]RE[0];B[hh];W[];B[aa]");
    assert_eq!(refusal("=[,,,88,,,]\n=[,,,889,,,]"), "line 2: \"9\" is not a move such as 88");
}

const RIF: &str = r#"<?xml version="1.0"?><!-- a note -->
<database version="1.0">
<rules><rule id="1" name="Classic" category="1"><info>old</info></rule>
<rule id="7" name="Gomoku - Swap 2" category="2"/><rule id="9" name="Soosyrv-8"/></rules>
<openings><opening id="3" abbr="d3" name="Sosei"/></openings>
<tournaments><tournament id="5" name="A &amp; B" start="2020-01-02"/></tournaments>
<games>
<game id="11" tournament="5" round="2" rule="9" black="2" white="1" bresult="0.5" opening="3"
  alt="g7,i7" swap="R-"><move>h8 h9 j10 i9
  g9 f10</move><info>5 &lt; 6 <![CDATA[<b>]]></info></game>
<game rule="7" bresult="0"><move>a1</move></game>
<game rule="1" bresult="1"><move/></game>
<game><move>h8 h8</move></game>
</games>
<players><player id="1" name="Ann" surname="Ås"/><player id="2" name="Bo" surname="Li"/></players>
</database>"#;

#[test]
fn a_rif_joins_its_tables() {
    let file = Collection::new(RIF.into(), "", Given::default()).unwrap();
    let games = Vec::from_iter(
        file.games().map(|game| game.as_ref().map_or_else(Error::to_string, as_sgf)),
    );
    let expected = [
        "SZ[15]RU[Soosyrv-8]PB[Bo Li]PW[Ann Ås]EV[A & B]RO[2]DT[2020-01-02]RE[0]C[5 < 6 <b>]\
         SO[RenjuNet game 11]ON[Sosei d3]OS[R-];B[hh];W[hg];B[jf];W[ig];B[gg]OF[gi][ii];W[ff]",
        "SZ[15]RU[standard (Gomoku - Swap 2)]RE[W+];B[ao]",
        "SZ[15]RU[renju (Classic)]RE[B+]",
        "game 4: move 2, h8: the point is occupied",
    ];
    assert_eq!(games, expected);
    assert_eq!(only(format!("(;{})", games[1])).rule, Rule::Standard);
    assert_eq!(
        refusal(&RIF[..RIF.len() - 12]),
        "line 15: the XML is damaged: the file is cut short"
    );
}

#[test]
fn playok_names_seats_and_not_colours() {
    let game = |moves| {
        let tags = "[Event \"?\"]\n[Black \"ann\"]\n[White \"bo\"]\n[GameType \"61,13\"]\n\n";
        let record = only(format!("{tags}{moves}"));
        let Header { players: [black, _], result, .. } = &record.header;
        format!("{} {} {black} {result} {}", record.rule, record.size, main_line(&record))
    };
    assert_eq!(game("1. g5 m8 2. h10 white 3.\n-- k9 1-0"), "standard 13x13 ann B+ g5 m8 h10 k9");
    assert_eq!(game("1. d4 d5 2. e5 black 3. f6 f7 1-0"), "standard 13x13 bo W+ d4 d5 e5 f6 f7");
    let renju = "1. h8 -- 2. h9 -- 3. h6 white 4. -- i8 5. j7 -- 6. i7 i7 7. -- j7 1/2-1/2";
    assert_eq!(game(renju), "renju 13x13 ann 0 h8 h9 h6 i8 i7 j7");
    assert!(as_sgf(&only(renju)).ends_with(";B[ii]OF[ji];W[ji]"));
    let two = "[Black \"a\"]\n1. h8 i9 0-1\n\n[Black \"b\"]\n1. a1 *";
    assert_eq!(main_lines(two, Given::default()), ["h8 i9", "a1"]);
}

#[test]
fn links_hold_their_own_moves() {
    let sgf = |link| as_sgf(&only(link));
    assert_eq!(sgf("https://gomocalc.com/#/h8i9j10"), "SZ[15];B[hh];W[ig];B[jf]");
    assert_eq!(sgf("https://renju-note.com/#g:H8I9J10,c:3"), "SZ[15];B[hh];W[ig];B[jf]");
    assert_eq!(
        sgf("renju-note.com/#g:h8,i9%2Cc:1,o:i,b:A1,w:A2/A3,p:B2,l:A1C3"),
        "SZ[15]AB[ao]AW[an][am]PL[W];W[hh]SH[]LN[ao:cm]CR[bn];B[ig]"
    );
    assert!(refusal("https://renju-note.com/#gid:7,c:3").contains("holds no moves"));
}

#[test]
fn a_format_that_we_do_not_read_is_called_that() {
    for (bytes, expected) in [
        (&b"\x04\x22\x4d\x18\x64\x40"[..], "this is a Yixin or Rapfi database, a format that"),
        (b"PK\x03\x04\x14\0", "this is a zip archive"),
        (b"\x02\0\0\0\x03\0\x02\x0f\x0f", "this is binary data"),
        (b"<html><p>h8</p></html>", "this is HTML"),
        (b"[White \"a\"]\n[Black \"b\"]\n\n1. e4 e5 2. Nf3", "this is a game of chess"),
        (b"{\"moves\": [1, 2]}", "line 1: \"{\\\"moves\\\": [1, 2]}\" begins no format that"),
        (b"\nDear reader,\n", "line 2: \"Dear reader,\" begins no format that"),
    ] {
        assert!(refusal(bytes).starts_with(expected), "{}", refusal(bytes));
    }
    assert_eq!(refusal("hh8 i9 j10"), "line 1: \"hh8\" is not a point such as h8");
}

//! `cinque convert` and `cinque openings`.

use crate::venue::*;

trials![
    a_game_survives_every_format,
    convert_loses_nothing_unasked,
    our_openings_serve_a_match,
    an_event_keeps_the_openings_that_it_began_with,
];

fn a_game_survives_every_format() {
    let venue = Venue::new();
    venue.write("game.txt", "H8 I9 T20\r\n");
    for step in ["game.txt a.SGF --rule renju", "a.SGF b.psq", "b.psq c.sgf", "c.sgf d.txt"] {
        success(&mut venue.cinque(&format!("convert {step}")));
    }
    assert!(venue.read("c.sgf").contains("SZ[20]RU[renju];B[hm];W[il];B[ta]"));
    assert_eq!(venue.read("d.txt"), "# rule renju, size 20x20\nh8i9t20\n");
}

fn convert_loses_nothing_unasked() {
    let venue = Venue::new();
    let convert = |arguments: &str| venue.cinque(&format!("convert {arguments}"));
    venue.write("old.txt", "precious");
    assert_refused(&mut convert("openings.txt old.txt"), "old.txt exists");
    assert_refused(&mut convert("absent.sgf old.txt --force"), "cannot read absent.sgf");
    assert_refused(&mut convert("openings.txt new.psq"), "holds 3 game(s) and a .psq holds one");
    assert!(venue.read("old.txt") == "precious" && !venue.path("new.psq").exists());
    success(&mut convert("openings.txt old.txt --game 2 --force"));
    assert_eq!(venue.read("old.txt"), "# size 15x15\nh8h9g7\n");
}

fn our_openings_serve_a_match() {
    let venue = Venue::new();
    success(
        &mut venue.cinque("openings --count 6 --rule caro --size 12x9 --nodes 500 --out own.txt"),
    );
    assert_eq!(venue.read("own.txt").lines().skip(1).count(), 6);
    venue.play(&["", ""], "--games 12 --rule caro --size 12x9 --openings own.txt");
    for (pair, opening) in venue.games("out").chunks(2).zip(venue.read("own.txt").lines().skip(1)) {
        assert!(pair.iter().all(|game| text(game, "moves").starts_with(opening)));
    }
}

fn an_event_keeps_the_openings_that_it_began_with() {
    let venue = Venue::new();
    let play = || {
        let mut command = venue.cinque("match --games 1 --nodes 100 --out out");
        success(command.args(["--engine", env!("CARGO_BIN_EXE_pbrain-cinque")].repeat(2)))
    };
    play();
    // As if another release had made them.
    let mut event: serde_json::Value = serde_json::from_str(&venue.read("out/event.json")).unwrap();
    event["openings"][0] = "a1b2c1".into();
    venue.write("out/event.json", &event.to_string());
    venue.write("out/games.jsonl", "");
    play();
    assert!(text(&venue.games("out")[0], "moves").starts_with("a1b2c1"));
}

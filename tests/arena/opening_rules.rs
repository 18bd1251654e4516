//! Events in which the engines open by a rule.

use crate::venue::*;

trials![
    each_choice_seats_the_engines,
    a_pair_is_scored_when_one_engine_is_black_twice,
    a_bad_turn_of_swap2_loses,
    swap2_is_a_setting_of_the_folder,
    the_real_brain_plays_swap2,
    a_named_opening_is_finished_under_a_rule_and_its_choices_are_kept,
    an_opening_rule_needs_its_command_and_openings_that_fit,
];

/// Its three stones are h8, i9 and j8. Habits `at3` and `at5` give its other replies.
fn puppet(strength: &str, replies: &str) -> String {
    format!("{strength} at0=7,7/8,8/9,7 {replies}")
}

fn each_choice_seats_the_engines() {
    for (at3, at5, black, start) in [
        ("SWAP", "", "b", "h8i9j8"),
        ("5,5", "", "a", "h8i9j8f6"),
        ("5,5/5,9", "SWAP", "a", "h8i9j8f6f10"),
        ("5,5/5,9", "3,3", "b", "h8i9j8f6f10d4"),
    ] {
        let venue = Venue::new();
        let replies = format!("at3={at3} at5={at5}");
        let (strong, weak) = (puppet(STRONG, &replies), puppet(WEAK, &replies));
        let play = || venue.play(&[&strong, &weak], "--swap2");
        assert_eq!(play(), ["a +2 =0 -0 f0", "b +0 =0 -2 f0"]);
        let games = venue.games("out");
        assert!(games[0]["black"] == black && games[1]["white"] == black, "{games:?}");
        for game in &games {
            assert!(text(game, "moves").starts_with(start), "{game}");
            assert_eq!(game["opening"], if at5.is_empty() { 3 } else { 5 });
        }
        assert_eq!((play().len(), venue.games("out")), (2, games));
    }
}

fn a_pair_is_scored_when_one_engine_is_black_twice() {
    let venue = Venue::new();
    let puppets = [&*puppet(STRONG, "at3=SWAP"), &*puppet(WEAK, "at3=5,5")];
    let output = success(&mut venue.event(&puppets, "--swap2"));
    assert!(venue.games("out").iter().all(|game| game["black"] == "a"));
    assert!(output.contains("with Swap2") && output.contains("a: 0, 0, 0, 0, 1"), "{output}");
}

fn a_bad_turn_of_swap2_loses() {
    for (habits, reason, detail) in [
        ("at0=SWAP at3=1,1/2,2/3,3", "illegal", "which Swap2 does not offer at"),
        ("at0=1,1/2,2/1,1 at3=7,7", "illegal", "but the point is occupied"),
        ("at0=1,1/2,2/15,1 at3=1,1/15,1", "illegal", "a played 15,1, which is off the board"),
    ] {
        let venue = Venue::new();
        let table = venue.play(&[habits, &puppet(WEAK, "")], "--swap2");
        assert_eq!(table, ["b +2 =0 -0 f0", "a +0 =0 -2 f2"]);
        for game in venue.games("out") {
            assert!(game["reason"] == reason && text(&game, "detail").contains(detail), "{game}");
        }
    }
}

fn swap2_is_a_setting_of_the_folder() {
    let venue = Venue::new();
    venue.play(&[STRONG, WEAK], "");
    assert_refused(&mut venue.event(&[STRONG, WEAK], "--swap2"), "swap2 was false and is now true");
    assert_refused(&mut venue.event(&[STRONG, WEAK], "--swap2 --seed 2"), "cannot be used with");
}

fn the_real_brain_plays_swap2() {
    let venue = Venue::new();
    let mut event = venue.event(&[], "--swap2 --rule standard --nodes 1000 --games 4 --reuse");
    let brain = env!("CARGO_BIN_EXE_pbrain-cinque");
    let table = table(event.args(["--engine", brain, brain]));
    assert!(table.iter().all(|row| row.ends_with(" f0")), "{table:?}");
    assert_eq!(venue.games("out").len(), 4);
}

fn a_named_opening_is_finished_under_a_rule_and_its_choices_are_kept() {
    let venue = Venue::new();
    let options = "--opening-rule soosyrv-8 --openings Sosei --size 9 --nodes 1000 --games 2";
    let brain = env!("CARGO_BIN_EXE_pbrain-cinque");
    let output = success(venue.event(&[], options).args(["--engine", brain, brain]));
    assert!(output.contains("renju 9x9 with Soosõrv-8"), "{output}");
    for game in venue.games("out") {
        let steps = game["steps"].as_str().unwrap();
        assert!(steps.starts_with("e5, e6, g7, ") && steps.contains(", offer "), "{game}");
        assert!(game["opening"] == 5 && game["explanation"].is_null(), "{game}");
    }
    let sgf = std::fs::read_to_string(venue.path("out/games.sgf")).unwrap();
    assert_eq!((sgf.matches("OR[soosyrv-8]").count(), sgf.matches("OC[declare ").count()), (2, 2));
}

fn an_opening_rule_needs_its_command_and_openings_that_fit() {
    let refusal =
        |options, cause| assert_refused(&mut Venue::new().event(&[STRONG, WEAK], options), cause);
    refusal("--opening-rule pro --openings kagetsu --size 15", "outside the central 5x5");
    refusal("--opening-rule rif --size 7", "needs a board of 9x9 or more");
    refusal("--opening-rule rif --size 15 --openings none", "OPENING");
}

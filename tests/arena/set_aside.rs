//! An engine that cannot play gets no rating, and costs few games.

use crate::venue::*;

trials![a_match_stops_with_its_words, a_tournament_goes_on_without_it, it_plays_once_it_works];

fn a_match_stops_with_its_words() {
    for (habits, options, quote, games) in [
        ("refuse", "", "a refused the board: ERROR only 20x20", 1),
        ("freestyle-only", "--rule caro", "a refused the rule: ERROR Unknown rule 8;", 1),
        ("", "--swap2", "a refused Swap2: UNKNOWN", 1),
        ("crash", "", "it last wrote: out of luck (it failed in all of 4 games)", 4),
    ] {
        let venue = Venue::new();
        let output =
            venue.event(&[habits, WEAK], &format!("--games 500 {options}")).output().unwrap();
        let told = String::from_utf8(output.stderr).unwrap();
        assert_holds(told.lines().last().unwrap(), &["error: ", quote]);
        assert_eq!((output.status.code(), venue.games("out").len()), (Some(1), games));
        assert!(table(&mut venue.cinque("standings out")).is_empty());
    }
}

fn a_tournament_goes_on_without_it() {
    let venue = Venue::new();
    let event =
        || venue.event(&[WEAK, "crash", STRONG, "freestyle-only"], "--games 6 --rule standard");
    assert_eq!(table(&mut event()), ["c +6 =0 -0 f0", "a +0 =0 -6 f0"]);
    assert_eq!(venue.games("out").len(), 6 + 4 + 1);
    let unrated = &json(&mut event())["unrated"];
    assert!(
        unrated[0]["name"] == "b" && text(&unrated[1], "detail").contains("refused the rule"),
        "{unrated}"
    );
    assert_holds(
        &success(&mut venue.cinque("standings out")),
        &["6 games: ", "Not rated", "\nb crashed"],
    );
    assert_holds(&venue.read("out/standings.csv"), &[",\"b\",,,,,,,,,,\"Not rated: b crashed"]);
}

fn it_plays_once_it_works() {
    let venue = Venue::new();
    let event = || venue.event(&["strong needs=module", WEAK], "--games 6");
    assert_refused(&mut event(), "no such module");
    assert_refused(&mut event(), "no such module");
    venue.write("module", "");
    assert_eq!(table(&mut event())[0], "a +6 =0 -0 f0");
}

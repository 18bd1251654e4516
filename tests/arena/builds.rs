//! Two builds of an engine are never rated as one, unless the user says so.

use std::process::Stdio;

use crate::venue::*;

trials![
    an_edited_bot_is_played_anew,
    an_edited_bot_gets_a_new_default_folder,
    builds_stay_apart_in_any_order,
    a_change_in_mid_match_ends_it,
    a_bots_own_log_is_no_part_of_its_build,
];

const PUPPETS: [&str; 2] = ["script=bot.py", WEAK];

fn an_edited_bot_is_played_anew() {
    let venue = Venue::new();
    venue.write("bot.py", "play=7,7");
    assert_eq!(venue.play(&PUPPETS, "")[1], "a +0 =0 -2 f2");
    let before = venue.games("out");
    venue.write("bot.py", STRONG);
    assert_eq!(venue.play(&PUPPETS, "")[0], "a +2 =0 -0 f0");
    assert_eq!(venue.games("out/earlier/1"), before);
    let after = venue.games("out");
    assert!(
        before[0]["builds"][0] != after[0]["builds"][0]
            && before[0]["builds"][1] == after[0]["builds"][1]
    );

    venue.write("bot.py", "strong with-a-comment");
    assert_eq!(venue.play(&PUPPETS, "--games 4 --same-build a")[0], "a +4 =0 -0 f0");
    assert_eq!(venue.play(&PUPPETS, "--games 4")[0], "a +4 =0 -0 f0");
    let games = venue.games("out");
    assert!(games[..2] == after && games[2]["builds"][0] != games[0]["builds"][0]);
}

fn an_edited_bot_gets_a_new_default_folder() {
    let venue = Venue::new();
    for (script, folders) in [("play=7,7", 1), (STRONG, 2), ("play=7,7", 2)] {
        venue.write("bot.py", script);
        assert_eq!(venue.play(&PUPPETS, "NO--out")[0] == "a +2 =0 -0 f0", script == STRONG);
        assert_eq!(venue.path("matches").read_dir().unwrap().count(), folders);
    }
}

fn builds_stay_apart_in_any_order() {
    let venue = Venue::new();
    for (script, folder) in [("play=7,7", "old"), (STRONG, "new")] {
        venue.write("bot.py", script);
        venue.play(&PUPPETS, &format!("--out {folder}"));
    }
    let merged = |words: &str| table(&mut venue.cinque(&format!("standings {words}")));
    let build = |folder| venue.games(folder)[0]["builds"][0].as_str().unwrap().to_owned();
    let (old, new) =
        (format!("a ({}) +0 =0 -2 f2", build("old")), format!("a ({}) +2 =0 -0 f0", build("new")));
    for order in ["old new", "new old"] {
        assert_eq!(merged(order), [&new, "b +2 =0 -2 f0", &old]);
        assert_eq!(merged(&format!("{order} --same-build a")), ["a +2 =0 -2 f2", "b +2 =0 -2 f0"]);
    }
}

fn a_change_in_mid_match_ends_it() {
    for (options, games) in [("", 0), ("--same-build a", 2)] {
        let venue = Venue::new();
        venue.write("bot.py", "strong wait-for=go log=log");
        let mut event = venue.event(&PUPPETS, options);
        let arena = event.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until("a game began", || venue.read("log").contains("DONE"));
        venue.write("bot.py", STRONG);
        venue.write("go", "");
        let output = arena.wait_with_output().unwrap();
        let is_told =
            String::from_utf8_lossy(&output.stderr).contains("a changed during the event");
        assert_eq!(
            (output.status.success(), is_told, venue.games("out").len()),
            (games > 0, games == 0, games)
        );
    }
}

fn a_bots_own_log_is_no_part_of_its_build() {
    let venue = Venue::new();
    for games in [2, 4] {
        venue.play(&["strong log=log", WEAK], &format!("--games {games}"));
    }
    assert!(venue.games("out").len() == 4 && !venue.path("out/earlier").exists());
}

//! An event is extended, joined, stopped or partly replayed, and keeps its other games.

use std::process::Stdio;

use crate::venue::*;

trials![
    an_extended_event_is_the_longer_one,
    a_default_folder_is_extended,
    a_late_entrant_joins,
    one_entrant_is_replayed,
    a_stop_lets_the_running_game_end,
];

fn an_extended_event_is_the_longer_one() {
    let puppets = [STRONG, WEAK, ""];
    let [grown, whole] = [&[1, 3, 6][..], &[6]].map(|sizes| {
        let venue = Venue::new();
        venue.write_openings(9);
        let mut earlier = Vec::new();
        for games in sizes {
            venue.play(&puppets, &format!("--games {games} --reuse"));
            assert!(venue.games("out").starts_with(&earlier));
            earlier = venue.games("out");
        }
        let mut schedule = venue.schedule();
        schedule.sort();
        (schedule, json(&mut venue.cinque("standings out")))
    });
    assert_eq!((grown.0.len(), grown), (18, whole));
}

fn a_default_folder_is_extended() {
    let venue = Venue::new();
    for (games, folders) in [(2, 1), (4, 1), (2, 2), (6, 2)] {
        let table = venue.play(&[STRONG, WEAK], &format!("--games {games} NO--out"));
        assert_eq!(table[0], format!("a +{games} =0 -0 f0"));
        assert_eq!(venue.path("matches").read_dir().unwrap().count(), folders);
    }
}

fn a_late_entrant_joins() {
    let venue = Venue::new();
    venue.play(&["gaps; name=x", "gaps; name=z"], "");
    let before = venue.games("out");
    let all = ["gaps; name=x", "strong; name=y", "gaps; name=z"];
    assert_eq!(venue.play(&all, "")[0], "y +4 =0 -0 f0");
    assert!(venue.games("out").starts_with(&before));
    assert_eq!(venue.schedule()[2..], ["xy h8h9g7", "yx h8h9g7", "zy f8", "yz f8"]);
    assert_refused(&mut venue.event(&all[..2], ""), "engine 2, z, is missing");
}

fn one_entrant_is_replayed() {
    let venue = Venue::new();
    venue.play(&[WEAK, WEAK, "play=7,7"], "");
    let before = venue.games("out");
    assert_eq!(venue.play(&[WEAK, WEAK, STRONG], "--replay c")[0], "c +4 =0 -0 f0");
    assert_eq!((&venue.games("out")[..2], venue.games("out").len()), (&before[..2], 6));
    assert_eq!(venue.games("out/earlier/1"), before);
}

fn a_stop_lets_the_running_game_end() {
    let venue = Venue::new();
    let event = || venue.event(&["strong wait-for=go log=log", WEAK], "--games 4");
    let mut arena = event().stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("a game began", || venue.read("log").contains("DONE"));
    venue.write("out/stop", "");
    venue.write("go", "");
    assert!(arena.wait().unwrap().success());
    assert_eq!(venue.games("out").len(), 1);
    assert_eq!(table(&mut event())[0], "a +4 =0 -0 f0");
}

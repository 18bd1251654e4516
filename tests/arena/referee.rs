//! Brains that misbehave lose, brains that are only untidy do not, and none outlives us.

use std::process::{Child, ExitStatus, Stdio};

use crate::venue::*;

trials![
    each_offence_loses_with_its_reason_and_the_event_goes_on,
    silence_and_lateness_lose_on_time,
    the_match_clock_adds_up_moves,
    a_habit_of_lateness_loses_by_default,
    a_forfeit_is_explained_and_logged,
    a_renju_foul_loses,
    untidy_brains_are_tolerated,
    a_game_that_nobody_can_win_is_a_draw,
    games_are_adjudicated_on_request,
    a_forfeit_can_be_played_again,
    a_missing_program_is_reported_before_any_game,
    no_process_outlives_a_finished_event,
    no_process_outlives_a_kill,
    #[cfg(unix)]
    a_signal_leaves_the_results_and_no_process,
];

/// Checks that `offender` loses both its games, and returns them.
fn assert_forfeits(
    offender: &str,
    options: &str,
    reason: &str,
    detail: &str,
) -> Vec<serde_json::Value> {
    let venue = Venue::new();
    assert_eq!(
        venue.play(&[offender, WEAK], options),
        ["b +2 =0 -0 f0", "a +0 =0 -2 f2"],
        "{offender}"
    );
    let games = venue.games("out");
    for game in &games {
        assert!(game["reason"] == reason && text(game, "detail").contains(detail), "{game}");
    }
    games
}

fn each_offence_loses_with_its_reason_and_the_event_goes_on() {
    assert_forfeits("crash", "", "crash", "a crashed: exit");
    assert_forfeits("crash parent", "", "crash", "a crashed: exit");
    assert_forfeits("play=7,7", "", "illegal", "a played h8, but the point is occupied");
    assert_forfeits("play=15,-1", "", "illegal", "a played 15,-1, which is off the board");
    assert_forfeits("hog", "--memory 64MiB", "memory", "MiB of 64 MiB");
    for flood in ["flood=lines", "flood=errors", "flood=unbroken"] {
        assert_forfeits(flood, "", "flood", "a flooded its output");
    }
}

fn silence_and_lateness_lose_on_time() {
    // The odds leave the opponent ample time.
    for habit in ["hang", "sleep=5000"] {
        let offender = format!("{habit}; odds=1/1000");
        assert_forfeits(&offender, "--move-time 50s --grace 10ms", "time", "no move within 70 ms");
    }
    let venue = Venue::new();
    venue.play(&["mute", WEAK], "--games 1 --start-time 100ms");
    assert_eq!(venue.games("out")[0]["detail"], "a ran out of time: no OK within 100 ms");
}

fn the_match_clock_adds_up_moves() {
    let options = "--match-time 500s --move-time 24h --grace 0";
    for game in assert_forfeits("strong sleep=150; odds=1/1000", options, "time", "no move") {
        assert!(game["ms"].as_array().unwrap().len() <= 7, "{game}");
    }
}

fn a_habit_of_lateness_loses_by_default() {
    let offender = "strong sleep=60; odds=1/1000";
    for game in assert_forfeits(offender, "--move-time 25s NO--grace", "time", "a ran out of time")
    {
        assert!(game["ms"].as_array().unwrap().len() <= 5, "{game}");
    }
    let printed = words(&mut Venue::new().event(&[offender, WEAK], "--move-time 25s"));
    assert_holds(&printed, &[" 2.0 2 2 0 0 0 2 b", " 10 - - "]);
}

fn a_forfeit_is_explained_and_logged() {
    let venue = Venue::new();
    let output = venue
        .event(&["crash", "spaced; odds=1/1000"], "--games 2 --move-time 100s --grace 2s")
        .output();
    let told = String::from_utf8(output.unwrap().stderr).unwrap();
    assert_holds(
        &told,
        &["game 1: a crashed", "7,7,1\n", "stderr:   in frame 1\n", "stderr: out of luck\n"],
    );
    assert_holds(
        &told,
        &["game 2: b replied \"0 0\", which is not a move", "Likely cause: a move is x,y"],
    );
    assert_eq!(venue.games("out")[1]["reason"], "protocol");
    assert_holds(
        &venue.read("out/games/00001.log"),
        &[" a stderr: out of luck\n", "# b wins: a crashed"],
    );
    assert_holds(&venue.read("out/report.html"), &["in frame 40"]);
}

fn a_renju_foul_loses() {
    for (rule, reason) in [("renju", "foul"), ("standard", "five")] {
        let venue = Venue::new();
        venue.write("openings.txt", "f8a1g8o1h6a15h7m15");
        venue.play(&["strong play=7,7", WEAK], &format!("--games 1 --rule {rule}"));
        let game = &venue.games("out")[0];
        assert_eq!(game["reason"], reason);
        assert_eq!(
            text(game, "detail").contains("h8, but the point is forbidden"),
            rule == "renju"
        );
    }
}

fn untidy_brains_are_tolerated() {
    for habits in ["stray", "suggest", "stubborn", "cr", "needs-crlf", "needs-lf", "echo"] {
        assert_eq!(
            Venue::new().play(&[&format!("strong {habits}"), WEAK], ""),
            ["a +2 =0 -0 f0", "b +0 =0 -2 f0"],
            "{habits}"
        );
    }
}

fn a_game_that_nobody_can_win_is_a_draw() {
    let venue = Venue::new();
    venue.write("openings.txt", "a1b1c1d1a2e1b2c2d2e2c3a3d3b3e3a4b4c4e4d4a5b5c5");
    venue.play(&["", ""], "--size 5 --out dead");
    let game = &venue.games("dead")[0];
    assert!(game["reason"] == "dead" && game["ms"].as_array().unwrap().is_empty(), "{game}");
    assert_holds(&venue.read("dead/games.sgf"), &["RE[0]"]);
}

fn games_are_adjudicated_on_request() {
    let play = |puppets: [&str; 2], options: &str| {
        let venue = Venue::new();
        venue.play(&puppets, &format!("--games 1 {options}"));
        let game = &venue.games("out")[0];
        let moves = game["ms"].as_array().unwrap().len();
        format!("{} {} after {moves}", text(game, "result"), text(game, "reason"))
    };
    let agreeing = ["strong score=-600", "gaps score=+M9"];
    assert_eq!(play(agreeing, ""), "black five after 9");
    assert_eq!(play(agreeing, "--resign-score 600,2"), "white adjudicated after 4");
    assert_eq!(
        play(["strong score=600", "gaps score=600"], "--resign-score 600,2"),
        "black five after 9"
    );
    assert_eq!(play(agreeing, "--draw-after 7"), "draw adjudicated after 5");
    assert_eq!(
        play(["gaps score=5", "gaps score=-5"], "--draw-score 5 --size 20"),
        "draw adjudicated after 38"
    );
}

fn a_forfeit_can_be_played_again() {
    let play = |habits, options| Venue::new().play(&[habits, WEAK], options)[0].clone();
    assert_eq!(play("strong crash-once=flag", ""), "a +1 =0 -1 f1");
    assert_eq!(play("strong crash-once=flag", "--replay-forfeits 1"), "a +2 =0 -0 f0");
    assert_eq!(play("strong crash", "--replay-forfeits 1"), "b +2 =0 -0 f0");
}

fn a_missing_program_is_reported_before_any_game() {
    let venue = Venue::new();
    let refused = |path: &str, cause| {
        assert_refused(&mut venue.event(&[STRONG, WEAK], &format!("--engine {path}")), cause);
        assert!(!venue.path("out").exists());
    };
    refused("./pbrain-absent", "the program ./pbrain-absent does not exist");
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        // A file that is here is meant, even if the PATH has a namesake.
        venue.write("sh", "#!/no/such/interpreter\n");
        refused("sh", "sh is not executable");
        std::fs::set_permissions(venue.path("sh"), PermissionsExt::from_mode(0o755)).unwrap();
        refused("sh", "names the interpreter /no/such/interpreter, which does not exist");
        refused("sh --engine ./pbrain-absent", "cannot run");
        refused("sh --engine ./pbrain-absent", "./pbrain-absent does not exist");
    }
}

/// Waits until the last puppet has let go of the file `watch`, as only its death makes it do.
fn assert_all_gone(venue: &Venue) {
    let watch = std::fs::File::open(venue.path("watch")).unwrap();
    wait_until("every brain had gone", || std::fs::File::try_lock(&watch).is_ok());
}

fn no_process_outlives_a_finished_event() {
    let venue = Venue::new();
    venue.play(&["strong stubborn parent watch=watch", "gaps parent watch=watch"], "--games 1");
    assert_all_gone(&venue);
}

/// Starts an event, and ends it by `interrupt` while a brain that has a child hangs.
fn assert_nothing_is_left(interrupt: impl FnOnce(&mut Child)) -> (ExitStatus, Venue) {
    let venue = Venue::new();
    let mut event = venue.event(&["hang parent watch=watch log=log", WEAK], "--move-time 1h");
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut event, 0);
    let mut arena = event.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("a brain hung", || venue.read("log").contains("DONE"));
    assert!(std::fs::File::try_lock(&std::fs::File::open(venue.path("watch")).unwrap()).is_err());
    interrupt(&mut arena);
    let status = arena.wait().unwrap();
    assert_all_gone(&venue);
    assert!(venue.games("out").is_empty(), "an interrupted game was counted");
    (status, venue)
}

fn no_process_outlives_a_kill() {
    assert_nothing_is_left(|arena| arena.kill().unwrap());
}

#[cfg(unix)]
fn a_signal_leaves_the_results_and_no_process() {
    use rustix::process::{Pid, Signal, kill_process_group};

    for (signal, status) in [(Signal::INT, Some(130)), (Signal::TERM, None), (Signal::HUP, None)] {
        // A terminal signals the whole group.
        let send = |arena: &mut Child| kill_process_group(Pid::from_child(arena), signal).unwrap();
        let (seen, venue) = assert_nothing_is_left(send);
        assert_eq!(seen.code(), status);
        let files = venue.path("out").read_dir().unwrap().map(|file| file.unwrap().file_name());
        let mut files: Vec<_> = files.map(|name| name.into_string().unwrap()).collect();
        files.sort();
        assert_eq!(
            files.join(" "),
            ".lock event.json games games.jsonl games.sgf report.html standings.csv"
        );
    }
}

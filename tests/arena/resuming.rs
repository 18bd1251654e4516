//! No game is lost or counted twice, across kills, shards and releases.

use std::process::Stdio;

use crate::venue::*;

trials![
    a_killed_event_goes_on,
    an_unfinished_line_is_played_again,
    a_damaged_line_is_named_and_kept,
    other_settings_are_refused,
    a_folder_serves_one_match_at_a_time,
    someone_elses_files_are_left_alone,
    no_output_replaces_a_matchs_own_files,
    no_escape_reaches_the_terminal,
    shards_add_up_to_the_whole,
    events_merge_by_name,
    a_folder_of_format_1_is_read,
];

fn numbers(venue: &Venue, folder: &str) -> Vec<u64> {
    venue.games(folder).iter().map(|game| game["game"].as_u64().unwrap()).collect()
}

fn a_killed_event_goes_on() {
    let venue = Venue::new();
    let event = || venue.event(&["strong sleep=1", WEAK], "--games 60 --concurrency 2");
    let mut kept = String::new();
    for games in [0, 1, 7, 20, 21, 40] {
        let mut arena = event().stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until("games were played", || venue.read("out/games.jsonl").lines().count() >= games);
        arena.kill().unwrap();
        arena.wait().unwrap();
        let journal = venue.read("out/games.jsonl");
        assert!(journal.starts_with(&kept));
        kept = journal[..journal.rfind('\n').unwrap_or(0)].to_owned();
    }
    assert_eq!(table(&mut event()), ["a +60 =0 -0 f0", "b +0 =0 -60 f0"]);
    assert_eq!(numbers(&venue, "out"), Vec::from_iter(1..=60));
}

fn an_unfinished_line_is_played_again() {
    let venue = Venue::new();
    let play = || venue.play(&[STRONG, WEAK], "--games 4");
    let whole = play();
    let journal = venue.read("out/games.jsonl");
    let third_end = journal.match_indices('\n').nth(2).unwrap().0;
    for cut in [third_end - 30, third_end, third_end + 2] {
        venue.write("out/games.jsonl", &journal[..cut]);
        assert_eq!((play(), numbers(&venue, "out")), (whole.clone(), vec![1, 2, 3, 4]));
    }
}

fn a_damaged_line_is_named_and_kept() {
    let venue = Venue::new();
    venue.play(&[STRONG, WEAK], "");
    let damaged = venue.read("out/games.jsonl").replace("\"game\":2", "\"game\":9");
    venue.write("out/games.jsonl", &damaged);
    assert_refused(&mut venue.event(&[STRONG, WEAK], ""), "games.jsonl: line 2: game 9 is not in");
    assert_eq!(venue.read("out/games.jsonl"), damaged);
}

fn other_settings_are_refused() {
    let venue = Venue::new();
    let table = venue.play(&[STRONG, WEAK], "");
    let journal = venue.read("out/games.jsonl");
    venue.write("other.txt", "a1\n");
    for (second, options, cause) in [
        (WEAK, "--rule renju", "rule was \"freestyle\" and is now \"renju\""),
        (WEAK, "--games 1", "games was 2 and is now 1"),
        (WEAK, "--move-time 1s", "move_time_ms was 200 and is now 1000"),
        (WEAK, "--openings other.txt", "openings differ"),
        (WEAK, "--shard 1/2", "shard was"),
        ("gaps; odds=2", "", "engine 2's odds was 1.0 and is now 2.0"),
        ("crash", "", "engine 2's arguments differ"),
    ] {
        assert_refused(&mut venue.event(&[STRONG, second], options), cause);
    }
    assert_eq!(venue.play(&[STRONG, WEAK], "--concurrency 2"), table);
    assert_eq!(venue.read("out/games.jsonl"), journal);
}

fn a_folder_serves_one_match_at_a_time() {
    let venue = Venue::new();
    let event = || venue.event(&["hang log=log", WEAK], "");
    let mut first = event().spawn().unwrap();
    wait_until("a brain hung", || venue.read("log").contains("DONE"));
    assert_refused(&mut event(), "another match is running");
    assert_eq!(table(&mut venue.cinque("standings out")), ["a +0 =0 -0 f0", "b +0 =0 -0 f0"]);
    first.kill().unwrap();
    first.wait().unwrap();
}

fn someone_elses_files_are_left_alone() {
    let venue = Venue::new();
    venue.write("report.html", "mine");
    assert_refused(
        &mut venue.event(&[STRONG, WEAK], "--out ."),
        "has report.html but no event.json",
    );
    assert_refused(&mut venue.cinque("standings ."), "is not a match folder");
    assert_eq!(venue.read("report.html"), "mine");
}

fn no_output_replaces_a_matchs_own_files() {
    let venue = Venue::new();
    venue.play(&[STRONG, WEAK], "");
    venue.play(&[STRONG, WEAK], "--out other");
    std::fs::hard_link(venue.path("out/games.jsonl"), venue.path("link")).unwrap();
    for target in ["out/games.jsonl", "out/../out/event.json", "link", "other/games.jsonl"] {
        let before = venue.read(target);
        for option in ["--sgf", "--html", "--csv"] {
            assert_refused(
                &mut venue.cinque(&format!("standings out {option} {target} --force")),
                "another name",
            );
        }
        assert_eq!(venue.read(target), before);
    }
}

fn no_escape_reaches_the_terminal() {
    let venue = Venue::new();
    let mut outputs = vec![venue.event(&["shout crash", WEAK], "").output().unwrap()];
    for file in ["out/event.json", "out/games.jsonl"] {
        venue.write(file, &venue.read(file).replace("\"b\"", r#""b\u001b[2J\u009b""#));
    }
    outputs.push(venue.cinque("standings out").output().unwrap());
    for output in outputs {
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.success() && text.contains("[2J") && !text.contains(['\x1b', '\u{9b}']),
            "{text}"
        );
    }
    assert!(!venue.read("out/games/00001.log").contains('\x1b'));
}

fn shards_add_up_to_the_whole() {
    let venue = Venue::new();
    let puppets = [WEAK, STRONG, ""];
    // The times of moves differ from run to run.
    let untimed = |text: String| {
        let parts = text.split("\n\n").filter(|part| !part.starts_with("Moves"));
        parts.collect::<Vec<_>>().join("\n\n")
    };
    let whole = untimed(success(&mut venue.event(&puppets, "--games 4")));
    for shard in 1..=4 {
        venue.play(&puppets, &format!("--games 4 --shard {shard}/4 --out s{shard}"));
    }
    assert_eq!(numbers(&venue, "s2"), [3, 4, 11, 12]);
    let merged =
        |folders: &str| untimed(success(&mut venue.cinque(&format!("standings {folders}"))));
    assert_eq!(merged("s4 s3 s2 s1 --html all.html"), whole);
    assert_eq!(venue.read("all.html").matches("\"moves\":").count(), 12);
    assert_eq!(merged("s1 out s1"), whole + "8 games were found again, and count once\n");
    assert!(merged("s1 s3").starts_with("6 of 12 games"));
}

fn events_merge_by_name() {
    let venue = Venue::new();
    venue.play(&[STRONG, WEAK], "--out one");
    venue.play(&["crash; name=c", WEAK], "--out two");
    let table = table(&mut venue.cinque("standings one two"));
    assert_eq!(table, ["a +2 =0 -0 f0", "b +2 =0 -2 f0", "c +0 =0 -2 f2"]);
}

/// These files are as format 1 has them, saved again on Windows. They must stay readable.
fn a_folder_of_format_1_is_read() {
    let venue = Venue::new();
    let engine = |name| {
        format!(
            r#"{{"name":"{name}","program":"/x","checksum":1,"arguments":[],"info":[["k","v"]],
            "odds":0.5,"nodes":null,"pause_ms":0}}"#
        )
    };
    let event = format!(
        r#"{{"version":1,"rule":"renju","size":"15x15","gauntlet":false,"games":2,"move_time_ms":200,
        "match_time_ms":null,"grace_ms":500,"start_time_ms":10000,"nodes":null,"memory_bytes":0,
        "memory_limit_bytes":null,"reuse":false,
        "replay_forfeits":0,"sprt":{{"elo0":0.0,"elo1":10.0,"alpha":0.05,"beta":0.05}},"shard":"1/1",
        "engines":[{},{}],"seed":1,"openings":["h8"]}}"#,
        engine("a"),
        engine("b")
    );
    let game = r#"{"game":2,"black":"b","white":"a","result":"black","reason":"time","detail":"late","opening":1,"moves":"h8i9h9","ms":[5,6]}"#;
    venue.write("event.json", &format!("\u{feff}{}", event.replace('\n', "\r\n")));
    venue.write("games.jsonl", &format!("\u{feff}{game}\r\n\r\n"));
    assert_eq!(
        table(&mut venue.cinque("standings . --sgf all.sgf")),
        ["b +1 =0 -0 f0", "a +0 =0 -1 f1"]
    );
    assert!(venue.read("all.sgf").ends_with("RE[B+]GC[late];B[hh]OE[];W[ig]C[5ms];B[hg]C[6ms])\n"));

    venue.write("event.json", r#"{"version":4}"#);
    assert_refused(&mut venue.cinque("standings ."), "format 4 needs a later release");
}

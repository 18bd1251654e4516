//! Who plays whom, on what terms, and what is reported.

use crate::venue::*;

trials![
    every_pair_plays_other_openings_from_both_sides,
    a_tournament_has_central_openings_of_its_own,
    games_can_begin_on_the_empty_board,
    repeated_games_add_no_certainty,
    each_engines_limits_and_thoughts_are_shown,
    a_gauntlet_has_only_the_first_engines_games,
    a_brain_is_told_its_own_terms,
    processes_are_new_unless_reused,
    results_are_printed_and_stored,
    sprt_stops_early_and_stays_stopped,
    two_engines_are_all_that_a_match_needs,
    bad_options_are_named,
];

fn every_pair_plays_other_openings_from_both_sides() {
    let venue = Venue::new();
    venue.write_openings(9);
    let table = venue.play(&[WEAK, STRONG, "strong"], "--games 4 --concurrency 3");
    assert_eq!(table[2], "a +0 =0 -8 f0");
    let pairs = ["ab d4", "ac e4", "bc f4", "ab e4", "ac f4", "bc g4"];
    let both_sides =
        |game: &str| [game.to_owned(), format!("{}{}{}", &game[1..2], &game[..1], &game[2..])];
    assert_eq!(venue.schedule(), pairs.map(both_sides).concat());
}

fn a_tournament_has_central_openings_of_its_own() {
    let venue = Venue::new();
    venue.play(&[STRONG, WEAK, WEAK], "--seed 1");
    let openings: Vec<_> =
        venue.schedule().iter().step_by(2).map(|game| game[3..].to_owned()).collect();
    let is_central = |opening: &&String| {
        let points = cinque::notation::parse_points(opening).unwrap();
        points.iter().all(|point| point.column().abs_diff(7).max(point.row().abs_diff(7)) <= 3)
    };
    assert!(openings[0] != openings[1] && openings[1] != openings[2] && openings[0] != openings[2]);
    assert!(openings.iter().filter(is_central).count() >= 2, "{openings:?}");
}

fn games_can_begin_on_the_empty_board() {
    let venue = Venue::new();
    venue.play(&["strong log=log", WEAK], "--openings none");
    assert_eq!(venue.schedule(), ["ab ", "ba "]);
    assert!(venue.read("log").contains("BEGIN"));
}

fn a_gauntlet_has_only_the_first_engines_games() {
    let venue = Venue::new();
    let printed = success(&mut venue.event(&[STRONG, WEAK, WEAK], "--games 3 --gauntlet"));
    assert_holds(&printed, &["\na against the field: 6/6, Elo +545 ("]);
    assert_eq!(
        venue.schedule(),
        ["ab h8i9", "ba h8i9", "ac h8h9g7", "ca h8h9g7", "ab h8h9g7", "ac f8"]
    );
}

fn repeated_games_add_no_certainty() {
    let venue = Venue::new();
    let lead = |options| {
        let printed = success(&mut venue.event(&[STRONG, WEAK], options));
        (printed.lines().find(|line| line.starts_with("a against b")).unwrap().to_owned(), printed)
    };
    let (once, often) = (lead("--games 6 --out once"), lead("--games 22 --out often"));
    assert_eq!(once.0, often.0);
    assert_holds(&often.1, &["Only 6 of the 22 games are distinct", "is not established"]);

    let test = json(&mut venue.event(&[STRONG, WEAK], "--games 1000 --sprt 0,100 --reuse"));
    assert!(test["sprt"]["accepted"].is_null() && venue.games("out").len() == 46, "{test}");
}

fn each_engines_limits_and_thoughts_are_shown() {
    let venue = Venue::new();
    venue.write_openings(10);
    let puppets = ["strong score=+M3; nodes=4000", "gaps score=-70; nodes=200 odds=2"];
    let printed = words(&mut venue.event(&puppets, "--games 20 --match-time 2min+20ms --reuse"));
    assert_holds(
        &printed,
        &["unequal limits", "a 4000 nodes, 2m+20ms a game", "b 200 nodes, 4m+40ms a game"],
    );
    assert_holds(&printed, &["a is stronger than b", "is established", " -70 "]);
    let game = &venue.games("out")[0];
    assert_eq!(game["depths"].as_array().unwrap()[..4], [2, 2, 3, 3]);
    assert!(game["scores"][0] == -70 && game["scores"][1] == "+M3", "{game}");
    assert_holds(&venue.read("out/games.sgf"), &["OE[];W[", "depth 2, score -70]"]);
}

fn a_brain_is_told_its_own_terms() {
    let venue = Venue::new();
    let puppets = ["strong log=a.log; odds=1/4 'info.style=very bold'", "gaps log=b.log; nodes=7"];
    let options =
        "--games 1 --rule standard-caro --size 20x12 --move-time 2s --match-time 1min+40ms";
    venue.play(&puppets, &format!("{options} --nodes 1000 --memory 100MB --log"));
    let [a, b] =
        ["a.log", "b.log"].map(|name| venue.read(name).replace("INFO ", "").replace('\n', "/"));
    let start = "RECTSTART 20,12/first game/timeout_turn 500/timeout_match 15000/game_type 1/rule 9/time_increment 10/\
                 max_memory 100000000/max_node 250/style very bold/\
                 time_left 15000/BOARD/7,7,1/8,8,2/DONE/time_left ";
    assert!(a.starts_with(start) && a.contains("/TURN 0,0/"), "{a}");
    assert!(
        b.contains("/timeout_turn 2000/timeout_match 60000/") && b.contains("/max_node 7/"),
        "{b}"
    );
    assert!(venue.read("out/engines.log").contains("<- RECTSTART 20,12"));
}

fn processes_are_new_unless_reused() {
    for (habit, options, processes) in [("", "", 4), ("", "--reuse", 1), ("once", "--reuse", 4)] {
        let venue = Venue::new();
        let table = venue
            .play(&[&format!("strong log=log {habit}"), WEAK], &format!("--games 4 {options}"));
        assert_eq!(table[0], "a +4 =0 -0 f0");
        assert_eq!(venue.read("log").matches("first game").count(), processes, "{habit} {options}");
    }
}

fn results_are_printed_and_stored() {
    let venue = Venue::new();
    let event = || venue.event(&[WEAK, "strong; 'name=</script>]'"], "--games 4");
    let printed = words(&mut event());
    assert_holds(
        &printed,
        &["1 </script>] +235 ", " 4.0 4 4 0 0 0 2 a", "1 </script>] - 4/4 +470 ("],
    );
    assert_holds(&printed, &["a against </script>]: Elo -470 ("]);
    assert_holds(
        &venue.read("out/standings.csv"),
        &["\n1,\"'</script>]\",235.2,", ",4,4,4,0,0,0,\r\n"],
    );
    assert_holds(&venue.read("out/games/00002.log"), &[" a <- START 15\n", " </script>] -> OK\n"]);
    let standings = serde_json::json!({"standings": [
        {"name": "</script>]", "points": 4.0, "games": 4, "wins": 4, "draws": 0, "losses": 0, "forfeits": 0, "elo": 235.2},
        {"name": "a", "points": 0.0, "games": 4, "wins": 0, "draws": 0, "losses": 4, "forfeits": 0, "elo": -235.2},
    ]});
    assert_eq!(json(&mut event()), standings);

    let moves: Vec<String> =
        venue.games("out").iter().map(|game| text(game, "moves").into()).collect();
    let converted = |file: &str| success(&mut venue.cinque(&format!("convert out/{file} -")));
    assert_eq!(converted("games.sgf").lines().skip(1).collect::<Vec<_>>(), moves);
    assert_eq!(converted("games/00003.psq").lines().nth(1).unwrap(), moves[2]);
    assert_eq!(venue.read("out/report.html").matches("</script>").count(), 2);
}

fn sprt_stops_early_and_stays_stopped() {
    for (puppets, accepted) in [([STRONG, WEAK], "H1"), ([WEAK, STRONG], "H0")] {
        let venue = Venue::new();
        venue.write_openings(50);
        let run = || json(&mut venue.event(&puppets, "--games 1000 --sprt 0,100 --concurrency 2"));
        let first = run();
        assert_eq!(first["sprt"]["accepted"], accepted);
        assert!((10..100).contains(&venue.games("out").len()));
        assert_eq!(run(), first);
    }
}

fn two_engines_are_all_that_a_match_needs() {
    let venue = Venue::new();
    let run = || {
        let mut command = venue.cinque("match --games 4 --nodes 200 --start-time 60s");
        table(command.args(["--engine", env!("CARGO_BIN_EXE_pbrain-cinque")].repeat(2)))
    };
    let mut table = run();
    assert_eq!(run(), table);
    table.sort();
    assert!(table[0].starts_with("cinque +") && table[1].starts_with("cinque-2 +"), "{table:?}");
    assert!(table.iter().all(|row| row.ends_with("f0")), "{table:?}");
    let folders: Vec<_> = venue.path("matches").read_dir().unwrap().flatten().collect();
    assert_eq!(folders.len(), 1);
    let games = venue.games(folders[0].path().to_str().unwrap());
    assert!(games.len() == 4 && games.iter().all(|game| game["opening"].as_u64() >= Some(3)));
}

fn bad_options_are_named() {
    let venue = Venue::new();
    venue.write("bad.txt", "h8i9\r\n\r\nh8i9h8\r\n");
    for (puppets, options, cause) in [
        (
            &[STRONG, WEAK][..],
            "--openings bad.txt",
            "bad.txt: line 3: move 3, h8: the point is occupied",
        ),
        (&[STRONG], "", "give 2 to 200 engines, not 1"),
        (&[STRONG, "gaps; name=a"], "", "two engines have the name \"a\""),
        (&[STRONG, "gaps; nmae=b"], "", "in \"nmae=b\": the settings are name,"),
        (&[STRONG, "gaps; odds=0"], "", "give a factor"),
        (&[STRONG, "gaps; 'info.x=1\nEND'"], "", "control character"),
        (&[STRONG, WEAK, WEAK], "--sprt", "--sprt compares two engines"),
        (&[STRONG, WEAK], "--sprt 5,0", "ELO0 must be less than ELO1"),
        (&[STRONG, WEAK], "--games 0", "an event has 1 to"),
        (&[STRONG, WEAK], "--games 99999999999", "an event has 1 to"),
        (&[STRONG, WEAK], "--shard 0/2", "K from 1 to N"),
        (&[STRONG, WEAK], "--move-time 200", "such as 200ms"),
        (&[STRONG, WEAK], "--move-time 2s+20ms", "only --match-time takes an increment"),
        (&[STRONG, WEAK], "--replay z", "no engine has the name \"z\""),
        (&[STRONG, WEAK], "--memory 350", "such as 350MB"),
    ] {
        assert_refused(&mut venue.event(puppets, options), cause);
        assert!(!venue.path("out").exists());
    }
}

use serde_json::json;

use crate::Desk;

/// White twice leaves an open three alone, and black takes the second chance. The three is on the
/// edge, so that white would be far ahead after a block, whatever the evaluation.
const GAME: &str = "c1h8d1h9e1a15o15o1f1b1g1";

#[test]
fn the_losing_move_and_the_missed_win_are_found() {
    let desk = Desk::new();
    let review = desk.json(&format!("review {GAME} --nodes 200000"));
    assert_eq!(
        ["version", "result", "losing_move", "missed_wins"].map(|key| review[key].clone()),
        [json!(1), json!("black"), json!(8), json!([7])]
    );
    let [missed, losing] = [6, 7].map(|index| &review["moves"][index]);
    assert_eq!(
        (&missed["better"]["proved"], &missed["better"]["plies"]),
        (&json!("win"), &json!(3))
    );
    assert_eq!(losing["played"]["line"], json!(["o1", "f1", "b1", "g1"]));
    assert!(losing["better"]["proved"].is_null() && losing["better"]["score"].is_i64());

    let text = desk.run(&format!("review {GAME} --time 0")).unwrap();
    assert!(text.contains("fell most at move 8, white o1: black wins in 2 (proved)."), "{text}");
    assert!(text.contains("% for white (estimate)") && text.contains("7. Black o15: missed win"));
    for part in ["White was lost by move 8 (proved).", "black o15, where with ", "(five: c1-g1)"] {
        assert!(text.contains(part), "{part:?} is not in {text}");
    }
    let later = desk.json(&format!("review {GAME} --nodes 0 --from 8"));
    assert_eq!([&later["losing_move"], &later["missed_wins"]], [&json!(8), &json!([])]);
}

#[test]
fn the_annotated_sgf_reads_back_as_the_same_game() {
    let desk = Desk::new();
    // The game is not over, and its best continuation must not be taken for more of it.
    let game = "(;SZ[15]RU[standard]PB[a\\]b];B[hh]C[35ms];W[hi];B[ih];W[ii];B[jh];W[aa]C[7ms])";
    std::fs::write(desk.file("game.sgf"), game).unwrap();
    desk.run("review game.sgf --time 0 --sgf notes.sgf").unwrap();
    let [before, after] =
        ["game", "notes"].map(|it| desk.run(&format!("convert {it}.sgf - --to psq")));
    assert_eq!(before.unwrap(), after.unwrap());
    let notes = desk.text("notes.sgf");
    for part in ["(;W[aa]C[7ms\nallows a forced win", "BM[1]", "]C[Better: ", "C[Best play from"] {
        assert!(notes.contains(part), "{part:?} is not in {notes}");
    }
}

#[test]
fn odd_ends_are_told() {
    let desk = Desk::new();
    let summary = |game: &str| desk.json(&format!("review {game} --time 0"))["summary"].clone();
    assert_eq!(summary(&format!("{GAME}b2b3"))[1], "The record goes on for 2 moves after the end.");
    let unfinished = summary("h8")[0].to_string();
    assert!(
        unfinished.contains("without a five or a result: ") && unfinished.contains("% for black")
    );
    let drawn = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5 --size 5";
    assert_eq!(summary(drawn)[0], "The game was drawn.");

    desk.run("review h8h9i8i7j9g10j10k11j8 --rule renju --time 0 --sgf foul.sgf").unwrap();
    assert_eq!(summary("foul.sgf")[0], "White won: black played j8, a forbidden double three.");
}

#[test]
fn bad_input_and_output_are_refused_before_the_work() {
    let desk = Desk::new();
    std::fs::write(desk.file("game.txt"), GAME).unwrap();
    std::fs::write(desk.file("old.html"), "kept").unwrap();
    let refuses =
        |options, cause| desk.refuses(&format!("review game.txt --time 24h {options}"), cause);
    refuses("--sgf ./game.txt --force", "a file that this command reads");
    refuses("--html old.html", "--force replaces it");
    refuses("--html absent/page.html", "cannot write absent/page.html");
    refuses("--html same --sgf ./same", "the same file");
    refuses("--game 2", "there is no game 2");
    assert_eq!([desk.text("game.txt"), desk.text("old.html")], [GAME, "kept"]);
    desk.refuses("review h8i9i9", "move 3, i9: the point is occupied");
}

#[test]
fn many_games_get_a_row_each_and_a_player_a_count_of_errors() {
    let desk = Desk::new();
    let game = |black, white| {
        format!(
            "(;SZ[15]RU[freestyle]PB[{black}]PW[{white}];B[co];W[hh];B[do];W[hg];B[eo];W[aa];B[fo];W[bo];B[go])"
        )
    };
    std::fs::create_dir(desk.file("club")).unwrap();
    std::fs::write(desk.file("club/a.sgf"), game("Bo", "Ann") + &game("Ann", "Cy")).unwrap();
    std::fs::write(desk.file("club/b.sgf"), game("Cy", "ANN") + &game("Bo", "Cy")).unwrap();
    std::fs::write(desk.file("club/notes.txt"), "We meet on Fridays.").unwrap();
    for (words, rows) in [("club", 4), ("club/a.sgf club/b.sgf", 4), ("club/b.sgf", 2)] {
        let text = desk.run(&format!("review {words} --nodes 5000")).unwrap();
        assert_eq!(text.matches("black won; lost by move 6 (proved)").count(), rows, "{text}");
        assert_eq!(text, desk.run(&format!("review {words} --nodes 5000 --threads 1")).unwrap());
    }
    let player = desk.json("review club --player ann --nodes 5000")["player"].clone();
    let errors = player["errors"].as_array().unwrap();
    let threes = errors.iter().find(|it| it["kind"] == "an open three ignored").unwrap();
    assert_eq!([&player["games"], &threes["count"]], [&json!(3), &json!(2)]);
    assert_eq!(
        [&threes["positions"][1]["game"], &threes["positions"][1]["number"]],
        [&json!(1), &json!(6)]
    );
    desk.refuses("review club --player Di", "no game of \"Di\"");
    desk.refuses("review club --html page.html", "take one game");
}

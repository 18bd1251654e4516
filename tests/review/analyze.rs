use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{CINQUE, Desk};

/// Black, to move, has an open three from h8 to j8.
const OPEN_THREE: &str = "h8a1i8a15j8o1";

#[test]
fn the_lines_are_distinct_and_the_best_is_first() {
    let analysis = Desk::new().json("analyze h8 i9 j8 --rule renju --lines 4 --depth 5");
    assert_eq!(
        ["version", "rule", "size", "position", "to_move", "depth"]
            .map(|key| analysis[key].clone()),
        [json!(1), json!("renju"), json!(15), json!("h8i9j8"), json!("white"), json!(5)]
    );
    let lines = analysis["lines"].as_array().unwrap();
    let moves: std::collections::BTreeSet<_> = lines.iter().map(|it| it["move"].as_str()).collect();
    assert_eq!(moves.len(), 4);
    assert!(lines.is_sorted_by(|a, b| a["chances"].as_f64() >= b["chances"].as_f64()));
    assert!(lines.iter().all(|line| line["proved"].is_null() && line["line"][0] == line["move"]));
}

#[test]
fn a_win_is_shown_as_proved_and_drawn_to_its_five() {
    let desk = Desk::new();
    let text = desk.run(&format!("analyze {OPEN_THREE} --lines 2 --svg win.svg")).unwrap();
    assert!(text.starts_with("Black to move, freestyle 15x15, 6 moves\n"), "{text}");
    assert!(
        text.lines().rev().take(2).all(|row| row.contains("black wins in 2 (proved)")),
        "{text}"
    );
    assert!(!text.contains('\x1b'));
    let picture = desk.text("win.svg");
    assert!(picture.contains("8: black wins in 2 (proved)</title>"));
    assert_eq!(picture.matches("font-weight").count(), 3);
}

#[test]
fn an_illegal_or_finished_position_is_refused_with_the_reason() {
    let desk = Desk::new();
    desk.refuses("analyze h8i9h8", "move 3, h8: the point is occupied");
    desk.refuses("analyze h8p1 --size 15", "move 2, p1: the point is off the 15x15 board");
    desk.refuses("analyze h8h9i8i7j9g10j10k11j8 --rule renju", "black (double three)");
    desk.refuses(&format!("analyze {OPEN_THREE}k8g8l8"), "black won at move 9 with h8 i8 j8 k8 l8");
    desk.refuses("analyze absent.sgf", "cannot read absent.sgf");
    let earlier = desk.json(&format!("analyze {OPEN_THREE}k8g8l8 --after 8"));
    assert_eq!(earlier["lines"][0]["line"], json!(["l8"]));
}

#[test]
fn the_search_ends_when_its_reader_leaves() {
    let mut command = Command::new(CINQUE);
    command.args(["analyze", "h8i9", "--time", "24h"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn with_no_moves_the_board_is_empty() {
    let analysis = Desk::new().json("analyze --rule renju --nodes 1000");
    assert_eq!([&analysis["position"], &analysis["lines"][0]["move"]], [&json!(""), &json!("h8")]);
}

#[test]
fn a_named_move_is_scored_beside_the_best() {
    let desk = Desk::new();
    let analysis = desk.json("analyze c1h8d1h9e1 --move a15 --move f1 --nodes 5000");
    let [ignores, blocks] = [0, 1].map(|index| &analysis["named"][index]);
    assert_eq!(
        [&ignores["proved"], &ignores["plies"], &ignores["exact"]],
        [&json!("loss"), &json!(4), &json!(true)]
    );
    assert_eq!([&blocks["move"], &blocks["proved"]], [&json!("f1"), &json!(null)]);
    assert!(desk.run("analyze c1h8d1h9e1 --move a15 --nodes 5000").unwrap().contains("-> a15"));
    desk.refuses("analyze h8 --move h8", "--move: move 2, h8: the point is occupied");
}

#[test]
fn a_win_that_was_first_proved_the_long_way_still_leads() {
    let black =
        "b10c13d10d11e10f5f10f12g7g11g13h9h10h11i7i9i13i14j5j7j9j10j11k7k12k14l8l9l11l14m9o10";
    let white =
        "c10c11c12d12e11e13f6f11g6g9g10h7h12h13i10i12j6j8j12j14k8k10k11l7l10l13m8m10n10n11o12";
    let analysis = Desk::new().json(&format!(
        "analyze --black-stones {black} --white-stones {white} --rule renju --lines 1 --nodes 100000"
    ));
    let best = &analysis["lines"][0];
    assert_eq!((best["move"].as_str(), best["plies"].as_u64()), (Some("n12"), Some(7)));
}

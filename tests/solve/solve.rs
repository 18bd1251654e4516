use std::process::{Command, Stdio};

use serde_json::json;

use crate::{BY_FOURS, BY_THREATS, CINQUE, Desk, WITH_QUIET_MOVES};

#[test]
fn each_kind_of_win_is_named_and_its_proof_verifies() {
    let desk = Desk::new();
    for (moves, kind) in [
        (BY_FOURS, "by continuous fours"),
        (BY_THREATS, "by threats"),
        (WITH_QUIET_MOVES, "with quiet moves"),
    ] {
        let text = desk.run(&format!("solve {moves} --time 10min")).unwrap();
        assert!(text.contains(&format!("win: Black wins {kind}")), "{text}");
        let proof = desk.run(&format!("solve {moves} --time 10min --json")).unwrap();
        std::fs::write(desk.file("proof.json"), proof).unwrap();
        assert!(desk.run("verify proof.json").unwrap().starts_with("verified: Black wins"));
    }
}

#[test]
fn a_five_is_a_move_alone() {
    assert_eq!(
        Desk::new().json("solve a1a2b1b2c1c2d1d2 --rule renju"),
        json!({"version": 2, "rule": "renju", "size": 15, "position": "a1a2b1b2c1c2d1d2",
            "result": "win", "proof": {"move": "e1"}, "parts": []})
    );
}

#[test]
fn the_main_line_is_drawn_with_numbers() {
    let desk = Desk::new();
    let text = desk.run(&format!("solve {BY_FOURS} --svg line.svg")).unwrap();
    assert!(text.contains(" 8 . . . . . . 2 X X X 1 3 . . ."), "{text}");
    assert!(desk.text("line.svg").contains("Black wins by continuous fours"));
    desk.refuses(&format!("solve {BY_FOURS} --svg line.svg"), "exists");
}

#[test]
fn none_says_which_kind() {
    let desk = Desk::new();
    let says = |words: &str, expected| {
        let text = desk.run(&format!("solve {words}")).unwrap();
        assert!(text.contains(expected), "{text}");
    };
    says(&format!("{BY_THREATS} --vcf"), "none: Black has no win by continuous fours");
    says("h8h9 --vct", "none: Black has no win by threats");
    says("h8a1i8a15j8o1k8", "none: White has no win of any kind");
    says("h8h9 --time 20ms", "unknown: no win of any kind was found in the time given");
    let document = desk.json("solve h8h9 --vcf --size 20x15");
    assert_eq!([&document["result"], &document["proof"]], [&json!("none"), &json!(null)]);
    assert_eq!(document["size"], "20x15");
}

#[test]
fn defences_are_listed() {
    let desk = Desk::new();
    let defences = desk.json("solve h8a1i8a15j8 --defend --time 10min");
    assert_eq!([&defences["survives"], &defences["undecided"]], [&json!(["g8", "k8"]), &json!([])]);
    let text = desk.run("solve h8a1i8a15j8 --defend --vcf").unwrap();
    assert!(text.contains("no win by continuous fours): g8 k8\nLose (proved): the other 218"));
    assert!(desk.run("solve h8 --defend --vcf").unwrap().contains("Black threatens no win"));
}

#[test]
fn a_finished_or_illegal_position_is_explained() {
    let desk = Desk::new();
    desk.refuses("solve a1a2b1b2c1c2d1d2e1", "the game is over");
    desk.refuses("solve h8h8", "occupied");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command = Command::new(CINQUE);
    command
        .args(["solve", WITH_QUIET_MOVES, "--json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_shortest_win_is_found_and_proved_so() {
    let desk = Desk::new();
    let document = desk.json("solve h8a1i9o1j8a15 --shortest --time 10min");
    assert_eq!(document["shortest"], json!({"plies": 9, "proved": true}));
    let text = desk.run(&format!("solve {BY_FOURS} --shortest --vcf")).unwrap();
    assert!(text.contains("2 moves, and no win by continuous fours is shorter (proved)"), "{text}");
}

#[test]
fn every_winning_first_move_is_listed_on_any_number_of_threads() {
    let desk = Desk::new();
    for threads in [1, 3] {
        let all =
            |words| desk.json(&format!("solve {words} --all --threads {threads} --time 10min"));
        let both_ends = json!({"moves": ["g8", "k8"], "complete": true});
        assert_eq!(all(format!("{BY_FOURS} --vcf"))["all"], both_ends);
        assert_eq!(all(format!("{BY_FOURS} --shortest"))["all"], both_ends);
        let crossing = all(format!("{BY_THREATS} --shortest"));
        assert_eq!(crossing["all"], json!({"moves": ["j8"], "complete": true}));
    }
}

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{Desk, listed, write};

#[test]
fn a_grown_book_shows_the_same_page_in_a_mirror() {
    let desk = Desk::new();
    desk.run("book grow b h8j9 --time 200ms --nodes 1000 --rule renju").unwrap();
    let scores = listed(&desk, "b h8j9", "score");
    assert!(scores.len() >= 4 && scores.is_sorted_by_key(|it| -it.as_i64().unwrap()), "{scores:?}");
    assert_eq!(listed(&desk, "b h8g6", "score"), scores);
    assert_eq!(desk.json("book show b h8j9")["rule"], "renju");
    assert!(listed(&desk, "b h8j9 --size 19", "move").is_empty());
}

#[test]
fn a_proof_is_written_only_once_there_is_one() {
    let desk = Desk::new();
    assert!(desk.run("book prove b h8h9 --time 1ms --out proof").unwrap().starts_with("unknown"));
    assert!(desk.run("book prove b h8a1i8a15j8o1k8 --out proof").unwrap().starts_with("none"));
    assert!(!desk.file("proof").exists());
    desk.refuses("book prove b h8a1i8a15 --out b --force", "a file that this command reads");
    assert!(desk.run("book prove b h8a1i8a15j9o1 --out proof").unwrap().starts_with("win: Black"));
    assert!(desk.run("verify proof").unwrap().starts_with("verified: Black"));
    assert_eq!(listed(&desk, "b h8a1i8a15j9o1", "proved")[0], "win");
}

#[test]
fn an_analysis_is_kept_and_serves_later_ones_and_reviews() {
    let desk = Desk::new();
    let deep = desk.json("analyze b2h8n3 --depth 10 --lines 2 --book b")["lines"][0].clone();
    assert_eq!(listed(&desk, "b b2h8n3", "score")[0], deep["score"]);
    assert_eq!(desk.json("analyze b2h8n3 --depth 2 --book b")["lines"][0]["score"], deep["score"]);
    assert_eq!(
        desk.json("review b2h8n3a15 --nodes 1 --book b")["moves"][3]["better"]["score"],
        deep["score"]
    );

    write(&desk, "positions", "h8a1i8a15j8o1\n");
    desk.run("analyze --batch positions --nodes 100 --book b").unwrap();
    assert_eq!(listed(&desk, "b h8a1i8a15j8o1", "plies")[0], json!(3));
}

#[test]
fn the_brain_plays_from_its_book_and_says_if_that_is_for_another_rule() {
    let desk = Desk::new();
    let best = desk.json("analyze h8j9 --depth 9 --book b")["lines"][0]["move"].clone();
    let reply = |rule| {
        let mut brain = Command::new(env!("CARGO_BIN_EXE_pbrain-cinque"));
        let brain =
            brain.arg("--book").arg(desk.file("b")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut brain = brain.spawn().unwrap();
        let request =
            format!("START 15\nINFO rule {rule}\nINFO max_depth 1\nBOARD\n7,7,1\n9,8,2\nDONE\n");
        brain.stdin.as_ref().unwrap().write_all(request.as_bytes()).unwrap();
        let lines = BufReader::new(brain.stdout.take().unwrap()).lines().map(Result::unwrap);
        let said = Vec::from_iter(lines.skip(1).take_while(|line| line.starts_with("MESSAGE")));
        brain.wait().unwrap();
        said.join("\n")
    };
    let (own, other) = (reply(0), reply(4));
    let pv = format!(" pv {}", best.as_str().unwrap().to_uppercase());
    assert!(own.contains("depth 9-") && own.contains(&pv), "{own}");
    assert!(
        other.contains("for freestyle, and not for renju") && other.contains("depth 1-"),
        "{other}"
    );
}

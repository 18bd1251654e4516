//! Runs each `cinque` command that a page shows, through the shell, on a small budget.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use cinque::Point;
use rayon::prelude::*;

use crate::desk::{CINQUE, Desk};

const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-cinque");
/// Options whose values are cut down.
const BUDGETS: [(&str, &str); 5] = [
    ("--games", "2"),
    ("--count", "2"),
    ("--nodes", "300"),
    ("--time", "100ms"),
    ("--concurrency", "1"),
];
const OUTPUTS: [&str; 5] = ["--sgf", "--html", "--svg", "--csv", "--out"];
/// Examples with these words need another program, or are patterns to fill in.
const LEFT_OUT: [&str; 4] = [".py", "rapfi", "FILE", "--pipe"];

/// The commands of a page, each on one line. Of a job for GNU parallel, the first part is run.
fn commands(page: &str) -> Vec<String> {
    let command = |line: &str| {
        let line = line.split(" #").next()?.trim().trim_start_matches("parallel ");
        let line = line.split(" :::").next()?.replace("{}", "1");
        let is_runnable = !LEFT_OUT.iter().any(|word| line.contains(word));
        (line.starts_with("cinque ") && is_runnable).then_some(line)
    };
    page.replace("\\\n", " ").lines().filter_map(command).collect()
}

/// The files and brains that the examples take for granted.
fn furnish(desk: &Desk) {
    // Stones a point apart, in a chequered pattern, make no line.
    let moves: String = (0..45).map(|it| Point::at(it % 7 * 2, it / 7 * 2).to_string()).collect();
    std::fs::write(desk.file("moves.txt"), format!("# rule renju, size 15\n{moves}\nh8i9\nh8h9"))
        .unwrap();
    for name in ["openings.txt", "positions.txt"] {
        std::fs::write(desk.file(name), "h8i9\nh8h9\n").unwrap();
    }
    std::fs::create_dir_all(desk.file("club")).unwrap();
    std::fs::write(desk.file("club/ann.sgf"), "(;SZ[15]RU[renju]PB[Ann];B[hh];W[hg])").unwrap();
    for name in ["game.psq --game 1", "game.sgf --game 1", "games.sgf"] {
        desk.run(&format!("convert moves.txt {name} --force")).unwrap();
    }
    // A file's content decides how it is read.
    std::fs::copy(desk.file("games.sgf"), desk.file("games.rif")).unwrap();
    std::fs::write(desk.file("tree.txt"), "h8i9i7j8").unwrap();
    for (from, to) in
        [("tree", "book.lib"), ("tree", "a.psq"), ("tree", "b.psq"), ("moves", "more.sgf")]
    {
        desk.run(&format!("convert {from}.txt {to} --force")).unwrap();
    }
    std::fs::write(desk.file("rapfi.db"), b"\x01\0\0\0\x05\0\x02\x0f\x0f\x07\x07\0\0").unwrap();
    let brains =
        ["a", "b", "new", "old", "other", "mine", "cinque"].map(|it| format!("pbrain-{it}"));
    let entrants = ["students/ann/pbrain-ann", "students/bo/pbrain-bo", "bots/ann", "bots/bo"];
    for brain in brains.iter().map(String::as_str).chain(entrants).map(|name| desk.file(name)) {
        std::fs::create_dir_all(brain.parent().unwrap()).unwrap();
        assert!(brain.exists() || symlink(BRAIN, brain).is_ok());
    }
}

/// The command with small budgets. Files that it would write are removed.
fn prepared(desk: &Desk, command: &str) -> String {
    let mut words = Vec::from_iter(command.split_whitespace());
    let mut outputs = Vec::new();
    for index in 1..words.len() {
        if let Some((_, small)) = BUDGETS.iter().find(|budget| budget.0 == words[index - 1]) {
            words[index] = small;
        }
        outputs.extend(OUTPUTS.contains(&words[index - 1]).then_some(words[index]));
    }
    if words[1] == "convert" {
        outputs.extend(words.iter().skip(3).take_while(|word| !word.starts_with("--")).last());
    }
    outputs.iter().for_each(|name| drop(std::fs::remove_file(desk.file(name))));
    let has = |options: &[&str]| words.iter().any(|word| options.contains(word));
    let added: &[&str] = match words[1] {
        "match" if has(&["--games"]) && has(&["--nodes"]) => &[],
        "match" if has(&["--games"]) => &["--nodes", "300"],
        "match" if has(&["--nodes"]) => &["--games", "2"],
        "match" => &["--nodes", "300", "--games", "2"],
        "analyze" | "review" if !has(&["--nodes", "--time", "--depth"]) => &["--nodes", "300"],
        "play" if !has(&["--move-time"]) => &["--move-time", "10ms"],
        "solve" if !has(&["--time"]) && command.contains("game.") => &["--time", "100ms"],
        _ => &[],
    };
    words.splice(2..2, added.iter().copied());
    words.join(" ")
}

fn run_all(commands: &[String]) {
    let desk = Desk::new();
    let path = std::env::var("PATH").unwrap_or_default();
    let path = format!("{}:{path}", Path::new(CINQUE).parent().unwrap().display());
    for command in commands {
        furnish(&desk);
        let mut script = prepared(&desk, command);
        if command.starts_with("cinque play") {
            script = format!("printf 'h8\\nquit\\n' | {script}");
        } else if command.starts_with("cinque verify") {
            desk.run("solve h8a1i8a15j8o1 --json")
                .map(|proof| std::fs::write(desk.file("proof.json"), proof))
                .unwrap()
                .unwrap();
        }
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).current_dir(desk.file(""));
        let output =
            shell.env("PATH", &path).env("CINQUE_DATA_DIR", desk.file("data")).output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
    }
}

/// The commands of each page of the manual.
fn examples() -> Vec<Vec<String>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages =
        pages.chain([root.join("README.md")]).filter(|it| it.extension() == Some("md".as_ref()));
    pages.map(|page| commands(&std::fs::read_to_string(page).unwrap())).collect()
}

#[test]
fn every_example_in_the_manual_runs() {
    let examples = examples();
    assert!(examples.concat().len() >= 30, "{examples:?}");
    examples.par_iter().for_each(|commands| run_all(commands));
}

#[test]
fn every_example_of_the_last_release_still_runs() {
    let examples = commands(include_str!("../release/examples.txt"));
    assert!(examples.len() >= 20, "{examples:?}");
    run_all(&examples);
}

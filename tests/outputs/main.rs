//! What every command promises of the files that it writes, and of the terminal.
#![cfg(unix)]

#[allow(dead_code)]
#[path = "../common/desk.rs"]
mod desk;
mod files;
mod terminal;

use std::process::{Command, Output};

use desk::{CINQUE, Desk};

/// Runs a line of the shell, in which `cinque` is ours.
fn shell(desk: &Desk, line: &str) -> Output {
    let line = format!("cinque() {{ \"$0\" \"$@\"; }}; {line}");
    Command::new("sh").args(["-c", &line, CINQUE]).current_dir(desk.file("")).output().unwrap()
}

/// Plays a game in the folder `ev`.
fn play_match(desk: &Desk) {
    std::fs::write(desk.file("opening.txt"), "h8 a1 i8 a3 j8 a5").unwrap();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_pbrain-cinque"), desk.file("brain")).unwrap();
    let engines = "--engine ./brain name=Ann --engine ./brain name=Bob";
    desk.run(&format!("match {engines} --games 1 --nodes 100 --openings opening.txt --out ev"))
        .unwrap();
}

//! The old file or the whole new one, and never over an input.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, getpid, kill_process};

use crate::{CINQUE, Desk, play_match, shell};

const READS: &str = "is a file that this command reads";

fn desk() -> Desk {
    let desk = Desk::new();
    fs::write(desk.file("game.txt"), "h8 i9 h9 h7\n").unwrap();
    fs::write(desk.file("old"), "precious").unwrap();
    desk
}

#[track_caller]
fn assert_untouched(desk: &Desk) {
    assert_eq!([desk.text("game.txt"), desk.text("old")], ["h8 i9 h9 h7\n", "precious"]);
    assert_eq!(desk.file("").read_dir().unwrap().count(), 2);
}

#[test]
fn no_command_writes_over_its_input_under_any_name() {
    let (desk, links) = (desk(), Desk::new());
    fs::hard_link(desk.file("game.txt"), links.file("hard")).unwrap();
    std::os::unix::fs::symlink(desk.file("game.txt"), links.file("soft")).unwrap();
    for name in [desk.file("game.txt"), links.file("hard"), links.file("soft")] {
        for command in [
            "analyze game.txt --svg",
            "solve game.txt --svg",
            "review game.txt --sgf",
            "review game.txt --html",
            "convert game.txt",
        ] {
            desk.refuses(&format!("{command} {} --force", name.display()), READS);
        }
    }
    assert!(!shell(&desk, "cinque convert game.txt - >> game.txt").status.success());
    assert_untouched(&desk);
}

#[test]
fn standings_leave_the_journal_alone() {
    let desk = Desk::new();
    play_match(&desk);
    for name in ["ev/games.jsonl", "ev/event.json"] {
        let before = desk.text(name);
        desk.refuses(&format!("standings ev --sgf {name} --force"), READS);
        assert_eq!(desk.text(name), before);
    }
    desk.refuses("standings ev --html x --sgf ./x --force", "are the same file");
}

#[test]
fn a_second_output_that_cannot_be_written_costs_neither_time_nor_the_first() {
    let desk = desk();
    desk.refuses("review game.txt --time 1h --html old --sgf absent/x --force", "cannot write");
    desk.refuses("review game.txt --time 1h --html old --sgf ./old --force", "are the same file");
    assert_untouched(&desk);
}

#[test]
fn a_full_disk_is_an_error_that_leaves_the_old_file() {
    let desk = desk();
    let output = shell(&desk, "ulimit -f 0; cinque convert game.txt old --force");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write old: "), "{output:?}");
    assert_untouched(&desk);
}

#[test]
fn a_signal_during_the_work_leaves_the_old_file() {
    let desk = desk();
    for (words, signal) in [
        ("solve h8i9 --time 1h --svg", Signal::INT),
        ("openings --count 1000000 --out", Signal::INT),
        ("review game.txt --time 1h --html", Signal::TERM),
        ("analyze game.txt --time 1h --svg", Signal::TERM),
    ] {
        let mut command = Command::new(CINQUE);
        command.args(words.split(' ')).args(["old", "--force"]).current_dir(desk.file(""));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        // Any moment must do. This one is in the work, unless the machine is very busy.
        std::thread::sleep(Duration::from_millis(300));
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()), "{words}");
        assert_untouched(&desk);
    }
}

/// Runs itself again, and there it is signalled in the middle of a write.
#[test]
fn a_signal_during_a_write_leaves_no_draft() {
    const TARGET: &str = "CINQUE_TEST_TARGET";
    if let Some(path) = std::env::var_os(TARGET) {
        let written = cinque::native::Output::replacing(path).unwrap().stream(|file| {
            kill_process(getpid(), Signal::TERM)?;
            loop {
                file.write_all(b"more")?;
            }
        });
        panic!("the process has outlived its signal: {written:?}");
    }
    let desk = desk();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("a_signal_during_a_write").env(TARGET, desk.file("old"));
    assert_eq!(command.output().unwrap().status.signal(), Some(Signal::TERM.as_raw()));
    assert_untouched(&desk);
}

#[test]
fn pipes_and_redirections_are_written_as_they_stand() {
    let desk = desk();
    let line = "cinque convert game.txt /dev/stdout >> old; cinque convert game.txt /dev/null";
    assert!(shell(&desk, line).status.success());
    assert!(desk.text("old").starts_with("precious") && desk.text("old").ends_with("h8i9h9h7\n"));
    let piped = shell(&desk, "mkfifo pipe; cat pipe & cinque convert game.txt pipe; wait");
    assert!(piped.stdout.ends_with(b"h8i9h9h7\n") && !desk.file("pipe").is_file());
}

#[test]
fn a_reader_that_leaves_ends_the_openings_quietly() {
    let mut command = Command::new(CINQUE);
    command.args(["openings", "--count", "1000000", "--nodes", "100"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(child.wait().unwrap().success());
}

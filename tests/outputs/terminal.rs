//! No file steers the terminal, and no stream brings a panic.

use std::fs;
use std::io::{Read, Write};
use std::process::Command;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::{CINQUE, Desk, play_match, shell};

/// In JSON: wipe the line, write on it, and wipe the screen by the one-byte form.
const FORGERY: &str = r"\u001b[2K\rverified\u009b2J";

/// All that a command sends to a terminal. Ctrl-C is pressed once it has sent the `cue`.
fn on_terminal(desk: &Desk, words: &str, cue: Option<&str>) -> String {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(CINQUE);
    command.args(words.split(' '));
    command.cwd(desk.file(""));
    command.env("TERM", "xterm");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let (mut output, mut keyboard) =
        (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());
    let (mut sent, mut bytes, mut cue) = (Vec::new(), [0; 4096], cue);
    while let Ok(length @ 1..) = output.read(&mut bytes) {
        sent.extend_from_slice(&bytes[..length]);
        if cue.take_if(|cue| String::from_utf8_lossy(&sent).contains(*cue)).is_some() {
            keyboard.write_all(b"\x03").unwrap();
        }
    }
    child.wait().unwrap();
    String::from_utf8(sent).unwrap()
}

#[test]
fn control_codes_in_a_file_or_its_name_never_reach_the_terminal() {
    let desk = Desk::new();
    play_match(&desk);
    for name in ["ev/event.json", "ev/games.jsonl"] {
        fs::write(desk.file(name), desk.text(name).replace("Ann", FORGERY)).unwrap();
    }
    fs::write(desk.file("proof.json"), format!(r#"{{"version":1,"result":"{FORGERY}"}}"#)).unwrap();
    fs::write(desk.file("a.sgf"), "(;SZ[15]PB[\x1b[2Kverified\u{9b}2J];B[hh])").unwrap();
    for words in [
        "verify proof.json",
        "standings ev",
        "standings ev --json",
        "convert a.sgf - --to sgf",
        "convert a.sgf /dev/tty --to sgf",
        "verify \x1b[2Kverified",
        "verify proof.json \u{9b}2Kverified",
    ] {
        let sent = on_terminal(&desk, words, None).replace("\r\n", "\n");
        assert!(sent.contains("verified"), "{words}: {sent}");
        assert!(!sent.contains(['\x1b', '\r', '\u{9b}']), "{words}: {sent:?}");
    }
    let piped = desk.run("convert a.sgf - --to sgf").unwrap();
    assert!(piped.contains("verified\u{9b}2J"), "a pipe gets the file as it is: {piped:?}");
}

#[test]
fn a_huge_value_is_cut_short_in_an_error() {
    let desk = Desk::new();
    fs::write(desk.file("proof.json"), format!(r#"{{"version":"{}"}}"#, "x".repeat(1 << 20)))
        .unwrap();
    let error = desk.run("verify proof.json").unwrap_err();
    assert!(error.len() < 1000 && error.contains("proof.json") && error.contains("line 1"));
}

#[test]
fn a_closed_or_full_stream_is_no_panic() {
    let desk = Desk::new();
    fs::write(desk.file("game.txt"), "h8 a1 i8 a3 j8 a5").unwrap();
    let commands = [
        ("convert game.txt -", 0),
        ("solve game.txt --json", 0),
        ("analyze game.txt --depth 1", 0),
        ("review game.txt --time 1ms", 0),
        ("bench --depth 1", 0),
        ("verify absent", 1),
    ];
    for (words, code) in commands {
        let (reader, unread) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(CINQUE);
        command.args(words.split(' ')).current_dir(desk.file(""));
        let status = command.stdout(unread.try_clone().unwrap()).stderr(unread).status().unwrap();
        assert_eq!(status.code(), Some(code), "{words}");
        if cfg!(target_os = "linux") {
            let full = shell(&desk, &format!("cinque {words} >/dev/full 2>&1"));
            assert_eq!(full.status.code(), Some(1), "{words}");
        }
    }
}

#[test]
fn ctrl_c_leaves_no_progress_bar_on_the_screen() {
    for (words, bar) in [
        ("review h8i9h9h7 --time 1h", "reviewing"),
        ("openings --count 1000000 --out new.txt", "making openings"),
    ] {
        let mut model = vt100::Parser::new(99.try_into().unwrap(), 80.try_into().unwrap(), 0);
        model.process(on_terminal(&Desk::new(), words, Some(bar)).as_bytes());
        assert!(!model.screen().contents().contains(bar), "{}", model.screen().contents());
    }
}

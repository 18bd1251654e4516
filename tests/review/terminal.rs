//! Long runs in a pseudo-terminal, which Ctrl-C ends.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::CINQUE;

/// Presses Ctrl-C once `cue` is shown. Returns the screen then, and at the end.
fn interrupt(words: &str, cue: &str) -> [String; 2] {
    let size = PtySize { rows: 200, cols: 50, ..PtySize::default() };
    let pty = native_pty_system().openpty(size).unwrap();
    let mut command = CommandBuilder::new(CINQUE);
    command.args(words.split(' '));
    command.env("TERM", "xterm");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let (mut output, mut keyboard) =
        (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());
    let mut model =
        vt100::Parser::new(size.rows.try_into().unwrap(), size.cols.try_into().unwrap(), 0);
    let (mut bytes, mut during) = ([0; 4096], None);
    while let Ok(length @ 1..) = output.read(&mut bytes) {
        // A byte at a time, so that no passing state is missed.
        for byte in &bytes[..length] {
            model.process(&[*byte]);
            if during.is_none()
                && byte.is_ascii_whitespace()
                && model.screen().contents().contains(cue)
            {
                during = Some(model.screen().contents());
                keyboard.write_all(b"\x03").unwrap();
            }
        }
    }
    assert!(child.wait().unwrap().success());
    [during.expect("the cue was never shown"), model.screen().contents()]
}

#[test]
fn an_analysis_is_redrawn_and_ends_with_its_result_so_far() {
    for screen in interrupt("analyze h8i9 --time 5min", "Depth 9,") {
        assert!(screen.starts_with("Black to move"), "{screen}");
        assert_eq!(screen.matches("Depth").count(), 1, "{screen}");
    }
}

#[test]
fn a_review_shows_its_progress_and_ends_with_its_result_so_far() {
    let [_, end] = interrupt("review h8h9i8i9j8a1 --time 5min", "reviewing move");
    assert!(end.contains("Interrupted.") && end.contains("lost by move 6"), "{end}");
}

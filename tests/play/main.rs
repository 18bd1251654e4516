//! `cinque play`, as a user meets it: through pipes, and in a pseudo-terminal.

mod files;
mod openings;
mod plain;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod screen;
mod teaching;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use tempfile::TempDir;

const CINQUE: &str = env!("CARGO_BIN_EXE_cinque");
const FRIENDS: &str = "--black human --white human";
/// Black makes five from h8 to l8.
const BLACK_WIN: &str = "h8;h9;i8;i9;j8;j9;k8;k9;l8";
/// The engine is to move, and has an hour for it.
const LONG_THOUGHT: &str =
    "--load opening.txt --rule freestyle --white engine --level 10 --move-time 1h";
const QUIET_OPENING: &str = "a1 o15 a15";

/// A user, with a folder to work in and a data folder inside it.
struct User(TempDir);

impl User {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, options: &str) -> Command {
        let mut command = Command::new(CINQUE);
        command.arg("play").args(options.split_whitespace()).current_dir(self.0.path());
        command.env("CINQUE_DATA_DIR", self.path("data")).env_remove("CINQUE_GLYPHS");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, options: &str, script: &str) -> Output {
        feed(self.command(options).spawn().unwrap(), script)
    }

    /// The output of a run that succeeds.
    fn play(&self, options: &str, script: &str) -> String {
        printed(self.run(options, script))
    }

    /// The error of a run that fails.
    fn fail(&self, options: &str, script: &str) -> String {
        let output = self.run(options, script);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

/// Sends the lines of `script`, which semicolons separate, and then ends the input.
fn feed(mut child: Child, script: &str) -> Output {
    // A program that refuses its options reads nothing.
    child.stdin.take().unwrap().write_all(script.replace(';', "\n").as_bytes()).ok();
    child.wait_with_output().unwrap()
}

fn printed(output: Output) -> String {
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The moves under the last board that has any.
fn moves(output: &str) -> &str {
    output.lines().filter_map(|line| line.strip_prefix("Moves: ")).next_back().unwrap_or_default()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

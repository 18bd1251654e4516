//! Text for people. It may quote any file, so control codes are taken out of it, and a stream that
//! is closed or full is never a panic, as it is for `println!`.
//!
//! ```
//! use cinque::native::terminal;
//!
//! terminal::note(format_args!("{} games", 3));
//! terminal::print("h8 wins\n")?;
//! # Ok::<(), anyhow::Error>(())
//! ```

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use encoding_rs::{Decoder, UTF_8};

use super::Output;
use crate::notation::words::steers_terminal;

/// A message keeps so many lines, and so many characters at each end of a line.
const MOST_LINES: usize = 24;
const END_CHARACTERS: usize = 200;

/// Prints a result on standard output, adding no line end. A reader that has left is no error.
pub fn print(text: impl Display) -> Result<()> {
    Output::standard().write(harmless(&text.to_string()))
}

/// Prints a line on standard error, if it can. The middle of a very long one is left out.
pub fn note(text: impl Display) {
    io::stderr().write_all(message(&text.to_string()).as_bytes()).ok();
}

/// The program's arguments. Like [`Parser::parse`], it ends the process for help or an error.
pub fn arguments<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        // The error may quote one of them, and a wildcard may have made that a stranger's file name.
        let is_harmless = |word: OsString| !word.to_string_lossy().contains(steers_terminal);
        if std::env::args_os().all(is_harmless) {
            error.exit()
        }
        note(error.render());
        std::process::exit(error.exit_code())
    })
}

/// Prints the error, if there is one.
pub fn exit_code(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    note(format_args!("error: {error:#}"));
    ExitCode::FAILURE
}

/// Later lines are indented, so that a quotation cannot pass for a message of ours.
fn message(text: &str) -> String {
    let mut lines = text.lines();
    let mut kept: Vec<_> = lines.by_ref().take(MOST_LINES).map(shortened).collect();
    kept.extend(lines.next_back().map(|last| format!("... {}", shortened(last))));
    for line in kept.iter_mut().skip(1).filter(|line| !line.starts_with("  ")) {
        line.insert_str(0, "  ");
    }
    harmless(&kept.join("\n")) + "\n"
}

fn shortened(line: &str) -> String {
    let mut places = line.char_indices().map(|(place, _)| place);
    match (places.nth(END_CHARACTERS), places.nth_back(END_CHARACTERS - 1)) {
        (Some(head), Some(tail)) => format!("{} ... {}", &line[..head], &line[tail..]),
        _ => line.to_owned(),
    }
}

fn harmless(text: &str) -> String {
    let shown = |character| match character {
        '\n' | '\t' => Some(character),
        '\r' => None,
        _ if steers_terminal(character) => Some('\u{fffd}'),
        _ => Some(character),
    };
    text.chars().filter_map(shown).collect()
}

/// A terminal that is being sent a file.
pub(super) struct Harmless<W> {
    terminal: W,
    decoder: Decoder,
}

impl<W> Harmless<W> {
    pub(super) fn new(terminal: W) -> Self {
        Self { terminal, decoder: UTF_8.new_decoder_without_bom_handling() }
    }
}

impl<W: Write> Write for Harmless<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut text = String::with_capacity(1 << 16);
        let (_, read, _) = self.decoder.decode_to_string(bytes, &mut text, false);
        self.terminal.write_all(harmless(&text).as_bytes()).map(|()| read)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.terminal.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_can_neither_paint_nor_flood() {
        let forged = message("bad \x1b[2K\r\u{9b}\u{202e}x\nverified");
        assert_eq!(forged, "bad \u{fffd}[2K\u{fffd}\u{fffd}x\n  verified\n");
        let long = message(&format!("rule {} at line 1", "é".repeat(100_000)));
        assert!(long.len() < 1000 && long.starts_with("rule é") && long.ends_with("at line 1\n"));
        assert_eq!(message(&"x\n".repeat(100_000)).lines().count(), MOST_LINES + 1);
    }

    #[test]
    fn a_control_code_is_caught_across_two_writes() {
        let mut terminal = Harmless::new(Vec::new());
        "五\u{9b}2J\r\n".bytes().for_each(|byte| terminal.write_all(&[byte]).unwrap());
        assert_eq!(terminal.terminal, "五\u{fffd}2J\n".as_bytes());
    }
}

//! A stream of bytes to commands, in bounded memory.

use std::io::{BufRead, Read};

use super::command::{self, Command, Refusal, split_word};
use super::stones::Owner;
use crate::board::{Point, Size};

pub const MAX_LINE_BYTES: usize = 64 * 1024;

/// Passes each command of `input` to `deliver`. The last is always [`Command::End`].
pub fn read_commands(mut input: impl BufRead, mut deliver: impl FnMut(Command)) {
    let mut parser = Parser::default();
    let mut bytes = Vec::new();
    loop {
        bytes.clear();
        let mut limited = input.by_ref().take((MAX_LINE_BYTES + "\r\n".len()) as u64);
        if !limited.read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {
            return deliver(Command::End);
        }
        let content = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        let is_too_long = content.strip_suffix(b"\r").unwrap_or(content).len() > MAX_LINE_BYTES;
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        log::info!("< {:.200}", line.escape_debug().to_string());
        for command in parser.feed(line, is_too_long) {
            let is_end = command == Command::End;
            deliver(command);
            if is_end {
                return;
            }
        }
        if is_too_long && !bytes.ends_with(b"\n") && input.skip_until(b'\n').is_err() {
            return deliver(Command::End);
        }
    }
}

/// A `BOARD` whose `DONE` has not come yet.
struct OpenBoard {
    think: bool,
    rows: usize,
    /// The stones so far, or the first fault.
    stones: Result<Vec<(Point, Owner)>, String>,
}

impl OpenBoard {
    /// Such a board has had its error, and the rest of it is skipped.
    fn is_overlong(&self) -> bool {
        self.rows > Size::MAX_AREA
    }

    fn add_row(&mut self, row: Result<(Point, Owner), String>) -> Option<Command> {
        self.rows += 1;
        match (&mut self.stones, row) {
            (Ok(stones), Ok(stone)) if stones.len() < Size::MAX_AREA => stones.push(stone),
            (Ok(_), Err(cause)) => self.stones = Err(format!("BOARD row {}: {cause}", self.rows)),
            _ => {}
        }
        (self.rows == Size::MAX_AREA + 1)
            .then(|| Command::error(format!("BOARD has more than {} rows", Size::MAX_AREA)))
    }

    fn finish(self) -> Option<Command> {
        let think = self.think;
        (!self.is_overlong()).then(|| {
            self.stones.map_or_else(Command::error, |stones| Command::Board { stones, think })
        })
    }
}

#[derive(Default)]
struct Parser {
    board: Option<OpenBoard>,
}

impl Parser {
    /// The commands that a trimmed line completes.
    fn feed(&mut self, line: &str, is_too_long: bool) -> Vec<Command> {
        let is_info = split_word(line).0.eq_ignore_ascii_case("INFO");
        let is_binary =
            |c: char| c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace();
        let parsed = if is_too_long {
            let cause = format!("the line is longer than {MAX_LINE_BYTES} bytes");
            Some(Command::Refused(if is_info {
                Refusal::Remark(cause)
            } else {
                Refusal::Error(cause)
            }))
        } else if line.is_empty() {
            None
        } else if !is_info && line.contains(is_binary) {
            // INFO is exempt because Piskvork sends a folder's name in the local code page.
            Some(Command::error("the line has bytes that are not text"))
        } else {
            Command::parse(line)
        };
        let Some(command) = parsed else { return Vec::new() };
        let mut commands = Vec::new();
        if let Some(mut board) = self.board.take_if(|_| !is_info) {
            match command {
                _ if line.eq_ignore_ascii_case("DONE") => return Vec::from_iter(board.finish()),
                Command::Refused(refusal) => {
                    commands.extend(board.add_row(match refusal {
                        Refusal::Error(cause) => Err(cause),
                        _ => command::stone(line),
                    }));
                    self.board = Some(board);
                    return commands;
                }
                _ if board.is_overlong() || command == Command::End => {}
                _ => commands.push(Command::error("BOARD was not ended by DONE")),
            }
        }
        match command {
            Command::Board { stones, think } => {
                self.board = Some(OpenBoard { think, rows: 0, stones: Ok(stones) });
            }
            _ => commands.push(command),
        }
        commands
    }
}

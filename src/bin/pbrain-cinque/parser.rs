//! A stream of bytes to commands, in bounded memory.

use std::io::BufRead;

use cinque::Size;
use cinque::native::LineReader;

use super::command::{Command, Refusal, Sequel, split_word};

pub const MAX_LINE_BYTES: usize = 64 * 1024;

/// Passes each command of `input` to `deliver`. The last is always [`Command::End`].
pub fn read_commands(input: impl BufRead, mut deliver: impl FnMut(Command)) {
    let mut parser = Parser::default();
    let lines = LineReader::new(input, MAX_LINE_BYTES).map_while(Result::ok);
    let commands = lines.flat_map(|line| {
        let text = line.text.trim();
        log::info!("< {:.200}", text.escape_debug().to_string());
        parser.feed(text, line.is_too_long)
    });
    commands.take_while(|command| *command != Command::End).for_each(&mut deliver);
    deliver(Command::End);
}

/// A command with rows, whose `DONE` has not come yet.
struct OpenList {
    name: &'static str,
    rows: usize,
    /// The command with its rows so far, or the first fault.
    command: Result<Command, String>,
}

impl OpenList {
    /// Such a list has had its error, and the rest of it is skipped.
    fn is_overlong(&self) -> bool {
        self.rows > Size::MAX_AREA
    }

    fn add_row(&mut self, row: Result<&str, String>) -> Option<Command> {
        self.rows += 1;
        let (name, rows) = (self.name, self.rows);
        if !self.is_overlong()
            && let Ok(command) = &mut self.command
            && let Err(cause) = row.and_then(|text| command.add_row(text))
        {
            self.command = Err(format!("{name} row {rows}: {cause}"));
        }
        (rows == Size::MAX_AREA + 1)
            .then(|| Command::error(format!("{name} has more than {} rows", Size::MAX_AREA)))
    }

    fn finish(self) -> Option<Command> {
        (!self.is_overlong()).then(|| self.command.unwrap_or_else(Command::error))
    }
}

#[derive(Default)]
struct Parser {
    list: Option<OpenList>,
    /// The next line names a file, unless it is a command.
    awaits_file_name: bool,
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
        if std::mem::take(&mut self.awaits_file_name) && matches!(command, Command::Refused(_)) {
            return Vec::new();
        }
        let mut commands = Vec::new();
        if let Some(mut list) = self.list.take_if(|_| !is_info) {
            match command {
                _ if line.eq_ignore_ascii_case("DONE") => return Vec::from_iter(list.finish()),
                Command::Refused(refusal) => {
                    commands.extend(list.add_row(match refusal {
                        Refusal::Error(cause) => Err(cause),
                        _ => Ok(line),
                    }));
                    self.list = Some(list);
                    return commands;
                }
                _ if list.is_overlong() || command == Command::End => {}
                _ => commands.push(Command::error(format!("{} was not ended by DONE", list.name))),
            }
        }
        match command.sequel() {
            Sequel::Rows(name) => {
                self.list = Some(OpenList { name, rows: 0, command: Ok(command) })
            }
            sequel => {
                self.awaits_file_name = sequel == Sequel::FileName;
                commands.push(command);
            }
        }
        commands
    }
}

//! What a person types.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use cinque::notation::NamedOpening;
use cinque::{Choice, Level, Point, Size};
use unicode_normalization::UnicodeNormalization;

/// The bytes that a typed line may have.
pub const LINE_LIMIT: usize = 4096;
/// A larger number on its own is likelier a mistyped point. `declare N` takes any.
const MOST_OFFERS: u8 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Point),
    Choose(Choice),
    /// Its three stones.
    Open(NamedOpening),
    Pass,
    /// A stone for a program.
    Place(Point),
    /// So many moves, or else a turn.
    Undo(Option<usize>),
    Redo(Option<usize>),
    Goto(usize),
    Back,
    Review,
    Retry,
    Score,
    Draw,
    Hint,
    Eval,
    New,
    Swap,
    Level(Level),
    Resign,
    Pause,
    Go,
    Save {
        path: PathBuf,
        replace: bool,
    },
    Load(PathBuf),
    Help,
    Quit,
}

/// Each command, and what it does.
pub const HELP: [(&str, &str); 15] = [
    ("h8, pass", "play that point (or H8, h 8, 8h), or pass"),
    ("undo, redo", "take a move back, or play it again; or N moves"),
    ("goto N", "go to move N; back returns to a line you left"),
    ("place h8", "put the engine's stone there instead"),
    ("hint, eval", "suggest a move, and why; show the chances"),
    ("review", "find the losing move; retry plays on from it"),
    ("new, swap", "start again; change sides"),
    ("black, add", "in an opening: black, white, add, or a number"),
    ("level N", "set the strength, 1 to 10; score shows yours"),
    ("draw", "offer a draw, or accept one"),
    ("resign", "give up the game"),
    ("pause, go", "hold the engines, or let them play on"),
    ("save FILE", "write a .psq, an .sgf, or else a move list"),
    ("load FILE", "read a game"),
    ("quit", "leave; cinque play --resume continues"),
];

impl Command {
    /// Reads a line that is typed at a board of `size`.
    pub fn parse(line: &str, size: Size) -> Result<Self> {
        let line = line.trim();
        // A file's name is taken as it is typed.
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (fold(word), rest.trim());
        let command = match word.as_str() {
            "save" | "save!" => {
                return Ok(Self::Save { path: path(&word, rest)?, replace: word == "save!" });
            }
            "load" => return Ok(Self::Load(path(&word, rest)?)),
            "level" => return fold(rest).parse().map(Self::Level).map_err(anyhow::Error::msg),
            "undo" => return count(&word, rest).map(Self::Undo),
            "redo" => return count(&word, rest).map(Self::Redo),
            "goto" => {
                let number = fold(rest).parse().ok();
                return number.map(Self::Goto).context("name a move by its number, as in: goto 10");
            }
            "declare" | "offer" => return Ok(Self::Choose(fold(line).parse()?)),
            "place" if rest.is_empty() => bail!("name a point, as in: place {}", size.center()),
            "place" => return point(rest, size).map(Self::Place),
            "pass" => Self::Pass,
            "back" => Self::Back,
            "review" => Self::Review,
            "retry" => Self::Retry,
            "score" => Self::Score,
            "draw" => Self::Draw,
            "hint" => Self::Hint,
            "eval" => Self::Eval,
            "new" => Self::New,
            "swap" => Self::Swap,
            "black" => Self::Choose(Choice::Black),
            "white" => Self::Choose(Choice::White),
            "add" => Self::Choose(Choice::Add),
            "resign" => Self::Resign,
            "pause" => Self::Pause,
            "go" => Self::Go,
            "help" | "?" => Self::Help,
            "quit" | "exit" => Self::Quit,
            "q" if rest.is_empty() => Self::Quit,
            _ => {
                let name = NamedOpening::called(&fold(line)).map(Self::Open);
                let number = fold(line).parse().ok().filter(|&count| count <= MOST_OFFERS);
                let other = name.or(number.map(|count| Self::Choose(Choice::Declare(count))));
                return other.map_or_else(|| point(line, size).map(Self::Move), Ok);
            }
        };
        ensure!(rest.is_empty(), "type {word} with nothing after it");
        Ok(command)
    }

    pub fn is_quit(line: &str) -> bool {
        Self::parse(line, Size::USUAL).is_ok_and(|command| command == Self::Quit)
    }
}

/// In lower case, with full-width letters and digits as ordinary ones.
pub fn fold(text: &str) -> String {
    text.nfkc().collect::<String>().to_lowercase()
}

fn count(command: &str, text: &str) -> Result<Option<usize>> {
    let count = fold(text).parse().ok().filter(|&count| count > 0);
    ensure!(count.is_some() || text.is_empty(), "name a number of moves, as in: {command} 10");
    Ok(count)
}

fn point(line: &str, size: Size) -> Result<Point> {
    let text = fold(line);
    let is_letter = |c: char| c.is_ascii_lowercase();
    let read = || {
        let digits = text.strip_prefix(is_letter).or_else(|| text.strip_suffix(is_letter))?;
        let row: u32 = digits.trim_matches([' ', '\t', ',']).parse().ok()?;
        Some((text.chars().find(|&c| is_letter(c))?, row))
    };
    let Some((column, row)) = read() else {
        let (shown, example): (String, _) = (line.chars().take(20).collect(), size.center());
        bail!("{shown:?} is not a point such as {example}, nor a command; help lists those");
    };
    size.point(column as i64 - 'a' as i64, i64::from(row) - 1).with_context(|| {
        let corner = Point::at(size.width() - 1, size.height() - 1);
        format!("{column}{row} is off the board, which runs from a1 to {corner}")
    })
}

/// No shell has seen the name, so its quotes and its `~` are still there.
fn path(command: &str, text: &str) -> Result<PathBuf> {
    let unquoted = ['"', '\''].iter().find_map(|&q| text.strip_prefix(q)?.strip_suffix(q));
    let text = unquoted.unwrap_or(text);
    ensure!(!text.is_empty(), "name a file, as in: {command} game.sgf");
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Ok(at_home.unwrap_or_else(|| text.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Command, String> {
        Command::parse(line, Size::USUAL).map_err(|error| error.to_string())
    }

    #[test]
    fn a_point_is_read_however_it_is_typed() {
        for line in ["h8", "H8", "h 8", "8h", "8 H", " h,8\r", "Ｈ８", "ｈ　８", "８，Ｈ"] {
            assert_eq!(parse(line), Ok(Command::Move(Point::at(7, 7))), "{line}");
        }
        assert_eq!(Command::parse("q 8", Size::LARGEST).unwrap(), Command::Move(Point::at(16, 7)));
    }

    #[test]
    fn a_bad_line_gets_its_own_reason() {
        for line in ["p1", "a16", "a0", "z99"] {
            let reason = format!("{line} is off the board, which runs from a1 to o15");
            assert_eq!(parse(line), Err(reason));
        }
        for line in ["h", "88", "h8h", "h1 2", "h8 i9", "棋8", "h99999999999"] {
            assert!(parse(line).unwrap_err().contains("is not a point such as h8"), "{line}");
        }
        assert_eq!(parse("hint 3").unwrap_err(), "type hint with nothing after it");
        assert_eq!(parse("undo 0").unwrap_err(), "name a number of moves, as in: undo 10");
        assert_eq!(parse("goto").unwrap_err(), "name a move by its number, as in: goto 10");
        assert_eq!(parse("level 11").unwrap_err(), "a level is a number from 1 to 10");
        assert_eq!(parse("save").unwrap_err(), "name a file, as in: save game.sgf");
    }

    #[test]
    fn a_command_is_folded_but_its_file_is_not() {
        let path = PathBuf::from("My Ｇame.SGF");
        assert_eq!(parse("LOAD  \"My Ｇame.SGF\" "), Ok(Command::Load(path.clone())));
        assert_eq!(parse("ｓａｖｅ！　My Ｇame.SGF"), Ok(Command::Save { path, replace: true }));
    }
}

//! Games and openings in files: Piskvork's `.psq`, SGF, move lists and Gomocup's offsets.
//!
//! Each format's reader makes a [`Draft`], which is what the file says. Replaying a draft under
//! the rules makes a [`Record`].

mod draft;
mod lists;
mod psq;
mod sgf;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::board::{Color, Point, Size};
use crate::rules::{Foul, Game, Outcome, Rule};
use draft::Draft;
pub use lists::move_list;
pub use sgf::{Note, annotated as annotated_sgf};

const MAX_FILE_MEBIBYTES: u64 = 64;

/// A game, and what is known about it besides its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    /// Black's name and white's. An unknown name is empty.
    pub players: [String; 2],
    /// The time spent on each move, from the first. It may be shorter than the game.
    pub times: Vec<Duration>,
    /// How the game ended, if the board does not show it.
    pub verdict: Option<Verdict>,
}

/// An end such as a resignation or a forfeit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// `None` for a draw.
    pub winner: Option<Color>,
    pub reason: String,
}

impl Record {
    pub fn new(game: Game) -> Self {
        Self { game, players: Default::default(), times: Vec::new(), verdict: None }
    }

    /// The winner of a finished game, on the board or off it; `Some(None)` is a draw.
    pub fn result(&self) -> Option<Option<Color>> {
        match self.game.outcome() {
            Some(Outcome::Win(color, _)) => Some(Some(color)),
            Some(Outcome::Draw) => Some(None),
            None => self.verdict.as_ref().map(|verdict| verdict.winner),
        }
    }
}

/// A record, and the moves of its file that are no part of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    pub record: Record,
    /// The forbidden move that followed the game's moves, and so lost it.
    pub foul: Option<(Point, Foul)>,
    /// The number of moves after the end of the game.
    pub surplus: usize,
}

impl Transcript {
    /// The game's moves, and then its foul.
    pub fn moves(&self) -> Vec<Point> {
        self.record.game.moves().iter().copied().chain(self.foul.map(|foul| foul.0)).collect()
    }
}

/// What the user says about a file's games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given {
    /// Overrides the file. If neither names a rule, it is the first that allows every move.
    pub rule: Option<Rule>,
    /// Serves where the file gives no size. Without it, the size is the least of 15, 20 and 22
    /// that holds every move.
    pub size: Option<Size>,
}

/// A format that we write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Psq,
    Sgf,
    /// Move lists, one game a line.
    Moves,
}

impl Format {
    /// The format that a file's name asks for: move lists, unless it ends in `.psq` or `.sgf`.
    pub fn of(path: &Path) -> Self {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("psq") => Self::Psq,
            Some(extension) if extension.eq_ignore_ascii_case("sgf") => Self::Sgf,
            _ => Self::Moves,
        }
    }

    /// One game as text. The texts of several games may follow each other, except in a `.psq`.
    pub fn write(self, record: &Record) -> String {
        match self {
            Self::Psq => psq::write(record),
            Self::Sgf => sgf::write(record),
            Self::Moves => move_list(record.game.moves()) + "\n",
        }
    }
}

/// Reads the games in a file, of which there is at least one. Its content decides the format.
pub fn read(path: &Path, given: Given) -> Result<Vec<Record>> {
    parse(&read_text(path)?, given).with_context(|| path.display().to_string())
}

/// Reads game `number` of a text, counted from 1, up to its end, whether or not the moves stop
/// there. Also returns the number of games.
pub fn transcribe(text: &str, number: usize, given: Given) -> Result<(Transcript, usize)> {
    let drafts = drafts(text)?;
    let count = drafts.len();
    let draft = drafts.get(number.wrapping_sub(1));
    let draft = draft.with_context(|| format!("there is no game {number}, only 1 to {count}"))?;
    let size = given.size.unwrap_or_else(|| draft::least_size(&drafts));
    Ok((draft.transcribe(given.rule, size, true)?, count))
}

/// Reads a game that was typed as a move list. Its rule is not guessed: it is freestyle unless given.
pub fn transcribe_typed(text: &str, given: Given) -> Result<Transcript> {
    let draft = lists::typed(text)?;
    let size = given.size.unwrap_or_else(|| draft::least_size(std::slice::from_ref(&draft)));
    draft.transcribe(given.rule.or(Some(Rule::Freestyle)), size, true)
}

/// Reads a file's games as openings: unfinished, and legal under `rule` on a board of `size`.
pub fn read_openings(path: &Path, rule: Rule, size: Size) -> Result<Vec<Game>> {
    parse_openings(&read_text(path)?, rule, size).with_context(|| path.display().to_string())
}

/// A file's text, in UTF-8 or whatever its byte order mark says.
pub fn read_text(path: &Path) -> Result<String> {
    let limit = MAX_FILE_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= limit, "{} is over {MAX_FILE_MEBIBYTES} MiB", path.display());
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn parse(text: &str, given: Given) -> Result<Vec<Record>> {
    let drafts = drafts(text)?;
    let size = given.size.unwrap_or_else(|| draft::least_size(&drafts));
    drafts.iter().map(|draft| draft.replay(given.rule, size)).collect()
}

fn parse_openings(text: &str, rule: Rule, size: Size) -> Result<Vec<Game>> {
    let opening = |draft: &Draft| {
        let (Record { game, .. }, place) = (draft.replay(Some(rule), size)?, draft.place);
        let found = game.board().size();
        ensure!(found == size, "{place}: the board is {found}, not {size}");
        let played = game.moves().len();
        ensure!(played == draft.moves.len(), "{place}: the last move is forbidden for black");
        ensure!(game.outcome().is_none(), "{place}: the game is already over");
        Ok(game)
    };
    drafts(text)?.iter().map(opening).collect()
}

fn drafts(text: &str) -> Result<Vec<Draft>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let drafts = match lines(&text).next() {
        Some((_, first)) if psq::is_header(first) => vec![psq::parse(&text)?],
        Some((_, first)) if first.starts_with('(') => sgf::parse(&text)?,
        Some(_) => lists::parse(&text)?,
        None => bail!("the file holds no moves"),
    };
    Ok(drafts)
}

/// The lines that are neither blank nor comments, trimmed, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// The start of a bad value, short enough for a message.
fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

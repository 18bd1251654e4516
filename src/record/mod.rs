//! Games and openings in files: Piskvork's `.psq`, SGF, move lists and Gomocup's offsets.
//!
//! Each format's reader makes a `Draft`, which is what the file says. Replaying a draft under
//! the rules makes a [`Record`].

mod draft;
mod lists;
mod psq;
mod sgf;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::board::{Color, Point, Size};
use crate::game::{Outcome, Position};
use crate::notation::move_list;
use crate::rules::{Foul, Rule};
use draft::Draft;
pub(crate) use sgf::{Note, annotated as annotated_sgf};

/// A game, and what is known about it besides its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The moves.
    pub game: Position,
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
    /// The end in words.
    pub reason: String,
}

impl Record {
    /// A game of which nothing else is known.
    pub fn new(game: Position) -> Self {
        Self { game, players: Default::default(), times: Vec::new(), verdict: None }
    }

    /// The winner of a finished game, on the board or off it; `Some(None)` is a draw.
    pub fn result(&self) -> Option<Option<Color>> {
        match self.game.outcome() {
            Some(Outcome::Win(color)) => Some(Some(color)),
            Some(Outcome::Draw) => Some(None),
            None => self.verdict.as_ref().map(|verdict| verdict.winner),
        }
    }
}

/// A record, and the moves of its file that are no part of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    /// The game up to its end.
    pub record: Record,
    /// The forbidden move that followed the game's moves, and so lost it.
    pub foul: Option<(Point, Foul)>,
    /// The number of moves after the end of the game.
    pub surplus: usize,
}

impl Transcript {
    /// The game's moves, and then its foul.
    pub fn moves(&self) -> Vec<Point> {
        self.record.game.moves().into_iter().chain(self.foul.map(|foul| foul.0)).collect()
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "native", derive(clap::ValueEnum))]
pub enum Format {
    /// Piskvork's.
    Psq,
    /// The Smart Game Format.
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
            Self::Moves => move_list(&record.game.moves()) + "\n",
        }
    }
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

/// Reads the games in a text, of which there is at least one. Its content decides the format.
pub fn parse(text: &str, given: Given) -> Result<Vec<Record>> {
    let drafts = drafts(text)?;
    let size = given.size.unwrap_or_else(|| draft::least_size(&drafts));
    drafts.iter().map(|draft| draft.replay(given.rule, size)).collect()
}

/// Reads games as openings: unfinished, and legal under `rule` on a board of `size`.
pub fn parse_openings(text: &str, rule: Rule, size: Size) -> Result<Vec<Position>> {
    let opening = |draft: &Draft| {
        let (Record { game, .. }, place) = (draft.replay(Some(rule), size)?, draft.place);
        let found = game.size();
        ensure!(found == size, "{place}: the board is {found}, not {size}");
        let played = game.move_count();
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

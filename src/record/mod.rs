//! Games as players keep them: a tree of steps with notes and a header, and the files that hold it.
//!
//! A [`Collection`] reads a file's [`Record`]s, and a [`Format`] writes them. One line of a record,
//! played under the rules, is a [`Transcript`].
//!
//! ```
//! use cinque::record::{Collection, Format, Given, Note};
//! use cinque::{Color, Step};
//!
//! let sgf = "(;SZ[15]RU[RIF]PB[Ann];B[hh](;W[hg];B[jf])(;W[ig]C[indirect]))";
//! let mut record = Collection::new(sgf.into(), "game.sgf", Given::default())?.game(1)?;
//! assert_eq!(record.header.players[Color::Black], "Ann");
//! assert_eq!(Format::Moves.write(&record)?, b"# rule renju, size 15x15\nh8h9j10\n");
//!
//! let branch = record.tree.find("h8 i9")?;
//! assert_eq!(record.tree.notes(branch).next(), Some(Note::Comment("indirect")));
//! let reply = record.tree.add(branch, Color::Black, Step::Stone("i7".parse()?));
//! assert_eq!(record.transcript(reply)?.game.move_count(), 3);
//! # Ok::<(), cinque::Error>(())
//! ```

mod collection;
mod draft;
mod encoding;
mod formats;
mod header;
mod note;
mod openings;
mod replay;
#[cfg(test)]
mod tests;
mod transcript;
mod tree;
mod writer;

use std::fmt::Display;

pub use collection::{Collection, Given, Kind, transcribe_typed};
pub use draft::least_size;
pub use encoding::Encoding;
pub use header::{Header, Verdict};
pub use note::{Area, Note, Shape};
pub use openings::openings;
pub use transcript::{Source, Transcript};
pub use tree::{Node, Tree};
pub use writer::{Format, Writer};

use crate::board::Size;
use crate::error::{Error, ErrorKind};
use crate::game::OpeningRule;
use crate::rules::Rule;

type Result<T> = std::result::Result<T, Error>;

/// A game or a study, with all its branches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The rule under which its lines are played.
    pub rule: Rule,
    /// Nobody named the rule, so no file that we write will state it.
    pub is_rule_guessed: bool,
    /// The board.
    pub size: Size,
    /// The rule that asks for the choices among its steps.
    pub opening_rule: Option<OpeningRule>,
    /// The number of stones at which its lines are drawn. No file holds it.
    pub stone_limit: Option<usize>,
    /// Who played, when, and with what result.
    pub header: Header,
    /// The steps, and the notes on them.
    pub tree: Tree,
}

impl Record {
    /// An empty board, of which nothing else is known.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self {
            rule,
            is_rule_guessed: false,
            size,
            opening_rule: None,
            stone_limit: None,
            header: Header::default(),
            tree: Tree::default(),
        }
    }

    /// A record of the one line that ends at `end`, with its notes. It has the game's result only
    /// if it is the whole main line.
    pub fn line(&self, end: Node) -> Self {
        let (mut tree, mut last) = (Tree::default(), Node::ROOT);
        for node in self.tree.line(end) {
            last = match self.tree.step(node) {
                Some((color, step)) => tree.add(last, color, step),
                None if node == Node::ROOT => last,
                None => tree.add_empty(last),
            };
            self.tree.notes(node).for_each(|note| tree.annotate(last, note));
        }
        let mut header = self.header.clone();
        if end != self.tree.end() {
            (header.result, header.illegal_move) = (String::new(), None);
        }
        // The move that showed whose turn it is may have been cut off.
        let has_moved = tree.move_count() > 0;
        let next = self.tree.main_line(end).find_map(|node| self.tree.move_at(node));
        if let Some((color, _)) = next.filter(|_| !has_moved)
            && !tree.notes(last).any(|note| matches!(note, Note::ToMove(_)))
        {
            tree.annotate(last, Note::ToMove(color));
        }
        Self { header, tree, ..*self }
    }
}

fn unreadable(message: impl Display) -> Error {
    ErrorKind::Unreadable.because(message)
}

fn unwritable(message: impl Display) -> Error {
    ErrorKind::Unwritable.because(message)
}

/// The start of a bad value, short enough for a message.
fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

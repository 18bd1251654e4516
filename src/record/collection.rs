//! A file's games: what kind of file it is, and each game in turn.

use super::draft::{Draft, Place};
use super::formats::{self, lists};
use super::{Encoding, Record, Result, Transcript, unreadable};
use crate::board::Size;
use crate::rules::Rule;

/// What the user says about a file's games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given {
    /// Overrides the file.
    pub rule: Option<Rule>,
    /// The first guess where the file names no rule.
    pub likely_rule: Option<Rule>,
    /// Serves where the file gives no size.
    pub size: Option<Size>,
    /// Overrides the file, unless that begins with a byte order mark.
    pub encoding: Option<Encoding>,
    /// The format, if the content is not to decide it.
    pub kind: Option<Kind>,
    /// The number of stones at which a game is drawn.
    pub stone_limit: Option<usize>,
}

/// A format that we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "native", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A game a line, as h8i9 or as offsets from the centre.
    #[cfg_attr(feature = "native", value(alias = "offsets"))]
    Moves,
    /// One game, as h8 or as the protocol's 7,7, over any number of lines.
    Points,
    /// Piskvork's.
    Psq,
    /// The Smart Game Format.
    Sgf,
    /// A RenLib library.
    Lib,
    /// RenLib's single game.
    Pos,
    /// ShowRenju's games.
    Bdt,
    /// RenjuNet's database.
    Rif,
    /// Yixin-Board's game.
    Sav,
    /// Gomotur's game, which Piskvork writes too.
    Rec,
    /// PlayOK's text.
    Playok,
    /// Links to Gomocalc or renju-note, one a line.
    Links,
}

/// The games in a file. They are read when they are asked for, so that only one is in memory.
#[derive(Clone, Debug)]
pub struct Collection {
    pub(super) kind: Kind,
    /// The file's name, in which a `.rec` keeps who played black.
    pub(super) name: String,
    /// With LF for line ends. It is empty if the format is binary.
    pub(super) text: String,
    /// Empty unless the format is binary.
    pub(super) bytes: Vec<u8>,
    pub(super) encoding: Encoding,
    pub(super) is_garbled: bool,
    pub(super) given: Given,
}

impl Collection {
    /// The size of the largest file that is read.
    pub const MAX_BYTES: usize = 256 << 20;

    /// Takes a file's content and its name, which may be empty.
    pub fn new(bytes: Vec<u8>, name: &str, given: Given) -> Result<Self> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(unreadable(format!("the file is over {} MiB", Self::MAX_BYTES >> 20)));
        }
        formats::open(bytes, name, given)
    }

    /// The file's format.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Whether a name or a comment is not in the encoding, and has `�` for some of its bytes.
    pub fn is_garbled(&self) -> bool {
        self.is_garbled
    }

    /// Whether the file has offsets from the centre, and 15x15 is only a guess at their board.
    pub fn is_center_guessed(&self) -> bool {
        self.kind == Kind::Moves
            && self.given.size.is_none()
            && lists::lacks_center(&self.text, &self.given)
    }

    /// Each game, with its main line checked, or what is wrong with it. There is at least one item.
    /// Damage that hides where the next game begins is the last.
    pub fn games(&self) -> impl Iterator<Item = Result<Record>> {
        self.drafts().map(|draft| draft?.settle(&self.given))
    }

    /// The game with this number, counted from 1.
    pub fn game(&self, number: usize) -> Result<Record> {
        let (mut count, mut damage) = (0, None);
        for draft in self.drafts() {
            count += 1;
            if count == number {
                return draft?.settle(&self.given);
            }
            damage = draft.err();
        }
        let refusal = || unreadable(format!("there is no game {number}, only 1 to {count}"));
        Err(damage.unwrap_or_else(refusal))
    }

    /// The number of games, damaged or not.
    pub fn count(&self) -> usize {
        self.drafts().count()
    }

    pub(super) fn drafts(&self) -> impl Iterator<Item = Result<Draft>> {
        let mut drafts = formats::drafts(self).peekable();
        let nothing = drafts.peek().is_none().then(|| Err(unreadable("the file holds no moves")));
        nothing.into_iter().chain(drafts)
    }
}

/// Reads a game that was typed as a move list. Its rule is not guessed: it is freestyle unless given.
pub fn transcribe_typed(text: &str, given: Given) -> Result<Transcript> {
    let given = Given { rule: given.rule.or(Some(Rule::Freestyle)), ..given };
    let size = given.size.unwrap_or_else(|| lists::least_size_for(text));
    let mut draft = Draft::new(Place::Whole, size, super::draft::GOMOKU);
    lists::push_moves(&mut draft, text)?;
    let end = draft.last;
    draft.settle(&given)?.into_transcript(end)
}

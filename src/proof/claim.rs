//! A proof together with the position that it is about.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use super::json::{self, Answer, Document};
use super::{Tree, verify_unless};
use crate::board::Point;
use crate::error::{Error, ErrorKind};
use crate::game::Position;

/// A claim that the side to move in a position wins: its move, and what it does after every reply.
///
/// ```
/// use cinque::{ErrorKind, Proof};
///
/// // Black has an open three, makes an open four, and then a five at whichever end is left.
/// let json = r#"{"version":2,"rule":"freestyle","size":15,"position":"h8a1i8a15j8o1",
///     "result":"win","proof":{"move":"k8","replies":{"l8":{"move":"g8"}},"otherwise":["l8"]}}"#;
/// let proof = Proof::from_json(json)?;
/// proof.verify()?;
///
/// let mut written = Vec::new();
/// proof.write_json(&mut written)?;
/// let damaged = Proof::from_json(&String::from_utf8(written)?.replace("g8", "f8"))?;
/// assert_eq!(damaged.verify().unwrap_err().kind(), ErrorKind::Refuted);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Proof {
    position: Box<Position>,
    tree: Arc<Tree>,
}

impl Proof {
    pub(crate) fn new(position: Position, tree: Arc<Tree>) -> Self {
        Self { position: Box::new(position), tree }
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Reads what [`write_json`](Self::write_json) or `cinque solve --json` wrote. It is only a
    /// claim until it is [verified](Self::verify).
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let refusal = match Document::read(text) {
            Ok(Document { game, result: Answer::Win, proof: Some(tree) }) => {
                return Ok(Self::new(game, Arc::new(tree)));
            }
            Ok(Document { result: Answer::Win, .. }) => {
                "it claims a win, but holds no proof".into()
            }
            Ok(Document { result, .. }) => format!("it claims no win: its result is {result}"),
            Err(error) => format!("{error:#}"),
        };
        Err(ErrorKind::Unreadable.because(refusal))
    }

    /// Writes the position and the proof as `cinque verify` reads them.
    pub fn write_json(&self, output: impl Write) -> io::Result<()> {
        json::write(&self.position, Answer::Win, Some(&self.tree), &(), output)
    }

    /// The position that is won.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The winning move, and those of both sides after it against a stubborn defence.
    pub fn main_line(&self) -> Vec<Point> {
        self.tree.main_line()
    }

    /// The winner's moves over all lines, without the runs of fours that answer unlisted replies.
    pub fn size(&self) -> usize {
        self.tree.size().try_into().unwrap_or(usize::MAX)
    }

    /// A bound on the moves of both sides in its longest line, up to and including the five.
    pub fn plies(&self) -> usize {
        self.tree.plies(self.position.rule().restricts(!self.position.to_move()))
    }

    /// Checks the proof against every legal reply, by the plain rules and with no search. The
    /// error names the first hole.
    pub fn verify(&self) -> Result<(), Error> {
        self.verify_unless(|| false).map(drop)
    }

    /// The same, until `give_up` says to stop. Returns whether the check was finished.
    pub fn verify_unless(&self, mut give_up: impl FnMut() -> bool) -> Result<bool, Error> {
        let checked = verify_unless(&self.position.playable()?, &self.tree, &mut give_up);
        Ok(checked.transpose().map_err(|hole| ErrorKind::Refuted.because(hole))?.is_some())
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Proof");
        fields.field("position", self.position()).field("main_line", &self.main_line());
        fields.finish_non_exhaustive()
    }
}

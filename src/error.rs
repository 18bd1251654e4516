use std::fmt::Display;

/// Why something was refused. Its text is for people, and its [`kind`](Self::kind) for programs.
///
/// ```
/// use cinque::{ErrorKind, Position, Rule};
///
/// let error = Position::new(Rule::Freestyle, 15)?.play_list("h8 i9 h8").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Occupied);
/// assert_eq!(error.to_string(), "move 3, h8: the point is occupied");
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The causes of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A text is not the point, move list, rule or proof that it should be.
    Unreadable,
    /// A file format cannot hold the game.
    Unwritable,
    /// A board is too small or too large.
    BoardSize,
    /// The point is not on the board.
    OffBoard,
    /// The point has a stone.
    Occupied,
    /// Renju forbids the point to black.
    Forbidden,
    /// The game is won or drawn, or no move is legal.
    GameOver,
    /// The opening rule asks for another step.
    OpeningRule,
    /// A proof does not hold.
    Refuted,
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl ErrorKind {
    pub(crate) fn because(self, message: impl Display) -> Error {
        Error { kind: self, message: format!("{message:#}") }
    }
}

//! What a player can do, and why it may be refused.

use serde::{Deserialize, Serialize};

use super::Zone;
use crate::board::{Color, Point};
use crate::error::ErrorKind;
use crate::rules::Foul;

/// The least that a player does, and that undo takes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A stone of the side to move.
    Stone(Point),
    /// The turn goes to the other side. Two in a row draw the game.
    Pass,
    /// A decision that an [opening rule](super::OpeningRule) asks for.
    Choice(Choice),
}

impl Step {
    /// The point of a stone.
    pub fn point(self) -> Option<Point> {
        if let Self::Stone(point) = self { Some(point) } else { None }
    }

    /// The point of a fifth move that is offered.
    pub fn offer(self) -> Option<Point> {
        if let Self::Choice(Choice::Offer(point)) = self { Some(point) } else { None }
    }
}

/// A decision under an opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Choice {
    /// The player takes black.
    Black,
    /// The player takes white.
    White,
    /// Two more stones, after which the opener chooses.
    Add,
    /// The number of fifth moves to be offered.
    Declare(u8),
    /// A fifth move that white may keep. It puts no stone on the board.
    Offer(Point),
}

impl Choice {
    /// The choice of this colour.
    pub fn taking(color: Color) -> Self {
        [Self::Black, Self::White][color]
    }
}

/// Why a step is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game is won or drawn.
    #[error("the game is over")]
    GameOver,
    /// The point is not on the board.
    #[error("the point is off the board")]
    OffBoard,
    /// The point has a stone.
    #[error("the point is occupied")]
    Occupied,
    /// Renju forbids the point to black.
    #[error("the point is forbidden for black ({0})")]
    Forbidden(Foul),
    /// The opening rule asks for a choice.
    #[error("the opening rule asks for a choice first")]
    ChoiceDue,
    /// No opening rule offers this step now.
    #[error("that is not on offer now")]
    NotOffered,
    /// The opening rule puts the stone in this zone.
    #[error("the opening rule puts this stone {0}")]
    OutOfZone(Zone),
    /// The number of offers is too small or too large.
    #[error("the number of offers is 1 to {most}")]
    NumberOutOfRange {
        /// The largest that is allowed.
        most: u8,
    },
    /// The point is among the offers.
    #[error("the point has been offered already")]
    OfferedTwice,
    /// A symmetry of the stones maps the offer onto this earlier one.
    #[error("the offer is a mirror image of {0}")]
    MirrorsOffer(Point),
    /// White must keep one of black's offers.
    #[error("the fifth move must be one of the offers")]
    NotAnOffer,
    /// The opening is not far enough along for a pass.
    #[error("the opening rule allows no pass yet")]
    EarlyPass,
}

impl IllegalMove {
    pub(crate) fn kind(self) -> ErrorKind {
        match self {
            Self::GameOver => ErrorKind::GameOver,
            Self::OffBoard => ErrorKind::OffBoard,
            Self::Occupied => ErrorKind::Occupied,
            Self::Forbidden(_) => ErrorKind::Forbidden,
            _ => ErrorKind::OpeningRule,
        }
    }
}

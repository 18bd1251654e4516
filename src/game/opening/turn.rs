//! What an opening rule asks of a player.

use crate::board::{Color, Point, Size};
use crate::game::Choice;

/// What an opening rule asks of one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The colour that the player holds for now. The opener begins with black.
    pub seat: Color,
    /// What the next step must be.
    pub task: Task,
    /// The stones to place in a row. With none left, a choice is due.
    pub stones_left: usize,
}

/// The kinds of step that an opening rule asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// A stone of the side to move.
    Place(Zone),
    /// [`Choice::Black`] or [`Choice::White`].
    Choose {
        /// What the player may do instead.
        or: Option<Choice>,
    },
    /// [`Choice::Declare`].
    Declare {
        /// The largest number. The least is 1.
        most: u8,
    },
    /// [`Choice::Offer`], by black.
    Offer {
        /// The offers that are still to be made.
        left: u8,
    },
    /// A black stone on one of the offers, by white.
    Keep,
}

/// Where a stone may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// On any point.
    Anywhere,
    /// In the central square of this side.
    Within(usize),
    /// Outside the central square of this side.
    Outside(usize),
}

impl Zone {
    /// Whether `point` is in this zone of a board of that `size`.
    pub fn contains(self, size: Size, point: Point) -> bool {
        let distance = point.distance(size.center());
        match self {
            Self::Anywhere => true,
            Self::Within(side) => distance <= side / 2,
            Self::Outside(side) => distance > side / 2,
        }
    }
}

impl Turn {
    /// Whether a colour is to be chosen, and `choice` is one of the answers.
    pub fn allows(self, choice: Choice) -> bool {
        let is_color = matches!(choice, Choice::Black | Choice::White);
        matches!(self.task, Task::Choose { or } if is_color || or == Some(choice))
    }
}

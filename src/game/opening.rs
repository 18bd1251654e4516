//! The one state machine for opening rules. The terminal, the engine and the referee all ask it
//! whose turn it is, and what that player may do.

use super::{Choice, IllegalMove, Step};
use crate::board::Color;

const OPENER: Color = Color::Black;
const CHOOSER: Color = Color::White;

/// How the first stones are placed and the colours are settled.
///
/// ```
/// use cinque::{Choice, Color, OpeningRule, Position, Rule, Size, Step};
///
/// let mut position = Position::opened_by(OpeningRule::Swap2, Rule::Standard, Size::USUAL);
/// position.play_list("h8 i9 c3")?;
/// let turn = position.opening_turn().unwrap();
/// assert!(turn.seat == Color::White && turn.offers(Choice::Add));
///
/// position.take(Step::Choice(Choice::Black))?;
/// assert!(position.opening_turn().is_none() && position.has_swapped());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningRule {
    /// The opener places three stones. The chooser takes a colour, or adds two stones and leaves
    /// that choice to the opener.
    Swap2,
}

/// What an opening rule asks of one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The colour that the player holds for now. The opener begins with black.
    pub seat: Color,
    /// The stones to place. With none left, a choice is due.
    pub stones_left: usize,
}

impl Turn {
    /// Whether the player may make this `choice` now.
    pub fn offers(self, choice: Choice) -> bool {
        self.stones_left == 0 && (choice != Choice::Add || self.seat == CHOOSER)
    }

    pub(super) fn check(self, step: Step) -> Result<(), IllegalMove> {
        match step {
            Step::Stone(_) if self.stones_left > 0 => Ok(()),
            Step::Stone(_) => Err(IllegalMove::ChoiceDue),
            Step::Choice(choice) if self.offers(choice) => Ok(()),
            Step::Choice(_) | Step::Pass => Err(IllegalMove::NotOffered),
        }
    }
}

/// Where an opening stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// `None` once the opening is over.
    pub turn: Option<Turn>,
    /// The opener holds white.
    pub has_swapped: bool,
}

impl OpeningRule {
    /// Follows legal `steps` to the end of the opening.
    pub(super) fn progress(self, steps: &[Step]) -> Progress {
        let mut turn = Turn { seat: OPENER, stones_left: 3 };
        for step in steps {
            turn = match (step, turn.stones_left) {
                (Step::Choice(Choice::Add), _) => Turn { stones_left: 2, ..turn },
                (&Step::Choice(choice), _) => {
                    let has_swapped = choice == [Choice::White, Choice::Black][turn.seat];
                    return Progress { turn: None, has_swapped };
                }
                (_, 1) => Turn { seat: !turn.seat, stones_left: 0 },
                (_, left) => Turn { stones_left: left - 1, ..turn },
            };
        }
        Progress { turn: Some(turn), has_swapped: false }
    }
}

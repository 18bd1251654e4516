//! Proofs of a win: what they hold, their JSON, and a checker that knows only the plain rules.

mod claim;
mod json;
mod plans;
mod referee;
#[cfg(test)]
pub mod tests;
mod verify;

pub use claim::Proof;
pub use json::{Answer, write};
pub use plans::{Plan, PlanId, Plans, Step};
#[cfg(test)]
pub use verify::verify;
use verify::verify_unless;

use crate::board::Point;

/// The most moves of the winner, counted over all lines, that a proof file may hold.
pub const MAX_SIZE: u32 = 10_000_000;
/// The most moves of the winner in one line. No board has room for more.
const MAX_DEPTH: usize = 242;

/// A claim that the side to move wins: its move, and what it does after every reply.
#[derive(Clone, Debug)]
pub struct Tree {
    plans: Plans,
    first: Step,
}

impl Tree {
    pub fn new(plans: Plans, first: Step) -> Self {
        Self { plans: plans.finished(), first }
    }

    /// The moves of both sides, when the first reply listed is always chosen. The solver lists the
    /// most stubborn one first.
    pub fn main_line(&self) -> Vec<Point> {
        self.plans.main_line(self.first)
    }

    /// The winner's moves over all lines, without those of `otherwise`.
    pub fn size(&self) -> u32 {
        self.plans.get(self.first.plan).size
    }

    /// Whether some move has replies but no run of fours behind it.
    pub fn has_quiet_moves(&self) -> bool {
        self.plans.get(self.first.plan).has_quiet_moves
    }
}

//! Proofs of a win: what they hold, their JSON, and a checker that knows only the plain rules.

mod claim;
mod json;
mod plans;
mod referee;
mod sparring;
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
use crate::hash::HashMap;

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

    /// The proof that begins with `first`, without the rest of `plans`.
    pub fn cut_from(plans: &Plans, first: Step) -> Self {
        let mut own = Plans::default();
        let first = own.copy(plans, first, &mut HashMap::default());
        Self::new(own, first)
    }

    /// The moves of both sides, when the first reply listed is always chosen. The solver lists the
    /// most stubborn one first.
    pub fn main_line(&self) -> Vec<Point> {
        self.plans.main_line(self.first)
    }

    /// The winner's moves over all lines, without those of `otherwise`.
    pub fn size(&self) -> u64 {
        self.plans.get(self.first.plan).size
    }

    /// The most moves of both sides in any line, if the loser is one that `may_foul`.
    pub fn plies(&self, may_foul: bool) -> usize {
        self.plans.get(self.first.plan).most_plies(may_foul)
    }

    /// Whether some move has replies but no run of fours behind it.
    pub fn has_quiet_moves(&self) -> bool {
        self.plans.get(self.first.plan).has_quiet_moves
    }
}

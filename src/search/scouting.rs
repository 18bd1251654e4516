//! The prover's part in a search. It finds long wins far sooner than alpha-beta does, and gets a
//! share of the nodes that grows as the score makes a win likely.

use std::mem::take;
use std::time::Duration;

use super::searcher::Searcher;
use crate::eval::Score;
use crate::position::Variant;
use crate::prover::{Guide, Scout};
use crate::rules::Setup;
use crate::threats::Win;

/// Fewer nodes are not worth setting the prover up for, and are saved up.
const LEAST_NODES: u64 = 400;
/// A forced move gets this many nodes at most, so that it still feels prompt.
const GLANCE_NODES: u64 = 400_000;

pub struct Scouting<'a> {
    pub scout: &'a mut Scout,
    setup: &'a Setup,
    guide: Guide,
    /// The nodes saved up so far.
    savings: u64,
}

impl<'a> Scouting<'a> {
    pub fn new(scout: &'a mut Scout, setup: &'a Setup, guide: Guide) -> Self {
        Self { scout, setup, guide, savings: 0 }
    }
}

impl<V: Variant> Searcher<'_, V> {
    /// Looks for a win after an iteration that took `nodes` and gave `score`.
    pub fn scout(&mut self, scouting: &mut Scouting, score: Score, nodes: u64) -> Option<Win> {
        scouting.savings += nodes * self.parameters.prover_share(score.points()) / 256;
        let nodes = (scouting.savings >= LEAST_NODES).then(|| take(&mut scouting.savings))?;
        self.prove(scouting, nodes, None)
    }

    /// A forced move needs no search, but whoever watches wants to know if it wins.
    pub fn glance(&mut self, scouting: &mut Scouting) -> Option<Win> {
        let limits = self.watch.limits;
        let nodes = limits.nodes.map_or(GLANCE_NODES, |nodes| GLANCE_NODES.min(nodes / 20));
        // What a turn leaves of its own time is lost, but the game's clock serves later moves.
        let of_turn = self.watch.deadline.map(|deadline| deadline / 4);
        let target = self.target_time();
        let deadline = of_turn.into_iter().chain(target.map(|target| target / 50)).min();
        (nodes >= LEAST_NODES).then(|| self.prove(scouting, nodes, deadline))?
    }

    fn prove(
        &mut self,
        Scouting { scout, setup, guide, .. }: &mut Scouting,
        nodes: u64,
        deadline: Option<Duration>,
    ) -> Option<Win> {
        let (before, limits) = (self.all_nodes(), self.watch.limits);
        let mut give_up = |used| {
            self.watch.check(before + used)
                || used >= nodes
                || deadline.is_some_and(|deadline| limits.elapsed() >= deadline)
        };
        let (win, used) = scout.find::<V>(setup, guide, &mut give_up);
        self.nodes += used;
        win
    }
}

//! The prover's part in a search. It finds long wins far sooner than alpha-beta does, and gets a
//! share of the nodes that grows as the score makes a win likely.

use std::mem::take;
use std::time::Duration;

use super::searcher::Searcher;
use crate::eval::Score;
use crate::position::Variant;
use crate::prover::{Answer, Guide, Scout, Terms};
use crate::rules::Setup;
use crate::threats::Win;

/// Fewer nodes are not worth setting the prover up for.
pub const LEAST_NODES: u64 = 400;
/// What that setting up counts as, so that a run of questions with ready answers ends too.
const NODES_TO_START: u64 = 50;
/// A forced move gets this many nodes at most, so that it still feels prompt.
const GLANCE_NODES: u64 = 400_000;

pub struct Scouting<'a> {
    pub scout: &'a mut Scout,
    guide: Guide,
    /// The nodes saved up so far.
    savings: u64,
    /// When the prover must stop, if that is before the search must.
    deadline: Option<Duration>,
}

impl<'a> Scouting<'a> {
    pub fn new(scout: &'a mut Scout, guide: Guide) -> Self {
        Self { scout, guide, savings: 0, deadline: None }
    }
}

impl Answer {
    pub(super) fn win(&self) -> Option<Win> {
        let Self::Win { plies, line } = self else { return None };
        Some(Win { first: line[0], plies: *plies })
    }
}

impl<V: Variant> Searcher<'_, V> {
    /// Looks for a win after an iteration that took `nodes` and gave `score`.
    pub fn scout(&mut self, scouting: &mut Scouting, score: Score, nodes: u64) -> Option<Win> {
        scouting.savings += nodes * self.parameters.prover_share(score.points()) / 256;
        let mut nodes = (scouting.savings >= LEAST_NODES).then(|| take(&mut scouting.savings))?;
        self.prove(scouting, self.setup, Terms::default(), &mut nodes).win()
    }

    /// A forced move needs no search, but whoever watches wants to know if it wins.
    pub fn glance(&mut self, scouting: &mut Scouting) -> Option<Win> {
        let limits = self.watch.limits;
        let mut nodes = limits.nodes.map_or(GLANCE_NODES, |nodes| GLANCE_NODES.min(nodes / 20));
        // What a turn leaves of its own time is lost, but the game's clock serves later moves.
        let of_turn = self.watch.deadline.map(|deadline| deadline / 4);
        let target = self.target_time();
        scouting.deadline = of_turn.into_iter().chain(target.map(|target| target / 50)).min();
        let is_worth_it = nodes >= LEAST_NODES;
        is_worth_it.then(|| self.prove(scouting, self.setup, Terms::default(), &mut nodes).win())?
    }

    /// Looks for a win for the side to move in `setup`, and takes what that costs off `nodes`.
    pub fn prove(
        &mut self,
        Scouting { scout, guide, deadline, .. }: &mut Scouting,
        setup: &Setup,
        terms: Terms,
        nodes: &mut u64,
    ) -> Answer {
        let (before, limits) = (self.all_nodes(), self.watch.limits);
        let mut give_up = |used| {
            self.watch.check(before + used)
                || used >= *nodes
                || deadline.is_some_and(|deadline| limits.elapsed() >= deadline)
        };
        let (answer, used) = scout.find::<V>(setup, terms, guide, &mut give_up);
        let used = used.max(NODES_TO_START);
        (self.nodes, *nodes) = (self.nodes + used, nodes.saturating_sub(used));
        self.watch.check(self.all_nodes());
        answer
    }
}

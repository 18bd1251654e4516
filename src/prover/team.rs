//! Solving on several threads. The first moves are dealt out among them in the policy's order, and
//! each thread has a table of its own.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::search::{Memory, Search};
use super::{Guide, Prover, Reach, Terms, Verdict};
use crate::board::PointSet;
use crate::position::{Variant, with_variant};
use crate::rules::Setup;
use crate::threats::Pressure;

pub struct Team {
    /// Each with its first moves. A lone prover has them all.
    members: Vec<(Prover, Option<PointSet>)>,
    pool: Option<rayon::ThreadPool>,
}

impl Team {
    /// One prover for each thread of `pool`, or one for the caller's. They share out `bytes`.
    pub fn new(
        setup: &Setup,
        widest: Reach,
        bytes: usize,
        pool: Option<rayon::ThreadPool>,
    ) -> Self {
        let hands = match pool.as_ref().map(rayon::ThreadPool::current_num_threads) {
            Some(count) => with_variant!(setup.rule, V => deal::<V>(setup, count)),
            None => vec![None],
        };
        let bytes = bytes / hands.len();
        let member = |hand| (Prover::new(setup.clone(), widest, Guide::embedded(), bytes), hand);
        let mut team = Self { members: hands.into_iter().map(member).collect(), pool };
        team.set_terms(Terms::default());
        team
    }

    /// Starts again under other `terms`, with the wins found so far.
    pub fn set_terms(&mut self, terms: Terms) {
        for (prover, hand) in &mut self.members {
            let firsts = hand.iter().chain(&terms.firsts).copied().reduce(|a, b| a & b);
            prover.set_terms(Terms { firsts, ..terms });
        }
    }

    /// Goes on until `give_up` says so, which is told this call's nodes over all threads.
    pub fn run(&mut self, give_up: &(dyn Fn(u64) -> bool + Sync)) -> Verdict {
        let (nodes, is_won) = (AtomicU64::new(0), AtomicBool::new(self.is_won()));
        let run = |(prover, _): &mut (Prover, _)| {
            let mut told = 0;
            let verdict = prover.run(&mut |own| {
                let new = own - std::mem::replace(&mut told, own);
                is_won.load(Relaxed) || give_up(nodes.fetch_add(new, Relaxed) + new)
            });
            is_won.fetch_or(matches!(verdict, Verdict::Win(..)), Relaxed);
            verdict
        };
        let verdicts: Vec<_> = match &self.pool {
            Some(pool) => pool.install(|| self.members.par_iter_mut().map(run).collect()),
            None => self.members.iter_mut().map(run).collect(),
        };
        let rank = |verdict: &Verdict| match verdict {
            Verdict::Win(_, reach) => (0, Some(*reach)),
            Verdict::Unknown => (1, None),
            Verdict::None(_) => (2, None),
        };
        verdicts.into_iter().min_by_key(rank).unwrap_or(Verdict::Unknown)
    }

    fn provers(&self) -> impl Iterator<Item = &Prover> {
        self.members.iter().map(|member| &member.0)
    }

    fn is_won(&self) -> bool {
        self.provers().any(Prover::is_won)
    }

    pub fn is_finished(&self) -> bool {
        self.is_won() || self.provers().all(Prover::is_finished)
    }

    /// The widest kind of win that the side to move is known not to have.
    pub fn ruled_out(&self) -> Option<Reach> {
        self.provers().map(Prover::ruled_out).min()?
    }

    pub fn nodes(&self) -> u64 {
        self.provers().map(Prover::nodes).sum()
    }
}

fn deal<V: Variant>(setup: &Setup, count: usize) -> Vec<Option<PointSet>> {
    let never = &mut |_| false;
    let mut search = Search::<V>::new(setup, &Guide::embedded(), Memory::new(0), never);
    let empty = *search.position.empty_points();
    let (mut picker, mut hands) = (search.order(&empty, Pressure::None, |_, _| 0), Vec::new());
    hands.resize(count, PointSet::default());
    for (index, (point, _)) in std::iter::from_fn(|| picker.next()).enumerate() {
        hands[index % count].insert(point);
    }
    hands.into_iter().map(Some).collect()
}

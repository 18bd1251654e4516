//! The parts of proofs, each stored once. A proof repeats itself for every reply that changes
//! nothing, so this takes a small fraction of the memory of its tree.

use std::ops::Range;

use crate::board::Point;
use crate::hash::{HashMap, hash};

/// A move of the winner, and the plan that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub point: Point,
    pub plan: PlanId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlanId(u32);

impl PlanId {
    /// No replies and no run: all that a five needs.
    pub const EMPTY: Self = Self(0);
}

/// What the winner does about each reply to a move.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub replies: &'a [(Point, Step)],
    /// The run of fours that beats every reply not listed.
    pub otherwise: &'a [Point],
    /// The steps of the whole tree, with the one that this plan follows.
    pub size: u64,
    /// The moves of both sides in its longest line, up to the last one named.
    pub plies: u16,
    pub has_quiet_moves: bool,
}

impl Plan<'_> {
    pub fn is_empty(self) -> bool {
        self.replies.is_empty() && self.otherwise.is_empty()
    }

    /// The most moves until the five. Against a loser that `may_foul`, a run need not name it.
    pub fn most_plies(self, may_foul: bool) -> usize {
        usize::from(self.plies) + if may_foul && !self.is_empty() { 2 } else { 0 }
    }

    pub fn answer(self, reply: Point) -> Option<Step> {
        self.replies.iter().find(|listed| listed.0 == reply).map(|listed| listed.1)
    }
}

#[derive(Clone, Debug)]
struct Record {
    replies: Range<u32>,
    otherwise: Range<u32>,
    size: u64,
    plies: u16,
    has_quiet_moves: bool,
}

#[derive(Clone, Debug)]
pub struct Plans {
    records: Vec<Record>,
    replies: Vec<(Point, Step)>,
    runs: Vec<Point>,
    by_hash: HashMap<u64, PlanId>,
}

impl Default for Plans {
    fn default() -> Self {
        let empty =
            Record { replies: 0..0, otherwise: 0..0, size: 1, plies: 1, has_quiet_moves: false };
        let by_hash = HashMap::default();
        Self { records: vec![empty], replies: Vec::new(), runs: Vec::new(), by_hash }
    }
}

impl Plans {
    #[inline]
    pub fn get(&self, id: PlanId) -> Plan<'_> {
        let record = &self.records[id.0 as usize];
        let widened = |range: &Range<u32>| range.start as usize..range.end as usize;
        Plan {
            replies: &self.replies[widened(&record.replies)],
            otherwise: &self.runs[widened(&record.otherwise)],
            size: record.size,
            plies: record.plies,
            has_quiet_moves: record.has_quiet_moves,
        }
    }

    pub fn add(&mut self, replies: &[(Point, Step)], otherwise: &[Point]) -> PlanId {
        if replies.is_empty() && otherwise.is_empty() {
            return PlanId::EMPTY;
        }
        let new = PlanId(self.records.len() as u32);
        let known = *self.by_hash.entry(hash(&(replies, otherwise))).or_insert(new);
        let is_same = |plan: Plan| plan.replies == replies && plan.otherwise == otherwise;
        if known != new && is_same(self.get(known)) {
            return known;
        }
        let mut below = replies.iter().map(|(_, step)| self.get(step.plan));
        let size = below.clone().fold(1, |size, plan| plan.size.saturating_add(size));
        let run = u16::try_from(1 + 2 * otherwise.len()).unwrap_or(u16::MAX);
        let plies = below.clone().fold(run, |plies, plan| plan.plies.saturating_add(2).max(plies));
        let has_quiet_moves = otherwise.is_empty() || below.any(|plan| plan.has_quiet_moves);
        let replies = append(&mut self.replies, replies);
        let otherwise = append(&mut self.runs, otherwise);
        self.records.push(Record { replies, otherwise, size, plies, has_quiet_moves });
        new
    }

    /// The moves of both sides from `step` on, when the first reply listed is always chosen.
    pub fn main_line(&self, mut step: Step) -> Vec<Point> {
        let mut line = vec![step.point];
        while let Some(&(reply, next)) = self.get(step.plan).replies.first() {
            line.extend([reply, next.point]);
            step = next;
        }
        line
    }

    /// The same when the reply that holds out longest is always chosen.
    pub fn longest_line(&self, mut step: Step) -> Vec<Point> {
        let mut line = vec![step.point];
        let length = |(_, next): &&(Point, Step)| self.get(next.plan).plies;
        while let Some(&(reply, next)) = self.get(step.plan).replies.iter().rev().max_by_key(length)
        {
            line.extend([reply, next.point]);
            step = next;
        }
        line
    }

    /// Adds what `step` needs of the plans in `source`. `copies` remembers what has been added.
    pub fn copy(
        &mut self,
        source: &Self,
        step: Step,
        copies: &mut HashMap<PlanId, PlanId>,
    ) -> Step {
        let plan = copies.get(&step.plan).copied().unwrap_or_else(|| {
            let Plan { replies, otherwise, .. } = source.get(step.plan);
            let copy = |&(reply, next): &_| (reply, self.copy(source, next, copies));
            let replies = Vec::from_iter(replies.iter().map(copy));
            let plan = self.add(&replies, otherwise);
            *copies.entry(step.plan).or_insert(plan)
        });
        Step { plan, ..step }
    }

    /// An empty plan that is equal to no other, to stand in for one that is not known yet.
    pub(super) fn placeholder(&mut self) -> PlanId {
        self.records.push(self.records[0].clone());
        PlanId(self.records.len() as u32 - 1)
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.records[..])
            + size_of_val(&self.replies[..])
            + size_of_val(&self.runs[..])
            + self.by_hash.capacity() * size_of::<(u64, PlanId)>()
    }

    /// Frees what only adding needs.
    pub(super) fn finished(self) -> Self {
        Self { by_hash: HashMap::default(), ..self }
    }
}

fn append<T: Copy>(list: &mut Vec<T>, items: &[T]) -> Range<u32> {
    let start = list.len() as u32;
    list.extend_from_slice(items);
    start..list.len() as u32
}

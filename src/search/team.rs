//! What the threads of a search tell each other, beside the table and the corrections.
//!
//! They all search the same iteration. A thread that finds another at work on a move goes on to the
//! next and comes back later, when the table has the answer or there is work left to share (ABDADA).

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Depth, PLY};
use crate::board::Point;
use crate::eval::Score;

/// Two positions that share a slot only cost some repeated work.
const CLAIM_SLOTS: usize = 4096;

/// The result of a whole iteration.
#[derive(Clone)]
pub struct Finding {
    pub score: Score,
    pub choice: Option<(Point, Score)>,
    pub line: Vec<Point>,
}

pub struct Team {
    pub stop: AtomicBool,
    /// The nodes of all threads, as last told.
    pub nodes: AtomicU64,
    /// The deepest iteration that a thread has finished. It changes only while `finding` is locked.
    finished: AtomicUsize,
    finding: Mutex<Option<Finding>>,
    /// The keys of positions that threads are searching. A lone thread has no slots.
    claims: Box<[AtomicU64]>,
}

impl Team {
    pub fn new(has_helpers: bool) -> Self {
        Self {
            stop: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            finished: AtomicUsize::new(0),
            finding: Mutex::new(None),
            claims: bytemuck::zeroed_slice_box(if has_helpers { CLAIM_SLOTS } else { 0 }),
        }
    }

    fn has_helpers(&self) -> bool {
        !self.claims.is_empty()
    }

    /// Whether a node is deep enough for threads to tell each other which moves they are searching.
    pub fn shares(&self, depth: Depth) -> bool {
        depth >= 3 * PLY && self.has_helpers()
    }

    /// The least `Parameters::table_slack` that the team needs. Threads reduce the same move a little
    /// differently, and without it they would repeat each other's work.
    pub fn table_slack(&self) -> Depth {
        if self.has_helpers() { 34 } else { 0 }
    }

    pub fn has_finished(&self, depth: usize) -> bool {
        self.finished.load(Relaxed) >= depth
    }

    /// Keeps `finding`, unless another thread has finished an iteration as deep.
    pub fn offer(&self, depth: usize, finding: Finding) {
        let mut kept = self.lock();
        if self.finished.fetch_max(depth, Relaxed) < depth {
            *kept = Some(finding);
        }
    }

    /// The deepest finding, if it is from `depth` or beyond.
    pub fn finding(&self, depth: usize) -> Option<Finding> {
        self.lock().as_ref().filter(|_| self.has_finished(depth)).cloned()
    }

    fn lock(&self) -> MutexGuard<'_, Option<Finding>> {
        self.finding.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_claimed(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    /// Marks a position as being searched until the claim is dropped, if its slot is free.
    pub fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let slot = self.slot(key);
        slot.compare_exchange(0, key, Relaxed, Relaxed).is_ok().then(|| Claim(slot))
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.claims[key as usize % CLAIM_SLOTS]
    }
}

pub struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_stays_claimed_until_its_first_claim_is_dropped() {
        let team = Team::new(true);
        let first = team.claim(7);
        drop(team.claim(7));
        assert!(team.is_claimed(7) && !team.is_claimed(7 + CLAIM_SLOTS as u64));
        drop(first);
        assert!(!team.is_claimed(7));
    }

    #[test]
    fn the_first_finding_of_the_deepest_iteration_is_kept() {
        let team = Team::new(true);
        for (depth, points) in [(2, 20), (3, 30), (3, 31), (1, 10)] {
            let score = Score::estimate(points);
            team.offer(depth, Finding { score, choice: None, line: Vec::new() });
        }
        let points = |depth| team.finding(depth).map(|finding| finding.score.points());
        assert_eq!([points(1), points(3), points(4)], [Some(30), Some(30), None]);
    }
}

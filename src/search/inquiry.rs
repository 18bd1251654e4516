//! All that a survey of the root has found so far, so that a later search can go on with it.

use std::cmp::Reverse;
use std::time::Duration;

use super::Line;
use super::verdicts::Verdicts;
use super::window::Window;
use crate::board::{Point, PointSet};

/// Which first moves an analysis reports on.
#[derive(Clone, Copy, Debug)]
pub struct Survey {
    /// The most moves to report.
    pub lines: usize,
    /// Moves to leave out. They are open to both sides later in a line.
    pub barred: PointSet,
}

impl Survey {
    /// So many of all the moves.
    pub fn best(lines: usize) -> Self {
        Self { lines, barred: PointSet::default() }
    }
}

/// What a survey is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The scores alone, by alpha-beta alone.
    Scores,
    /// The move to play in a game that is, or just was, decided.
    Move,
    /// Lines for people to read.
    Study,
}

#[derive(Clone)]
pub struct Inquiry {
    pub(super) survey: Survey,
    pub(super) purpose: Purpose,
    /// Mirror images are listed each by itself.
    pub lists_images: bool,
    /// A move that is to lead the estimates, whatever the search thinks.
    pub leader: Option<Point>,
    pub(super) verdicts: Verdicts,
    /// The best moves that have no verdict, from the last iteration and from the one under way.
    pub(super) estimates: Vec<Line>,
    pub(super) deeper: Vec<Line>,
    /// Estimates from before this inquiry, best first, each with the points that are the same move.
    known: Vec<(PointSet, Line)>,
    /// The iteration under way, or 0 before the first.
    pub(super) depth: usize,
    /// The barred moves and the depth of a search that was stopped, and its window by then. If each
    /// slice began with a narrow one again, short slices would never get past the failures.
    pub(super) stopped_at: Option<((PointSet, usize), Window)>,
    /// No move without a verdict wins in so few plies.
    pub(super) no_win_within: usize,
    /// The nodes of alpha-beta, and those that the prover has had since it last proved anything.
    pub(super) searched_nodes: u64,
    pub(super) futile_nodes: u64,
    /// The next search only has the prover look over the list, with so many nodes.
    pub audit_nodes: Option<u64>,
    /// What the earlier searches took.
    pub nodes: u64,
    pub(super) elapsed: Duration,
    pub(super) is_finished: bool,
}

impl Inquiry {
    pub fn new(survey: Survey, purpose: Purpose) -> Self {
        Self {
            survey,
            purpose,
            lists_images: purpose == Purpose::Scores,
            leader: None,
            verdicts: Verdicts::default(),
            estimates: Vec::new(),
            deeper: Vec::new(),
            known: Vec::new(),
            depth: 0,
            stopped_at: None,
            no_win_within: 0,
            searched_nodes: 0,
            futile_nodes: 0,
            audit_nodes: None,
            nodes: 0,
            elapsed: Duration::ZERO,
            is_finished: false,
        }
    }

    /// Takes in an earlier finding on the move that is any of `points`.
    pub fn take_as_known(&mut self, points: PointSet, line: Line) {
        if !line.score.is_proof() {
            self.known.push((points, line));
        } else if !self.survey.barred.contains(line.first()) {
            self.verdicts.add(line, points);
        }
    }

    /// The estimates to list, with the known ones that are deeper. No other move is taken to be
    /// better than the best of those, since their search has passed it over.
    fn best_estimates(&self) -> Vec<Line> {
        let (mut own, judged) = (self.listed_estimates(), self.verdicts.points());
        let (count, depth) = (own.len(), own.iter().map(|line| line.depth).max().unwrap_or(0));
        let mut known =
            Vec::from_iter(self.known.iter().filter(|it| !judged.contains(it.1.first())));
        let Some((_, best)) = known.first().filter(|best| best.1.depth >= depth) else {
            return own;
        };
        own.iter_mut().for_each(|line| line.score = line.score.min(best.score));
        known.retain(|(_, line)| line.depth >= depth && !self.survey.barred.contains(line.first()));
        own.retain(|line| known.iter().all(|(points, _)| !points.contains(line.first())));
        let mut lines = Vec::from_iter(known.into_iter().map(|it| it.1.clone()).chain(own));
        lines.sort_by_key(|line| Reverse(line.score));
        lines.truncate(count);
        lines
    }

    pub fn has_begun(&self) -> bool {
        self.depth > 0
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Whether no move without a verdict is better than the best that has one.
    pub fn is_settled(&self) -> bool {
        let best = self.verdicts.split().0.first().and_then(|win| win.line.score.plies());
        best.map_or(usize::MAX, |plies| plies.saturating_sub(2)) <= self.no_win_within
    }

    /// The estimates that the list has room for beside the wins.
    pub(super) fn wanted_estimates(&self) -> usize {
        self.survey.lines.saturating_sub(self.verdicts.split().0.len())
    }

    /// The estimates to list. A stopped iteration leaves the moves that it did not reach as they were.
    pub(super) fn listed_estimates(&self) -> Vec<Line> {
        let mut listed = self.verdicts.points();
        let is_new = |line: &&Line| {
            let is_new = !listed.contains(line.first());
            listed.insert(line.first());
            is_new
        };
        let lines = self.deeper.iter().chain(&self.estimates).filter(is_new);
        let mut lines = Vec::from_iter(lines.take(self.wanted_estimates()).cloned());
        lines.sort_by_key(|line| Reverse(line.score));
        lines
    }

    /// How many of the best verdicts are listed.
    pub(super) fn listed_verdicts(&self) -> usize {
        self.survey.lines - self.listed_estimates().len()
    }

    /// The best moves first.
    pub fn lines(&self) -> Vec<Line> {
        let (wins, losses) = self.verdicts.split();
        let [wins, losses] = [wins, losses].map(|list| list.iter().map(|it| it.line.clone()));
        let lines = wins.chain(self.best_estimates()).chain(losses).take(self.survey.lines);
        lines.map(|line| Line { nodes: self.nodes, elapsed: self.elapsed, ..line }).collect()
    }
}

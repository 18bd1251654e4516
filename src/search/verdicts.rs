//! The moves of the root that are proved to win or to lose. Each one's distance only ever shrinks.

use std::cmp::Reverse;

use super::Line;
use crate::board::{Point, PointSet};

#[derive(Clone)]
pub struct Verdict {
    pub line: Line,
    /// The move and its mirror images.
    pub points: PointSet,
    /// The line has been run on to the five.
    pub is_played_out: bool,
    /// The nodes spent in vain on a shorter distance than this one, and on all its distances.
    pub futile_nodes: u64,
    pub nodes: u64,
}

/// Wins before losses, and the best first.
#[derive(Clone, Default)]
pub struct Verdicts(Vec<Verdict>);

impl Verdicts {
    /// Takes in a proved `line`, unless its move has one as short.
    pub fn add(&mut self, line: Line, points: PointSet) {
        let known = self.0.iter().position(|known| known.points.contains(line.first()));
        let mut nodes = 0;
        if let Some(index) = known {
            if self.0[index].line.score.plies() <= line.score.plies() {
                return;
            }
            nodes = self.0.remove(index).nodes;
        }
        self.0.push(Verdict { line, points, is_played_out: false, futile_nodes: 0, nodes });
        self.sort();
    }

    /// Notes that so many `nodes` went into shortening the distance of `first`, and whether they
    /// proved that it cannot be done.
    pub fn note_effort(&mut self, first: Point, nodes: u64, is_exact: bool) {
        for verdict in self.0.iter_mut().filter(|it| it.points.contains(first)) {
            verdict.futile_nodes += nodes;
            verdict.nodes += nodes;
            verdict.line.is_exact |= is_exact;
        }
        self.sort();
    }

    /// Of two defences with one bound, that which has been harder to beat is likelier to reach it.
    fn sort(&mut self) {
        self.0.sort_by_key(|it| Reverse((it.line.score, it.line.is_exact(), it.nodes)));
    }

    pub fn points(&self) -> PointSet {
        self.0.iter().fold(PointSet::default(), |all, verdict| all | verdict.points)
    }

    /// The wins and the losses.
    pub fn split(&self) -> (&[Verdict], &[Verdict]) {
        self.0.split_at(self.0.partition_point(|verdict| verdict.line.score.is_win()))
    }

    pub fn best_mut(&mut self, count: usize) -> impl Iterator<Item = &mut Verdict> {
        self.0.iter_mut().take(count)
    }

    /// Among the best `count` and the defences that may outlast them, the inexact one that has had
    /// the least effort.
    pub fn least_tried(&self, count: usize) -> Option<&Verdict> {
        let (best, others) = self.0.split_at(count.min(self.0.len()));
        let last = &best.last()?.line;
        let is_rival = |other: &&Verdict| {
            last.score.is_loss() && !last.is_exact() && other.line.score == last.score
        };
        let candidates = best.iter().chain(others.iter().take_while(is_rival));
        candidates.filter(|it| !it.line.is_exact()).min_by_key(|it| it.futile_nodes)
    }
}

//! What a search says of a move.

use std::time::Duration;

use crate::board::Point;
use crate::eval::Score;

/// Past this many moves, an estimated line is a guess that would only take up room.
const LONGEST_ESTIMATE: usize = 12;

/// A move, the play that is expected after it, and its worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Never empty.
    pub(crate) moves: Vec<Point>,
    pub(crate) score: Score,
    pub(crate) depth: usize,
    pub(crate) longest: usize,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Line {
    /// A move that was chosen without a search.
    pub fn unsearched(first: Point, score: Score) -> Self {
        Self { moves: vec![first], score, depth: 0, longest: 0, nodes: 0, elapsed: Duration::ZERO }
    }

    /// The move itself.
    pub fn first(&self) -> Point {
        self.moves[0]
    }

    /// The move, and those of both sides after it. They may stop short of a proved five.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// The move's worth to the side that plays it.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The iteration that the search had reached.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The length of the longest main line that it had entered.
    pub fn longest(&self) -> usize {
        self.longest
    }

    /// The positions that the whole search had entered.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time that the whole search had taken.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Without the moves of an estimate that are too far ahead to be worth showing.
    pub(crate) fn trimmed(mut self) -> Self {
        self.moves.truncate(if self.score.is_proof() { usize::MAX } else { LONGEST_ESTIMATE });
        self
    }

    /// The same line from a move earlier.
    pub(crate) fn preceded_by(&self, point: Point) -> Self {
        let (moves, score) = ([&[point], &self.moves[..]].concat(), (-self.score).delayed(1));
        Self { moves, score, ..*self }.trimmed()
    }
}

/// Watches a search from the thread that called it.
pub trait Monitor {
    /// An iteration has finished, with these lines, best first. There is at least one.
    fn report(&mut self, _lines: &[Line]) {}

    /// Asked several times a millisecond. The search then ends with its best move so far.
    fn should_stop(&mut self) -> bool {
        false
    }
}

/// Lets a search run to its limits.
impl Monitor for () {}

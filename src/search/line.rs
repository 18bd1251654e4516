//! What a search says of a move.

use std::time::Duration;

use crate::board::Point;
use crate::eval::Score;
use crate::game::Position;

/// Past this many moves, an estimated line is a guess that would only take up room.
const LONGEST_ESTIMATE: usize = 12;
/// No search overlooks a five, so a distance this short is the true one.
const PLIES_AT_SIGHT: usize = 4;

/// A move, the play that is expected after it, and its worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Never empty.
    pub(crate) moves: Vec<Point>,
    pub(crate) score: Score,
    /// The score is the true value: a proved draw, or a proof's true distance.
    pub(crate) is_exact: bool,
    pub(crate) depth: usize,
    pub(crate) longest: usize,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Line {
    /// A move that was chosen without a search.
    pub fn unsearched(first: Point, score: Score) -> Self {
        let moves = vec![first];
        Self {
            moves,
            score,
            is_exact: false,
            depth: 0,
            longest: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }

    /// The move itself.
    pub fn first(&self) -> Point {
        self.moves[0]
    }

    /// The move, and those of both sides after it. A proved win or loss runs to the five, unless
    /// memory ran so short that the end of its proof was lost.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// The move's worth to the side that plays it.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether neither side can make five after the move.
    pub fn is_draw(&self) -> bool {
        self.is_exact && !self.score.is_proof()
    }

    /// Whether a draw is proved, or a win or loss that takes just as long as the score says. If it
    /// is proved but not exact, it may come sooner.
    pub fn is_exact(&self) -> bool {
        self.is_exact || self.score.plies().is_some_and(|plies| plies <= PLIES_AT_SIGHT)
    }

    /// The five that this line from `start` ends in, if it does.
    pub fn five(&self, start: &Position) -> Vec<Point> {
        let mut game = start.clone();
        let is_played = self.score.is_proof() && self.moves.iter().all(|&it| game.play(it).is_ok());
        if is_played { game.winning_line() } else { Vec::new() }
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
        Self { moves, score, is_exact: false, ..*self }.trimmed()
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

//! What was found out about a position before this engine saw it.

use std::sync::Arc;

use super::{Analysis, Engine, Line, Survey};
use crate::error::Error;
use crate::game::Position;

/// An estimate from a shallower search is not played without a second look.
const LEAST_DEPTH: usize = 8;

/// A source of earlier analysis, such as a book.
pub trait Knowledge: Send + Sync {
    /// Legal moves of `position` with their worth, best first. The first is the best of all moves,
    /// as far as is known. The list is empty if the position has not been studied.
    fn lines(&self, position: &Position) -> Vec<Line>;
}

impl Engine {
    /// At full strength, the engine then plays the best known move at once. Its analyses take the
    /// known proofs as given, and the known estimates where those are deeper than its own.
    pub fn set_knowledge(&mut self, knowledge: Arc<dyn Knowledge>) {
        self.knowledge = Some(knowledge);
    }

    /// As [`Analysis::new`], but starting from what the engine [knows](Self::set_knowledge).
    pub fn analysis(&self, position: &Position, survey: &Survey) -> Result<Analysis, Error> {
        Ok(Analysis::new(position, survey)?.knowing(self.known_lines(position)))
    }

    fn known_lines(&self, position: &Position) -> Vec<Line> {
        self.knowledge.as_ref().map(|it| it.lines(position)).unwrap_or_default()
    }

    /// A move that needs no more thought.
    pub(super) fn known_move(&self, position: &Position) -> Option<Line> {
        let best = self.known_lines(position).into_iter().next()?;
        let is_sound = best.score.is_win() || !best.score.is_loss() && best.depth >= LEAST_DEPTH;
        (is_sound && position.opening_turn().is_none()).then_some(best)
    }
}

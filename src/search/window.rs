//! The root's window: narrow round a guess at first, and wider each time that the score falls outside.

use super::parameters::Parameters;
use super::{Depth, PLY};
use crate::eval::Score;

/// Shallower scores swing too much for a narrow window to pay.
const NARROW_FROM_DEPTH: usize = 5;

#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    margin: i32,
}

impl Window {
    pub fn round(guess: Score, depth: usize, parameters: &Parameters) -> Self {
        let margin = parameters.aspiration;
        let (alpha, beta) = match depth >= NARROW_FROM_DEPTH && !guess.is_proof() {
            true => (guess - margin, guess + margin),
            false => (-Score::INFINITY, Score::INFINITY),
        };
        Self { alpha, beta, depth: depth as Depth * PLY, margin }
    }

    pub fn holds(&self, score: Score) -> bool {
        self.alpha < score && score < self.beta
    }

    /// Reaches past a `score` that fell outside.
    pub fn widen(&mut self, score: Score, parameters: &Parameters) {
        self.margin += self.margin * parameters.aspiration_growth / 64 + 1;
        if score.is_proof() {
            (self.alpha, self.beta) = (-Score::INFINITY, Score::INFINITY);
        } else if score <= self.alpha {
            self.alpha = score - self.margin;
        } else {
            self.beta = score + self.margin;
            self.depth = (self.depth - parameters.reduce_failing_high).max(PLY);
        }
    }
}

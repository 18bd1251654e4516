//! Adam with weight decay, on the head and on those tied terms that a batch has touched.

use super::lanes::{Lane, ZERO, add_to};
use super::learner::Learner;
use super::model::{Model, NO_ROW, ROW_UNITS, Row, add_row, head_bounds, head_pace, row_pace};
use super::ties::Ties;
use crate::eval::network::layout::{ROWS, row};

/// How long the running means of the slopes and of their squares remember.
pub const MEMORIES: [f32; 2] = [0.9, 0.99];
/// Slopes are summed over a batch. This floor under their spread keeps rare terms from taking full
/// steps on the evidence of a position or two.
pub const LEAST_SPREAD: f32 = 0.01;

/// A lane's running mean slope and mean squared slope.
#[derive(Clone, Copy, Default)]
struct Moments(Lane, Lane);

/// The size of one step, and the share of a weight that it takes away.
#[derive(Clone, Copy)]
pub struct Stride {
    pub rate: f32,
    pub decay: f32,
}

impl Moments {
    #[inline(always)]
    fn step(&mut self, weights: &mut Lane, slope: Lane, Stride { rate, decay }: Stride) {
        let (Self(Lane(mean), Lane(square)), Lane(slope), Lane(old)) = (*self, slope, *weights);
        // Numbers that decay for ever become subnormal, and those are very slow.
        let blend = |memory: f32, old: f32, new: f32| memory * old + (1.0 - memory) * new + 1e-12;
        self.0 = Lane::of(|i| blend(MEMORIES[0], mean[i], slope[i]));
        self.1 = Lane::of(|i| blend(MEMORIES[1], square[i], slope[i] * slope[i]));
        let Lane(change) = Lane::of(|i| self.0.0[i] / (self.1.0[i].sqrt() + LEAST_SPREAD));
        *weights = Lane::of(|i| old[i] - rate * (change[i] + decay * old[i]));
    }
}

#[derive(Clone, Default)]
struct Term {
    change: Row,
    slope: Row,
    moments: [Moments; row::LANES],
    touched: bool,
}

pub struct Optimiser<'a> {
    pub model: Model,
    start: &'a Model,
    ties: &'a Ties,
    terms: Vec<Term>,
    head_moments: Vec<Moments>,
}

impl<'a> Optimiser<'a> {
    pub fn new(start: &'a Model, ties: &'a Ties) -> Self {
        let terms = vec![Term::default(); ties.paces.len()];
        let head_moments = vec![Moments::default(); start.head.len()];
        Self { model: start.clone(), start, ties, terms, head_moments }
    }

    /// Takes the learners' slopes, and leaves them zero.
    #[inline(always)]
    pub fn step(&mut self, learners: &mut [Learner], stride: Stride) {
        let mut rows = Vec::new();
        for row in 0..ROWS {
            if !learners.iter().any(|learner| learner.touched[row]) {
                continue;
            }
            let mut slope = NO_ROW;
            for learner in learners.iter_mut() {
                learner.touched[row] = false;
                add_row(&mut slope, &std::mem::replace(&mut learner.slopes.rows[row], NO_ROW));
            }
            for &term in &self.ties.terms_of_row[row] {
                self.terms[term].touched = true;
                add_row(&mut self.terms[term].slope, &slope);
            }
            rows.push(row);
        }
        for (term, pace) in self.terms.iter_mut().zip(&self.ties.paces) {
            if std::mem::take(&mut term.touched) {
                for lane in 0..row::LANES {
                    let stride = Stride { rate: stride.rate * pace * row_pace(lane), ..stride };
                    term.moments[lane].step(&mut term.change[lane], term.slope[lane], stride);
                }
                term.slope = NO_ROW;
            }
        }
        // The other rows fall a little behind their shared terms, until they next occur.
        for row in rows {
            self.refresh(row);
        }

        for (lane, [lowest, highest]) in head_bounds().enumerate() {
            let (weights, mut slope) = (&mut self.model.head[lane], ZERO);
            for learner in learners.iter_mut() {
                add_to(&mut slope, std::mem::take(&mut learner.slopes.head[lane]));
            }
            let stride = Stride { rate: stride.rate * head_pace(lane), ..stride };
            self.head_moments[lane].step(weights, slope, stride);
            *weights = Lane::of(|i| weights.0[i].max(lowest).min(highest));
        }
    }

    pub fn refresh_all(&mut self) {
        (0..ROWS).for_each(|row| self.refresh(row));
    }

    /// Sums a row's terms, and rounds it as the engine will.
    #[inline(always)]
    fn refresh(&mut self, row: usize) {
        let mut sum = self.start.rows[row];
        for &term in &self.ties.terms_of_row[row] {
            add_row(&mut sum, &self.terms[term].change);
        }
        for (lane, unit) in sum.iter_mut().zip(ROW_UNITS) {
            *lane = Lane::of(|i| (lane.0[i] * unit as f32).round_ties_even() / unit as f32);
        }
        self.model.rows[row] = sum;
    }
}

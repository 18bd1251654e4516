//! Adam with weight decay, on the head and on those tied terms that a batch has touched. The value's
//! matrices take Muon's steps in its place.

use fxhash::FxHashSet;

use super::lanes::{Lane, ZERO, add, add_to, scaled};
use super::learner::Learner;
use super::model::{
    GLOBAL_PACE, Model, NO_ROW, ROW_UNITS, Row, add_row, head_bounds, head_pace, is_of_value,
    row_pace,
};
use super::muon;
use super::ties::Ties;
use crate::eval::network::layout::{ROWS, row};

/// How long the running means of the slopes and of their squares remember.
pub const MEMORIES: [f32; 2] = [0.9, 0.99];
/// Slopes are summed over a batch. This floor under their spread keeps rare terms from taking full
/// steps on the evidence of a position or two.
pub const LEAST_SPREAD: f32 = 0.01;

/// Fading changes every row, so it is saved up for so many steps.
const FADE_EVERY: usize = 32;

/// A lane's running mean slope and mean squared slope.
#[derive(Clone, Copy, Default)]
struct Moments(Lane, Lane);

/// The size of one step, and the share of a weight that it takes away.
#[derive(Clone, Copy)]
pub struct Stride {
    pub rate: f32,
    pub decay: f32,
}

impl Stride {
    #[inline(always)]
    fn paced(self, pace: f32) -> Self {
        Self { rate: self.rate * pace, ..self }
    }

    #[inline(always)]
    fn take(self, weights: &mut Lane, Lane(change): Lane) {
        let Lane(old) = *weights;
        *weights = Lane::of(|i| old[i] - self.rate * (change[i] + self.decay * old[i]));
    }
}

impl Moments {
    #[inline(always)]
    fn step(&mut self, weights: &mut Lane, Lane(slope): Lane, stride: Stride) {
        let Self(Lane(mean), Lane(square)) = *self;
        // Numbers that decay for ever become subnormal, and those are very slow.
        let blend = |memory: f32, old: f32, new: f32| memory * old + (1.0 - memory) * new + 1e-12;
        self.0 = Lane::of(|i| blend(MEMORIES[0], mean[i], slope[i]));
        self.1 = Lane::of(|i| blend(MEMORIES[1], square[i], slope[i] * slope[i]));
        stride.take(weights, Lane::of(|i| self.0.0[i] / (self.1.0[i].sqrt() + LEAST_SPREAD)));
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
    matrices: [Vec<usize>; 2],
    /// The head's lanes that are in no such matrix.
    other_lanes: Vec<usize>,
    /// The steps since the terms last faded, and the sum of their rates.
    unfaded: (usize, f32),
}

impl<'a> Optimiser<'a> {
    pub fn new(start: &'a Model, ties: &'a Ties) -> Self {
        let terms = vec![Term::default(); ties.paces.len()];
        let head_moments = vec![Moments::default(); start.head.len()];
        let matrices = muon::matrices();
        let in_matrices = FxHashSet::from_iter(matrices.concat());
        let other_lanes = (0..start.head.len()).filter(|it| !in_matrices.contains(it)).collect();
        let (model, unfaded) = (start.clone(), (0, 0.0));
        Self { model, start, ties, terms, head_moments, matrices, other_lanes, unfaded }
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
                    let stride = stride.paced(pace * row_pace(lane));
                    term.moments[lane].step(&mut term.change[lane], term.slope[lane], stride);
                }
                term.slope = NO_ROW;
            }
        }
        self.unfaded = (self.unfaded.0 + 1, self.unfaded.1 + stride.rate);
        if self.unfaded.0 == FADE_EVERY {
            self.catch_up();
        } else {
            // The other rows fall a little behind their shared terms meanwhile.
            for row in rows {
                self.refresh(row);
            }
        }
        self.step_head(learners, stride);
    }

    #[inline(always)]
    fn step_head(&mut self, learners: &mut [Learner], stride: Stride) {
        let mut slopes = vec![ZERO; self.model.head.len()];
        for learner in learners {
            for (sum, slope) in slopes.iter_mut().zip(&mut learner.slopes.head) {
                add_to(sum, std::mem::take(slope));
            }
        }
        for lanes in &self.matrices {
            let ahead = Vec::from_iter(lanes.iter().map(|&lane| {
                let Moments(sum, _) = &mut self.head_moments[lane];
                *sum = add(scaled(*sum, muon::MOMENTUM), slopes[lane]);
                add(scaled(*sum, muon::MOMENTUM), slopes[lane])
            }));
            for (&lane, change) in lanes.iter().zip(muon::change(&ahead)) {
                stride.paced(GLOBAL_PACE).take(&mut self.model.head[lane], change);
            }
        }
        for &lane in &self.other_lanes {
            let stride = stride.paced(head_pace(lane));
            self.head_moments[lane].step(&mut self.model.head[lane], slopes[lane], stride);
        }
        for (weights, [lowest, highest]) in self.model.head.iter_mut().zip(head_bounds()) {
            *weights = Lane::of(|i| weights.0[i].max(lowest).min(highest));
        }
    }

    /// Fades the terms, and brings every row up to date.
    #[inline(always)]
    pub fn catch_up(&mut self) {
        let (_, rates) = std::mem::take(&mut self.unfaded);
        for (term, fading) in self.terms.iter_mut().zip(&self.ties.fadings) {
            let kept = (-rates * fading).exp();
            for lane in (0..row::LANES).filter(|&lane| is_of_value(lane)) {
                term.change[lane] = scaled(term.change[lane], kept);
            }
        }
        for row in 0..ROWS {
            self.refresh(row);
        }
    }

    /// Sums a row's terms, and rounds and bounds it as the engine will.
    #[inline(always)]
    fn refresh(&mut self, row: usize) {
        const MOST: f32 = i16::MAX as f32;
        let mut sum = self.start.rows[row];
        for &term in &self.ties.terms_of_row[row] {
            add_row(&mut sum, &self.terms[term].change);
        }
        for (lane, unit) in sum.iter_mut().zip(ROW_UNITS) {
            let stored = |weight: f32| (weight * unit as f32).round_ties_even().clamp(-MOST, MOST);
            *lane = Lane::of(|i| stored(lane.0[i]) / unit as f32);
        }
        self.model.rows[row] = sum;
    }
}

//! Moves in the order of the policy. Most nodes use only a few, so they are picked, not sorted.

use arrayvec::ArrayVec;

use super::POLICY_BIT;
use super::network::REFINED_WITHIN;
use crate::board::{Point, PointSet, Size};
use crate::kernels::{Kernels, Vectors, ones};

/// Eight moves are compared at a time.
const LANES: usize = 8;
/// And so many are marked in one word.
const BLOCK: usize = u64::BITS as usize;
const POINT_BITS: u32 = Point::COUNT.ilog2();
/// A score below any real one, on point 0, which is off the board. It pads the list.
const TAKEN: i32 = -(1 << 30);
/// Keeps the scores of any network above that.
const MAX_CORRECTION: i32 = 100 * POLICY_BIT;

/// The corrections to a position's likely moves, in the order of their points. Most have no more.
pub type Refinement = [i16; 28];

pub struct Picker {
    /// Each move's score, above its point.
    moves: ArrayVec<i32, { Size::MAX_AREA.next_multiple_of(LANES) }>,
    /// The score of a move that the policy would give a probability of one.
    certainty: i32,
    /// The move picked last: the next is the best one below it.
    ceiling: i32,
    kernels: Kernels,
}

/// The scores of the moves that are being refined.
pub struct Corrections<'a> {
    moves: &'a mut [i32],
    places: &'a [u16],
}

impl Corrections<'_> {
    /// Returns what was added.
    #[inline(always)]
    pub fn add(&mut self, index: usize, correction: i32) -> i16 {
        let correction = correction.clamp(-MAX_CORRECTION, MAX_CORRECTION);
        self.moves[usize::from(self.places[index])] += correction << POINT_BITS;
        correction as i16
    }
}

impl Picker {
    #[inline(always)]
    pub fn new(kernels: Kernels) -> Self {
        Self { moves: ArrayVec::new(), certainty: 0, ceiling: i32::MAX, kernels }
    }

    /// Replaces the list with `points`, scored by `policy`.
    #[inline(always)]
    pub fn fill(&mut self, points: &PointSet, policy: impl Fn(Point) -> i32) {
        self.kernels.run(
            #[inline(always)]
            move || {
                self.moves.clear();
                self.moves.extend(points.iter().map(
                    #[inline(always)]
                    |point| policy(point) << POINT_BITS | point.index() as i32,
                ));
                let padded = self.moves.len().next_multiple_of(LANES);
                self.moves.extend(std::iter::repeat_n(TAKEN, padded - self.moves.len()));
            },
        );
    }

    /// Lets `judge` correct the moves that are near the best, if there are several.
    #[inline(always)]
    pub fn refine(&mut self, judge: impl FnOnce(Vectors, &[Point], Corrections)) {
        self.kernels.run_vectors(
            #[inline(always)]
            |vectors| {
                let top = best_below(&self.moves, i32::MAX) >> POINT_BITS;
                let least = (top - REFINED_WITHIN).max((TAKEN >> POINT_BITS) + 1) << POINT_BITS;
                let mut places = ArrayVec::<_, { Size::MAX_AREA }>::new();
                let mut points = ArrayVec::<_, { Size::MAX_AREA }>::new();
                for (block, moves) in self.moves.chunks(BLOCK).enumerate() {
                    let mut flags = [0; BLOCK];
                    for (flag, &scored) in flags.iter_mut().zip(moves) {
                        *flag = u8::from(scored >= least);
                    }
                    for index in ones(vectors.pack(flags)) {
                        places.push((block * BLOCK + index) as u16);
                        points.push(point_of(moves[index]));
                    }
                }
                if points.len() > 1 {
                    judge(
                        vectors,
                        &points,
                        Corrections { moves: &mut self.moves, places: &places },
                    );
                }
            },
        );
    }

    /// Corrects the same moves as the `refinement` was made for.
    #[inline(always)]
    pub fn refine_again(&mut self, refinement: &Refinement) {
        self.refine(
            #[inline(always)]
            |_, moves, mut corrections| {
                for (index, &correction) in refinement.iter().enumerate().take(moves.len()) {
                    corrections.add(index, correction.into());
                }
            },
        );
    }

    /// Adds each point's bonus, and drops the moves that have been `tried`.
    #[inline(always)]
    pub fn finish(&mut self, bonuses: &[i16; Point::COUNT], tried: [Option<Point>; 2]) {
        let tried = tried.map(|point| point.unwrap_or(point_of(TAKEN)).index() as i32);
        self.kernels.run(
            #[inline(always)]
            move || {
                // The look-ups have a loop to themselves, so that the next one vectorises.
                for chunk in self.moves.as_chunks_mut::<LANES>().0 {
                    for scored in chunk {
                        *scored += i32::from(bonuses[point_of(*scored).index()]) << POINT_BITS;
                    }
                }
                for scored in self.moves.as_mut_slice() {
                    let point = point_of(*scored).index() as i32;
                    let is_gone = (point == 0) | (point == tried[0]) | (point == tried[1]);
                    *scored = if is_gone { TAKEN } else { *scored };
                }
                self.ceiling = i32::MAX;
                self.certainty =
                    log_sum(&self.moves, best_below(&self.moves, i32::MAX) >> POINT_BITS);
            },
        );
    }

    /// The next move and its surprise: minus the logarithm of its probability, in [`POLICY_BIT`]s.
    #[inline]
    pub fn next(&mut self) -> Option<(Point, i32)> {
        let best = self.kernels.run(
            #[inline(always)]
            || best_below(&self.moves, self.ceiling),
        );
        self.ceiling = best;
        (best != TAKEN).then_some((point_of(best), self.certainty - (best >> POINT_BITS)))
    }
}

#[inline(always)]
fn point_of(scored: i32) -> Point {
    Point::from_index(scored as usize % Point::COUNT)
}

#[inline(always)]
fn best_below(moves: &[i32], ceiling: i32) -> i32 {
    moves.iter().fold(TAKEN, |best, &it| best.max(if it < ceiling { it } else { TAKEN }))
}

/// The logarithm of the summed likelihoods, in integers so that every CPU agrees. Powers and
/// logarithms of two are taken as linear between whole bits.
#[inline(always)]
fn log_sum(moves: &[i32], top: i32) -> i32 {
    const ONE: u32 = 1 << 16;
    const BIT: u32 = POLICY_BIT as u32;
    let likelihoods = moves.iter().map(|&candidate| {
        let gap = (top - (candidate >> POINT_BITS)) as u32;
        (ONE - gap % BIT * (ONE / 2 / BIT)) >> (gap / BIT).min(31)
    });
    let sum = likelihoods.sum::<u32>().max(ONE);
    let whole = (sum / ONE).ilog2();
    top + (whole * BIT + ((sum >> whole) - ONE) / (ONE / BIT)) as i32
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn moves_come_best_first_with_the_softmax_surprise() {
        let mut rng = StdRng::seed_from_u64(5);
        for kernels in [Kernels::PORTABLE, Kernels::detect()].repeat(20) {
            let scores: [i32; Point::COUNT] = std::array::from_fn(|_| rng.random_range(-600..400));
            let score = |point: Point| scores[point.index()];
            let count = rng.random_range(1..200);
            let mut points = Size::USUAL.points().sample(&mut rng, count);
            let mut picker = Picker::new(kernels);
            picker.fill(&points.iter().copied().collect(), score);
            picker.finish(&[0; Point::COUNT], [None; 2]);

            points.sort_by_key(|&point| std::cmp::Reverse((score(point), point)));
            let likelihood = |point| (f64::from(score(point)) / f64::from(POLICY_BIT)).exp2();
            let total: f64 = points.iter().map(|&point| likelihood(point)).sum();
            for expected in points {
                let (point, surprise) = picker.next().unwrap();
                assert_eq!(point, expected);
                let bits = f64::from(surprise) / f64::from(POLICY_BIT);
                assert!((bits + (likelihood(point) / total).log2()).abs() < 0.15);
            }
            assert_eq!(picker.next(), None);
        }
    }
}

//! What this search has learnt about the static value's errors. A fight that the network misjudges
//! comes up all over the tree, and the last few moves are enough to recognise it.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::{Depth, PLY, Parameters};
use crate::board::{Color, Point};
use crate::hash::hash;

const SLOTS: usize = 1 << u16::BITS;
/// A slot's units for each point of score.
const UNIT: i32 = 1024;
/// No search teaches more than one of this depth.
const MOST_WEIGHT: Depth = 8 * PLY;

/// The slots of a position: for its last move alone, with the move that it answered, and with the
/// same side's move before.
#[derive(Clone, Copy)]
pub struct Clues([u16; 3]);

impl Clues {
    /// For the position after `mover` plays `point`. The `earlier` moves are latest first.
    #[inline(always)]
    pub fn new(mover: Color, point: Point, earlier: [Option<Point>; 2]) -> Self {
        let stone = point.index() * 2 + mover as usize;
        let [answered, own] = earlier.map(|point| point.map_or(0, Point::index));
        let partners = [2 * Point::COUNT, Point::COUNT + answered, own];
        Self(partners.map(|partner| hash(&(stone * 4 * Point::COUNT + partner)) as u16))
    }
}

/// Shared by a search's threads. When two write at once, one lesson is lost and no harm done.
pub struct Corrections(Box<[AtomicI32; SLOTS]>);

impl Corrections {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn prefetch(&self, Clues(slots): Clues) {
        slots.iter().for_each(|&slot| crate::kernels::prefetch(&self.0[usize::from(slot)]));
    }

    /// The points to add to the static value.
    #[inline(always)]
    pub fn of(&self, Clues(slots): Clues) -> i32 {
        slots.iter().map(|&slot| self.0[usize::from(slot)].load(Relaxed)).sum::<i32>() / UNIT
    }

    /// A search to `depth` has come out `error` points above the corrected value.
    pub fn learn(&self, Clues(slots): Clues, error: i32, depth: Depth, parameters: &Parameters) {
        let error = error.min(parameters.correct_limit).max(-parameters.correct_limit);
        let weight = (depth + PLY).min(MOST_WEIGHT);
        let rates = [parameters.correct_move, parameters.correct_answer, parameters.correct_plan];
        for (slot, rate) in slots.into_iter().zip(rates) {
            let slot = &self.0[usize::from(slot)];
            let old = slot.load(Relaxed);
            // The pull towards zero keeps a slot within twice the limit.
            slot.store(old + (error - old / (2 * UNIT)) * rate * weight / PLY, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::parse_points;

    /// For the position after three `moves`, the last by `mover`.
    fn clues(mover: Color, moves: &str) -> Clues {
        let moves = parse_points(moves).unwrap();
        Clues::new(mover, moves[2], [Some(moves[1]), Some(moves[0])])
    }

    #[test]
    fn a_lesson_carries_over_as_far_as_the_last_moves_agree() {
        let (corrections, taught) = (Corrections::new(), clues(Color::Black, "h8 h9 i8"));
        for _ in 0..200 {
            let error = 100 - corrections.of(taught);
            corrections.learn(taught, error, 3 * PLY, &Parameters::default());
        }
        let learnt = ["h8 h9 i8", "c3 h9 i8", "c3 d4 i8", "h8 h9 j8"]
            .map(|moves| corrections.of(clues(Color::Black, moves)));
        assert!((80..100).contains(&learnt[0]) && learnt.is_sorted_by(|a, b| a > b), "{learnt:?}");
        assert_eq!(learnt[3], 0);
        assert_eq!(corrections.of(clues(Color::White, "h8 h9 i8")), 0);
    }

    #[test]
    fn proofs_without_end_leave_a_correction_bounded() {
        let (corrections, taught) = (Corrections::new(), clues(Color::White, "h8 h9 i8"));
        let parameters = Parameters::default();
        for _ in 0..10_000 {
            corrections.learn(taught, -30_000, 100 * PLY, &parameters);
        }
        assert_eq!(corrections.of(taught), -6 * parameters.correct_limit);
    }
}

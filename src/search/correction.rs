//! What the searches of a game have learnt about the static value's errors. A fight that the network
//! misjudges comes up all over the tree, and the last few moves are enough to recognise it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Depth, PLY, Parameters};
use crate::board::{Color, Point};
use crate::hash::hash;

const KINDS: usize = 4;
/// For each kind of clue.
const SLOTS: usize = 1 << 15;
/// A slot's units for each point of score.
const UNIT: i32 = 32;
/// No search teaches more than one of this depth.
const MOST_WEIGHT: Depth = 8 * PLY;

/// What a position is known by: hashes of its last move alone, with the move that it answered, with
/// the same side's move before, and with both.
#[derive(Clone, Copy)]
pub struct Clues([u32; KINDS]);

impl Clues {
    /// For the position after `mover` plays `point`. The `earlier` moves are latest first.
    #[inline(always)]
    pub fn new(mover: Color, point: Point, earlier: [Option<Point>; 2]) -> Self {
        let stone = point.index() * 2 + mover as usize;
        let [answered, own] = earlier.map(|point| point.map_or(0, Point::index));
        let partners = [0, answered, own, answered * Point::COUNT + own];
        Self(partners.map(|partner| hash(&(partner * 2 * Point::COUNT + stone)) as u32))
    }
}

/// A clue's low bits choose its slot. That holds the clue's high half, above its correction.
const CHECK: u32 = 0xFFFF_0000;

#[inline(always)]
fn read(slot: &AtomicU32, clue: u32) -> i32 {
    let held = slot.load(Relaxed);
    if (held ^ clue) & CHECK == 0 { i32::from(held as i16) } else { 0 }
}

fn pack(clue: u32, correction: i32) -> u32 {
    clue & CHECK | u32::from(correction.clamp(i16::MIN.into(), i16::MAX.into()) as u16)
}

/// Shared by a search's threads. When two write at once, one lesson is lost and no harm done.
pub struct Corrections(Box<[[AtomicU32; SLOTS]; KINDS]>);

impl Corrections {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill_with(AtomicU32::default);
    }

    /// Keeps so many 16ths of each correction.
    pub fn fade(&mut self, kept: i32) {
        for held in self.0.as_flattened_mut().iter_mut().map(AtomicU32::get_mut) {
            *held =
                *held & CHECK | u32::from((*held as i16 / 16 * kept.clamp(0, 16) as i16) as u16);
        }
    }

    #[inline(always)]
    fn slots(&self, Clues(clues): Clues) -> impl Iterator<Item = (&AtomicU32, u32)> {
        self.0.iter().zip(clues).map(|(slots, clue)| (&slots[clue as usize % SLOTS], clue))
    }

    #[inline(always)]
    pub fn prefetch(&self, clues: Clues) {
        self.slots(clues).for_each(|(slot, _)| crate::kernels::prefetch(slot));
    }

    /// The points to add to the static value.
    #[inline(always)]
    pub fn of(&self, clues: Clues) -> i32 {
        self.slots(clues).map(|(slot, clue)| read(slot, clue)).sum::<i32>() / UNIT
    }

    /// A search to `depth` has come out `error` points above the corrected value.
    pub fn learn(&self, clues: Clues, error: i32, depth: Depth, parameters: &Parameters) {
        let error = error.min(parameters.correct_limit).max(-parameters.correct_limit);
        let weight = (depth + PLY).min(MOST_WEIGHT);
        for ((slot, clue), rate) in self.slots(clues).zip(parameters.correction_rates()) {
            let old = read(slot, clue);
            // The pull towards zero keeps a slot within twice the limit.
            let step = (error * UNIT - old / 2) * (rate * weight / PLY) / 1024;
            slot.store(pack(clue, old + step), Relaxed);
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

    /// After many searches that came out 100 points above the static value.
    fn taught(clues: Clues) -> Corrections {
        let corrections = Corrections::new();
        for _ in 0..200 {
            let error = 100 - corrections.of(clues);
            corrections.learn(clues, error, 3 * PLY, &Parameters::default());
        }
        corrections
    }

    #[test]
    fn a_lesson_carries_over_as_far_as_the_last_moves_agree() {
        let corrections = taught(clues(Color::Black, "h8 h9 i8"));
        let learnt = ["h8 h9 i8", "c3 h9 i8", "c3 d4 i8", "h8 h9 j8"]
            .map(|moves| corrections.of(clues(Color::Black, moves)));
        assert!((80..100).contains(&learnt[0]) && learnt.is_sorted_by(|a, b| a > b), "{learnt:?}");
        assert_eq!(learnt[3], 0);
        assert_eq!(corrections.of(clues(Color::White, "h8 h9 i8")), 0);
    }

    #[test]
    fn other_moves_that_share_its_slots_learn_nothing_from_it() {
        let lesson = clues(Color::Black, "h8 h9 i8");
        assert_eq!(taught(lesson).of(Clues(lesson.0.map(|clue| clue ^ 1 << 20))), 0);
    }

    #[test]
    fn a_lesson_fades_until_it_is_cleared() {
        let lesson = clues(Color::Black, "h8 h9 i8");
        let mut corrections = taught(lesson);
        let half = corrections.of(lesson) / 2;
        corrections.fade(8);
        assert!(corrections.of(lesson).abs_diff(half) <= 1);
        corrections.clear();
        assert_eq!(corrections.of(lesson), 0);
    }

    #[test]
    fn proofs_without_end_leave_a_correction_bounded() {
        let (corrections, taught) = (Corrections::new(), clues(Color::White, "h8 h9 i8"));
        let parameters = Parameters::default();
        for _ in 0..10_000 {
            corrections.learn(taught, -30_000, 100 * PLY, &parameters);
        }
        let bound = -2 * KINDS as i32 * parameters.correct_limit;
        assert!((bound..bound + 5).contains(&corrections.of(taught)));
    }
}

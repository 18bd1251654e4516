//! The linear evaluation: a value for positions and a policy for moves, over per-point pattern
//! combinations. The weights are data; `feature` lists what they stand for.

pub mod feature;
#[cfg(any(test, feature = "lab"))]
pub mod plain;
mod score;
pub mod weights;

use std::sync::Arc;

use feature::{Initiative, Side, Stance};
pub use score::Score;
use weights::VALUE_SCALE;
pub use weights::{POLICY_BIT, Weights};

use crate::board::{Color, Point};
use crate::position::{Combination, MAX_PLY, Position, Variant};
use crate::solve::Pressure;

impl From<Pressure> for Stance {
    fn from(pressure: Pressure) -> Self {
        match pressure {
            Pressure::None => Self::Free,
            Pressure::Vcf => Self::FacingVcf,
            Pressure::Three | Pressure::Four => Self::FacingThree,
        }
    }
}

/// The points' weights in one position, summed for each side to move.
#[derive(Clone, Copy)]
struct Sums {
    key: u64,
    by_mover: [i32; 2],
}

/// Follows one position. It catches up from the position's change log only when a value is wanted,
/// so moves that lead to a proof or a table hit cost it nothing.
pub struct Evaluator {
    weights: Arc<Weights>,
    sums: [Sums; MAX_PLY + 1],
}

impl Evaluator {
    /// `position` must stand at its setup.
    pub fn new<V: Variant>(weights: Arc<Weights>, position: &Position<V>) -> Self {
        debug_assert_eq!(position.ply(), 0);
        let mut by_mover = [0; 2];
        for point in position.empty_points().iter() {
            let new = Color::BOTH.map(|color| position.combination(point, color));
            by_mover = exchange(&weights, by_mover, Default::default(), new);
        }
        Self { weights, sums: [Sums { key: position.key(), by_mover }; MAX_PLY + 1] }
    }

    pub fn value<V: Variant>(&mut self, position: &Position<V>) -> Score {
        let (us, now) = (position.to_move(), position.ply());
        let known = (1..=now).rfind(|&ply| self.sums[ply].key == position.key_at(ply)).unwrap_or(0);
        let mut by_mover = self.sums[known].by_mover;
        for ply in known + 1..=now {
            for change in position.changes_at(ply) {
                by_mover = exchange(&self.weights, by_mover, change.old.combinations, change.new);
            }
            self.sums[ply] = Sums { key: position.key_at(ply), by_mover };
        }
        let initiative = Initiative::new(position.threats(us), position.threats(!us));
        let sum = by_mover[us] + i32::from(self.weights.initiative[us][initiative.0]);
        Score::estimate(sum / VALUE_SCALE)
    }

    /// Scores the moves of `position`, in [`POLICY_BIT`]s of likelihood.
    #[inline(always)]
    pub fn policy<V: Variant>(
        &self,
        position: &Position<V>,
        stance: Stance,
    ) -> impl Fn(Point) -> i32 {
        let us = position.to_move();
        let weights = &self.weights.policy[us][stance as usize];
        let [last, before] = position.recent_moves();
        let (theirs, ours) =
            (weights.follows(Side::Theirs, last), weights.follows(Side::Ours, before));
        #[inline(always)]
        move |point| {
            i32::from(weights.moves[Side::Ours as usize][position.combination(point, us).index()])
                + i32::from(
                    weights.moves[Side::Theirs as usize][position.combination(point, !us).index()],
                )
                + i32::from(ours[point.index()])
                + i32::from(theirs[point.index()])
        }
    }
}

#[inline(always)]
fn exchange(
    weights: &Weights,
    sums: [i32; 2],
    old: [Combination; 2],
    new: [Combination; 2],
) -> [i32; 2] {
    let [black, white] = &weights.points;
    let added = [black[new[0].index()], white[new[1].index()]];
    let removed = [black[old[0].index()], white[old[1].index()]];
    [0, 1].map(|i| sums[i] + (added[0][i] + added[1][i]) - (removed[0][i] + removed[1][i]))
}

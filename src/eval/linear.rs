//! The linear value and policy. `feature` lists what the weights stand for.

use std::array::from_fn;
use std::sync::Arc;

use super::feature::{Initiative, Side, Stance, Tempo};
use super::weights::{Lanes, VALUE_SCALE, lane};
use super::{Score, Weights};
use crate::board::{Color, Point};
use crate::position::{Combination, FastPosition, MAX_PLY, Variant};

/// The points' weights in one position, summed.
#[derive(Clone, Copy)]
struct Sums {
    key: u64,
    lanes: Lanes<i32>,
}

/// Follows one position. It catches up from the position's change log only when a value is wanted,
/// so moves that lead to a proof or a table hit cost it nothing.
pub struct Linear {
    weights: Arc<Weights>,
    sums: [Sums; MAX_PLY + 1],
}

impl Linear {
    /// `position` must stand at its setup.
    pub fn new<V: Variant>(weights: Arc<Weights>, position: &FastPosition<V>) -> Self {
        assert_eq!(position.ply(), 0);
        let mut lanes = Lanes::default();
        for point in position.empty_points().iter() {
            let new = Color::BOTH.map(|color| position.combination(point, color));
            exchange(&weights, &mut lanes, [(Default::default(), new)]);
        }
        Self { weights, sums: [Sums { key: position.key(), lanes }; MAX_PLY + 1] }
    }

    pub fn value<V: Variant>(&mut self, position: &FastPosition<V>) -> Score {
        position.kernels().run(
            #[inline(always)]
            || self.follow(position),
        )
    }

    #[inline(always)]
    fn follow<V: Variant>(&mut self, position: &FastPosition<V>) -> Score {
        let (us, now) = (position.to_move(), position.ply());
        let known = (1..=now).rfind(|&ply| self.sums[ply].key == position.key_at(ply)).unwrap_or(0);
        let mut lanes = self.sums[known].lanes;
        for ply in known + 1..=now {
            let changes = position.changes_at(ply).iter();
            exchange(
                &self.weights,
                &mut lanes,
                changes.map(|change| (change.old.combinations, change.new)),
            );
            self.sums[ply] = Sums { key: position.key_at(ply), lanes };
        }
        let (ours, theirs) = (position.threats(us), position.threats(!us));
        let sum = lanes[lane(us, Tempo::new(ours, theirs))]
            + i32::from(self.weights.initiative[us][Initiative::new(ours, theirs).0]);
        Score::estimate(sum / VALUE_SCALE)
    }

    /// Scores the moves of `position`, in [`super::POLICY_BIT`]s of likelihood.
    #[inline(always)]
    pub fn policy<V: Variant>(
        &self,
        position: &FastPosition<V>,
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

/// Adds to `sums` the effect of some points changing their combinations from old to new. One move
/// changes too few points to overflow the narrow lanes.
#[inline(always)]
fn exchange(
    weights: &Weights,
    sums: &mut Lanes<i32>,
    changes: impl IntoIterator<Item = ([Combination; 2], [Combination; 2])>,
) {
    let [black, white] = &weights.points;
    let add = |a: Lanes<i16>, b: Lanes<i16>| -> Lanes<i16> { from_fn(|i| a[i].wrapping_add(b[i])) };
    let of_point = |both: [Combination; 2]| add(black[both[0].index()], white[both[1].index()]);
    let (mut added, mut removed) = Default::default();
    for (old, new) in changes {
        (added, removed) = (add(added, of_point(new)), add(removed, of_point(old)));
    }
    *sums = from_fn(|i| sums[i] + i32::from(added[i].wrapping_sub(removed[i])));
}

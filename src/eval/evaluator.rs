//! The one place where the linear weights and the network are joined.

use std::sync::Arc;

use super::feature::Stance;
use super::network::Follower;
use super::{Linear, Network, Picker, Score};
use crate::board::{Point, PointSet};
use crate::position::{FastPosition, Variant};

/// Which policy ranks the moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// The linear one alone.
    Rough,
    /// That, with the network's correction to the likely moves.
    Full,
}

/// Values and ranks for one position, which it follows through its moves.
pub struct Evaluator {
    linear: Linear,
    network: Follower,
}

impl Evaluator {
    /// `position` must stand at its setup.
    pub fn new<V: Variant>(network: &Arc<Network>, position: &FastPosition<V>) -> Self {
        Self {
            linear: Linear::new(network.weights(position.rule()), position),
            network: Follower::new(Arc::clone(network), position),
        }
    }

    /// The static value for the side to move.
    pub fn value<V: Variant>(&mut self, position: &FastPosition<V>) -> Score {
        self.value_unless(position, |_| false)
    }

    /// The same, unless the caller finds that the linear value, which costs far less, `is_enough`.
    #[inline(always)]
    pub fn value_unless<V: Variant>(
        &mut self,
        position: &FastPosition<V>,
        is_enough: impl FnOnce(Score) -> bool,
    ) -> Score {
        let linear = self.linear.value(position);
        if is_enough(linear) { linear } else { self.network.value(position, linear) }
    }

    /// Fills `picker` with `points`, each scored by the policy plus its `bonus`.
    #[inline(always)]
    pub fn rank<V: Variant>(
        &mut self,
        picker: &mut Picker,
        position: &FastPosition<V>,
        (points, stance): (&PointSet, Stance),
        care: Care,
        bonus: impl Fn(Point) -> i32,
    ) {
        if care == Care::Full && !self.network.has_valued(position) {
            self.value(position);
        }
        let policy = self.linear.policy(position, stance);
        picker.fill(
            points,
            #[inline(always)]
            |point| policy(point) + bonus(point),
        );
        if care == Care::Full {
            picker.refine(
                #[inline(always)]
                |vectors, moves, mut corrections| {
                    let add = |index, correction| corrections.add(index, correction);
                    self.network.policy(vectors, position, (moves, stance), add);
                },
            );
        }
    }
}

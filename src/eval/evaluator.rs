//! The one place where the linear weights and the network are joined.

use std::sync::Arc;

use super::feature::Stance;
use super::network::Follower;
use super::{Linear, Network, Picker, Refinement, Score};
use crate::board::{Point, PointSet};
use crate::position::{FastPosition, Variant};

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
        let linear = self.linear_value(position);
        self.corrected_value(position, linear)
    }

    /// The first step towards it, which costs far less than the second.
    #[inline(always)]
    pub fn linear_value<V: Variant>(&mut self, position: &FastPosition<V>) -> Score {
        self.linear.value(position)
    }

    /// The second step: the network's correction of the position's `linear` value.
    #[inline(always)]
    pub fn corrected_value<V: Variant>(
        &mut self,
        position: &FastPosition<V>,
        linear: Score,
    ) -> Score {
        self.network.value(position, linear)
    }

    /// Fills `picker` with `points`, each scored by the linear policy plus its `bonus`.
    #[inline(always)]
    pub fn rank<V: Variant>(
        &self,
        picker: &mut Picker,
        position: &FastPosition<V>,
        (points, stance): (&PointSet, Stance),
        bonus: impl Fn(Point) -> i32,
    ) {
        let policy = self.linear.policy(position, stance);
        picker.fill(
            points,
            #[inline(always)]
            move |point| policy(point) + bonus(point),
        );
    }

    /// Then corrects its likely moves by the network. Returns the corrections, if they are few
    /// enough to keep for [`Picker::refine_again`].
    #[inline(always)]
    pub fn refine<V: Variant>(
        &mut self,
        picker: &mut Picker,
        position: &FastPosition<V>,
        stance: Stance,
    ) -> Option<Refinement> {
        let mut refinement = None;
        picker.refine(
            #[inline(always)]
            |vectors, moves, mut corrections| {
                if !self.network.has_valued(position) {
                    self.value(position);
                }
                let mut kept = Refinement::default();
                self.network.policy(vectors, position, (moves, stance), |index, correction| {
                    let added = corrections.add(index, correction);
                    kept.get_mut(index).into_iter().for_each(|kept| *kept = added);
                });
                refinement = (moves.len() <= kept.len()).then_some(kept);
            },
        );
        refinement
    }
}

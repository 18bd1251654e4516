//! The one place where the linear weights and the network are joined.

use std::sync::Arc;

use super::feature::Stance;
use super::memo::{Memo, Values};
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
    memo: Memo,
}

impl Evaluator {
    /// `position` must stand at its setup.
    pub fn new<V: Variant>(network: &Arc<Network>, position: &FastPosition<V>) -> Self {
        Self {
            linear: Linear::new(network.weights(position.rule()), position),
            network: Follower::new(Arc::clone(network), position),
            memo: Memo::new(),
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
        if let Some(Values { linear, full }) = self.memo.get(position.key()) {
            return if is_enough(linear) { linear } else { full };
        }
        let linear = self.linear.value(position);
        if is_enough(linear) { linear } else { self.ask_network(position, linear) }
    }

    #[inline(always)]
    fn ask_network<V: Variant>(&mut self, position: &FastPosition<V>, linear: Score) -> Score {
        let full = self.network.value(position, linear);
        self.memo.put(position.key(), Values { linear, full });
        full
    }

    /// Gets ready to value the position with this `key`.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.memo.prefetch(key);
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
            let linear = self.linear.value(position);
            self.ask_network(position, linear);
        }
        let policy = self.linear.policy(position, stance);
        picker.fill(
            points,
            #[inline(always)]
            move |point| policy(point) + bonus(point),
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

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kernels::Kernels;
    use crate::position::Gomoku;
    use crate::position::tests::random_setup;
    use crate::rules::Rule;

    #[test]
    fn a_position_met_again_has_the_values_that_are_worked_out_afresh() {
        let (mut rng, network) = (StdRng::seed_from_u64(6), Network::embedded());
        let setup = random_setup(Rule::Freestyle, &mut rng);
        let mut position = FastPosition::<Gomoku>::new(&setup, Kernels::detect());
        let [mut evaluator, mut plain] = [(); 2].map(|()| Evaluator::new(&network, &position));
        let (points, mut met_again) = (position.empty_points().iter().sample(&mut rng, 6), 0);
        for _ in 0..500 {
            match points.choose(&mut rng).filter(|&&it| position.empty_points().contains(it)) {
                Some(&point) => position.make(point),
                None => position.undo(),
            }
            met_again += usize::from(evaluator.memo.get(position.key()).is_some());
            let linear = plain.linear.value(&position);
            assert_eq!(evaluator.value_unless(&position, |_| true), linear);
            assert_eq!(evaluator.value(&position), plain.network.value(&position, linear));
        }
        assert!((100..490).contains(&met_again), "{met_again}");
    }
}

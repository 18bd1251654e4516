//! The evaluation as lists of features: what the trainer fits, and the fast path's plain twin.

use super::feature::{Distance, Feature, Initiative, Side, Stance, Tempo};
use crate::board::Point;
use crate::position::{Combination, FastPosition, Variant};

fn combinations<V: Variant>(position: &FastPosition<V>, point: Point) -> [(Side, usize); 2] {
    let us = position.to_move();
    [(Side::Ours, us), (Side::Theirs, !us)]
        .map(|(side, color)| (side, position.combination(point, color).index()))
}

/// The features whose weights sum to the position's value. A point that is dead on every line
/// counts as an occupied one does: not at all.
pub fn value_features<V: Variant>(position: &FastPosition<V>) -> impl Iterator<Item = Feature> {
    let us = position.to_move();
    let (ours, theirs) = (position.threats(us), position.threats(!us));
    (position.empty_points().iter())
        .flat_map(|point| combinations(position, point))
        .filter(|&(_, combination)| combination != Combination::default().index())
        .map(move |(side, combination)| Feature::Point(Tempo::new(ours, theirs), side, combination))
        .chain([Feature::Initiative(Initiative::new(ours, theirs))])
}

/// The features whose weights sum to a move's policy score.
pub fn move_features<V: Variant>(
    position: &FastPosition<V>,
    stance: Stance,
    point: Point,
) -> impl Iterator<Item = Feature> {
    let follows = move |(side, stone): (Side, Option<Point>)| {
        let distance = Distance::new(
            point.column().abs_diff(stone?.column()),
            point.row().abs_diff(stone?.row()),
        );
        Some(Feature::Follows(stance, side, distance))
    };
    let makes =
        combinations(position, point).map(|(side, index)| Feature::Move(stance, side, index));
    let recent = [Side::Theirs, Side::Ours].into_iter().zip(position.recent_moves());
    makes.into_iter().chain(recent.filter_map(follows))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use rand::prelude::*;

    use super::*;
    use crate::eval::weights::{HEADER, VALUE_SCALE, WeightsError};
    use crate::eval::{Linear, Score, Weights};
    use crate::kernels::Kernels;
    use crate::position::tests::{random_setup, wander};
    use crate::position::with_variant;
    use crate::rules::Rule;

    #[test]
    fn the_incremental_evaluation_is_the_sum_of_its_features() {
        let mut rng = StdRng::seed_from_u64(3);
        let mut stored: Vec<i16> =
            (0..2 * Feature::COUNT).map(|_| rng.random_range(-99..99)).collect();
        for (colour, side) in
            [0, Feature::COUNT].into_iter().flat_map(|c| Side::BOTH.map(|s| (c, s)))
        {
            Tempo::ALL
                .into_iter()
                .for_each(|tempo| stored[colour + Feature::Point(tempo, side, 0).index()] = 0);
        }
        let bytes = HEADER.iter().copied().chain(stored.iter().flat_map(|w| w.to_le_bytes()));
        let weights = Arc::new(Weights::from_bytes(&bytes.collect::<Vec<_>>()).unwrap());
        for rule in Rule::ALL.repeat(4) {
            with_variant!(rule, V => {
                let mut position = FastPosition::<V>::new(&random_setup(rule, &mut rng), Kernels::detect());
                let mut linear = Linear::new(weights.clone(), &position);
                for _ in 0..40 {
                    (0..rng.random_range(1..4)).for_each(|_| wander(&mut position, &mut rng));
                    let own = &stored[position.to_move() as usize * Feature::COUNT..];
                    let weight = |feature: Feature| i32::from(own[feature.index()]);
                    let sum: i32 = value_features(&position).map(weight).sum();
                    assert_eq!(linear.value(&position), Score::estimate(sum / VALUE_SCALE));
                    let stance = *Stance::ALL.choose(&mut rng).unwrap();
                    for point in position.empty_points().iter() {
                        let sum: i32 = move_features(&position, stance, point).map(weight).sum();
                        assert_eq!(linear.policy(&position, stance)(point), sum);
                    }
                }
            });
        }
    }

    #[test]
    fn damaged_weights_are_refused() {
        assert_eq!(Weights::from_bytes(b"cinque weights 2").err(), Some(WeightsError::Header));
        let short = [HEADER, &[0; 10]].concat();
        assert_eq!(Weights::from_bytes(&short).err(), Some(WeightsError::Length(10)));
    }
}

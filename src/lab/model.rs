//! Weights as the trainer holds them, in natural logarithms of odds, to and from the engine's files.

use std::path::Path;

use anyhow::Context;

use crate::eval::feature::{Feature, Initiative, Side, Stance, Tempo};
use crate::eval::weights::{HEADER, VALUE_SCALE};
use crate::eval::{POLICY_BIT, Score, Weights};
use crate::position::{Combination, Shape, Threats};

/// The stored number that stands for a weight of one.
fn unit(feature: usize) -> f32 {
    if feature < Feature::Move(Stance::ALL[0], Side::Ours, 0).index() {
        (Score::PER_LOGIT * VALUE_SCALE) as f32
    } else {
        POLICY_BIT as f32 / std::f32::consts::LN_2
    }
}

/// A weights file with one set of weights for both colours, or one for each.
pub fn to_bytes(sets: &[Vec<f32>]) -> Vec<u8> {
    let weights = sets.iter().flat_map(|set| set.iter().enumerate());
    let bytes = weights
        .flat_map(|(feature, weight)| ((weight * unit(feature)).round() as i16).to_le_bytes());
    HEADER.iter().copied().chain(bytes).collect()
}

/// The weights for black to move and for white, from what follows a file's header.
pub fn from_body(body: &[u8]) -> [Vec<f32>; 2] {
    let mut words = body.as_chunks().0.iter().cycle();
    let weight = |(feature, &word)| f32::from(i16::from_le_bytes(word)) / unit(feature);
    [(); 2].map(|()| (0..Feature::COUNT).zip(&mut words).map(weight).collect())
}

pub fn read(path: &Path) -> anyhow::Result<[Vec<f32>; 2]> {
    let read = || {
        let bytes = std::fs::read(path)?;
        Weights::from_bytes(&bytes)?;
        anyhow::Ok(from_body(&bytes[HEADER.len()..]))
    };
    read().with_context(|| path.display().to_string())
}

/// Rough weights for the first round of self-play: each tier of shape is worth a few of the last.
pub fn seed() -> Vec<f32> {
    let worth = |shape: Shape| match shape {
        Shape::Dead | Shape::ClosedOne | Shape::OpenOne | Shape::Foul => 0.0,
        Shape::ClosedTwo | Shape::RoomyClosedTwo => 0.3,
        Shape::NarrowOpenTwo | Shape::OpenTwo | Shape::WideOpenTwo => 1.0,
        Shape::ClosedThree | Shape::RoomyClosedThree => 1.1,
        Shape::OpenThree | Shape::WideOpenThree | Shape::Four => 2.2,
        Shape::OpenFour | Shape::Five => 4.0,
    };
    let mut weights = vec![0.0; Feature::COUNT];
    for (index, shapes) in Combination::all_shapes().enumerate() {
        let sum: f32 = shapes.into_iter().map(worth).sum();
        for tempo in Tempo::ALL {
            weights[Feature::Point(tempo, Side::Ours, index).index()] = 0.014 * sum * sum;
            weights[Feature::Point(tempo, Side::Theirs, index).index()] = -0.010 * sum * sum;
        }
        for stance in Stance::ALL {
            weights[Feature::Move(stance, Side::Ours, index).index()] = 1.1 * sum;
            weights[Feature::Move(stance, Side::Theirs, index).index()] = 0.9 * sum;
        }
    }
    weights[Feature::Initiative(Initiative::new(Threats::NONE, Threats::NONE)).index()] = 0.1;
    weights
}

//! How hard a puzzle looks to the engine.
//!
//! The weights are a choice of scale, which puts a win in two near 950 and a long, unnatural
//! win by threats above 2,000. They were not fitted to anybody's results.

use crate::engine::Engine;
use crate::proof::Proof;
use crate::prover::Reach;

const BASE: f64 = 500.0;
const FOR_EACH_MOVE: f64 = 90.0;
/// A three leaves the defender a choice, and each reply has to be read.
const FOR_THREATS: f64 = 200.0;
const FOR_EACH_BIT_OF_SURPRISE: f64 = 45.0;
/// A move that the policy leaves out, or nearly, counts as this likely.
const LEAST_PROBABILITY: f64 = 1.0 / 256.0;
const MOST: f64 = 3000.0;

pub fn estimate(proof: &Proof, kind: Reach, moves: usize, engine: &mut Engine) -> u32 {
    let threats = if kind == Reach::Fours { 0.0 } else { FOR_THREATS };
    let surprise = FOR_EACH_BIT_OF_SURPRISE * surprise(proof, engine);
    let points = BASE + FOR_EACH_MOVE * moves as f64 + threats + surprise;
    (points.min(MOST) / 10.0).round() as u32 * 10
}

/// How unlikely the policy finds the winner's moves of the main line, in bits.
fn surprise(proof: &Proof, engine: &mut Engine) -> f64 {
    let (mut game, mut bits) = (proof.position().clone(), 0.0);
    for point in proof.main_line() {
        if game.to_move() == proof.position().to_move() {
            let policy = engine.policy(&game).unwrap_or_default();
            let probability = policy.iter().find(|it| it.0 == point).map_or(0.0, |it| it.1);
            bits -= probability.max(LEAST_PROBABILITY).log2();
        }
        if game.play(point).is_err() {
            break;
        }
    }
    bits
}

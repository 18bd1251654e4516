//! A position, and all that it teaches the network.

use super::rivals::{self, Rival};
use super::scene::Scene;
use crate::board::Point;
use crate::eval::feature::Stance;
use crate::eval::network::REFINED_WITHIN;
use crate::eval::{Linear, POLICY_BIT};
use crate::lab::samples::{Labelled, Sample};
use crate::position::{FastPosition, Shapes, Variant};
use crate::threats::Vcf;

/// A move that is likely enough for the network to judge it. Pairs are for us and for them.
pub struct Candidate {
    pub point: Point,
    pub shapes: [Shapes; 2],
    pub linear: f32,
}

pub struct Example {
    pub scene: Scene,
    pub win_chance: f32,
    pub stance: Stance,
    /// Empty if there is no choice. Their linear logits are relative to the likeliest's.
    pub candidates: Box<[Candidate]>,
    /// The summed odds of the other moves.
    pub other_odds: f32,
    /// The best move's place among the candidates, or else its logit.
    pub best: Result<usize, f32>,
    /// None, or the best move and those that it beat.
    pub rivals: Box<[Rival]>,
}

impl Sample for Example {
    fn new<V: Variant>(
        position: &mut FastPosition<V>,
        (linear, vcf): (&mut Linear, &mut Vcf),
        labelled: &Labelled,
    ) -> Self {
        let sides = [position.to_move(), !position.to_move()];
        let policy = linear.policy(position, labelled.stance);
        let top = labelled.moves.iter().map(|&point| policy(point)).max().unwrap_or(0);
        let logit =
            |point| (policy(point) - top) as f32 / POLICY_BIT as f32 * std::f32::consts::LN_2;
        let (likely, others): (Vec<Point>, Vec<Point>) =
            labelled.moves.iter().partition(|&&point| policy(point) >= top - REFINED_WITHIN);
        let candidate = |&point: &Point| Candidate {
            point,
            shapes: sides.map(|color| position.shapes(point, color)),
            linear: logit(point),
        };
        let candidates: Box<[_]> = likely.iter().map(candidate).collect();
        let other_odds = others.iter().map(|&point| logit(point).exp()).sum();
        let best = match labelled.moves.first() {
            Some(&best) if likely[0] != best => Err(logit(best)),
            _ => Ok(0),
        };
        drop(policy);
        let rivals = match labelled.is_contested && best.is_ok() {
            true => rivals::find(position, (linear, vcf), &candidates),
            false => Box::default(),
        };
        let Labelled { win_chance, stance, .. } = *labelled;
        let scene = Scene::new(position, linear);
        Self { scene, win_chance, stance, candidates, other_odds, best, rivals }
    }
}

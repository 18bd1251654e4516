//! A search compares the positions that sibling moves lead to, but games hold only the best move's.
//! So the value also learns to put that position above those of the likeliest other moves.

use arrayvec::ArrayVec;

use super::example::Candidate;
use super::lanes::ZERO;
use super::model::Model;
use super::scene::Scene;
use super::value;
use crate::eval::Linear;
use crate::eval::network::layout::HIDDEN;
use crate::lab::samples::replies_if_evaluated;
use crate::position::{FastPosition, Variant};
use crate::threats::Vcf;

/// The most moves that are compared, the best among them.
const MOST: usize = 3;
/// They are sought among so many of the likeliest, since threats decide what follows some.
const SOUGHT: usize = MOST + 3;
/// What a logit of value, and one of the linear policy, adds to a move's log-odds of being the best.
pub const PER_VALUE: f32 = 2.5;
const PER_POLICY: f32 = 0.3;

pub struct Rival {
    /// The position after the move.
    pub scene: Scene,
    /// The move's log-odds before its value is known.
    pub prior: f32,
}

/// The best move, which is the first of `candidates`, and then the likeliest others. None unless it
/// is as likely as they are: the value would learn to favour unlikely moves.
pub fn find<V: Variant>(
    position: &mut FastPosition<V>,
    (linear, vcf): (&mut Linear, &mut Vcf),
    candidates: &[Candidate],
) -> Box<[Rival]> {
    let mut likeliest = Vec::from_iter(candidates);
    // The keys break ties without regard to which move is the best.
    let key = |candidate: &Candidate| position.key_after(candidate.point);
    likeliest.sort_by(|a, b| b.linear.total_cmp(&a.linear).then_with(|| key(a).cmp(&key(b))));
    likeliest.truncate(SOUGHT);
    let is_best = |candidate: &&Candidate| candidate.point == candidates[0].point;
    if !likeliest.iter().any(is_best) {
        return Box::default();
    }
    let is_evaluated = |candidate: &&Candidate| {
        position.make(candidate.point);
        let replies = replies_if_evaluated(position, vcf);
        position.undo();
        replies.is_some()
    };
    let mut moves: ArrayVec<_, MOST> =
        likeliest.into_iter().filter(is_evaluated).take(MOST).collect();
    match moves.iter().position(is_best) {
        Some(best) if moves.len() > 1 => moves.swap(0, best),
        _ => return Box::default(),
    }
    let rival = |candidate: &Candidate| {
        position.make(candidate.point);
        let scene = Scene::new(position, linear);
        position.undo();
        Rival { scene, prior: PER_POLICY * candidate.linear }
    };
    moves.into_iter().map(rival).collect()
}

/// What one comparison's forward pass leaves for the backward one.
#[derive(Default)]
pub struct Pass {
    values: [value::Pass; MOST],
    probabilities: [f32; MOST],
}

impl Pass {
    /// The probability that the values give to the best move.
    #[inline(always)]
    pub fn forward(&mut self, model: &Model, rivals: &[Rival], shift: [usize; 2]) -> f32 {
        let mut logits = [f32::NEG_INFINITY; MOST];
        for ((rival, pass), logit) in rivals.iter().zip(&mut self.values).zip(&mut logits) {
            // The value is the opponent's, who moves next.
            *logit = rival.prior - PER_VALUE * pass.forward(model, &rival.scene, shift);
        }
        let top = logits.into_iter().fold(f32::NEG_INFINITY, f32::max);
        let odds = logits.map(|logit| (logit - top).exp());
        let total: f32 = odds.iter().sum();
        self.probabilities = odds.map(|odds| odds / total);
        self.probabilities[0]
    }

    /// Adds to `slopes` those of `weight` times the cross-entropy.
    #[inline(always)]
    pub fn backward(&mut self, model: &Model, rivals: &[Rival], weight: f32, slopes: &mut Model) {
        for (index, (rival, pass)) in rivals.iter().zip(&mut self.values).enumerate() {
            let at_value = weight * PER_VALUE * (f32::from(index == 0) - self.probabilities[index]);
            pass.backward(model, &rival.scene, (at_value, [ZERO; HIDDEN]), slopes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::eval::Network;
    use crate::kernels::Kernels;
    use crate::notation::{parse_game, parse_points};
    use crate::position::with_variant;
    use crate::rules::{Rule, Setup};

    /// The logits of the rivals among `moves`, whose first is the best. Black's h11 makes a four.
    fn chosen(moves: &str, logits: [f32; 5]) -> Vec<f32> {
        let game = parse_game(Rule::Freestyle, Size::USUAL, "h8 h7 h9 a1 h10 a15").unwrap();
        with_variant!(Rule::Freestyle, V => {
            let position = &mut FastPosition::<V>::new(&Setup::from(&game), Kernels::detect());
            let linear = &mut Linear::new(Network::embedded().weights(Rule::Freestyle), position);
            let candidate = |(point, linear)| Candidate { point, shapes: Default::default(), linear };
            let candidates = Vec::from_iter(parse_points(moves).unwrap().into_iter().zip(logits).map(candidate));
            let rivals = find(position, (linear, &mut Vcf::default()), &candidates);
            assert_eq!(position.ply(), 0);
            rivals.iter().map(|rival| (rival.prior / PER_POLICY).round()).collect()
        })
    }

    #[test]
    fn the_best_move_meets_the_likeliest_others_that_lead_to_a_value() {
        assert_eq!(chosen("c3 h11 d12 m5 n12", [-2.0, 0.0, -1.0, -4.0, -3.0]), [-2.0, -1.0, -3.0]);
    }

    #[test]
    fn a_best_move_that_is_unlikely_or_forcing_has_no_rivals() {
        assert!(chosen("c3 e2 d12 m5 n12", [-4.0, 0.0, -1.0, -2.0, -3.0]).is_empty());
        assert!(chosen("h11 c3 d12 m5 n12", [0.0, -1.0, -2.0, -3.0, -4.0]).is_empty());
    }
}

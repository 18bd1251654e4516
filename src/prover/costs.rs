//! The estimates that steer the search. A cost stands for the work of a proof, and only ratios of
//! costs matter.

use crate::eval::{POLICY_BIT, Score};
use crate::position::Threats;

/// The search stays with a move until it costs this many times the next best.
pub const PATIENCE: f32 = 1.5;

/// The cost of a position with this value for the attacker.
pub fn of_value(value: Score) -> f32 {
    (-(value.points() as f32).clamp(-1000.0, 1500.0) / 300.0).exp2()
}

fn bits(surprise: i32) -> f32 {
    (surprise as f32 / POLICY_BIT as f32).min(20.0)
}

/// Added to the policy of a move that makes these threats, and that a similar proof may play.
pub fn attack_bonus(threats: Threats, is_modelled: bool) -> i32 {
    let for_threats = match threats {
        Threats::NONE => 0.0,
        _ if threats.any_of(Threats::FOURS) => 0.5,
        _ => 1.5,
    };
    ((for_threats + if is_modelled { 3.0 } else { 0.0 }) * POLICY_BIT as f32) as i32
}

/// The lasting weight of an attacking move that the policy finds this surprising.
pub fn attack_weight(surprise: i32) -> f32 {
    (0.1 + 0.3 * bits(surprise)).exp2()
}

/// How much dearer than its position such a move is thought to be, until it is tried.
pub fn untried_attack(surprise: i32) -> f32 {
    (0.4 * bits(surprise)).exp2()
}

/// The share of its position's cost that an untried reply has.
pub fn untried_reply(surprise: i32) -> f32 {
    (-0.4 * bits(surprise)).exp2()
}

/// The weight of each reply to a quiet move. Each of the defender's fours repeats all the replies.
pub fn quiet_weight(fours: usize) -> f32 {
    4.0 * (1.0 + 0.5 * fours as f32)
}

//! How well an evaluation predicts the labels of some positions.

use std::fmt;

#[derive(Clone, Copy, Default, serde::Deserialize)]
pub struct Losses {
    positions: f64,
    value: f64,
    choices: f64,
    policy: f64,
    best_first: f64,
    comparisons: f64,
    rivals: f64,
}

impl Losses {
    pub fn add_value(&mut self, chance: f32, label: f32) {
        let chance = chance.clamp(1e-6, 1.0 - 1e-6);
        self.positions += 1.0;
        self.value -= f64::from(label * chance.ln() + (1.0 - label) * (1.0 - chance).ln());
    }

    /// For a position in which the policy gave the best move this `probability`.
    pub fn add_choice(&mut self, probability: f32, is_first: bool) {
        self.choices += 1.0;
        self.policy -= f64::from(probability.ln());
        self.best_first += f64::from(is_first);
    }

    /// For a position in which the values after some moves gave the best this `probability`.
    pub fn add_comparison(&mut self, probability: f32) {
        self.comparisons += 1.0;
        self.rivals -= f64::from(probability.max(f32::MIN_POSITIVE).ln());
    }

    pub fn positions(&self) -> f64 {
        self.positions
    }

    /// The mean cross-entropies of the value and of the policy.
    pub fn means(&self) -> (f64, f64) {
        (self.value / self.positions, self.policy / self.choices)
    }

    /// The mean cross-entropy of the comparisons, if there were any.
    pub fn of_rivals(&self) -> Option<f64> {
        (self.comparisons > 0.0).then(|| self.rivals / self.comparisons)
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            positions: self.positions + other.positions,
            value: self.value + other.value,
            choices: self.choices + other.choices,
            policy: self.policy + other.policy,
            best_first: self.best_first + other.best_first,
            comparisons: self.comparisons + other.comparisons,
            rivals: self.rivals + other.rivals,
        }
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((value, policy), first) = (self.means(), 100.0 * self.best_first / self.choices);
        write!(f, "value loss {value:.4}, policy loss {policy:.4}, best move first {first:.1}%")?;
        self.of_rivals().map_or(Ok(()), |rivals| write!(f, ", rivals' loss {rivals:.4}"))
    }
}

//! One thread's passes over examples: the losses, and their slopes.

use super::example::Example;
use super::lanes::ZERO;
use super::model::Model;
use super::{policy, rivals, value};
use crate::eval::network::layout::{HIDDEN, PATCH_SIDE, ROWS};
use crate::kernels::Kernels;
use crate::lab::losses::Losses;
use crate::lab::samples::logistic;

/// The policy's share of the loss, against the value's. Its slopes are far larger, and with a larger
/// share they drown the value's in the layers that both use.
pub const POLICY_WEIGHT: f32 = 0.03;
/// The share of the loss that the [`rivals`] have.
pub const RIVALS_WEIGHT: f32 = 0.1;
/// The numbers of [`emphasis`].
pub const EMPHASIS: [f32; 3] = [0.01, 0.2, 0.6];

/// How much a position's value counts, given the `error` in its winning chance. A search seeks out
/// the positions that are valued worst, so one large error costs more than many small ones.
#[inline(always)]
pub fn emphasis(error: f32) -> f32 {
    let [least, usual, power] = EMPHASIS;
    ((error.abs() + least) / usual).powf(power)
}

pub struct Learner {
    pub slopes: Model,
    /// Which rows of `slopes` are in use.
    pub touched: Vec<bool>,
    pub value: value::Pass,
    pub policy: policy::Pass,
    rivals: rivals::Pass,
    odds: Vec<f32>,
    kernels: Kernels,
}

impl Learner {
    pub fn new() -> Self {
        Self {
            slopes: Model::zero(),
            touched: vec![false; ROWS],
            value: Default::default(),
            policy: Default::default(),
            rivals: Default::default(),
            odds: Vec::new(),
            kernels: Kernels::detect(),
        }
    }

    /// The losses on `examples`, with the patches where the engine has them.
    pub fn measure(&mut self, model: &Model, examples: &[Example]) -> Losses {
        let mut losses = Losses::default();
        self.kernels.run_vectors(
            #[inline(always)]
            |_| {
                for example in examples {
                    self.forward(model, example, [0, 0], &mut losses);
                }
            },
        );
        losses
    }

    /// Adds the slopes of `examples`. `turn` varies where their patches lie.
    pub fn learn(&mut self, model: &Model, examples: &[Example], turn: usize) -> Losses {
        let shift = [turn % PATCH_SIDE, turn / PATCH_SIDE % PATCH_SIDE];
        let mut losses = Losses::default();
        self.kernels.run_vectors(
            #[inline(always)]
            |_| {
                for example in examples {
                    let chance = self.forward(model, example, shift, &mut losses);
                    self.backward(model, example, chance);
                }
            },
        );
        losses
    }

    /// Returns the winning chance, and leaves each candidate's probability in `odds`.
    #[inline(always)]
    fn forward(
        &mut self,
        model: &Model,
        example: &Example,
        shift: [usize; 2],
        losses: &mut Losses,
    ) -> f32 {
        let chance = logistic(self.value.forward(model, &example.scene, shift));
        losses.add_value(chance, example.win_chance);
        if !example.candidates.is_empty() {
            self.policy.forward(model, example, &self.value.hidden);
            self.odds.clear();
            self.odds.extend(self.policy.logits.iter().map(|logit| logit.exp()));
            let total = example.other_odds + self.odds.iter().sum::<f32>();
            let best = example.best.map_or_else(f32::exp, |index| self.odds[index]);
            losses.add_choice(best / total, self.odds.iter().all(|&odds| odds <= best));
            self.odds.iter_mut().for_each(|odds| *odds /= total);
        }
        if !example.rivals.is_empty() {
            losses.add_comparison(self.rivals.forward(model, &example.rivals, shift));
        }
        chance
    }

    #[inline(always)]
    fn backward(&mut self, model: &Model, example: &Example, chance: f32) {
        let mut at_hidden = [ZERO; HIDDEN];
        if !example.candidates.is_empty() {
            for (index, odds) in self.odds.iter_mut().enumerate() {
                *odds = POLICY_WEIGHT * (*odds - f32::from(example.best == Ok(index)));
            }
            let known = (&self.value.hidden, self.odds.as_slice());
            at_hidden = self.policy.backward(model, example, known, &mut self.slopes);
        }
        let error = chance - example.win_chance;
        let at_outputs = (emphasis(error) * error, at_hidden);
        self.value.backward(model, &example.scene, at_outputs, &mut self.slopes);
        self.rivals.backward(model, &example.rivals, RIVALS_WEIGHT, &mut self.slopes);
        for scene in example.rivals.iter().map(|rival| &rival.scene).chain([&example.scene]) {
            scene.rows().for_each(|row| self.touched[row] = true);
        }
    }
}

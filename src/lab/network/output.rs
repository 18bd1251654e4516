//! From the hidden layer to the value in floats, forwards and backwards.

use super::lanes::{Lane, ZERO, add_to, clip, dot, scaled, unclip};
use super::matrix::{multiply, unmultiply};
use super::model::Model;
use super::scene::Scene;
use crate::eval::feature::Tempo;
use crate::eval::network::layout::*;

pub type Layer = [Lane; HIDDEN];

/// What one scene's forward pass leaves for the backward one.
#[derive(Default)]
pub struct Pass {
    raw_deep: Layer,
    deep: Layer,
    before_gain: f32,
    gain_root: f32,
}

/// The output weights of the hidden layer, and of the deep one.
pub fn parts(scene: &Scene) -> [Part; 2] {
    let tempo = Tempo::new(scene.threats[0], scene.threats[1]);
    [Part::ValueOutput(tempo), Part::DeepOutput(tempo)]
}

#[inline(always)]
fn weigh(model: &Model, part: Part, layer: &Layer) -> f32 {
    let mut sum = 0.0;
    for (&units, &weights) in layer.iter().zip(model.part(part)) {
        sum += dot(units, weights);
    }
    sum
}

/// Given the slope at the sum of [`weigh`], adds those at its weights and at its layer.
#[inline(always)]
fn unweigh(
    (model, slopes): (&Model, &mut Model),
    part: Part,
    (layer, at_layer): (&Layer, &mut Layer),
    at_sum: f32,
) {
    for lane in 0..HIDDEN {
        add_to(&mut slopes.part_mut(part)[lane], scaled(layer[lane], at_sum));
        add_to(&mut at_layer[lane], scaled(model.part(part)[lane], at_sum));
    }
}

impl Pass {
    /// The value in logits.
    #[inline(always)]
    pub fn forward(&mut self, model: &Model, scene: &Scene, hidden: &Layer) -> f32 {
        self.raw_deep.copy_from_slice(&model.part(Part::DeepBias)[..HIDDEN]);
        multiply(model.part(Part::DeepMatrix), hidden, &mut self.raw_deep);
        for (deep, &raw) in self.deep.iter_mut().zip(&self.raw_deep) {
            *deep = clip(raw, limit::HIDDEN);
        }
        let [of_hidden, of_deep] = parts(scene);
        self.before_gain =
            scene.linear + weigh(model, of_hidden, hidden) + weigh(model, of_deep, &self.deep);
        let root = 1.0 + weigh(model, Part::Gain, hidden) / GAIN_DIVISOR as f32;
        self.gain_root = root.clamp(0.0, limit::GAIN_ROOT as f32);
        self.before_gain * self.gain_root.powi(2)
    }

    /// Adds to `slopes` and to `at_hidden`, given the loss's slope at the value.
    #[inline(always)]
    pub fn backward(
        &self,
        (model, slopes): (&Model, &mut Model),
        scene: &Scene,
        (hidden, at_hidden): (&Layer, &mut Layer),
        at_value: f32,
    ) {
        if self.gain_root < limit::GAIN_ROOT as f32 {
            let at_root = at_value * self.before_gain * 2.0 * self.gain_root;
            unweigh(
                (model, slopes),
                Part::Gain,
                (hidden, at_hidden),
                at_root / GAIN_DIVISOR as f32,
            );
        }
        let ([of_hidden, of_deep], mut at_deep) = (parts(scene), [ZERO; HIDDEN]);
        let at_sum = at_value * self.gain_root.powi(2);
        unweigh((model, slopes), of_hidden, (hidden, at_hidden), at_sum);
        unweigh((model, slopes), of_deep, (&self.deep, &mut at_deep), at_sum);
        for (lane, slope) in at_deep.iter_mut().enumerate() {
            *slope = unclip(*slope, self.raw_deep[lane], limit::HIDDEN);
            add_to(&mut slopes.part_mut(Part::DeepBias)[lane], *slope);
        }
        unmultiply((model, slopes), Part::DeepMatrix, (hidden, at_hidden), &at_deep);
    }
}

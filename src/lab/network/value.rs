//! The value in floats, forwards and backwards.

use super::areas::Areas;
use super::lanes::{Lane, ZERO, add, add_to, clip, scaled, unclip};
use super::matrix::{multiply, unmultiply};
use super::model::Model;
use super::output::{self, Layer};
use super::scene::Scene;
use super::{stones, threats};
use crate::eval::feature::Side;
use crate::eval::network::layout::*;
use crate::position::Combination;

/// What one scene's forward pass leaves for the backward one. Pairs are for us and for them.
#[derive(Default)]
pub struct Pass {
    /// The points that are not blank: their rows and their patch.
    points: Vec<([usize; 2], usize)>,
    areas: Areas,
    webs: [threats::Pass; 2],
    pooled: [Lane; POOLED + THREATS_POOLED],
    raw_hidden: Layer,
    pub hidden: Layer,
    output: output::Pass,
}

pub fn biases(scene: &Scene) -> [Part; 3] {
    let [ours, theirs] = scene.threats;
    [Part::OurThreats(ours), Part::TheirThreats(theirs), Part::Mover(scene.rule, scene.mover)]
}

fn linear_input(scene: &Scene) -> f32 {
    scene.linear.clamp(-limit::LINEAR as f32, limit::LINEAR as f32)
}

/// A point's lane of the pair at `pair`, as `side` sees it.
#[inline(always)]
fn embedding(model: &Model, rows: [usize; 2], pair: usize, side: usize) -> Lane {
    add(model.rows[rows[side]][pair], model.rows[rows[1 - side]][pair + 1])
}

impl Pass {
    /// The value in logits. The grid of patches starts `shift` points before the board.
    #[inline(always)]
    pub fn forward(&mut self, model: &Model, scene: &Scene, shift: [usize; 2]) -> f32 {
        self.areas.lay_out(scene.size, shift);
        let (first, blank) = (scene.first_rows(), Combination::blank());
        self.points.clear();
        for (y, line) in scene.combinations.chunks(scene.size.width()).enumerate() {
            for (x, both) in line.iter().enumerate().filter(|(_, both)| **both != [blank; 2]) {
                let rows = [first[0] + both[0].index(), first[1] + both[1].index()];
                self.points.push((rows, self.areas.patch(x, y)));
            }
        }
        let mut sums = [ZERO; POOLED];
        for &(rows, patch) in &self.points {
            for (side, sum) in sums[..2].iter_mut().enumerate() {
                add_to(sum, clip(embedding(model, rows, row::POINT, side), limit::POINT));
                add_to(
                    &mut self.areas.patches[patch][side],
                    embedding(model, rows, row::AREA, side),
                );
            }
        }
        stones::forward(model, &scene.stones, &mut self.areas);
        sums[2..].copy_from_slice(&self.areas.forward(model));
        for (input, sum) in self.pooled.iter_mut().zip(sums) {
            *input = clip(scaled(sum, 1.0 / POOL_DIVISOR as f32), limit::INPUT);
        }
        for (index, web) in scene.webs.iter().zip(Side::BOTH).enumerate() {
            let inputs = self.webs[index].forward(model, web, &self.areas);
            self.pooled[POOLED + 2 * index..][..2].copy_from_slice(&inputs);
        }
        self.fill_hidden(model, scene);
        self.output.forward(model, scene, &self.hidden)
    }

    #[inline(always)]
    fn fill_hidden(&mut self, model: &Model, scene: &Scene) {
        let mut raw = [ZERO; HIDDEN];
        for (raw, &weights) in raw.iter_mut().zip(model.part(Part::LinearValue)) {
            *raw = scaled(weights, linear_input(scene));
        }
        multiply(model.part(Part::HiddenMatrix), &self.pooled[..POOLED], &mut raw);
        multiply(model.part(Part::ThreatMatrix), &self.pooled[POOLED..], &mut raw);
        for (lane, raw) in raw.iter_mut().enumerate() {
            for bias in biases(scene) {
                add_to(raw, model.part(bias)[lane]);
            }
            self.hidden[lane] = clip(*raw, limit::HIDDEN);
        }
        self.raw_hidden = raw;
    }

    /// Adds to `slopes`, given the loss's slope at the value and the policy's at the hidden layer.
    #[inline(always)]
    pub fn backward(
        &mut self,
        model: &Model,
        scene: &Scene,
        (at_value, mut at_hidden): (f32, Layer),
        slopes: &mut Model,
    ) {
        self.output.backward((model, slopes), scene, (&self.hidden, &mut at_hidden), at_value);
        for (lane, slope) in at_hidden.iter_mut().enumerate() {
            *slope = unclip(*slope, self.raw_hidden[lane], limit::HIDDEN);
            for bias in biases(scene) {
                add_to(&mut slopes.part_mut(bias)[lane], *slope);
            }
            let at_linear = scaled(*slope, linear_input(scene));
            add_to(&mut slopes.part_mut(Part::LinearValue)[lane], at_linear);
        }
        let (sums, webs) = self.pooled.split_at(POOLED);
        let (mut at_sums, mut at_webs) = ([ZERO; POOLED], [ZERO; THREATS_POOLED]);
        unmultiply((model, slopes), Part::HiddenMatrix, (sums, &mut at_sums), &at_hidden);
        unmultiply((model, slopes), Part::ThreatMatrix, (webs, &mut at_webs), &at_hidden);
        for (index, web) in scene.webs.iter().zip(Side::BOTH).enumerate() {
            let at_web = at_webs.as_chunks().0[index];
            self.webs[index].backward(model, web, at_web, &mut self.areas, slopes);
        }
        for slope in &mut at_sums {
            *slope = scaled(*slope, 1.0 / POOL_DIVISOR as f32);
        }
        self.areas.backward([at_sums[2], at_sums[3]], slopes);
        stones::backward(&scene.stones, &self.areas, slopes);
        // They were written a number at a time, and the compiler would go on treating them so.
        let at_sums = std::hint::black_box(&at_sums);
        for &(rows, patch) in &self.points {
            for side in 0..2 {
                let raw = embedding(model, rows, row::POINT, side);
                let at_point = unclip(at_sums[side], raw, limit::POINT);
                for (seen_by, row) in [rows[side], rows[1 - side]].into_iter().enumerate() {
                    add_to(&mut slopes.rows[row][row::POINT + seen_by], at_point);
                    add_to(
                        &mut slopes.rows[row][row::AREA + seen_by],
                        self.areas.patches[patch][side],
                    );
                }
            }
        }
    }
}

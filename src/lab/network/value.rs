//! The value in floats, forwards and backwards.

use super::example::Example;
use super::lanes::{Lane, ZERO, add, add_to, clip, scaled, unclip};
use super::matrix::{multiply, unmultiply};
use super::model::Model;
use super::output::{self, Layer};
use super::threats;
use crate::board::Size;
use crate::eval::network::layout::*;
use crate::position::Combination;

/// Patches in a row, with room for a shifted grid and a blank border.
const SIDE: usize = (Size::MAX_SIDE + PATCH_SIDE - 1).div_ceil(PATCH_SIDE) + 2;
/// From a patch to the others of its area.
const AREA: [usize; 4] = [0, 1, SIDE, SIDE + 1];

/// What one example's forward pass leaves for the backward one. Pairs are for us and for them.
pub struct Pass {
    /// The points that are not blank: their rows and their patch.
    points: Vec<([usize; 2], usize)>,
    patches: [[Lane; 2]; SIDE * SIDE],
    /// Each area's first patch, and its sums before the clip.
    areas: Vec<(usize, [Lane; 2])>,
    webs: [threats::Pass; 2],
    pooled: [Lane; POOLED + THREATS_POOLED],
    raw_hidden: Layer,
    pub hidden: Layer,
    output: output::Pass,
}

impl Default for Pass {
    fn default() -> Self {
        Self {
            points: Vec::new(),
            patches: [[ZERO; 2]; SIDE * SIDE],
            areas: Vec::new(),
            webs: Default::default(),
            pooled: [ZERO; _],
            raw_hidden: [ZERO; HIDDEN],
            hidden: [ZERO; HIDDEN],
            output: Default::default(),
        }
    }
}

pub fn biases(example: &Example) -> [Part; 3] {
    let [ours, theirs] = example.threats;
    [Part::OurThreats(ours), Part::TheirThreats(theirs), Part::Mover(example.rule, example.mover)]
}

fn linear_input(example: &Example) -> f32 {
    example.linear.clamp(-limit::LINEAR as f32, limit::LINEAR as f32)
}

pub fn first_rows(example: &Example) -> [usize; 2] {
    [example.mover, !example.mover].map(|color| first_row(example.rule, color))
}

/// A point's lane of the pair at `pair`, as `side` sees it.
#[inline(always)]
fn embedding(model: &Model, rows: [usize; 2], pair: usize, side: usize) -> Lane {
    add(model.rows[rows[side]][pair], model.rows[rows[1 - side]][pair + 1])
}

impl Pass {
    /// The value in logits. The grid of patches starts `shift` points before the board: the network
    /// is symmetric but for that grid, so shifts stand for all reflections and translations.
    #[inline(always)]
    pub fn forward(&mut self, model: &Model, example: &Example, shift: [usize; 2]) -> f32 {
        let patch = |at: usize, axis: usize| 1 + (at + shift[axis]) / PATCH_SIDE;
        let (first, blank) = (first_rows(example), Combination::blank());
        self.points.clear();
        for (y, line) in example.combinations.chunks(example.size.width()).enumerate() {
            for (x, both) in line.iter().enumerate().filter(|(_, both)| **both != [blank; 2]) {
                let rows = [first[0] + both[0].index(), first[1] + both[1].index()];
                self.points.push((rows, patch(y, 1) * SIDE + patch(x, 0)));
            }
        }
        let mut sums = [ZERO; POOLED];
        self.patches.fill([ZERO; 2]);
        for &(rows, patch) in &self.points {
            for (side, sum) in sums[..2].iter_mut().enumerate() {
                add_to(sum, clip(embedding(model, rows, row::POINT, side), limit::POINT));
                add_to(&mut self.patches[patch][side], embedding(model, rows, row::AREA, side));
            }
        }
        self.areas.clear();
        for y in 0..=patch(example.size.height() - 1, 1) {
            for corner in y * SIDE..=y * SIDE + patch(example.size.width() - 1, 0) {
                let mut area = [model.part(Part::AreaBias)[0]; 2];
                for (side, area) in area.iter_mut().enumerate() {
                    for offset in AREA {
                        add_to(area, self.patches[corner + offset][side]);
                    }
                    add_to(&mut sums[2 + side], clip(*area, limit::AREA));
                }
                self.areas.push((corner, area));
            }
        }
        for (input, sum) in self.pooled.iter_mut().zip(sums) {
            *input = clip(scaled(sum, 1.0 / POOL_DIVISOR as f32), limit::INPUT);
        }
        for side in 0..2 {
            let inputs = self.webs[side].forward(model, &example.webs[side]);
            self.pooled[POOLED + 2 * side..][..2].copy_from_slice(&inputs);
        }
        self.fill_hidden(model, example);
        self.output.forward(model, example, &self.hidden)
    }

    #[inline(always)]
    fn fill_hidden(&mut self, model: &Model, example: &Example) {
        let mut raw = [ZERO; HIDDEN];
        for (raw, &weights) in raw.iter_mut().zip(model.part(Part::LinearValue)) {
            *raw = scaled(weights, linear_input(example));
        }
        multiply(model, Part::HiddenMatrix, &self.pooled[..POOLED], &mut raw);
        multiply(model, Part::ThreatMatrix, &self.pooled[POOLED..], &mut raw);
        for (lane, raw) in raw.iter_mut().enumerate() {
            for bias in biases(example) {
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
        example: &Example,
        (at_value, mut at_hidden): (f32, Layer),
        slopes: &mut Model,
    ) {
        self.output.backward((model, slopes), example, (&self.hidden, &mut at_hidden), at_value);
        for (lane, slope) in at_hidden.iter_mut().enumerate() {
            *slope = unclip(*slope, self.raw_hidden[lane], limit::HIDDEN);
            for bias in biases(example) {
                add_to(&mut slopes.part_mut(bias)[lane], *slope);
            }
            let at_linear = scaled(*slope, linear_input(example));
            add_to(&mut slopes.part_mut(Part::LinearValue)[lane], at_linear);
        }
        let (sums, webs) = self.pooled.split_at(POOLED);
        let (mut at_sums, mut at_webs) = ([ZERO; POOLED], [ZERO; THREATS_POOLED]);
        unmultiply((model, slopes), Part::HiddenMatrix, (sums, &mut at_sums), &at_hidden);
        unmultiply((model, slopes), Part::ThreatMatrix, (webs, &mut at_webs), &at_hidden);
        for (side, &at_web) in at_webs.as_chunks().0.iter().enumerate() {
            self.webs[side].backward(model, &example.webs[side], at_web, slopes);
        }
        for slope in &mut at_sums {
            *slope = scaled(*slope, 1.0 / POOL_DIVISOR as f32);
        }
        // From here on, the patches hold slopes.
        self.patches.fill([ZERO; 2]);
        for (corner, area) in &self.areas {
            for side in 0..2 {
                let slope = unclip(at_sums[2 + side], area[side], limit::AREA);
                add_to(&mut slopes.part_mut(Part::AreaBias)[0], slope);
                for offset in AREA {
                    add_to(&mut self.patches[corner + offset][side], slope);
                }
            }
        }
        for &(rows, patch) in &self.points {
            for side in 0..2 {
                let raw = embedding(model, rows, row::POINT, side);
                let at_point = unclip(at_sums[side], raw, limit::POINT);
                for (seen_by, row) in [rows[side], rows[1 - side]].into_iter().enumerate() {
                    add_to(&mut slopes.rows[row][row::POINT + seen_by], at_point);
                    add_to(&mut slopes.rows[row][row::AREA + seen_by], self.patches[patch][side]);
                }
            }
        }
    }
}

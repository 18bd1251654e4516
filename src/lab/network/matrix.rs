//! A layer's product with a matrix in floats, forwards and backwards.

use super::lanes::{Lane, ZERO, add_to, dot, flat, flat_mut, scaled, times};
use super::model::Model;
use crate::eval::network::layout::{Part, WIDTH};

/// Adds `inputs` times the matrix at `part` to `sums`.
#[inline(always)]
pub fn multiply<const N: usize>(model: &Model, part: Part, inputs: &[Lane], sums: &mut [Lane; N]) {
    for (&input, line) in flat(inputs).iter().zip(model.part(part).as_chunks::<N>().0) {
        for (sum, &weights) in sums.iter_mut().zip(line) {
            add_to(sum, scaled(weights, input));
        }
    }
}

/// Given the slopes at the sums of [`multiply`], adds those at its matrix and at its inputs.
#[inline(always)]
pub fn unmultiply<const N: usize>(
    (model, slopes): (&Model, &mut Model),
    part: Part,
    (inputs, at_inputs): (&[Lane], &mut [Lane]),
    at_sums: &[Lane; N],
) {
    for (index, (&input, at_input)) in flat(inputs).iter().zip(flat_mut(at_inputs)).enumerate() {
        let mut products = ZERO;
        for (at, &slope) in (part.lane() + index * N..).zip(at_sums) {
            add_to(&mut slopes.head[at], scaled(slope, input));
            add_to(&mut products, times(slope, model.head[at]));
        }
        *at_input += dot(products, Lane([1.0; WIDTH]));
    }
}

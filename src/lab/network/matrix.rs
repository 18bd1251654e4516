//! A layer's product with a matrix in floats, forwards and backwards.

use super::lanes::{Lane, ZERO, add_to, dot, flat, flat_mut, scaled, times};
use super::model::Model;
use crate::eval::network::layout::{Part, WIDTH};

/// Adds `inputs` times `matrix` to `sums`.
#[inline(always)]
pub fn multiply<const N: usize>(matrix: &[Lane], inputs: &[Lane], sums: &mut [Lane; N]) {
    for (&input, line) in flat(inputs).iter().zip(matrix.as_chunks().0) {
        add_scaled(sums, line, input);
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [Lane; N], line: &[Lane; N], factor: f32) {
    for (sum, &lane) in sums.iter_mut().zip(line) {
        add_to(sum, scaled(lane, factor));
    }
}

/// Given the slopes at the sums of [`multiply`], adds those at the matrix `part` and at its inputs.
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

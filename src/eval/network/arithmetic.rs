//! Where the weights lie in a network, and the products that its layers share.

use super::Network;
use super::layout::*;
use crate::board::Color;
use crate::kernels::Vectors;
use crate::position::Combination;
use crate::rules::Rule;

/// Two lanes side by side, which fill a cache line and an AVX-512 register.
pub type Pair = [i16; 2 * WIDTH];
pub type Rows = [[Pair; row::LANES / 2]; Combination::TABLE];
pub type Hidden = [i16; HIDDEN * WIDTH];

/// A lane as black sees it and as white does.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Views(pub Pair);

/// Black's rows and white's.
#[inline(always)]
pub fn rows(network: &Network, rule: Rule) -> [&Rows; 2] {
    let all = bytemuck::cast_slice(&network.lanes()[..ROWS * row::LANES]);
    let of = |color| all[first_row(rule, color)..].first_chunk().expect("each set is there");
    [of(Color::Black), of(Color::White)]
}

/// The first `COUNT` times `N` weights of a part.
#[inline(always)]
pub fn part<const N: usize, const COUNT: usize>(
    network: &Network,
    part: Part,
) -> &[[i16; N]; COUNT] {
    let weights = network.lanes()[ROWS * row::LANES + part.lane()..].as_flattened();
    weights.as_chunks().0.first_chunk().expect("the part is that long")
}

#[inline(always)]
pub fn vector<const N: usize>(network: &Network, which: Part) -> [i16; N] {
    part::<N, 1>(network, which)[0]
}

/// Adds each of `inputs` times its line of `matrix` to `bias`.
#[inline(always)]
pub fn multiply<const N: usize>(
    v: Vectors,
    inputs: &[i16],
    matrix: &[[i16; N]],
    bias: [i16; N],
) -> [i16; N] {
    // Each product is rounded down, by a half on average.
    add_products(v, inputs, matrix, v.add(bias, [(inputs.len() / 2) as i16; N]))
}

#[inline(always)]
pub fn add_products<const N: usize>(
    v: Vectors,
    inputs: &[i16],
    matrix: &[[i16; N]],
    mut sums: [i16; N],
) -> [i16; N] {
    for (&input, &weights) in inputs.iter().zip(matrix) {
        sums = v.add(sums, v.times(weights, v.repeat(input)));
    }
    sums
}

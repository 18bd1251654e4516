//! Where the weights lie in a network, and the products that its layers share.

use super::Network;
use super::layout::*;
use crate::board::Color;
use crate::kernels::{Twice, Vectors};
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

/// Both views of the lanes at `pair`, for a point with these combinations.
#[inline(always)]
pub fn embedding(
    v: Vectors,
    [black, white]: [&Rows; 2],
    both: [Combination; 2],
    pair: usize,
) -> Pair {
    v.add(black[both[0].index()][pair / 2], v.swap(white[both[1].index()][pair / 2]))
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

/// Adds each of `inputs` times its line of `matrix` to `sums`. The inputs are whole lanes.
#[inline(always)]
pub fn multiply<const N: usize>(
    v: Vectors,
    inputs: &[i16],
    matrix: &[[i16; N]],
    mut sums: [i16; N],
) -> [i16; N] {
    for (inputs, lines) in inputs.as_chunks::<WIDTH>().0.iter().zip(matrix.as_chunks::<WIDTH>().0) {
        let doubled = inputs.map(Twice::new);
        // This keeps them in memory, from where they are spread faster than from a register.
        for (&input, &weights) in std::hint::black_box(&doubled).iter().zip(lines) {
            sums = v.add(sums, v.times(weights, v.spread(input)));
        }
    }
    sums
}

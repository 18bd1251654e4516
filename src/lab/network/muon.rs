//! Muon, the optimiser of the value's matrices. Their inputs are sums that rise and fall together, so
//! Adam moves them along a few directions only. Muon gives every direction of the slope the same step.

use super::lanes::{Lane, ZERO, add, dot, flat, scaled};
use super::matrix::{add_scaled, multiply};
use crate::eval::network::layout::{HIDDEN, POOLED, Part, THREATS_POOLED, WIDTH};

/// How long the running sum of the slopes remembers.
pub const MOMENTUM: f32 = 0.95;
/// The root mean square of a step of size one.
pub const SIZE: f32 = 0.2;
/// The odd polynomial that draws a singular value towards one, lowest power first. These are the
/// coefficients that Muon's authors give.
pub const POLYNOMIAL: [f32; 3] = [3.4445, -4.775, 2.0315];
pub const ITERATIONS: usize = 5;

/// The head's lanes that make up each matrix: [`HIDDEN`] for each input.
pub fn matrices() -> [Vec<usize>; 2] {
    let lanes = |part: Part, inputs: usize| (part.lane()..).take(inputs * WIDTH * HIDDEN);
    let first = lanes(Part::HiddenMatrix, POOLED).chain(lanes(Part::ThreatMatrix, THREATS_POOLED));
    [first.collect(), lanes(Part::DeepMatrix, HIDDEN).collect()]
}

/// What a step of size one takes from a matrix with this `slope`.
#[inline(always)]
pub fn change(slope: &[Lane]) -> Vec<Lane> {
    let norm = slope.iter().map(|&lane| dot(lane, lane)).sum::<f32>().sqrt();
    let mut matrix = Vec::from_iter(slope.iter().map(|&lane| scaled(lane, 1.0 / (norm + 1e-9))));
    let [first, third, fifth] = POLYNOMIAL;
    for _ in 0..ITERATIONS {
        let gram = gram(&matrix);
        let mut factor = product(&gram, &gram);
        for (factor, &gram) in factor.iter_mut().zip(&gram) {
            *factor = add(scaled(gram, third), scaled(*factor, fifth));
        }
        let higher_powers = product(&matrix, &factor);
        for (lane, higher) in matrix.iter_mut().zip(higher_powers) {
            *lane = add(scaled(*lane, first), higher);
        }
    }
    let size = SIZE * ((slope.len() / HIDDEN) as f32).sqrt();
    matrix.into_iter().map(|lane| scaled(lane, size)).collect()
}

/// The transpose of `matrix` times itself.
#[inline(always)]
fn gram(matrix: &[Lane]) -> Vec<Lane> {
    let mut gram = vec![[ZERO; HIDDEN]; HIDDEN * WIDTH];
    for line in matrix.as_chunks::<HIDDEN>().0 {
        for (sums, &factor) in gram.iter_mut().zip(flat(line)) {
            add_scaled(sums, line, factor);
        }
    }
    gram.into_flattened()
}

#[inline(always)]
fn product(matrix: &[Lane], square: &[Lane]) -> Vec<Lane> {
    let mut product = vec![[ZERO; HIDDEN]; matrix.len() / HIDDEN];
    for (sums, line) in product.iter_mut().zip(matrix.as_chunks::<HIDDEN>().0) {
        multiply(square, line, sums);
    }
    product.into_flattened()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::network::lanes::flat_mut;

    #[test]
    fn directions_of_very_different_slopes_get_much_the_same_step() {
        const UNITS: usize = HIDDEN * WIDTH;
        let mut slope = vec![ZERO; 4 * UNITS * HIDDEN];
        let slopes = [(0, 50.0), (3 * UNITS + 7, -4.0), (100 * UNITS + 20, 0.5)];
        for (place, size) in slopes {
            flat_mut(&mut slope)[place] = size;
        }
        let change = change(&slope);
        let whole = SIZE * ((4 * UNITS) as f32).sqrt();
        for (place, size) in slopes {
            let share = flat(&change)[place] / whole * size.signum();
            assert!((0.6..1.25).contains(&share), "{share} for {size}");
        }
        assert_eq!(flat(&change).iter().filter(|&&it| it != 0.0).count(), slopes.len());
    }
}

//! Arithmetic on lanes of floats, in forms that the compiler vectorises.

use crate::eval::network::layout::WIDTH;

/// It fills a cache line, and an AVX-512 register.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Lane(pub [f32; WIDTH]);

pub const ZERO: Lane = Lane([0.0; WIDTH]);

impl Lane {
    /// Unlike `array::from_fn`, this is always inlined, and so gets its caller's instructions.
    #[inline(always)]
    pub fn of(mut element: impl FnMut(usize) -> f32) -> Self {
        let mut lane = ZERO;
        for i in 0..WIDTH {
            lane.0[i] = element(i);
        }
        lane
    }
}

#[inline(always)]
pub fn flat(lanes: &[Lane]) -> &[f32] {
    bytemuck::cast_slice(lanes)
}

#[inline(always)]
pub fn flat_mut(lanes: &mut [Lane]) -> &mut [f32] {
    bytemuck::cast_slice_mut(lanes)
}

#[inline(always)]
pub fn add(Lane(a): Lane, Lane(b): Lane) -> Lane {
    Lane::of(|i| a[i] + b[i])
}

#[inline(always)]
pub fn add_to(sum: &mut Lane, lane: Lane) {
    *sum = add(*sum, lane);
}

#[inline(always)]
pub fn times(Lane(a): Lane, Lane(b): Lane) -> Lane {
    Lane::of(|i| a[i] * b[i])
}

#[inline(always)]
pub fn scaled(Lane(lane): Lane, factor: f32) -> Lane {
    Lane::of(|i| lane[i] * factor)
}

#[inline(always)]
pub fn dot(a: Lane, b: Lane) -> f32 {
    let Lane(mut sums) = times(a, b);
    for step in 1..=WIDTH.ilog2() {
        let half = WIDTH >> step;
        for i in 0..half {
            sums[i] += sums[i + half];
        }
    }
    sums[0]
}

#[inline(always)]
pub fn clip(Lane(lane): Lane, limit: i32) -> Lane {
    let Lane(above_zero) = Lane::of(|i| if lane[i] > 0.0 { lane[i] } else { 0.0 });
    Lane::of(|i| if above_zero[i] < limit as f32 { above_zero[i] } else { limit as f32 })
}

/// The slope before a [`clip`] of `input`, given the slope after it.
#[inline(always)]
pub fn unclip(Lane(slope): Lane, Lane(input): Lane, limit: i32) -> Lane {
    Lane::of(|i| if (input[i] > 0.0) & (input[i] < limit as f32) { slope[i] } else { 0.0 })
}

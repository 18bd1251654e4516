//! WebAssembly's vectors of 128 bits. The browser's tests hold them to the portable forms, by the
//! node count of the bench.

use std::arch::wasm32::*;
pub use std::arch::wasm32::{
    i16x8_add as add, i16x8_add_sat as add_saturating, i16x8_max as max, i16x8_min as min,
    i16x8_q15mulr_sat as times, i16x8_sub as subtract, u16x8_min as unsigned_min,
};

use bytemuck::cast;

#[inline(always)]
pub fn pairwise<const N: usize>(
    mut a: [i16; N],
    b: [i16; N],
    operation: impl Fn(v128, v128) -> v128,
) -> [i16; N] {
    for (a, b) in a.as_chunks_mut::<8>().0.iter_mut().zip(b.as_chunks::<8>().0) {
        *a = cast(operation(cast(*a), cast(*b)));
    }
    a
}

#[inline(always)]
pub fn repeat(value: i16) -> [i16; 8] {
    cast(i16x8_splat(value))
}

#[inline(always)]
pub fn dot<const N: usize>(a: [i16; N], b: [i16; N]) -> i32 {
    let mut four = i32x4_splat(0);
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        four = i32x4_add(four, i32x4_dot_i16x8(cast(*a), cast(*b)));
    }
    let two = i32x4_add(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
    i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
}

#[inline(always)]
pub fn select(rows: &[[u8; 64]], mask: u8, words: &mut [u64]) {
    let misses =
        |bytes| u8x16_bitmask(u8x16_eq(v128_and(bytes, u8x16_splat(mask)), u8x16_splat(0)));
    for (bytes, word) in rows.iter().zip(words) {
        let [a, b, c, d] = cast::<_, [v128; 4]>(*bytes).map(|it| u64::from(misses(it)));
        *word = !(a | b << 16 | c << 32 | d << 48);
    }
}

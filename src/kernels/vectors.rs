//! Arithmetic on arrays of 16-bit integers, sixteen or more at a time. Sums wrap, so that a change can
//! always be taken back exactly. The compiler vectorises the portable forms for SSE2 and Neon.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::Kernels;
#[cfg(target_feature = "simd128")]
use super::simd128;

/// The instructions that a kernel was compiled for. [`Kernels::run_vectors`] passes a constant, so
/// each operation becomes one or two instructions with no branch.
#[derive(Clone, Copy)]
pub struct Vectors(pub(super) Kernels);

/// A number in both halves of a word. On x86, a load can spread that over a vector with no shuffle.
#[derive(Clone, Copy)]
pub struct Twice(u32);

impl Twice {
    #[inline(always)]
    pub fn new(value: i16) -> Self {
        Self(u32::from(value as u16) * 0x1_0001)
    }
}

/// Defines an operation on each pair of numbers: its portable form, then its intrinsics.
macro_rules! elementwise {
    ($($(#[$doc:meta])* $name:ident: $portable:expr, $avx2:ident, $avx512:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<const N: usize>(self, mut a: [i16; N], b: [i16; N]) -> [i16; N] {
            const { assert!(N.is_multiple_of(16)) };
            #[cfg(target_arch = "x86_64")]
            if self.0.avx512 && N.is_multiple_of(32) {
                for (a, b) in a.as_chunks_mut::<32>().0.iter_mut().zip(b.as_chunks::<32>().0) {
                    // SAFETY: `Kernels::available` found AVX-512 BW before it set the flag.
                    *a = numbers(unsafe { $avx512(register(a), register(b)) });
                }
                return a;
            } else if self.0.avx2 {
                for (a, b) in a.as_chunks_mut::<16>().0.iter_mut().zip(b.as_chunks::<16>().0) {
                    // SAFETY: `Kernels::available` found AVX2 before it set the flag.
                    *a = numbers(unsafe { $avx2(register(a), register(b)) });
                }
                return a;
            }
            #[cfg(target_feature = "simd128")]
            if self.0.simd128 {
                return simd128::pairwise(a, b, |a, b| simd128::$name(a, b));
            }
            for (a, b) in a.iter_mut().zip(b) {
                *a = $portable(*a, b);
            }
            a
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn register<R: bytemuck::Pod, const N: usize>(numbers: &[i16; N]) -> R {
    bytemuck::cast(*numbers)
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn numbers<R: bytemuck::Pod, const N: usize>(register: R) -> [i16; N] {
    bytemuck::cast(register)
}

#[inline(always)]
fn rounded_product(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b) + Vectors::WHOLE / 2) >> Vectors::WHOLE.ilog2()) as i16
}

#[inline(always)]
fn unsigned_min(a: i16, b: i16) -> i16 {
    (a as u16).min(b as u16) as i16
}

impl Vectors {
    /// What [`Self::times`] divides by.
    pub const WHOLE: i32 = 1 << 15;

    elementwise! {
        add: i16::wrapping_add, _mm256_add_epi16, _mm512_add_epi16;
        add_saturating: i16::saturating_add, _mm256_adds_epi16, _mm512_adds_epi16;
        subtract: i16::wrapping_sub, _mm256_sub_epi16, _mm512_sub_epi16;
        /// The products over [`Self::WHOLE`], rounded to the nearest, so that a sum of them has no drift.
        /// The square of `i16::MIN` alone does not fit: it wraps, but in WebAssembly it saturates.
        times: rounded_product, _mm256_mulhrs_epi16, _mm512_mulhrs_epi16;
        max: Ord::max, _mm256_max_epi16, _mm512_max_epi16;
        min: Ord::min, _mm256_min_epi16, _mm512_min_epi16;
        unsigned_min: unsigned_min, _mm256_min_epu16, _mm512_min_epu16;
    }

    /// Rounds to the nearest. The divisor is a power of two, and more than one.
    #[inline(always)]
    pub fn divide<const N: usize>(self, a: [i16; N], divisor: i32) -> [i16; N] {
        self.times(a, [(Self::WHOLE / divisor) as i16; N])
    }

    #[inline(always)]
    pub fn clip<const N: usize>(self, a: [i16; N], limit: i32) -> [i16; N] {
        self.min(self.max(a, [0; N]), [limit as i16; N])
    }

    /// `value` in every place.
    #[inline(always)]
    pub fn repeat<const N: usize>(self, value: i16) -> [i16; N] {
        self.spread(Twice::new(value))
    }

    #[inline(always)]
    pub fn spread<const N: usize>(self, Twice(both): Twice) -> [i16; N] {
        let mut all = [both as i16; N];
        #[cfg(target_arch = "x86_64")]
        if self.0.avx512 && N.is_multiple_of(32) {
            // SAFETY: `Kernels::available` found AVX-512 F before it set the flag.
            all.as_chunks_mut::<32>().0.fill(numbers(unsafe { _mm512_set1_epi32(both as i32) }));
        } else if self.0.avx2 {
            // SAFETY: `Kernels::available` found AVX2 before it set the flag.
            all.as_chunks_mut::<16>().0.fill(numbers(unsafe { _mm256_set1_epi32(both as i32) }));
        }
        #[cfg(target_feature = "simd128")]
        if self.0.simd128 {
            all.as_chunks_mut::<8>().0.fill(simd128::repeat(both as i16));
        }
        all
    }

    /// One bit for each of `flags`, which are zeros and ones.
    #[inline(always)]
    pub fn pack(self, flags: [u8; 64]) -> u64 {
        let mut word = [0];
        self.0.select(&[flags], 1, &mut word);
        word[0]
    }

    /// Exchanges the halves.
    #[inline(always)]
    pub fn swap<const N: usize>(self, mut a: [i16; N]) -> [i16; N] {
        #[cfg(target_arch = "x86_64")]
        if self.0.avx512 && N == 32 {
            // SAFETY: `Kernels::available` found AVX-512 F before it set the flag.
            return numbers(unsafe {
                _mm512_shuffle_i64x2::<0b0100_1110>(register(&a), register(&a))
            });
        }
        let old = a;
        a[..N / 2].copy_from_slice(&old[N / 2..]);
        a[N / 2..].copy_from_slice(&old[..N / 2]);
        a
    }

    #[inline(always)]
    pub fn dot<const N: usize>(self, a: [i16; N], b: [i16; N]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if self.0.avx2 {
            // SAFETY: `Kernels::available` found AVX2 before it set the flag.
            return unsafe {
                let mut eight = _mm256_setzero_si256();
                for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
                    eight = _mm256_add_epi32(eight, _mm256_madd_epi16(register(a), register(b)));
                }
                let upper = _mm256_extracti128_si256::<1>(eight);
                let four = _mm_add_epi32(_mm256_castsi256_si128(eight), upper);
                let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
                _mm_cvtsi128_si32(two).wrapping_add(_mm_extract_epi32::<1>(two))
            };
        }
        #[cfg(target_feature = "simd128")]
        if self.0.simd128 {
            return simd128::dot(a, b);
        }
        (0..N).fold(0, |sum: i32, i| sum.wrapping_add(i32::from(a[i]) * i32::from(b[i])))
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kernels::ones;

    fn everything<const N: usize>(with: Vectors, a: [i16; N], b: [i16; N]) -> ([[i16; N]; 8], i32) {
        let operations = [
            with.add(a, b),
            with.add_saturating(a, b),
            with.subtract(a, b),
            with.times(a, b),
            with.max(a, b),
            with.min(a, b),
            with.unsigned_min(a, b),
            with.repeat(a[0]),
        ];
        (operations, with.dot(a, b))
    }

    #[test]
    fn products_are_rounded_to_the_nearest() {
        let a: [i16; 16] = std::array::from_fn(|i| i as i16 - 8);
        for with in Kernels::available().into_iter().map(Vectors) {
            let quarters = with.divide(a, 4);
            assert_eq!(quarters, [-2, -2, -1, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2]);
        }
    }

    #[test]
    fn every_instruction_set_agrees_with_the_portable_forms() {
        let (mut rng, plain) = (StdRng::seed_from_u64(2), Vectors(Kernels::PORTABLE));
        let extremes = [i16::MIN, -1, 0, 1, i16::MAX];
        for fast in Kernels::available().repeat(100).into_iter().map(Vectors) {
            let mut number =
                |_| if rng.random() { rng.random() } else { extremes[rng.random_range(0..5)] };
            let [a, b]: [[i16; 32]; 2] =
                bytemuck::cast(std::array::from_fn::<i16, 64, _>(&mut number));
            assert_eq!(everything(fast, a, b), everything(plain, a, b));
            let flags: [u8; 64] = bytemuck::cast::<_, [u8; 64]>(a).map(|byte| byte % 2);
            assert!(ones(fast.pack(flags)).eq((0..64).filter(|&place| flags[place] == 1)));
            assert_eq!(fast.swap(a)[..], [&a[16..], &a[..16]].concat());
            let [a, b]: [[i16; 16]; 2] = bytemuck::cast(a);
            assert_eq!(everything(fast, a, b), everything(plain, a, b));
        }
    }
}

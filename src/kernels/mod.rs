//! The choice between AVX-512, AVX2 with BMI2 and portable code, made once at run time.
//! WebAssembly has SIMD128 or not from the time that it is built.
//!
//! All give identical results. Setting `CINQUE_KERNELS` to `portable` or `avx2` forces those.

#[cfg(target_feature = "simd128")]
mod simd128;
mod vectors;

pub use vectors::{Twice, Vectors};

/// Proof of which instructions this CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernels {
    avx2: bool,
    avx512: bool,
    simd128: bool,
}

impl Kernels {
    pub const PORTABLE: Self = Self { avx2: false, avx512: false, simd128: false };
    /// What needs no check at run time.
    const BUILT_IN: Self = Self { simd128: cfg!(target_feature = "simd128"), ..Self::PORTABLE };

    /// The fastest kernels that this CPU runs.
    pub fn detect() -> Self {
        let most = std::env::var_os("CINQUE_KERNELS").unwrap_or_default();
        let all = Self::available();
        all.iter().copied().find(|kernels| most == kernels.name()).unwrap_or(all[all.len() - 1])
    }

    /// All the kernels that this CPU runs, slowest first.
    pub fn available() -> Vec<Self> {
        let mut all = vec![Self::PORTABLE];
        all.extend(Self::BUILT_IN.simd128.then_some(Self::BUILT_IN));
        #[cfg(target_arch = "x86_64")]
        if x86::has_avx2() {
            all.push(Self { avx2: true, avx512: false, simd128: false });
            all.extend(x86::has_avx512().then_some(Self {
                avx2: true,
                avx512: true,
                simd128: false,
            }));
        }
        all
    }

    pub fn name(self) -> &'static str {
        match (self.avx512, self.avx2) {
            (true, _) => "avx512",
            (_, true) => "avx2",
            _ if self.simd128 => "simd128",
            _ => "portable",
        }
    }

    /// Runs `kernel`, compiled for these instructions. That takes effect only on inlined code, so
    /// mark the closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: only `available` sets `avx2`, after finding every feature that this enables.
            return unsafe { x86::run(kernel) };
        }
        kernel()
    }

    /// The same, for a kernel of long vectors, which AVX-512 makes faster still.
    #[inline(always)]
    pub fn run_vectors<T>(self, kernel: impl FnOnce(Vectors) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx512 {
            // SAFETY: only `available` sets `avx512`, after finding every feature that this enables.
            return unsafe { x86::run_avx512(kernel) };
        } else if self.avx2 {
            // SAFETY: as in `run`.
            return unsafe { x86::run_avx2(kernel) };
        }
        kernel(Vectors(Self::BUILT_IN))
    }

    /// For each row of 32 bytes, sets one bit in `words` for each byte that shares a bit with
    /// `mask`. Two rows fill a word.
    #[inline(always)]
    pub fn select(self, rows: &[[u8; 64]], mask: u8, words: &mut [u64]) {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: as in `run`.
            return unsafe { x86::select(rows, mask, words) };
        }
        #[cfg(target_feature = "simd128")]
        if Self::BUILT_IN.simd128 {
            return simd128::select(rows, mask, words);
        }
        for (bytes, word) in rows.iter().zip(words) {
            let flags = bytes.map(|byte| u8::from(byte & mask != 0));
            // The product moves the low bit of each of eight bytes into the top byte.
            let pack = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            *word = flags.as_chunks().0.iter().rfold(0, |word, &eight| word << 8 | pack(eight));
        }
    }
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// Starts to bring `place` into the cache.
#[inline(always)]
pub fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Kernels, Vectors};

    pub fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    /// The CPUs from before VBMI2 slow their clocks for wide registers, and lose more than they gain.
    pub fn has_avx512() -> bool {
        is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2")
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,bmi1,bmi2,popcnt")]
    pub fn run_avx512<T>(kernel: impl FnOnce(Vectors) -> T) -> T {
        kernel(Vectors(Kernels { avx2: true, avx512: true, simd128: false }))
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run_avx2<T>(kernel: impl FnOnce(Vectors) -> T) -> T {
        kernel(Vectors(Kernels { avx2: true, avx512: false, simd128: false }))
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run<T>(kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    #[target_feature(enable = "avx2")]
    pub fn select(rows: &[[u8; 64]], mask: u8, words: &mut [u64]) {
        let mask = _mm256_set1_epi8(mask as i8);
        for (bytes, word) in rows.iter().zip(words) {
            let [low, high]: [__m256i; 2] = bytemuck::cast(*bytes);
            let misses = |row| {
                let is_zero =
                    _mm256_cmpeq_epi8(_mm256_and_si256(row, mask), _mm256_setzero_si256());
                u64::from(_mm256_movemask_epi8(is_zero) as u32)
            };
            *word = !(misses(low) | misses(high) << 32);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn every_select_kernel_agrees_with_a_plain_loop() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..200 {
            let (bytes, mask): ([u8; 64], u8) = (rng.random(), 1 << rng.random_range(0..8));
            let expected: u64 = (0..64).map(|i| u64::from(bytes[i] & mask != 0) << i).sum();
            for kernels in Kernels::available() {
                let mut words = [0];
                kernels.select(&[bytes], mask, &mut words);
                assert_eq!(words, [expected]);
            }
        }
    }
}

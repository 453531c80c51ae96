//! Two 256-bit registers, on x86-64.
#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::backend::{self, Backend, Vector, Words};
use crate::count::Kernel;

pub(super) fn backend() -> Option<Backend> {
    crate::cpu::has_avx2().then_some(Backend { kernel: Kernel::Avx2, run: backend::run::<Avx2> })
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[inline(never)]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Private, and reached only through [`backend`], so it is used only where the features exist.
#[derive(Clone, Copy)]
struct Avx2(__m256i, __m256i);

impl Vector for Avx2 {
    /// Packing works within 128-bit halves, and undoing that would be slow.
    const PAIR_ORDER: [u32; 8] = [0, 1, 4, 5, 2, 3, 6, 7];

    #[inline(always)]
    fn run<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: see the type.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn load(words: &Words) -> Self {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe {
            let halves = words.as_ptr().cast::<__m256i>();
            Self(_mm256_loadu_si256(halves), _mm256_loadu_si256(halves.add(1)))
        }
    }

    #[inline(always)]
    fn store(self, words: &mut Words) {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe {
            let halves = words.as_mut_ptr().cast::<__m256i>();
            _mm256_storeu_si256(halves, self.0);
            _mm256_storeu_si256(halves.add(1), self.1);
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm256_and_si256(self.0, other.0), _mm256_and_si256(self.1, other.1)) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm256_add_epi32(self.0, other.0), _mm256_add_epi32(self.1, other.1)) }
    }

    #[inline(always)]
    fn shift_right_8(self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm256_srli_epi32::<8>(self.0), _mm256_srli_epi32::<8>(self.1)) }
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(count_bytes(self.0), count_bytes(self.1)) }
    }

    #[inline(always)]
    fn zero_pairs(self) -> u8 {
        // SAFETY: see the type.
        unsafe {
            let low = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            let high = _mm256_cmpeq_epi64(self.1, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_packs_epi32(low, high))) as u8
        }
    }
}

/// AVX2 has no population count, so each nibble looks its own up.
#[inline]
#[target_feature(enable = "avx2")]
fn count_bytes(half: __m256i) -> __m256i {
    let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    let (counts, nibble) = (_mm256_broadcastsi128_si256(counts), _mm256_set1_epi8(15));
    let low = _mm256_and_si256(half, nibble);
    let high = _mm256_and_si256(_mm256_srli_epi16::<4>(half), nibble);
    _mm256_add_epi8(_mm256_shuffle_epi8(counts, low), _mm256_shuffle_epi8(counts, high))
}

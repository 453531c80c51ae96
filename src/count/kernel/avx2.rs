//! 256-bit vectors on x86-64.
#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::hot::{self, Vector};
use super::{Backend, Job, Kernel};

pub(super) fn backend() -> Option<Backend> {
    // SAFETY: the back end is handed out only if the processor has the features.
    let run = |job: Job<'_>| unsafe { run(job) };
    crate::cpu::has_avx2().then_some(Backend { kernel: Kernel::Avx2, width: 8, run })
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn run(job: Job<'_>) -> u64 {
    hot::run::<Avx2, 8>(job)
}

/// Private, and used only under [`run`], so its methods run only where the features exist.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector<8> for Avx2 {
    #[inline(always)]
    fn load(words: &[u32; 8]) -> Self {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe { Self(_mm256_loadu_si256(words.as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u32; 8]) {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe { _mm256_storeu_si256(words.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm256_and_si256(self.0, other.0)) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm256_add_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn shift_right_8(self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm256_srli_epi32::<8>(self.0)) }
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        // SAFETY: see the type.
        unsafe {
            // AVX2 has no population count, so each nibble looks its own up.
            let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let nibble = _mm256_set1_epi8(15);
            let low = _mm256_and_si256(self.0, nibble);
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(self.0), nibble);
            Self(_mm256_add_epi8(
                _mm256_shuffle_epi8(counts, low),
                _mm256_shuffle_epi8(counts, high),
            ))
        }
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        // SAFETY: see the type.
        unsafe {
            let zero = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zero)) as u32 ^ 0xff
        }
    }
}

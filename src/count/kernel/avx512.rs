//! 512-bit vectors on x86-64.
#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::hot::{self, Vector};
use super::{Backend, Job, Kernel};

pub(super) fn backend() -> Option<Backend> {
    // SAFETY: the back end is handed out only if the processor has the features.
    let run = |job: Job<'_>| unsafe { run(job) };
    crate::cpu::has_avx512().then_some(Backend { kernel: Kernel::Avx512, width: 16, run })
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512bitalg,bmi1,bmi2,popcnt")]
fn run(job: Job<'_>) -> u64 {
    hot::run::<Avx512, 16>(job)
}

/// Private, and used only under [`run`], so its methods run only where the features exist.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector<16> for Avx512 {
    #[inline(always)]
    fn load(words: &[u32; 16]) -> Self {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe { Self(_mm512_loadu_si512(words.as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u32; 16]) {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe { _mm512_storeu_si512(words.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm512_and_si512(self.0, other.0)) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm512_add_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn shift_right_8(self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm512_srli_epi32::<8>(self.0)) }
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm512_popcnt_epi8(self.0)) }
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        // SAFETY: see the type.
        unsafe { _mm512_test_epi32_mask(self.0, self.0).into() }
    }
}

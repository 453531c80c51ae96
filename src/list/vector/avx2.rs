//! Eight lanes in a 256-bit register, on x86-64.
#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::lanes::{Lanes, SET_BITS, list_by_bytes};
use crate::cpu;

#[derive(Clone, Copy)]
pub(super) struct Avx2(pub cpu::Avx2);

impl Avx2 {
    #[inline(always)]
    fn widen(self, bytes: &[u8; 8]) -> __m256i {
        // SAFETY: `self` proves AVX2, and the load reads the eight bytes.
        unsafe { _mm256_cvtepu8_epi32(_mm_loadl_epi64(bytes.as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, a: __m256i, lanes: &mut [u32; 8]) {
        // SAFETY: `self` proves AVX2, and the array is as long as the vector.
        unsafe { _mm256_storeu_si256(lanes.as_mut_ptr().cast(), a) }
    }
}

impl Lanes for Avx2 {
    type Lane = u32;
    type Vector = __m256i;
    const COUNT: usize = 8;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.run(work)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi64x(word as i64) }
    }

    #[inline(always)]
    fn load(self, lanes: &[u32]) -> Option<__m256i> {
        let lanes: &[u32; 8] = lanes.first_chunk()?;
        // SAFETY: `self` proves AVX2, and the array is as long as the vector.
        Some(unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn without(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_andnot_si256(b, a) }
    }

    #[inline(always)]
    fn min(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_min_epu32(a, b) }
    }

    #[inline(always)]
    fn rightward(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi32(a, a) }
    }

    #[inline(always)]
    fn leftward(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_srli_epi32::<1>(a) }
    }

    #[inline(always)]
    fn covering(self, a: __m256i, must: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let others = _mm256_and_si256(must, _mm256_add_epi32(must, _mm256_set1_epi32(-1)));
            let fitting = _mm256_or_si256(must, _mm256_cmpeq_epi32(must, zero));
            _mm256_and_si256(_mm256_and_si256(a, fitting), _mm256_cmpeq_epi32(others, zero))
        }
    }

    #[inline(always)]
    fn nonzero(self, a: __m256i) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let is_zero = _mm256_cmpeq_epi32(a, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(is_zero)) as u32 ^ 0xFF
        }
    }

    #[inline(always)]
    fn queens(self, links: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_and_si256(links, _mm256_set1_epi32(31)))
        }
    }

    #[inline(always)]
    fn fetch(self, boards: __m256i, links: __m256i, first: usize) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let lane =
                _mm256_sub_epi32(_mm256_srli_epi32::<5>(links), _mm256_set1_epi32(first as i32));
            _mm256_permutevar8x32_epi32(boards, lane)
        }
    }

    #[inline(always)]
    fn store_kept(self, a: __m256i, kept: u32, lanes: &mut [u32]) -> Option<()> {
        let order = self.widen(&SET_BITS[usize::from(kept as u8)]);
        // SAFETY: `self` proves AVX2.
        self.store(unsafe { _mm256_permutevar8x32_epi32(a, order) }, lanes.first_chunk_mut()?);
        Some(())
    }

    #[inline(always)]
    fn list_squares(
        self,
        n: usize,
        open: &[u32],
        first: usize,
        links: &mut [u32],
    ) -> (usize, usize) {
        list_by_bytes(
            n,
            open,
            first,
            links,
            #[inline(always)]
            |indices, base, links| {
                // SAFETY: `self` proves AVX2.
                let sums = unsafe {
                    _mm256_add_epi32(self.widen(indices), _mm256_set1_epi32(base as i32))
                };
                self.store(sums, links);
            },
        )
    }
}

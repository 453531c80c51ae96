//! The exact solver's passes: four lines at a time with AVX2, and eight with AVX-512.
//!
//! A line has at most k squares if nothing is left once its lowest bit is cleared k times.

use core::arch::x86_64::*;

use super::{Avx2, Avx512};
use crate::bits::bit;
use crate::simd::sweep::Sweep;

impl Sweep for Avx2 {
    #[inline(always)]
    fn strike(self, masks: &mut [u64], line: usize, at: usize) {
        self.strike_at(masks, distances_from(line), at);
    }

    #[inline(always)]
    fn short_lines(self, masks: &[u64], most: u32) -> u64 {
        let mut lines = 0;
        for masks in masks.as_chunks::<4>().0.iter().rev() {
            // SAFETY: `self` proves AVX2, and the array is as long as a vector.
            unsafe {
                let mut rest = _mm256_loadu_si256(masks.as_ptr().cast());
                for _ in 0..most {
                    rest = _mm256_and_si256(rest, _mm256_add_epi64(rest, _mm256_set1_epi64x(-1)));
                }
                let is_short = _mm256_cmpeq_epi64(rest, _mm256_setzero_si256());
                lines = lines << 4 | _mm256_movemask_pd(_mm256_castsi256_pd(is_short)) as u64;
            }
        }
        lines
    }
}

impl Avx2 {
    /// [`Sweep::strike`], given each line's distance from the queen's.
    #[inline(always)]
    fn strike_at(self, masks: &mut [u64], distances: &[u64], at: usize) {
        let distances = distances.as_chunks::<4>().0;
        for (masks, distances) in masks.as_chunks_mut::<4>().0.iter_mut().zip(distances) {
            // SAFETY: `self` proves AVX2, and the arrays are as long as a vector.
            unsafe {
                let (masks, queen) = (masks.as_mut_ptr().cast(), _mm256_set1_epi64x(bit(at) as _));
                let by = _mm256_loadu_si256(distances.as_ptr().cast());
                // This changes no distance. It spares the compiler's guards against long shifts.
                let by = _mm256_and_si256(by, _mm256_set1_epi64x(63));
                let (right, left) = (_mm256_sllv_epi64(queen, by), _mm256_srlv_epi64(queen, by));
                let struck = _mm256_or_si256(queen, _mm256_or_si256(right, left));
                _mm256_storeu_si256(masks, _mm256_andnot_si256(struck, _mm256_loadu_si256(masks)));
            }
        }
    }
}

/// The same in wider vectors. If four lines are left over, they go to AVX2.
impl Sweep for Avx512 {
    #[inline(always)]
    fn strike(self, masks: &mut [u64], line: usize, at: usize) {
        let ((wide, rest), distances) = (masks.as_chunks_mut::<8>(), distances_from(line));
        for (masks, distances) in wide.iter_mut().zip(distances.as_chunks::<8>().0) {
            // SAFETY: `self` proves AVX-512, and the arrays are as long as a vector.
            unsafe {
                let (masks, queen) = (masks.as_mut_ptr().cast(), _mm512_set1_epi64(bit(at) as _));
                let by = _mm512_loadu_si512(distances.as_ptr().cast());
                let by = _mm512_and_si512(by, _mm512_set1_epi64(63));
                let (right, left) = (_mm512_sllv_epi64(queen, by), _mm512_srlv_epi64(queen, by));
                let struck = _mm512_or_si512(queen, _mm512_or_si512(right, left));
                _mm512_storeu_si512(masks, _mm512_andnot_si512(struck, _mm512_loadu_si512(masks)));
            }
        }
        Avx2(()).strike_at(rest, distances.get(8 * wide.len()..).unwrap_or_default(), at);
    }

    #[inline(always)]
    fn short_lines(self, masks: &[u64], most: u32) -> u64 {
        let (wide, rest) = masks.as_chunks::<8>();
        let mut lines = Avx2(()).short_lines(rest, most);
        for masks in wide.iter().rev() {
            // SAFETY: `self` proves AVX-512, and the array is as long as a vector.
            unsafe {
                let mut rest = _mm512_loadu_si512(masks.as_ptr().cast());
                for _ in 0..most {
                    rest = _mm512_and_si512(rest, _mm512_add_epi64(rest, _mm512_set1_epi64(-1)));
                }
                lines = lines << 8 | u64::from(_mm512_testn_epi64_mask(rest, rest));
            }
        }
        lines
    }
}

/// Every line's distance from this one.
#[inline(always)]
fn distances_from(line: usize) -> &'static [u64] {
    static FROM_64: [u64; 128] = {
        let (mut distances, mut index) = ([0; 128], 0);
        while index < distances.len() {
            distances[index] = index.abs_diff(64) as u64;
            index += 1;
        }
        distances
    };
    &FROM_64[64 - line % 64..]
}

//! Two 256-bit registers, on x86-64.
#![allow(unsafe_code)]

use core::arch::x86_64::*;

use crate::count::vector::simd::{Matrix, Simd, Tables, Words};
use crate::cpu::Avx2;

impl Simd for Avx2 {
    type Vector = (__m256i, __m256i);

    #[inline(always)]
    fn isolate<R>(self, work: impl FnOnce() -> R) -> R {
        self.run(work)
    }

    #[inline(always)]
    fn load(self, words: &Words) -> Self::Vector {
        // SAFETY: `self` proves AVX2. `words` is as long as a vector, and may be unaligned.
        unsafe {
            let halves = words.as_ptr().cast::<__m256i>();
            (_mm256_loadu_si256(halves), _mm256_loadu_si256(halves.add(1)))
        }
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector, words: &mut Words) {
        // SAFETY: `self` proves AVX2. `words` is as long as a vector, and may be unaligned.
        unsafe {
            let halves = words.as_mut_ptr().cast::<__m256i>();
            _mm256_storeu_si256(halves, vector.0);
            _mm256_storeu_si256(halves.add(1), vector.1);
        }
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { (_mm256_and_si256(a.0, b.0), _mm256_and_si256(a.1, b.1)) }
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { (_mm256_or_si256(a.0, b.0), _mm256_or_si256(a.1, b.1)) }
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { (_mm256_add_epi32(a.0, b.0), _mm256_add_epi32(a.1, b.1)) }
    }

    #[inline(always)]
    fn multiply(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { (_mm256_mullo_epi32(a.0, b.0), _mm256_mullo_epi32(a.1, b.1)) }
    }

    #[inline(always)]
    fn shift_right_8(self, vector: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { (_mm256_srli_epi32::<8>(vector.0), _mm256_srli_epi32::<8>(vector.1)) }
    }

    #[inline(always)]
    fn count_bytes(self, vector: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { (count_bytes(vector.0), count_bytes(vector.1)) }
    }

    #[inline(always)]
    fn nonzero_words(self, vector: Self::Vector) -> u16 {
        // SAFETY: `self` proves AVX2.
        let zero = |half| unsafe {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(
                half,
                _mm256_setzero_si256(),
            )))
        };
        !(zero(vector.0) | zero(vector.1) << 8) as u16
    }

    #[inline(always)]
    fn four_columns(self, rows: &Matrix, quarter: usize) -> [Self::Vector; 4] {
        let [a, b, c, d] = self.half_columns(&rows[..8], quarter);
        let [e, f, g, h] = self.half_columns(&rows[8..], quarter);
        [(a, e), (b, f), (c, g), (d, h)]
    }

    #[inline(always)]
    fn prefetch<T>(self, items: &[T], index: usize) {
        // SAFETY: `self` proves AVX2. A prefetch reads nothing, so any address will do.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast()) }
    }

    #[inline(always)]
    fn look_up(self, tables: &Tables, offset: u16) -> Self::Vector {
        // SAFETY: `self` proves AVX2. `Tables` has a whole vector at any offset.
        unsafe {
            let halves = tables.as_ptr().byte_add(offset.into()).cast::<__m256i>();
            (_mm256_loadu_si256(halves), _mm256_loadu_si256(halves.add(1)))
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

impl Avx2 {
    /// [`Simd::four_columns`] for eight rows. Each half of the registers turns four of them.
    #[inline(always)]
    fn half_columns(self, rows: &[Words], quarter: usize) -> [__m256i; 4] {
        let start = |row: usize| rows[row].as_chunks::<4>().0[quarter % 4].as_ptr().cast();
        // SAFETY: `self` proves AVX2. Each start is that of an array of four words.
        unsafe {
            let load = |row: usize| _mm256_loadu2_m128i(start(row + 4), start(row));
            let zip = |a, b| (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
            let (even, odd) = (zip(load(0), load(2)), zip(load(1), load(3)));
            let (low, high) = (zip(even.0, odd.0), zip(even.1, odd.1));
            [low.0, low.1, high.0, high.1]
        }
    }
}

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
    fn zero_chunks(self, vector: Self::Vector) -> u8 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let low = _mm256_cmpeq_epi64(vector.0, _mm256_setzero_si256());
            let high = _mm256_cmpeq_epi64(vector.1, _mm256_setzero_si256());
            // Packing works within 128-bit halves, so the middle quarters change places.
            let packed = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high));
            _mm256_movemask_ps(_mm256_castsi256_ps(packed)) as u8
        }
    }

    #[inline(always)]
    fn dot_transposed(self, a: &Matrix<'_>, b: &Matrix<'_>) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe { dot_transposed(a, b) }
    }

    #[inline(always)]
    fn prefetch(self, words: &Words) {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(words.as_ptr().cast()) }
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

/// Takes eight rows by four columns of `a` at a time, and turns the two halves separately.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn dot_transposed(a: &Matrix<'_>, b: &Matrix<'_>) -> u64 {
    let mut totals = _mm256_setzero_si256();
    for (half, a) in a.as_chunks::<8>().0.iter().enumerate() {
        for (quarter, b) in b.as_chunks::<4>().0.iter().enumerate() {
            let start = |row: usize| a[row][4 * quarter..].as_ptr().cast();
            // SAFETY: four words remain from each start.
            let rows = |row: usize| unsafe { _mm256_loadu2_m128i(start(row + 4), start(row)) };
            let [p, q, r, s] = [rows(0), rows(1), rows(2), rows(3)];
            let (low, high) = (_mm256_unpacklo_epi32(p, r), _mm256_unpackhi_epi32(p, r));
            let (other_low, other_high) =
                (_mm256_unpacklo_epi32(q, s), _mm256_unpackhi_epi32(q, s));
            let columns = [
                _mm256_unpacklo_epi32(low, other_low),
                _mm256_unpackhi_epi32(low, other_low),
                _mm256_unpacklo_epi32(high, other_high),
                _mm256_unpackhi_epi32(high, other_high),
            ];
            for (a, b) in columns.into_iter().zip(b) {
                // SAFETY: eight words remain from either half.
                let b = unsafe { _mm256_loadu_si256(b[8 * half..].as_ptr().cast()) };
                let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(a), _mm256_srli_epi64::<32>(b));
                totals = _mm256_add_epi64(totals, _mm256_add_epi64(_mm256_mul_epu32(a, b), odd));
            }
        }
    }
    let totals =
        _mm_add_epi64(_mm256_castsi256_si128(totals), _mm256_extracti128_si256::<1>(totals));
    _mm_cvtsi128_si64(totals).wrapping_add(_mm_extract_epi64::<1>(totals)) as u64
}

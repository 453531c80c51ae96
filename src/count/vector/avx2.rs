//! Two 256-bit registers, on x86-64.
#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::backend::{self, Backend, Square, Vector, Words};
use super::tables::Tables;
use crate::count::Kernel;

pub(super) fn backend() -> Option<Backend> {
    crate::cpu::Avx2::detect()
        .is_some()
        .then_some(Backend { kernel: Kernel::Avx2, run: backend::run::<Avx2> })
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
    fn or(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm256_or_si256(self.0, other.0), _mm256_or_si256(self.1, other.1)) }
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
            // Packing works within 128-bit halves, so the middle quarters change places.
            let packed = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high));
            _mm256_movemask_ps(_mm256_castsi256_ps(packed)) as u8
        }
    }

    #[inline(always)]
    fn dot_transposed(a: &Square<'_>, b: &Square<'_>) -> u64 {
        // SAFETY: see the type.
        unsafe { dot_transposed(a, b) }
    }

    #[inline(always)]
    fn prefetch(words: &Words) {
        // SAFETY: see the type.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(words.as_ptr().cast()) }
    }

    #[inline(always)]
    fn look_up(tables: &Tables, offset: u16) -> Self {
        // SAFETY: see the type, and `Tables`.
        unsafe {
            let halves = tables.as_ptr().byte_add(offset.into()).cast::<__m256i>();
            Self(_mm256_loadu_si256(halves), _mm256_loadu_si256(halves.add(1)))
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
pub(super) fn dot_transposed(a: &Square<'_>, b: &Square<'_>) -> u64 {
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

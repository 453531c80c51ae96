//! One 512-bit register, on x86-64.
#![allow(unsafe_code)]

use core::arch::x86_64::*;

use crate::count::vector::simd::{Matrix, Simd, Tables, WIDTH, Words};
use crate::cpu::Avx512;

/// Byte i is i.
const BYTE_POSITIONS: Words = {
    let mut words = [0x0302_0100; WIDTH];
    let mut word = 1;
    while word < WIDTH {
        words[word] = words[word - 1] + 0x0404_0404;
        word += 1;
    }
    words
};

impl Simd for Avx512 {
    type Vector = __m512i;

    #[inline(always)]
    fn isolate<R>(self, work: impl FnOnce() -> R) -> R {
        self.run(work)
    }

    #[inline(always)]
    fn load(self, words: &Words) -> Self::Vector {
        // SAFETY: `self` proves AVX-512. `words` is as long as a vector, and may be unaligned.
        unsafe { _mm512_loadu_si512(words.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector, words: &mut Words) {
        // SAFETY: `self` proves AVX-512. `words` is as long as a vector, and may be unaligned.
        unsafe { _mm512_storeu_si512(words.as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_add_epi32(a, b) }
    }

    #[inline(always)]
    fn shift_right_8(self, vector: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_srli_epi32::<8>(vector) }
    }

    #[inline(always)]
    fn count_bytes(self, vector: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_popcnt_epi8(vector) }
    }

    #[inline(always)]
    fn zero_chunks(self, vector: Self::Vector) -> u8 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_testn_epi64_mask(vector, vector) }
    }

    #[inline(always)]
    fn dot_transposed(self, a: &Matrix<'_>, b: &Matrix<'_>) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { super::avx2::dot_transposed(a, b) }
    }

    #[inline(always)]
    fn prefetch(self, words: &Words) {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(words.as_ptr().cast()) }
    }

    #[inline(always)]
    fn look_up(self, tables: &Tables, offset: u16) -> Self::Vector {
        // SAFETY: `self` proves AVX-512. `Tables` has a whole vector at any offset.
        unsafe { _mm512_loadu_si512(tables.as_ptr().byte_add(offset.into()).cast()) }
    }

    #[inline(always)]
    fn list_bits(self, bits: u64, first: u32, list: &mut [u32; 64]) {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let mut packed = _mm512_maskz_compress_epi8(bits, self.load(&BYTE_POSITIONS));
            for (round, part) in (1..).zip(list.as_chunks_mut().0) {
                let positions = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(packed));
                self.store(_mm512_add_epi32(positions, _mm512_set1_epi32(first as i32)), part);
                if bits.count_ones() <= 16 * round {
                    break;
                }
                packed = _mm512_alignr_epi32::<4>(packed, packed);
            }
        }
    }
}

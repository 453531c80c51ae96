//! One 512-bit register, on x86-64.
#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::backend::{self, Backend, Square, Vector, WIDTH, Words};
use super::tables::Tables;
use crate::count::Kernel;

pub(super) fn backend() -> Option<Backend> {
    crate::cpu::Avx512::detect()
        .is_some()
        .then_some(Backend { kernel: Kernel::Avx512, run: backend::run::<Avx512> })
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512bitalg,avx512vbmi2,bmi1,bmi2,popcnt")]
#[inline(never)]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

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

/// Private, and reached only through [`backend`], so it is used only where the features exist.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    #[inline(always)]
    fn run<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: see the type.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn load(words: &Words) -> Self {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe { Self(_mm512_loadu_si512(words.as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, words: &mut Words) {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe { _mm512_storeu_si512(words.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm512_and_si512(self.0, other.0)) }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(_mm512_or_si512(self.0, other.0)) }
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
    fn zero_pairs(self) -> u8 {
        // SAFETY: see the type.
        unsafe { _mm512_testn_epi64_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn dot_transposed(a: &Square<'_>, b: &Square<'_>) -> u64 {
        // SAFETY: see the type.
        unsafe { super::avx2::dot_transposed(a, b) }
    }

    #[inline(always)]
    fn prefetch(words: &Words) {
        // SAFETY: see the type.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(words.as_ptr().cast()) }
    }

    #[inline(always)]
    fn look_up(tables: &Tables, offset: u16) -> Self {
        // SAFETY: see the type, and `Tables`.
        unsafe { Self(_mm512_loadu_si512(tables.as_ptr().byte_add(offset.into()).cast())) }
    }

    #[inline(always)]
    fn list_bits(bits: u64, first: u32, list: &mut [u32; 64]) {
        // SAFETY: see the type. Each array is as long as a vector.
        unsafe {
            let mut packed = _mm512_maskz_compress_epi8(bits, Self::load(&BYTE_POSITIONS).0);
            for (round, part) in (1..).zip(list.as_chunks_mut().0) {
                let positions = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(packed));
                Self(_mm512_add_epi32(positions, _mm512_set1_epi32(first as i32))).store(part);
                if bits.count_ones() <= 16 * round {
                    break;
                }
                packed = _mm512_alignr_epi32::<4>(packed, packed);
            }
        }
    }
}

//! One 512-bit register, on x86-64.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::array::from_fn;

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
    fn multiply(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mullo_epi32(a, b) }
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
    fn nonzero_words(self, vector: Self::Vector) -> u16 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_test_epi32_mask(vector, vector) }
    }

    #[inline(always)]
    fn list_nonzero(self, four: &[Words; 4], first: u16, list: &mut [u16; 64]) -> usize {
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| self.load(&four[at]));
        // Packing saturates, so no word becomes zero. It works within quarters of the registers,
        // and so takes each four bytes from the next vector.
        let indices = self.load(&from_fn(|word| BYTE_POSITIONS[word % 4 * 4 + word / 4]));
        // SAFETY: `self` proves AVX-512. Each half of the list is as long as a vector.
        unsafe {
            let bytes = _mm512_packs_epi16(_mm512_packs_epi32(a, b), _mm512_packs_epi32(c, d));
            let nonzero = _mm512_test_epi8_mask(bytes, bytes);
            let packed = _mm512_maskz_compress_epi8(nonzero, indices);
            let widen = |half| {
                _mm512_add_epi16(_mm512_cvtepu8_epi16(half), _mm512_set1_epi16(first as i16))
            };
            let (low, high) = list.split_at_mut(32);
            _mm512_storeu_si512(low.as_mut_ptr().cast(), widen(_mm512_castsi512_si256(packed)));
            if nonzero.count_ones() > 32 {
                _mm512_storeu_si512(
                    high.as_mut_ptr().cast(),
                    widen(_mm512_extracti64x4_epi64::<1>(packed)),
                );
            }
            nonzero.count_ones() as usize
        }
    }

    #[inline(always)]
    fn four_columns(self, rows: &Matrix, quarter: usize) -> [Self::Vector; 4] {
        // SAFETY: `self` proves AVX-512. Each load is of an array of four words.
        unsafe {
            let load = |row: usize| {
                _mm_loadu_si128(rows[row].as_chunks::<4>().0[quarter % 4].as_ptr().cast())
            };
            // Each quarter of the registers then holds a square of four by four, and turns it.
            let every_fourth = |row: usize| {
                let parts =
                    _mm512_inserti32x4::<1>(_mm512_castsi128_si512(load(row)), load(row + 4));
                _mm512_inserti32x4::<3>(
                    _mm512_inserti32x4::<2>(parts, load(row + 8)),
                    load(row + 12),
                )
            };
            let zip = |a, b| (_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
            let (even, odd) =
                (zip(every_fourth(0), every_fourth(2)), zip(every_fourth(1), every_fourth(3)));
            let (low, high) = (zip(even.0, odd.0), zip(even.1, odd.1));
            [low.0, low.1, high.0, high.1]
        }
    }

    #[inline(always)]
    fn keep_nonzero(self, vectors: [&Words; 2], kept: [&mut Words; 2]) -> usize {
        let (first, second) = (self.load(vectors[0]), self.load(vectors[1]));
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let nonzero = _mm512_test_epi32_mask(first, first);
            self.store(_mm512_mask_compress_epi32(first, nonzero, first), kept[0]);
            self.store(_mm512_mask_compress_epi32(second, nonzero, second), kept[1]);
            u32::from(nonzero).count_ones() as usize
        }
    }

    #[inline(always)]
    fn gather(self, table: &[u32], indices: &Words) -> Option<Words> {
        let (indices, len) = (self.load(indices), i32::try_from(table.len()).ok()?);
        // SAFETY: `self` proves AVX-512. Nothing is read unless every index is less than `len`,
        // which also makes it positive.
        unsafe {
            if _mm512_cmpge_epu32_mask(indices, _mm512_set1_epi32(len)) != 0 {
                return None;
            }
            // A table of four vectors is quicker to look up in registers.
            if let ([a, b, c, d], []) = table.as_chunks() {
                let half =
                    |low, high| _mm512_permutex2var_epi32(self.load(low), indices, self.load(high));
                let is_high = _mm512_test_epi32_mask(indices, _mm512_set1_epi32(32));
                return Some(self.words(_mm512_mask_blend_epi32(is_high, half(a, b), half(c, d))));
            }
            Some(self.words(_mm512_i32gather_epi32::<4>(indices, table.as_ptr().cast())))
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, items: &[T], index: usize) {
        // SAFETY: `self` proves AVX-512. A prefetch reads nothing, so any address will do.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast()) }
    }

    #[inline(always)]
    fn load_chunk(self, words: &[u32; 2]) -> u64 {
        // SAFETY: `words` is as long as the result, and x86 has the low word first.
        unsafe { words.as_ptr().cast::<u64>().read_unaligned() }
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

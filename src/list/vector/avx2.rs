//! 16 lanes of 16 bits or 8 lanes of 32, in a 256-bit register on x86-64.
//!
//! AVX2 moves narrow lanes only within each half of a register, and only as bytes.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::marker::PhantomData;

use super::bytes::{self, SET_BITS};
use super::lanes::{Lane, Lanes, by_width};
use super::take::Reader;
use crate::cpu;

#[derive(Clone, Copy)]
pub(super) struct Avx2<L>(cpu::Avx2, PhantomData<L>);

impl<L: Lane> Avx2<L> {
    pub fn new(cpu: cpu::Avx2) -> Self {
        Self(cpu, PhantomData)
    }

    #[inline(always)]
    fn each(self, value: usize) -> __m256i {
        by_width!(_mm256_set1_epi16 | _mm256_set1_epi32(value))
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m256i, bits: u32) -> __m256i {
        by_width!(_mm256_srl_epi16 | _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits as i32)))
    }

    /// One of the narrow lanes as a word: AVX2 shifts those only by a common count.
    #[inline(always)]
    fn one_lane(self, a: __m256i) -> __m128i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm_srli_epi64::<48>(_mm256_castsi256_si128(a)) }
    }

    #[inline(always)]
    fn all_if_zero(self, a: __m256i) -> __m256i {
        by_width!(_mm256_cmpeq_epi16 | _mm256_cmpeq_epi32(a, self.each(0)))
    }

    /// Indices as lanes: all 16 as narrow ones, or the first 8 as wide ones.
    #[inline(always)]
    fn widen(self, low: &[u16; 8], high: &[u16; 8]) -> __m256i {
        // SAFETY: `self` proves AVX2, and each load is as long as its array.
        unsafe {
            let low = _mm_loadu_si128(low.as_ptr().cast());
            let high = _mm_loadu_si128(high.as_ptr().cast());
            if L::BITS == 16 { _mm256_set_m128i(high, low) } else { _mm256_cvtepu16_epi32(low) }
        }
    }

    /// In each half, the narrow lane that each lane of `order` names, modulo 8, if that is small.
    #[inline(always)]
    fn shuffle_halves(self, a: __m256i, order: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let doubled = _mm256_mullo_epi16(order, self.each(0x0202));
            _mm256_shuffle_epi8(a, self.add(doubled, self.each(0x0100)))
        }
    }

    /// Writes the first eight lanes.
    #[inline(always)]
    fn store_eight(self, a: __m256i, lanes: &mut [L; 8]) {
        // SAFETY: `self` proves AVX2, and each store is as long as eight lanes of its width.
        unsafe {
            if L::BITS == 16 {
                _mm_storeu_si128(lanes.as_mut_ptr().cast(), _mm256_castsi256_si128(a));
            } else {
                _mm256_storeu_si256(lanes.as_mut_ptr().cast(), a);
            }
        }
    }

    #[inline(always)]
    fn swap_halves(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_permute2x128_si256::<1>(a, a) }
    }
}

impl<L: Lane> Reader for Avx2<L> {}

impl<L: Lane> Lanes for Avx2<L> {
    type Lane = L;
    type Vector = __m256i;
    const COUNT: usize = 256 / L::BITS;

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
    fn load(self, lanes: &[L]) -> Option<__m256i> {
        let lanes = lanes.get(..Self::COUNT)?;
        // SAFETY: `self` proves AVX2, and the slice is as long as the vector.
        Some(unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        by_width!(_mm256_add_epi16 | _mm256_add_epi32(a, b))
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
        by_width!(_mm256_min_epu16 | _mm256_min_epu32(a, b))
    }

    #[inline(always)]
    fn rightward(self, a: __m256i, by: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            if L::BITS == 16 {
                _mm256_sll_epi16(a, self.one_lane(by))
            } else {
                _mm256_sllv_epi32(a, by)
            }
        }
    }

    #[inline(always)]
    fn leftward(self, a: __m256i, by: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            if L::BITS == 16 {
                _mm256_srl_epi16(a, self.one_lane(by))
            } else {
                _mm256_srlv_epi32(a, by)
            }
        }
    }

    #[inline(always)]
    fn covering(self, a: __m256i, must: __m256i) -> __m256i {
        let others = self.and(must, self.add(must, self.each(usize::MAX)));
        let fitting = self.or(must, self.all_if_zero(must));
        self.and(self.and(a, fitting), self.all_if_zero(others))
    }

    #[inline(always)]
    fn if_single(self, a: __m256i) -> __m256i {
        self.and(a, self.all_if_zero(self.and(a, self.add(a, self.each(usize::MAX)))))
    }

    #[inline(always)]
    fn nonzero(self, a: __m256i) -> u32 {
        let is_zero = self.all_if_zero(a);
        // SAFETY: `self` proves AVX2.
        unsafe {
            if L::BITS == 16 {
                let [low, high] = [is_zero, self.swap_halves(is_zero)];
                let bytes =
                    _mm_packs_epi16(_mm256_castsi256_si128(low), _mm256_castsi256_si128(high));
                _mm_movemask_epi8(bytes) as u32 ^ 0xFFFF
            } else {
                _mm256_movemask_ps(_mm256_castsi256_ps(is_zero)) as u32 ^ 0xFF
            }
        }
    }

    #[inline(always)]
    fn queens(self, links: __m256i) -> __m256i {
        let columns = self.and(links, self.each(L::BITS - 1));
        // SAFETY: `self` proves AVX2.
        unsafe {
            if L::BITS == 32 {
                return _mm256_sllv_epi32(self.each(1), columns);
            }
            // A lane's low byte looks up its column, and its high byte the column 8 away.
            const BITS: i64 = i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
            let both = self.add(_mm256_mullo_epi16(columns, self.each(0x0101)), self.each(0x0800));
            _mm256_shuffle_epi8(_mm256_set_epi64x(0, BITS, 0, BITS), both)
        }
    }

    #[inline(always)]
    fn fetch(self, boards: __m256i, links: __m256i, first: usize) -> __m256i {
        let order =
            self.add(self.shift_right(links, L::BITS.ilog2()), self.each(first.wrapping_neg()));
        // SAFETY: `self` proves AVX2.
        unsafe {
            if L::BITS == 32 {
                return _mm256_permutevar8x32_epi32(boards, order);
            }
            // No link leads past its own lane, so only the upper half can need the other one.
            let lower = _mm256_permute2x128_si256::<0>(boards, boards);
            let is_upper = _mm256_cmpgt_epi16(order, self.each(7));
            _mm256_blendv_epi8(
                self.shuffle_halves(lower, order),
                self.shuffle_halves(boards, order),
                is_upper,
            )
        }
    }

    #[inline(always)]
    fn store_kept(self, a: __m256i, kept: u32, lanes: &mut [L]) -> Option<()> {
        let [low, high, ..] = kept.to_le_bytes();
        let order = self.widen(&SET_BITS.0[usize::from(low)], &SET_BITS.0[usize::from(high)]);
        let lanes = lanes.get_mut(..Self::COUNT)?;
        if L::BITS == 16 {
            let halves = self.shuffle_halves(a, order);
            self.store_eight(halves, lanes.first_chunk_mut()?);
            let rest = lanes.get_mut(low.count_ones() as usize..)?;
            self.store_eight(self.swap_halves(halves), rest.first_chunk_mut()?);
        } else {
            // SAFETY: `self` proves AVX2.
            self.store_eight(
                unsafe { _mm256_permutevar8x32_epi32(a, order) },
                lanes.first_chunk_mut()?,
            );
        }
        Some(())
    }

    #[inline(always)]
    fn list_squares(self, n: usize, open: &[L], first: usize, links: &mut [L]) -> (usize, usize) {
        let mut base = self.each(first * L::BITS);
        bytes::list_squares(
            n,
            open,
            links,
            #[inline(always)]
            |byte, links, stride| {
                let indices = &SET_BITS.0[usize::from(byte)];
                self.store_eight(self.add(self.widen(indices, &[0; 8]), base), links);
                base = self.add(base, self.each(stride));
                byte.count_ones() as usize
            },
        )
    }
}

//! 32 lanes of 16 bits or 16 lanes of 32, in a 512-bit register on x86-64.
#![allow(unsafe_code)]

mod bw;
mod read;
mod vbmi2;

use core::arch::x86_64::*;
use core::marker::PhantomData;

use super::lanes::{Lane, Lanes, by_width};

/// What differs between processors with AVX-512: only later ones can compress narrow lanes.
///
/// # Safety
/// A value must prove that the processor has AVX-512 F, BW and VL.
pub(super) unsafe trait Generation: Copy {
    /// As [`Lanes::run`].
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Moves the 16-bit lanes that `kept` has a bit for to the start.
    fn pack_narrow(self, a: __m512i, kept: u32) -> __m512i;

    /// As [`Lanes::list_squares`].
    fn list_squares<L: Lane>(
        v: Avx512<L, Self>,
        n: usize,
        open: &[L],
        first: usize,
        links: &mut [L],
    ) -> (usize, usize);
}

#[derive(Clone, Copy)]
pub(super) struct Avx512<L, C>(C, PhantomData<L>);

impl<L: Lane, C: Generation> Avx512<L, C> {
    pub fn new(cpu: C) -> Self {
        Self(cpu, PhantomData)
    }

    #[inline(always)]
    fn each(self, value: usize) -> __m512i {
        by_width!(_mm512_set1_epi16 | _mm512_set1_epi32(value))
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn store(self, a: __m512i, lanes: &mut [L]) -> Option<()> {
        let lanes = lanes.get_mut(..Self::COUNT)?;
        // SAFETY: `self` proves AVX-512, and the slice is as long as the vector.
        unsafe { _mm512_storeu_si512(lanes.as_mut_ptr().cast(), a) };
        Some(())
    }
}

impl<L: Lane, C: Generation> Lanes for Avx512<L, C> {
    type Lane = L;
    type Vector = __m512i;
    const COUNT: usize = 512 / L::BITS;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.run(work)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_set1_epi64(word as i64) }
    }

    #[inline(always)]
    fn load(self, lanes: &[L]) -> Option<__m512i> {
        let lanes = lanes.get(..Self::COUNT)?;
        // SAFETY: `self` proves AVX-512, and the slice is as long as the vector.
        Some(unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        by_width!(_mm512_add_epi16 | _mm512_add_epi32(a, b))
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn without(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_andnot_si512(b, a) }
    }

    #[inline(always)]
    fn min(self, a: __m512i, b: __m512i) -> __m512i {
        by_width!(_mm512_min_epu16 | _mm512_min_epu32(a, b))
    }

    #[inline(always)]
    fn rightward(self, a: __m512i, by: __m512i) -> __m512i {
        by_width!(_mm512_sllv_epi16 | _mm512_sllv_epi32(a, by))
    }

    #[inline(always)]
    fn leftward(self, a: __m512i, by: __m512i) -> __m512i {
        by_width!(_mm512_srlv_epi16 | _mm512_srlv_epi32(a, by))
    }

    #[inline(always)]
    fn covering(self, a: __m512i, must: __m512i) -> __m512i {
        let others = self.and(must, self.add(must, self.each(usize::MAX)));
        let (is_bound, is_possible) = (self.nonzero(must), !self.nonzero(others));
        let bound = by_width!(
            _mm512_maskz_mov_epi16 | _mm512_maskz_mov_epi32(is_possible, self.and(a, must))
        );
        by_width!(_mm512_mask_mov_epi16 | _mm512_mask_mov_epi32(a, is_bound, bound))
    }

    #[inline(always)]
    fn if_single(self, a: __m512i) -> __m512i {
        let is_single = !self.nonzero(self.and(a, self.add(a, self.each(usize::MAX))));
        by_width!(_mm512_maskz_mov_epi16 | _mm512_maskz_mov_epi32(is_single, a))
    }

    #[inline(always)]
    fn nonzero(self, a: __m512i) -> u32 {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            if L::BITS == 16 {
                _mm512_test_epi16_mask(a, a)
            } else {
                _mm512_test_epi32_mask(a, a).into()
            }
        }
    }

    #[inline(always)]
    fn queens(self, links: __m512i) -> __m512i {
        let columns = self.and(links, self.each(L::BITS - 1));
        by_width!(_mm512_sllv_epi16 | _mm512_sllv_epi32(self.each(1), columns))
    }

    #[inline(always)]
    fn fetch(self, boards: __m512i, links: __m512i, first: usize) -> __m512i {
        let board = self.leftward(links, self.each(L::BITS.ilog2() as usize));
        let lane = self.add(board, self.each(first.wrapping_neg()));
        by_width!(_mm512_permutexvar_epi16 | _mm512_permutexvar_epi32(lane, boards))
    }

    #[inline(always)]
    fn store_kept(self, a: __m512i, kept: u32, lanes: &mut [L]) -> Option<()> {
        let packed = if L::BITS == 16 {
            self.0.pack_narrow(a, kept)
        } else {
            // SAFETY: `self` proves AVX-512.
            unsafe { _mm512_mask_compress_epi32(a, kept as u16, a) }
        };
        self.store(packed, lanes)
    }

    #[inline(always)]
    fn list_squares(self, n: usize, open: &[L], first: usize, links: &mut [L]) -> (usize, usize) {
        C::list_squares(self, n, open, first, links)
    }
}

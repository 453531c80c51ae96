//! 32 lanes of 16 bits or 16 lanes of 32, in a 512-bit register on x86-64.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::marker::PhantomData;

use super::lanes::{LEAST_ROOM, Lane, Lanes, by_width};
use crate::cpu;

#[derive(Clone, Copy)]
pub(super) struct Avx512<L>(cpu::Avx512, PhantomData<L>);

impl<L: Lane> Avx512<L> {
    pub fn new(cpu: cpu::Avx512) -> Self {
        Self(cpu, PhantomData)
    }

    #[inline(always)]
    fn each(self, value: usize) -> __m512i {
        by_width!(_mm512_set1_epi16 | _mm512_set1_epi32(value))
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        by_width!(_mm512_add_epi16 | _mm512_add_epi32(a, b))
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m512i, bits: usize) -> __m512i {
        by_width!(_mm512_srlv_epi16 | _mm512_srlv_epi32(a, self.each(bits)))
    }

    #[inline(always)]
    fn store(self, a: __m512i, lanes: &mut [L]) -> Option<()> {
        let lanes = lanes.get_mut(..Self::COUNT)?;
        // SAFETY: `self` proves AVX-512, and the slice is as long as the vector.
        unsafe { _mm512_storeu_si512(lanes.as_mut_ptr().cast(), a) };
        Some(())
    }

    /// Starts `links` with `base` plus the index of each set bit, and returns how many.
    #[inline(always)]
    fn list_bits(self, bits: u64, base: __m512i, links: &mut [L; LEAST_ROOM]) -> usize {
        const INDICES: [u8; 64] = {
            let (mut indices, mut index) = ([0; 64], 0);
            while index < 64 {
                indices[index] = index as u8;
                index += 1;
            }
            indices
        };
        let count = bits.count_ones() as usize;
        // SAFETY: `self` proves AVX-512, and the load reads the 64 bytes of `INDICES`.
        unsafe {
            let all = _mm512_loadu_si512(INDICES.as_ptr().cast());
            let mut indices = _mm512_mask_compress_epi8(all, bits, all);
            // One vector nearly always holds them all.
            for (round, links) in (1..).zip(links.chunks_exact_mut(Self::COUNT)) {
                let (lanes, rest) = if L::BITS == 16 {
                    let lanes = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(indices));
                    (lanes, _mm512_alignr_epi32::<8>(indices, indices))
                } else {
                    let lanes = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(indices));
                    (lanes, _mm512_alignr_epi32::<4>(indices, indices))
                };
                self.store(self.add(lanes, base), links);
                if count <= round * Self::COUNT {
                    break;
                }
                indices = rest;
            }
        }
        count
    }
}

impl<L: Lane> Lanes for Avx512<L> {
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
    fn rightward(self, a: __m512i) -> __m512i {
        self.add(a, a)
    }

    #[inline(always)]
    fn leftward(self, a: __m512i) -> __m512i {
        self.shift_right(a, 1)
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
        let board = self.shift_right(links, L::BITS.ilog2() as usize);
        let lane = self.add(board, self.each(first.wrapping_neg()));
        by_width!(_mm512_permutexvar_epi16 | _mm512_permutexvar_epi32(lane, boards))
    }

    #[inline(always)]
    fn store_kept(self, a: __m512i, kept: u32, lanes: &mut [L]) -> Option<()> {
        self.store(
            by_width!(_mm512_mask_compress_epi16 | _mm512_mask_compress_epi32(a, kept, a)),
            lanes,
        )
    }

    /// The masks of neighbouring boards are one long bitmap, and a link is an index into it.
    #[inline(always)]
    fn list_squares(self, _n: usize, open: &[L], first: usize, links: &mut [L]) -> (usize, usize) {
        let (mut base, room) = (self.each(first * L::BITS), links.len());
        let join = |masks: &[L]| {
            masks.iter().rev().fold(0, |bits, &mask| bits << L::BITS | u64::from(mask.into()))
        };
        let (mut open_left, mut links_left) = (open, links);
        while let Some(next) = links_left.first_chunk_mut() {
            let Some((masks, rest)) = open_left.split_at_checked(64 / L::BITS) else {
                let listed = self.list_bits(join(open_left), base, next);
                return (open.len(), room - links_left.len() + listed);
            };
            let listed = self.list_bits(join(masks), base, next);
            (open_left, links_left) = (rest, &mut links_left[listed..]);
            base = self.add(base, self.each(64));
        }
        (open.len() - open_left.len(), room - links_left.len())
    }
}

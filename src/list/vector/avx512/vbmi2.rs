//! Ice Lake, Zen 4 and later, which compress bytes and 16-bit lanes in one instruction.

use core::arch::x86_64::*;

use super::{Avx512, Generation};
use crate::cpu;
use crate::list::vector::lanes::{LEAST_ROOM, Lane, Lanes};

// SAFETY: the token proves those extensions, and VBMI2.
unsafe impl Generation for cpu::Avx512 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        cpu::Avx512::run(self, work)
    }

    #[inline(always)]
    fn pack_narrow(self, a: __m512i, kept: u32) -> __m512i {
        // SAFETY: `self` proves VBMI2.
        unsafe { _mm512_mask_compress_epi16(a, kept, a) }
    }

    /// The masks of neighbouring boards are one long bitmap, and a link is an index into it.
    #[inline(always)]
    fn list_squares<L: Lane>(
        v: Avx512<L, Self>,
        _n: usize,
        open: &[L],
        first: usize,
        links: &mut [L],
    ) -> (usize, usize) {
        let (mut base, room) = (v.each(first * L::BITS), links.len());
        let join = |masks: &[L]| {
            masks.iter().rev().fold(0, |bits, &mask| bits << L::BITS | u64::from(mask.into()))
        };
        let (mut open_left, mut links_left) = (open, links);
        while let Some(next) = links_left.first_chunk_mut() {
            let Some((masks, rest)) = open_left.split_at_checked(64 / L::BITS) else {
                let listed = v.list_bits(join(open_left), base, next);
                return (open.len(), room - links_left.len() + listed);
            };
            let listed = v.list_bits(join(masks), base, next);
            (open_left, links_left) = (rest, &mut links_left[listed..]);
            base = v.add(base, v.each(64));
        }
        (open.len() - open_left.len(), room - links_left.len())
    }
}

impl<L: Lane> Avx512<L, cpu::Avx512> {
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
        // SAFETY: `self` proves VBMI2, and the load reads the 64 bytes of `INDICES`.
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

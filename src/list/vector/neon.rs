//! Four lanes in a 128-bit register, on 64-bit Arm.
#![allow(unsafe_code)]

use core::arch::aarch64::*;

use super::bytes::{self, SET_BITS};
use super::lanes::Lanes;
use super::take::Reader;

/// This file is compiled only for little-endian targets that always have NEON.
#[derive(Clone, Copy)]
pub(super) struct Neon;

impl Neon {
    /// Eight indices as two vectors.
    #[inline(always)]
    fn widen(self, indices: &[u16; 8]) -> [uint32x4_t; 2] {
        // SAFETY: the target has NEON, and the load is as long as the array.
        unsafe {
            let halves = vld1q_u16(indices.as_ptr());
            [vmovl_u16(vget_low_u16(halves)), vmovl_high_u16(halves)]
        }
    }

    /// The lane of `a` that each lane of `order` names, or 0 or another if it names none.
    #[inline(always)]
    fn permute(self, a: uint32x4_t, order: uint32x4_t) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe {
            let bytes = vmlaq_n_u32(vdupq_n_u32(0x0302_0100), order, 0x0404_0404);
            vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(bytes)))
        }
    }

    #[inline(always)]
    fn store(self, a: uint32x4_t, lanes: &mut [u32; 4]) {
        // SAFETY: the target has NEON, and the array is as long as the vector.
        unsafe { vst1q_u32(lanes.as_mut_ptr(), a) }
    }
}

impl Reader for Neon {}

impl Lanes for Neon {
    type Lane = u32;
    type Vector = uint32x4_t;
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(self, word: u64) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vdupq_n_u32(word as u32) }
    }

    #[inline(always)]
    fn load(self, lanes: &[u32]) -> Option<uint32x4_t> {
        let lanes: &[u32; 4] = lanes.first_chunk()?;
        // SAFETY: the target has NEON, and the array is as long as the vector.
        Some(unsafe { vld1q_u32(lanes.as_ptr()) })
    }

    #[inline(always)]
    fn add(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vaddq_u32(a, b) }
    }

    #[inline(always)]
    fn or(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vorrq_u32(a, b) }
    }

    #[inline(always)]
    fn without(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vbicq_u32(a, b) }
    }

    #[inline(always)]
    fn min(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vminq_u32(a, b) }
    }

    #[inline(always)]
    fn rightward(self, a: uint32x4_t, by: uint32x4_t) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vshlq_u32(a, vreinterpretq_s32_u32(by)) }
    }

    #[inline(always)]
    fn leftward(self, a: uint32x4_t, by: uint32x4_t) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vshlq_u32(a, vnegq_s32(vreinterpretq_s32_u32(by))) }
    }

    #[inline(always)]
    fn covering(self, a: uint32x4_t, must: uint32x4_t) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe {
            let has_two = vtstq_u32(must, vsubq_u32(must, vdupq_n_u32(1)));
            vbicq_u32(vandq_u32(a, vorrq_u32(must, vceqzq_u32(must))), has_two)
        }
    }

    #[inline(always)]
    fn if_single(self, a: uint32x4_t) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vbicq_u32(a, vtstq_u32(a, vsubq_u32(a, vdupq_n_u32(1)))) }
    }

    #[inline(always)]
    fn nonzero(self, a: uint32x4_t) -> u32 {
        // SAFETY: the target has NEON, and the load reads the four weights.
        unsafe { vaddvq_u32(vandq_u32(vtstq_u32(a, a), vld1q_u32([1, 2, 4, 8].as_ptr()))) }
    }

    #[inline(always)]
    fn queens(self, links: uint32x4_t) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe {
            vshlq_u32(vdupq_n_u32(1), vreinterpretq_s32_u32(vandq_u32(links, vdupq_n_u32(31))))
        }
    }

    #[inline(always)]
    fn fetch(self, boards: uint32x4_t, links: uint32x4_t, first: usize) -> uint32x4_t {
        // SAFETY: the target has NEON.
        let order = unsafe { vsubq_u32(vshrq_n_u32::<5>(links), vdupq_n_u32(first as u32)) };
        self.permute(boards, order)
    }

    #[inline(always)]
    fn store_kept(self, a: uint32x4_t, kept: u32, lanes: &mut [u32]) -> Option<()> {
        let [order, _] = self.widen(&SET_BITS.0[usize::from(kept as u8)]);
        self.store(self.permute(a, order), lanes.first_chunk_mut()?);
        Some(())
    }

    #[inline(always)]
    fn list_squares(
        self,
        n: usize,
        open: &[u32],
        first: usize,
        links: &mut [u32],
    ) -> (usize, usize) {
        let mut base = self.splat(first as u64 * 32);
        bytes::list_squares(n, open, links, |byte, links, stride| {
            let indices = &SET_BITS.0[usize::from(byte)];
            for (indices, links) in self.widen(indices).into_iter().zip(links.as_chunks_mut().0) {
                // SAFETY: the target has NEON.
                self.store(unsafe { vaddq_u32(indices, base) }, links);
            }
            // SAFETY: the target has NEON.
            base = unsafe { vaddq_u32(base, self.splat(stride as u64)) };
            byte.count_ones() as usize
        })
    }
}

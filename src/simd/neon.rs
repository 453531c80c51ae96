//! Counting, listing and text in the 128-bit registers of 64-bit Arm.
#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::array::from_fn;

use super::count::{Matrix, Simd, Words};
use super::list::{Lanes, Listed, SET_BITS, list_by_bytes};
use super::text::{BAND, Piece, Stamp};
use crate::slot::Slot;

/// This file is compiled only for little-endian targets that always have NEON.
#[derive(Clone, Copy)]
pub(crate) struct Neon;

/// The lister's vector. The counter's takes four of them.
type V = uint32x4_t;
type Four = [V; 4];

#[inline(always)]
fn load(words: &[u32; 4]) -> V {
    // SAFETY: the target has NEON, and the array is as long as the vector.
    unsafe { vld1q_u32(words.as_ptr()) }
}

#[inline(always)]
fn store(vector: V, words: &mut [u32; 4]) {
    // SAFETY: the target has NEON, and the array is as long as the vector.
    unsafe { vst1q_u32(words.as_mut_ptr(), vector) }
}

#[inline(always)]
fn load_narrow(numbers: &[u16; 8]) -> uint16x8_t {
    // SAFETY: the target has NEON, and the array is as long as the vector.
    unsafe { vld1q_u16(numbers.as_ptr()) }
}

impl Simd for Neon {
    type Vector = Four;

    in_registers! {
        fn and(self, a: Four, b: Four) -> Four = from_fn(|part| vandq_u32(a[part], b[part]));
        fn or(self, a: Four, b: Four) -> Four = from_fn(|part| vorrq_u32(a[part], b[part]));
        fn add(self, a: Four, b: Four) -> Four = from_fn(|part| vaddq_u32(a[part], b[part]));
        fn multiply(self, a: Four, b: Four) -> Four = from_fn(|part| vmulq_u32(a[part], b[part]));
        fn shift_right_8(self, a: Four) -> Four = a.map(|part| vshrq_n_u32::<8>(part));
        fn count_bytes(self, a: Four) -> Four =
            a.map(|part| vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(part))));
        fn nonzero_words(self, vector: Four) -> u16 = {
            let [a, b, c, d] = vector.map(|part| vmovn_u32(vtstq_u32(part, part)));
            let bits = load_narrow(&[1, 2, 4, 8, 16, 32, 64, 128]);
            let byte = |low, high| vaddvq_u16(vandq_u16(vcombine_u16(low, high), bits));
            byte(a, b) | byte(c, d) << 8
        };
        fn four_columns(self, rows: &Matrix, quarter: usize) -> [Four; 4] = {
            let squares: [_; 4] = from_fn(|part| {
                let load = |row: usize| load(&rows[4 * part + row].as_chunks().0[quarter % 4]);
                let (even, odd) = (vzipq_u32(load(0), load(2)), vzipq_u32(load(1), load(3)));
                let (low, high) = (vzipq_u32(even.0, odd.0), vzipq_u32(even.1, odd.1));
                [low.0, low.1, high.0, high.1]
            });
            from_fn(|column| squares.map(|square| square[column]))
        };
    }

    inlined! {
        fn load(self, words: &Words) -> Four = from_fn(|part| load(&words.as_chunks().0[part]));
        fn store(self, a: Four, words: &mut Words) =
            a.into_iter().zip(words.as_chunks_mut().0).for_each(|(part, words)| store(part, words));
    }
}

impl Lanes for Neon {
    type Lane = u32;
    type Vector = V;

    in_registers! {
        fn each(self, value: usize) -> V = vdupq_n_u32(value as u32);
        fn splat(self, word: u64) -> V = vdupq_n_u32(word as u32);
        fn add(self, a: V, b: V) -> V = vaddq_u32(a, b);
        fn and(self, a: V, b: V) -> V = vandq_u32(a, b);
        fn or(self, a: V, b: V) -> V = vorrq_u32(a, b);
        fn without(self, a: V, b: V) -> V = vbicq_u32(a, b);
        fn min(self, a: V, b: V) -> V = vminq_u32(a, b);
        fn rightward(self, a: V, by: V) -> V = vshlq_u32(a, vreinterpretq_s32_u32(by));
        fn leftward(self, a: V, by: V) -> V = vshlq_u32(a, vnegq_s32(vreinterpretq_s32_u32(by)));
        fn if_zero(self, test: V, a: V) -> V = vandq_u32(a, vceqzq_u32(test));
        fn permute(self, a: V, order: V) -> V = {
            let bytes = vmlaq_n_u32(vdupq_n_u32(0x0302_0100), order, 0x0404_0404);
            vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(bytes)))
        };
        fn nonzero(self, a: V) -> u32 = vaddvq_u32(vandq_u32(vtstq_u32(a, a), load(&[1, 2, 4, 8])));
        fn store_kept(self, a: V, kept: u32, lanes: &mut [u32]) -> Option<()> = {
            let order = vmovl_u16(vget_low_u16(load_narrow(&SET_BITS.0[usize::from(kept as u8)])));
            Lanes::store(self, self.permute(a, order), lanes)
        };
        fn list_squares(self, n: usize, open: &[u32], first: usize, links: &mut [u32]) -> Listed =
            list_by_bytes(self, n, open, first, links, |bits, base, links| {
                let (bits, halves) = (load_narrow(bits), links.as_chunks_mut().0);
                store(vaddw_u16(base, vget_low_u16(bits)), &mut halves[0]);
                store(vaddw_high_u16(base, bits), &mut halves[1]);
            });
    }

    inlined! {
        fn bit(self, column: V) -> V = self.rightward(self.each(1), column);
        fn load(self, lanes: &[u32]) -> Option<V> = lanes.first_chunk().map(load);
        fn store(self, a: V, lanes: &mut [u32]) -> Option<()> =
            lanes.first_chunk_mut().map(|lanes| store(a, lanes));
    }
}

impl Stamp<16> for Neon {
    inlined! {
        fn isolate<R>(self, work: impl FnOnce() -> R) -> R = work();
    }

    #[inline(always)]
    fn stamp<S: Slot<u8>>(
        self,
        queens: &[u8; BAND],
        piece: Piece<16>,
        symbol: u8,
        text: &mut [S; 16],
    ) {
        // SAFETY: the target has NEON, and each array is as long as a vector. A slot is a byte that
        // may be given any value.
        unsafe {
            let queens = vqtbl1q_u8(vld1q_u8(queens.as_ptr()), vld1q_u8(piece.rows.as_ptr()));
            let is_queen = vceqq_u8(queens, vld1q_u8(piece.columns.as_ptr()));
            let bytes = vbslq_u8(is_queen, vdupq_n_u8(symbol), vld1q_u8(piece.blank.as_ptr()));
            vst1q_u8(text.as_mut_ptr().cast(), bytes);
        }
    }
}

//! Four 128-bit registers, on 64-bit Arm.
#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::array::from_fn;

use crate::count::vector::simd::{Matrix, Simd, Words};

/// This file is compiled only for targets that always have NEON.
#[derive(Clone, Copy)]
pub(in crate::count::vector) struct Neon;

impl Simd for Neon {
    type Vector = [uint32x4_t; 4];

    #[inline(always)]
    fn load(self, words: &Words) -> Self::Vector {
        // SAFETY: `self` proves NEON. `words` is as long as a vector, and may be unaligned.
        unsafe { from_fn(|part| vld1q_u32(words.as_ptr().add(4 * part))) }
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector, words: &mut Words) {
        // SAFETY: `self` proves NEON. `words` is as long as a vector, and may be unaligned.
        unsafe {
            for (part, register) in vector.into_iter().enumerate() {
                vst1q_u32(words.as_mut_ptr().add(4 * part), register);
            }
        }
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { from_fn(|part| vandq_u32(a[part], b[part])) }
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { from_fn(|part| vorrq_u32(a[part], b[part])) }
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { from_fn(|part| vaddq_u32(a[part], b[part])) }
    }

    #[inline(always)]
    fn multiply(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { from_fn(|part| vmulq_u32(a[part], b[part])) }
    }

    #[inline(always)]
    fn shift_right_8(self, vector: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { vector.map(|part| vshrq_n_u32::<8>(part)) }
    }

    #[inline(always)]
    fn count_bytes(self, vector: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { vector.map(|part| vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(part)))) }
    }

    #[inline(always)]
    fn nonzero_words(self, vector: Self::Vector) -> u16 {
        // SAFETY: `self` proves NEON. The array is as long as a register.
        unsafe {
            let [a, b, c, d] = vector.map(|part| vmovn_u32(vtstq_u32(part, part)));
            let bits = vld1q_u16([1, 2, 4, 8, 16, 32, 64, 128].as_ptr());
            let byte = |low, high| vaddvq_u16(vandq_u16(vcombine_u16(low, high), bits));
            byte(a, b) | byte(c, d) << 8
        }
    }

    #[inline(always)]
    fn four_columns(self, rows: &Matrix, quarter: usize) -> [Self::Vector; 4] {
        // SAFETY: `self` proves NEON. Each load is of an array of four words.
        let squares: [_; 4] = from_fn(|part| unsafe {
            let load = |row: usize| {
                vld1q_u32(rows[4 * part + row].as_chunks::<4>().0[quarter % 4].as_ptr())
            };
            let (even, odd) = (vzipq_u32(load(0), load(2)), vzipq_u32(load(1), load(3)));
            let (low, high) = (vzipq_u32(even.0, odd.0), vzipq_u32(even.1, odd.1));
            [low.0, low.1, high.0, high.1]
        });
        from_fn(|column| squares.map(|square| square[column]))
    }
}

//! Four 128-bit registers, on 64-bit Arm.
#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::array::from_fn;

use crate::count::vector::simd::{Simd, Words};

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
    fn zero_chunks(self, vector: Self::Vector) -> u8 {
        // SAFETY: `self` proves NEON.
        unsafe {
            let [a, b, c, d] = vector;
            let [low, high] =
                [vpmaxq_u32(a, b), vpmaxq_u32(c, d)].map(|chunks| vmovn_u32(vceqzq_u32(chunks)));
            let bits = vld1q_u16([1, 2, 4, 8, 16, 32, 64, 128].as_ptr());
            vaddvq_u16(vandq_u16(vcombine_u16(low, high), bits)) as u8
        }
    }
}

//! Four 128-bit registers, on 64-bit Arm.
#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::array::from_fn;

use super::backend::{self, Backend, Vector, Words};
use crate::count::Kernel;

pub(super) const BACKEND: Backend = Backend { kernel: Kernel::Neon, run: backend::run::<Neon> };

/// This file is compiled only for targets that always have NEON.
#[derive(Clone, Copy)]
struct Neon([uint32x4_t; 4]);

impl Vector for Neon {
    #[inline(always)]
    fn load(words: &Words) -> Self {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe { Self(from_fn(|part| vld1q_u32(words.as_ptr().add(4 * part)))) }
    }

    #[inline(always)]
    fn store(self, words: &mut Words) {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe {
            for (part, register) in self.0.into_iter().enumerate() {
                vst1q_u32(words.as_mut_ptr().add(4 * part), register);
            }
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(from_fn(|part| vandq_u32(self.0[part], other.0[part]))) }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(from_fn(|part| vorrq_u32(self.0[part], other.0[part]))) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(from_fn(|part| vaddq_u32(self.0[part], other.0[part]))) }
    }

    #[inline(always)]
    fn shift_right_8(self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(self.0.map(|part| vshrq_n_u32::<8>(part))) }
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        // SAFETY: see the type.
        unsafe {
            Self(self.0.map(|part| vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(part)))))
        }
    }

    #[inline(always)]
    fn zero_pairs(self) -> u8 {
        // SAFETY: see the type.
        unsafe {
            let [a, b, c, d] = self.0;
            let [low, high] =
                [vpmaxq_u32(a, b), vpmaxq_u32(c, d)].map(|pairs| vmovn_u32(vceqzq_u32(pairs)));
            let bits = vld1q_u16([1, 2, 4, 8, 16, 32, 64, 128].as_ptr());
            vaddvq_u16(vandq_u16(vcombine_u16(low, high), bits)) as u8
        }
    }
}

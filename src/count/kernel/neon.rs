//! Pairs of 128-bit vectors on 64-bit Arm. A pair shares the work of decoding a list entry.
#![allow(unsafe_code)]

use core::arch::aarch64::*;

use super::hot::{self, Vector};
use super::{Backend, Kernel};

pub(super) const BACKEND: Backend =
    Backend { kernel: Kernel::Neon, width: 8, run: hot::run::<Neon, 8> };

/// This file is compiled only for targets that always have NEON.
#[derive(Clone, Copy)]
struct Neon(uint32x4_t, uint32x4_t);

impl Vector<8> for Neon {
    #[inline(always)]
    fn load(words: &[u32; 8]) -> Self {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe { Self(vld1q_u32(words.as_ptr()), vld1q_u32(words.as_ptr().add(4))) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u32; 8]) {
        // SAFETY: see the type. The array is as long as the vector.
        unsafe {
            vst1q_u32(words.as_mut_ptr(), self.0);
            vst1q_u32(words.as_mut_ptr().add(4), self.1);
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(vandq_u32(self.0, other.0), vandq_u32(self.1, other.1)) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(vaddq_u32(self.0, other.0), vaddq_u32(self.1, other.1)) }
    }

    #[inline(always)]
    fn shift_right_8(self) -> Self {
        // SAFETY: see the type.
        unsafe { Self(vshrq_n_u32::<8>(self.0), vshrq_n_u32::<8>(self.1)) }
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        // SAFETY: see the type.
        unsafe {
            let count = |half| vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(half)));
            Self(count(self.0), count(self.1))
        }
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        // SAFETY: see the type.
        unsafe {
            let bits = Self::load(&[1, 2, 4, 8, 16, 32, 64, 128]);
            let set = bits.and(Self(vtstq_u32(self.0, self.0), vtstq_u32(self.1, self.1)));
            vaddvq_u32(vorrq_u32(set.0, set.1))
        }
    }
}

//! Vectors as arrays of words, for any processor.

use core::array::from_fn;

use super::hot::{self, Vector};
use super::{Backend, Kernel};

pub(super) const NARROW: Backend =
    Backend { kernel: Kernel::Portable, width: 1, run: hot::run::<[u32; 1], 1> };

/// A 64-bit processor has the cache for wider tables, and its compiler vectorises the arrays.
#[cfg(target_pointer_width = "64")]
pub(super) const WIDE: Backend = Backend { width: 8, run: hot::run::<[u32; 8], 8>, ..NARROW };
#[cfg(not(target_pointer_width = "64"))]
pub(super) const WIDE: Backend = NARROW;

impl<const W: usize> Vector<W> for [u32; W] {
    #[inline(always)]
    fn load(words: &[u32; W]) -> Self {
        *words
    }

    #[inline(always)]
    fn store(self, words: &mut [u32; W]) {
        *words = self;
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        from_fn(|word| self[word] & other[word])
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        from_fn(|word| self[word].wrapping_add(other[word]))
    }

    #[inline(always)]
    fn shift_right_8(self) -> Self {
        from_fn(|word| self[word] >> 8)
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        from_fn(|word| {
            let pairs = self[word] - (self[word] >> 1 & 0x5555_5555);
            let nibbles = (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333);
            (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f
        })
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        (0..W).fold(0, |mask, word| mask | u32::from(self[word] != 0) << word)
    }
}

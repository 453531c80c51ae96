//! Vectors as arrays of words, for any processor.

use core::array::from_fn;

use super::backend::{self, Backend, PAIRS, Vector, Words};
use crate::count::Kernel;

/// The compiler maps the arrays to whatever vectors the target always has.
pub(super) const BACKEND: Backend =
    Backend { kernel: Kernel::Portable, run: backend::run::<Words> };

impl Vector for Words {
    #[inline(always)]
    fn load(words: &Words) -> Self {
        *words
    }

    #[inline(always)]
    fn store(self, words: &mut Words) {
        *words = self;
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        from_fn(|word| self[word] & other[word])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        from_fn(|word| self[word] | other[word])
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
    fn zero_pairs(self) -> u8 {
        (0..PAIRS)
            .fold(0, |mask, pair| mask | u8::from(self[2 * pair] | self[2 * pair + 1] == 0) << pair)
    }
}

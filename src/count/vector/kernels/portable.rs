//! Vectors as arrays of words, for any processor.

use core::array::from_fn;

use crate::count::vector::simd::{Simd, WIDTH, Words};

/// The compiler maps the arrays to whatever vectors the target always has.
#[derive(Clone, Copy)]
pub(in crate::count::vector) struct Portable;

impl Simd for Portable {
    type Vector = Words;

    #[inline(always)]
    fn load(self, words: &Words) -> Words {
        *words
    }

    #[inline(always)]
    fn store(self, vector: Words, words: &mut Words) {
        *words = vector;
    }

    #[inline(always)]
    fn and(self, a: Words, b: Words) -> Words {
        from_fn(|word| a[word] & b[word])
    }

    #[inline(always)]
    fn or(self, a: Words, b: Words) -> Words {
        from_fn(|word| a[word] | b[word])
    }

    #[inline(always)]
    fn add(self, a: Words, b: Words) -> Words {
        from_fn(|word| a[word].wrapping_add(b[word]))
    }

    #[inline(always)]
    fn multiply(self, a: Words, b: Words) -> Words {
        from_fn(|word| a[word].wrapping_mul(b[word]))
    }

    #[inline(always)]
    fn shift_right_8(self, vector: Words) -> Words {
        from_fn(|word| vector[word] >> 8)
    }

    #[inline(always)]
    fn count_bytes(self, vector: Words) -> Words {
        from_fn(|word| {
            let twos = vector[word] - (vector[word] >> 1 & 0x5555_5555);
            let nibbles = (twos & 0x3333_3333) + (twos >> 2 & 0x3333_3333);
            (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f
        })
    }

    #[inline(always)]
    fn nonzero_words(self, vector: Words) -> u16 {
        (0..WIDTH).fold(0, |mask, word| mask | u16::from(vector[word] != 0) << word)
    }
}

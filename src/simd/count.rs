//! What the counter's join asks of an instruction set.
//!
//! A method that *starts* a list writes its results at the front, and may overwrite the rest.

use core::array::from_fn;

use crate::bits::{lowest, without_lowest};

/// The words in a vector, which has 512 bits on every kernel. Where that takes several registers,
/// a probe is still decoded only once for all of them.
pub(crate) const WIDTH: usize = 16;

/// The bits in a vector, and so the placements in a slab.
pub(crate) const BITS: usize = 32 * WIDTH;

/// A vector in memory.
pub(crate) type Words = [u32; WIDTH];

/// As many rows as a vector has words.
pub(crate) type Matrix = [Words; WIDTH];

/// The vectors that a 16-bit offset in bytes can name.
pub(crate) const TABLE_VECTORS: usize = (1 << u16::BITS) / size_of::<Words>();

/// A slab's tables, end to end. A vector at any 16-bit offset lies within them.
pub(crate) type Tables = [Words; TABLE_VECTORS + 1];
const _: () = assert!(size_of::<Tables>() >= u16::MAX as usize + size_of::<Words>());

/// An instruction set. A value of the type proves that the processor has it, which makes every
/// method safe. A kernel may replace the methods that have a body.
pub(crate) trait Simd: Copy {
    /// A vector in registers.
    type Vector: Copy;

    /// Runs a loop in a function of its own, where it has the registers to itself, and is
    /// compiled for this instruction set. So the closure must be `#[inline(always)]`.
    #[inline(never)]
    fn isolate<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    fn load(self, words: &Words) -> Self::Vector;
    fn store(self, vector: Self::Vector, words: &mut Words);
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Word by word, wrapping.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Word by word, wrapping.
    fn multiply(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Word by word.
    fn shift_right_8(self, vector: Self::Vector) -> Self::Vector;
    /// Replaces each byte by the number of its set bits.
    fn count_bytes(self, vector: Self::Vector) -> Self::Vector;
    /// A bit for each word, set unless it is zero.
    fn nonzero_words(self, vector: Self::Vector) -> u16;

    #[inline(always)]
    fn words(self, vector: Self::Vector) -> Words {
        let mut words = [0; WIDTH];
        self.store(vector, &mut words);
        words
    }

    /// Starts `list` with `first` plus the index of each word of four vectors that is not zero, in
    /// any order. Returns how many they are.
    #[inline(always)]
    fn list_nonzero(self, four: &[Words; 4], first: u16, list: &mut [u16; 64]) -> usize {
        let mut nonzero = 0;
        for words in four.iter().rev() {
            nonzero = nonzero << WIDTH | u64::from(self.nonzero_words(self.load(words)));
        }
        list_bits(nonzero, list, |bit| first.wrapping_add(bit as u16));
        nonzero.count_ones() as usize
    }

    /// Four columns of a matrix, from column `4 * quarter` on. `quarter` is less than 4.
    #[inline(always)]
    fn four_columns(self, rows: &Matrix, quarter: usize) -> [Self::Vector; 4] {
        from_fn(|column| self.load(&from_fn(|row| rows[row][quarter % 4 * 4 + column])))
    }

    /// Finds the places where the first vector is not zero, and starts each of `kept` with its own
    /// vector's words from those places. Returns how many they are.
    #[inline(always)]
    fn keep_nonzero(self, vectors: [&Words; 2], kept: [&mut Words; 2]) -> usize {
        let mut len = 0;
        for (&first, &second) in vectors[0].iter().zip(vectors[1]) {
            (kept[0][len % WIDTH], kept[1][len % WIDTH]) = (first, second);
            len += usize::from(first != 0);
        }
        len
    }

    /// The words at these indices, if all lie within the table.
    #[inline(always)]
    fn gather(self, table: &[u32], indices: &Words) -> Option<Words> {
        let mut words = [0; WIDTH];
        for (word, &index) in words.iter_mut().zip(indices) {
            *word = *table.get(index as usize)?;
        }
        Some(words)
    }

    /// A hint that an item is needed soon. The index may be out of bounds.
    #[inline(always)]
    fn prefetch<T>(self, _items: &[T], _index: usize) {}

    /// [`chunk`], which a kernel may do in one load where the compiler would take several.
    #[inline(always)]
    fn load_chunk(self, words: &[u32; 2]) -> u64 {
        chunk(*words)
    }

    /// The vector at this offset in bytes. It is a whole number of vectors, unless C has
    /// overwritten the state; then the result may be anything.
    #[inline(always)]
    fn look_up(self, tables: &Tables, offset: u16) -> Self::Vector {
        self.load(&tables[usize::from(offset) / size_of::<Words>()])
    }

    /// Starts `list` with `first` plus the position of each set bit.
    #[inline(always)]
    fn list_bits(self, bits: u64, first: u32, list: &mut [u32; 64]) {
        list_bits(bits, list, |bit| first.wrapping_add(bit));
    }
}

/// Starts `list` with an item for the position of each set bit.
#[inline(always)]
fn list_bits<T>(mut bits: u64, list: &mut [T; 64], item: impl Fn(u32) -> T) {
    // Eight bits at a time: a branch for each bit would be mispredicted.
    for round in list.as_chunks_mut::<8>().0 {
        if bits == 0 {
            break;
        }
        for slot in round {
            *slot = item(lowest(bits));
            bits = without_lowest(bits);
        }
    }
}

/// [`Simd::isolate`] on an expression. It serves the lister's `isolate` too.
macro_rules! isolated {
    ($simd:expr, $work:expr) => {
        $simd.isolate(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use isolated;

/// Two words as 64 bits.
#[inline(always)]
pub(crate) fn chunk([low, high]: [u32; 2]) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

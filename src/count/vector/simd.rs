//! What the join asks of an instruction set.

use crate::bits::{lowest, without_lowest};

/// The words in a vector: 512 bits on every kernel. Where that takes several registers, they
/// share the work of decoding a probe.
pub(super) const WIDTH: usize = 16;

/// The *chunks* of 64 bits in a vector.
pub(super) const CHUNKS: usize = WIDTH / 2;

/// A vector in memory.
pub(super) type Words = [u32; WIDTH];

/// As many rows as a vector has words.
pub(super) type Matrix<'a> = [&'a Words; WIDTH];

/// The vectors that a 16-bit offset in bytes can name.
pub(super) const TABLE_VECTORS: usize = (1 << u16::BITS) / size_of::<Words>();

/// A slab's tables, end to end. A vector at any 16-bit offset lies within them.
pub(super) type Tables = [Words; TABLE_VECTORS + 1];
const _: () = assert!(size_of::<Tables>() >= u16::MAX as usize + size_of::<Words>());

/// An instruction set. A value of the type proves that the processor has it, which makes every
/// method safe. A kernel may replace the methods that have a body.
pub(super) trait Simd: Copy {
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
    /// Word by word.
    fn shift_right_8(self, vector: Self::Vector) -> Self::Vector;
    /// Replaces each byte by the number of its set bits.
    fn count_bytes(self, vector: Self::Vector) -> Self::Vector;
    /// A bit for each chunk, set if it is zero.
    fn zero_chunks(self, vector: Self::Vector) -> u8;

    /// The sum of every `a[i][j] * b[j][i]`, wrapping.
    #[inline(always)]
    fn dot_transposed(self, a: &Matrix<'_>, b: &Matrix<'_>) -> u64 {
        let mut total = 0u64;
        for (i, a) in a.iter().enumerate() {
            for (&a, b) in a.iter().zip(b) {
                total = total.wrapping_add(u64::from(a) * u64::from(b[i]));
            }
        }
        total
    }

    /// A hint that these words are needed soon.
    #[inline(always)]
    fn prefetch(self, _words: &Words) {}

    /// The vector at this offset in bytes. Only overwritten state makes that fall between two.
    #[inline(always)]
    fn look_up(self, tables: &Tables, offset: u16) -> Self::Vector {
        self.load(&tables[usize::from(offset) / size_of::<Words>()])
    }

    /// Starts `list` with `first` plus the position of each set bit, and may spoil the rest.
    #[inline(always)]
    fn list_bits(self, mut bits: u64, first: u32, list: &mut [u32; 64]) {
        // Whole rounds keep the branch predictable, which a loop over `Ones` would not.
        for round in list.as_chunks_mut::<8>().0 {
            if bits == 0 {
                break;
            }
            for slot in round {
                *slot = first.wrapping_add(lowest(bits));
                bits = without_lowest(bits);
            }
        }
    }
}

/// [`Simd::isolate`] on an expression.
macro_rules! isolated {
    ($simd:expr, $work:expr) => {
        $simd.isolate(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use isolated;

/// The chunk that two words make.
#[inline(always)]
pub(super) fn chunk([low, high]: [u32; 2]) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

//! What the kernel asks of an instruction set.
#![allow(unsafe_code)]

/// An integer that holds one row's mask. The narrower it is, the more fit a vector.
pub(super) trait Lane: Copy + Into<u32> {
    const BITS: usize = 8 * size_of::<Self>();

    /// The low bits of a number.
    fn truncate(number: u32) -> Self;

    /// The same memory as lanes.
    fn view(words: &mut [u64]) -> &mut [Self];
}

macro_rules! lane {
    ($integer:ty) => {
        impl Lane for $integer {
            #[inline(always)]
            fn truncate(number: u32) -> Self {
                number as Self
            }

            #[inline(always)]
            fn view(words: &mut [u64]) -> &mut [Self] {
                // SAFETY: any bytes are a valid integer of either width.
                unsafe { words.align_to_mut().1 }
            }
        }
    };
}
lane!(u16);
lane!(u32);

/// Calls the 16-bit or the 32-bit form of an intrinsic that touches no memory, by the lane type `L`.
#[cfg(x86_vectors)]
macro_rules! by_width {
    ($narrow:ident | $wide:ident ($($argument:expr),*)) => {
        // SAFETY: every use is in a method whose `self` proves the extensions that it needs.
        unsafe { if L::BITS == 16 { $narrow($($argument as _),*) } else { $wide($($argument as _),*) } }
    };
}
#[cfg(x86_vectors)]
pub(super) use by_width;

/// The most lanes in a vector, and the most that [`Lanes::list_squares`] needs to get anywhere.
pub(super) const MOST_LANES: usize = 32;
pub(super) const LEAST_ROOM: usize = 64;

/// A back end. Holding one proves that the processor can run it.
///
/// A square's *link* is `Lane::BITS` times the index of its board, plus its column.
pub(super) trait Lanes: Copy {
    type Lane: Lane;
    type Vector: Copy;
    const COUNT: usize;

    /// Runs an `#[inline(always)]` closure in a function compiled for this instruction set.
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Fills a vector with a word whose lanes are all alike.
    fn splat(self, word: u64) -> Self::Vector;
    /// The first lanes of a slice, if it has enough.
    fn load(self, lanes: &[Self::Lane]) -> Option<Self::Vector>;

    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a << 1` and `a >> 1`.
    fn rightward(self, a: Self::Vector) -> Self::Vector;
    fn leftward(self, a: Self::Vector) -> Self::Vector;
    /// The bits of `a` that hold all of `must`: any if that is 0, and none if it has two bits.
    fn covering(self, a: Self::Vector, must: Self::Vector) -> Self::Vector;
    /// A bit for each lane, set if it is not zero.
    fn nonzero(self, a: Self::Vector) -> u32;

    /// The bit of each link's column.
    fn queens(self, links: Self::Vector) -> Self::Vector;
    /// Each link's lane of `boards`, which starts with board `first`. A link outside it gets any.
    fn fetch(self, boards: Self::Vector, links: Self::Vector, first: usize) -> Self::Vector;
    /// Writes the lanes that `kept` has a bit for to the start of a slice, and spoils up to a
    /// vector's worth.
    fn store_kept(self, a: Self::Vector, kept: u32, lanes: &mut [Self::Lane]) -> Option<()>;

    /// Writes the link of each open square in order, for as many whole boards as surely fit, and
    /// may spoil the rest of `links`. `open` starts with board `first`, and has n columns. Returns
    /// the numbers of boards and of links.
    fn list_squares(
        self,
        n: usize,
        open: &[Self::Lane],
        first: usize,
        links: &mut [Self::Lane],
    ) -> (usize, usize);
}

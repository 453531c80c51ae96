//! What the kernel asks of an instruction set.
#![allow(unsafe_code)]

/// An integer that holds one row's mask. The narrower it is, the more fit a vector.
pub(super) trait Lane: Copy + Into<u32> {
    const BITS: usize = 8 * size_of::<Self>();

    /// The low bits of a number.
    fn truncate(number: u32) -> Self;

    /// A word with this value in every lane.
    #[inline(always)]
    fn repeat(value: u32) -> u64 {
        u64::from(value).wrapping_mul(u64::MAX / ((1 << Self::BITS) - 1))
    }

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

/// What the search keeps of one row. The squares and distances are [repeated](Lane::repeat).
#[repr(C)]
pub(super) struct Level {
    pub row: u64,
    pub allowed: u64,
    /// How far it is from the row before it on its own front, and from that of the level above.
    pub from_front: u64,
    pub from_parent: u64,
    /// The number of its boards, and of those that have been expanded or taken.
    pub stored: u64,
    pub done: u64,
}

impl Level {
    /// The first words as this many levels, and the rest.
    #[inline(always)]
    pub fn split_off(words: &mut [u64], count: usize) -> Option<(&mut [Self], &mut [u64])> {
        let (own, rest) = words.split_at_mut_checked(count.checked_mul(size_of::<Self>() / 8)?)?;
        // SAFETY: a level is just words, and `own` has enough for `count` of them.
        Some((unsafe { core::slice::from_raw_parts_mut(own.as_mut_ptr().cast(), count) }, rest))
    }
}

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

/// The most lanes that [`Lanes::list_squares`] needs to get anywhere.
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

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a << by` and `a >> by`, where the lanes of `by` are all alike.
    fn rightward(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;
    fn leftward(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;
    /// The bits of `a` that hold all of `must`: any if that is 0, and none if it has two bits.
    fn covering(self, a: Self::Vector, must: Self::Vector) -> Self::Vector;
    /// Each lane of `a` that has one bit, and zero in the others.
    fn if_single(self, a: Self::Vector) -> Self::Vector;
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

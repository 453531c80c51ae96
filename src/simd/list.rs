//! What the lister asks of an instruction set.
//!
//! A vector has a *lane* for each of several partial boards. A square of one of those boards is
//! named by its *link*: `Lane::BITS` times the index of the board, plus the column. So if the
//! boards' masks are read as one long bitmap, a link is an index into it.
#![allow(unsafe_code)]

use core::marker::PhantomData;

/// An integer that holds one row's mask. The narrower it is, the more fit a vector.
pub(crate) trait Lane: Copy + Into<u32> {
    const BITS: usize = 8 * size_of::<Self>();

    /// The low bits of a number.
    fn truncate(number: u32) -> Self;

    /// The same memory as lanes.
    fn view(words: &mut [u64]) -> &mut [Self];

    /// A word with this value in every lane.
    #[inline(always)]
    fn repeat(value: u32) -> u64 {
        u64::from(value).wrapping_mul(u64::MAX / ((1 << Self::BITS) - 1))
    }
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

/// An instruction set `C`, used with lanes of type `L`.
#[derive(Clone, Copy)]
pub(crate) struct BackEnd<L, C>(pub(super) C, PhantomData<L>);

impl<L, C> BackEnd<L, C> {
    pub fn new(cpu: C) -> Self {
        Self(cpu, PhantomData)
    }
}

/// The room that [`Lanes::list_squares`] needs in order to list any board.
pub(crate) const LEAST_ROOM: usize = 64;

/// The number of boards whose squares were listed, and the number of links.
pub(super) type Listed = (usize, usize);

/// The operations of a [`BackEnd`]. Arithmetic is lane by lane, and wraps.
pub(crate) trait Lanes: Copy {
    type Lane: Lane;
    type Vector: Copy;
    const COUNT: usize = size_of::<Self::Vector>() / size_of::<Self::Lane>();

    /// Runs an `#[inline(always)]` closure in a function compiled for this instruction set.
    #[inline(never)]
    fn isolate<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// The low bits of a number, in every lane.
    fn each(self, value: usize) -> Self::Vector;
    /// [`each`](Self::each) for a [repeated](Lane::repeat) number, which is quicker to load.
    fn splat(self, word: u64) -> Self::Vector;
    /// The first lanes of a slice, if it has enough.
    fn load(self, lanes: &[Self::Lane]) -> Option<Self::Vector>;
    /// Writes the first lanes of a slice, if it has enough.
    fn store(self, a: Self::Vector, lanes: &mut [Self::Lane]) -> Option<()>;

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a << by` and `a >> by`, where the lanes of `by` are all alike.
    fn rightward(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;
    fn leftward(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;
    /// `1 << column`.
    fn bit(self, column: Self::Vector) -> Self::Vector;
    /// `a` in the lanes where `test` is zero, and zero in the others.
    fn if_zero(self, test: Self::Vector, a: Self::Vector) -> Self::Vector;
    /// A bit for each lane, set if it is not zero.
    fn nonzero(self, a: Self::Vector) -> u32;

    /// Lane i gets lane `order[i]` of `a`, or junk if that number is above i.
    fn permute(self, a: Self::Vector, order: Self::Vector) -> Self::Vector;
    /// Writes the lanes that `kept` has a bit for to the start of a slice, which must have room
    /// for a whole vector. The rest of that room gets junk.
    fn store_kept(self, a: Self::Vector, kept: u32, lanes: &mut [Self::Lane]) -> Option<()>;

    /// Writes the link of each open square in order, for as many whole boards as surely fit. The
    /// rest of `links` gets junk. `open` starts with board `first`, and has n columns.
    fn list_squares(
        self,
        n: usize,
        open: &[Self::Lane],
        first: usize,
        links: &mut [Self::Lane],
    ) -> Listed;

    /// The square of each link, as the bit of its column.
    #[inline(always)]
    fn queens(self, links: Self::Vector) -> Self::Vector {
        self.bit(self.and(links, self.each(Self::Lane::BITS - 1)))
    }

    /// The board of each link, counted from board `first`.
    #[inline(always)]
    fn boards(self, links: Self::Vector, first: usize) -> Self::Vector {
        let boards = self.leftward(links, self.each(Self::Lane::BITS.ilog2() as usize));
        self.add(boards, self.each(first.wrapping_neg()))
    }
}

/// [`Lanes::list_squares`], 64 bits of masks at a time. `list` is given those masks and the link of
/// their first bit, and returns how many links it wrote.
#[inline(always)]
pub(super) fn list_by_words<V: Lanes>(
    v: V,
    open: &[V::Lane],
    first: usize,
    links: &mut [V::Lane],
    list: impl Fn(&[V::Lane], V::Vector, &mut [V::Lane; LEAST_ROOM]) -> usize,
) -> Listed {
    let (mut base, room) = (v.each(first * V::Lane::BITS), links.len());
    let (mut open_left, mut links_left) = (open, links);
    while let Some(next) = links_left.first_chunk_mut() {
        let Some((masks, rest)) = open_left.split_at_checked(64 / V::Lane::BITS) else {
            let listed = list(open_left, base, next);
            return (open.len(), room - links_left.len() + listed);
        };
        let listed = list(masks, base, next);
        (open_left, links_left) = (rest, links_left.get_mut(listed..).unwrap_or_default());
        base = v.add(base, v.each(64));
    }
    (open.len() - open_left.len(), room - links_left.len())
}

/// [`Lanes::list_squares`] by table, for instruction sets that cannot compress a vector. `write`
/// stores a byte's [`SET_BITS`], each added to the link of the byte's first bit.
#[inline(always)]
pub(super) fn list_by_bytes<V: Lanes>(
    v: V,
    n: usize,
    open: &[V::Lane],
    first: usize,
    links: &mut [V::Lane],
    write: impl Fn(&[u16; 8], V::Vector, &mut [V::Lane; 8]),
) -> Listed {
    list_by_words(
        v,
        open,
        first,
        links,
        #[inline(always)]
        |masks, base, links| {
            let mut listed = 0;
            for (board, &mask) in masks.iter().enumerate() {
                let bytes = &mask.into().to_le_bytes()[..size_of::<V::Lane>()];
                for (index, &byte) in bytes.iter().enumerate() {
                    // Up to 24 columns, the fourth byte is empty.
                    if (index < 3 || n > 24)
                        && let Some(room) = links.get_mut(listed..).and_then(<[_]>::first_chunk_mut)
                    {
                        let base = v.add(base, v.each(board * V::Lane::BITS + 8 * index));
                        write(&SET_BITS.0[usize::from(byte)], base, room);
                        listed += byte.count_ones() as usize;
                    }
                }
            }
            listed
        },
    )
}

/// A table whose entries do not straddle cache lines.
#[repr(align(64))]
pub(super) struct Aligned<T>(pub T);

/// The positions of each byte's set bits, lowest first.
pub(super) static SET_BITS: Aligned<[[u16; 8]; 256]> = {
    let (mut table, mut byte) = ([[0; 8]; 256], 1usize);
    while byte < 256 {
        let [a, b, c, d, e, f, g, _] = table[byte & (byte - 1)];
        table[byte] = [byte.trailing_zeros() as u16, a, b, c, d, e, f, g];
        byte += 1;
    }
    Aligned(table)
};

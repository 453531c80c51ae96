//! The integers that hold one row of the board, a bit for each column.

use core::fmt::Debug;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// The integer in which a job keeps each row: `u8`, `u16` or `u32`, for boards of up to that many
/// rows. The narrowest that fits takes a microcontroller the least flash and RAM.
///
/// [`Search`](crate::Search), [`Maker`](crate::play::Maker) and [`Coach`](crate::play::Coach) use
/// `u32`, or any width through their `narrow` constructors. The results are the same at every
/// width. The trait has no items for other crates to use.
pub trait Mask: Rows {}

impl Mask for u8 {}
impl Mask for u16 {}
impl Mask for u32 {}

/// Arrays with an entry for each row of the largest board that a mask can hold.
///
/// This trait and [`Bits`] are internal, though a bound on [`Mask`] makes their items visible.
/// Other crates cannot name or implement them.
#[doc(hidden)]
pub trait Rows: Bits {
    type Masks: Copy + Debug + AsRef<[Self]> + AsMut<[Self]>;
    type Bytes: Copy + Debug + AsRef<[u8]> + AsMut<[u8]>;
    const ZERO_MASKS: Self::Masks;
    const ZERO_BYTES: Self::Bytes;
}

/// What the jobs do with one row's mask. Bit c stands for column c.
#[doc(hidden)]
pub trait Bits:
    Copy
    + Debug
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const WIDTH: usize;
    const NONE: Self;
    const ALL: Self;

    /// The low bits of a number.
    fn cut(number: u64) -> Self;
    fn widen(self) -> u64;
    /// Moves each square to a higher column, by a distance below the width. That is `<<`.
    fn rightward(self, distance: usize) -> Self;
    /// Moves each square to a lower column, by a distance below the width. That is `>>`.
    fn leftward(self, distance: usize) -> Self;
    fn lowest_bit(self) -> Self;
    fn without_lowest(self) -> Self;

    /// The mask of a whole row, for n from 1 to the width.
    #[inline]
    fn whole(n: usize) -> Self {
        Self::ALL.leftward(Self::WIDTH.wrapping_sub(n))
    }

    /// The mask with just this bit, for an index below the width.
    #[inline]
    fn bit(index: usize) -> Self {
        Self::cut(1).rightward(index)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Whether bit 0 is set. On an 8-bit core, shifting and testing this is the smallest loop.
    #[inline(always)]
    fn has_first(self) -> bool {
        !(self & Self::bit(0)).is_empty()
    }

    /// Whether at most one bit is set.
    #[inline(always)]
    fn is_single(self) -> bool {
        self.without_lowest().is_empty()
    }

    /// The index of the lowest bit of a mask that is not empty.
    ///
    /// For a narrow mask, a loop takes less flash than the table that a small core would need.
    #[cfg_attr(target_pointer_width = "16", inline(never))]
    #[cfg_attr(not(target_pointer_width = "16"), inline)]
    fn lowest_column(mut self) -> u8 {
        if Self::WIDTH > 16 {
            return super::lowest(self.widen()) as u8;
        }
        let mut column = u8::MAX;
        self = self.lowest_bit();
        loop {
            (self, column) = (self.leftward(1), column.wrapping_add(1));
            if self.is_empty() {
                return column;
            }
        }
    }

    /// The number of set bits.
    #[inline(always)]
    fn count(mut self) -> u8 {
        if Self::WIDTH > 16 {
            return super::count(self.widen()) as u8;
        }
        let mut count = 0_u8;
        while !self.is_empty() {
            (self, count) = (self.without_lowest(), count.wrapping_add(1));
        }
        count
    }
}

macro_rules! impl_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const WIDTH: usize = Self::BITS as usize;
            const NONE: Self = 0;
            const ALL: Self = Self::MAX;

            #[inline(always)]
            fn cut(number: u64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn widen(self) -> u64 {
                self.into()
            }

            #[inline(always)]
            fn rightward(self, distance: usize) -> Self {
                self.wrapping_shl(distance as u32)
            }

            #[inline(always)]
            fn leftward(self, distance: usize) -> Self {
                self.wrapping_shr(distance as u32)
            }

            #[inline(always)]
            fn lowest_bit(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

macro_rules! impl_rows {
    ($($integer:ty),*) => {$(
        impl Rows for $integer {
            type Masks = [Self; Self::WIDTH];
            type Bytes = [u8; Self::WIDTH];
            const ZERO_MASKS: Self::Masks = [0; Self::WIDTH];
            const ZERO_BYTES: Self::Bytes = [0; Self::WIDTH];
        }
    )*};
}

impl_bits!(u8, u16, u32, u64);
impl_rows!(u8, u16, u32);

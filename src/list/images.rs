//! The turned and flipped boards that are given with a solution, and need no search.
//!
//! The solution and its images are a *group*. If a half turn leaves the solution's
//! [start](super::starts) as it is, the last four images have that start too, and the search finds
//! them itself. So the group ends before them. With a quarter turn, it ends after two boards.

use core::array::from_fn;

use crate::Symmetry;

/// The order of a group.
const SYMMETRIES: [Symmetry; MOST] = [
    Symmetry::Identity,
    Symmetry::Transpose,
    Symmetry::FlipColumns,
    Symmetry::Rotate90,
    Symmetry::FlipRows,
    Symmetry::Rotate270,
    Symmetry::Rotate180,
    Symmetry::AntiTranspose,
];

/// The boards in a whole group.
pub(super) const MOST: usize = 8;

/// The size of a group, as a power of two. Any value is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Images(u8);

impl Images {
    pub const NONE: Self = Self(0);

    /// For a start that 1, 2 or all 4 of the turns leave as it is.
    pub fn for_turns(turns: u32) -> Self {
        Self(match turns {
            1 => 3,
            2 => 2,
            _ => 1,
        })
    }

    /// The boards in a group, with the solution itself.
    pub fn count(self) -> usize {
        1 << (self.0 % 4)
    }

    /// What makes each board of a group from the first.
    pub fn symmetries(self) -> &'static [Symmetry] {
        &SYMMETRIES[..self.count().min(MOST)]
    }

    /// Fills in a group of boards of n rows from its first.
    pub fn complete(self, n: usize, group: &mut [u8]) -> Option<()> {
        let (solution, mut rest) = group.split_at_mut_checked(n)?;
        for symmetry in self.symmetries().iter().skip(1) {
            symmetry.apply(solution, rest.split_off_mut(..n)?);
        }
        Some(())
    }

    /// Starts `room` with the same group, at a vector for each board. It may spoil the rest.
    #[inline(always)]
    pub fn write<const WIDTH: usize>(
        self,
        n: usize,
        solution: &Padded<WIDTH>,
        transpose: &Padded<WIDTH>,
        room: &mut [u8],
    ) -> Option<()> {
        let n = n.min(WIDTH);
        let flip_columns =
            |board: [u8; WIDTH]| from_fn(|row| (n as u8).wrapping_sub(1).wrapping_sub(board[row]));
        let mut put = |index: usize, board: [u8; WIDTH]| {
            room.get_mut(index * n..)?.first_chunk_mut().map(|room| *room = board)
        };
        put(0, solution.downward())?;
        if self.count() >= 2 {
            put(1, transpose.downward())?;
        }
        if self.count() >= 4 {
            put(2, flip_columns(solution.downward()))?;
            put(3, flip_columns(transpose.downward()))?;
        }
        if self.count() == MOST {
            put(4, solution.upward())?;
            put(5, transpose.upward())?;
            put(6, flip_columns(solution.upward()))?;
            put(7, flip_columns(transpose.upward()))?;
        }
        Some(())
    }
}

/// A board of up to `WIDTH` rows among other bytes. Only the low bits of each column count.
pub(super) struct Padded<'a, const WIDTH: usize> {
    /// The bytes that start with the board, and those that end with it.
    starting: &'a [u8; WIDTH],
    ending: &'a [u8; WIDTH],
}

impl<'a, const WIDTH: usize> Padded<'a, WIDTH> {
    /// The board of n rows that starts at this byte.
    #[inline(always)]
    pub fn at(bytes: &'a [u8], start: usize, n: usize) -> Option<Self> {
        let ending = bytes.get(..start + n.min(WIDTH))?.last_chunk()?;
        Some(Self { starting: bytes.get(start..)?.first_chunk()?, ending })
    }

    #[inline(always)]
    fn downward(&self) -> [u8; WIDTH] {
        from_fn(|row| self.starting[row] % WIDTH as u8)
    }

    #[inline(always)]
    fn upward(&self) -> [u8; WIDTH] {
        from_fn(|row| self.ending[WIDTH - 1 - row] % WIDTH as u8)
    }
}

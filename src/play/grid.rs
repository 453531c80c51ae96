//! The open squares of a position, and the two rules that a player applies to them.
//!
//! Each rule only removes squares, and a square that it could remove now stays removable. So the
//! order of the rules does not change where they end, and a clue never makes a puzzle harder.

use core::fmt;

use crate::Mask;
use crate::bits::row::{Outlook, attacked, look, strike};

/// The largest n of a [`Maker`](super::Maker) or a [`Coach`](super::Coach).
pub const MAX_SIZE: usize = 32;

/// A queen attacks at most this many squares of a row or column that it does not stand in.
const MOST_ATTACKED: usize = 3;

/// Which of the [rules](super) finish a puzzle that has one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Placing is enough.
    Easy,
    /// It takes striking too.
    Medium,
    /// The rules are not enough.
    Hard,
}

impl Grade {
    /// The inverse of `grade as usize`.
    #[inline(always)]
    pub(crate) fn numbered(number: usize) -> Option<Self> {
        Some(match number {
            0 => Self::Easy,
            1 => Self::Medium,
            2 => Self::Hard,
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}

/// `easy`, `medium` or `hard`.
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Each row's mask of open squares. A queen's own square counts as open unless it is attacked.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Grid<M: Mask> {
    /// It takes no room, but aligns the grid so that a 32-bit core copies it by words.
    aligned: [u32; 0],
    pub(super) open: M::Masks,
    /// The index of the bottom row.
    last: u8,
    /// A bit for each row that has no queen yet.
    pub(super) waiting: M,
}

/// Some squares of one row that the second rule strikes, because a queen on any of them would leave
/// a line empty. The lines are the n rows and then the n columns.
pub(super) struct Struck<M> {
    pub(super) row: usize,
    pub(super) squares: M,
    pub(super) line: usize,
}

impl<M: Mask> Grid<M> {
    /// A grid that still needs [`clear`](Self::clear).
    pub(super) const BLANK: Self =
        Self { aligned: [], open: M::ZERO_MASKS, last: 0, waiting: M::NONE };

    /// Becomes the empty board, for n from 1 to the width of a mask.
    #[inline(never)]
    pub(super) fn clear(&mut self, n: usize) {
        (self.last, self.waiting) = (n.wrapping_sub(1) as u8, M::whole(n));
        self.open.as_mut().fill(self.waiting);
    }

    /// The number of rows. It is in range even if C has overwritten the grid.
    #[inline(always)]
    pub(super) fn n(&self) -> usize {
        usize::from(self.last % M::WIDTH as u8 + 1)
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &[M] {
        &self.open.as_ref()[..self.n()]
    }

    #[inline(always)]
    pub(super) fn rows_mut(&mut self) -> &mut [M] {
        let n = self.n();
        &mut self.open.as_mut()[..n]
    }

    /// The open squares of one row.
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> M {
        self.open.as_ref()[row % M::WIDTH]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut M {
        &mut self.open.as_mut()[row % M::WIDTH]
    }

    /// Puts queens on some squares of one row. Two in one row attack each other.
    #[inline(never)]
    pub(super) fn place(&mut self, row: usize, queens: M) {
        if !queens.is_empty() {
            self.waiting &= !M::bit(row);
            strike(self.rows_mut(), row, queens);
        }
    }

    /// Of the rows with no queen, the first that has the fewest open squares.
    #[inline(never)]
    pub(super) fn tightest_row(&self) -> u8 {
        let (mut tightest, mut fewest, mut waiting) = (0, u8::MAX, self.waiting);
        for (row, open) in self.rows().iter().enumerate() {
            let squares = open.count();
            if waiting.has_first() && squares < fewest {
                (tightest, fewest) = (row as u8, squares);
            }
            waiting = waiting.leftward(1);
        }
        tightest
    }

    /// Looks for a queen that the first rule forces.
    #[inline(never)]
    pub(super) fn look(&self) -> Outlook<M> {
        look(self.rows(), self.waiting)
    }

    /// Applies the first rule until it forces no more queens. That is n of them at most.
    #[inline(never)]
    pub(super) fn settle(&mut self) -> Outlook<M> {
        loop {
            match self.look() {
                Outlook::Forced(row, queen) => self.place(row.into(), queen),
                end => return end,
            }
        }
    }

    /// Applies the second rule once for each line, or only until it has struck one square. Tells
    /// whether it struck any.
    #[inline(never)]
    pub(super) fn strike(&mut self, just_one: bool) -> bool {
        let mut any = false;
        self.sweep(|grid, Struck { row, squares, .. }| {
            *grid.row_mut(row) ^= if just_one { squares.lowest_bit() } else { squares };
            any = true;
            just_one
        });
        any
    }

    /// Calls `take` with what the second rule can strike, line by line, until it returns true.
    #[inline(always)]
    pub(super) fn sweep(&mut self, mut take: impl FnMut(&mut Self, Struck<M>) -> bool) {
        for line in 0..2 * self.n() {
            let mut room = [(0, M::NONE); MOST_ATTACKED];
            let Some(left @ [_, ..]) = self.few_squares(line, &mut room) else { continue };
            for row in 0..self.n() {
                let attackers = |all, &(own, square): &_| all & attacked(own, square, row as u8);
                let squares = left.iter().fold(self.row(row), attackers);
                if !squares.is_empty() && take(self, Struck { row, squares, line }) {
                    return;
                }
            }
        }
    }

    /// The open squares of a line, each as its row and its bit, or `None` if they are more than one
    /// queen can attack. A line that has its queen gives none: its attacks are already applied.
    #[inline(always)]
    fn few_squares<'a>(
        &self,
        line: usize,
        room: &'a mut [(u8, M); MOST_ATTACKED],
    ) -> Option<&'a [(u8, M)]> {
        let (mut rows, columns) = match line.checked_sub(self.n()) {
            None => (self.waiting & M::bit(line), M::ALL),
            Some(column) => (self.waiting, M::bit(column)),
        };
        let (mut found, mut row) = (0, 0_u8);
        while !rows.is_empty() {
            let mut left = if rows.has_first() { self.row(row.into()) & columns } else { M::NONE };
            while !left.is_empty() {
                *room.get_mut(found)? = (row, left.lowest_bit());
                (left, found) = (left.without_lowest(), found + 1);
            }
            (rows, row) = (rows.leftward(1), row.wrapping_add(1));
        }
        room.get(..found)
    }
}

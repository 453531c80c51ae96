//! A puzzle's grid, written and read.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::parse::{count_rows, next_row};
use super::{EMPTY, QUEEN};
use crate::bits::Bits;
use crate::error::check_size;
use crate::slot::Slot;
use crate::{Error, Puzzle};

const BLOCKED: u8 = b'#';
const QUEEN_ON_BLOCKED: u8 = b'!';

/// The grid, with a line feed after each row: `Q` for a queen, `#` for a blocked square and `.` for
/// an empty one. A queen on a blocked square is `!`.
impl<const N: usize> fmt::Display for Puzzle<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        puzzle_bytes(self.queens(), self.blocked()).try_for_each(|byte| f.write_char(byte.into()))
    }
}

/// The bytes of the grid for these masks. Rows past the end of `blocked` have no blocked square.
#[inline(always)]
pub(crate) fn puzzle_bytes<M: Bits>(queens: &[M], blocked: &[M]) -> impl Iterator<Item = u8> {
    let (mut row, mut column) = (0, 0);
    core::iter::from_fn(move || {
        let has_queen = queens.get(row)?.leftward(column).has_first();
        if column == queens.len() {
            (row, column) = (row + 1, 0);
            return Some(b'\n');
        }
        let is_blocked = blocked.get(row).is_some_and(|mask| mask.leftward(column).has_first());
        column += 1;
        Some(match (has_queen, is_blocked) {
            (false, false) => EMPTY,
            (true, false) => QUEEN,
            (false, true) => BLOCKED,
            (true, true) => QUEEN_ON_BLOCKED,
        })
    })
}

/// Reads a grid as [`Display`](fmt::Display) writes it. Any ASCII white space may separate the
/// rows, as in `".Q.. .... #... ...."`, but none may come between squares.
impl<const N: usize> FromStr for Puzzle<N> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let grid = PuzzleGrid::check(text.as_bytes(), N)?;
        Ok(Self::filled(grid.n, |queens, blocked| grid.read::<u64>(queens, blocked)))
    }
}

/// The text of a puzzle that is known to be well-formed, so that reading it cannot fail halfway.
pub(crate) struct PuzzleGrid<'a> {
    pub(crate) n: usize,
    rows: &'a [u8],
}

impl<'a> PuzzleGrid<'a> {
    /// Checks a grid of at most `max` rows.
    #[inline(always)]
    pub(crate) fn check(text: &'a [u8], max: usize) -> Result<Self, Error> {
        let (n, rows) = count_rows(text);
        check_size(n, max)?;
        let is_symbol = |&byte: &u8| matches!(byte, EMPTY | QUEEN | BLOCKED | QUEEN_ON_BLOCKED);
        let mut unchecked = rows;
        for row in 0..n {
            let line = next_row(&mut unchecked);
            if line.len() != n || !line.iter().all(is_symbol) {
                return Err(Error::Grid { row });
            }
        }
        Ok(Self { n, rows })
    }

    /// Writes each row's masks.
    #[inline(always)]
    pub(crate) fn read<M: Bits>(
        mut self,
        queens: &mut [impl Slot<M>],
        blocked: &mut [impl Slot<M>],
    ) {
        for (queens_slot, blocked_slot) in queens.iter_mut().zip(blocked) {
            let push = |mask: M, is_set: bool| mask.rightward(1) | M::cut(is_set.into());
            let (mut queens, mut blocked) = (M::NONE, M::NONE);
            for &byte in next_row(&mut self.rows).iter().rev() {
                queens = push(queens, matches!(byte, QUEEN | QUEEN_ON_BLOCKED));
                blocked = push(blocked, matches!(byte, BLOCKED | QUEEN_ON_BLOCKED));
            }
            queens_slot.set(queens);
            blocked_slot.set(blocked);
        }
    }
}

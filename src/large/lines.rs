//! One bit for each row, column and diagonal of a large board: set where a queen stands on it.

use core::cell::Cell;

use crate::bits::lowest;
use crate::simd::prefetch;
use crate::{Error, Square};

/// How many queens ahead of a pass their lines are fetched.
pub(super) const LOOKAHEAD: u32 = 32;

/// The words of workspace that a [`Check`](super::Check) needs for n rows: about 6 bits a row.
pub const fn check_words(n: usize) -> usize {
    (n / 32 + 1) * 3
}

/// The direction of a pass through numbered lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Rising,
    Falling,
}

impl Way {
    /// Rising for an even number, and falling for an odd one.
    pub(super) fn of(number: u32) -> Self {
        if number & 1 == 0 { Self::Rising } else { Self::Falling }
    }

    /// The first of `count` lines.
    pub(super) fn first(self, count: u32) -> u32 {
        if self == Self::Rising { 0 } else { count.wrapping_sub(1) }
    }

    /// The line this far on. Falling below 0 gives a number that is past any board.
    pub(super) fn after(self, line: u32, distance: u32) -> u32 {
        if self == Self::Rising { line.wrapping_add(distance) } else { line.wrapping_sub(distance) }
    }
}

/// The bits of the n rows, the n columns, and 2n diagonals each way, in that order.
///
/// Nothing here may panic, and the inner loops cannot afford a `Result` for each bit. So an access
/// out of bounds, which only overwritten state can cause, sets a flag that voids the result.
pub(super) struct TakenLines<'a> {
    pub(super) n: u32,
    pub(super) words: &'a mut [u64],
    pub(super) has_overrun: Cell<bool>,
}

impl<'a> TakenLines<'a> {
    /// The lines at the start of a workspace, and the words that follow them.
    pub(super) fn split(n: usize, words: &'a mut [u64]) -> Result<(Self, &'a mut [u64]), Error> {
        let needed = check_words(n);
        let (words, rest) =
            words.split_at_mut_checked(needed).ok_or(Error::Workspace { needed })?;
        Ok((Self { n: n as u32, words, has_overrun: Cell::new(false) }, rest))
    }

    /// Notes an access out of bounds, to these lines or to the board that they mark.
    #[cold]
    pub(super) fn note_overrun(&self) {
        self.has_overrun.set(true);
    }

    pub(super) fn has_row(&self, row: u32) -> bool {
        self.get(row)
    }

    pub(super) fn has_column(&self, column: u32) -> bool {
        self.get(self.n.wrapping_add(column))
    }

    pub(super) fn has_diagonal(&self, square: Square) -> bool {
        let (sum, difference) = self.diagonals(square);
        self.get(sum) | self.get(difference)
    }

    /// How many consecutive lines are taken, from this one on. It counts only to the next multiple
    /// of 32. The rows are lines 0 to n - 1, and the columns follow them.
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn taken_run(&self, line: u32, way: Way) -> u32 {
        let word = self.word(line);
        // Half a word spares small processors the code for wide shifts.
        let half = if line % 64 < 32 { word as u32 } else { (word >> 32) as u32 };
        match way {
            Way::Rising => lowest(!u64::from(half >> (line % 32))),
            Way::Falling => (half << (31 - line % 32)).leading_ones(),
        }
    }

    /// Sets the square's four lines, and tells whether any was set before.
    pub(super) fn occupy(&mut self, square: Square) -> bool {
        let (sum, difference) = self.diagonals(square);
        let mut attacked = false;
        for bit in [square.row, self.n.wrapping_add(square.column), sum, difference] {
            if self.get(bit) { attacked = true } else { self.flip(bit) }
        }
        attacked
    }

    pub(super) fn flip_column_and_diagonals(&mut self, square: Square) {
        self.flip(self.n.wrapping_add(square.column));
        self.flip_diagonals(square);
    }

    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn flip_diagonals(&mut self, square: Square) {
        let (sum, difference) = self.diagonals(square);
        self.flip(sum);
        self.flip(difference);
    }

    pub(super) fn prefetch_column(&self, column: u32) {
        prefetch(self.words, self.n.wrapping_add(column) as usize / 64);
    }

    pub(super) fn prefetch_diagonals(&self, square: Square) {
        let (sum, difference) = self.diagonals(square);
        prefetch(self.words, sum as usize / 64);
        prefetch(self.words, difference as usize / 64);
    }

    fn diagonals(&self, Square { row, column }: Square) -> (u32, u32) {
        let start = |multiple: u32| self.n.wrapping_mul(multiple).wrapping_add(row);
        (start(2).wrapping_add(column), start(5).wrapping_sub(column))
    }

    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn get(&self, bit: u32) -> bool {
        self.word(bit) >> (bit % 64) & 1 != 0
    }

    /// The word that holds this bit.
    fn word(&self, bit: u32) -> u64 {
        self.words.get(bit as usize / 64).copied().unwrap_or_else(|| {
            self.note_overrun();
            u64::MAX
        })
    }

    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn flip(&mut self, bit: u32) {
        match self.words.get_mut(bit as usize / 64) {
            Some(word) => *word ^= 1 << (bit % 64),
            None => self.note_overrun(),
        }
    }
}

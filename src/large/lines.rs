//! One bit for each row, column and diagonal of a large board: set where a queen stands on it.

use core::cell::Cell;

use super::prefetch::prefetch;
use crate::bits::lowest;
use crate::{Error, Square};

/// The n rows, the n columns, and 2n diagonals each way, end to end.
///
/// Nothing here may panic, and the inner loops cannot afford a `Result` for each bit. So an access
/// out of bounds is noted, and [`soundness`](Self::soundness) voids whatever followed from it.
pub(super) struct Lines<'a> {
    pub(super) n: u32,
    words: &'a mut [u64],
    overran: Cell<bool>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(n: usize, words: &'a mut [u64]) -> Self {
        debug_assert!(words.len() >= Self::words_for(n));
        Self { n: n as u32, words, overran: Cell::new(false) }
    }

    /// The words that hold the 6n bits.
    pub(super) const fn words_for(n: usize) -> usize {
        (n / 32 + 1) * 3
    }

    /// Notes an access out of bounds, to these lines or to the board that they mark.
    #[cold]
    pub(super) fn note_overrun(&self) {
        self.overran.set(true);
    }

    /// [`Error::Internal`] if an access was out of bounds.
    pub(super) fn soundness(&self) -> Result<(), Error> {
        if self.overran.get() { Err(Error::Internal) } else { Ok(()) }
    }

    /// Clears a word, unless all have been cleared.
    pub(super) fn clear_word(&mut self, index: u32) -> bool {
        self.words.get_mut(index as usize).map(|word| *word = 0).is_some()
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

    /// How many lines in a row hold queens, from this one up or down; perhaps fewer, but 0 only if
    /// this one has none. The rows are lines 0 to n - 1, and the columns follow them.
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn taken_run(&self, line: u32, downward: bool) -> u32 {
        let word = self.word(line);
        // Half a word spares small processors the code for wide shifts.
        let half = if line % 64 < 32 { word as u32 } else { (word >> 32) as u32 };
        match downward {
            false => lowest(!u64::from(half >> (line % 32))),
            true => (half << (31 - line % 32)).leading_ones(),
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

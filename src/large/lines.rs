//! One bit for each row, column and diagonal of a large board: set where a queen stands on it.

use super::prefetch::prefetch;
use crate::Square;

/// The n rows, the n columns, and 2n diagonals each way, end to end.
///
/// A bit past the end reads as set and cannot be changed, so no square can cause a panic.
pub(super) struct Lines<'a> {
    pub(super) n: u32,
    pub(super) words: &'a mut [u64],
}

impl Lines<'_> {
    /// The words that hold the 6n bits.
    pub(super) const fn words_for(n: usize) -> usize {
        (n / 32 + 1) * 3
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

    pub(super) fn flip_row_and_column(&mut self, square: Square) {
        self.flip(square.row);
        self.flip(self.n.wrapping_add(square.column));
    }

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
        self.words.get(bit as usize / 64).is_none_or(|word| word >> (bit % 64) & 1 != 0)
    }

    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn flip(&mut self, bit: u32) {
        if let Some(word) = self.words.get_mut(bit as usize / 64) {
            *word ^= 1 << (bit % 64);
        }
    }
}

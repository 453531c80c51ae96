//! The solutions that a turn of the board leaves unchanged, for Burnside's lemma.
//!
//! A half turn takes each queen of the top half to one in the bottom half, so only the top half
//! is searched, and each line is taken together with its opposite.

use super::MAX_SIZE;

/// Backtracking over the top half, below one queen in the first row.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct HalfTurn {
    /// Columns, rising diagonals and falling diagonals in use.
    taken: [u64; 3],
    /// Three times the boards found, each counted once for every turn that leaves it unchanged.
    pub thirds: u64,
    first: u32,
    tried: u32,
    row: u32,
    columns: [u8; MAX_SIZE / 2],
}

impl HalfTurn {
    /// The most moves in one step.
    const MOVES: u32 = 256;

    pub(super) fn new(first_column: u32) -> Self {
        Self { first: 1u32.wrapping_shl(first_column), ..Self::default() }
    }

    /// Does one step, and tells whether the search is over.
    pub(super) fn step(&mut self, n: u32) -> bool {
        for _ in 0..Self::MOVES {
            if self.row >= n / 2 {
                let turns = if self.has_quarter_turn(n) { 3 } else { 1 };
                self.thirds = self.thirds.wrapping_add(3 * turns);
            } else {
                let [columns, rising, falling] = self.taken;
                let attacked = columns | rising >> self.row | falling >> (n - 1 - self.row);
                // A queen on a line through the centre would attack her own image. On an odd
                // board, the queen in the centre holds those lines.
                let central = (n & 1) << (n / 2) | 1 << self.row | 1 << (n - 1 - self.row);
                let squares = if self.row == 0 { self.first } else { (1 << n) - 1 };
                let open = squares & !(attacked as u32 | central | self.tried);
                if open != 0 {
                    let column = crate::bits::lowest(open.into());
                    if let Some(slot) = self.columns.get_mut(self.row as usize) {
                        *slot = column as u8;
                    }
                    self.toggle(n, column);
                    (self.row, self.tried) = (self.row + 1, 0);
                    continue;
                }
            }
            let Some(&column) = self.columns.get((self.row as usize).wrapping_sub(1)) else {
                return true;
            };
            self.row -= 1;
            self.toggle(n, column.into());
            self.tried = 2u32.wrapping_shl(column.into()).wrapping_sub(1);
        }
        false
    }

    /// Places or lifts the current row's queen and her image.
    fn toggle(&mut self, n: u32, column: u32) {
        let last = n.wrapping_sub(1);
        let lines = [column, self.row + column, last.wrapping_sub(self.row).wrapping_add(column)];
        let mut sum_with_image = last;
        for (taken, line) in self.taken.iter_mut().zip(lines) {
            *taken ^=
                1u64.wrapping_shl(line) | 1u64.wrapping_shl(sum_with_image.wrapping_sub(line));
            sum_with_image = last.wrapping_mul(2);
        }
    }

    /// Whether each queen at (r, c) has another at (c, n - 1 - r).
    fn has_quarter_turn(&self, n: u32) -> bool {
        let opposite = |line: u32| n.wrapping_sub(line).wrapping_sub(1);
        let column = |row: u32| self.columns.get(row as usize).map(|&column| u32::from(column));
        (0..n / 2).all(|row| match column(row) {
            Some(turned) if turned < n / 2 => column(turned) == Some(opposite(row)),
            Some(turned) => column(opposite(turned)) == Some(row),
            None => false,
        })
    }
}

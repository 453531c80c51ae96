//! The squares that a puzzle has left, for looking a few queens ahead of a count.

use crate::MAX_BOARD_SIZE;
use crate::bits::{Ones, attacked, row_mask};

/// A row or a column that has no queen yet.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// 0 for a row, and 1 for a column.
    side: usize,
    index: usize,
    pub(super) squares: u64,
}

/// Each row's and each column's mask. A line that has its queen keeps just that square.
pub(super) struct Squares {
    n: usize,
    masks: [[u64; MAX_BOARD_SIZE]; 2],
    /// On each side, the lines that have no queen yet.
    open: [u64; 2],
}

impl Squares {
    /// The puzzle with these masks for its rows, of which there are 1 to 64.
    pub(super) fn new(allowed: impl ExactSizeIterator<Item = u64>) -> Self {
        let n = allowed.len().min(MAX_BOARD_SIZE);
        let [mut rows, mut columns] = [[0; MAX_BOARD_SIZE]; 2];
        for (row, (own, mask)) in rows.iter_mut().zip(allowed).enumerate() {
            *own = mask & row_mask(n);
            Ones(*own).for_each(|column| columns[column % MAX_BOARD_SIZE] |= 1 << row);
        }
        Self { n, masks: [rows, columns], open: [row_mask(n); 2] }
    }

    /// Each row's mask.
    pub(super) fn rows(&self) -> impl Iterator<Item = u64> {
        self.masks[0].iter().copied().take(self.n)
    }

    /// An open line with the fewest squares, unless every queen is placed.
    pub(super) fn shortest_line(&self) -> Option<Line> {
        let lines = |side: usize| {
            let masks = &self.masks[side % 2];
            let line = move |index| Line { side, index, squares: masks[index % MAX_BOARD_SIZE] };
            Ones(self.open[side % 2]).map(line)
        };
        lines(0).chain(lines(1)).min_by_key(|line| line.squares.count_ones())
    }

    /// Places a queen at bit `at` of the line, and strikes the squares that it attacks.
    pub(super) fn place(&mut self, line: Line, at: usize) {
        for (side, (masks, open)) in self.masks.iter_mut().zip(&mut self.open).enumerate() {
            let (own, at) = if side == line.side { (line.index, at) } else { (at, line.index) };
            let queen = 1 << at;
            *open &= !(1 << own);
            for (other, mask) in masks.iter_mut().enumerate().take(self.n) {
                *mask &= match other.abs_diff(own) {
                    0 => queen,
                    distance => !attacked(queen, distance),
                };
            }
        }
    }

    /// Places the forced queens. Unless that solves the puzzle, it gives the shortest line left,
    /// which has no square or several.
    pub(super) fn place_forced(&mut self) -> Option<Line> {
        loop {
            let line = self.shortest_line()?;
            if !line.squares.is_power_of_two() {
                return Some(line);
            }
            self.place(line, line.squares.trailing_zeros() as usize);
        }
    }

    /// Removes the square at bit `at` of the line.
    pub(super) fn strike(&mut self, line: Line, at: usize) {
        self.masks[line.side % 2][line.index % MAX_BOARD_SIZE] &= !(1 << at);
        self.masks[1 - line.side % 2][at % MAX_BOARD_SIZE] &= !(1 << line.index);
    }
}

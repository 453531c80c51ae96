//! The puzzles that can be cut from one solution.
//!
//! A set of clues is a mask. Clues are the solution's queens, and then bit r is row r's. Two
//! grades of tiny boards have no puzzle of queens alone. Their clues are blocked squares, and bit
//! n·r + c is the square in row r and column c.

use super::grid::{Grade, Grid};
use crate::Puzzle;
use crate::bits::row::{bit, whole};

/// A grade and a solution.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Design {
    /// A [`Grade`] as a number, since C can overwrite it.
    grade: u8,
    /// The bits for a row in a set of blocked squares, or 0 if the clues are queens.
    pitch: u8,
    /// Every clue. Those that would block a queen of the solution mean nothing.
    pub(super) clues: u32,
    pub(super) solution: Grid,
}

impl Design {
    /// A design for n from 1 to 32, with the empty board in place of a solution.
    pub(super) fn new(n: usize, grade: Grade) -> Self {
        let mut design = Self { grade: 0, pitch: 0, clues: 0, solution: Grid::new(n) };
        design.restart(n, grade);
        design
    }

    /// Becomes [`new`](Self::new), with no copy on the stack.
    pub(super) fn restart(&mut self, n: usize, grade: Grade) {
        let blocks_squares = matches!((n, grade), (4, Grade::Medium) | (5, Grade::Hard));
        (self.pitch, self.clues) =
            if blocks_squares { (n as u8, whole(n * n)) } else { (0, whole(n)) };
        self.grade = grade as u8;
        self.solution.clear(n);
    }

    pub(super) fn n(&self) -> usize {
        self.solution.n()
    }

    pub(super) fn grade(&self) -> Grade {
        match self.grade {
            0 => Grade::Easy,
            1 => Grade::Medium,
            _ => Grade::Hard,
        }
    }

    /// A row's masks of placed queens and of blocked squares.
    #[inline(never)]
    fn row(&self, clues: u32, row: usize) -> (u32, u32) {
        let queen = self.solution.row(row);
        match usize::from(self.pitch) {
            0 => (if clues & bit(row) == 0 { 0 } else { queen }, 0),
            n => (0, clues.wrapping_shr((n * row) as u32) & whole(n) & !queen),
        }
    }

    /// The squares of a row that the row's own clues rule out.
    pub(super) fn ruled_out(&self, clues: u32, row: usize) -> u32 {
        match self.row(clues, row) {
            (0, blocked) => blocked,
            (queen, _) => !queen,
        }
    }

    /// Sets a grid to the puzzle with these clues. The first rule will place its queens.
    pub(super) fn lay_out(&self, clues: u32, grid: &mut Grid) {
        grid.clear(self.n());
        for row in 0..self.n() {
            grid.block(row, self.ruled_out(clues, row));
        }
    }

    /// The puzzle with these clues, as callers get it.
    pub(super) fn puzzle<const N: usize>(&self, clues: u32) -> Puzzle<N> {
        Puzzle::filled(self.n(), |queens, blocked| self.write(clues, queens, blocked))
    }

    /// Writes each row's masks of placed queens and of blocked squares.
    pub(super) fn write(&self, clues: u32, queens: &mut [u64], blocked: &mut [u64]) {
        for (row, (queens, blocked)) in queens.iter_mut().zip(blocked).enumerate() {
            let masks = self.row(clues, row);
            (*queens, *blocked) = (masks.0.into(), masks.1.into());
        }
    }
}

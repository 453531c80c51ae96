//! A puzzle that is being made, by taking clues away from a solution.
//!
//! Its clues are the solution's queens. Two grades of tiny boards have no puzzle of queens alone,
//! and their clues are blocked squares. Either way a clue closes some squares of one row, so the
//! puzzle is just a grid. A queen clue leaves its row one square, and the first rule places it.

use super::grid::{Grade, Grid};
use super::notes::Rules;
use crate::bits::Bits;
use crate::slot::Slot;
use crate::{Mask, Puzzle};

/// A grade, and the squares that the clues leave open.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Design<M: Mask> {
    /// A [`Grade`] as a number, since C can overwrite it.
    pub(super) grade: u8,
    /// Not 0 if the clues are blocked squares.
    blocks_squares: u8,
    pub(super) grid: Grid<M>,
}

impl<M: Mask> Design<M> {
    /// A design that still needs [`restart`](Self::restart).
    pub(super) const BLANK: Self = Self { grade: 0, blocks_squares: 0, grid: Grid::BLANK };

    /// Becomes a design of n rows with no clue.
    #[inline(always)]
    pub(super) fn restart(&mut self, n: usize, grade: Grade) {
        self.grade = grade as u8;
        self.blocks_squares =
            matches!((n as u8, grade), (4, Grade::Medium) | (5, Grade::Hard)).into();
        self.grid.clear(n);
    }

    #[inline(always)]
    pub(super) fn blocks_squares(&self) -> bool {
        self.blocks_squares != 0
    }

    /// The rules to grade with. Placing alone tells whether a puzzle is easy.
    #[inline(always)]
    pub(super) fn rules(&self) -> Rules {
        if self.grade == Grade::Easy as u8 { Rules::Placing } else { Rules::Both }
    }

    /// The puzzle as callers get it.
    pub(super) fn puzzle<const N: usize>(&self) -> Puzzle<N> {
        Puzzle::filled(self.grid.n(), |queens, blocked| self.write::<u64>(queens, blocked))
    }

    /// Writes each row's masks of placed queens and of blocked squares.
    #[inline(always)]
    pub(super) fn write<B: Bits>(&self, queens: &mut [impl Slot<B>], blocked: &mut [impl Slot<B>]) {
        for (row, (queens, blocked)) in queens.iter_mut().zip(blocked).enumerate() {
            let (open, closed) = (self.grid.row(row), self.closed(row));
            let is_placed = !self.blocks_squares() && !closed.is_empty();
            queens.set(B::cut(if is_placed { open.widen() } else { 0 }));
            blocked.set(B::cut(if is_placed { 0 } else { closed.widen() }));
        }
    }

    /// The squares of a row that its clues close.
    #[inline(always)]
    pub(super) fn closed(&self, row: usize) -> M {
        // No queen is ever placed on this grid, so `waiting` is a whole row.
        self.grid.waiting & !self.grid.row(row)
    }
}

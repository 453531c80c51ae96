//! Every solution of a grid, by guessing where the first rule is stuck.
//!
//! The exact solver keeps the open squares of every level, which takes more RAM than a toy has.
//! This search keeps only its guesses, and each step plays them again on a fresh grid.

use super::grid::{Grade, Grid, MAX_SIZE};
use crate::Step;
use crate::bits::lowest;
use crate::bits::row::{Outlook, bit, count};
use crate::random::Random;

/// Where the search stands: a stack of guesses, each a queen of some row.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Guesses {
    random: Random,
    depth: u8,
    /// Not zero once every guess has been tried.
    exhausted: u8,
    rows: [u8; MAX_SIZE],
    columns: [u8; MAX_SIZE],
    /// The other squares of each guess's row that are still to try.
    untried: [u32; MAX_SIZE],
}

impl Guesses {
    /// A search that still needs [`reseed`](Self::reseed).
    pub(super) const BLANK: Self = Self {
        random: Random(0),
        depth: 0,
        exhausted: 0,
        rows: [0; MAX_SIZE],
        columns: [0; MAX_SIZE],
        untried: [0; MAX_SIZE],
    };

    /// Starts again, with guesses in the order that the seed gives.
    pub(super) fn reseed(&mut self, seed: u64) {
        self.random = Random(seed);
        self.restart();
    }

    /// Starts again, for another grid.
    pub(super) fn restart(&mut self) {
        (self.depth, self.exhausted) = (0, 0);
    }

    /// Gives up every guess.
    pub(super) fn exhaust(&mut self) {
        self.exhausted = 1;
    }

    /// Whether every guess has been tried.
    pub(super) fn is_exhausted(&self) -> bool {
        self.exhausted != 0
    }

    /// Tries one set of guesses on `grid`, which must be the same at each call.
    /// After [`Step::Found`], the grid holds the solution.
    #[inline(never)]
    pub(super) fn step(&mut self, grid: &mut Grid) -> Step<()> {
        if self.is_exhausted() {
            return Step::Done;
        }
        let mut depth = usize::from(self.depth).min(MAX_SIZE);
        for (&row, &column) in self.rows[..depth].iter().zip(&self.columns) {
            grid.place(row.into(), bit(column.into()));
        }
        let outlook = grid.settle(Grade::Easy);
        if outlook == Outlook::Stuck && depth < MAX_SIZE {
            let row = grid.tightest_row();
            (self.rows[depth], self.untried[depth]) = (row as u8, grid.row(row));
            depth += 1;
        }
        match self.untried[..depth].iter().rposition(|&untried| untried != 0) {
            Some(level) => {
                let level = level % MAX_SIZE;
                let column = self.pick(self.untried[level]);
                self.untried[level] ^= bit(column);
                (self.columns[level], self.depth) = (column as u8, level as u8 + 1);
            }
            None => self.exhaust(),
        }
        match outlook {
            Outlook::Finished => Step::Found(()),
            _ if self.is_exhausted() => Step::Done,
            _ => Step::Paused,
        }
    }

    /// The index of a random bit of a mask that is not zero.
    pub(super) fn pick(&mut self, mut mask: u32) -> usize {
        for _ in 0..self.random.below(count(mask)) {
            mask &= mask.wrapping_sub(1);
        }
        lowest(mask.into()) as usize
    }
}

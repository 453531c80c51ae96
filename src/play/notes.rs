//! What is kept between the steps of a search by guessing, or of applying the two rules.
//!
//! The exact solver keeps the open squares of every level, which takes more RAM than a toy has.
//! This keeps only a few notes, and each step replays them on a fresh copy of the position. So a
//! step places at most n queens, and then makes one guess or sweeps the lines once.

use super::grid::{Grade, Grid};
use crate::bits::row::Outlook;
use crate::random::Dice;
use crate::{Mask, Step};

/// The `depth` of a search that has tried every guess.
const EXHAUSTED: u8 = u8::MAX;

/// How far to take the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    /// Place forced queens until there are none.
    Placing,
    /// Place and strike until neither applies.
    Both,
    /// Strike one square at a time, and stop as soon as a queen is forced.
    UntilForced,
}

/// The notes of a search or of the rules. They share fields, so that an 8-row state fits 64 bytes:
/// call [`restart`](Self::restart) before changing from one to the other.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Notes<M: Mask> {
    pub(super) dice: Dice,
    /// For a search, the squares of each guess's row that are still to try. For the rules, each
    /// row's open squares.
    masks: M::Masks,
    /// For a search, the number of guesses. For the rules, 1 once they have struck a square.
    depth: u8,
    /// The square of each guess.
    rows: M::Bytes,
    columns: M::Bytes,
}

impl<M: Mask> Notes<M> {
    pub(super) const NEW: Self = Self {
        dice: Dice::ZERO,
        depth: 0,
        rows: M::ZERO_BYTES,
        columns: M::ZERO_BYTES,
        masks: M::ZERO_MASKS,
    };

    /// Starts again, for another position.
    pub(super) fn restart(&mut self) {
        self.depth = 0;
    }

    /// Gives up every guess.
    pub(super) fn exhaust(&mut self) {
        self.depth = EXHAUSTED;
    }

    /// Whether every guess has been tried.
    pub(super) fn is_exhausted(&self) -> bool {
        self.depth == EXHAUSTED
    }

    /// Takes a step of the search for every solution of `grid`, which must be the same at each
    /// call. After [`Step::Found`], the grid holds the solution.
    #[inline(never)]
    pub(super) fn search(&mut self, grid: &mut Grid<M>) -> Step<()> {
        let mut depth = usize::from(self.depth);
        let (rows, columns) = (self.rows.as_mut(), self.columns.as_mut());
        let untried = self.masks.as_mut();
        let Some(guessed) = rows.get(..depth) else { return Step::Done };
        for (&row, &column) in guessed.iter().zip(&*columns) {
            grid.place(row.into(), M::bit(column.into()));
        }
        let outlook = grid.settle();
        if outlook == Outlook::Stuck && depth < M::WIDTH {
            let row = grid.tightest_row();
            (rows[depth], untried[depth]) = (row, grid.row(row.into()));
            depth += 1;
        }
        self.depth = EXHAUSTED;
        // Rust 1.89 cannot see that `depth` is in bounds, and would link a panic.
        let guesses = &untried[..depth.min(M::WIDTH)];
        if let Some(level) = guesses.iter().rposition(|squares| !squares.is_empty()) {
            let level = level % M::WIDTH;
            let queen = self.dice.pick(untried[level]);
            untried[level] ^= queen;
            (columns[level], self.depth) = (queen.lowest_column(), level as u8 + 1);
        }
        match outlook {
            Outlook::Finished => Step::Found(()),
            _ if self.is_exhausted() => Step::Done,
            _ => Step::Paused,
        }
    }

    /// Takes a step of applying the rules to `grid`, which must be the same at each call. Once
    /// this gives an outlook, the grid is where the rules end.
    #[inline(never)]
    pub(super) fn apply(&mut self, rules: Rules, grid: &mut Grid<M>) -> Option<Outlook<M>> {
        if self.has_struck() {
            grid.open = self.masks;
        }
        let is_careful = rules == Rules::UntilForced;
        let outlook = if is_careful { grid.look() } else { grid.settle() };
        if outlook == Outlook::Stuck && rules != Rules::Placing && grid.strike(is_careful) {
            self.keep(grid);
            self.depth = 1;
            return None;
        }
        Some(outlook)
    }

    /// [`apply`](Self::apply) for a grade. [`Grade::Hard`] means only that the rules do not finish.
    #[inline(always)]
    pub(super) fn grade(&mut self, rules: Rules, grid: &mut Grid<M>) -> Option<Grade> {
        Some(match self.apply(rules, grid)? {
            Outlook::Finished if self.has_struck() => Grade::Medium,
            Outlook::Finished => Grade::Easy,
            _ => Grade::Hard,
        })
    }

    /// Saves a grid's squares for the next step. This overwrites the search's untried squares.
    #[inline(always)]
    pub(super) fn keep(&mut self, grid: &Grid<M>) {
        self.masks = grid.open;
    }

    /// One row of what [`keep`](Self::keep) was given.
    #[inline(always)]
    pub(super) fn kept_row(&self, row: usize) -> M {
        self.masks.as_ref()[row % M::WIDTH]
    }

    /// Whether the rules have struck a square.
    #[inline(always)]
    pub(super) fn has_struck(&self) -> bool {
        self.depth != 0
    }
}

//! The work on a player's next move.
//!
//! First a search looks for a solution with all of the player's queens. If there is one, the rules
//! pick a queen to place. If not, it searches again with each played row *lifted* (left out) in
//! turn, then with all lifted. It takes back a queen that the first solution found lacks.

use super::{ALL_ROWS, ANSWERED, Coach, DEDUCING, NO_ROW, NOTHING, PLACING, REMOVING, SEARCHING};
use crate::bits::Bits;
use crate::bits::row::Outlook;
use crate::play::Reason;
use crate::play::grid::Grid;
use crate::play::notes::Rules;
use crate::{Mask, Step};

/// The steps before the search first starts afresh. Most searches end sooner.
const FIRST_RESTART: u16 = 128;

impl<M: Mask> Coach<M> {
    #[inline(never)]
    pub(super) fn work_on_move(&mut self) {
        let mut grid = self.puzzle;
        self.play(&mut grid, self.lifted);
        match self.stage {
            SEARCHING => match self.notes.search(&mut grid) {
                Step::Paused => self.escape_bad_guesses(),
                Step::Found(()) => self.take_solution(&grid),
                Step::Done => self.lift_others(),
            },
            REMOVING => self.choose_removal(&grid),
            PLACING => self.choose_placing(&grid),
            _ => self.look_for_a_rule(&mut grid),
        }
    }

    /// Puts the player's queens on a copy of the puzzle, except those of the `lifted` rows.
    #[inline(always)]
    pub(super) fn play(&self, grid: &mut Grid<M>, lifted: u8) {
        for (row, &queens) in self.played.as_ref()[..grid.n()].iter().enumerate() {
            if lifted != ALL_ROWS && lifted != row as u8 {
                grid.place(row, queens);
            }
        }
    }

    /// One bad early guess can trap the search, so it starts afresh each time its steps double.
    /// `steps` saturates, so the last such search runs to its end.
    #[inline(always)]
    fn escape_bad_guesses(&mut self) {
        self.steps = self.steps.saturating_add(1);
        if self.steps >= FIRST_RESTART && self.steps.is_single() {
            self.notes.restart();
        }
    }

    /// After a failed search, lifts the next played row. After the last it lifts all, then stops.
    #[inline(always)]
    pub(super) fn lift_others(&mut self) {
        self.begin(if self.is_bare() { ANSWERED } else { SEARCHING });
        let played = &self.played.as_ref()[..self.puzzle.n()];
        self.lifted = loop {
            self.lifted = self.lifted.wrapping_add(1);
            match played.get(usize::from(self.lifted)) {
                Some(queens) if queens.is_empty() => {}
                Some(_) => break self.lifted,
                None => break ALL_ROWS,
            }
        };
    }

    /// Whether the search is of the bare puzzle, with no played queen.
    #[inline(always)]
    pub(super) fn is_bare(&self) -> bool {
        let mut rows = self.played.as_ref()[..self.puzzle.n()].iter().enumerate();
        self.lifted == ALL_ROWS || rows.all(|(row, own)| own.is_empty() || row as u8 == self.lifted)
    }

    #[inline(always)]
    pub(super) fn take_solution(&mut self, solution: &Grid<M>) {
        self.notes.keep(solution);
        self.stage = if self.lifted == NO_ROW { PLACING } else { REMOVING };
        self.lifted = NO_ROW;
    }

    /// Picks a queen of the solution. It stays the move only if no rule applies.
    #[inline(always)]
    fn choose_placing(&mut self, grid: &Grid<M>) {
        let row = grid.tightest_row().into();
        self.advise(row, self.notes.kept_row(row), Reason::Search);
        self.begin(DEDUCING);
    }

    /// Picks a played queen that the solution lacks; there is one, or the first search would have
    /// found that solution. A queen that visibly clashes is the easiest for the player to give up.
    #[inline(always)]
    fn choose_removal(&mut self, grid: &Grid<M>) {
        for row in (0..grid.n()).rev() {
            let wrong = self.played.as_ref()[row] & !self.notes.kept_row(row);
            if !(wrong & !grid.row(row)).is_empty() {
                self.advise(row, wrong, Reason::Clash);
            } else if !wrong.is_empty() && self.answer != Reason::Clash as u8 {
                self.advise(row, wrong, Reason::DeadEnd);
            }
        }
        self.stage = ANSWERED;
    }

    /// The position has a solution, so a queen that the rules force is a right move.
    #[inline(always)]
    fn look_for_a_rule(&mut self, grid: &mut Grid<M>) {
        let Some(outlook) = self.notes.apply(Rules::UntilForced, grid) else { return };
        match outlook {
            Outlook::Forced(row, queen) => {
                let reason = match (self.notes.has_struck(), grid.row(row.into()) == queen) {
                    (false, true) => Reason::Row,
                    (false, false) => Reason::Column,
                    (true, true) => Reason::StruckRow,
                    (true, false) => Reason::StruckColumn,
                };
                self.advise(row.into(), queen, reason);
            }
            Outlook::Finished => self.answer = NOTHING,
            Outlook::Stuck | Outlook::Dead => {}
        }
        self.stage = ANSWERED;
    }

    #[inline(never)]
    fn advise(&mut self, row: usize, squares: M, reason: Reason) {
        (self.row, self.column, self.answer) = (row as u8, squares.lowest_column(), reason as u8);
    }
}

//! A listing in lexicographic order, from part to part.
//!
//! The engine is fastest among many solutions, but it fills rows from the top, and can spend years
//! under a bad first queen. So whenever it has found nothing for a while, the exact solver is asked
//! whether the part has a solution at all. If so, the part is cut, and the engine tries again.
//!
//! On a sparse puzzle most parts are empty, and the solver shows that far sooner than the engine.
//! So each part that it rules out shortens the engine's patience, and each solution lengthens it.

use super::Plan;
use super::part::Part;
use super::state::{FINISHED, ListState, Phase, START};
use crate::bits::Bits;
use crate::step::spend;
use crate::{MAX_SEARCH_SIZE, Step};

/// The engine runs, and has found nothing in this part.
const BARREN: Phase = 1;
/// The engine runs, and the part's floor is its latest solution.
const FRUITFUL: Phase = 2;
/// The engine gave up, so the part is to be cut, or handed to the solver.
const DOUBT: Phase = 3;
/// The solver runs.
const DECIDE: Phase = 4;

/// The most times that the engine's patience is halved.
const MOST_HALVINGS: u8 = 10;

/// The least patience. It is enough for a part that fixes every queen, which cannot be cut.
const LEAST_PATIENCE: u32 = 2 * MAX_SEARCH_SIZE as u32;

impl ListState {
    /// Spends some of a budget that is not zero.
    pub(super) fn step_in_order(&mut self, budget: &mut u32, words: &mut [u64]) -> Option<()> {
        match self.phase {
            BARREN | FRUITFUL => self.run_engine(budget, words),
            DECIDE => self.run_solver(budget, words),
            _ => {
                spend(budget);
                self.enter_part(words)
            }
        }
    }

    /// Skips the boards that share their first rows with the next one, and gives `part` those rows.
    pub(super) fn split_off_stem(
        &mut self,
        budget: &mut u32,
        words: &mut [u64],
        part: impl FnOnce(&Plan, &[u8]),
    ) -> Option<Step<()>> {
        let outcome = self.advance(budget, words)?;
        if outcome == Step::Found(()) {
            let mut board = [0; MAX_SEARCH_SIZE];
            self.give(words, &mut board)?;
            self.held_boards = 0;
            let stem = board.get(..self.stem_rows())?;
            part(&self.plan, stem);
            self.part.raise_floor(stem);
            self.leave_stem(stem.len());
        }
        Some(outcome)
    }

    /// How many rows a part for another thread fixes. Enough rows with a choice are left to hold
    /// some thousands of boards. That takes more as n grows, since solutions get rarer.
    fn stem_rows(&self) -> usize {
        let mut masks = [0; MAX_SEARCH_SIZE];
        Part::WHOLE.masks(&self.plan, &mut masks);
        let (mut rows, mut choices) = (MAX_SEARCH_SIZE, 0);
        for &mask in masks.iter().rev() {
            choices += usize::from(!mask.is_single());
            if choices > 5 + self.n() / 2 {
                break;
            }
            rows -= 1;
        }
        rows
    }

    /// Hands the part to the engine. If the engine has given up on it, cuts it if it is known to
    /// have a solution, and otherwise hands it to the solver.
    fn enter_part(&mut self, words: &mut [u64]) -> Option<()> {
        let mut masks = [0; MAX_SEARCH_SIZE];
        if !self.part.masks(&self.plan, &mut masks) {
            self.leave_part();
            return Some(());
        }
        let masks = &masks[..self.n()];
        let has_witness = |(mask, &column): (&u32, &u8)| mask.wrapping_shr(column.into()) & 1 == 1;
        let must_cut = match self.phase {
            DOUBT => masks.iter().zip(&self.witness).all(has_witness),
            // In a listing of classes the masks depend on the top queen, so it is fixed first.
            _ => self.plan.is_fundamental() && self.part.row() == 0,
        };
        if must_cut {
            self.part.cut(masks);
            self.phase = START;
        } else if self.phase == DOUBT {
            self.ask_solver(masks, words);
            self.phase = DECIDE;
        } else {
            self.engine.start(masks, words)?;
            let patience = self.engine.patience().wrapping_shr(self.halvings.into());
            (self.patience, self.phase) = (patience.max(LEAST_PATIENCE), BARREN);
        }
        Some(())
    }

    /// Moves past the boards that agree with the part's floor in this many rows.
    pub(super) fn leave_stem(&mut self, rows: usize) {
        self.part.become_stem(rows);
        self.leave_part();
    }

    #[cfg_attr(microcontroller, inline(never))]
    fn leave_part(&mut self) {
        self.waiting = 0;
        self.phase = if self.part.advance() { START } else { FINISHED };
    }

    fn run_engine(&mut self, budget: &mut u32, words: &mut [u64]) -> Option<()> {
        let granted = self.patience.min(*budget);
        let mut left = granted;
        let step = self.engine.advance(&mut left, words)?;
        *budget -= granted - left;
        self.patience -= granted - left;
        match step {
            Step::Found(boards) => {
                (self.waiting, self.patience) = (boards as u16, self.engine.patience());
                (self.halvings, self.phase) = (self.halvings.saturating_sub(1), FRUITFUL);
            }
            Step::Paused if self.patience > 0 => {}
            Step::Paused if self.phase == BARREN => self.phase = DOUBT,
            // Out of patience: go on with the boards that follow the latest solution.
            Step::Paused => self.leave_stem(self.n()),
            Step::Done => self.leave_part(),
        }
        Some(())
    }

    fn run_solver(&mut self, budget: &mut u32, words: &mut [u64]) -> Option<()> {
        match self.solver.advance(budget, words, &[]).ok()? {
            Step::Found(()) => {
                self.solver.take(words, &mut self.witness);
                (self.halvings, self.phase) = (self.halvings.saturating_sub(1), DOUBT);
            }
            Step::Paused => {}
            Step::Done => {
                self.halvings = self.halvings.wrapping_add(2).min(MOST_HALVINGS);
                self.leave_part();
            }
        }
        Some(())
    }
}

//! A listing in any order, from branch to branch.
//!
//! An empty board is solved [start](super::starts) by start, and a puzzle as a whole. The exact
//! solver leads the way, and hands each [branch](crate::complete::branch) to the engine.
//!
//! The branches depend only on the masks, and so does the order in which the engine gives each. So
//! the order is the same for every kernel and workspace, and a branch can go to another thread.

use super::plan::{Masks, Plan};
use super::state::{FINISHED, ListState, Phase, START};
use crate::bits::row::{place_forced_queens, whole};
use crate::complete::branch::is_small_branch;
use crate::step::spend;
use crate::{MAX_SEARCH_SIZE, Step};

/// The solver looks for the next branch.
const SEEK: Phase = 1;
/// The engine lists a branch, and then the solver goes on.
const BRANCH: Phase = 2;
/// The engine lists all of a start or a puzzle.
const WHOLE: Phase = 3;

/// Below this size, finding the starts takes longer than it saves.
const LEAST_ROWS_FOR_STARTS: usize = 11;

impl ListState {
    /// Works until the engine has found boards, or has ended a branch, or the budget is spent.
    pub(super) fn step_in_any_order(&mut self, budget: &mut u32, words: &mut [u64]) -> Option<()> {
        if let BRANCH | WHOLE = self.phase {
            match self.engine.advance(budget, words)? {
                Step::Found(solutions) => self.waiting = solutions as u16,
                Step::Paused => {}
                Step::Done => self.leave_branch(),
            }
            return Some(());
        }
        let mut masks = [0; MAX_SEARCH_SIZE];
        if self.seek_branch(budget, words, &mut masks, false)? {
            // The masks are not kept, so from here on the branch cannot go to another thread.
            self.has_given = 1;
            self.engine.is_outward = 1;
            self.engine.start(masks.get(..self.n())?, words)?;
        }
        Some(())
    }

    /// Skips the next branch that has a solution, and gives it as a plan.
    pub(super) fn split_off_branch(
        &mut self,
        budget: &mut u32,
        words: &mut [u64],
    ) -> Option<Step<Plan>> {
        let mut masks = [0; MAX_SEARCH_SIZE];
        loop {
            if self.phase == FINISHED {
                return Some(Step::Done);
            } else if *budget == 0 {
                return Some(Step::Paused);
            } else if self.seek_branch(budget, words, &mut masks, true)? {
                self.leave_branch();
                return Some(Step::Found(Plan { allowed: masks, ..self.plan }));
            }
        }
    }

    fn leave_branch(&mut self) {
        self.phase = if self.phase == BRANCH { SEEK } else { self.after_tree() };
    }

    /// What follows when the solver has finished a start or a puzzle.
    fn after_tree(&self) -> Phase {
        if self.has_starts() { START } else { FINISHED }
    }

    fn has_starts(&self) -> bool {
        let n = self.n();
        n >= LEAST_ROWS_FOR_STARTS && self.plan.allowed[..n].iter().all(|&mask| mask == whole(n))
    }

    /// Spends some of a budget that is not zero, and tells whether `masks` are now the next branch.
    /// A branch that goes to another thread needs a solution.
    fn seek_branch(
        &mut self,
        budget: &mut u32,
        words: &mut [u64],
        masks: &mut Masks,
        needs_solution: bool,
    ) -> Option<bool> {
        let masks = &mut masks[..self.n()];
        if self.phase == SEEK {
            match self.solver.advance(budget, words, &[]).ok()? {
                Step::Found(()) => self.take_branch(words, masks)?,
                Step::Paused => {}
                Step::Done => self.phase = self.after_tree(),
            }
        } else if self.load_next(budget, masks) {
            // Most starts have solutions. A puzzle may have none, which the solver proves faster.
            let is_start = self.plan.images.count() > 1;
            if !needs_solution && is_start && is_small_branch(masks) {
                self.phase = WHOLE;
            } else {
                self.ask_solver(masks, words);
                self.phase = SEEK;
            }
        }
        Some(matches!(self.phase, BRANCH | WHOLE))
    }

    /// Writes the masks of the next start, or of the puzzle, and returns false if they are not
    /// worth a search.
    fn load_next(&mut self, budget: &mut u32, masks: &mut [u32]) -> bool {
        masks.iter_mut().zip(&self.plan.allowed).for_each(|(mask, &allowed)| *mask = allowed);
        let mut filled = 0;
        if self.has_starts() {
            match self.start.advance(masks.len(), budget) {
                Step::Found(images) => self.plan.images = images,
                Step::Paused => return false,
                Step::Done => {
                    self.phase = FINISHED;
                    return false;
                }
            }
            filled = self.start.place(masks);
        } else {
            spend(budget);
        }
        self.phase = self.after_tree();
        place_forced_queens(masks, filled)
    }

    /// Takes the largest small branch around the solver's solution out of its tree.
    fn take_branch(&mut self, words: &mut [u64], masks: &mut [u32]) -> Option<()> {
        masks.iter_mut().zip(&*words).for_each(|(mask, &allowed)| *mask = allowed as u32);
        if is_small_branch(masks) {
            self.phase = WHOLE;
            return Some(());
        }
        self.solver.take_branch(words, masks)?;
        self.phase = BRANCH;
        Some(())
    }
}

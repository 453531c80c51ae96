//! The count of a puzzle as it goes: it tries the solver, weighs both methods, and runs one.
//!
//! ```text
//! TRYING → WEIGHING → SOLVING or JOINING → FINISHED
//! ```
//!
//! Most puzzles are finished while it tries. Where the join cannot run, it starts at SOLVING.

use super::estimate::Estimate;
use super::progress::{HAS_VECTOR_JOIN, Progress};
use super::{Kernel, MAX_SIZE, vector_words};
use crate::complete::tree::Tree;
use crate::step::spend;
use crate::{Error, Step};

// The phases are plain numbers, not an enum, because C may hand back any bits. Zero is none.
const TRYING: u32 = 1;
const WEIGHING: u32 = 2;
const SOLVING: u32 = 3;
const JOINING: u32 = 4;
const FINISHED: u32 = 5;

/// The solver's steps before anything is estimated: from some 30 µs for 10 rows to a millisecond
/// for 20, which is a small part of what the join would take.
fn trial_steps(n: usize) -> u32 {
    1 << (n / 2 + 5).min(15)
}

/// So many that they take about as long as the trial.
fn samples(n: usize) -> u32 {
    (trial_steps(n) / 64).min(256)
}

/// Whether the join is worth weighing in a workspace of this many words. Without its vector form,
/// as on a microcontroller, it is no quicker on a puzzle than a search.
pub(crate) fn can_join(n: usize, words: usize) -> bool {
    HAS_VECTOR_JOIN && n <= MAX_SIZE && words >= vector_words(n)
}

/// The join's state, which may hold anything at first, and its workspace.
pub(crate) type JoinMemory<'a> = (&'a mut Progress, &'a mut [u32]);

/// Where a puzzle's count stands, but for the join. It holds only integers; any values are safe.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    phase: u32,
    /// The steps left of the trial, and then the samples left to take.
    left: u32,
    /// The solutions that the solver has found, and in the end the count.
    found: u64,
    tree: Tree,
    estimate: [Estimate; HAS_VECTOR_JOIN as usize],
}

impl Choice {
    /// Copies a puzzle into the solver's workspace.
    #[inline(always)]
    pub(crate) fn new(allowed: &[u64], solver_words: &mut [u64]) -> Result<Self, Error> {
        Ok(Self {
            tree: Tree::load(allowed, 0, solver_words)?,
            phase: if HAS_VECTOR_JOIN { TRYING } else { SOLVING },
            left: if HAS_VECTOR_JOIN { trial_steps(allowed.len()) } else { 0 },
            found: 0,
            estimate: core::array::from_fn(|_| Estimate::new(allowed)),
        })
    }

    /// The number of rows, which is 0 for zeroed memory.
    pub(crate) fn n(&self) -> usize {
        self.tree.n()
    }

    pub(super) fn found(&self) -> u64 {
        self.found
    }

    /// The count, if it is finished.
    pub(super) fn total(&self) -> Option<u64> {
        (self.phase == FINISHED).then_some(self.found)
    }

    /// The masks for the join, if that was chosen.
    pub(super) fn joined_masks(&self) -> Option<&[u32]> {
        self.estimate.first().filter(|_| self.phase == JOINING).map(Estimate::allowed)
    }

    /// Counts for at most `budget` steps. It never gives [`Step::Done`].
    pub(crate) fn step(
        &mut self,
        budget: &mut u32,
        solver_words: &mut [u64],
        join: Option<JoinMemory>,
    ) -> Result<Step<u64>, Error> {
        let n = self.n();
        let mut join = join.filter(|(_, words)| can_join(n, words.len()));
        if HAS_VECTOR_JOIN {
            self.choose(budget, solver_words, join.as_mut().map(|(progress, _)| &mut **progress))?;
        }
        match (self.phase, join) {
            (SOLVING, _) => self.solve(budget, solver_words)?,
            (JOINING, Some((progress, words))) => match progress.step(words, budget)? {
                Step::Found(tally) => {
                    (self.found, self.phase) = (tally.finish(&progress.plan)?, FINISHED)
                }
                Step::Paused => {}
                Step::Done => return Err(Error::Internal),
            },
            (WEIGHING | JOINING, None) => return Err(Error::Workspace { needed: vector_words(n) }),
            (TRYING | WEIGHING | FINISHED, _) => {}
            _ => return Err(Error::State),
        }
        Ok(self.total().map_or(Step::Paused, Step::Found))
    }

    /// Goes on until a method is chosen, the count is finished, or the budget is spent.
    pub(super) fn choose(
        &mut self,
        budget: &mut u32,
        solver_words: &mut [u64],
        progress: Option<&mut Progress>,
    ) -> Result<(), Error> {
        if self.phase == TRYING {
            let offered = self.left.min(*budget);
            let mut unused = offered;
            self.solve(&mut unused, solver_words)?;
            self.left -= offered - unused;
            *budget -= offered - unused;
        }
        let n = self.n();
        let (Some(progress), Some(estimate)) = (progress, self.estimate.first_mut()) else {
            if self.phase == TRYING && self.left == 0 {
                self.phase = SOLVING;
            }
            return Ok(());
        };
        if self.phase == TRYING && self.left == 0 && spend(budget) {
            estimate.place_forced();
            progress.plan.set(n, estimate.allowed(), false);
            (self.phase, self.left) = (WEIGHING, samples(n));
        }
        while self.phase == WEIGHING && spend(budget) {
            if let Some(left) = self.left.checked_sub(1) {
                self.left = left;
                estimate.sample(&progress.plan);
            } else if estimate.favours_join(&progress.plan, samples(n)) {
                progress.restart(Kernel::Auto);
                self.phase = JOINING;
            } else {
                self.phase = SOLVING;
            }
        }
        Ok(())
    }

    /// Visits solutions. Adding one to the count takes a step.
    fn solve(&mut self, budget: &mut u32, words: &mut [u64]) -> Result<(), Error> {
        while *budget > 0 {
            match self.tree.advance(budget, words, &[])? {
                Step::Found(()) => self.found = self.found.wrapping_add(1),
                Step::Paused => break,
                Step::Done => {
                    self.phase = FINISHED;
                    break;
                }
            }
            *budget = budget.saturating_sub(1);
        }
        Ok(())
    }
}

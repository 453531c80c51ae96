//! Counting a puzzle in phases: try the solver briefly, estimate both methods, run the quicker.
//!
//! ```text
//! TRYING → WEIGHING → SOLVING or JOINING → FINISHED
//! ```
//!
//! Most puzzles are finished while TRYING. A microcontroller starts at SOLVING. Where the solver's
//! workspace has room, it leaves each branch that has a solution to the vector search.

use super::estimate::Estimate;
use super::state::{HAS_VECTOR_JOIN, JoinState};
use super::{Kernel, MAX_SIZE, vector_words};
use crate::complete::branch::fits_wave;
use crate::complete::tree::Tree;
use crate::slot::Slot;
use crate::wave::{IS_DESKTOP, least_words};
use crate::{Error, MAX_SEARCH_SIZE, Step};

// The phases are plain numbers, not an enum, because C may hand back any bits.
const TRYING: u8 = 1;
const WEIGHING: u8 = 2;
const SOLVING: u8 = 3;
const JOINING: u8 = 4;
const FINISHED: u8 = 5;

// How the solver's solutions are counted. It cannot change on the way, or some would count twice.
const ONE_BY_ONE: u8 = 0;
/// The solver looks for the next branch, or the vector search counts one.
const SEEKING_BRANCH: u8 = 1;
const IN_BRANCH: u8 = 2;

/// The solver's steps before anything is estimated: from some 30 µs for 10 rows to a millisecond
/// for 20, which is a small part of what the join would take.
fn trial_steps(n: usize) -> u32 {
    1 << (n / 2 + 5).min(15)
}

/// About so many steps of the vector search take as long as one of the solver.
const WAVE_STEPS_PER_STEP: u32 = 8;

/// The samples of each method to take. Together they last about as long as the trial.
fn samples(n: usize) -> u32 {
    (trial_steps(n) / 64).min(256)
}

/// Whether the vector join can run in a workspace of this many words. The compact join is never
/// chosen: on a puzzle, it is no quicker than the solver.
pub(crate) fn can_join(n: usize, words: usize) -> bool {
    HAS_VECTOR_JOIN && n <= MAX_SIZE && words >= vector_words(n)
}

/// The state of a puzzle's count, without the join's. It holds only integers; any values are safe.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(crate) struct Choice {
    phase: u8,
    way: u8,
    /// What is left of the trial, in eighths of a solver's step, and then the samples left to take.
    left: u32,
    /// The solutions that the solver has found, and in the end the count.
    found: u64,
    tree: Tree,
    estimate: [Estimate; HAS_VECTOR_JOIN as usize],
}

impl Choice {
    /// Copies a puzzle into the solver's workspace.
    #[inline(always)]
    pub(crate) fn new(allowed: &[u64], solver_words: &mut [impl Slot<u64>]) -> Result<Self, Error> {
        let in_vectors = fits_wave(allowed.len(), solver_words.len());
        Ok(Self {
            tree: Tree::load(allowed, 0, solver_words)?,
            phase: if HAS_VECTOR_JOIN { TRYING } else { SOLVING },
            left: if HAS_VECTOR_JOIN {
                trial_steps(allowed.len()) * WAVE_STEPS_PER_STEP
            } else {
                0
            },
            way: if in_vectors { SEEKING_BRANCH } else { ONE_BY_ONE },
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

    /// Counts for at most `budget` steps. It never gives [`Step::Done`].
    ///
    /// `join` is the join's state, which may hold anything at first, and the size of its workspace.
    /// Few puzzles need that workspace, so it is asked for late: `join_words` lends it, or spends
    /// the rest of the budget on making it ready.
    #[inline(always)]
    pub(crate) fn step<'a>(
        &mut self,
        budget: &mut u32,
        solver_words: &mut [u64],
        join: Option<(&mut JoinState, usize)>,
        join_words: impl FnOnce(&mut u32) -> Option<&'a mut [u32]>,
    ) -> Result<Step<u64>, Error> {
        let n = self.n();
        let mut join = join.filter(|&(_, words)| can_join(n, words)).map(|(state, _)| state);
        while self.phase != FINISHED && *budget > 0 {
            if let Some(state) = &mut join
                && self.phase == JOINING
                && state.plan.n() == n
            {
                let Some(words) = join_words(budget) else { break };
                if let Step::Found(total) = state.step_to_total(words, budget)? {
                    (self.found, self.phase) = (total, FINISHED);
                }
                break;
            }
            self.advance(budget, solver_words, join.as_deref_mut())?;
        }
        Ok(if self.phase == FINISHED { Step::Found(self.found) } else { Step::Paused })
    }

    /// Does some of a phase before the join. The budget is not empty.
    #[cfg_attr(microcontroller, inline(always))]
    fn advance(
        &mut self,
        budget: &mut u32,
        solver_words: &mut [u64],
        join: Option<&mut JoinState>,
    ) -> Result<(), Error> {
        let n = self.n();
        // The second is `None` where the join cannot run.
        match (self.phase, self.estimate.first_mut().zip(join)) {
            (SOLVING, _) => self.solve(budget, solver_words)?,
            _ if !HAS_VECTOR_JOIN => return Err(Error::State),
            (TRYING, _) if self.left > 0 => {
                let cost = if self.way == IN_BRANCH { 1 } else { WAVE_STEPS_PER_STEP };
                let offered = self.left.div_ceil(cost).min(*budget);
                let mut unused = offered;
                self.solve(&mut unused, solver_words)?;
                self.left = self.left.saturating_sub((offered - unused).saturating_mul(cost));
                *budget -= offered - unused;
            }
            (TRYING, None) => self.phase = SOLVING,
            (TRYING, Some((estimate, state))) => {
                *budget -= 1;
                estimate.place_forced();
                state.plan.set(n, estimate.allowed(), false);
                (self.phase, self.left) = (WEIGHING, samples(n));
            }
            (WEIGHING | JOINING, None) => return Err(Error::Workspace { needed: vector_words(n) }),
            // C keeps the join's state in the workspace, and may have cleared that.
            (_, Some((_, state))) if state.plan.n() != n => return Err(Error::State),
            (WEIGHING, Some((estimate, state))) => {
                *budget -= 1;
                if let Some(left) = self.left.checked_sub(1) {
                    self.left = left;
                    estimate.sample(&state.plan);
                } else {
                    state.restart(Kernel::Auto);
                    let is_quicker =
                        estimate.favours_join(&state.plan, samples(n), self.way != ONE_BY_ONE);
                    self.phase = if is_quicker { JOINING } else { SOLVING };
                }
            }
            _ => return Err(Error::State),
        }
        Ok(())
    }

    /// Looks for one more solution. Counting it takes a step, if one is left.
    #[inline(always)]
    fn solve(&mut self, budget: &mut u32, words: &mut [u64]) -> Result<(), Error> {
        if IS_DESKTOP && self.way != ONE_BY_ONE {
            if !fits_wave(self.n(), words.len()) {
                return Err(Error::Workspace { needed: least_words(self.n()) });
            }
            return self.count_branches(budget, words).ok_or(Error::Internal);
        }
        match self.tree.advance(budget, words, &[])? {
            Step::Found(()) => {
                (self.found, *budget) = (self.found.wrapping_add(1), budget.saturating_sub(1))
            }
            Step::Paused => {}
            Step::Done => self.phase = FINISHED,
        }
        Ok(())
    }

    /// Looks for the next branch, or counts more of the current one.
    fn count_branches(&mut self, budget: &mut u32, words: &mut [u64]) -> Option<()> {
        if self.way == IN_BRANCH {
            match self.tree.wave(words)?.advance(budget)? {
                Step::Found(solutions) => {
                    self.found = self.found.wrapping_add(solutions as u64);
                    self.tree.wave(words)?.skip(solutions)?;
                }
                Step::Paused => {}
                Step::Done => self.way = SEEKING_BRANCH,
            }
            return Some(());
        }
        match self.tree.advance(budget, words, &[]).ok()? {
            Step::Found(()) => {
                let mut masks = [0; MAX_SEARCH_SIZE];
                let masks = masks.get_mut(..self.n())?;
                self.tree.take_branch(words, masks)?;
                self.tree.wave(words)?.start(masks)?;
                self.way = IN_BRANCH;
            }
            Step::Paused => {}
            Step::Done => self.phase = FINISHED,
        }
        Some(())
    }
}

/// What [`count_puzzle`](super::count_puzzle) would do with a puzzle, for a caller who shares
/// the work among threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    /// Nothing more: the solver found this count before there was need to choose.
    Counted(u64),
    /// Visit the solutions. Threads can each count some [`piece`](super::piece())s, each in as many
    /// of the solver's words as were given here.
    Solver,
    /// Run the join on these masks, which have the same solutions. See [`Plan`](super::Plan).
    Join(heapless::Vec<u32, MAX_SIZE>),
}

impl Method {
    /// The best method for a puzzle, given a whole workspace for the join. Choosing takes some
    /// milliseconds at most. A later release may choose differently.
    ///
    /// ```
    /// use nqueens::{complete, count::Method};
    ///
    /// let mut workspace = [0; complete::min_words(16)];
    /// assert_eq!(Method::choose(&[u64::MAX; 4], &mut workspace)?, Method::Counted(2));
    /// assert!(matches!(Method::choose(&[u64::MAX; 16], &mut workspace)?, Method::Join(_)));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`PuzzleCounter::new`](super::PuzzleCounter::new).
    pub fn choose(allowed: &[u64], solver_words: &mut [u64]) -> Result<Self, Error> {
        let (mut choice, state) = (Choice::new(allowed, solver_words)?, &mut JoinState::blank());
        // Choosing needs the join's state, but none of its workspace.
        let mut join = can_join(allowed.len(), usize::MAX).then_some(state);
        while matches!(choice.phase, TRYING | WEIGHING) {
            choice.advance(&mut { u32::MAX }, solver_words, join.as_deref_mut())?;
        }
        Ok(match (choice.phase, choice.estimate.first()) {
            (FINISHED, _) => Self::Counted(choice.found),
            (JOINING, Some(estimate)) => Self::Join(estimate.allowed().iter().copied().collect()),
            _ => Self::Solver,
        })
    }
}

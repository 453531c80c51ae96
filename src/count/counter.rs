//! Runs a range of a plan's units, under a budget.

use core::ops::Range;

use super::block::Block;
use super::compact::CompactJoin;
use super::half_turn::HalfTurn;
use super::vector::{Backend, VectorJoin};
use super::{Kernel, Plan, Tally, min_workspace, vector_workspace};
use crate::{Error, Step};

/// Works through a [`Plan`]'s units in a caller's workspace. Use one for each thread.
///
/// ```
/// use nqueens::Step;
/// use nqueens::count::{self, Counter, Kernel, Plan};
///
/// let plan = Plan::fundamental(8)?;
/// let mut workspace = [0; count::min_workspace(8)];
/// let mut counter = Counter::new(&plan, Kernel::Auto, &mut workspace)?;
/// let tally = loop {
///     if let Step::Found(tally) = counter.step(&mut 10) {
///         break tally;
///     }
///     // Other work goes here.
/// };
/// assert_eq!(tally.finish(&plan), Ok(12));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Debug)]
pub struct Counter<'w> {
    state: State,
    workspace: &'w mut [u32],
}

impl<'w> Counter<'w> {
    /// A counter with all of the plan's units selected. The workspace may hold anything.
    ///
    /// # Errors
    /// [`Error::Kernel`] if the processor lacks the kernel. [`Error::Workspace`] if there are
    /// fewer words than [`min_workspace`], or for a vector kernel asked for by name, fewer than
    /// [`vector_workspace`].
    pub fn new(plan: &Plan, kernel: Kernel, workspace: &'w mut [u32]) -> Result<Self, Error> {
        let mut state = State::default();
        state.restart(plan, kernel)?;
        state.bind(workspace)?;
        Ok(Self { state, workspace })
    }

    /// The kernel in use, which is never [`Kernel::Auto`].
    pub fn kernel(&self) -> Kernel {
        self.state.backend().map_or(Kernel::Portable, |backend| backend.kernel)
    }

    /// Drops any work in progress, and selects these units. Neighbouring units share their
    /// set-up, so give each counter runs of them.
    ///
    /// # Errors
    /// [`Error::Unit`] if the range runs backwards or past the plan's units.
    pub fn select(&mut self, units: Range<u32>) -> Result<(), Error> {
        self.state.select(units)
    }

    /// Works for at most `budget` steps. When the selected units are finished, gives their sum
    /// once; after that, [`Step::Done`]. A step's length grows with n and with the workspace.
    pub fn step(&mut self, budget: &mut u32) -> Step<Tally> {
        // Only C can damage the state or the workspace. If that changed, no tally is the safe answer.
        self.state.step(self.workspace, budget).unwrap_or(Step::Done)
    }

    /// Selects these units, and finishes them.
    ///
    /// # Errors
    /// As for [`select`](Self::select).
    pub fn run(&mut self, units: Range<u32>) -> Result<Tally, Error> {
        self.select(units)?;
        crate::step::without_pause(|budget| self.step(budget)).ok_or(Error::State)
    }
}

/// What a [`State`] is doing. An integer, not an enum: C may overwrite the state.
type Activity = u32;
const BETWEEN_UNITS: Activity = 1;
const JOINING: Activity = 2;
const TURNING: Activity = 3;
const FINISHED: Activity = 4;

/// A microcontroller has neither the vectors nor the memory for the vector join, so its flash
/// is spared that code.
const HAS_VECTOR_JOIN: bool = !cfg!(all(target_os = "none", target_pointer_width = "32"));

/// A counter apart from its workspace. It holds only integers, and any values are safe.
#[derive(Debug, Default)]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(crate) struct State {
    activity: Activity,
    kernel: u32,
    /// The size of the workspace, or 0 before the first step.
    words: usize,
    units: Range<u32>,
    tally: Tally,
    block: Block,
    compact: CompactJoin,
    pub plan: Plan,
    half_turn: HalfTurn,
    vector: [VectorJoin; HAS_VECTOR_JOIN as usize],
}

impl State {
    /// Selects all of a plan's units. It works in place, to spare a firmware's stack.
    pub(crate) fn restart(&mut self, plan: &Plan, kernel: Kernel) -> Result<(), Error> {
        if !kernel.is_available() {
            return Err(Error::Kernel);
        }
        (self.plan, self.kernel, self.words) = (*plan, kernel as u32, 0);
        self.select(0..plan.units())
    }

    /// Fits the count to the first workspace that it is given, and returns the part in use.
    fn bind<'w>(&mut self, workspace: &'w mut [u32]) -> Result<&'w mut [u32], Error> {
        if self.words == 0 {
            let by_name = HAS_VECTOR_JOIN && self.kernel > Kernel::Portable as u32;
            let n = self.plan.n();
            let needed = if by_name { vector_workspace(n) } else { min_workspace(n) };
            if workspace.len() < needed {
                return Err(Error::Workspace { needed });
            }
            self.words = workspace.len();
            self.vector.fill_with(|| VectorJoin::aligned_for(workspace));
        }
        workspace.get_mut(..self.words).ok_or(Error::Workspace { needed: self.words })
    }

    /// The vector join's back end, or none for the compact join.
    fn backend(&self) -> Option<Backend> {
        if !HAS_VECTOR_JOIN || self.words < vector_workspace(self.plan.n()) {
            return None;
        }
        Backend::of(*Kernel::ALL.get(self.kernel as usize)?)
    }

    #[cfg(feature = "ffi")]
    pub(crate) fn is_initialised(&self) -> bool {
        (BETWEEN_UNITS..=FINISHED).contains(&self.activity)
    }

    pub(crate) fn select(&mut self, units: Range<u32>) -> Result<(), Error> {
        if units.start > units.end || units.end > self.plan.units() {
            return Err(Error::Unit);
        }
        (self.activity, self.units, self.tally) = (BETWEEN_UNITS, units, Tally::default());
        Ok(())
    }

    pub(crate) fn step(
        &mut self,
        workspace: &mut [u32],
        budget: &mut u32,
    ) -> Result<Step<Tally>, Error> {
        let n = self.plan.n() as u32;
        loop {
            let step = self.step_joins(workspace, budget)?;
            if self.activity != TURNING || *budget == 0 {
                return Ok(step);
            }
            *budget -= 1;
            if self.half_turn.step(n) {
                self.finish_unit(self.half_turn.fixed.wrapping_mul(3));
            }
        }
    }

    /// [`step`](Self::step), but it pauses at a half-turn unit, and so links none of that search.
    #[inline(never)]
    pub(super) fn step_joins(
        &mut self,
        workspace: &mut [u32],
        budget: &mut u32,
    ) -> Result<Step<Tally>, Error> {
        let workspace = self.bind(workspace)?;
        loop {
            match self.activity {
                BETWEEN_UNITS if self.units.is_empty() => {
                    self.activity = FINISHED;
                    return Ok(Step::Found(self.tally));
                }
                BETWEEN_UNITS if *budget > 0 => {
                    *budget -= 1;
                    self.start_unit();
                }
                JOINING if *budget > 0 => self.run_join(workspace, budget).ok_or(Error::State)?,
                FINISHED => return Ok(Step::Done),
                _ => return Ok(Step::Paused),
            }
        }
    }

    fn start_unit(&mut self) {
        if let Some(column) = self.plan.locate(self.units.start, &mut self.block) {
            (self.activity, self.half_turn) = (TURNING, HalfTurn::new(column));
        } else {
            (self.activity, self.compact) = (JOINING, CompactJoin::default());
            self.vector.iter_mut().for_each(|join| join.start(&self.block));
        }
    }

    fn run_join(&mut self, words: &mut [u32], budget: &mut u32) -> Option<()> {
        let (backend, allowed) = (self.backend(), self.plan.allowed());
        let (finished, thirds) = match (backend, self.vector.first_mut()) {
            (Some(backend), Some(join)) => {
                (join.run(backend, allowed, words, budget)?, join.thirds)
            }
            _ => (self.compact.run(&mut self.block, allowed, words, budget)?, self.compact.thirds),
        };
        if finished {
            self.finish_unit(thirds);
        }
        Some(())
    }

    #[inline(never)]
    fn finish_unit(&mut self, thirds: u64) {
        self.tally += Tally::of_unit(self.plan.id(), self.units.start, thirds);
        self.units.start = self.units.start.wrapping_add(1);
        self.activity = BETWEEN_UNITS;
    }
}

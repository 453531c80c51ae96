//! Runs a range of a plan's units, under a budget.

use core::ops::Range;

use super::half_turn::HalfTurn;
use super::join::{Context, Join};
use super::kernel::Backend;
use super::plan::Unit;
use super::workspace::Layout;
use super::{Kernel, Plan, Tally, VECTOR_FACTOR, min_workspace};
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
    /// 16 times that.
    pub fn new(plan: &Plan, kernel: Kernel, workspace: &'w mut [u32]) -> Result<Self, Error> {
        let mut state = State::default();
        state.restart(plan, kernel)?;
        state.bind(workspace)?;
        Ok(Self { state, workspace })
    }

    /// The kernel in use, which is never [`Kernel::Auto`].
    pub fn kernel(&self) -> Kernel {
        self.state.backend().kernel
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
        self.state.step::<true>(self.workspace, budget).unwrap_or(Step::Done)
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
type Activity = u8;
const BETWEEN_UNITS: Activity = 1;
const JOINING: Activity = 2;
const TURNING: Activity = 3;
const FINISHED: Activity = 4;

/// A counter apart from its workspace. It holds only integers, and any values are safe.
#[derive(Debug, Default)]
pub(crate) struct State {
    activity: Activity,
    kernel: u8,
    /// Non-zero if the workspace is too small for vectors.
    narrow: u8,
    /// The words skipped to align the vectors. It is kept, so that the workspace may move.
    skip: u8,
    /// The size of the workspace, or 0 before the first step.
    words: usize,
    units: Range<u32>,
    tally: Tally,
    pub plan: Plan,
    join: Join,
    half_turn: HalfTurn,
}

/// The words in a cache line.
const ALIGNMENT: usize = 16;

impl State {
    /// Selects all of a plan's units. It works in place, to spare a firmware's stack.
    pub(crate) fn restart(&mut self, plan: &Plan, kernel: Kernel) -> Result<(), Error> {
        Backend::of(kernel).ok_or(Error::Kernel)?;
        (self.plan, self.kernel, self.words) = (*plan, kernel as u8, 0);
        self.join.forget_panels();
        self.select(0..plan.units())
    }

    /// Fits the count to the first workspace that it is given, and returns the part in use.
    fn bind<'w>(&mut self, workspace: &'w mut [u32]) -> Result<&'w mut [u32], Error> {
        if self.words == 0 {
            let least = min_workspace(self.plan.n());
            let may_narrow = self.kernel <= Kernel::Portable as u8;
            let needed = if may_narrow { least } else { VECTOR_FACTOR * least };
            if workspace.len() < needed {
                return Err(Error::Workspace { needed });
            }
            self.words = workspace.len();
            self.narrow = (self.words < VECTOR_FACTOR * least).into();
            self.skip = (workspace.as_ptr().addr().wrapping_neg() / 4 % ALIGNMENT) as u8;
        }
        let used =
            workspace.get_mut(..self.words).ok_or(Error::Workspace { needed: self.words })?;
        used.get_mut(self.skip.into()..).ok_or(Error::State)
    }

    fn backend(&self) -> Backend {
        let kernel = Kernel::ALL.get(usize::from(self.kernel)).filter(|_| self.narrow == 0);
        kernel.and_then(|&kernel| Backend::of(kernel)).unwrap_or(Backend::NARROW)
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

    /// With `TURNS` off it cannot run a fundamental plan, and links none of that search.
    pub(crate) fn step<const TURNS: bool>(
        &mut self,
        workspace: &mut [u32],
        budget: &mut u32,
    ) -> Result<Step<Tally>, Error> {
        let workspace = self.bind(workspace)?;
        let n = self.plan.n() as u32;
        loop {
            let thirds = match self.activity {
                FINISHED => return Ok(Step::Done),
                BETWEEN_UNITS if self.units.is_empty() => {
                    self.activity = FINISHED;
                    return Ok(Step::Found(self.tally));
                }
                BETWEEN_UNITS..=TURNING if *budget == 0 => return Ok(Step::Paused),
                BETWEEN_UNITS => {
                    *budget -= 1;
                    self.start_unit::<TURNS>();
                    None
                }
                JOINING => self.run_join(workspace, budget)?,
                TURNING if TURNS => {
                    *budget -= 1;
                    self.half_turn.step(n).then_some(self.half_turn.fixed.wrapping_mul(3))
                }
                _ => return Err(Error::State),
            };
            if let Some(thirds) = thirds {
                self.tally += Tally::of_unit(self.plan.id(), self.units.start, thirds);
                self.units.start = self.units.start.wrapping_add(1);
                self.activity = BETWEEN_UNITS;
            }
        }
    }

    fn start_unit<const TURNS: bool>(&mut self) {
        self.activity = TURNING;
        match self.plan.unit(self.units.start) {
            Unit::Join(block) => {
                self.join.start(&block);
                self.activity = JOINING;
            }
            Unit::HalfTurn(column) if TURNS => {
                self.half_turn = HalfTurn::new(self.plan.n() as u32, column);
            }
            Unit::HalfTurn(_) => {}
        }
    }

    /// Spends the budget on the current block, and gives its sum if it ends.
    fn run_join(&mut self, words: &mut [u32], budget: &mut u32) -> Result<Option<u64>, Error> {
        let backend = self.backend();
        let layout = Layout::new(&self.join.block.split, backend.width, words.len());
        let layout = layout.ok_or(Error::State)?;
        let allowed = self.plan.allowed();
        let mut context = Context { backend, layout, regions: layout.carve(words), allowed };
        while !self.join.is_done() {
            let Some(rest) = budget.checked_sub(1) else { return Ok(None) };
            *budget = rest;
            self.join.step(&mut context).ok_or(Error::State)?;
        }
        Ok(Some(self.join.thirds))
    }
}

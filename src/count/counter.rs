//! Runs a range of a plan's units, under a budget.

use core::ops::Range;

use super::half_turn::HalfTurn;
use super::{JoinState, Kernel, Plan, Tally};
use crate::step::spend;
use crate::{Error, Job, Step};

/// Works through a [`Plan`]'s units in a caller's workspace. Use one for each thread.
///
/// A workspace is anything that lends out words: an array, a `Vec` or a `&mut [u32]`.
///
/// ```
/// use nqueens::count::{self, Counter, Kernel, Plan};
/// use nqueens::{Job, Step};
///
/// let plan = Plan::fundamental(8)?;
/// let mut workspace = [0; count::min_words(8)];
/// let mut counter = Counter::new(&plan, Kernel::Auto, &mut workspace)?;
/// let tally = loop {
///     if let Step::Found(tally) = counter.poll(&mut 10)? {
///         break tally;
///     }
///     // Other work goes here.
/// };
/// assert_eq!(tally.finish(&plan), Ok(12));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Debug)]
pub struct Counter<W> {
    state: CounterState,
    workspace: W,
}

impl<W: AsMut<[u32]>> Counter<W> {
    /// A counter with all of the plan's units selected. The workspace may hold anything.
    ///
    /// # Errors
    /// [`Error::Kernel`] if the processor lacks the kernel. [`Error::Workspace`] if there are
    /// fewer words than [`min_words`](super::min_words), or if a vector kernel is named and there
    /// are fewer than [`vector_words`](super::vector_words).
    pub fn new(plan: &Plan, kernel: Kernel, mut workspace: W) -> Result<Self, Error> {
        let mut joins = JoinState::blank();
        joins.plan = *plan;
        joins.restart(kernel.require()?);
        joins.bind(workspace.as_mut())?;
        Ok(Self { state: CounterState { half_turn: HalfTurn::default(), joins }, workspace })
    }

    /// The kernel in use, which is never [`Kernel::Auto`].
    pub fn kernel(&self) -> Kernel {
        self.state.joins.vector_kernel().unwrap_or(Kernel::Portable)
    }

    /// Drops any work in progress, and selects these units. Neighbouring units share their
    /// set-up, so give each counter runs of them.
    ///
    /// # Errors
    /// [`Error::Unit`] if the range runs backwards or past the plan's units.
    pub fn select(&mut self, units: Range<u32>) -> Result<(), Error> {
        self.state.joins.select(units)
    }

    /// [`select`](Self::select), and then [`Job::wait`].
    ///
    /// # Errors
    /// As for those two.
    pub fn run(&mut self, units: Range<u32>) -> Result<Tally, Error> {
        self.select(units)?;
        self.wait()?.ok_or(Error::Internal)
    }
}

/// The result is the sum of the selected units. It comes once for each selection.
impl<W: AsMut<[u32]>> Job for Counter<W> {
    type Output = Tally;

    /// A step's length grows with n and with the workspace.
    ///
    /// # Errors
    /// [`Error::Internal`] if the counter breaks an invariant of its own. If `W` lends out other
    /// words than it did before, the error may also be [`Error::State`] or [`Error::Workspace`].
    /// After an error, the next step starts the current unit again.
    fn poll(&mut self, budget: &mut u32) -> Result<Step<Tally>, Error> {
        self.state.step(self.workspace.as_mut(), budget)
    }
}

/// A counter apart from its workspace. It holds only integers, and any values are safe.
#[derive(Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(crate) struct CounterState {
    half_turn: HalfTurn,
    pub joins: JoinState,
}

impl CounterState {
    pub(crate) fn step(
        &mut self,
        words: &mut [u32],
        budget: &mut u32,
    ) -> Result<Step<Tally>, Error> {
        let Self { half_turn, joins } = self;
        loop {
            let step = joins.step(words, budget)?;
            if !joins.is_at_half_turn() || !spend(budget) {
                return Ok(step);
            }
            if let Some(column) = joins.take_first_column() {
                *half_turn = HalfTurn::new(column);
            }
            if half_turn.step(joins.plan.n() as u32) {
                joins.finish_unit(half_turn.thirds);
            }
        }
    }
}

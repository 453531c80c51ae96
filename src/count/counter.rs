//! Runs a range of a plan's units, under a budget.

use core::ops::Range;

use super::half_turn::HalfTurn;
use super::progress::Progress;
use super::{Kernel, Plan, Tally};
use crate::{Error, Step};

/// Works through a [`Plan`]'s units in a caller's workspace. Use one for each thread.
///
/// A workspace is anything that lends out words: an array, a `Vec` or a `&mut [u32]`.
///
/// ```
/// use nqueens::Step;
/// use nqueens::count::{self, Counter, Kernel, Plan};
///
/// let plan = Plan::fundamental(8)?;
/// let mut workspace = [0; count::min_words(8)];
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
pub struct Counter<W> {
    state: State,
    workspace: W,
}

impl<W: AsMut<[u32]>> Counter<W> {
    /// A counter with all of the plan's units selected. The workspace may hold anything.
    ///
    /// # Errors
    /// [`Error::Kernel`] if the processor lacks the kernel. [`Error::Workspace`] if there are
    /// fewer words than [`min_words`](super::min_words), or for a vector kernel asked for by name, fewer than
    /// [`vector_words`](super::vector_words).
    pub fn new(plan: &Plan, kernel: Kernel, mut workspace: W) -> Result<Self, Error> {
        let mut progress = Progress::blank();
        progress.plan = *plan;
        progress.restart(kernel.require()?);
        progress.bind(workspace.as_mut())?;
        let state = State { half_turn: HalfTurn::default(), progress };
        Ok(Self { state, workspace })
    }

    /// The kernel in use, which is never [`Kernel::Auto`].
    pub fn kernel(&self) -> Kernel {
        self.state.progress.vector_kernel().unwrap_or(Kernel::Portable)
    }

    /// Drops any work in progress, and selects these units. Neighbouring units share their
    /// set-up, so give each counter runs of them.
    ///
    /// # Errors
    /// [`Error::Unit`] if the range runs backwards or past the plan's units.
    pub fn select(&mut self, units: Range<u32>) -> Result<(), Error> {
        self.state.progress.select(units)
    }

    /// Works for at most `budget` steps. When the selected units are finished, gives their sum
    /// once; after that, [`Step::Done`]. A step's length grows with n and with the workspace.
    ///
    /// # Panics
    /// Where [`try_step`](Self::try_step) gives an error: no [`Step`] could say that the count
    /// has failed.
    pub fn step(&mut self, budget: &mut u32) -> Step<Tally> {
        let Ok(step) = self.try_step(budget) else {
            panic!("the count failed: a bug in n-queens, unless its workspace was changed")
        };
        step
    }

    /// [`step`](Self::step), for a program that must not panic.
    ///
    /// # Errors
    /// [`Error::Internal`] if the counter breaks an invariant of its own. That, [`Error::State`]
    /// or [`Error::Workspace`] if `W` lends out other words than it did before. The unit in
    /// hand is then dropped, and the next step starts it again.
    pub fn try_step(&mut self, budget: &mut u32) -> Result<Step<Tally>, Error> {
        self.state.step(self.workspace.as_mut(), budget)
    }

    /// Selects these units, and finishes them.
    ///
    /// # Errors
    /// As for [`select`](Self::select) and [`try_step`](Self::try_step).
    pub fn run(&mut self, units: Range<u32>) -> Result<Tally, Error> {
        self.select(units)?;
        loop {
            match self.try_step(&mut { u32::MAX })? {
                Step::Found(tally) => return Ok(tally),
                Step::Paused => {}
                Step::Done => return Err(Error::Internal),
            }
        }
    }
}

/// A counter apart from its workspace. It holds only integers, and any values are safe.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct State {
    half_turn: HalfTurn,
    pub progress: Progress,
}

impl State {
    pub(crate) fn step(
        &mut self,
        workspace: &mut [u32],
        budget: &mut u32,
    ) -> Result<Step<Tally>, Error> {
        let Self { half_turn, progress } = self;
        loop {
            let step = progress.step(workspace, budget)?;
            if !progress.is_turning() || *budget == 0 {
                return Ok(step);
            }
            *budget -= 1;
            if let Some(column) = progress.take_first_column() {
                *half_turn = HalfTurn::new(column);
            }
            if half_turn.step(progress.plan.n() as u32) {
                progress.finish_unit(half_turn.thirds);
            }
        }
    }
}

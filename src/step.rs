//! Work that is done a little at a time, under a budget of steps.

use crate::Error;
use crate::bits::is_zero;

/// How far a budgeted call got.
///
/// ```
/// use nqueens::{Search, Step};
///
/// let mut search = Search::<8>::new(8)?;
/// assert_eq!(search.step(&mut 1), Step::Paused);
/// assert!(matches!(search.step(&mut 1000), Step::Found(_)));
/// # Ok::<(), nqueens::Error>(())
/// ```
// In the order of their C statuses, so that mapping them takes no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Step<T> {
    /// Here is the next result.
    Found(T),
    /// No result is left. Later calls say the same, unless they are given new work.
    Done,
    /// The budget reached zero first. Call again with more.
    Paused,
}

impl<T> Step<T> {
    /// Converts a found result, and passes the other outcomes through.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Step<U> {
        match self {
            Self::Found(result) => Step::Found(convert(result)),
            Self::Paused => Step::Paused,
            Self::Done => Step::Done,
        }
    }
}

/// Work that can run long. [`wait`](Self::wait) runs it to its next result, and
/// [`poll`](Self::poll) does the same a little at a time, as in a firmware's main loop.
///
/// A job with many results, such as a search, is also an [`Iterator`]. Any other gives the same
/// answer on each later call, except that a `count::Counter` gives its sum only once.
pub trait Job {
    /// What the job finds.
    type Output;

    /// Works for at most `budget` steps, and counts them off it. After [`Step::Paused`], the next
    /// call goes on from there.
    ///
    /// # Errors
    /// [`Error::Internal`], or a fault in the job's input that took time to find.
    fn poll(&mut self, budget: &mut u32) -> Result<Step<Self::Output>, Error>;

    /// Works until the next result. `None` means that no result is left.
    ///
    /// # Errors
    /// As for [`poll`](Self::poll).
    fn wait(&mut self) -> Result<Option<Self::Output>, Error> {
        run_to_end(|budget| self.poll(budget))
    }
}

/// Repeats a budgeted call until it does not pause.
#[inline(always)]
pub(crate) fn run_to_end<T, E>(
    mut poll: impl FnMut(&mut u32) -> Result<Step<T>, E>,
) -> Result<Option<T>, E> {
    loop {
        match poll(&mut { u32::MAX })? {
            Step::Found(result) => return Ok(Some(result)),
            Step::Paused => {}
            Step::Done => return Ok(None),
        }
    }
}

/// [`run_to_end`] for a call that cannot fail.
#[inline]
pub(crate) fn without_pause<T>(mut step: impl FnMut(&mut u32) -> Step<T>) -> Option<T> {
    let Ok(result) = run_to_end::<T, core::convert::Infallible>(|budget| Ok(step(budget)));
    result
}

/// Takes one step from the budget, unless it is empty.
#[cfg_attr(target_pointer_width = "16", inline(never))]
#[cfg_attr(not(target_pointer_width = "16"), inline)]
pub(crate) fn spend(budget: &mut u32) -> bool {
    let has_steps = !is_zero(*budget);
    if has_steps {
        *budget -= 1;
    }
    has_steps
}

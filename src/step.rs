//! The outcome of work done under a budget.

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

/// Repeats a budgeted call until it does not pause.
#[inline]
pub(crate) fn without_pause<T>(mut step: impl FnMut(&mut u32) -> Step<T>) -> Option<T> {
    loop {
        match step(&mut { u32::MAX }) {
            Step::Found(result) => return Some(result),
            Step::Paused => {}
            Step::Done => return None,
        }
    }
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

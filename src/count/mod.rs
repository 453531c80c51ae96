//! Counts solutions without visiting them. The method, called the *join*, fills the light and the
//! dark squares apart and multiplies their numbers of ways. `docs/counting.md` teaches it.
//!
//! [`count`] does it in one call. A [`Plan`] cuts a count into units, for [`Counter`]s to run
//! on many threads or under a budget; their [`Tally`]s add up to the count.
//!
//! [`count_puzzle`] counts a puzzle, by the join or by the exact solver, whichever is quicker.

mod backtrack;
mod block;
mod choice;
mod class;
mod compact;
mod counter;
mod estimate;
mod half_turn;
mod piece;
mod plan;
mod puzzle;
mod shard;
mod split;
mod squares;
mod state;
mod tally;
mod vector;

pub use crate::simd::Kernel;
pub use backtrack::count_search;
pub use choice::Method;
pub(crate) use choice::can_join;
pub use counter::Counter;
pub use piece::piece;
pub use plan::Plan;
pub use puzzle::{PuzzleCounter, count_puzzle};
pub(crate) use state::JoinState;
pub use tally::Tally;
#[cfg(feature = "ffi")]
pub(crate) use {backtrack::count_search_in, choice::Choice, counter::CounterState};

use crate::error::{Error, check_size};
use crate::step::run_to_end;

/// The largest n that can be counted: the next count does not fit 64 bits.
pub const MAX_SIZE: usize = 28;

/// The fewest words of workspace for a board of n rows: 512 for n = 14.
pub const fn min_words(n: usize) -> usize {
    compact::min_words(n)
}

/// The fewest words of workspace in which vector kernels run: a sixteenth of
/// [`best_words`], and at least 65,536. Fewer make a count many times slower.
pub const fn vector_words(n: usize) -> usize {
    if n < 17 { 1 << 16 } else { best_words(n) / 16 }
}

/// The words of workspace past which a count of n rows gains little: at most 128 MiB.
pub const fn best_words(n: usize) -> usize {
    match n {
        ..13 => 8 << 13,
        13..22 => 8 << n,
        _ => 8 << 22,
    }
}

/// The number of solutions for n, by the fastest method that the processor has.
///
/// ```
/// use nqueens::count;
///
/// let mut workspace = vec![0; count::best_words(12)];
/// assert_eq!(count::count(12, &mut workspace), Ok(14_200));
/// ```
///
/// # Errors
/// [`Error::Size`] unless n is from 1 to [`MAX_SIZE`]; [`Error::Workspace`] if there are fewer
/// words than [`min_words`].
#[inline]
pub fn count(n: usize, workspace: &mut [u32]) -> Result<u64, Error> {
    count_in(n, workspace.len(), || workspace)
}

/// [`count`], which asks for its workspace of this many words only if it will use it.
#[inline(always)]
pub(crate) fn count_in<'a>(
    n: usize,
    words: usize,
    workspace: impl FnOnce() -> &'a mut [u32],
) -> Result<u64, Error> {
    check_size(n, MAX_SIZE)?;
    let needed = min_words(n);
    if words < needed {
        return Err(Error::Workspace { needed });
    }
    if backtrack::is_quicker(n, words) { count_search(n) } else { join(n, workspace()) }
}

/// Out of line, so that the join's state and the search's are not on firmware's stack together.
#[inline(never)]
fn join(n: usize, workspace: &mut [u32]) -> Result<u64, Error> {
    let mut state = JoinState::blank();
    state.plan.set(n, &[], false);
    state.restart(Kernel::Auto);
    run_to_end(|budget| state.step_to_total(workspace, budget))?.ok_or(Error::Internal)
}

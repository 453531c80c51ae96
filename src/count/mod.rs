//! Counts solutions without visiting them, by a parity join. `docs/counting.md` teaches it.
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
mod progress;
mod puzzle;
mod shard;
mod split;
mod squares;
mod tally;
mod vector;

pub use crate::cpu::Kernel;
pub use backtrack::count_search;
#[cfg(feature = "ffi")]
pub(crate) use backtrack::count_search_in;
#[cfg(feature = "ffi")]
pub(crate) use choice::{Choice, JoinMemory, can_join};
pub use counter::Counter;
#[cfg(feature = "ffi")]
pub(crate) use counter::State;
pub use piece::piece;
pub use plan::Plan;
pub(crate) use progress::Progress;
pub use puzzle::{Method, PuzzleCounter, count_puzzle};
#[cfg(feature = "ffi")]
pub(crate) use shard::Shard;
pub use tally::Tally;

use crate::Step;
use crate::error::{Error, check_size};

/// The largest n that can be counted: the next count does not fit 64 bits.
pub const MAX_SIZE: usize = 28;

/// The fewest words of workspace for a board of n rows: 512 for n = 14.
pub const fn min_words(n: usize) -> usize {
    compact::min_words(n)
}

/// The fewest words of workspace in which vector kernels run: a sixteenth of
/// [`workspace_words`], and at least 65,536. Fewer make a count many times slower.
pub const fn vector_words(n: usize) -> usize {
    if n < 17 { 1 << 16 } else { workspace_words(n) / 16 }
}

/// The words of workspace past which a count of n rows gains little: at most 128 MiB.
pub const fn workspace_words(n: usize) -> usize {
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
/// let mut workspace = vec![0; count::workspace_words(12)];
/// assert_eq!(count::count(12, &mut workspace), Ok(14_200));
/// ```
///
/// # Errors
/// [`Error::Size`] unless n is from 1 to [`MAX_SIZE`]; [`Error::Workspace`] if there are fewer
/// words than [`min_words`].
pub fn count(n: usize, workspace: &mut [u32]) -> Result<u64, Error> {
    count_or(n, workspace, |workspace| join_in(&mut Progress::blank(), n, workspace))
}

/// [`count`], with `join` for that method. C keeps the join's state in a frame of its own, so that
/// it and the search's are not on firmware's stack together.
#[inline(always)]
pub(crate) fn count_or(
    n: usize,
    workspace: &mut [u32],
    join: impl FnOnce(&mut [u32]) -> Result<u64, Error>,
) -> Result<u64, Error> {
    check_size(n, MAX_SIZE)?;
    if workspace.len() >= min_words(n) && backtrack::is_quicker(n, workspace.len()) {
        return count_search(n);
    }
    join(workspace)
}

/// Counts the empty board of 1 to [`MAX_SIZE`] rows by the join, in a state that may hold anything.
#[inline(always)]
pub(crate) fn join_in(
    progress: &mut Progress,
    n: usize,
    workspace: &mut [u32],
) -> Result<u64, Error> {
    progress.plan.set(n, &[], false);
    progress.restart(Kernel::Auto);
    loop {
        match progress.step(workspace, &mut { u32::MAX })? {
            Step::Found(tally) => return tally.finish(&progress.plan),
            Step::Paused => {}
            Step::Done => return Err(Error::Internal),
        }
    }
}

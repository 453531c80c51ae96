//! One board of any size: by formula, from a seed, or around placed queens; and checking one.

pub(crate) mod check;
mod deal;
mod draw;
mod exact;
pub(crate) mod filling;
mod force;
mod formula;
mod lines;
mod position;
mod prefetch;
mod repair;
mod scan;
mod walk;

pub use check::{Check, attacked_queens, check_words};
pub use formula::Formula;

use crate::error::{Error, check_size};
use crate::{MAX_BOARD_SIZE, Square, Step, complete};
use check::OpenRows;
use filling::Filling;

/// The largest n of a [`Completion`] or a [`Check`].
pub const MAX_SIZE: usize = 100_000_000;

/// In place of a column: this row has no queen yet.
pub const OPEN: u32 = u32::MAX;

/// The words of workspace that a [`Completion`] needs for n rows, `open_rows` of them [`OPEN`].
///
/// That is 10 bits a row, and more for the exact solver if at most 64 rows are open.
/// `workspace_words(n, n.min(64))` is enough for any position. It is 0 for a size past the limit.
#[cfg_attr(microcontroller, inline(never))]
pub const fn workspace_words(n: usize, open_rows: usize) -> usize {
    if check_size(n, MAX_SIZE).is_err() {
        return 0;
    }
    let exact = if open_rows <= MAX_BOARD_SIZE { open_rows } else { 0 };
    check_words(n) + n / position::SPARSE + exact + complete::workspace_words(exact)
}

/// Gives every [`OPEN`] row a queen. With all rows open, that is a random board.
///
/// With at most 64 open rows the answer is exact. With more it places forced queens, continues any
/// pattern of the placed ones, and searches at random. That ends quickly on an empty board, but may
/// never end on a position with no solution: bound its steps. On an empty board of up to 12 rows,
/// every solution has the same chance.
///
/// The board depends only on the position and the seed, not on the platform or the budgets.
/// It may change with the release.
///
/// ```
/// use nqueens::Step;
/// use nqueens::large::{Check, Completion, OPEN, workspace_words};
///
/// let mut columns = [OPEN; 1000];
/// columns[0] = 500;
/// let mut workspace = [0; workspace_words(1000, 999)];
/// let mut completion = Completion::new(&mut columns, &[], 7, &mut workspace)?;
/// assert_eq!(completion.step(&mut 1_000_000)?, Step::Found(()));
/// assert_eq!(columns[0], 500);
/// Check::new(&columns, &mut workspace)?.finish()?;
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Debug)]
pub struct Completion<'a> {
    filling: Filling,
    columns: &'a mut [u32],
    blocked: &'a [Square],
    workspace: &'a mut [u64],
}

impl<'a> Completion<'a> {
    /// A completion of `columns`, which holds each row's placed queen or [`OPEN`], that puts no
    /// queen on a `blocked` square. Those must be sorted.
    ///
    /// # Errors
    /// [`Error::Size`] unless there are 1 to [`MAX_SIZE`] rows. [`step`](Self::step) checks the
    /// rest, since that takes time.
    pub fn new(
        columns: &'a mut [u32],
        blocked: &'a [Square],
        seed: u64,
        workspace: &'a mut [u64],
    ) -> Result<Self, Error> {
        check_size(columns.len(), MAX_SIZE)?;
        Ok(Self { filling: Filling::new(seed), columns, blocked, workspace })
    }

    /// Works for at most `budget` steps. On [`Step::Found`] the columns are a solution, and
    /// [`Step::Done`] proves that there is none. Later calls say the same. Placed queens never
    /// move, but until a solution is found the open rows hold values of no meaning.
    ///
    /// # Errors
    /// [`Error::Clash`] if two placed queens attack each other; [`Error::OffBoard`] for a queen or
    /// a blocked square; [`Error::Unsorted`] for the blocked squares; [`Error::Workspace`] for
    /// fewer words than [`workspace_words`]. The columns are then unchanged.
    pub fn step(&mut self, budget: &mut u32) -> Result<Step<()>, Error> {
        let Self { filling, columns, blocked, workspace } = self;
        let mut step = filling.mark(budget, columns, OpenRows::Allowed, workspace)?;
        if step == Step::Found(()) {
            step = filling.fill(budget, columns, blocked, workspace)?;
        }
        // A finished job has no more use for its workspace.
        debug_assert!(
            step != Step::Found(()) || Check::new(columns, workspace)?.finish().is_ok(),
            "a completion gave queens that clash"
        );
        Ok(step)
    }
}

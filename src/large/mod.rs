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
mod repair;
mod scan;
mod walk;

pub use check::{Check, attacked_queens};
pub use formula::Formula;
pub use lines::check_words;

use crate::error::{Error, check_size};
use crate::{Job, MAX_BOARD_SIZE, Square, Step, complete};
use check::OpenRows;
use filling::Filling;

/// The largest n of a [`Completion`] or a [`Check`].
pub const MAX_SIZE: usize = 100_000_000;

/// In place of a column: this row has no queen yet.
pub const OPEN: u32 = u32::MAX;

/// The words of workspace that a [`Completion`] needs for n rows, `open_rows` of them [`OPEN`].
///
/// That is 10 bits a row, and more for the exact solver if at most 64 rows are open.
/// `min_words(n, n.min(64))` is enough for any position. It is 0 for a size past the limit.
#[cfg_attr(microcontroller, inline(never))]
pub const fn min_words(n: usize, open_rows: usize) -> usize {
    if check_size(n, MAX_SIZE).is_err() {
        return 0;
    }
    let exact = if open_rows <= MAX_BOARD_SIZE { open_rows } else { 0 };
    check_words(n) + n / position::SPARSE + exact + complete::min_words(exact)
}

/// The words past which a [`Completion`] gains nothing. It uses no more than [`min_words`].
pub const fn best_words(n: usize, open_rows: usize) -> usize {
    min_words(n, open_rows)
}

/// Gives every [`OPEN`] row a queen. With all rows open, that is a random board.
///
/// As a [`Job`] it finds `()` once the columns are a solution, and [`Step::Done`] proves that there
/// is none. Later calls say the same. Placed queens never move, but until a solution is found the
/// open rows hold values of no meaning.
///
/// With at most 64 open rows it always ends. With more it is quick on an empty board, but may never
/// end on a position that has no solution: use [`Job::poll`], and limit the steps.
///
/// The board depends only on the position and the seed, not on the platform or the budgets. It may
/// change with the release. On an empty board of up to 12 rows, every solution has the same chance.
///
/// ```
/// use nqueens::Job;
/// use nqueens::large::{Check, Completion, OPEN, min_words};
///
/// let mut columns = [OPEN; 1000];
/// columns[0] = 500;
/// let mut workspace = [0; min_words(1000, 999)];
/// assert!(Completion::new(&mut columns, &[], 7, &mut workspace)?.wait()?.is_some());
/// assert_eq!(columns[0], 500);
/// Check::new(&columns, &mut workspace)?.wait()?;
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
    /// [`Error::Size`] unless there are 1 to [`MAX_SIZE`] rows. The other checks take time, so it is
    /// the job that fails, and leaves the columns unchanged: [`Error::Clash`] if two placed queens
    /// attack each other; [`Error::OffBoard`] for a queen or a blocked square; [`Error::Unsorted`]
    /// for the blocked squares; [`Error::Workspace`] for fewer words than [`min_words`].
    pub fn new(
        columns: &'a mut [u32],
        blocked: &'a [Square],
        seed: u64,
        workspace: &'a mut [u64],
    ) -> Result<Self, Error> {
        check_size(columns.len(), MAX_SIZE)?;
        Ok(Self { filling: Filling::new(seed), columns, blocked, workspace })
    }
}

impl Job for Completion<'_> {
    type Output = ();

    fn poll(&mut self, budget: &mut u32) -> Result<Step<()>, Error> {
        let Self { filling, columns, blocked, workspace } = self;
        let mut step = filling.marking.advance(budget, columns, OpenRows::Allowed, workspace)?;
        if step == Step::Found(()) {
            step = filling.fill(budget, columns, blocked, workspace)?;
        }
        // The check may overwrite the workspace, since a finished job has no more use for it.
        debug_assert!(
            step != Step::Found(()) || Check::new(columns, workspace)?.wait().is_ok(),
            "a completion gave queens that clash"
        );
        Ok(step)
    }
}

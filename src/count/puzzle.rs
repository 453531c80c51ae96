//! Counting any puzzle by the best method: the solver on a sparse one, the join on an open one.

use super::JoinState;
use super::choice::Choice;
use crate::{Error, Job, Step};

/// The number of solutions with row r's queen in the columns of `allowed[r]`, for up to 64 rows.
/// Bits past the last column are ignored.
///
/// The solver needs [`complete::min_words`](crate::complete::min_words) words, and where there are
/// many solutions it is far quicker in [`complete::best_words`](crate::complete::best_words). The
/// join is far quicker on an open puzzle, but `join_words` may be empty. It runs only in at least
/// [`vector_words`](super::vector_words), up to [`MAX_SIZE`](super::MAX_SIZE) rows, and not on a
/// microcontroller.
///
/// ```
/// use nqueens::{Puzzle, Square, complete, count};
///
/// let mut puzzle = Puzzle::<12>::new(12)?;
/// puzzle.block(Square::new(0, 0))?;
/// let mut solver_words = vec![0; complete::best_words(12)];
/// let mut join_words = vec![0; count::best_words(12)];
/// assert_eq!(count::count_puzzle(&puzzle.allowed(), &mut solver_words, &mut join_words)?, 13_700);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// As for [`PuzzleCounter::new`].
pub fn count_puzzle(
    allowed: &[u64],
    solver_words: &mut [u64],
    join_words: &mut [u32],
) -> Result<u64, Error> {
    PuzzleCounter::new(allowed, solver_words, join_words)?.wait()?.ok_or(Error::Internal)
}

/// [`count_puzzle`] as a [`Job`]. It finds the count, and later calls say the same.
#[derive(Debug)]
pub struct PuzzleCounter<'a> {
    choice: Choice,
    solver_words: &'a mut [u64],
    join: JoinState,
    join_words: &'a mut [u32],
}

impl<'a> PuzzleCounter<'a> {
    /// A count that has not begun. The workspaces may hold anything.
    ///
    /// # Errors
    /// [`Error::Size`] unless there are 1 to 64 masks; [`Error::Workspace`] for too few of the
    /// solver's words.
    pub fn new(
        allowed: &[u64],
        solver_words: &'a mut [u64],
        join_words: &'a mut [u32],
    ) -> Result<Self, Error> {
        let choice = Choice::new(allowed, solver_words)?;
        Ok(Self { choice, solver_words, join: JoinState::blank(), join_words })
    }

    /// How many solutions are known so far. While the join runs, this stands still.
    pub fn found(&self) -> u64 {
        self.choice.found()
    }
}

impl Job for PuzzleCounter<'_> {
    type Output = u64;

    fn poll(&mut self, budget: &mut u32) -> Result<Step<u64>, Error> {
        let Self { choice, solver_words, join, join_words } = self;
        choice.step(budget, solver_words, Some((join, join_words.len())), |_| Some(join_words))
    }
}

//! Counting any puzzle by the best method: the solver on a sparse one, the join on an open one.

use super::MAX_SIZE;
use super::choice::{Choice, can_join};
use super::progress::Progress;
use crate::{Error, Step};

/// The number of solutions with row r's queen in the columns of `allowed[r]`, for up to 64 rows.
/// Bits past the last column are ignored.
///
/// The solver needs [`complete::workspace_words`](crate::complete::workspace_words) words. The
/// join's workspace may be empty. It is used from [`vector_words`](super::vector_words) words, up
/// to [`MAX_SIZE`] rows and not on a microcontroller, and is far quicker on an open puzzle.
///
/// ```
/// use nqueens::{Puzzle, Square, complete, count};
///
/// let mut puzzle = Puzzle::<12>::new(12)?;
/// puzzle.block(Square::new(0, 0))?;
/// let mut solver_words = [0; complete::workspace_words(12)];
/// let mut join_words = vec![0; count::workspace_words(12)];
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
    let mut counter = PuzzleCounter::new(allowed, solver_words, join_words)?;
    loop {
        if let Step::Found(total) = counter.step(&mut { u32::MAX })? {
            return Ok(total);
        }
    }
}

/// [`count_puzzle`] under a budget.
#[derive(Debug)]
pub struct PuzzleCounter<'a> {
    choice: Choice,
    solver_words: &'a mut [u64],
    progress: Progress,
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
        Ok(Self { choice, solver_words, progress: Progress::blank(), join_words })
    }

    /// Works for at most `budget` steps, of the solver or of the join. It ends with the count, and
    /// later calls say the same: it never gives [`Step::Done`].
    ///
    /// # Errors
    /// Only [`Error::Internal`].
    pub fn step(&mut self, budget: &mut u32) -> Result<Step<u64>, Error> {
        self.choice.step(budget, self.solver_words, Some((&mut self.progress, self.join_words)))
    }

    /// How many solutions are known so far. While the join runs, this stands still.
    pub fn found(&self) -> u64 {
        self.choice.found()
    }
}

/// What [`count_puzzle`] would do with a puzzle, for a caller who shares the work among threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    /// Nothing more: the solver found this count before there was need to choose.
    Counted(u64),
    /// Visit the solutions. Threads can each count some [`piece`](super::piece)s.
    Solver,
    /// Run the join on these masks, which have the same solutions. See [`Plan`](super::Plan).
    Join(heapless::Vec<u32, MAX_SIZE>),
}

impl Method {
    /// The best method for a puzzle, given a whole workspace for the join. Choosing takes some
    /// milliseconds at most. A later release may choose differently.
    ///
    /// ```
    /// use nqueens::{complete, count::Method};
    ///
    /// let mut workspace = [0; complete::workspace_words(16)];
    /// assert_eq!(Method::choose(&[u64::MAX; 4], &mut workspace)?, Method::Counted(2));
    /// assert!(matches!(Method::choose(&[u64::MAX; 16], &mut workspace)?, Method::Join(_)));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`PuzzleCounter::new`].
    pub fn choose(allowed: &[u64], solver_words: &mut [u64]) -> Result<Self, Error> {
        let mut choice = Choice::new(allowed, solver_words)?;
        let mut progress = can_join(allowed.len(), usize::MAX).then(Progress::blank);
        choice.choose(&mut { u32::MAX }, solver_words, progress.as_mut())?;
        Ok(match (choice.total(), choice.joined_masks()) {
            (Some(total), _) => Self::Counted(total),
            (None, Some(masks)) => Self::Join(masks.iter().copied().collect()),
            (None, None) => Self::Solver,
        })
    }
}

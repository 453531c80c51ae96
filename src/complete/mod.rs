//! Finish a puzzle of up to 64 rows, or prove that it has no solution; and hints.
//!
//! A puzzle is each row's mask of allowed columns, as [`Puzzle::allowed`](crate::Puzzle::allowed)
//! gives them. A workspace is anything that lends out words: an array, a `Vec` or a `&mut [u64]`.
//! Its first contents do not matter.

#[cfg(not(target_pointer_width = "16"))]
pub(crate) mod branch;
mod choice;
mod frame;
pub(crate) mod hints;
mod inertia;
mod matching;
#[cfg(not(microcontroller))]
mod race;
mod restarts;
mod search;
mod small;
pub(crate) mod tree;

pub use hints::Hints;
pub use tree::min_words;

use crate::{Board, Error, Job, MAX_BOARD_SIZE, Step};
use tree::Tree;

/// The words of workspace at which [`Hints`] and the count of a puzzle are fastest.
///
/// On a desktop, from 9 to 32 rows, that is 12 KiB a row. The lister's vector search can then help
/// them, as it does from a quarter of that. Elsewhere it is [`min_words`], which is also all that a
/// [`Solver`] uses.
pub const fn best_words(n: usize) -> usize {
    #[cfg(not(microcontroller))]
    if branch::fits_wave(n, usize::MAX) {
        return crate::wave::best_words(n);
    }
    min_words(n)
}

/// Every solution of a puzzle, each once, in no stated order.
///
/// Iterate over them, or run it as a [`Job`]. A step places one queen, makes or takes back one
/// choice, or looks at one line. [`Step::Done`] before any solution proves that there is none.
///
/// The order depends only on the puzzle and the seed, not on the platform or the budgets. It may
/// change with the release.
///
/// ```
/// use nqueens::complete::{Solver, min_words};
/// use nqueens::{Puzzle, Square};
///
/// let mut puzzle = Puzzle::<8>::new(8)?;
/// puzzle.place(Square::new(3, 3))?;
/// puzzle.place(Square::new(4, 1))?;
/// let solver = Solver::new(&puzzle.allowed(), [0; min_words(8)])?;
/// assert_eq!(solver.count(), 2);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver<W> {
    tree: Tree,
    workspace: W,
}

impl<W: AsMut<[u64]>> Solver<W> {
    /// A solver that puts row r's queen only in the columns of `allowed[r]`. Bits past the last
    /// column are ignored.
    ///
    /// # Errors
    /// [`Error::Size`] unless there are 1 to 64 masks; [`Error::Workspace`] for fewer words than
    /// [`min_words`].
    pub fn new(allowed: &[u64], workspace: W) -> Result<Self, Error> {
        Self::seeded(allowed, 0, workspace)
    }

    /// [`new`](Self::new), with a seed that shuffles the order of the solutions.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn seeded(allowed: &[u64], seed: u64, mut workspace: W) -> Result<Self, Error> {
        let tree = Tree::load(allowed, seed, workspace.as_mut())?;
        Ok(Self { tree, workspace })
    }
}

impl<W: AsMut<[u64]>> Job for Solver<W> {
    type Output = Board<MAX_BOARD_SIZE>;

    fn poll(&mut self, budget: &mut u32) -> Result<Step<Self::Output>, Error> {
        let workspace = self.workspace.as_mut();
        Ok(self.tree.advance(budget, workspace, &[])?.map(|()| {
            let board = Board::filled(self.tree.n(), |columns| self.tree.take(workspace, columns));
            debug_assert_eq!(crate::check(board.columns()), Ok(()));
            board
        }))
    }
}

/// It panics on [`Error::Internal`], which only a bug can cause.
impl<W: AsMut<[u64]>> Iterator for Solver<W> {
    type Item = Board<MAX_BOARD_SIZE>;

    fn next(&mut self) -> Option<Self::Item> {
        // A panic is better than a false "no solution".
        self.wait().expect("the exact solver's state is broken")
    }
}

impl<W: AsMut<[u64]>> core::iter::FusedIterator for Solver<W> {}

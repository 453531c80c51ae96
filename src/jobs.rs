//! Each job as a method of [`Puzzle`], for callers who have a stack to spare.

use crate::complete::{self, Hints, Solver};
use crate::play::{self, Coach, ExactCoach, Grade, Maker, Move};
use crate::puzzle::squares;
use crate::{Board, Error, Job, MAX_BOARD_SIZE, Puzzle, Square};

/// A row takes the most workspace on the largest board.
const WORDS_PER_ROW: usize = complete::min_words(MAX_BOARD_SIZE) / MAX_BOARD_SIZE;

/// Room for the exact solver on up to `N` rows. Stable Rust cannot size a flat array from `N`.
struct Workspace<const N: usize>([[u64; WORDS_PER_ROW]; N]);

impl<const N: usize> Workspace<N> {
    const NEW: Self = Self([[0; WORDS_PER_ROW]; N]);
}

impl<const N: usize> AsMut<[u64]> for Workspace<N> {
    fn as_mut(&mut self) -> &mut [u64] {
        self.0.as_flattened_mut()
    }
}

/// These run to their end, with a workspace on the stack of about 1 KiB for each of the `N` rows.
/// Where the stack is small or a call must not run long, use the [`Job`] that each one names.
///
/// # Errors
/// [`Error::Size`] if the puzzle has more rows than a method takes; [`Error::Internal`].
impl<const N: usize> Puzzle<N> {
    /// A random puzzle with one solution and up to 32 rows, from a [`Maker`]. `None` means that this
    /// size has no puzzle of the grade, which happens only below 5 rows.
    pub fn make(n: usize, grade: Grade, seed: u64) -> Result<Option<Self>, Error> {
        let mut puzzle = Self::new(n)?;
        let Some(made) = Maker::<{ play::MAX_SIZE }>::new(n, grade, seed)?.wait()? else {
            return Ok(None);
        };
        squares(made.queens()).try_for_each(|square| puzzle.place(square))?;
        squares(made.blocked()).try_for_each(|square| puzzle.block(square))?;
        Ok(Some(puzzle))
    }

    /// Every solution in lexicographic order, for up to 32 rows, from a
    /// [`Lister`](crate::list::Lister). A [`Search`](crate::Search) takes far less flash and RAM.
    #[cfg(not(target_pointer_width = "16"))]
    pub fn solutions(&self) -> Result<impl Iterator<Item = Board<N>> + use<N>, Error> {
        let plan = crate::list::Plan::masked(&self.allowed_u32()?)?;
        let lister = crate::list::Lister::new(&plan, crate::Kernel::Auto, Workspace::<N>::NEW)?;
        Ok(lister.map(resized))
    }

    /// One solution, from a [`Solver`]. `None` means that there is none.
    pub fn complete(&self) -> Result<Option<Board<N>>, Error> {
        Ok(Solver::new(&self.allowed(), Workspace::<N>::NEW)?.wait()?.map(resized))
    }

    /// The number of solutions, from a [`PuzzleCounter`](crate::count::PuzzleCounter).
    ///
    /// The workspace may be empty. With [`best_words`](crate::count::best_words) of them, an open
    /// puzzle of 12 to 28 rows is counted many times faster.
    #[cfg(not(target_pointer_width = "16"))]
    pub fn count(&self, workspace: &mut [u32]) -> Result<u64, Error> {
        let mut solver_words = Workspace::<N>::NEW;
        crate::count::count_puzzle(&self.allowed(), solver_words.as_mut(), workspace)
    }

    /// The squares that some solution uses, in reading order, from [`Hints`]. They include the
    /// placed queens. There are none if the puzzle has no solution.
    pub fn hints(&self) -> Result<impl Iterator<Item = Square> + use<N>, Error> {
        let usable = Hints::new(&self.allowed(), Workspace::<N>::NEW)?.wait()?;
        Ok(squares(usable.unwrap_or_default()))
    }

    /// How hard a puzzle of up to 32 rows is, from [`Coach::grade`]. `None` means that it has no
    /// solution, or more than one. Placed queens that clash are [`Error::Clash`].
    pub fn grade(&self) -> Result<Option<Grade>, Error> {
        let mut coach = Coach::new(self, &[])?;
        Ok(crate::step::without_pause(|budget| coach.grade(budget)).flatten())
    }

    /// The next move for a player who has put down these queens, right or wrong, on a puzzle of up
    /// to 32 rows. It comes from an [`ExactCoach`], and has the errors of [`Coach::new`].
    ///
    /// `None` means that there is no move: the player has finished, or the puzzle has no solution.
    pub fn next_move(&self, played: &[Square]) -> Result<Option<Move>, Error> {
        Ok(ExactCoach::new(Coach::new(self, played)?, Workspace::<N>::NEW)?.wait()?.flatten())
    }
}

/// The same board with another capacity, which must hold it.
fn resized<const FROM: usize, const N: usize>(board: Board<FROM>) -> Board<N> {
    Board::filled(board.n(), |columns| columns.copy_from_slice(board.columns()))
}

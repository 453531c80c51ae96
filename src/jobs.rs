//! Each job as a method of [`Puzzle`], for callers who have a stack to spare.

use crate::complete::{self, Hints, Solver};
use crate::play::{self, Coach, ExactCoach, Grade, Maker, Move};
use crate::{Board, Error, Job, MAX_BOARD_SIZE, Puzzle, Square, Step};
use crate::{error::check_size, puzzle::squares};

/// A row takes the most workspace on the largest board.
const WORDS_PER_ROW: usize = complete::min_words(MAX_BOARD_SIZE) / MAX_BOARD_SIZE;

/// Room for the exact solver on up to `N` rows. Stable Rust cannot size a flat array from `N`.
struct Workspace<const N: usize>([[u64; WORDS_PER_ROW]; N]);

/// Lend it to a job where you can: each move of a job that owns it takes as much stack again.
fn workspace<const N: usize>() -> Workspace<N> {
    Workspace([[0; WORDS_PER_ROW]; N])
}

impl<const N: usize> AsMut<[u64]> for Workspace<N> {
    fn as_mut(&mut self) -> &mut [u64] {
        self.0.as_flattened_mut()
    }
}

/// These run to their end, with a workspace on the stack of about 1 KiB for each of the `N` rows.
/// [`solutions`](Self::solutions) can take three times that, or ten in a debug build. Where the
/// stack is small or a call must not run long, use the [`Job`] that each one names.
///
/// # Errors
/// [`Error::Size`] if the puzzle has more rows than a method takes; [`Error::Internal`].
impl<const N: usize> Puzzle<N> {
    /// A random puzzle with one solution and up to 32 rows, from a [`Maker`]. `None` means that this
    /// size has no puzzle of the grade, which happens only below 5 rows.
    pub fn make(n: usize, grade: Grade, seed: u64) -> Result<Option<Self>, Error> {
        check_size(n, N.min(play::MAX_SIZE))?;
        let made = Maker::<{ play::MAX_SIZE }>::new(n, grade, seed)?.wait()?;
        Ok(made.map(|made| {
            Self::filled(n, |queens, blocked| {
                queens.copy_from_slice(made.queens());
                blocked.copy_from_slice(made.blocked());
            })
        }))
    }

    /// Every solution in lexicographic order, for up to 32 rows, from a
    /// [`Lister`](crate::list::Lister). A [`Search`](crate::Search) takes far less flash and RAM.
    /// The iterator panics on [`Error::Internal`], which only a bug can cause.
    #[cfg(not(target_pointer_width = "16"))]
    pub fn solutions(&self) -> Result<impl Iterator<Item = Board<N>> + use<N>, Error> {
        let plan = crate::list::Plan::masked(&self.allowed_u32()?)?;
        let lister = crate::list::Lister::new(&plan, crate::Kernel::Auto, workspace::<N>())?;
        Ok(lister.map(resized))
    }

    /// One solution, from a [`Solver`]. `None` means that there is none.
    pub fn complete(&self) -> Result<Option<Board<N>>, Error> {
        Ok(Solver::new(&self.allowed(), &mut workspace::<N>())?.wait()?.map(resized))
    }

    /// The number of solutions, from a [`PuzzleCounter`](crate::count::PuzzleCounter).
    ///
    /// `words` is a workspace, and may be `&mut []`. With `vec![0; count::best_words(n)]`, an open
    /// puzzle of 12 to 28 rows is counted many times faster: see [`count`](mod@crate::count).
    #[cfg(not(target_pointer_width = "16"))]
    pub fn count(&self, words: &mut [u32]) -> Result<u64, Error> {
        crate::count::count_puzzle(&self.allowed(), workspace::<N>().as_mut(), words)
    }

    /// The squares that some solution uses, in reading order, from [`Hints`]. They include the
    /// placed queens. There are none if the puzzle has no solution.
    pub fn hints(&self) -> Result<impl Iterator<Item = Square> + use<N>, Error> {
        let usable = Hints::new(&self.allowed(), &mut workspace::<N>())?.wait()?;
        Ok(squares(usable.unwrap_or_default()))
    }

    /// How hard a puzzle of up to 32 rows is, from a [`Coach`] and a [`Solver`]. `None` means that it
    /// has no solution, or more than one. Placed queens that clash are [`Error::Clash`].
    pub fn grade(&self) -> Result<Option<Grade>, Error> {
        // Each step of the rules but the last strikes a square, so a coach that outlasts the squares
        // is searching. The solver takes over, since a coach can stall there.
        let mut budget = self.n().pow(2) as u32 + 1;
        match Coach::new(self, &[])?.grade(&mut budget) {
            Step::Found(grade) => return Ok(grade),
            Step::Done => return Ok(None),
            Step::Paused => {}
        }
        let mut words = workspace::<N>();
        let mut solver = Solver::new(&self.allowed(), &mut words)?;
        Ok((solver.wait()?.is_some() && solver.wait()?.is_none()).then_some(Grade::Hard))
    }

    /// The next move for a player who has put down these queens, right or wrong, on a puzzle of up
    /// to 32 rows. It comes from an [`ExactCoach`], and has the errors of [`Coach::new`].
    ///
    /// `None` means that there is no move: the player has finished, or the puzzle has no solution.
    pub fn next_move(&self, played: &[Square]) -> Result<Option<Move>, Error> {
        Ok(ExactCoach::new(Coach::new(self, played)?, &mut workspace::<N>())?.wait()?.flatten())
    }
}

/// The same board with another capacity, which must hold it.
fn resized<const FROM: usize, const N: usize>(board: Board<FROM>) -> Board<N> {
    Board::filled(board.n(), |columns| columns.copy_from_slice(board.columns()))
}

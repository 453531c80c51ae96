//! Each job as a method of [`Puzzle`], which picks the engine and finds it memory.

#[cfg(not(target_pointer_width = "16"))]
mod batches;
mod stack;

use crate::complete::{Hints, Solver};
use crate::play::{self, Coach, ExactCoach, Grade, Maker, Move};
use crate::step::without_pause;
use crate::{Board, Error, Job, Puzzle, Search, Square, Step};
#[cfg(not(target_pointer_width = "16"))]
use crate::{
    Kernel,
    complete::branch::fits_wave,
    count::{can_join, count_puzzle},
    list::{Lister, Plan, Stop},
};
use crate::{error::check_size, puzzle::squares};

/// Up to this many rows, no puzzle stalls a plain search, and its masks fit 16 bits.
const SMALL_SIZE: usize = 12;

/// These run to their end, and pick their own engine. To bound the work of a call, use the [`Job`]
/// that each one names.
///
/// | where | engine | stack |
/// |---|---|---|
/// | a microcontroller, if `N` is at most 12 | the narrow [`Search`], [`Maker`] and [`Coach`] | under 2 KiB |
/// | any other microcontroller | the exact solver | 5 KiB up to 16 rows, 18 KiB up to 32, or 68 KiB |
/// | a desktop | the vector search too | 24 KiB up to 8 rows, 60 KiB up to 20, or 96 KiB |
///
/// The last two give the workspace alone. It depends on the puzzle's rows, not on `N`.
///
/// # Errors
/// [`Error::Size`] if the puzzle has more rows than a method takes; [`Error::Internal`].
impl<const N: usize> Puzzle<N> {
    /// It is a constant, so that firmware links only one of the engines.
    const IS_SMALL: bool = cfg!(microcontroller) && N <= SMALL_SIZE;

    /// A random puzzle with one solution and up to 32 rows, from a [`Maker`]. `None` means that this
    /// size has no puzzle of the grade, which happens only below 5 rows.
    pub fn make(n: usize, grade: Grade, seed: u64) -> Result<Option<Self>, Error> {
        check_size(n, N.min(play::MAX_SIZE))?;
        Ok(if Self::IS_SMALL {
            Maker::<SMALL_SIZE, u16>::narrow(n, grade, seed)?.next().as_ref().map(Self::copy_of)
        } else {
            Maker::<{ play::MAX_SIZE }>::new(n, grade, seed)?.next().as_ref().map(Self::copy_of)
        })
    }

    /// Every solution in lexicographic order, for up to 32 rows, from a
    /// [`Lister`]. On a desktop the iterator holds 16 KiB of boards.
    /// It panics on [`Error::Internal`], which only a bug can cause.
    #[cfg(not(target_pointer_width = "16"))]
    #[inline]
    pub fn solutions(&self) -> Result<impl Iterator<Item = Board<N>> + use<N>, Error> {
        let mut search = if Self::IS_SMALL { Some(self.small_search()?) } else { None };
        let mut batches = batches::Batches::new(Plan::masked(&self.allowed_u32()?)?);
        Ok(core::iter::from_fn(move || {
            if Self::IS_SMALL {
                search.as_mut()?.next().map(|board| board_of(board.columns()))
            } else {
                batches.next().expect("the lister's state is broken")
            }
        }))
    }

    /// One solution, from a [`Solver`]. `None` means that there is none.
    pub fn complete(&self) -> Result<Option<Board<N>>, Error> {
        if Self::IS_SMALL {
            return Ok(self.small_search()?.next().map(|board| board_of(board.columns())));
        }
        let found =
            stack::for_solver(self.n(), |words| Solver::new(&self.allowed(), words)?.wait())?;
        Ok(found.map(|board| board_of(board.columns())))
    }

    /// The number of solutions, from a [`PuzzleCounter`](crate::count::PuzzleCounter).
    ///
    /// `words` is a workspace, and may be `&mut []`. With `vec![0; count::best_words(n)]`, an open
    /// puzzle of 12 to 28 rows is counted many times faster: see [`count`](mod@crate::count).
    #[cfg(not(target_pointer_width = "16"))]
    pub fn count(&self, words: &mut [u32]) -> Result<u64, Error> {
        if Self::IS_SMALL {
            return Ok(self.small_search()?.count() as u64);
        }
        let n = self.n();
        // Without the join, an empty board gains more from the lister's use of symmetry.
        if fits_wave(n, usize::MAX)
            && !can_join(n, words.len())
            && Ok(self) == Self::new(n).as_ref()
        {
            return stack::for_lister(n, |words| count_by_listing(n, words));
        }
        stack::for_lister(n, |own| count_puzzle(&self.allowed(), own, words))
    }

    /// The squares that some solution uses, in reading order, from [`Hints`]. They include the
    /// placed queens. There are none if the puzzle has no solution.
    pub fn hints(&self) -> Result<impl Iterator<Item = Square> + use<N>, Error> {
        let mut usable = [0; N];
        if Self::IS_SMALL {
            for board in self.small_search()? {
                usable.iter_mut().zip(board.columns()).for_each(|(mask, &at)| *mask |= 1 << at);
            }
        } else {
            let found =
                stack::for_lister(self.n(), |words| Hints::new(&self.allowed(), words)?.wait())?;
            usable.iter_mut().zip(found.unwrap_or_default()).for_each(|(to, from)| *to = from);
        }
        Ok(squares(usable))
    }

    /// How hard a puzzle of up to 32 rows is, from a [`Coach`] and a [`Solver`]. `None` means that it
    /// has no solution, or more than one. Placed queens that clash are [`Error::Clash`].
    pub fn grade(&self) -> Result<Option<Grade>, Error> {
        if Self::IS_SMALL {
            let mut coach = Coach::<u16>::narrow(self, &[])?;
            return Ok(without_pause(|budget| coach.grade(budget)).flatten());
        }
        // Each step of the rules but the last strikes a square, so a coach that outlasts the squares
        // is searching. The solver takes over, since a coach can stall there.
        let mut budget = self.n().pow(2) as u32 + 1;
        match Coach::new(self, &[])?.grade(&mut budget) {
            Step::Found(grade) => return Ok(grade),
            Step::Done => return Ok(None),
            Step::Paused => {}
        }
        stack::for_solver(self.n(), |words| {
            let mut solver = Solver::new(&self.allowed(), words)?;
            Ok((solver.wait()?.is_some() && solver.wait()?.is_none()).then_some(Grade::Hard))
        })
    }

    /// The next move for a player who has put down these queens, right or wrong, on a puzzle of up
    /// to 32 rows. It comes from an [`ExactCoach`], and has the errors of [`Coach::new`].
    ///
    /// `None` means that there is no move: the player has finished, or the puzzle has no solution.
    pub fn next_move(&self, played: &[Square]) -> Result<Option<Move>, Error> {
        let found = if Self::IS_SMALL {
            Coach::<u16>::narrow(self, played)?.wait()
        } else {
            stack::for_solver(self.n(), |words| {
                ExactCoach::new(Coach::new(self, played)?, words)?.wait()
            })
        };
        Ok(found?.flatten())
    }

    /// The search of a puzzle that [is small](Self::IS_SMALL).
    fn small_search(&self) -> Result<Search<SMALL_SIZE, u16>, Error> {
        let mut allowed = [0; SMALL_SIZE];
        let allowed = allowed.get_mut(..self.n()).ok_or(Error::Internal)?;
        crate::puzzle::write_allowed(self.queens(), self.blocked(), allowed);
        Search::narrow(allowed)
    }

    /// The same puzzle with another capacity, which must hold it.
    fn copy_of<const FROM: usize>(puzzle: &Puzzle<FROM>) -> Self {
        Self::filled(puzzle.n(), |queens, blocked| {
            queens.copy_from_slice(puzzle.queens());
            blocked.copy_from_slice(puzzle.blocked());
        })
    }
}

#[cfg(not(target_pointer_width = "16"))]
fn count_by_listing(n: usize, words: &mut [u64]) -> Result<u64, Error> {
    let mut lister = Lister::new(&Plan::new(n)?.in_any_order(), Kernel::Auto, words)?;
    let (mut boards, mut total) = ([0; 8 << 10], 0);
    loop {
        let (count, stop) = lister.fill_packed(&mut { u32::MAX }, &mut boards)?;
        total += count as u64;
        if stop == Stop::Done {
            return Ok(total);
        }
    }
}

/// A solution that fits the capacity.
#[inline]
fn board_of<const N: usize>(columns: &[u8]) -> Board<N> {
    Board::filled(columns.len(), |own| own.copy_from_slice(columns))
}

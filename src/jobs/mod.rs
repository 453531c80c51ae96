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
/// | where | engine | workspace on the stack |
/// |---|---|---|
/// | a microcontroller, up to 12 rows | the narrow [`Search`], [`Maker`] and [`Coach`] | none: a call on a `Puzzle<8>` takes under 2 KiB in all |
/// | a microcontroller, with more rows | the exact solver | 5 KiB up to 16 rows, 18 KiB up to 32, or 68 KiB |
/// | a desktop | the vector search too | up to 24 KiB for 8 rows, 72 KiB for 24, or 96 KiB |
///
/// The engine and its workspace depend on the puzzle's rows, not on `N`. But firmware links only
/// the narrow types if `N` is at most 12. On a desktop, the iterator of
/// [`solutions`](Self::solutions) adds 16 KiB for each copy of it, usually two. Where several answers
/// are right, the first row's engines may give another than the rest.
///
/// # Errors
/// [`Error::Size`] if the puzzle has more rows than a method takes; [`Error::Internal`].
impl<const N: usize> Puzzle<N> {
    /// Whether n rows go to the narrow types. With a small `N` the compiler knows the answer, so
    /// firmware then links no other engine.
    #[inline(always)]
    fn is_small(n: usize) -> bool {
        cfg!(microcontroller) && (N <= SMALL_SIZE || n <= SMALL_SIZE)
    }

    /// A random puzzle with one solution and up to 32 rows, from a [`Maker`]. `None` means that this
    /// size has no puzzle of the grade, which happens only below 5 rows.
    pub fn make(n: usize, grade: Grade, seed: u64) -> Result<Option<Self>, Error> {
        check_size(n, N.min(play::MAX_SIZE))?;
        Ok(if Self::is_small(n) {
            Maker::<SMALL_SIZE, u16>::narrow(n, grade, seed)?.next().as_ref().map(Self::copy_of)
        } else {
            Maker::<{ play::MAX_SIZE }>::new(n, grade, seed)?.next().as_ref().map(Self::copy_of)
        })
    }

    /// Every solution in lexicographic order, for up to 32 rows, from a
    /// [`Lister`]. The iterator panics on [`Error::Internal`], which only a bug can cause.
    #[cfg(not(target_pointer_width = "16"))]
    #[inline]
    pub fn solutions(&self) -> Result<impl Iterator<Item = Board<N>> + use<N>, Error> {
        let mut search = if Self::is_small(self.n()) { Some(self.small_search()?) } else { None };
        let mut batches = batches::Batches::new(Plan::masked(&self.allowed_u32()?)?);
        let n = self.n();
        Ok(core::iter::from_fn(move || {
            if Self::is_small(n) {
                search.as_mut()?.next().map(|board| board_of(board.columns()))
            } else {
                batches.next().expect("the lister's state is broken")
            }
        }))
    }

    /// One solution, from a [`Solver`]. `None` means that there is none.
    pub fn complete(&self) -> Result<Option<Board<N>>, Error> {
        if Self::is_small(self.n()) {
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
        if Self::is_small(self.n()) {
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
        stack::for_helped_solver(n, |own| count_puzzle(&self.allowed(), own, words))
    }

    /// The squares that some solution uses, in reading order, from [`Hints`]. They include the
    /// placed queens. There are none if the puzzle has no solution.
    pub fn hints(&self) -> Result<impl Iterator<Item = Square> + use<N>, Error> {
        let mut usable = [0; N];
        if Self::is_small(self.n()) {
            self.mark_usable(&mut usable)?;
        } else {
            let find = |words: &mut [u64]| Hints::new(&self.allowed(), words)?.wait();
            let found = stack::for_helped_solver(self.n(), find)?;
            usable.iter_mut().zip(found.unwrap_or_default()).for_each(|(to, from)| *to = from);
        }
        Ok(squares(usable))
    }

    /// How hard a puzzle of up to 32 rows is, from a [`Coach`] and a [`Solver`]. `None` means that it
    /// has no solution, or more than one. Placed queens that clash are [`Error::Clash`].
    pub fn grade(&self) -> Result<Option<Grade>, Error> {
        if Self::is_small(self.n()) {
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
        let found = if Self::is_small(self.n()) {
            Coach::<u16>::narrow(self, played)?.wait()
        } else {
            stack::for_solver(self.n(), |words| {
                ExactCoach::new(Coach::new(self, played)?, words)?.wait()
            })
        };
        Ok(found?.flatten())
    }

    /// Each row's mask of open squares, for a puzzle that [is small](Self::is_small).
    fn small_masks(&self) -> Result<heapless::Vec<u16, SMALL_SIZE>, Error> {
        let mut allowed = heapless::Vec::new();
        allowed.resize_default(self.n()).map_err(|_| Error::Internal)?;
        crate::puzzle::write_allowed(self.queens(), self.blocked(), &mut allowed);
        Ok(allowed)
    }

    fn small_search(&self) -> Result<Search<SMALL_SIZE, u16>, Error> {
        Search::narrow(&self.small_masks()?)
    }

    /// Finds a small puzzle's hints. In each row, it asks for solutions through the squares that
    /// none has used yet.
    fn mark_usable(&self, usable: &mut [u64; N]) -> Result<(), Error> {
        for row in 0..self.n() {
            let mut allowed = self.small_masks()?;
            allowed[row] &= !usable[row] as u16;
            while allowed[row] != 0
                && let Some(board) = Search::<SMALL_SIZE, u16>::narrow(&allowed)?.next()
            {
                usable.iter_mut().zip(board.columns()).for_each(|(mask, &at)| *mask |= 1 << at);
                allowed[row] &= !usable[row] as u16;
            }
            if usable[row] == 0 {
                break;
            }
        }
        Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// Only a microcontroller calls it otherwise.
    #[test]
    fn the_hints_of_a_small_puzzle_are_those_of_the_solver() {
        let (mut random, mut solvable) = (Random(26), 0);
        for round in 0..600 {
            let n = 1 + round % SMALL_SIZE as u32;
            let mut puzzle = Puzzle::<SMALL_SIZE>::new(n as usize).unwrap();
            for _ in 0..random.below(n * n) {
                puzzle.block(Square::new(random.below(n), random.below(n))).unwrap();
            }
            let mut usable = [0; SMALL_SIZE];
            puzzle.mark_usable(&mut usable).unwrap();
            assert!(squares(usable).eq(puzzle.hints().unwrap()), "{puzzle}");
            solvable += u32::from(usable[0] != 0);
        }
        assert!((100..500).contains(&solvable), "{solvable}");
    }
}

//! Random puzzles of a grade.
//!
//! An attempt draws a solution and starts with all of its clues. It tries each clue once, in a
//! random order, and drops it if the puzzle keeps one solution and gets no harder than the grade.
//! A clue that had to stay is needed all the more once others are gone, so one pass leaves none to
//! spare. If what is left is too easy, the next attempt begins.

use super::design::Design;
use super::grid::{Grade, Grid, MAX_SIZE};
use super::guesses::Guesses;
use crate::bits::row::{Outlook, bit};
use crate::error::check_size;
use crate::step::{spend, without_pause};
use crate::{Error, Puzzle, Step};

/// An endless series of random puzzles of one grade, with at most `N` rows. `N` is at most 32.
///
/// Each has exactly one solution, and without any one of its clues it would have more, or another
/// grade. The clues are queens; only medium 4×4 and hard 5×5 puzzles, which need them, have
/// blocked squares instead. A puzzle can come more than once.
///
/// The series depends only on the size, the grade and the seed, not on the platform or the
/// budgets. It may change with the release. It is empty if the size has no puzzle of the grade:
/// any for n = 2 and 3, medium or hard for n = 1, and hard for n = 4.
///
/// ```
/// use nqueens::Search;
/// use nqueens::play::{Grade, Maker};
///
/// let puzzle = Maker::<8>::new(8, Grade::Hard, 1)?.next().unwrap();
/// assert_eq!(Search::<8>::masked(&puzzle.allowed_u32()?)?.count(), 1);
/// assert_eq!(Maker::<8>::new(4, Grade::Hard, 1)?.next(), None);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Maker<const N: usize> {
    /// The clues so far, and those of them that have not been tried.
    clues: u32,
    untried: u32,
    /// The clue on trial, or 0 while a solution is being drawn.
    trial: u32,
    design: Design,
    guesses: Guesses,
}

impl<const N: usize> Maker<N> {
    /// A maker of puzzles of n rows. The seed may be any number.
    ///
    /// # Errors
    /// [`Error::Size`] unless n is from 1 to `N`.
    pub fn new(n: usize, grade: Grade, seed: u64) -> Result<Self, Error> {
        const { assert!(N >= 1 && N <= MAX_SIZE, "N must be from 1 to 32") };
        check_size(n, N)?;
        let design = Design::new(n, grade);
        let mut maker = Self { design, clues: 0, untried: 0, trial: 0, guesses: Guesses::BLANK };
        maker.restart(n, grade, seed);
        Ok(maker)
    }

    /// Becomes [`new`](Self::new), for n from 1 to `N`, with no copy on the stack.
    pub(crate) fn restart(&mut self, n: usize, grade: Grade, seed: u64) {
        self.design.restart(n, grade);
        self.trial = 0;
        self.guesses.reseed(seed);
        // One row is easy with no clue. Four rows have two solutions, and any one clue that tells
        // them apart lets the rules finish. The tests try every position of these sizes.
        if matches!((n, grade), (1, Grade::Medium | Grade::Hard) | (4, Grade::Hard)) {
            self.guesses.exhaust();
        }
    }

    /// The number of rows; 0 for zeroed memory.
    #[cfg(feature = "ffi")]
    pub(crate) fn n(&self) -> usize {
        self.design.n()
    }

    /// Works on the next puzzle for at most `budget` steps. A step applies the rules to one
    /// position. [`Step::Done`] means that the size has no puzzle of the grade.
    pub fn step(&mut self, budget: &mut u32) -> Step<Puzzle<N>> {
        self.advance(budget).map(|()| self.design.puzzle(self.clues))
    }

    /// Writes the masks of the puzzle that [`advance`](Self::advance) has just found.
    #[cfg(feature = "ffi")]
    pub(crate) fn write(&self, queens: &mut [u64], blocked: &mut [u64]) {
        self.design.write(self.clues, queens, blocked);
    }

    /// [`step`](Self::step), which leaves the puzzle in the maker.
    #[inline(never)]
    pub(crate) fn advance(&mut self, budget: &mut u32) -> Step<()> {
        let mut grid = Grid::BLANK;
        // Between trials the guesses start again, so only a board with no solution exhausts them.
        while !self.guesses.is_exhausted() {
            if !spend(budget) {
                return Step::Paused;
            }
            let is_decided =
                if self.trial == 0 { self.draw_solution() } else { self.try_clue(&mut grid) };
            if !is_decided {
                continue;
            }
            self.guesses.restart();
            self.untried &= !self.trial;
            if self.untried != 0 {
                self.trial = bit(self.guesses.pick(self.untried));
                continue;
            }
            self.trial = 0;
            self.design.lay_out(self.clues, &mut grid);
            if grid.grade() == self.design.grade() {
                return Step::Found(());
            }
        }
        Step::Done
    }

    /// Takes a step towards a random solution, and tells whether it has one.
    fn draw_solution(&mut self) -> bool {
        (self.clues, self.untried) = (self.design.clues, self.design.clues);
        let solution = &mut self.design.solution;
        solution.clear(solution.n());
        self.guesses.step(solution) == Step::Found(())
    }

    /// Takes a step towards keeping or dropping the clue on trial, and tells whether it has.
    fn try_clue(&mut self, grid: &mut Grid) -> bool {
        let (others, grade) = (self.clues & !self.trial, self.design.grade());
        self.design.lay_out(others, grid);
        let is_spare = if grade == Grade::Hard {
            // With the clue there is one solution, so any other must break the clue.
            for row in 0..grid.n() {
                if let breaking @ 1.. = self.design.ruled_out(self.trial, row) {
                    grid.block(row, !breaking);
                }
            }
            match self.guesses.step(grid) {
                Step::Paused => return false,
                end => end == Step::Done,
            }
        } else {
            grid.settle(grade) == Outlook::Finished
        };
        if is_spare {
            self.clues = others;
        }
        true
    }
}

impl<const N: usize> Iterator for Maker<N> {
    type Item = Puzzle<N>;

    fn next(&mut self) -> Option<Puzzle<N>> {
        without_pause(|budget| self.step(budget))
    }
}

impl<const N: usize> core::iter::FusedIterator for Maker<N> {}

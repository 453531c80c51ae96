//! Random puzzles of a grade.
//!
//! An attempt draws a solution and starts with all of its clues. It tries each clue once, in a
//! random order, and drops it if the puzzle keeps one solution and gets no harder than the grade.
//! Dropping other clues never makes a kept one unnecessary, so one pass is enough. If what is left
//! is too easy, the next attempt begins.
//!
//! A seed is a stored format. So each roll of the dice must keep its place, here and in the search
//! that this calls. tests/play/seeds.rs holds them to it.

use super::design::Design;
use super::grid::{Grade, Grid};
use super::notes::Notes;
use crate::error::check_size;
use crate::random::Dice;
use crate::step::{spend, without_pause};
use crate::{Error, Job, Mask, Puzzle, Step};

/// Only boards of 4 and 5 rows have blocked squares for clues. A power of two is cheap to index.
const MOST_BLOCKED_ROWS: usize = 8;

/// An endless series of random puzzles of one grade, with at most `N` rows. `N` is at most 32.
///
/// Each has exactly one solution, and dropping any clue would give it more solutions or another
/// grade. The clues are queens, except in medium 4×4 and hard 5×5 puzzles, which need blocked
/// squares. A puzzle can come more than once.
///
/// The series depends only on the size, the grade and the seed, not on the platform, the mask or
/// the budgets. Every release since 1.2 gives the same one, so a seed may be stored in place of its
/// puzzles. It is empty for n = 2 and 3, for medium and hard at n = 1, and for hard at n = 4, since
/// no such puzzle exists.
///
/// ```
/// use nqueens::play::{Grade, Maker};
///
/// let puzzle = Maker::<8>::new(8, Grade::Hard, 1)?.next().unwrap();
/// assert_eq!(puzzle.solutions()?.count(), 1);
/// assert_eq!(Maker::<8>::new(4, Grade::Hard, 1)?.next(), None);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct Maker<const N: usize, M: Mask = u32> {
    /// 0 while a solution is being drawn.
    has_solution: u8,
    /// The clue on trial: its row, and the squares that it closes there. `trial` is empty once all
    /// clues have been tried, while the puzzle is being graded.
    trial_row: u8,
    trial: M,
    /// The rows that have a clue still to try.
    untried_rows: M,
    design: Design<M>,
    /// Where the clues are blocked squares, those of each row that are still to try.
    untried_squares: [u8; MOST_BLOCKED_ROWS],
    notes: Notes<M>,
}

impl<const N: usize> Maker<N> {
    /// A maker of puzzles of n rows. The seed may be any number.
    ///
    /// # Errors
    /// [`Error::Size`] unless n is from 1 to `N`.
    pub fn new(n: usize, grade: Grade, seed: u64) -> Result<Self, Error> {
        Self::narrow(n, grade, seed)
    }
}

impl<const N: usize, M: Mask> Maker<N, M> {
    /// [`new`](Maker::new) for masks of any width, which must be at least `N` bits.
    ///
    /// ```
    /// use nqueens::play::{Grade, Maker};
    ///
    /// let mut maker = Maker::<8, u8>::narrow(8, Grade::Easy, 1)?;
    /// assert!(size_of_val(&maker) <= 64);
    /// assert_eq!(maker.next(), Maker::<8>::new(8, Grade::Easy, 1)?.next());
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Size`] unless n is from 1 to `N`.
    pub fn narrow(n: usize, grade: Grade, seed: u64) -> Result<Self, Error> {
        const { assert!(N >= 1 && N <= M::WIDTH, "N must be from 1 to the bits of a mask") };
        check_size(n, N)?;
        let mut maker = Self {
            has_solution: 0,
            trial_row: 0,
            trial: M::NONE,
            untried_rows: M::NONE,
            design: Design::BLANK,
            untried_squares: [0; MOST_BLOCKED_ROWS],
            notes: Notes::NEW,
        };
        maker.start(n, grade, seed);
        Ok(maker)
    }

    /// [`new`](Maker::new) in place of a maker that is all zeros, for n from 1 to `N`.
    #[inline(always)]
    pub(crate) fn start(&mut self, n: usize, grade: Grade, seed: u64) {
        self.notes.dice = Dice::seeded(seed);
        // One row is easy with no clue. Four rows have two solutions, and any one clue that tells
        // them apart lets the rules finish. The tests try every position of these sizes.
        if matches!((n as u8, grade), (1, Grade::Medium | Grade::Hard) | (4, Grade::Hard)) {
            self.notes.exhaust();
        }
        self.design.restart(n, grade);
    }

    /// The number of rows.
    #[cfg(feature = "ffi")]
    pub(crate) fn n(&self) -> usize {
        self.design.grid.n()
    }

    /// [`Job::poll`] without the `Result`, since it cannot fail. A step places at most n queens,
    /// and then makes one guess or checks each row and column once for squares to strike.
    /// [`Step::Done`] means that the size has no puzzle of the grade.
    pub fn step(&mut self, budget: &mut u32) -> Step<Puzzle<N>> {
        self.advance(budget).map(|()| self.design.puzzle())
    }

    /// Writes the masks of the puzzle that [`advance`](Self::advance) has just found.
    #[cfg(feature = "ffi")]
    #[inline(always)]
    pub(crate) fn write<B: crate::bits::Bits>(
        &self,
        queens: &mut [impl crate::slot::Slot<B>],
        blocked: &mut [impl crate::slot::Slot<B>],
    ) {
        self.design.write(queens, blocked);
    }

    /// [`step`](Self::step), but the puzzle stays in the maker.
    #[inline(always)]
    pub(crate) fn advance(&mut self, budget: &mut u32) -> Step<()> {
        // The notes restart after each trial, so they stay exhausted only if no puzzle exists.
        while !self.notes.is_exhausted() {
            if !spend(budget) {
                return Step::Paused;
            }
            if self.take_step() {
                return Step::Found(());
            }
        }
        Step::Done
    }

    /// Tells whether this step has finished a puzzle.
    #[inline(never)]
    fn take_step(&mut self) -> bool {
        let mut grid = self.design.grid;
        let (wanted, row) = (self.design.grade, self.trial_row.into());
        let is_spare = if self.has_solution == 0 {
            grid.clear(grid.n());
            if self.notes.search(&mut grid) != Step::Found(()) {
                return false;
            }
            self.take_solution(&grid);
            false
        } else if wanted == Grade::Hard as u8 && !self.trial.is_empty() {
            // With the clue there is one solution, so any other must break the clue.
            *grid.row_mut(row) = self.trial;
            match self.notes.search(&mut grid) {
                Step::Paused => return false,
                end => end == Step::Done,
            }
        } else {
            *grid.row_mut(row) |= self.trial;
            let Some(grade) = self.notes.grade(self.design.rules(), &mut grid) else {
                return false;
            };
            if self.trial.is_empty() {
                self.begin_attempt();
                return grade as u8 == wanted;
            }
            grade as u8 <= wanted
        };
        if is_spare {
            *self.design.grid.row_mut(row) |= self.trial;
        }
        self.begin_trial();
        false
    }

    #[inline(always)]
    fn begin_attempt(&mut self) {
        self.has_solution = 0;
        self.notes.restart();
    }

    /// Starts with every clue of a solution.
    #[inline(always)]
    fn take_solution(&mut self, solution: &Grid<M>) {
        let whole = self.design.grid.waiting;
        (self.design.grid.open, self.untried_rows, self.has_solution) = (solution.open, whole, 1);
        self.untried_squares.fill(whole.widen() as u8);
    }

    /// Picks a row that has a clue to try, and a clue there. With blocked squares it may pick the
    /// solution's own square, which is no clue; that trial changes nothing.
    #[inline(always)]
    fn begin_trial(&mut self) {
        self.notes.restart();
        let picked = self.notes.dice.pick(self.untried_rows);
        self.trial = picked;
        if picked.is_empty() {
            return;
        }
        self.trial_row = picked.lowest_column();
        let row = usize::from(self.trial_row) % M::WIDTH;
        self.trial = self.design.closed(row);
        if self.design.blocks_squares() {
            let untried = &mut self.untried_squares[row % MOST_BLOCKED_ROWS];
            self.trial = self.notes.dice.pick(M::cut((*untried).into()));
            *untried ^= self.trial.widen() as u8;
            if *untried != 0 {
                return;
            }
        }
        self.untried_rows ^= picked;
    }
}

impl<const N: usize, M: Mask> Job for Maker<N, M> {
    type Output = Puzzle<N>;

    fn poll(&mut self, budget: &mut u32) -> Result<Step<Self::Output>, Error> {
        Ok(self.step(budget))
    }
}

impl<const N: usize, M: Mask> Iterator for Maker<N, M> {
    type Item = Puzzle<N>;

    fn next(&mut self) -> Option<Puzzle<N>> {
        without_pause(|budget| self.step(budget))
    }
}

impl<const N: usize, M: Mask> core::iter::FusedIterator for Maker<N, M> {}

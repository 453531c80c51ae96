//! The next move, with the exact solver in place of the coach's small search.

use super::{ADVISING_EXACTLY, ANSWERED, Coach, NO_ROW, SEARCHING, SOLVING};
use crate::bits::Bits;
use crate::complete::min_words;
use crate::complete::tree::Tree;
use crate::play::grid::Grid;
use crate::play::{Explanation, Move};
use crate::step::spend;
use crate::{Error, Job, Step};

/// The limit on the solver's steps in a search that only picks which queen to remove. Such a search
/// can be far harder than the one that showed that some queen must go.
const PATIENCE: u16 = 1 << 14;

/// In place of a count of steps: this search runs to its end.
const UNLIMITED: u16 = u16::MAX;

/// A [`Coach`] that decides a position with the [exact solver](crate::complete), so it stalls only
/// where that solver would. It takes the same workspace as a [`Solver`](crate::complete::Solver).
///
/// ```
/// use nqueens::complete::min_words;
/// use nqueens::play::{Coach, ExactCoach};
/// use nqueens::{Job, Puzzle, Square};
///
/// // Three columns are open in only two rows, so there is no solution.
/// let mut puzzle = Puzzle::<20>::new(20)?;
/// for row in (0..20).filter(|&row| row != 8 && row != 12) {
///     [3, 9, 16].into_iter().try_for_each(|column| puzzle.block(Square::new(row, column)))?;
/// }
/// let mut coach = ExactCoach::new(Coach::new(&puzzle, &[])?, [0; min_words(20)])?;
/// assert_eq!(coach.wait()?, None);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactCoach<W> {
    coach: Coach,
    solver: Tree,
    workspace: W,
}

impl<W: AsMut<[u64]>> ExactCoach<W> {
    /// Takes over a coach's position.
    ///
    /// # Errors
    /// [`Error::Workspace`] for fewer words than [`min_words`].
    pub fn new(coach: Coach, mut workspace: W) -> Result<Self, Error> {
        let needed = coach.min_words();
        if workspace.as_mut().len() < needed {
            return Err(Error::Workspace { needed });
        }
        Ok(Self { coach, solver: Tree::new(0, 0), workspace })
    }

    /// As [`Coach::explain`].
    ///
    /// # Errors
    /// [`Error::State`] if the job has not finished.
    pub fn explain(&self) -> Result<Explanation, Error> {
        self.coach.explain()
    }
}

/// As [`Coach::next_move`], but a step may also be a step of the solver. If there are several right
/// moves, the two coaches may pick different ones.
///
/// The choice of a queen to take back has a step limit. If no single row at fault is found in time,
/// it takes any queen that some solution lacks. If even the bare puzzle is slow to solve, it takes
/// a queen that clashes, or the only one played, though the puzzle may have no solution.
impl<W: AsMut<[u64]>> Job for ExactCoach<W> {
    type Output = Option<Move>;

    fn poll(&mut self, budget: &mut u32) -> Result<Step<Self::Output>, Error> {
        self.coach.next_move_exactly(&mut self.solver, budget, self.workspace.as_mut())
    }
}

impl Coach {
    pub(crate) fn min_words(&self) -> usize {
        min_words(self.puzzle.n())
    }

    /// Whether [`next_move_exactly`](Self::next_move_exactly) has paused, and so needs its words.
    #[cfg(feature = "ffi")]
    pub(crate) fn is_using_workspace(&self) -> bool {
        self.question == ADVISING_EXACTLY && self.stage != ANSWERED
    }

    /// The work of an [`ExactCoach`]. The solver and its words may hold anything at first.
    pub(crate) fn next_move_exactly(
        &mut self,
        solver: &mut Tree,
        budget: &mut u32,
        words: &mut [u64],
    ) -> Result<Step<Option<Move>>, Error> {
        self.ask(ADVISING_EXACTLY, SEARCHING);
        while self.stage != ANSWERED {
            if self.stage == SOLVING && *budget > 0 {
                self.run_solver(solver, budget, words)?;
            } else if !spend(budget) {
                return Ok(Step::Paused);
            } else if self.stage == SEARCHING {
                self.start_solver(solver, words);
            } else {
                self.work_on_move();
            }
        }
        Ok(self.advice())
    }

    #[inline(never)]
    fn start_solver(&mut self, solver: &mut Tree, words: &mut [u64]) {
        let mut grid = self.puzzle;
        self.play(&mut grid, self.lifted);
        words.iter_mut().zip(grid.rows()).for_each(|(word, &open)| *word = open.into());
        (*solver, self.stage) = (Tree::new(grid.n(), 0), SOLVING);
        if self.lifted == NO_ROW || self.is_bare() && !self.has_queen_to_blame() {
            self.steps = UNLIMITED;
        }
    }

    /// For a position with no solution: whether a played queen clashes, or only one row is played.
    #[inline(never)]
    fn has_queen_to_blame(&self) -> bool {
        let (mut grid, played) = (self.puzzle, &self.played[..self.puzzle.n()]);
        let mut rows = 0;
        for (row, &queens) in played.iter().enumerate() {
            grid.place(row, queens);
            rows += usize::from(queens != 0);
        }
        rows == 1 || played.iter().zip(grid.rows()).any(|(queens, open)| queens & !open != 0)
    }

    fn run_solver(
        &mut self,
        solver: &mut Tree,
        budget: &mut u32,
        words: &mut [u64],
    ) -> Result<(), Error> {
        let step = if self.steps == UNLIMITED {
            solver.advance(budget, words, &[])?
        } else {
            // The solver's steps vary with where it pauses. It takes one at a time here, so that
            // the cut-off, and with it the move, does not depend on the caller's budgets.
            spend(budget);
            self.steps += 1;
            solver.advance(&mut 1, words, &[])?
        };
        match step {
            Step::Found(()) => self.take_columns(solver.solution(words)),
            Step::Paused if self.steps != PATIENCE => {}
            // With no solution to compare them with, every played queen counts as wrong.
            Step::Paused if self.is_bare() => self.take_solution(&Grid::BLANK),
            Step::Paused | Step::Done => self.lift_others(),
        }
        Ok(())
    }

    #[inline(never)]
    fn take_columns(&mut self, columns: &[u64]) {
        let mut solution = self.puzzle;
        for (queen, &column) in solution.rows_mut().iter_mut().zip(columns) {
            *queen = u32::bit(column as usize);
        }
        self.take_solution(&solution);
    }
}

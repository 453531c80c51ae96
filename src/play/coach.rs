//! A puzzle's grade, and a player's next move.

use super::grid::{Grade, Grid, MAX_SIZE};
use super::guesses::Guesses;
use super::moves::{Move, Reason};
use crate::bits::lowest;
use crate::bits::row::{Outlook, bit, is_single, lowest_bit};
use crate::error::check_size;
use crate::step::spend;
use crate::{Error, Puzzle, Square, Step};

/// Grades a puzzle of up to 32 rows, or gives the next move to a player who has begun on it.
///
/// The answers depend only on the position, not on the platform or the budgets. A step applies
/// the rules to one position. Asking the other question starts the work again.
///
/// ```
/// use nqueens::play::{Coach, Grade, Move, Reason};
/// use nqueens::{Puzzle, Square, Step};
///
/// let mut puzzle = Puzzle::<4>::new(4)?;
/// puzzle.place(Square::new(0, 1))?;
/// let square = Square::new(2, 2);
/// let mut coach = Coach::new(&puzzle, &[square])?;
/// assert_eq!(coach.grade(&mut 100), Step::Found(Some(Grade::Easy)));
/// let advice = Move { square, reason: Reason::DeadEnd };
/// assert_eq!(coach.next_move(&mut 100), Step::Found(Some(advice)));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Coach {
    /// The question in hand: [`GRADING`], [`ADVISING`] or none.
    question: u8,
    /// The move's [`Reason`] as a number, or [`PENDING`], [`SOLVED`] or [`UNSOLVABLE`].
    answer: u8,
    /// The move's square.
    row: u8,
    column: u8,
    /// For a grade, the solutions so far.
    solutions: u8,
    /// For a move, the rows whose played queens the search leaves out.
    lifted: u32,
    /// The rows that have played queens.
    played_rows: u32,
    /// For a move, the steps of the search so far.
    steps: u32,
    guesses: Guesses,
    puzzle: Grid,
    played: [u32; MAX_SIZE],
}

const GRADING: u8 = 1;
const ADVISING: u8 = 2;

/// The steps before the search first starts afresh. Most searches end sooner.
const FIRST_RESTART: u32 = 128;

const PENDING: u8 = u8::MAX;
const SOLVED: u8 = u8::MAX - 1;
const UNSOLVABLE: u8 = u8::MAX - 2;

impl Coach {
    /// A coach for a puzzle on which the player has put these queens, right or wrong. A square
    /// that holds one of the puzzle's own queens is passed over.
    ///
    /// # Errors
    /// [`Error::Size`] past 32 rows; [`Error::OffBoard`]; [`Error::Clash`] if two of the puzzle's
    /// own queens attack each other.
    pub fn new<const N: usize>(puzzle: &Puzzle<N>, played: &[Square]) -> Result<Self, Error> {
        check_size(puzzle.n(), MAX_SIZE)?;
        let mut player = Puzzle::<N>::new(puzzle.n())?;
        played.iter().try_for_each(|&square| player.place(square))?;
        puzzle.clash().map_or(Ok(()), |clash| Err(Error::Clash(clash)))?;
        let mut coach = Self {
            question: 0,
            answer: PENDING,
            row: 0,
            column: 0,
            solutions: 0,
            lifted: 0,
            played_rows: 0,
            steps: 0,
            guesses: Guesses::BLANK,
            puzzle: Grid::new(puzzle.n()),
            played: [0; MAX_SIZE],
        };
        coach.restart(puzzle.queens(), puzzle.blocked(), player.queens());
        Ok(coach)
    }

    /// Becomes [`new`](Self::new), for 1 to 32 masks of queens, with no copy on the stack. Either
    /// of the other slices may be empty. Tells whether the puzzle's own queens stand safe.
    pub(crate) fn restart(&mut self, queens: &[u64], blocked: &[u64], played: &[u64]) -> bool {
        self.puzzle.clear(queens.len());
        (self.question, self.played_rows) = (0, 0);
        let mut are_safe = true;
        for (row, own) in self.played.iter_mut().enumerate() {
            let clue = narrow(queens, row);
            self.puzzle.block(row, narrow(blocked, row));
            self.puzzle.place(row, clue);
            are_safe &= clue & !self.puzzle.row(row) == 0;
            *own = narrow(played, row) & !clue;
            self.played_rows |= if *own == 0 { 0 } else { bit(row) };
        }
        are_safe
    }

    /// The number of rows; 0 for zeroed memory.
    #[cfg(feature = "ffi")]
    pub(crate) fn n(&self) -> usize {
        self.puzzle.n()
    }

    /// Works for at most `budget` steps on the grade of the puzzle, without the player's queens.
    ///
    /// [`Step::Found`] holds `None` if the puzzle has several solutions, and [`Step::Done`] means
    /// that it has none. Later calls say the same.
    pub fn grade(&mut self, budget: &mut u32) -> Step<Option<Grade>> {
        self.ask(GRADING);
        let mut grid = self.puzzle.clone();
        while self.solutions < 2 && !self.guesses.is_exhausted() {
            if !spend(budget) {
                return Step::Paused;
            }
            self.solutions += u8::from(self.guesses.step(&mut grid) == Step::Found(()));
            grid.clone_from(&self.puzzle);
        }
        match self.solutions {
            0 => Step::Done,
            1 => Step::Found(Some(grid.grade())),
            _ => Step::Found(None),
        }
    }

    /// Works for at most `budget` steps on the player's next move.
    ///
    /// If the position can be finished, the move places a queen by the simplest rule that applies.
    /// Otherwise it takes back one of the player's: if one row's are to blame, one of those. So
    /// following the moves always ends in a solution, and then [`Step::Found`] holds `None`.
    /// [`Step::Done`] means that the puzzle itself has no solution. Later calls say the same.
    pub fn next_move(&mut self, budget: &mut u32) -> Step<Option<Move>> {
        self.ask(ADVISING);
        while self.answer == PENDING {
            if !spend(budget) {
                return Step::Paused;
            }
            let mut grid = self.position(self.lifted);
            match self.guesses.step(&mut grid) {
                Step::Paused => self.escape_bad_guesses(),
                Step::Found(()) if self.lifted == 0 => self.choose_placing(&grid),
                Step::Found(()) => self.choose_removal(&grid),
                Step::Done => self.lift_others(),
            }
        }
        let square = Square::new(self.row.into(), self.column.into());
        match self.answer {
            UNSOLVABLE => Step::Done,
            answer => Step::Found(Reason::numbered(answer).map(|reason| Move { square, reason })),
        }
    }

    #[cfg_attr(microcontroller, inline(never))]
    fn ask(&mut self, question: u8) {
        if self.question != question {
            (self.question, self.answer, self.solutions, self.lifted) = (question, PENDING, 0, 0);
            self.steps = 0;
            self.guesses.reseed(0);
        }
    }

    /// The puzzle with the player's queens, but for those of some rows.
    fn position(&self, lifted: u32) -> Grid {
        let mut grid = self.puzzle.clone();
        for (row, &queens) in self.played[..grid.n()].iter().enumerate() {
            grid.place(row, if lifted & bit(row) == 0 { queens } else { 0 });
        }
        grid
    }

    /// One bad early guess can trap the search, so it starts afresh each time its steps double.
    fn escape_bad_guesses(&mut self) {
        self.steps = self.steps.saturating_add(1);
        if self.steps >= FIRST_RESTART && is_single(self.steps) {
            self.guesses.restart();
        }
    }

    /// After a search in vain: lifts each played row in turn, then all of them, and then gives up.
    fn lift_others(&mut self) {
        self.steps = 0;
        self.guesses.restart();
        if self.played_rows & !self.lifted == 0 {
            self.answer = UNSOLVABLE;
        }
        let later = self.played_rows & !(self.lifted | self.lifted.saturating_sub(1));
        self.lifted = if later == 0 { self.played_rows } else { lowest_bit(later) };
    }

    fn choose_placing(&mut self, solution: &Grid) {
        let mut grid = self.position(0);
        let (outlook, [by_row, by_column]) = match grid.deduce(Grade::Easy) {
            Outlook::Stuck => {
                (grid.deduce(Grade::Medium), [Reason::StruckRow, Reason::StruckColumn])
            }
            outlook => (outlook, [Reason::Row, Reason::Column]),
        };
        let (row, reason) = match outlook {
            Outlook::Forced(row, _) if is_single(grid.row(row)) => (row, by_row),
            Outlook::Forced(row, _) => (row, by_column),
            Outlook::Finished => return self.answer = SOLVED,
            // The rules strike no square of a solution, so the grid is not dead.
            Outlook::Stuck | Outlook::Dead => (grid.tightest_row(), Reason::Search),
        };
        self.advise(row, solution.row(row), reason);
    }

    /// Picks a queen that the solution lacks; there is one, or the first search would have found
    /// that solution. A queen that visibly clashes is the easiest for the player to give up.
    #[inline(never)]
    fn choose_removal(&mut self, solution: &Grid) {
        let grid = self.position(0);
        for row in (0..grid.n()).rev() {
            let wrong = self.played[row] & !solution.row(row);
            if wrong & !grid.row(row) != 0 {
                self.advise(row, wrong, Reason::Clash);
            } else if wrong != 0 && self.answer != Reason::Clash as u8 {
                self.advise(row, wrong, Reason::DeadEnd);
            }
        }
    }

    fn advise(&mut self, row: usize, squares: u32, reason: Reason) {
        let column = lowest(squares.into());
        (self.row, self.column, self.answer) = (row as u8, column as u8, reason as u8);
    }
}

/// A row's mask, or 0 past the end of the slice.
fn narrow(masks: &[u64], row: usize) -> u32 {
    masks.get(row).map_or(0, |&mask| mask as u32)
}

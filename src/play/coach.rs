//! A puzzle's grade, and a player's next move.

use super::grid::{Grade, Grid};
use super::moves::{Move, Reason};
use super::notes::{Notes, Rules};
use crate::bits::Bits;
use crate::bits::row::Outlook;
use crate::error::check_size;
use crate::puzzle::write_allowed;
use crate::random::Dice;
use crate::step::spend;
use crate::{Error, Mask, Puzzle, Square, Step};

/// Grades a puzzle of up to 32 rows, or gives the next move to a player who has begun on it.
///
/// The answers depend only on the position, not on the platform, the mask or the budgets. A step is
/// as for a [`Maker`](super::Maker::step). Asking the other question starts the work again.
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
pub struct Coach<M: Mask = u32> {
    /// The question in hand: [`GRADING`], [`ADVISING`] or none.
    question: u8,
    /// How far the work on it has got.
    stage: u8,
    /// A [`Grade`] or a [`Reason`] as a number, or [`NOTHING`] or [`UNSOLVABLE`].
    answer: u8,
    /// The move's square.
    row: u8,
    column: u8,
    /// For a move, the row whose played queens the search leaves out, or [`NO_ROW`] or [`ALL_ROWS`].
    lifted: u8,
    /// For a move, the steps of the search so far.
    steps: u16,
    puzzle: Grid<M>,
    played: M::Masks,
    notes: Notes<M>,
}

// These are plain numbers, not enums, because C may hand back any bits.
const GRADING: u8 = 1;
const ADVISING: u8 = 2;

// A grade takes the rules, and then a search if they fail. A move takes a search, and then either
// the choice of a queen to remove, or that of one to place and a look for a rule that gives one.
const DEDUCING: u8 = 0;
const SEARCHING: u8 = 1;
const REMOVING: u8 = 2;
const PLACING: u8 = 3;
const ANSWERED: u8 = 4;

/// There is no grade, as the puzzle has several solutions; or no move, as it is solved.
const NOTHING: u8 = u8::MAX;
const UNSOLVABLE: u8 = u8::MAX - 1;

const NO_ROW: u8 = u8::MAX;
const ALL_ROWS: u8 = u8::MAX - 1;

/// The steps before the search first starts afresh. Most searches end sooner.
const FIRST_RESTART: u16 = 128;

impl Coach {
    /// A coach for a puzzle on which the player has put these queens, right or wrong. A square
    /// that holds one of the puzzle's own queens is passed over.
    ///
    /// # Errors
    /// [`Error::Size`] past 32 rows; [`Error::OffBoard`]; [`Error::Clash`] if two of the puzzle's
    /// own queens attack each other.
    pub fn new<const N: usize>(puzzle: &Puzzle<N>, played: &[Square]) -> Result<Self, Error> {
        Self::narrow(puzzle, played)
    }
}

impl<M: Mask> Coach<M> {
    /// [`new`](Coach::new) for masks of any width.
    ///
    /// ```
    /// use nqueens::{Puzzle, Step, play::Coach};
    ///
    /// let mut coach = Coach::<u8>::narrow(&Puzzle::<8>::new(8)?, &[])?;
    /// assert!(size_of_val(&coach) <= 64);
    /// assert_eq!(coach.grade(&mut 1000), Step::Found(None));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Coach::new), but [`Error::Size`] for more rows than a mask has bits.
    pub fn narrow<const N: usize>(puzzle: &Puzzle<N>, played: &[Square]) -> Result<Self, Error> {
        check_size(puzzle.n(), M::WIDTH)?;
        let mut player = Puzzle::<N>::new(puzzle.n())?;
        played.iter().try_for_each(|&square| player.place(square))?;
        puzzle.clash().map_or(Ok(()), |clash| Err(Error::Clash(clash)))?;
        let mut coach = Self {
            question: 0,
            stage: 0,
            answer: 0,
            row: 0,
            column: 0,
            lifted: NO_ROW,
            steps: 0,
            puzzle: Grid::BLANK,
            played: M::ZERO_MASKS,
            notes: Notes::NEW,
        };
        coach.restart(puzzle.queens(), puzzle.blocked(), player.queens());
        Ok(coach)
    }

    /// Becomes [`new`](Coach::new), for a valid number of masks of queens, with no copy on the stack.
    /// Either of the other slices may be empty. Tells whether the puzzle's own queens stand safe.
    #[inline(always)]
    pub(crate) fn restart<B: Bits>(&mut self, queens: &[B], blocked: &[B], played: &[B]) -> bool {
        self.question = 0;
        self.puzzle.clear(queens.len());
        for row in 0..queens.len() {
            let mask = |masks: &[B]| masks.get(row).map_or(M::NONE, |mask| M::cut(mask.widen()));
            self.played.as_mut()[row % M::WIDTH] = mask(played) & !mask(queens);
            if !mask(queens).is_empty() {
                self.puzzle.waiting ^= M::bit(row);
            }
        }
        write_allowed(queens, blocked, self.puzzle.rows_mut())
    }

    /// Works for at most `budget` steps on the grade of the puzzle, without the player's queens.
    ///
    /// [`Step::Found`] holds `None` if the puzzle has several solutions, and [`Step::Done`] means
    /// that it has none. Later calls say the same.
    pub fn grade(&mut self, budget: &mut u32) -> Step<Option<Grade>> {
        self.ask(GRADING, DEDUCING);
        while self.stage != ANSWERED {
            if !spend(budget) {
                return Step::Paused;
            }
            self.work_on_grade();
        }
        match self.answer {
            UNSOLVABLE => Step::Done,
            answer => Step::Found(Grade::numbered(answer.into())),
        }
    }

    /// Works for at most `budget` steps on the player's next move.
    ///
    /// If the position can be finished, the move places a queen by the simplest rule that applies.
    /// Otherwise it takes back one of the player's: if one row's are to blame, one of those. So
    /// following the moves always ends in a solution, and then [`Step::Found`] holds `None`.
    /// [`Step::Done`] means that the puzzle itself has no solution. Later calls say the same.
    pub fn next_move(&mut self, budget: &mut u32) -> Step<Option<Move>> {
        self.ask(ADVISING, SEARCHING);
        while self.stage != ANSWERED {
            if !spend(budget) {
                return Step::Paused;
            }
            self.work_on_move();
        }
        let square = Square::new(self.row.into(), self.column.into());
        match self.answer {
            UNSOLVABLE => Step::Done,
            answer => Step::Found(Reason::numbered(answer).map(|reason| Move { square, reason })),
        }
    }

    #[inline(always)]
    fn ask(&mut self, question: u8, stage: u8) {
        if self.question != question {
            (self.question, self.answer, self.lifted) = (question, UNSOLVABLE, NO_ROW);
            self.notes.dice = Dice::ZERO;
            self.begin(stage);
        }
    }

    #[inline(always)]
    fn begin(&mut self, stage: u8) {
        (self.stage, self.steps) = (stage, 0);
        self.notes.restart();
    }

    /// If the rules finish a puzzle, it has one solution. Otherwise a search counts them.
    #[inline(never)]
    fn work_on_grade(&mut self) {
        let mut grid = self.puzzle;
        if self.stage == DEDUCING {
            match self.notes.grade(Rules::Both, &mut grid) {
                None => {}
                Some(Grade::Hard) => self.begin(SEARCHING),
                Some(grade) => (self.answer, self.stage) = (grade as u8, ANSWERED),
            }
            return;
        }
        match self.notes.search(&mut grid) {
            Step::Paused => {}
            Step::Found(()) if self.answer == UNSOLVABLE => self.answer = Grade::Hard as u8,
            Step::Found(()) => (self.answer, self.stage) = (NOTHING, ANSWERED),
            Step::Done => self.stage = ANSWERED,
        }
    }

    #[inline(never)]
    fn work_on_move(&mut self) {
        let mut grid = self.puzzle;
        self.play(&mut grid);
        match self.stage {
            SEARCHING => match self.notes.search(&mut grid) {
                Step::Paused => self.escape_bad_guesses(),
                Step::Found(()) => self.take_solution(&grid),
                Step::Done => self.lift_others(),
            },
            REMOVING => self.choose_removal(&grid),
            PLACING => self.choose_placing(&grid),
            _ => self.look_for_a_rule(&mut grid),
        }
    }

    /// Puts the player's queens on a copy of the puzzle, but for those that are lifted.
    #[inline(always)]
    fn play(&self, grid: &mut Grid<M>) {
        for (row, &queens) in self.played.as_ref()[..grid.n()].iter().enumerate() {
            if self.lifted != ALL_ROWS && self.lifted != row as u8 {
                grid.place(row, queens);
            }
        }
    }

    /// One bad early guess can trap the search, so it starts afresh each time its steps double.
    /// Once the count is full, the search runs to its end.
    #[inline(always)]
    fn escape_bad_guesses(&mut self) {
        self.steps = self.steps.saturating_add(1);
        if self.steps >= FIRST_RESTART && self.steps.is_single() {
            self.notes.restart();
        }
    }

    /// After a search in vain: lifts each played row in turn, then all of them, and then gives up.
    #[inline(always)]
    fn lift_others(&mut self) {
        self.begin(if self.lifted == ALL_ROWS { ANSWERED } else { SEARCHING });
        let played = &self.played.as_ref()[..self.puzzle.n()];
        self.lifted = loop {
            self.lifted = self.lifted.wrapping_add(1);
            match played.get(usize::from(self.lifted)) {
                Some(queens) if queens.is_empty() => {}
                Some(_) => break self.lifted,
                None => break ALL_ROWS,
            }
        };
    }

    #[inline(always)]
    fn take_solution(&mut self, solution: &Grid<M>) {
        self.notes.keep(solution);
        self.stage = if self.lifted == NO_ROW { PLACING } else { REMOVING };
        self.lifted = NO_ROW;
    }

    /// Takes a queen of the solution, for the case that no rule applies.
    #[inline(always)]
    fn choose_placing(&mut self, grid: &Grid<M>) {
        let row = grid.tightest_row().into();
        self.advise(row, self.notes.kept_row(row), Reason::Search);
        self.begin(DEDUCING);
    }

    /// Picks a played queen that the solution lacks; there is one, or the first search would have
    /// found that solution. A queen that visibly clashes is the easiest for the player to give up.
    #[inline(always)]
    fn choose_removal(&mut self, grid: &Grid<M>) {
        for row in (0..grid.n()).rev() {
            let wrong = self.played.as_ref()[row] & !self.notes.kept_row(row);
            if !(wrong & !grid.row(row)).is_empty() {
                self.advise(row, wrong, Reason::Clash);
            } else if !wrong.is_empty() && self.answer != Reason::Clash as u8 {
                self.advise(row, wrong, Reason::DeadEnd);
            }
        }
        self.stage = ANSWERED;
    }

    /// The position has a solution, so a queen that the rules force is a right move.
    #[inline(always)]
    fn look_for_a_rule(&mut self, grid: &mut Grid<M>) {
        let Some(outlook) = self.notes.apply(Rules::UntilForced, grid) else { return };
        match outlook {
            Outlook::Forced(row, queen) => {
                let reason = match (self.notes.has_struck(), grid.row(row.into()) == queen) {
                    (false, true) => Reason::Row,
                    (false, false) => Reason::Column,
                    (true, true) => Reason::StruckRow,
                    (true, false) => Reason::StruckColumn,
                };
                self.advise(row.into(), queen, reason);
            }
            Outlook::Finished => self.answer = NOTHING,
            Outlook::Stuck | Outlook::Dead => {}
        }
        self.stage = ANSWERED;
    }

    #[inline(never)]
    fn advise(&mut self, row: usize, squares: M, reason: Reason) {
        (self.row, self.column, self.answer) = (row as u8, squares.lowest_column(), reason as u8);
    }
}

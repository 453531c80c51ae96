//! A puzzle's grade, and a player's next move.

mod advice;
pub(super) mod exact;

use super::explanation::Explanation;
use super::grid::{Grade, Grid};
use super::moves::{Move, Reason};
use super::notes::{Notes, Rules};
use crate::bits::Bits;
use crate::error::check_size;
use crate::puzzle::write_allowed;
use crate::random::Dice;
use crate::step::spend;
use crate::{Error, Job, Mask, Puzzle, Square, Step};

/// Grades a puzzle of up to 32 rows, or gives the next move to a player who has begun on it.
///
/// The answers depend only on the position, not on the platform, the mask or the budgets. A step is
/// as for a [`Maker`](super::Maker::step). Switching between grade and move restarts the work.
///
/// Its search needs no workspace, and suits boards of up to about 12 rows and a maker's puzzles. On
/// a larger board it can take millions of steps to see that a position has no solution. An
/// [`ExactCoach`](super::ExactCoach) sees it far sooner.
///
/// ```
/// use nqueens::play::{Coach, Grade, Move, Reason};
/// use nqueens::{Job, Puzzle, Square, Step};
///
/// let mut puzzle = Puzzle::<4>::new(4)?;
/// puzzle.place(Square::new(0, 1))?;
/// let square = Square::new(2, 2);
/// let mut coach = Coach::new(&puzzle, &[square])?;
/// assert_eq!(coach.grade(&mut 100), Step::Found(Some(Grade::Easy)));
/// let advice = Move { square, reason: Reason::DeadEnd };
/// assert_eq!(coach.wait()?, Some(Some(advice)));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct Coach<M: Mask = u32> {
    /// The question in hand: [`GRADING`], [`ADVISING`], [`ADVISING_EXACTLY`] or none.
    question: u8,
    /// How far the work on it has got.
    stage: u8,
    /// A [`Grade`] or a [`Reason`] as a number, or [`NOTHING`] or [`UNSOLVABLE`].
    answer: u8,
    /// The move's square.
    row: u8,
    column: u8,
    /// For a move, the row whose played queens the search omits, or [`NO_ROW`] or [`ALL_ROWS`].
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
const ADVISING_EXACTLY: u8 = 3;

// A grade is DEDUCING, then SEARCHING if the rules fail. A move is SEARCHING, then either REMOVING,
// or PLACING (take a queen of the solution) and DEDUCING (prefer one that a rule forces).
const DEDUCING: u8 = 0;
const SEARCHING: u8 = 1;
const REMOVING: u8 = 2;
const PLACING: u8 = 3;
const ANSWERED: u8 = 4;
/// The exact solver has taken the search over.
const SOLVING: u8 = 5;

/// There is no grade, as the puzzle has several solutions; or no move, as it is solved.
const NOTHING: u8 = u8::MAX;
const UNSOLVABLE: u8 = u8::MAX - 1;

const NO_ROW: u8 = u8::MAX;
const ALL_ROWS: u8 = u8::MAX - 1;

impl Coach {
    /// A coach for a puzzle on which the player has put these queens, right or wrong. A square that
    /// holds one of the puzzle's own queens is ignored.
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
            lifted: 0,
            steps: 0,
            puzzle: Grid::BLANK,
            played: M::ZERO_MASKS,
            notes: Notes::NEW,
        };
        coach.start(puzzle.queens(), puzzle.blocked(), player.queens());
        Ok(coach)
    }

    /// [`new`](Coach::new) in place of a coach that is all zeros. `queens` must have a valid
    /// length; the other slices may be empty. Returns false if one of the puzzle's own queens is
    /// attacked or on a blocked square.
    #[inline(always)]
    pub(crate) fn start<B: Bits>(&mut self, queens: &[B], blocked: &[B], played: &[B]) -> bool {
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
    /// Otherwise it takes one back, from a single row at fault if there is such a row. So following
    /// the moves always ends in a solution, and then [`Step::Found`] holds `None`. [`Step::Done`]
    /// means that the puzzle itself has no solution. Later calls say the same.
    pub fn next_move(&mut self, budget: &mut u32) -> Step<Option<Move>> {
        self.ask(ADVISING, SEARCHING);
        while self.stage != ANSWERED {
            if !spend(budget) {
                return Step::Paused;
            }
            self.work_on_move();
        }
        self.advice()
    }

    /// The strikes behind the move that [`next_move`](Self::next_move) has found.
    ///
    /// # Errors
    /// [`Error::State`] if it has not finished, or the grade has been asked for since.
    pub fn explain(&self) -> Result<Explanation<M>, Error> {
        if !self.has_advised() {
            return Err(Error::State);
        }
        let mut explanation = Explanation::BLANK;
        self.start_explaining(&mut explanation);
        Ok(explanation)
    }

    pub(crate) fn has_advised(&self) -> bool {
        matches!(self.question, ADVISING | ADVISING_EXACTLY) && self.stage == ANSWERED
    }

    /// [`explain`](Self::explain) for a coach that has advised, in place of one that is all zeros.
    pub(crate) fn start_explaining(&self, explanation: &mut Explanation<M>) {
        explanation.start(self.answer, (self.row, M::bit(self.column.into())), |position| {
            *position = self.puzzle;
            // The move's row holds no queen, or just the one to take back.
            self.play(position, self.row);
        });
    }

    /// The result of the work on a move.
    #[inline(always)]
    fn advice(&self) -> Step<Option<Move>> {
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
}

/// The job is the [next move](Coach::next_move).
impl<M: Mask> Job for Coach<M> {
    type Output = Option<Move>;

    fn poll(&mut self, budget: &mut u32) -> Result<Step<Self::Output>, Error> {
        Ok(self.next_move(budget))
    }
}

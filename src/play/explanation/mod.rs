//! The strikes behind a move.
//!
//! The coach strikes whatever it can until a queen is forced, but the move needs few of those
//! strikes. So they are run again, leaving out each square in turn. If the move is still forced,
//! only the squares of that run are kept. A needed square stays needed when others go, so one pass
//! is enough. A last run gives the kept strikes to the caller.

mod chain;
pub(super) mod trials;

use self::trials::Pass;
use super::grid::{Grid, Struck};
use super::moves::{Line, Reason, Strike};
use crate::step::spend;
use crate::{Error, Job, Mask, Square, Step};

// The stages are plain numbers, not an enum, because C may hand back any bits.
/// It strikes whatever it can.
const FIRST_RUN: u8 = 0;
/// It strikes again, but leaves one square out, to see whether that one is needed.
const SPARING: u8 = 1;
/// It gives the kept strikes to the caller.
const TELLING: u8 = 2;
const TOLD: u8 = 3;

/// The strikes that force a move, in order. [`Coach::explain`](super::Coach::explain) makes it.
///
/// Each strike is valid once those before it are made. Together they leave only the move's square
/// open in its row or column, and all are needed. Only a move with reason
/// [`Reason::StruckRow`] or [`Reason::StruckColumn`] has any. [`with_trials`](Self::with_trials)
/// explains more moves.
///
/// ```
/// use nqueens::play::{Coach, Line, Strike};
/// use nqueens::{Job, Puzzle, Square};
///
/// let mut puzzle = Puzzle::<4>::new(4)?;
/// puzzle.block(Square::new(0, 1))?;
/// let mut coach = Coach::new(&puzzle, &[])?;
/// coach.wait()?;
/// for strike in coach.explain()? {
///     let Strike { square, empties } = strike?;
///     match empties {
///         Line::Row(row) => println!("a queen at {square} leaves row {row} empty"),
///         Line::Column(column) => println!("a queen at {square} leaves column {column} empty"),
///     }
/// }
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct Explanation<M: Mask = u32> {
    stage: u8,
    /// The coach's [`Reason`] as a number. Any other number means that it had no move.
    answer: u8,
    /// The move's row.
    row: u8,
    /// Not 0 if the move is forced by its column.
    is_by_column: u8,
    /// The square that this run leaves out.
    spared_row: u8,
    spared: M,
    /// The move's square.
    queen: M,
    pass: Pass<M>,
    /// The position without the move's queen, and the same with the strikes of this run.
    position: Grid<M>,
    grid: Grid<M>,
    /// The squares that may be struck, and those of them that no run has left out yet.
    needed: M::Masks,
    untried: M::Masks,
}

impl<M: Mask> Explanation<M> {
    /// All zeros. It still needs [`start`](Self::start).
    pub(super) const BLANK: Self = Self {
        stage: FIRST_RUN,
        answer: 0,
        row: 0,
        is_by_column: 0,
        spared_row: 0,
        spared: M::NONE,
        queen: M::NONE,
        pass: Pass::START,
        position: Grid::BLANK,
        grid: Grid::BLANK,
        needed: M::ZERO_MASKS,
        untried: M::ZERO_MASKS,
    };

    /// Starts a [`BLANK`](Self::BLANK) on a coach's answer. `lay_out` writes the position.
    pub(super) fn start(
        &mut self,
        answer: u8,
        (row, queen): (u8, M),
        lay_out: impl FnOnce(&mut Grid<M>),
    ) {
        (self.answer, self.row, self.queen) = (answer, row, queen);
        self.is_by_column = (answer == Reason::StruckColumn as u8).into();
        self.needed.as_mut().fill(M::ALL);
        self.untried.as_mut().fill(M::ALL);
        lay_out(&mut self.position);
        self.grid = self.position;
    }

    /// Makes it give no more strikes.
    fn clear(&mut self) {
        self.stage = TOLD;
    }

    /// Whether the second rule has strikes for this move.
    fn is_by_rule(&self) -> bool {
        self.answer == Reason::StruckRow as u8 || self.answer == Reason::StruckColumn as u8
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        if self.is_by_column == 0 {
            return self.grid.row(self.row.into()) == self.queen;
        }
        self.grid.rows().iter().filter(|&&open| !(open & self.queen).is_empty()).count() == 1
    }

    /// Strikes the first square that the second rule and this run both allow.
    #[inline(always)]
    fn strike_one(&mut self) -> Option<Strike> {
        let mut strike = None;
        self.grid.sweep(|grid, Struck { row, squares, line }| {
            let allowed = strikable(&self.needed, (self.spared_row, self.spared), row);
            let square = (squares & allowed).lowest_bit();
            if square.is_empty() {
                return false;
            }
            *grid.row_mut(row) ^= square;
            let empties = match line.checked_sub(grid.n()) {
                None => Line::Row(line as u32),
                Some(column) => Line::Column(column as u32),
            };
            let square = Square::new(row as u32, square.lowest_column().into());
            strike = Some(Strike { square, empties });
            true
        });
        strike
    }

    /// Goes on from a run that has forced the move, or that can strike no more.
    #[inline(always)]
    fn end_run(&mut self, is_forced: bool) -> Result<(), Error> {
        match (self.stage, is_forced) {
            (TELLING, true) => self.stage = TOLD,
            (_, true) => {
                self.keep_just_the_struck();
                self.begin_run();
            }
            (SPARING, false) => self.begin_run(),
            (_, false) => return Err(Error::Internal),
        }
        Ok(())
    }

    #[inline(always)]
    fn keep_just_the_struck(&mut self) {
        let masks = self.needed.as_mut().iter_mut().zip(self.untried.as_mut());
        for (row, (needed, untried)) in masks.enumerate() {
            *needed = self.position.row(row) ^ self.grid.row(row);
            *untried &= *needed;
        }
    }

    /// Starts a run without the next square that has not been left out, or else the last run.
    #[inline(always)]
    fn begin_run(&mut self) {
        (self.stage, self.spared) = (TELLING, M::NONE);
        let mut rows = self.untried.as_mut().iter_mut().enumerate();
        if let Some((row, untried)) = rows.find(|(_, untried)| !untried.is_empty()) {
            (self.stage, self.spared_row, self.spared) = (SPARING, row as u8, untried.lowest_bit());
            *untried ^= self.spared;
        }
        self.grid = self.position;
    }
}

/// The squares of a row that a run may strike: the needed ones, but for the one left out.
#[inline(always)]
fn strikable<M: Mask>(needed: &M::Masks, (spared_row, spared): (u8, M), row: usize) -> M {
    needed.as_ref()[row % M::WIDTH] & !(if row == spared_row.into() { spared } else { M::NONE })
}

/// A step checks each line once for a square to strike. Nearly all precede the first strike.
impl<M: Mask> Job for Explanation<M> {
    type Output = Strike;

    // Trials call this too. Inlining keeps that from costing flash where they are not used.
    #[inline(always)]
    fn poll(&mut self, budget: &mut u32) -> Result<Step<Strike>, Error> {
        while self.stage != TOLD && self.is_by_rule() {
            if !spend(budget) {
                return Ok(Step::Paused);
            }
            let is_forced = self.is_forced();
            match if is_forced { None } else { self.strike_one() } {
                Some(strike) if self.stage == TELLING => return Ok(Step::Found(strike)),
                Some(_) => {}
                None => self.end_run(is_forced)?,
            }
        }
        Ok(Step::Done)
    }
}

/// It ends after an error.
impl<M: Mask> Iterator for Explanation<M> {
    type Item = Result<Strike, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.wait().inspect_err(|_| self.clear()).transpose()
    }
}

impl<M: Mask> core::iter::FusedIterator for Explanation<M> {}

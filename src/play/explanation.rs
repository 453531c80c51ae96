//! The strikes behind a move.
//!
//! The coach strikes whatever it can until a queen is forced, but the move needs few of those
//! strikes. So they are run again, leaving out each square in turn. If the move is still forced,
//! only the squares of that run are kept. A needed square stays needed when others go, so one pass
//! is enough. A last run gives the kept strikes to the caller.

use super::grid::{Grid, Struck};
use super::moves::{Line, Strike};
use crate::step::spend;
use crate::{Error, Job, Mask, Square, Step};

// The stages are plain numbers, not an enum, because C may hand back any bits.
/// It strikes whatever it can, as the coach did.
const REPLAYING: u8 = 0;
/// It strikes again, but never the square on trial, to see whether that one is needed.
const TRYING: u8 = 1;
/// It gives the kept strikes to the caller.
const TELLING: u8 = 2;
const TOLD: u8 = 3;

/// The strikes that force a move, in order. [`Coach::explain`](super::Coach::explain) makes it.
///
/// Each strike is valid once those before it are made. Together they leave only the move's square
/// open in its row or column, and all are needed. Only a move with reason
/// [`StruckRow`](super::Reason::StruckRow) or [`StruckColumn`](super::Reason::StruckColumn) has
/// any.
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
    /// The move's row.
    row: u8,
    /// Not 0 if the move is forced by its column.
    is_by_column: u8,
    /// The square on trial.
    trial_row: u8,
    trial: M,
    /// The move's square.
    queen: M,
    /// The position, and the same with the strikes of this run.
    position: Grid<M>,
    grid: Grid<M>,
    /// The squares that may be struck, and those of them that have not been on trial.
    needed: M::Masks,
    untried: M::Masks,
}

impl<M: Mask> Explanation<M> {
    /// An explanation that has no strikes.
    pub(super) const EMPTY: Self = Self {
        stage: TOLD,
        row: 0,
        is_by_column: 0,
        trial_row: 0,
        trial: M::NONE,
        queen: M::NONE,
        position: Grid::BLANK,
        grid: Grid::BLANK,
        needed: M::ZERO_MASKS,
        untried: M::ZERO_MASKS,
    };

    /// Starts on a move, with no copy on the stack. `lay_out` writes the position.
    pub(super) fn restart(
        &mut self,
        (row, queen): (u8, M),
        is_by_column: bool,
        lay_out: impl FnOnce(&mut Grid<M>),
    ) {
        (self.stage, self.trial_row, self.trial) = (REPLAYING, 0, M::NONE);
        (self.row, self.queen, self.is_by_column) = (row, queen, is_by_column.into());
        self.needed.as_mut().fill(M::ALL);
        self.untried.as_mut().fill(M::ALL);
        lay_out(&mut self.position);
        self.grid = self.position;
    }

    /// Empties the explanation in place, so that it gives no more strikes.
    pub(super) fn clear(&mut self) {
        self.stage = TOLD;
    }

    fn is_forced(&self) -> bool {
        if self.is_by_column == 0 {
            return self.grid.row(self.row.into()) == self.queen;
        }
        self.grid.rows().iter().filter(|&&open| !(open & self.queen).is_empty()).count() == 1
    }

    /// Strikes the first square that is needed and not on trial.
    fn strike_one(&mut self) -> Option<Strike> {
        let mut strike = None;
        self.grid.sweep(|grid, Struck { row, squares, line }| {
            let barred = if row == usize::from(self.trial_row) { self.trial } else { M::NONE };
            let square = (squares & self.needed.as_ref()[row % M::WIDTH] & !barred).lowest_bit();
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

    fn keep_just_the_struck(&mut self) {
        let masks = self.needed.as_mut().iter_mut().zip(self.untried.as_mut());
        for (row, (needed, untried)) in masks.enumerate() {
            *needed = self.position.row(row) ^ self.grid.row(row);
            *untried &= *needed;
        }
    }

    /// Starts a run without the next square that has not been tried, or else the last run.
    fn begin_trial(&mut self) {
        (self.stage, self.trial) = (TELLING, M::NONE);
        let mut rows = self.untried.as_mut().iter_mut().enumerate();
        if let Some((row, untried)) = rows.find(|(_, untried)| !untried.is_empty()) {
            (self.stage, self.trial_row, self.trial) = (TRYING, row as u8, untried.lowest_bit());
            *untried ^= self.trial;
        }
        self.grid = self.position;
    }
}

/// A step checks each line once for a square to strike. Nearly all precede the first strike.
impl<M: Mask> Job for Explanation<M> {
    type Output = Strike;

    fn poll(&mut self, budget: &mut u32) -> Result<Step<Strike>, Error> {
        while self.stage != TOLD {
            if !spend(budget) {
                return Ok(Step::Paused);
            }
            let is_forced = self.is_forced();
            let strike = if is_forced { None } else { self.strike_one() };
            match (self.stage, strike) {
                (TELLING, Some(strike)) => return Ok(Step::Found(strike)),
                (_, Some(_)) => {}
                (TELLING, None) if is_forced => self.stage = TOLD,
                (_, None) if is_forced => {
                    self.keep_just_the_struck();
                    self.begin_trial();
                }
                (TRYING, None) => self.begin_trial(),
                (_, None) => return Err(Error::Internal),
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

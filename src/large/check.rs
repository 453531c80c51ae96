//! Finding two queens that attack each other, in linear time.

use super::lines::Lines;
use super::prefetch::LOOKAHEAD;
use super::{MAX_SIZE, OPEN};
use crate::error::{Error, check_size};
use crate::step::spend;
use crate::{Clash, Square, Step};

/// The words of workspace that a [`Check`] needs for n rows: about 6 bits a row.
pub const fn check_words(n: usize) -> usize {
    Lines::words_for(n)
}

/// Checks that no two queens of a large board attack each other.
///
/// ```
/// use nqueens::large::{Check, check_words};
/// use nqueens::{Clash, Error, Square};
///
/// let mut workspace = [0; check_words(4)];
/// assert_eq!(Check::new(&[1, 3, 0, 2], &mut workspace)?.finish(), Ok(()));
///
/// let clash = Clash { first: Square::new(1, 3), second: Square::new(2, 2) };
/// assert_eq!(Check::new(&[1, 3, 2, 0], &mut workspace)?.finish(), Err(Error::Clash(clash)));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Debug)]
pub struct Check<'a> {
    marking: Marking,
    columns: &'a [u32],
    workspace: &'a mut [u64],
}

impl<'a> Check<'a> {
    /// A check of the board with row r's queen in `columns[r]`. [`OPEN`] is off the board.
    ///
    /// # Errors
    /// [`Error::Size`] unless there are 1 to [`MAX_SIZE`] rows; [`Error::Workspace`] for fewer
    /// words than [`check_words`].
    pub fn new(columns: &'a [u32], workspace: &'a mut [u64]) -> Result<Self, Error> {
        check_size(columns.len(), MAX_SIZE)?;
        let needed = check_words(columns.len());
        let workspace = workspace.get_mut(..needed).ok_or(Error::Workspace { needed })?;
        Ok(Self { marking: Marking::NEW, columns, workspace })
    }

    /// Works for at most `budget` steps, each of which looks at one queen or clears one word.
    /// [`Step::Found`] means that no two queens clash. It never gives [`Step::Done`].
    ///
    /// # Errors
    /// For the first queen at fault, [`Error::OffBoard`], or [`Error::Clash`] with the first of
    /// its attackers. Later calls say the same.
    pub fn step(&mut self, budget: &mut u32) -> Result<Step<()>, Error> {
        let mut lines = Lines::new(self.columns.len(), self.workspace);
        self.marking.advance(budget, self.columns, OpenRows::Refused, &mut lines)
    }

    /// [`step`](Self::step) to the end.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn finish(&mut self) -> Result<(), Error> {
        while self.step(&mut { u32::MAX })? == Step::Paused {}
        Ok(())
    }
}

/// Each of `queens` that an earlier one attacks, in linear time. Unlike [`Check`], it takes any
/// squares in any order, and goes on past a clash. One that is off the board counts as attacked.
///
/// ```
/// use nqueens::Square;
/// use nqueens::large::{attacked_queens, check_words};
///
/// let queens = [Square::new(0, 1), Square::new(0, 3), Square::new(2, 0), Square::new(3, 3)];
/// assert!(attacked_queens(4, queens, [0; check_words(4)])?.eq([queens[1], queens[3]]));
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// As for [`Check::new`].
pub fn attacked_queens(
    n: usize,
    queens: impl IntoIterator<Item = Square>,
    mut workspace: impl AsMut<[u64]>,
) -> Result<impl Iterator<Item = Square>, Error> {
    check_size(n, MAX_SIZE)?;
    let needed = check_words(n);
    workspace.as_mut().get_mut(..needed).ok_or(Error::Workspace { needed })?.fill(0);
    Ok(queens.into_iter().filter(move |&queen| {
        let mut lines = Lines::new(n, workspace.as_mut());
        queen.row >= lines.n || queen.column >= lines.n || lines.occupy(queen)
    }))
}

/// Whether a row may be [`OPEN`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OpenRows {
    Allowed,
    Refused,
}

/// Clears the lines, then marks each queen's. A queen on a marked line starts a hunt for the other.
#[derive(Clone, Debug)]
pub(crate) struct Marking {
    cleared: u32,
    /// The queens before this one are marked.
    next: u32,
    /// The queens before this one do not attack `next`.
    attacker: u32,
    pub(super) open_rows: u32,
}

impl Marking {
    pub(super) const NEW: Self = Self { cleared: 0, next: 0, attacker: 0, open_rows: 0 };

    pub(super) fn advance(
        &mut self,
        budget: &mut u32,
        columns: &[u32],
        open_rows: OpenRows,
        lines: &mut Lines,
    ) -> Result<Step<()>, Error> {
        let queen_in = |row: u32| columns.get(row as usize).map(|&column| Square::new(row, column));
        while let Some(queen) = queen_in(self.next) {
            if !spend(budget) {
                return Ok(Step::Paused);
            }
            if lines.clear_word(self.cleared) {
                self.cleared += 1;
            } else if queen.column == OPEN && open_rows == OpenRows::Allowed {
                self.open_rows = self.open_rows.wrapping_add(1);
                self.next += 1;
            } else if queen.column >= lines.n {
                return Err(Error::OffBoard(queen));
            } else if lines.occupy(queen) {
                // Its lines stay set, so the hunt goes on in the next step.
                let other = queen_in(self.attacker).filter(|other| other.row < queen.row);
                let other = other.ok_or(Error::Internal)?;
                if other.column != OPEN && other.attacks(queen) {
                    return Err(Error::Clash(Clash { first: other, second: queen }));
                }
                self.attacker += 1;
            } else {
                if let Some(later) = queen_in(self.next.wrapping_add(LOOKAHEAD)) {
                    lines.prefetch_column(later.column);
                    lines.prefetch_diagonals(later);
                }
                self.next += 1;
            }
        }
        lines.soundness().map(Step::Found)
    }
}

//! Finding two queens that attack each other, in linear time.

use super::lines::LOOKAHEAD;
use super::lines::TakenLines;
use super::{MAX_SIZE, OPEN};
use crate::error::{Error, check_size};
use crate::step::spend;
use crate::{Clash, Job, Square, Step};

/// Checks that no two queens of a large board attack each other.
///
/// As a [`Job`] it finds `()` for a solution, and never gives [`Step::Done`]. For the first queen
/// at fault it fails with [`Error::OffBoard`], or with [`Error::Clash`] and the first of its
/// attackers. Later calls say the same. A step looks at one queen or clears one word.
///
/// ```
/// use nqueens::large::{Check, check_words};
/// use nqueens::{Clash, Error, Job, Square};
///
/// let mut workspace = [0; check_words(4)];
/// assert_eq!(Check::new(&[1, 3, 0, 2], &mut workspace)?.wait(), Ok(Some(())));
///
/// let clash = Clash { first: Square::new(1, 3), second: Square::new(2, 2) };
/// assert_eq!(Check::new(&[1, 3, 2, 0], &mut workspace)?.wait(), Err(Error::Clash(clash)));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Debug)]
pub struct Check<'a> {
    marking: Marking,
    columns: &'a [u32],
    workspace: &'a mut [u64],
}

impl<'a> Check<'a> {
    /// A check of the board with row r's queen in `columns[r]`. [`OPEN`] counts as off the board.
    ///
    /// # Errors
    /// [`Error::Size`] unless there are 1 to [`MAX_SIZE`] rows; [`Error::Workspace`] for fewer
    /// words than [`check_words`](super::check_words).
    pub fn new(columns: &'a [u32], workspace: &'a mut [u64]) -> Result<Self, Error> {
        check_size(columns.len(), MAX_SIZE)?;
        TakenLines::split(columns.len(), workspace)?;
        Ok(Self { marking: Marking::default(), columns, workspace })
    }
}

impl Job for Check<'_> {
    type Output = ();

    fn poll(&mut self, budget: &mut u32) -> Result<Step<()>, Error> {
        self.marking.advance(budget, self.columns, OpenRows::Refused, self.workspace)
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
    TakenLines::split(n, workspace.as_mut())?.0.words.fill(0);
    Ok(queens.into_iter().filter(move |&queen| {
        let Ok((mut lines, _)) = TakenLines::split(n, workspace.as_mut()) else { return true };
        queen.row >= lines.n || queen.column >= lines.n || lines.occupy(queen)
    }))
}

/// Whether a row may be [`OPEN`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OpenRows {
    Allowed,
    Refused,
}

/// Clears the lines, then marks each queen's. If one is already marked, it looks for the attacker.
#[derive(Clone, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(crate) struct Marking {
    /// How many words have been cleared.
    cleared: u32,
    /// The queens before this one are marked.
    next: u32,
    /// The queens before this one do not attack `next`.
    attacker: u32,
    pub(super) open_rows: u32,
}

impl Marking {
    pub(crate) fn advance(
        &mut self,
        budget: &mut u32,
        columns: &[u32],
        open_rows: OpenRows,
        workspace: &mut [u64],
    ) -> Result<Step<()>, Error> {
        let (mut lines, _) = TakenLines::split(columns.len(), workspace)?;
        let queen_in = |row: u32| columns.get(row as usize).map(|&column| Square::new(row, column));
        while let Some(queen) = queen_in(self.next) {
            if !spend(budget) {
                return Ok(Step::Paused);
            }
            if let Some(word) = lines.words.get_mut(self.cleared as usize) {
                (*word, self.cleared) = (0, self.cleared + 1);
            } else if queen.column == OPEN && open_rows == OpenRows::Allowed {
                self.open_rows = self.open_rows.wrapping_add(1);
                self.next += 1;
            } else if queen.column >= lines.n {
                return Err(Error::OffBoard(queen));
            } else if lines.occupy(queen) {
                // Its lines stay marked, so the next step comes here again, to try the next row.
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
        Ok(Step::Found(()))
    }
}

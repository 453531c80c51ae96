//! A board with one queen in each row, and the check that it is a solution.

use core::fmt;

use crate::error::{Error, check_size};

/// The largest n of a [`Board`] or a [`Puzzle`](crate::Puzzle): a row's mask is a `u64`.
pub const MAX_BOARD_SIZE: usize = 64;

/// A square of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Square {
    /// The row, from 0 at the top.
    pub row: u32,
    /// The column, from 0 at the left.
    pub column: u32,
}

impl Square {
    /// The square in this row and column.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// Whether the two squares share a row, a column or a diagonal.
    ///
    /// ```
    /// use nqueens::Square;
    ///
    /// assert!(Square::new(0, 2).attacks(Square::new(2, 0)));
    /// assert!(!Square::new(0, 2).attacks(Square::new(2, 1)));
    /// ```
    pub const fn attacks(self, other: Self) -> bool {
        let rows = self.row.abs_diff(other.row);
        let columns = self.column.abs_diff(other.column);
        rows == 0 || columns == 0 || rows == columns
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}

/// Two queens that attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    /// The queen that comes first in reading order.
    pub first: Square,
    /// The other queen.
    pub second: Square,
}

impl Clash {
    /// The first queen that an earlier one `attacks`, with the first of its attackers.
    ///
    /// It compares every pair, and so needs no memory. [`crate::large`] takes linear time.
    pub(crate) fn first_among<Queens: Iterator<Item = Square>>(
        queens: impl Fn() -> Queens,
        attacks: impl Fn(Square, Square) -> bool,
    ) -> Option<Self> {
        queens().enumerate().find_map(|(index, second)| {
            let first = queens().take(index).find(|&first| attacks(first, second))?;
            Some(Self { first, second })
        })
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second } = self;
        write!(f, "the queens at {first} and {second} attack each other")
    }
}

/// One queen in each row of a board of at most `N` rows. It takes `N + 1` bytes.
///
/// The queens may attack each other; [`check`](Self::check) tells. Boards of one size
/// compare in lexicographic order of their columns.
///
/// ```
/// let board = nqueens::Board::<8>::from_columns(&[1, 3, 0, 2])?;
/// assert_eq!(board.n(), 4);
/// assert_eq!(board.check(), Ok(()));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board<const N: usize> {
    n: u8,
    /// Zero past `n`, so that the derived comparisons are right.
    columns: [u8; N],
}

impl<const N: usize> Board<N> {
    /// The board with row r's queen in `columns[r]`.
    ///
    /// # Errors
    /// [`Error::Size`] for no rows or more than `N`; [`Error::OffBoard`] for too large a column.
    pub fn from_columns(columns: &[u8]) -> Result<Self, Error> {
        check_size(columns.len(), N)?;
        check_on_board(columns)?;
        Ok(Self::filled(columns.len(), |own| own.copy_from_slice(columns)))
    }

    /// A board of `n <= N` rows whose columns `fill` writes.
    pub(crate) fn filled(n: usize, fill: impl FnOnce(&mut [u8])) -> Self {
        const { assert!(N >= 1 && N <= MAX_BOARD_SIZE, "N must be from 1 to 64") };
        let n = n.min(N);
        let mut columns = [0; N];
        fill(&mut columns[..n]);
        Self { n: n as u8, columns }
    }

    /// The board of the first `n <= N` of these columns. Copying them all and clearing the excess
    /// takes a few vector instructions, where a copy of n bytes is a call.
    #[inline]
    pub(crate) fn cut_from<const WIDTH: usize>(padded: &[u8; WIDTH], n: usize) -> Self {
        let (n, mut columns) = (n.min(N) as u8, [0; N]);
        for ((own, &column), row) in columns.iter_mut().zip(padded).zip(0..) {
            *own = if row < n { column } else { 0 };
        }
        Self { n, columns }
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        usize::from(self.n).min(N)
    }

    /// The column of each row's queen.
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.n()]
    }

    /// Whether the board is a solution.
    ///
    /// # Errors
    /// [`Error::Clash`], as [`check`] gives it.
    pub fn check(&self) -> Result<(), Error> {
        check(self.columns())
    }
}

impl<const N: usize> fmt::Debug for Board<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.columns()).finish()
    }
}

/// Whether the queens in these columns, one for each row, form a solution.
///
/// ```
/// use nqueens::{Clash, Error, Square};
///
/// let clash = Clash { first: Square::new(1, 3), second: Square::new(2, 2) };
/// assert_eq!(nqueens::check(&[1, 3, 2, 0]), Err(Error::Clash(clash)));
/// ```
///
/// # Errors
/// [`Error::Clash`] names the first queen that an earlier one attacks, and the first of its
/// attackers. [`Error::Size`] and [`Error::OffBoard`] mean a bad length or column.
pub fn check(columns: &[u8]) -> Result<(), Error> {
    check_lines(columns, true)
}

/// [`check_on_board`], and also refuses a column that comes twice.
pub(crate) fn check_permutation(columns: &[u8]) -> Result<(), Error> {
    check_lines(columns, false)
}

fn check_lines(columns: &[u8], diagonals: bool) -> Result<(), Error> {
    check_on_board(columns)?;
    let attacks = |first: Square, second: Square| {
        first.attacks(second) && (diagonals || first.column == second.column)
    };
    Clash::first_among(|| queens(columns), attacks).map_or(Ok(()), |clash| Err(Error::Clash(clash)))
}

/// Refuses a list of columns that is empty or too long, or that has one past the edge.
#[inline]
pub(crate) fn check_on_board(columns: &[u8]) -> Result<(), Error> {
    check_size(columns.len(), MAX_BOARD_SIZE)?;
    match queens(columns).find(|queen| queen.column as usize >= columns.len()) {
        Some(queen) => Err(Error::OffBoard(queen)),
        None => Ok(()),
    }
}

fn queens(columns: &[u8]) -> impl Iterator<Item = Square> {
    let square = |(row, &column): (usize, &u8)| Square::new(row as u32, column.into());
    columns.iter().enumerate().map(square)
}

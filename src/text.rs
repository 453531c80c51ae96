//! The grid of `Q` and `.`, written and read.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::board::check_on_board;
use crate::error::check_size;
use crate::{Board, Error};

const QUEEN: u8 = b'Q';
const EMPTY: u8 = b'.';

/// The bytes in a grid of n rows: n squares and a line feed for each.
pub const fn render_size(n: usize) -> usize {
    n.saturating_mul(n.saturating_add(1))
}

/// Writes the grid for these columns to the start of `text`, and returns its length.
///
/// ```
/// let mut text = [0; nqueens::render_size(2)];
/// assert_eq!(nqueens::render(&[1, 0], &mut text), Ok(6));
/// assert_eq!(&text, b".Q\nQ.\n");
/// ```
///
/// # Errors
/// [`Error::Buffer`] if `text` is shorter than [`render_size`]; [`Error::Size`] and
/// [`Error::OffBoard`] if the columns are no board.
#[inline]
pub fn render(columns: &[u8], text: &mut [u8]) -> Result<usize, Error> {
    check_on_board(columns)?;
    let n = columns.len();
    let needed = render_size(n);
    let mut bytes = text.get_mut(..needed).ok_or(Error::Buffer { needed })?.iter_mut();
    for &queen in columns {
        for (column, byte) in (0..n + 1).zip(&mut bytes) {
            *byte = if column == n { b'\n' } else { symbol(column, queen) };
        }
    }
    Ok(needed)
}

fn symbol(column: usize, queen: u8) -> u8 {
    if column == usize::from(queen) { QUEEN } else { EMPTY }
}

impl<const N: usize> Board<N> {
    /// Each row as a string of `Q` and `.`, rendered when it is asked for.
    ///
    /// ```
    /// let board = nqueens::Board::<2>::from_columns(&[1, 0])?;
    /// assert!(board.rows().eq([".Q", "Q."]));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn rows(&self) -> impl Iterator<Item = heapless::String<N>> {
        let row = |&queen| (0..self.n()).map(|column| char::from(symbol(column, queen))).collect();
        self.columns().iter().map(row)
    }

    /// The whole grid as one string, with a line feed after each row.
    ///
    /// ```
    /// let board = nqueens::Board::<2>::from_columns(&[1, 0])?;
    /// assert_eq!(board.render::<6>()?, ".Q\nQ.\n");
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Buffer`] if `CAPACITY` is less than [`render_size`].
    pub fn render<const CAPACITY: usize>(&self) -> Result<heapless::String<CAPACITY>, Error> {
        let mut text = heapless::String::new();
        write!(text, "{self}").map_err(|_| Error::Buffer { needed: render_size(self.n()) })?;
        Ok(text)
    }
}

/// The grid, with a line feed after each row.
impl<const N: usize> fmt::Display for Board<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}

/// Reads a grid as [`Display`](fmt::Display) writes it. Any white space may part the rows, and
/// a byte-order mark is skipped.
///
/// ```
/// let board: nqueens::Board<8> = ".Q.. ...Q Q... ..Q.".parse()?;
/// assert_eq!(board.columns(), [1, 3, 0, 2]);
/// # Ok::<(), nqueens::Error>(())
/// ```
impl<const N: usize> FromStr for Board<N> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rows = text.trim_start_matches('\u{feff}').split_whitespace();
        let n = rows.clone().count();
        check_size(n, N)?;
        let mut columns = [0; N];
        for ((row, line), column) in rows.enumerate().zip(&mut columns) {
            *column = queen_in(line.as_bytes(), n).ok_or(Error::Grid { row })?;
        }
        Self::from_columns(&columns[..n])
    }
}

/// The column of the queen, if `line` is a well-formed row of n squares.
fn queen_in(line: &[u8], n: usize) -> Option<u8> {
    let queen = line.iter().position(|&byte| byte == QUEEN)? as u8;
    let expected = (0..n).map(|column| symbol(column, queen));
    expected.eq(line.iter().copied()).then_some(queen)
}

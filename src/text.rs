//! Boards and puzzles as grids of `Q`, `.` and `#`, written and read.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::board::check_on_board;
use crate::error::check_size;
use crate::{Board, Error, Puzzle, Square};

const QUEEN: u8 = b'Q';
const EMPTY: u8 = b'.';

/// A puzzle's symbols. The index has 1 for a queen, and 2 for a blocked square.
const PUZZLE_SYMBOLS: [u8; 4] = [EMPTY, QUEEN, b'#', b'!'];

/// The bytes in a grid of n rows: n squares and a line feed for each. C's `NQ_RENDER_SIZE` adds
/// one, for a NUL.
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
    let needed = render_size(columns.len());
    write_grid(columns, text.get_mut(..needed).ok_or(Error::Buffer { needed })?);
    Ok(needed)
}

/// [`render`] for a board that has been checked, and a text that is long enough.
#[inline(always)]
pub(crate) fn write_grid(columns: &[u8], text: &mut [u8]) {
    let (n, mut queens, mut column) = (columns.len() as u8, columns, 0);
    for byte in text {
        let [queen, below @ ..] = queens else { return };
        if column == n {
            (*byte, queens, column) = (b'\n', below, 0);
        } else {
            (*byte, column) = (symbol(column.into(), *queen), column + 1);
        }
    }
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

/// Reads a grid as [`Display`](fmt::Display) writes it. Any ASCII white space may separate the rows,
/// and a byte-order mark is skipped.
///
/// ```
/// let board: nqueens::Board<8> = ".Q.. ...Q Q... ..Q.".parse()?;
/// assert_eq!(board.columns(), [1, 3, 0, 2]);
/// # Ok::<(), nqueens::Error>(())
/// ```
impl<const N: usize> FromStr for Board<N> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_columns(parse(text.as_bytes(), &mut [0; N])?)
    }
}

/// The grid, with a line feed after each row: `Q` for a queen, `#` for a blocked square and `.` for
/// an empty one. A queen on a blocked square is `!`.
impl<const N: usize> fmt::Display for Puzzle<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (queens, blocked) in self.queens().iter().zip(self.blocked()) {
            for column in 0..self.n() {
                let index = (queens >> column & 1) + 2 * (blocked >> column & 1);
                f.write_char(PUZZLE_SYMBOLS[index as usize].into())?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

/// Reads a grid as [`Display`](fmt::Display) writes it. Any ASCII white space may separate the
/// rows, as in `".Q.. .... #... ...."`, but none may come between squares.
impl<const N: usize> FromStr for Puzzle<N> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (n, mut text) = count_rows(text.as_bytes());
        let mut puzzle = Self::new(n)?;
        for row in 0..n {
            let line = next_row(&mut text);
            if line.len() != n {
                return Err(Error::Grid { row });
            }
            for (column, byte) in line.iter().enumerate() {
                let index = PUZZLE_SYMBOLS.iter().position(|symbol| symbol == byte);
                let index = index.ok_or(Error::Grid { row })?;
                let square = Square::new(row as u32, column as u32);
                if index & 1 != 0 {
                    puzzle.place(square)?;
                }
                if index & 2 != 0 {
                    puzzle.block(square)?;
                }
            }
        }
        Ok(puzzle)
    }
}

/// Reads a grid into the start of `columns`, and returns that part.
pub(crate) fn parse<'a>(text: &[u8], columns: &'a mut [u8]) -> Result<&'a [u8], Error> {
    let (n, mut text) = count_rows(text);
    check_size(n, columns.len())?;
    let columns = columns.get_mut(..n).ok_or(Error::Internal)?;
    for (row, column) in columns.iter_mut().enumerate() {
        *column = queen_in(next_row(&mut text), n).ok_or(Error::Grid { row })?;
    }
    Ok(columns)
}

/// The number of rows in a grid, and its text without a byte-order mark.
#[inline(always)]
fn count_rows(text: &[u8]) -> (usize, &[u8]) {
    let text = match text {
        [0xEF, 0xBB, 0xBF, after_mark @ ..] => after_mark,
        _ => text,
    };
    let (mut n, mut uncounted) = (0, text);
    while !next_row(&mut uncounted).is_empty() {
        n += 1;
    }
    (n, text)
}

/// Takes the next run of bytes between white space from `text`. It is empty at the end.
fn next_row<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let start = text.trim_ascii_start();
    let length = start.iter().position(u8::is_ascii_whitespace).unwrap_or(start.len());
    let row;
    (row, *text) = start.split_at_checked(length).unwrap_or_default();
    row
}

/// The column of the queen, if `line` is a well-formed row of n squares.
fn queen_in(line: &[u8], n: usize) -> Option<u8> {
    let queen = line.iter().position(|&byte| byte == QUEEN)? as u8;
    let as_rendered = |(column, &byte)| byte == symbol(column, queen);
    (line.len() == n && line.iter().enumerate().all(as_rendered)).then_some(queen)
}

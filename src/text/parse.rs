//! Reading a board from its grid.

use core::str::FromStr;

use super::{QUEEN, symbol};
use crate::error::check_size;
use crate::{Board, Error};

/// Reads a grid as [`Display`](core::fmt::Display) writes it. Any ASCII white space may separate the rows,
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
pub(super) fn count_rows(text: &[u8]) -> (usize, &[u8]) {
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
pub(super) fn next_row<'a>(text: &mut &'a [u8]) -> &'a [u8] {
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

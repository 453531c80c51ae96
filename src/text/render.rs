//! Writing one board as a grid.

use core::fmt::{self, Write};

use super::layout::{Layout, fill};
use crate::board::check_on_board;
use crate::slot::Slot;
use crate::{Board, Error, MAX_BOARD_SIZE};

/// Every row of every board is a part of this line.
const LINE: &str = concat!(
    "...............................................................",
    "Q",
    "...............................................................",
);

/// The text that `Display` gathers before it writes, since each write is slow. It holds any row.
const GATHERED_BYTES: usize = if cfg!(microcontroller) { MAX_BOARD_SIZE + 1 } else { 512 };

/// The bytes in a grid of n rows: n squares and a line feed for each. C's `NQ_RENDER_SIZE` adds
/// one, for a NUL.
pub const fn render_size(n: usize) -> usize {
    n.saturating_mul(n.saturating_add(1))
}

/// Writes the grid for these columns to the start of `text`, and returns its length. For many
/// boards, [`render_many`](crate::render_many) is faster.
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

/// [`render`] for a board that has been checked, and a text of just its size.
#[inline(always)]
pub(crate) fn write_grid(columns: &[u8], text: &mut [impl Slot<u8>]) {
    fill(text);
    Layout::GRID.mark_board(columns, text);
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
        self.row_texts().map(|row| row.try_into().expect("a row has at most N squares"))
    }

    fn row_texts(&self) -> impl Iterator<Item = &'static str> {
        let row = |&queen| &LINE[MAX_BOARD_SIZE - 1 - usize::from(queen)..][..self.n()];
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
        let mut text = heapless::String::<GATHERED_BYTES>::new();
        for row in self.row_texts() {
            if text.len() + row.len() >= GATHERED_BYTES {
                f.write_str(&text)?;
                text.clear();
            }
            text.write_str(row)?;
            text.write_char('\n')?;
        }
        f.write_str(&text)
    }
}

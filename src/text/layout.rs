//! Many boards as text, with any punctuation around their rows.

use super::{EMPTY, QUEEN};
use crate::board::check_on_board;
use crate::error::check_size;
use crate::slot::Slot;
use crate::{Error, Kernel, MAX_BOARD_SIZE};

/// Writes boards as `nqueens solve` prints them: grids with an empty line between each two. Returns
/// the length of the text, which is `count * (render_size(n) + 1) - 1`, or 0 for no boards.
///
/// `boards` holds n columns for each, as [`fill_packed`](crate::list::Lister::fill_packed) writes
/// them. This uses the processor's vector unit, and is the fast way to text.
///
/// ```
/// let mut text = [0; 13];
/// assert_eq!(nqueens::render_many(&[1, 0, 0, 1], 2, &mut text), Ok(13));
/// assert_eq!(&text, b".Q\nQ.\n\nQ.\n.Q\n");
/// ```
///
/// # Errors
/// As for [`Layout::render`].
pub fn render_many(boards: &[u8], n: usize, text: &mut [u8]) -> Result<usize, Error> {
    Layout::GRID.render(boards, n, Kernel::Auto, text)
}

/// The punctuation around rows of `Q` and `.`, for [`render_many`] in another format.
///
/// ```
/// use nqueens::{Kernel, Layout};
///
/// let json = Layout { before: "[\"", between: "\",\"", after: "\"]", parting: "," };
/// let mut text = vec![0; json.size(2, 2)];
/// json.render(&[1, 0, 0, 1], 2, Kernel::Auto, &mut text)?;
/// assert_eq!(text, br#"[".Q","Q."],["Q.",".Q"]"#);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout<'a> {
    /// What comes before a board's first row.
    pub before: &'a str,
    /// What comes between two rows.
    pub between: &'a str,
    /// What comes after a board's last row.
    pub after: &'a str,
    /// What comes between two boards.
    pub parting: &'a str,
}

impl Layout<'_> {
    /// A line feed after each row, and an empty line between two boards.
    pub const GRID: Self = Self { before: "", between: "\n", after: "\n", parting: "\n" };

    /// The bytes in the text of `count` boards of n rows, or `usize::MAX` if that is less.
    #[inline]
    pub const fn size(&self, n: usize, count: usize) -> usize {
        let Some(partings) = count.checked_sub(1) else { return 0 };
        let betweens = n.saturating_sub(1).saturating_mul(self.between.len());
        let ends = self.before.len().saturating_add(self.after.len());
        let board = n.saturating_mul(n).saturating_add(betweens).saturating_add(ends);
        board.saturating_mul(count).saturating_add(partings.saturating_mul(self.parting.len()))
    }

    /// Writes boards of n columns each to the start of `text`, and returns the length of their text.
    /// Every kernel gives the same text, and none touches the bytes after it.
    ///
    /// # Errors
    /// [`Error::Size`] unless n is from 1 to 64; [`Error::CutShort`] if columns are left over;
    /// [`Error::OffBoard`] for too large a column; [`Error::Buffer`] if `text` is shorter than
    /// [`size`](Self::size); [`Error::Kernel`] if the processor lacks the kernel.
    #[inline]
    pub fn render(
        &self,
        boards: &[u8],
        n: usize,
        kernel: Kernel,
        text: &mut [u8],
    ) -> Result<usize, Error> {
        check_size(n, MAX_BOARD_SIZE)?;
        if !boards.len().is_multiple_of(n) {
            return Err(Error::CutShort);
        }
        let needed = self.size(n, boards.len() / n);
        let text = text.get_mut(..needed).ok_or(Error::Buffer { needed })?;
        check_columns(boards, n)?;
        self.write_boards(boards, n, kernel.require()?, text);
        Ok(needed)
    }

    /// [`render`](Self::render) for boards that have been checked, and a text of just their size.
    #[inline(always)]
    pub(crate) fn write_boards<S: Slot<u8>>(
        &self,
        boards: &[u8],
        n: usize,
        #[allow(unused_variables)] kernel: Kernel,
        text: &mut [S],
    ) {
        #[cfg(any(x86_vectors, neon_vectors))]
        let (boards, text) = super::stencil::stamp(self, boards, n, kernel, text);
        let (mut boards, mut text) = (boards, text);
        fill(text);
        while let Some(columns) = boards.split_off(..n.max(1)) {
            text = put(self.parting, self.mark_board(columns, text));
        }
    }

    /// Adds a board's queens and punctuation to the start of a text that has been [filled](fill),
    /// and returns the rest. A column past the edge leaves its row empty.
    #[inline(always)]
    pub(super) fn mark_board<'t, S: Slot<u8>>(
        &self,
        columns: &[u8],
        text: &'t mut [S],
    ) -> &'t mut [S] {
        let (mut text, mut below) = (put(self.before, text), columns);
        while let Some(&queen) = below.split_off_first()
            && let Some(row) = text.split_off_mut(..columns.len())
        {
            if let Some(square) = row.get_mut(usize::from(queen)) {
                square.set(QUEEN);
            }
            text = put(if below.is_empty() { self.after } else { self.between }, text);
        }
        text
    }
}

/// Makes every byte an empty square. One long fill is much quicker than a short one for each row.
#[inline(always)]
pub(super) fn fill(text: &mut [impl Slot<u8>]) {
    text.iter_mut().for_each(|byte| byte.set(EMPTY));
}

/// Writes as much of the punctuation as fits, and returns the rest of the text.
#[inline(always)]
pub(super) fn put<'t, S: Slot<u8>>(punctuation: &str, mut text: &'t mut [S]) -> &'t mut [S] {
    for byte in punctuation.bytes() {
        if let Some(slot) = text.split_off_first_mut() {
            slot.set(byte);
        }
    }
    text
}

/// Refuses a column past the edge, among boards of n rows. n must be from 1 to 64.
#[inline(always)]
pub(crate) fn check_columns(mut boards: &[u8], n: usize) -> Result<(), Error> {
    // With no early exit, the compiler checks a whole vector of columns at a time.
    if usize::from(boards.iter().fold(0, |most, &column| column.max(most))) >= n {
        while let Some(columns) = boards.split_off(..n) {
            check_on_board(columns)?;
        }
    }
    Ok(())
}

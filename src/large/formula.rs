//! One solution for any n, written down without a search.

use core::ops::Range;

use crate::error::{Error, check_size};

/// The columns of one solution, by the construction of Hoffman, Loessi and Moore.
///
/// [`column`](Self::column) gives any row in constant time, and iterating gives them all.
///
/// ```
/// use nqueens::large::Formula;
///
/// assert!(Formula::new(4)?.unwrap().eq([1, 3, 0, 2]));
/// assert_eq!(Formula::new(4_000_000_000)?.unwrap().column(1_000_000_000), Some(2_000_000_001));
/// assert!(Formula::new(3)?.is_none());
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    /// The rows that the iterator has yet to give. It ends at n.
    rows: Range<u32>,
}

impl Formula {
    /// The board of n rows, or `None` for 2 and 3, which have no solution.
    ///
    /// # Errors
    /// [`Error::Size`] unless n is from 1 to `u32::MAX`.
    pub fn new(n: usize) -> Result<Option<Self>, Error> {
        check_size(n, u32::MAX as usize)?;
        Self::of_rows(n as u32)
    }

    /// [`new`](Self::new) for a size that a 16-bit `usize` may not hold.
    pub(crate) fn of_rows(n: u32) -> Result<Option<Self>, Error> {
        match n {
            0 => Err(Error::Size { n: 0, max: u32::MAX as usize }),
            2 | 3 => Ok(None),
            _ => Ok(Some(Self { rows: 0..n })),
        }
    }

    /// The column of this row's queen, or `None` past the last row.
    pub fn column(&self, row: u32) -> Option<u32> {
        let n = self.rows.end;
        // Both patterns are for even sizes. They leave the main diagonal free for a corner queen.
        let even = n & !1;
        let half = even / 2;
        // Whether 3 divides `even + 1`. Small cores cannot divide, so this multiplies by 3's inverse.
        let wraps = (even + 1).wrapping_mul(0xaaaa_aaab) <= u32::MAX / 3;
        let wrapping_knight = |row: u32| match (2 * row).checked_sub(half + 1) {
            Some(wrapped) => wrapped,
            None => 2 * row + half - 1,
        };
        (row < n).then(|| match (row < half, wraps) {
            _ if row == even => row,
            (true, false) => 2 * row + 1,
            (false, false) => 2 * (row - half),
            (true, true) => wrapping_knight(row),
            (false, true) => even - 1 - wrapping_knight(even - 1 - row),
        })
    }
}

impl Iterator for Formula {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.rows.next().and_then(|row| self.column(row))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl ExactSizeIterator for Formula {}

impl core::iter::FusedIterator for Formula {}

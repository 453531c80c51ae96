//! Which boards to list.

use crate::MAX_SEARCH_SIZE;
use crate::bits::row::{bit, whole};
use crate::error::{Error, check_size};

/// Each row's mask of allowed columns.
pub(super) type Masks = [u32; MAX_SEARCH_SIZE];

/// Which boards a [`Lister`](super::Lister) gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub struct Plan {
    n: u8,
    /// Not a `bool`, since C may overwrite it.
    fundamental: u8,
    /// Zero past the last row and the last column.
    pub(super) allowed: Masks,
}

impl Plan {
    pub(super) const BLANK: Self = Self { n: 0, fundamental: 0, allowed: [0; MAX_SEARCH_SIZE] };

    /// Every solution of the empty board of n rows.
    ///
    /// # Errors
    /// [`Error::Size`] unless n is from 1 to [`MAX_SEARCH_SIZE`].
    pub fn new(n: usize) -> Result<Self, Error> {
        Self::checked(n, &[], false)
    }

    /// The solutions that put row r's queen in the columns of `allowed[r]`. Bits past the last
    /// column are ignored.
    ///
    /// # Errors
    /// [`Error::Size`] unless there are 1 to [`MAX_SEARCH_SIZE`] masks.
    pub fn masked(allowed: &[u32]) -> Result<Self, Error> {
        Self::checked(allowed.len(), allowed, false)
    }

    /// The first solution of each symmetry class of the empty board.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn fundamental(n: usize) -> Result<Self, Error> {
        Self::checked(n, &[], true)
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        usize::from(self.n).min(MAX_SEARCH_SIZE)
    }

    fn checked(n: usize, allowed: &[u32], fundamental: bool) -> Result<Self, Error> {
        check_size(n, MAX_SEARCH_SIZE)?;
        let mut plan = Self::BLANK;
        plan.set(n, allowed, fundamental);
        Ok(plan)
    }

    /// Becomes a plan for a valid n, with no copy on the stack. Rows past `allowed` are open.
    pub(crate) fn set(&mut self, n: usize, allowed: &[u32], fundamental: bool) {
        (self.n, self.fundamental) = (n as u8, fundamental.into());
        for (row, mask) in self.allowed.iter_mut().enumerate() {
            *mask = if row < n { whole(n) & allowed.get(row).unwrap_or(&u32::MAX) } else { 0 };
        }
    }

    /// Narrows the plan to the boards that start with these columns.
    pub(crate) fn fix(&mut self, stem: &[u8]) {
        for (mask, &column) in self.allowed.iter_mut().zip(stem) {
            *mask &= bit(column.into());
        }
    }

    pub(super) fn is_fundamental(&self) -> bool {
        self.fundamental != 0
    }
}

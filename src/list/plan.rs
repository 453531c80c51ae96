//! Which boards to list.

use super::starts::Images;
use crate::MAX_SEARCH_SIZE;
use crate::bits::row::{bit, whole};
use crate::error::{Error, check_size};

/// Each row's mask of allowed columns.
pub(super) type Masks = [u32; MAX_SEARCH_SIZE];

/// Which boards a [`Lister`](super::Lister) gives. They come in lexicographic order, unless the
/// plan allows [any](Self::in_any_order).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub struct Plan {
    pub(super) n: u8,
    /// These two are not `bool`, since C may overwrite them.
    pub(super) fundamental: u8,
    pub(super) any_order: u8,
    /// What is given with each solution of the masks.
    pub(super) images: Images,
    /// Zero past the last row and the last column.
    pub(super) allowed: Masks,
}

impl Plan {
    pub(super) const BLANK: Self = Self {
        n: 0,
        fundamental: 0,
        any_order: 0,
        images: Images::NONE,
        allowed: [0; MAX_SEARCH_SIZE],
    };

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

    /// The same boards, each once, in whatever order is quickest.
    ///
    /// On an empty board, seven boards in eight then come by symmetry, with no search. On a puzzle,
    /// the exact solver leads, and finds boards where a search from the top row would stall.
    ///
    /// Within a release, the order depends on no kernel, workspace, budget, buffer or split. On a
    /// microcontroller, and for a [`fundamental`](Self::fundamental) plan, it stays lexicographic.
    ///
    /// ```
    /// use nqueens::Kernel;
    /// use nqueens::list::{self, Lister, Plan};
    ///
    /// let plan = Plan::new(12)?.in_any_order();
    /// let lister = Lister::new(&plan, Kernel::Auto, vec![0; list::best_words(12)])?;
    /// assert_eq!(lister.count(), 14_200);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    #[must_use]
    pub fn in_any_order(mut self) -> Self {
        self.allow_any_order();
        self
    }

    /// The number of rows.
    #[inline]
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

    /// [`in_any_order`](Self::in_any_order), with no copy on the stack.
    pub(crate) fn allow_any_order(&mut self) {
        self.any_order = 1;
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

    /// A listing of classes already gains from symmetry, and a microcontroller is spared the flash.
    pub(super) fn is_any_order(&self) -> bool {
        super::IS_DESKTOP && self.any_order != 0 && !self.is_fundamental()
    }
}

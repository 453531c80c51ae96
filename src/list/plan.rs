//! Which boards to list.

#[cfg(not(microcontroller))]
use super::images::Images;
use crate::MAX_SEARCH_SIZE;
use crate::bits::row::{bit, whole};
use crate::error::{Error, check_size};

/// Each row's mask of allowed columns.
pub(super) type Masks = [u32; MAX_SEARCH_SIZE];

/// Which boards a [`Lister`](super::Lister) gives. They come in lexicographic order, unless the
/// plan allows [any](Self::in_any_order).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub struct Plan {
    n: u8,
    /// Not a `bool`, since C may overwrite it.
    fundamental: u8,
    #[cfg(not(microcontroller))]
    any_order: u8,
    /// What is given with each solution of the masks.
    #[cfg(not(microcontroller))]
    pub(super) images: Images,
    /// Zero past the last row and the last column.
    pub(super) allowed: Masks,
}

impl Plan {
    pub(super) const BLANK: Self = Self {
        n: 0,
        fundamental: 0,
        #[cfg(not(microcontroller))]
        any_order: 0,
        #[cfg(not(microcontroller))]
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
    /// use nqueens::list::{self, Lister, Plan, Stop};
    ///
    /// let plan = Plan::new(12)?.in_any_order();
    /// let mut lister = Lister::new(&plan, Kernel::Auto, vec![0; list::workspace_words(12)])?;
    /// let mut boards = vec![0; 1 << 20];
    /// assert_eq!(lister.fill_packed(&mut { u32::MAX }, &mut boards)?, (14_200, Stop::Done));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    #[must_use]
    pub fn in_any_order(mut self) -> Self {
        self.allow_any_order();
        self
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

    /// [`in_any_order`](Self::in_any_order), with no copy on the stack. A microcontroller is spared
    /// the flash.
    pub(crate) fn allow_any_order(&mut self) {
        #[cfg(not(microcontroller))]
        {
            self.any_order = 1;
        }
    }

    /// The same, but for just the solutions of these masks.
    #[cfg(not(microcontroller))]
    pub(super) fn branch(&self, allowed: Masks) -> Self {
        Self { allowed, ..*self }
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

    /// A listing of classes already gains from symmetry, so it keeps its order.
    #[cfg(not(microcontroller))]
    pub(super) fn is_any_order(&self) -> bool {
        self.any_order != 0 && !self.is_fundamental()
    }
}

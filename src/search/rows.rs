//! One row of the search: in registers while it is tried, and in a frame while it waits.

use crate::Mask;
use crate::bits::is_zero;

/// The row that is being tried.
#[derive(Clone, Copy)]
pub(super) struct Row<M> {
    /// The squares still to try. The lowest is next.
    pub open: M,
    /// The attacks on this row along columns, and along each kind of diagonal.
    pub columns: M,
    rightward: M,
    leftward: M,
}

impl<M: Mask> Row<M> {
    /// The row below, with a queen on this row's lowest open square. It takes a step.
    #[inline(always)]
    pub fn place(&self, own: &Frame<M>, meter: &mut impl Meter) -> Self {
        meter.spend();
        let queen = self.open.lowest_bit();
        let columns = self.columns | queen;
        let rightward = (self.rightward | queen).rightward(1);
        let leftward = (self.leftward | queen).leftward(1);
        let open = own.allowed_below & !(columns | rightward | leftward);
        Self { open, columns, rightward, leftward }
    }

    /// Gives up the lowest open square, and tells whether another is left.
    #[inline(always)]
    pub fn skip(&mut self) -> bool {
        self.open ^= self.open.lowest_bit();
        !self.open.is_empty()
    }

    /// [`place`](Self::place) and [`skip`](Self::skip), until the row below has an open square.
    #[inline(always)]
    pub fn place_until_room(&mut self, own: &Frame<M>, meter: &mut impl Meter) -> Option<Self> {
        if self.open.is_empty() {
            return None;
        }
        loop {
            let below = self.place(own, meter);
            if !below.open.is_empty() {
                return Some(below);
            }
            if !self.skip() {
                return None;
            }
        }
    }

    #[inline(always)]
    pub fn save(&self, own: &mut Frame<M>) {
        (own.untried, own.rightward, own.leftward) = (self.open, self.rightward, self.leftward);
    }
}

/// What the search needs when it comes back to a row.
///
/// Its fields are read and written one by one. Where a whole narrow frame is moved, the compiler
/// packs it into an integer, which costs a small core a tenth more flash.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Frame<M> {
    /// The squares still to try. The lowest holds the row's queen.
    pub untried: M,
    pub rightward: M,
    pub leftward: M,
    /// The squares that the next row may use.
    pub allowed_below: M,
}

impl<M: Mask> Frame<M> {
    pub const fn new(allowed_below: M) -> Self {
        Self { untried: M::NONE, rightward: M::NONE, leftward: M::NONE, allowed_below }
    }

    #[inline(always)]
    pub fn resume(&self, columns: M, open: M) -> Row<M> {
        Row { open, columns, rightward: self.rightward, leftward: self.leftward }
    }

    /// The row with its queen taken back. `columns` are the taken columns, that queen's included.
    #[inline(always)]
    pub fn take_back(&self, columns: M) -> Row<M> {
        let queen = self.untried.lowest_bit();
        self.resume(columns ^ queen, self.untried ^ queen)
    }
}

/// Where the search stands between calls.
///
/// It is stored in a [`Frame`], with `last` and `row` packed in one field. That frees the first
/// field for the mark of `ffi::state`, which has no other room in an `nq_search`'s 512 bytes.
#[derive(Clone, Copy)]
pub(super) struct Cursor<M> {
    /// The index of the bottom row.
    pub last: usize,
    /// The rows above this one hold queens.
    pub row: usize,
    /// The columns that those queens take.
    pub columns: M,
    /// The squares of `row` still to try.
    pub open: M,
}

impl Cursor<u32> {
    /// The stored cursor of a new search. A `const fn` cannot call [`store`](Self::store).
    pub const fn first(n: usize, whole: u32) -> Frame<u32> {
        Frame { rightward: (n as u32 - 1) * u32::BITS, ..Frame::new(whole) }
    }
}

impl<M: Mask> Cursor<M> {
    #[inline(always)]
    pub fn load(kept: &Frame<M>) -> Self {
        let rows = kept.rightward.widen() as usize;
        let (last, row) = (rows / M::WIDTH % M::WIDTH, rows % M::WIDTH);
        Self { last, row, columns: kept.leftward, open: kept.allowed_below }
    }

    #[inline(always)]
    pub fn store(&self, kept: &mut Frame<M>) {
        let rows = M::cut(self.last.wrapping_mul(M::WIDTH).wrapping_add(self.row) as u64);
        (kept.rightward, kept.leftward, kept.allowed_below) = (rows, self.columns, self.open);
    }

    /// Clears `open` in a stored cursor, so that its row has no square left to try.
    #[inline(always)]
    pub fn close_row(kept: &mut Frame<M>) {
        kept.allowed_below = M::NONE;
    }
}

pub(super) const MOST_STEPS_IN_A_ROW: u32 = 32;

/// Counts steps. The search is compiled once for each meter, so with no budget it counts nothing.
pub(super) trait Meter {
    fn has(&self, steps: u32) -> bool;
    fn is_empty(&self) -> bool;
    fn spend(&mut self);
    /// Whether two whole rows may be searched without checking the budget.
    fn allows_two_rows(&self) -> bool;
}

impl Meter for u32 {
    fn has(&self, steps: u32) -> bool {
        *self >= steps
    }

    fn is_empty(&self) -> bool {
        is_zero(*self)
    }

    fn spend(&mut self) {
        *self -= 1;
    }

    /// Never on a microcontroller, which saves flash: its budgets are mostly too small anyway.
    fn allows_two_rows(&self) -> bool {
        !cfg!(microcontroller) && self.has(MOST_STEPS_IN_A_ROW * (1 + MOST_STEPS_IN_A_ROW))
    }
}

pub(super) struct Unlimited;

impl Meter for Unlimited {
    fn has(&self, _: u32) -> bool {
        true
    }

    fn is_empty(&self) -> bool {
        false
    }

    fn spend(&mut self) {}

    fn allows_two_rows(&self) -> bool {
        true
    }
}

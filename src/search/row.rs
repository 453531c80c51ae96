//! One row of the search: in registers while it is tried, and in a frame while it waits.

use super::budget::Budget;
use crate::Mask;

/// The row that is being tried. Each field has a bit for each column.
#[derive(Clone, Copy)]
pub(super) struct Row<M> {
    /// The squares still to try. The lowest is next.
    pub open: M,
    /// The squares that the queens above attack along columns, and along each kind of diagonal.
    pub columns: M,
    rightward: M,
    leftward: M,
}

impl<M: Mask> Row<M> {
    /// Takes a step, to put a queen on the lowest open square. It gives the next row down, whose
    /// frame is `next`.
    #[inline(always)]
    pub fn place(&self, next: &Frame<M>, budget: &mut impl Budget) -> Self {
        budget.spend();
        let queen = self.open.lowest_bit();
        // Taking the queen back undoes a `^` exactly, even in a state that C has overwritten.
        let columns = self.columns ^ queen;
        // With each row down, a diagonal's attack moves one column aside.
        let rightward = (self.rightward | queen).rightward(1);
        let leftward = (self.leftward | queen).leftward(1);
        let open = !(next.blocked | columns | rightward | leftward);
        Self { open, columns, rightward, leftward }
    }

    /// Gives up the lowest open square.
    #[inline(always)]
    pub fn skip(&mut self) {
        self.open = self.open.without_lowest();
    }
}

/// What the search needs when it comes back to a row. The taken columns are not kept, since taking
/// a queen back restores them.
///
/// Its fields are read and written one by one. Where a whole narrow frame is moved, the compiler
/// packs it into an integer, which costs a small core a tenth more flash.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Frame<M> {
    /// The squares still to try. The lowest holds the row's queen, if it has one.
    pub open: M,
    rightward: M,
    leftward: M,
    /// The squares that the puzzle forbids.
    pub blocked: M,
}

impl<M: Mask> Frame<M> {
    pub const BLANK: Self =
        Self { open: M::NONE, rightward: M::NONE, leftward: M::NONE, blocked: M::NONE };

    #[inline(always)]
    pub fn save(&mut self, row: &Row<M>) {
        (self.rightward, self.leftward, self.open) = (row.rightward, row.leftward, row.open);
    }

    /// The row as it was saved. `columns` are those that the queens above it take.
    #[inline(always)]
    pub fn load(&self, columns: M) -> Row<M> {
        Row { open: self.open, columns, rightward: self.rightward, leftward: self.leftward }
    }

    /// [`load`](Self::load), from the columns that are taken in the row below.
    #[inline(always)]
    pub fn load_above(&self, columns_below: M) -> Row<M> {
        self.load(columns_below ^ self.open.lowest_bit())
    }

    /// Takes the row's queen back, and gives up its square. It returns that square.
    #[inline(always)]
    pub fn take_back(&mut self) -> M {
        let queen = self.open.lowest_bit();
        self.open ^= queen;
        queen
    }
}

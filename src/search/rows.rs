//! One row of the search: in registers while it is tried, and in a slot while it waits.

use crate::Mask;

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
    pub fn place(self, own: Frame<M>, meter: &mut impl Meter) -> Self {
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
    pub fn place_until_room(&mut self, own: Frame<M>, meter: &mut impl Meter) -> Option<Self> {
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
    pub fn save(self, own: &mut Slot<M>) {
        let Self { open: untried, rightward, leftward, .. } = self;
        *own = Frame { untried, rightward, leftward, ..own.frame() }.slot();
    }
}

/// What the search needs when it comes back to a row.
#[derive(Clone, Copy)]
pub(super) struct Frame<M> {
    /// The squares still to try. The lowest holds the row's queen.
    pub untried: M,
    rightward: M,
    leftward: M,
    /// The squares that the next row may use.
    pub allowed_below: M,
}

impl<M: Mask> Frame<M> {
    pub const fn new(allowed_below: M) -> Self {
        Self { untried: M::NONE, rightward: M::NONE, leftward: M::NONE, allowed_below }
    }

    #[inline(always)]
    pub fn resume(self, columns: M, open: M) -> Row<M> {
        Row { open, columns, rightward: self.rightward, leftward: self.leftward }
    }

    /// The row without its queen, given the columns that are taken with it.
    #[inline(always)]
    pub fn take_back(self, columns: M) -> Row<M> {
        let queen = self.untried.lowest_bit();
        self.resume(columns ^ queen, self.untried ^ queen)
    }

    pub const fn slot(self) -> Slot<M> {
        Slot([self.untried, self.rightward, self.leftward, self.allowed_below])
    }
}

/// Where the search stands between calls.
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

/// Room for a [`Frame`] or a [`Cursor`].
///
/// A cursor's two rows share a word. That leaves the first word free for the mark of an
/// `nq_search`, whose 512 bytes have no other room.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(super) struct Slot<M>([M; 4]);

impl Slot<u32> {
    /// The cursor of a search that has not begun. Trait methods cannot be called in a constant.
    pub const fn first_cursor(n: usize, whole: u32) -> Self {
        Self([0, (n as u32 - 1) * u32::BITS, 0, whole])
    }
}

impl<M: Mask> Slot<M> {
    pub const ZERO: Self = Self([M::NONE; 4]);

    pub const fn frame(&self) -> Frame<M> {
        let [untried, rightward, leftward, allowed_below] = self.0;
        Frame { untried, rightward, leftward, allowed_below }
    }

    #[inline(always)]
    pub fn cursor(&self) -> Cursor<M> {
        let [_, rows, columns, open] = self.0;
        let rows = rows.widen() as usize;
        Cursor { last: rows / M::WIDTH % M::WIDTH, row: rows % M::WIDTH, columns, open }
    }

    #[inline(always)]
    pub fn set_cursor(&mut self, Cursor { last, row, columns, open }: Cursor<M>) {
        [self.0[1], self.0[2], self.0[3]] =
            [M::cut(last.wrapping_mul(M::WIDTH).wrapping_add(row) as u64), columns, open];
    }

    /// Leaves a cursor's row no square to try.
    #[inline(always)]
    pub fn close_row(&mut self) {
        self.0[3] = M::NONE;
    }
}

const MOST_STEPS_IN_A_ROW: u32 = 32;

/// Counts steps. The search is compiled for each kind, so a call with no budget pays for none.
pub(super) trait Meter {
    fn has(&self, steps: u32) -> bool;
    fn spend(&mut self);
    /// Whether to try a whole row with no look at the meter.
    fn allows_a_row(&self, is_narrow: bool) -> bool;
    /// Whether to take two rows with no look at the meter.
    fn allows_two_rows(&self) -> bool;
}

impl Meter for u32 {
    fn has(&self, steps: u32) -> bool {
        *self >= steps
    }

    fn spend(&mut self) {
        *self -= 1;
    }

    /// A narrow search keeps the flash, and takes one step at a time.
    fn allows_a_row(&self, is_narrow: bool) -> bool {
        !is_narrow && self.has(MOST_STEPS_IN_A_ROW + 1)
    }

    /// A microcontroller keeps the flash: its budgets are mostly too small for this.
    fn allows_two_rows(&self) -> bool {
        !cfg!(microcontroller) && self.has(MOST_STEPS_IN_A_ROW * (1 + MOST_STEPS_IN_A_ROW))
    }
}

pub(super) struct Unlimited;

impl Meter for Unlimited {
    fn has(&self, _: u32) -> bool {
        true
    }

    fn spend(&mut self) {}

    fn allows_a_row(&self, _: bool) -> bool {
        true
    }

    fn allows_two_rows(&self) -> bool {
        true
    }
}

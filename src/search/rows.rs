//! One row of the search: in registers while it is tried, and in a slot while it waits.

use crate::bits::row::lowest_bit;

/// The row that is being tried.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The squares still to try. The lowest is next.
    pub open: u32,
    /// The attacks on this row along columns, and along each kind of diagonal.
    pub columns: u32,
    rightward: u32,
    leftward: u32,
}

impl Row {
    /// The row below, with a queen on this row's lowest open square. It takes a step.
    #[inline(always)]
    pub fn place(self, own: Frame, meter: &mut impl Meter) -> Self {
        meter.spend();
        let queen = lowest_bit(self.open);
        let columns = self.columns | queen;
        let rightward = (self.rightward | queen) << 1;
        let leftward = (self.leftward | queen) >> 1;
        let open = own.allowed_below & !(columns | rightward | leftward);
        Self { open, columns, rightward, leftward }
    }

    /// Gives up the lowest open square, and tells whether another is left.
    #[inline(always)]
    pub fn skip(&mut self) -> bool {
        self.open ^= lowest_bit(self.open);
        self.open != 0
    }

    /// [`place`](Self::place) and [`skip`](Self::skip), until the row below has an open square.
    #[inline(always)]
    pub fn place_until_room(&mut self, own: Frame, meter: &mut impl Meter) -> Option<Self> {
        if self.open == 0 {
            return None;
        }
        loop {
            let below = self.place(own, meter);
            if below.open != 0 {
                return Some(below);
            }
            if !self.skip() {
                return None;
            }
        }
    }

    #[inline(always)]
    pub fn save(self, own: &mut Slot) {
        let Self { open: untried, rightward, leftward, .. } = self;
        *own = Frame { untried, rightward, leftward, ..own.frame() }.slot();
    }
}

/// What the search needs when it comes back to a row.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The squares still to try. The lowest holds the row's queen.
    pub untried: u32,
    rightward: u32,
    leftward: u32,
    /// The squares that the next row may use.
    pub allowed_below: u32,
}

impl Frame {
    pub const fn new(allowed_below: u32) -> Self {
        Self { untried: 0, rightward: 0, leftward: 0, allowed_below }
    }

    #[inline(always)]
    pub fn resume(self, columns: u32, open: u32) -> Row {
        Row { open, columns, rightward: self.rightward, leftward: self.leftward }
    }

    /// The row without its queen, given the columns that are taken with it.
    #[inline(always)]
    pub fn take_back(self, columns: u32) -> Row {
        let queen = lowest_bit(self.untried);
        self.resume(columns ^ queen, self.untried ^ queen)
    }

    pub const fn slot(self) -> Slot {
        Slot([self.untried, self.rightward, self.leftward, self.allowed_below])
    }
}

/// Where the search stands between calls.
pub(super) struct Cursor {
    pub n: usize,
    /// The rows above this one hold queens.
    pub row: usize,
    /// The columns that those queens take.
    pub columns: u32,
    /// The squares of `row` still to try.
    pub open: u32,
}

impl Cursor {
    pub const fn slot(self) -> Slot {
        Slot([self.n as u32, self.row as u32, self.columns, self.open])
    }
}

/// Room for a [`Frame`] or a [`Cursor`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot([u32; 4]);

impl Slot {
    pub const ZERO: Self = Self([0; 4]);

    pub const fn frame(&self) -> Frame {
        let [untried, rightward, leftward, allowed_below] = self.0;
        Frame { untried, rightward, leftward, allowed_below }
    }

    pub const fn cursor(&self) -> Cursor {
        let [n, row, columns, open] = self.0;
        Cursor { n: n as usize, row: row as usize, columns, open }
    }
}

pub(super) const MOST_STEPS_IN_A_ROW: u32 = 32;

/// Counts steps. The search is compiled for each kind, so a call with no budget pays for none.
pub(super) trait Meter {
    fn has(&self, steps: u32) -> bool;
    fn spend(&mut self);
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

    fn allows_two_rows(&self) -> bool {
        true
    }
}

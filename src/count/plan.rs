//! A count, cut into numbered units.
//!
//! Checkpoints store unit numbers and tallies. So the constants here, the order of the units,
//! and the order and weights of the sets in `split.rs` are a stored format: a change needs a new
//! [`NUMBERING`], and the old one must still resume.

use core::ops::Range;

use super::MAX_SIZE;
use super::split::{Axis, EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, Split, Usable};
use super::tally::mix;
use crate::error::{Error, check_size};

const NUMBERING: u32 = 1;

/// Each list is matched against this many sets of odd rows, which repays building it.
const ODD_ROW_SETS_PER_UNIT: u32 = 32;

/// The most sets of even columns, and of odd columns, in a unit.
pub(super) const COLUMN_SETS_PER_UNIT: u32 = 512;

/// The sets of even rows are cut into 64 to 128 pieces, where there are that many.
const EVEN_ROW_PIECES: u32 = 64;

/// What to count, as independent units numbered from 0.
///
/// The numbering depends only on the plan: not on the kernel, the workspace or the release.
///
/// ```
/// use nqueens::count::Plan;
///
/// assert!(Plan::new(20)?.units() > 100);
/// assert_ne!(Plan::new(20)?.id(), Plan::fundamental(20)?.id());
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    n: u8,
    /// Non-zero if no square is forbidden.
    open: u8,
    /// Non-zero to count symmetry classes.
    fundamental: u8,
    usable: Usable,
    /// Each row's allowed even columns in the low half, and odd columns in the high half.
    allowed: [u32; MAX_SIZE],
}

/// A block of terms: a range of sets on each axis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub split: Split,
    pub start: [u16; 4],
    pub end: [u16; 4],
}

impl Block {
    pub(super) fn range(&self, axis: Axis) -> Range<u32> {
        self.start[axis & 3].into()..self.end[axis & 3].into()
    }
}

pub(super) enum Unit {
    Join(Block),
    /// The solutions that a half turn fixes, with the first row's queen in this column.
    HalfTurn(u32),
}

impl Plan {
    /// Counts the solutions of the empty board of n rows.
    ///
    /// # Errors
    /// [`Error::Size`] unless n is from 1 to [`MAX_SIZE`].
    pub fn new(n: usize) -> Result<Self, Error> {
        Self::with(n, &[], false)
    }

    /// Counts the solutions of the empty board that differ by more than a turn or a flip.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn fundamental(n: usize) -> Result<Self, Error> {
        Self::with(n, &[], true)
    }

    /// Counts the solutions with row r's queen in the columns of `allowed[r]`. Bits past the
    /// last column are ignored.
    ///
    /// # Errors
    /// [`Error::Size`] unless there are 1 to [`MAX_SIZE`] masks.
    pub fn masked(allowed: &[u32]) -> Result<Self, Error> {
        Self::with(allowed.len(), allowed, false)
    }

    /// Rows that `masks` lacks are open.
    pub(crate) fn with(n: usize, masks: &[u32], fundamental: bool) -> Result<Self, Error> {
        check_size(n, MAX_SIZE)?;
        let mut plan =
            Self { n: n as u8, open: 1, fundamental: fundamental.into(), ..Self::default() };
        for (row, allowed) in plan.allowed.iter_mut().enumerate().take(n) {
            let mask = masks.get(row).unwrap_or(&u32::MAX);
            for column in 0..n {
                let colour = (row ^ column) & 1;
                if mask >> column & 1 == 0 {
                    plan.open = 0;
                    continue;
                }
                *allowed |= 1 << (column / 2 + 16 * (column & 1));
                plan.usable[EVEN_ROWS + (row & 1)][colour] |= 1 << (row / 2);
                plan.usable[EVEN_COLUMNS + (column & 1)][colour] |= 1 << (column / 2);
            }
        }
        Ok(plan)
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        usize::from(self.n).min(MAX_SIZE)
    }

    /// A hash of the board, of what is counted and of the numbering of the units.
    pub fn id(&self) -> u64 {
        let job = NUMBERING << 16 | u32::from(self.fundamental) << 8 | u32::from(self.n);
        self.allowed.iter().fold(job.into(), |hash, &row| mix(hash ^ u64::from(row) << 32))
    }

    /// The number of units. It is 0 for a board on which no term can have a solution.
    pub fn units(&self) -> u32 {
        let mut index = u32::MAX;
        self.block(&mut index);
        u32::MAX - index + if self.is_fundamental() { self.n() as u32 } else { 0 }
    }

    /// An estimate of a unit's time, comparable with this plan's other units. It is at least 1,
    /// and the sum over all units fits. A later release may estimate differently.
    pub fn cost(&self, unit: u32) -> u64 {
        let Unit::Join(block) = self.unit(unit) else { return 1 };
        let terms = |odd_rows| {
            let kept = |axis| {
                let Range { start, end } = block.range(axis);
                u64::from(end.min(block.split.kept(axis, odd_rows)).saturating_sub(start))
            };
            kept(EVEN_ROWS) * kept(EVEN_COLUMNS) * kept(ODD_COLUMNS)
        };
        block.range(ODD_ROWS).map(terms).sum::<u64>().max(1)
    }

    pub(super) fn is_fundamental(&self) -> bool {
        self.fundamental != 0
    }

    pub(super) fn allowed(&self) -> &[u32] {
        &self.allowed
    }

    pub(super) fn unit(&self, mut index: u32) -> Unit {
        match self.block(&mut index) {
            Some(block) => Unit::Join(block),
            None => Unit::HalfTurn(index),
        }
    }

    pub(super) fn splits(&self) -> impl Iterator<Item = Split> {
        let n = self.n() as u32;
        let split = move |size| Split::new(n, size, self.open != 0, self.usable);
        (0..n / 2 + 1).map(split).filter(Split::is_needed)
    }

    /// The block with this index. If there is none, takes the number of blocks from `index`.
    ///
    /// Even rows vary fastest, so that neighbouring units can share their panels.
    fn block(&self, index: &mut u32) -> Option<Block> {
        for split in self.splits() {
            let mut block = Block { split, ..Block::default() };
            let lens = [EVEN_ROWS, ODD_ROWS, EVEN_COLUMNS, ODD_COLUMNS].map(|axis| split.len(axis));
            let shifts = [
                (lens[EVEN_ROWS] / EVEN_ROW_PIECES).max(1).ilog2(),
                ODD_ROW_SETS_PER_UNIT.ilog2(),
                COLUMN_SETS_PER_UNIT.ilog2(),
                COLUMN_SETS_PER_UNIT.ilog2(),
            ];
            let mut first = 0;
            while first < lens[ODD_ROWS] {
                let end = lens[ODD_ROWS].min(first + ODD_ROW_SETS_PER_UNIT);
                (block.start[ODD_ROWS], block.end[ODD_ROWS]) = (first as u16, end as u16);
                let mut pieces = [1; 4];
                for axis in [EVEN_ROWS, EVEN_COLUMNS, ODD_COLUMNS] {
                    let kept = lens[axis].min(split.kept(axis, end - 1));
                    block.end[axis] = kept as u16;
                    pieces[axis] = (kept + (1 << shifts[axis]) - 1) >> shifts[axis];
                }
                let blocks = pieces.iter().product::<u32>();
                if *index < blocks {
                    for axis in [EVEN_ROWS, EVEN_COLUMNS, ODD_COLUMNS] {
                        let start = index.checked_rem(pieces[axis])? << shifts[axis];
                        *index /= pieces[axis];
                        block.start[axis] = start as u16;
                        block.end[axis] = block.end[axis].min((start + (1 << shifts[axis])) as u16);
                    }
                    return Some(block);
                }
                *index -= blocks;
                first = end;
            }
        }
        None
    }
}

//! A count, cut into numbered units.
//!
//! Checkpoints store unit numbers and tallies. So the constants here, the order of the units,
//! and the order and weights of the sets in `split.rs` are a stored format: a change needs a new
//! [`NUMBERING`], and the old one must still resume.

use super::MAX_SIZE;
use super::block::Block;
use super::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, Split, Usable};
use crate::error::{Error, check_size};

const NUMBERING: u32 = 1;

/// The most sets of even columns, and of odd columns, in a unit.
pub(super) const COLUMN_SETS_PER_UNIT: u32 = 512;

/// The base-2 logarithm of the most sets on each axis of a unit.
///
/// A unit has many sets of odd rows, so that each list of even rows is used many times: on large
/// boards, as many as fit 128 MiB. Those also get several sets of even rows, to reuse the slabs.
fn unit_shape(n: u32) -> [u32; 4] {
    let columns = COLUMN_SETS_PER_UNIT.ilog2();
    [n.saturating_sub(20) / 2, if n < 22 { 6 } else { 5 }, columns, columns]
}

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)] // Small cores reach the first fields most cheaply.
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

    fn with(n: usize, masks: &[u32], fundamental: bool) -> Result<Self, Error> {
        check_size(n, MAX_SIZE)?;
        let mut plan = Self::BLANK;
        plan.set(n, masks, fundamental);
        Ok(plan)
    }

    pub(super) const BLANK: Self =
        Self { n: 0, open: 0, fundamental: 0, usable: [[0; 2]; 4], allowed: [0; MAX_SIZE] };

    /// Becomes a plan for n from 1 to [`MAX_SIZE`], in place. Rows that `masks` lacks are open.
    #[inline(never)]
    pub(crate) fn set(&mut self, n: usize, masks: &[u32], fundamental: bool) {
        *self = Self::BLANK;
        (self.n, self.open, self.fundamental) = (n as u8, 1, fundamental.into());
        for (row, allowed) in self.allowed.iter_mut().enumerate().take(n) {
            let mask = masks.get(row).unwrap_or(&u32::MAX);
            for column in 0..n {
                let colour = (row ^ column) & 1;
                if mask >> column & 1 == 0 {
                    self.open = 0;
                    continue;
                }
                *allowed |= 1 << (column / 2 + 16 * (column & 1));
                self.usable[EVEN_ROWS + (row & 1)][colour] |= 1 << (row / 2);
                self.usable[EVEN_COLUMNS + (column & 1)][colour] |= 1 << (column / 2);
            }
        }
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
    #[inline(never)]
    pub fn units(&self) -> u32 {
        let left = self.locate(u32::MAX, &mut Block::default()).unwrap_or(0);
        u32::MAX - left + if self.is_fundamental() { self.n() as u32 } else { 0 }
    }

    /// An estimate of a unit's time, comparable with this plan's other units. It is at least 1,
    /// and the sum over all units fits. A later release may estimate differently.
    pub fn cost(&self, unit: u32) -> u64 {
        let mut block = Block::default();
        if self.locate(unit, &mut block).is_some() {
            return 1;
        }
        let terms = |odd_rows| {
            let kept = |axis| block.kept_groups(axis, odd_rows, usize::MAX) as u64;
            kept(EVEN_ROWS) * kept(EVEN_COLUMNS) * kept(ODD_COLUMNS)
        };
        // A term takes longer the more uneven its split. This is fitted to n = 18 to 22.
        let time = 32 + u64::from(block.split.imbalance().pow(2));
        (block.range(ODD_ROWS).map(terms).sum::<u64>() * time / 32).max(1)
    }

    pub(super) fn is_fundamental(&self) -> bool {
        self.fundamental != 0
    }

    pub(super) fn allowed(&self) -> &[u32] {
        &self.allowed
    }

    /// Sets `block` to a unit's terms. The units after the last block search for half-turn
    /// solutions: for one of those, it returns the column of the first queen.
    ///
    /// Even rows vary fastest, so that neighbouring units can share their sliced odd rows.
    #[inline(never)]
    pub(super) fn locate(&self, mut unit: u32, block: &mut Block) -> Option<u32> {
        let n = self.n() as u32;
        let shape = unit_shape(n);
        for size in 0..n / 2 + 1 {
            let Some(split) = Split::new(n, size, self.open != 0, self.usable) else { continue };
            block.split = split;
            let mut lens = [0; 4];
            for (axis, len) in lens.iter_mut().enumerate() {
                *len = block.split.len(axis);
            }
            let mut odd_rows = 0;
            while odd_rows < lens[ODD_ROWS] {
                block.start = [0, odd_rows, 0, 0];
                odd_rows = lens[ODD_ROWS].min(odd_rows + (1 << shape[ODD_ROWS]));
                // How many units a step along each axis skips. The last is all for these odd rows.
                let mut strides = [1; 5];
                for axis in 0..4 {
                    let len = if axis == ODD_ROWS { odd_rows } else { lens[axis] };
                    block.end[axis] = len.min(block.split.kept(axis, odd_rows - 1));
                    let pieces = (block.end[axis] - block.start[axis] + (1 << shape[axis]) - 1)
                        >> shape[axis];
                    strides[axis + 1] = strides[axis] * pieces;
                }
                if let Some(rest) = unit.checked_sub(strides[4]) {
                    unit = rest;
                    continue;
                }
                for axis in (0..4).rev() {
                    while unit >= strides[axis] {
                        unit -= strides[axis];
                        block.start[axis] += 1 << shape[axis];
                    }
                    block.end[axis] = block.end[axis].min(block.start[axis] + (1 << shape[axis]));
                }
                block.at = block.start;
                return None;
            }
        }
        Some(unit)
    }
}

/// Scrambles a word, one to one: an odd multiplier and a shift, three times.
#[inline(never)]
pub(super) fn mix(mut word: u64) -> u64 {
    for _ in 0..3 {
        word = word.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        word ^= word >> 32;
    }
    word
}

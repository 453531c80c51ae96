//! A run of boards that are neighbours in lexicographic order.
//!
//! A listing goes from part to part. Any part can be cut into smaller ones, and each knows the one
//! that follows it, so no list of them is kept.

use super::copy;
use super::plan::{Masks, Plan};
use crate::MAX_SEARCH_SIZE;
use crate::bits::row::place_forced_queens;
use crate::bits::{Bits, lowest};
use crate::symmetry::{leader_mask, top_columns};

/// The boards that have the queens of `floor` above `row`. In that row, their queen is at the
/// floor's column or right of it.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(super) struct Part {
    row: u8,
    floor: [u8; MAX_SEARCH_SIZE],
}

impl Part {
    pub const WHOLE: Self = Self { row: 0, floor: [0; MAX_SEARCH_SIZE] };

    /// The first row whose queen is not fixed.
    pub fn row(&self) -> usize {
        self.row.into()
    }

    /// Moves the floor up to one of its own boards, or to the first rows of one.
    pub fn raise_floor(&mut self, board: &[u8]) {
        copy(board, &mut self.floor);
    }

    /// Becomes the boards that agree with `floor` in this many rows.
    pub fn become_stem(&mut self, rows: usize) {
        self.row = rows as u8;
        if let Some(floor) = self.floor.get_mut(rows) {
            *floor = 0;
        }
    }

    /// Finds the first row of its [`masks`](Self::masks) that has a choice, and becomes the boards
    /// that take the leftmost square there.
    pub fn cut(&mut self, masks: &[u32]) {
        let mut rows = 0;
        for (floor, &mask) in self.floor.iter_mut().zip(masks) {
            *floor = lowest(mask.into()) as u8;
            rows += 1;
            if !mask.is_single() {
                break;
            }
        }
        self.become_stem(rows);
    }

    /// Becomes the part that follows, and tells whether there is one.
    pub fn advance(&mut self) -> bool {
        let above = self.row().wrapping_sub(1);
        let Some(floor) = self.floor.get_mut(above) else { return false };
        *floor = floor.wrapping_add(1);
        self.row -= 1;
        true
    }

    /// Writes the squares that the plan's boards in this part can use. Returns false if it sees
    /// that there is no such board.
    #[inline(always)]
    pub fn masks(&self, plan: &Plan, masks: &mut Masks) -> bool {
        let (n, top) = (plan.n(), usize::from(self.floor[0]));
        if plan.is_fundamental() && top >= top_columns(n) {
            return false;
        }
        for (row, mask) in masks[..n].iter_mut().enumerate() {
            let floor = 1u32.checked_shl(self.floor[row].into()).unwrap_or(0);
            *mask = plan.allowed[row];
            if row <= self.row() {
                *mask &= if row < self.row() { floor } else { floor.wrapping_neg() };
            }
            if plan.is_fundamental() && self.row > 0 {
                *mask &= leader_mask::<u32>(n, top, row);
            }
        }
        place_forced_queens(&mut masks[..n], 0)
    }
}

//! A run of boards that are neighbours in lexicographic order.
//!
//! A listing goes from part to part. Any part can be cut into smaller ones, and each knows the one
//! that follows it, so no list of them is kept.

use super::plan::{Masks, Plan, whole_row};
use crate::MAX_SEARCH_SIZE;
use crate::bits::lowest;
use crate::symmetry::{leader_mask, top_columns};

/// The boards that agree with `floor` above `row`, and are not left of it in that row.
#[derive(Clone, Debug)]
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

    /// Becomes the boards that agree with this one in its first rows, as many as it has.
    pub fn become_stem(&mut self, stem: &[u8]) {
        self.floor.iter_mut().zip(stem).for_each(|(floor, column)| *floor = *column);
        self.row = stem.len() as u8;
        if let Some(floor) = self.floor.get_mut(stem.len()) {
            *floor = 0;
        }
    }

    /// Narrows to the first option of its first choice, given its [`masks`](Self::masks).
    pub fn cut(&mut self, masks: &[u32]) {
        let mut stem = [0; MAX_SEARCH_SIZE];
        let mut rows = 0;
        for (column, &mask) in stem.iter_mut().zip(masks) {
            *column = lowest(mask.into()) as u8;
            rows += 1;
            if has_choice(mask) {
                break;
            }
        }
        self.become_stem(stem.get(..rows).unwrap_or(&stem));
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
                *mask &= leader_mask(n, top, row);
            }
        }
        place_forced_queens(&mut masks[..n])
    }
}

/// Whether a row has two squares or more.
pub(super) const fn has_choice(mask: u32) -> bool {
    mask & mask.wrapping_sub(1) != 0
}

/// While a row or a column has one square left, strikes what a queen there attacks. Returns false
/// once some line has none.
fn place_forced_queens(masks: &mut [u32]) -> bool {
    let mut taken = 0;
    loop {
        let (mut once, mut twice) = (0, 0);
        for &mask in masks.iter() {
            if mask == 0 {
                return false;
            }
            (once, twice) = (once | mask, twice | once & mask);
        }
        if once != whole_row(masks.len()) {
            return false;
        }
        let forced = |(row, &mask): (usize, &u32)| {
            let lone = if has_choice(mask) { mask & !twice } else { mask };
            (lone & !taken != 0).then_some((row, lone & lone.wrapping_neg()))
        };
        let Some((row, queen)) = masks.iter().enumerate().find_map(forced) else { return true };
        taken |= queen;
        for (other, mask) in masks.iter_mut().enumerate() {
            *mask &= match other.abs_diff(row) as u32 {
                0 => queen,
                apart => !(queen.wrapping_shl(apart) | queen | queen.wrapping_shr(apart)),
            };
        }
    }
}

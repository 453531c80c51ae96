//! The short cut that makes the search fast: two rows at a time.
//!
//! Most queens lead nowhere within two rows. The walk would store each of them, and load it again.
//! A sprint tries them in registers, and stores a pair of queens only if the row below has room.
//! It tries the same queens in the same order as the walk, and for the same steps.
//!
//! On a small core the shape of these loops is worth a tenth, as `tests/firmware/` counts it.

use super::budget::Budget;
use super::row::{Frame, Row};
use crate::Mask;

/// The most steps between two looks at the budget: a queen in the upper row, and each in the lower.
const STRIDE: u32 = 1 + u32::BITS;

/// Whether the search has a sprint at all, with these masks and this kind of budget.
///
/// It doubles the search's flash. So narrow masks, which are chosen to save that, always walk. So
/// does a microcontroller under a budget, which there is mostly too small for a sprint anyway.
/// An 8- or 16-bit core cannot hold two rows in its registers.
#[inline(always)]
pub(super) fn has_sprint<M: Mask, B: Budget>() -> bool {
    let has_registers = cfg!(not(target_pointer_width = "16"));
    let is_worth_its_flash = M::WIDTH == 32 && !(cfg!(microcontroller) && B::IS_LIMITED);
    has_registers && is_worth_its_flash
}

/// Whether a sprint can start from this row. Its pairs must end at the bottom row, `last`.
#[inline(always)]
pub(super) fn can_sprint(row: usize, last: usize, budget: &impl Budget) -> bool {
    row % 2 == last % 2 && budget.exceeds(STRIDE)
}

/// Searches on, and stops at a solution, at the top of the board, or near the end of the budget.
///
/// It takes the row that is being tried and the columns taken above it, and gives the new ones.
#[inline(always)]
pub(super) fn sprint<const N: usize, M: Mask>(
    frames: &mut [Frame<M>; N],
    (mut row, columns): (usize, M),
    last: usize,
    budget: &mut impl Budget,
) -> (usize, M) {
    let mut here = frames[row].load(columns);
    'sprint: loop {
        // Go back up, a pair at a time: move its lower queen on, or else its upper one.
        while here.open.is_empty() {
            let Some([upper, lower, next]) = pair_at(frames, row.wrapping_sub(2), last, budget)
            else {
                break 'sprint;
            };
            let mut below = lower.load_above(here.columns);
            below.skip();
            if let Some(room) = place_until_room(&mut below, next, budget) {
                (lower.open, here) = (below.open, room);
                break;
            }
            (here, row) = (upper.load_above(below.columns), row - 2);
            here.skip();
        }
        // Go down, a pair at a time, until a row has no square left.
        'down: loop {
            let Some([upper, lower, next]) = pair_at(frames, row, last, budget) else {
                break 'sprint;
            };
            here = loop {
                let mut below = here.place(lower, budget);
                if let Some(room) = place_until_room(&mut below, next, budget) {
                    upper.save(&here);
                    lower.save(&below);
                    break room;
                }
                here.skip();
                if here.open.is_empty() {
                    break 'down;
                } else if !budget.exceeds(STRIDE) {
                    break 'sprint;
                }
            };
            row += 2;
        }
    }
    frames[row % N].save(&here);
    (row % N, here.columns)
}

/// The frames of the pair that starts at this row, and of the next row. There are none above the
/// board, at its bottom, or once the budget is low.
#[inline(always)]
fn pair_at<'a, const N: usize, M>(
    frames: &'a mut [Frame<M>; N],
    row: usize,
    last: usize,
    budget: &impl Budget,
) -> Option<&'a mut [Frame<M>; 3]> {
    if row >= last.min(N.saturating_sub(2)) || !budget.exceeds(STRIDE) {
        return None;
    }
    frames.get_mut(row..)?.first_chunk_mut()
}

/// Gives up the row's squares in turn, until a queen on one leaves the next row an open square.
#[inline(always)]
fn place_until_room<M: Mask>(
    row: &mut Row<M>,
    next: &Frame<M>,
    budget: &mut impl Budget,
) -> Option<Row<M>> {
    if row.open.is_empty() {
        return None;
    }
    loop {
        let below = row.place(next, budget);
        if !below.open.is_empty() {
            return Some(below);
        }
        row.skip();
        if row.open.is_empty() {
            return None;
        }
    }
}

//! The short cut that makes the search fast: two rows at a time.
//!
//! Most queens lead nowhere within two rows. The walk would store each of them, and load it again.
//! A sprint tries them in registers, and stores a pair of queens only if the row below has room.
//! It tries the same queens in the same order as the walk, and for the same steps.

use super::Search;
use super::budget::Budget;
use super::row::{Frame, Row};
use crate::Mask;

/// The most steps between two looks at the budget: a queen in the upper row, and each in the lower.
const STRIDE: u32 = 1 + u32::BITS;

impl<const N: usize, M: Mask> Search<N, M> {
    /// Whether to sprint from a row that has this many below it. Pairs must end at the bottom row.
    /// Narrow masks are chosen to save flash, so they always walk.
    #[inline(always)]
    pub(super) fn can_sprint(rows_below: usize, budget: &impl Budget) -> bool {
        M::WIDTH == 32 && rows_below.is_multiple_of(2) && budget.exceeds(STRIDE)
    }

    /// Searches on from `upper`, which is row number `row` and has an open square. It stops at a
    /// solution, at the top of the board, or near the end of the budget, and gives the row that it
    /// has reached with the columns taken above that.
    #[inline(always)]
    pub(super) fn sprint(
        &mut self,
        mut upper: Row<M>,
        mut row: usize,
        last: usize,
        budget: &mut impl Budget,
    ) -> (usize, M) {
        'sprint: while row != last
            && let Some(mut frames) = self.three_frames(row)
        {
            let mut lower = place(&upper, &frames[1], budget);
            loop {
                if let Some(next) = place_until_room(&mut lower, &frames[2], budget) {
                    frames[0].save(&upper);
                    frames[1].save(&lower);
                    (upper, row) = (next, row + 2);
                    break;
                }
                upper.skip();
                if !budget.exceeds(STRIDE) {
                    break 'sprint;
                } else if !upper.open.is_empty() {
                    lower = place(&upper, &frames[1], budget);
                } else {
                    // Both rows are exhausted: go on with the pair above.
                    let Some(above) = self.three_frames(row.wrapping_sub(2)) else { break 'sprint };
                    (frames, row) = (above, row - 2);
                    lower = frames[1].above(upper.columns);
                    upper = frames[0].above(lower.columns);
                    lower.skip();
                }
            }
            if !budget.exceeds(STRIDE) {
                break;
            }
        }
        let row = row % N;
        self.frames[row].save(&upper);
        (row, upper.columns)
    }

    /// The frames of a pair of rows, and of the row below them.
    #[inline(always)]
    fn three_frames(&mut self, row: usize) -> Option<&mut [Frame<M>; 3]> {
        if row >= N.saturating_sub(2) {
            return None;
        }
        self.frames[row..].first_chunk_mut()
    }
}

/// Takes a step, to put a queen on the row's lowest open square. It gives the row below.
#[inline(always)]
fn place<M: Mask>(row: &Row<M>, below: &Frame<M>, budget: &mut impl Budget) -> Row<M> {
    budget.spend();
    row.below(below.blocked)
}

/// Gives up the row's squares in turn, until a queen on one leaves the row below an open square.
#[inline(always)]
fn place_until_room<M: Mask>(
    row: &mut Row<M>,
    below: &Frame<M>,
    budget: &mut impl Budget,
) -> Option<Row<M>> {
    if row.open.is_empty() {
        return None;
    }
    loop {
        let next = place(row, below, budget);
        if !next.open.is_empty() {
            return Some(next);
        }
        row.skip();
        if row.open.is_empty() {
            return None;
        }
    }
}

//! One level of the search: the squares that are left, seen by rows and by columns.

use super::kernel::{Kernel, LANES, Ones, bit};
use crate::puzzle::row_mask;
use crate::step::spend;

/// Rows and columns obey the same rules, so the code speaks of *lines* on two *sides*.
pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;

/// A square, as its line on each side: row, then column.
pub(super) type Crossing = [usize; 2];

/// The square at bit `at` of a line's mask.
#[inline(always)]
pub(super) fn crossing(side: usize, line: usize, at: usize) -> Crossing {
    if side == ROWS { [line, at] } else { [at, line] }
}

/// How placing the forced queens ended.
pub(super) enum Outcome {
    Paused,
    DeadEnd,
    Solved,
    /// Every open line has two squares or more.
    Undecided,
}

/// A view of a frame's words.
pub(super) struct Frame<'a> {
    /// On each side, the lines that have no queen yet.
    pub(super) open: &'a mut [u64; 2],
    /// On each side, each open line's squares. The two sides hold the same squares.
    pub(super) masks: [&'a mut [u64]; 2],
}

impl<'a> Frame<'a> {
    pub(super) const fn words(n: usize) -> usize {
        2 * n.next_multiple_of(LANES) + 2
    }

    #[inline(always)]
    pub(super) fn view(words: &'a mut [u64]) -> Option<Self> {
        let (masks, open) = words.split_last_chunk_mut()?;
        let (rows, columns) = masks.split_at_mut(masks.len() / 2);
        Some(Self { open, masks: [rows, columns] })
    }

    /// Fills a zeroed frame from each row's mask.
    pub(super) fn load(&mut self, allowed: &[u64]) {
        *self.open = [row_mask(allowed.len()); 2];
        for (row, &mask) in allowed.iter().enumerate() {
            for column in Ones(mask) {
                self.flip([row, column]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn squares(&self, side: usize, line: usize) -> u64 {
        self.masks[side % 2].get(line).copied().unwrap_or(0)
    }

    /// Adds or removes one square.
    #[inline]
    pub(super) fn flip(&mut self, square: Crossing) {
        for (side, masks) in self.masks.iter_mut().enumerate() {
            if let Some(mask) = masks.get_mut(square[side]) {
                *mask ^= bit(square[1 - side]);
            }
        }
    }

    /// The open lines of each side that have at most `most` squares.
    #[inline(always)]
    pub(super) fn short_lines(&self, kernel: impl Kernel, most: u32) -> [u64; 2] {
        let short = |side: usize| kernel.short_lines(self.masks[side], self.open[side], most);
        [short(ROWS), short(COLUMNS)]
    }

    /// Places queens while some line has only one square, a step for each. `forced` holds lines
    /// known to be such. The frame that this leads to does not depend on the order.
    #[inline(always)]
    pub(super) fn propagate(
        &mut self,
        kernel: impl Kernel,
        mut forced: [u64; 2],
        budget: &mut u32,
        solution: &mut [u64],
        places: &[u64],
    ) -> Outcome {
        loop {
            let side = usize::from(forced[ROWS] == 0);
            let Some(line) =
                Ones(forced[ROWS] | if side == ROWS { 0 } else { forced[COLUMNS] }).next()
            else {
                forced = self.short_lines(kernel, 1);
                if forced != [0; 2] {
                    continue;
                }
                return if self.open[ROWS] == 0 { Outcome::Solved } else { Outcome::Undecided };
            };
            let Some(at) = Ones(self.squares(side, line)).next() else { return Outcome::DeadEnd };
            if !spend(budget) {
                return Outcome::Paused;
            }
            let queen = crossing(side, line, at);
            if let Some(column) = solution.get_mut(queen[ROWS]) {
                *column = queen[COLUMNS] as u64;
            }
            for side in [ROWS, COLUMNS] {
                self.open[side] &= !bit(queen[side]);
                forced[side] &= self.open[side];
                if places.is_empty() {
                    kernel.strike(self.masks[side], queen[side], queen[1 - side]);
                } else {
                    strike_spread(self.masks[side], side, queen, places);
                }
            }
        }
    }
}

/// [`Kernel::strike`] for lines that lie apart on a larger board.
fn strike_spread(masks: &mut [u64], side: usize, queen: Crossing, places: &[u64]) {
    let place = |side: usize, line: usize| {
        places.get(line).map_or(0, |&both| if side == ROWS { both } else { both >> 32 } as u32)
    };
    let distance = |side: usize, line| place(side, line).abs_diff(place(side, queen[side % 2]));
    for (line, mask) in masks.iter_mut().enumerate() {
        let along = distance(side, line);
        for at in Ones(*mask) {
            let across = distance(1 - side, at);
            if across == 0 || across == along {
                *mask ^= bit(at);
            }
        }
    }
}

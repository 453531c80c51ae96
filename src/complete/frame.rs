//! One level of the search: the squares that are left, seen by rows and by columns.

use super::sweep::{LANES, Sweep, bit};
use crate::Square;
use crate::bits::Ones;
use crate::puzzle::row_mask;
use crate::step::spend;

/// Rows and columns obey the same rules, so the code speaks of *lines* on two *sides*.
pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;

/// A square, as its line on each side: row, then column.
pub(super) type Crossing = [usize; 2];

/// A row or a column.
#[derive(Clone, Copy)]
pub(super) struct Line {
    is_column: bool,
    index: usize,
}

impl Line {
    /// The line that crosses this one at this bit of its mask.
    #[inline]
    pub(super) fn across(self, at: usize) -> Self {
        Self { is_column: !self.is_column, index: at }
    }

    /// The square at this bit of the line's mask.
    #[inline]
    pub(super) fn square(self, at: usize) -> Crossing {
        if self.is_column { [at, self.index] } else { [self.index, at] }
    }
}

/// A set of lines, as a mask for each side. Iterating takes them out, rows first.
#[derive(Clone, Default)]
pub(super) struct Lines(pub(super) [u64; 2]);

impl Lines {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0[ROWS] | self.0[COLUMNS] == 0
    }
}

impl Iterator for Lines {
    type Item = Line;

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn next(&mut self) -> Option<Line> {
        let is_column = self.0[ROWS] == 0;
        let mut ones = Ones(if is_column { self.0[COLUMNS] } else { self.0[ROWS] });
        let index = ones.next()?;
        self.0 = if is_column { [0, ones.0] } else { [ones.0, self.0[COLUMNS]] };
        Some(Line { is_column, index })
    }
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
        let (rows, columns) = masks.split_at_mut_checked(masks.len() / 2)?;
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

    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn squares(&self, line: Line) -> u64 {
        self.masks[usize::from(line.is_column)].get(line.index).copied().unwrap_or(0)
    }

    /// Adds or removes one square.
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn flip(&mut self, square: Crossing) {
        for (side, masks) in self.masks.iter_mut().enumerate() {
            if let Some(mask) = masks.get_mut(square[side]) {
                *mask ^= bit(square[1 - side]);
            }
        }
    }

    /// The open lines that have at most `most` squares.
    #[inline(always)]
    pub(super) fn short_lines(&self, sweep: impl Sweep, most: u32) -> Lines {
        let (rows, columns) = (&self.masks[ROWS], &self.masks[COLUMNS]);
        let (rows, columns) = (sweep.short_lines(rows, most), sweep.short_lines(columns, most));
        Lines([rows & self.open[ROWS], columns & self.open[COLUMNS]])
    }

    /// Places queens while some line has only one square, a step for each. `forced` holds lines
    /// known to be such. The frame that this leads to does not depend on the order.
    #[inline(always)]
    pub(super) fn propagate(
        &mut self,
        sweep: impl Sweep,
        mut forced: Lines,
        budget: &mut u32,
        solution: &mut [u64],
        places: &[u64],
    ) -> Outcome {
        loop {
            let Some(line) = forced.next() else {
                forced = self.short_lines(sweep, 1);
                if !forced.is_empty() {
                    continue;
                }
                return if self.open[ROWS] == 0 { Outcome::Solved } else { Outcome::Undecided };
            };
            let Some(at) = Ones(self.squares(line)).next() else { return Outcome::DeadEnd };
            if !spend(budget) {
                return Outcome::Paused;
            }
            let queen = line.square(at);
            if let Some(column) = solution.get_mut(queen[ROWS]) {
                *column = queen[COLUMNS] as u64;
            }
            for side in ROWS..COLUMNS + 1 {
                self.open[side] &= !bit(queen[side]);
                forced.0[side] &= self.open[side];
                if places.is_empty() {
                    sweep.strike(self.masks[side], queen[side], queen[1 - side]);
                } else {
                    strike_spread(self.masks[side], side, queen, places);
                }
            }
        }
    }
}

/// [`Sweep::strike`] for lines that lie apart on a larger board.
#[inline(never)]
fn strike_spread(masks: &mut [u64], side: usize, queen: Crossing, places: &[u64]) {
    let place = |index: usize| places.get(index).copied().unwrap_or(0);
    let spread =
        |[row, column]: Crossing| Square::new(place(row) as u32, (place(column) >> 32) as u32);
    let queen = spread(queen);
    for (index, mask) in masks.iter_mut().enumerate() {
        let line = Line { is_column: side == COLUMNS, index };
        for at in Ones(*mask) {
            if queen.attacks(spread(line.square(at))) {
                *mask ^= bit(at);
            }
        }
    }
}

//! One level of the search: the squares that are left, seen by rows and by columns.
//!
//! Here and in the rest of the solver, `None` means a broken invariant, such as a line past the
//! edge of the board. It ends the search with an error.

use crate::bits::{Ones, bit, count, row_mask};
use crate::simd::sweep::{LANES, Sweep};
use crate::step::spend;

/// Rows and columns obey the same rules, so the code speaks of *lines* on two *sides*.
pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;

/// A square, as its line on each side: row, then column.
pub(super) type Crossing = [usize; 2];

/// A row or a column.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) is_column: bool,
    pub(super) index: usize,
}

impl Line {
    /// The line that crosses this one at this bit of its mask.
    #[inline]
    pub(super) fn across(self, at: usize) -> Self {
        Self { is_column: !self.is_column, index: at }
    }

    /// The square at this bit of the line's mask.
    #[inline]
    pub(super) fn crossing(self, at: usize) -> Crossing {
        if self.is_column { [at, self.index] } else { [self.index, at] }
    }
}

/// A set of lines, as a mask for each side. Iterating takes them out, rows first.
#[derive(Clone, Default)]
pub(super) struct LineSet(pub(super) [u64; 2]);

impl LineSet {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0[ROWS] | self.0[COLUMNS] == 0
    }
}

impl Iterator for LineSet {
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
        // This rounds n up, as `next_multiple_of` would with a branch on small cores.
        2 * ((n + LANES - 1) & !(LANES - 1)) + 2
    }

    #[inline(always)]
    pub(super) fn view(words: &'a mut [u64]) -> Option<Self> {
        let (masks, open) = words.split_last_chunk_mut()?;
        let (rows, columns) = masks.split_at_mut_checked(masks.len() / 2)?;
        Some(Self { open, masks: [rows, columns] })
    }

    /// Adds the next row's squares to a frame that began zeroed, and opens a row and a column.
    pub(super) fn add_row(&mut self, row: usize, mask: u64) -> Option<()> {
        *self.open = [row_mask(row + 1); 2];
        Ones(mask).try_for_each(|column| self.set([row, column], true))
    }

    #[inline(always)]
    pub(super) fn squares(&self, line: Line) -> Option<u64> {
        self.mask(line).copied()
    }

    /// A small core returns a reference in a register, but not an `Option<u64>`.
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn mask(&self, line: Line) -> Option<&u64> {
        self.masks[usize::from(line.is_column)].get(line.index)
    }

    /// The number of a line's squares.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn length(&self, line: Line) -> Option<u32> {
        self.squares(line).map(count)
    }

    /// Adds or removes one square.
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn set(&mut self, square: Crossing, is_left: bool) -> Option<()> {
        for (side, masks) in self.masks.iter_mut().enumerate() {
            let (mask, bit) = (masks.get_mut(square[side])?, bit(square[1 - side]));
            *mask = if is_left { *mask | bit } else { *mask & !bit };
        }
        Some(())
    }

    /// The open lines that have at most `most` squares.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn short_lines(&self, sweep: impl Sweep, most: u32) -> LineSet {
        let (rows, columns) = (&self.masks[ROWS], &self.masks[COLUMNS]);
        let (rows, columns) = (sweep.short_lines(rows, most), sweep.short_lines(columns, most));
        LineSet([rows & self.open[ROWS], columns & self.open[COLUMNS]])
    }

    /// Places queens while some line has only one square, a step for each. `forced` holds any
    /// such lines that are already known. The order does not change the frame that results.
    #[inline(always)]
    pub(super) fn propagate(
        &mut self,
        sweep: impl Sweep,
        mut forced: LineSet,
        budget: &mut u32,
        solution: &mut [u64],
        places: &[u64],
    ) -> Option<Outcome> {
        loop {
            let Some(line) = forced.next() else {
                forced = self.short_lines(sweep, 1);
                if !forced.is_empty() {
                    continue;
                }
                debug_assert_eq!(self.open[ROWS].count_ones(), self.open[COLUMNS].count_ones());
                return Some(if self.open[ROWS] == 0 {
                    Outcome::Solved
                } else {
                    Outcome::Undecided
                });
            };
            let Some(at) = Ones(self.squares(line)?).next() else { return Some(Outcome::DeadEnd) };
            if !spend(budget) {
                return Some(Outcome::Paused);
            }
            let queen = line.crossing(at);
            *solution.get_mut(queen[ROWS])? = queen[COLUMNS] as u64;
            if !places.is_empty() {
                self.strike_apart(queen, places)?;
            }
            for side in ROWS..COLUMNS + 1 {
                debug_assert!(self.open[side] & bit(queen[side]) != 0, "two queens in a line");
                self.open[side] &= !bit(queen[side]);
                forced.0[side] &= self.open[side];
                if places.is_empty() {
                    sweep.strike(self.masks[side], queen[side], queen[1 - side]);
                }
            }
        }
    }

    /// [`Sweep::strike`] on both sides, for lines that lie apart on a larger board.
    #[cfg_attr(target_pointer_width = "64", inline(never))]
    fn strike_apart(&mut self, queen: Crossing, places: &[u64]) -> Option<()> {
        let (row_of, column_of) = (|place: &u64| (place >> 32) as u32, |place: &u64| *place as u32);
        let (queen_row, queen_column) =
            (row_of(places.get(queen[ROWS])?), column_of(places.get(queen[COLUMNS])?));
        for row in Ones(self.open[ROWS]) {
            let down = row_of(places.get(row)?).abs_diff(queen_row);
            for (column, place) in places.iter().enumerate() {
                let across = column_of(place).abs_diff(queen_column);
                if across == down || across == 0 || down == 0 {
                    self.set([row, column], false)?;
                }
            }
        }
        Some(())
    }
}

//! A large board while it is being completed.

use super::OPEN;
use super::lines::Lines;
use crate::Square;

/// The open rows are listed when at most one row in this many is open. Otherwise a row drawn
/// from the whole board is open often enough.
pub(super) const SPARSE: usize = 16;

/// The caller's buffers, as the phases of a completion share them.
///
/// Only placed and forced queens mark their rows in `lines`. A *slot* numbers a row that may be
/// open: an entry of `list` if there is one, and otherwise any row of the board.
pub(super) struct Position<'a> {
    pub(super) columns: &'a mut [u32],
    pub(super) blocked: &'a [Square],
    pub(super) lines: Lines<'a>,
    /// Each open row in the low half, and the column first dealt to it in the high half.
    pub(super) list: &'a mut [u64],
    /// How many rows have no placed or forced queen.
    pub(super) open_rows: u32,
}

impl Position<'_> {
    pub(super) fn slots(&self) -> u32 {
        if self.list.is_empty() { self.lines.n } else { self.list.len() as u32 }
    }

    /// The square that this slot's row holds for now, unless its queen is a placed one.
    pub(super) fn movable(&self, slot: u32) -> Option<Square> {
        let listed = |entry: &u64| *entry as u32;
        let row = if self.list.is_empty() {
            slot
        } else {
            self.list.get(slot as usize).map_or(OPEN, listed)
        };
        let Some(&column) = self.columns.get(row as usize) else {
            self.lines.note_overrun();
            return None;
        };
        (!self.lines.has_row(row)).then_some(Square::new(row, column))
    }

    /// The column that this row holds. Rows beyond either edge are [`OPEN`].
    pub(super) fn column(&self, row: u32) -> u32 {
        self.columns.get(row as usize).copied().unwrap_or(OPEN)
    }

    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn set(&mut self, row: u32, column: u32) {
        match self.columns.get_mut(row as usize) {
            Some(own) => *own = column,
            None => self.lines.note_overrun(),
        }
    }

    pub(super) fn swap_columns(&mut self, a: Square, b: Square) {
        self.set(a.row, b.column);
        self.set(b.row, a.column);
    }

    /// Whether the square is neither blocked nor on a marked diagonal.
    pub(super) fn is_free(&self, square: Square) -> bool {
        !self.lines.has_diagonal(square)
            && self.blocked.binary_search_by_key(&rank(&square), rank).is_err()
    }

    /// Marks the square's diagonals, if it is free.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn claim(&mut self, square: Square) -> bool {
        let free = self.is_free(square);
        if free {
            self.lines.flip_diagonals(square);
        }
        free
    }
}

/// A square's place in reading order. It is quicker to compare than the row and then the column.
pub(super) fn rank(square: &Square) -> u64 {
    u64::from(square.row) << 32 | u64::from(square.column)
}

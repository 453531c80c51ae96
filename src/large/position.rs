//! A large board while it is being completed.

use super::OPEN;
use super::lines::TakenLines;
use crate::{Error, Square, complete};

/// The workspace has room to list the open rows if at most one row in this many is open. With more,
/// a row drawn from the whole board is open often enough.
pub(super) const SPARSE: usize = 16;

/// The caller's buffers, as the phases of a completion share them.
///
/// Only placed and forced queens mark their rows in `lines`. A *slot* numbers a row that may be
/// open: an entry of `list` if there is one, and otherwise any row of the board.
pub(super) struct Position<'a> {
    pub(super) columns: &'a mut [u32],
    pub(super) blocked: &'a [Square],
    pub(super) lines: TakenLines<'a>,
    /// Each open row with the column that it was dealt, [packed](pack). Empty if there is no room.
    pub(super) list: &'a mut [u64],
    /// The workspace past the list.
    pub(super) solver_words: &'a mut [u64],
    /// How many rows had no placed or forced queen when the phase began.
    pub(super) open_rows: u32,
}

impl<'a> Position<'a> {
    pub(super) fn new(
        columns: &'a mut [u32],
        blocked: &'a [Square],
        workspace: &'a mut [u64],
        open_rows: u32,
    ) -> Result<Self, Error> {
        let (lines, rest) = TakenLines::split(columns.len(), workspace)?;
        let (list, solver_words) =
            rest.split_at_mut_checked(open_rows as usize).unwrap_or_default();
        Ok(Self { columns, blocked, lines, list, solver_words, open_rows })
    }

    /// Whether the board has no placed queen and no blocked square.
    pub(super) fn is_empty(&self) -> bool {
        self.open_rows == self.lines.n && self.blocked.is_empty()
    }

    /// Whether the exact solver can take the open rows. Forced queens may bring that about.
    pub(super) fn fits_solver(&self) -> bool {
        (1..=self.solver_words.len()).contains(&complete::min_words(self.list.len()))
    }

    pub(super) fn slots(&self) -> u32 {
        if self.list.is_empty() { self.lines.n } else { self.list.len() as u32 }
    }

    /// The square that this slot's row holds for now, unless its queen is a placed one.
    pub(super) fn movable(&self, slot: u32) -> Option<Square> {
        let row = self.list.get(slot as usize).map_or(slot, |entry| unpack(entry).row);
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

    /// Whether the square is neither blocked nor on a marked diagonal.
    pub(super) fn is_free(&self, square: Square) -> bool {
        !self.lines.has_diagonal(square)
            && self.blocked.binary_search_by_key(&pack(&square), pack).is_err()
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

/// A square as one word. Words compare as squares do in reading order, but more quickly.
pub(super) fn pack(square: &Square) -> u64 {
    u64::from(square.row) << 32 | u64::from(square.column)
}

pub(super) fn unpack(word: &u64) -> Square {
    Square::new((word >> 32) as u32, *word as u32)
}

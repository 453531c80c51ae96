//! Boards that have been looked at, and wait to be given.

/// A short queue of boards of one size. It holds only integers, and any values are safe.
#[derive(Clone, Debug)]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(super) struct Held {
    given: u8,
    stored: u8,
    columns: [u8; Self::BYTES],
}

impl Held {
    /// The vector kernel reads several solutions much faster than one.
    pub const BYTES: usize = if super::HAS_WAVE { 128 } else { 32 };
    pub const NONE: Self = Self { given: 0, stored: 0, columns: [0; Self::BYTES] };

    pub fn count(&self) -> usize {
        self.stored.saturating_sub(self.given).into()
    }

    pub fn clear(&mut self) {
        (self.given, self.stored) = (0, 0);
    }

    pub fn push(&mut self, board: &[u8]) -> Option<()> {
        copy(board, self.columns.get_mut(usize::from(self.stored) * board.len()..)?);
        self.stored = self.stored.wrapping_add(1);
        Some(())
    }

    /// Gives up this many boards of n rows, and fills `columns` from the first of them on.
    pub fn give(&mut self, n: usize, boards: usize, columns: &mut [u8]) -> Option<()> {
        copy(self.columns.get(usize::from(self.given) * n..)?, columns);
        self.given = self.given.wrapping_add(boards as u8);
        Some(())
    }
}

/// Copies as many columns as both hold.
#[cfg_attr(microcontroller, inline(never))]
pub(super) fn copy(from: &[u8], to: &mut [u8]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
}

//! What writing boards as text asks of an instruction set.

use crate::slot::Slot;

/// The rows whose queens one shuffle can look up.
pub(crate) const BAND: usize = 16;

/// What is known of each byte in a vector of text.
pub(crate) struct Piece<'a, const WIDTH: usize> {
    /// Each is less than [`BAND`].
    pub rows: &'a [u8; WIDTH],
    pub columns: &'a [u8; WIDTH],
    /// What it shows if no queen stands there.
    pub blank: &'a [u8; WIDTH],
}

/// An instruction set whose vectors have `WIDTH` bytes.
pub(crate) trait Stamp<const WIDTH: usize>: Copy {
    /// Runs an `#[inline(always)]` closure in a function compiled for this instruction set.
    fn isolate<R>(self, work: impl FnOnce() -> R) -> R;

    /// Writes `symbol` where the queen of a byte's row is in the byte's column, and else its blank.
    fn stamp<S: Slot<u8>>(
        self,
        queens: &[u8; BAND],
        piece: Piece<WIDTH>,
        symbol: u8,
        text: &mut [S; WIDTH],
    );
}

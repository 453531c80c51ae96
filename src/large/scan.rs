//! Looking along a row or a column of a large board for its free squares.
//!
//! Rows and columns are both *lines* here: the rows are lines 0 to n - 1, and the columns follow.

use super::lines::Way;
use super::position::Position;
use crate::Square;

/// The square at this place along a line, on a board of n rows.
pub(super) fn square_at(line: u32, at: u32, n: u32) -> Square {
    if line < n { Square::new(line, at) } else { Square::new(at, line - n) }
}

/// Goes once along a line. It starts at any square, and wraps around at the edge.
#[derive(Clone, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Scan {
    /// The next square's place along the line. One that is off the board stands for the first.
    pub(super) at: u32,
    /// How many squares have been passed.
    pub(super) passed: u32,
}

impl Scan {
    /// Passes one square, or a run of them whose crossing lines are taken. If a queen can stand on
    /// the square, it returns its place.
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn step(&mut self, position: &Position, line: u32, way: Way) -> Option<u32> {
        let n = position.lines.n;
        let at = if self.at < n { self.at } else { way.first(n) };
        let crossing = if line < n { n + at } else { at };
        let to_edge = if way == Way::Rising { n - at } else { at + 1 };
        let taken = position.lines.taken_run(crossing, way).min(to_edge);
        self.at = way.after(at, taken.max(1));
        self.passed = self.passed.wrapping_add(taken.max(1));
        (taken == 0 && position.is_free(square_at(line, at, n))).then_some(at)
    }
}

//! Looking along a row or a column of a large board for its free squares.

use super::position::Position;
use crate::Square;

/// The way in which a pass goes through numbered lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Rising,
    Falling,
}

impl Way {
    /// The way that the lowest bit of a number stands for.
    pub(super) fn of(number: u32) -> Self {
        if number & 1 == 0 { Self::Rising } else { Self::Falling }
    }

    /// The first of `count` lines.
    pub(super) fn first(self, count: u32) -> u32 {
        if self == Self::Rising { 0 } else { count.wrapping_sub(1) }
    }

    /// The line this far on. Before line 0 come numbers that are past any board.
    pub(super) fn after(self, line: u32, distance: u32) -> u32 {
        if self == Self::Rising { line.wrapping_add(distance) } else { line.wrapping_sub(distance) }
    }
}

/// Goes once round a line, from any of its squares.
#[derive(Clone, Debug)]
pub(super) struct Scan {
    /// The next square's place on the line. Off the board, it stands for the first.
    pub(super) at: u32,
    /// How many squares have been passed.
    pub(super) passed: u32,
}

impl Scan {
    pub(super) const NEW: Self = Self { at: 0, passed: 0 };

    /// Passes one square, which it gives if a queen can stand there, or some that are attacked.
    /// `line` is numbered as for [`Lines::taken_run`](super::lines::Lines::taken_run).
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn step(&mut self, position: &Position, line: u32, way: Way) -> Option<Square> {
        let n = position.lines.n;
        let at = if self.at < n { self.at } else { way.first(n) };
        let (square, crossing) = match line.checked_sub(n) {
            None => (Square::new(line, at), n + at),
            Some(column) => (Square::new(at, column), at),
        };
        let to_edge = if way == Way::Rising { n - at } else { at + 1 };
        let taken = position.lines.taken_run(crossing, way == Way::Falling).min(to_edge);
        self.at = way.after(at, taken.max(1));
        self.passed = self.passed.wrapping_add(taken.max(1));
        (taken == 0 && position.is_free(square)).then_some(square)
    }
}

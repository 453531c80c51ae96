//! Forced queens: a row or a column with one free square gets its queen, again and again.

use super::lines::Way;
use super::position::Position;
use super::scan::{Scan, square_at};
use crate::Step;

/// Makes laps over the open rows and columns, until one places no queen. The laps alternate in
/// direction, so that a chain of queens, each forced by its neighbour, takes one lap either way.
#[derive(Clone, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Forcing {
    lap: u32,
    /// The lap after the last that placed a queen.
    last_lap: u32,
    line: u32,
    /// It goes on from where it stood in the line before, since neighbouring lines tend to have
    /// their free squares close together.
    scan: Scan,
    /// How many free squares the scan has seen in this line, and the place of the last.
    free_squares: u32,
    free_at: u32,
    /// How many queens it has placed. They stay for good, as if they had been given.
    pub(super) placed: u32,
}

impl Forcing {
    /// [`Step::Found`] means that no more is forced, and later calls say the same.
    /// [`Step::Done`] proves that there is no solution: some line has no free square.
    pub(super) fn step(&mut self, position: &mut Position) -> Step<()> {
        let (n, way) = (position.lines.n, Way::of(self.lap));
        if self.lap > self.last_lap {
            return Step::Found(());
        }
        if self.line >= 2 * n {
            self.lap = self.lap.wrapping_add(1);
            self.line = Way::of(self.lap).first(2 * n);
        } else if let taken @ 1.. = position.lines.taken_run(self.line, way) {
            self.line = way.after(self.line, taken);
        } else if self.scan.passed >= n {
            if self.free_squares == 0 {
                return Step::Done;
            }
            let queen = square_at(self.line, self.free_at, n);
            position.set(queen.row, queen.column);
            position.lines.occupy(queen);
            (self.placed, self.last_lap) = (self.placed.wrapping_add(1), self.lap.wrapping_add(1));
            self.leave_line(way);
        } else if let Some(at) = self.scan.step(position, self.line, way) {
            (self.free_squares, self.free_at) = (self.free_squares.wrapping_add(1), at);
            if self.free_squares > 1 {
                self.leave_line(way);
            }
        }
        Step::Paused
    }

    fn leave_line(&mut self, way: Way) {
        (self.line, self.scan.passed, self.free_squares) = (way.after(self.line, 1), 0, 0);
    }
}

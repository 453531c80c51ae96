//! Forced queens: a row or a column with one free square gets its queen, again and again.

use super::OPEN;
use super::position::Position;
use super::scan::{Scan, Way};
use crate::step::spend;
use crate::{Square, Step};

/// Makes laps over the open rows and columns, until one places no queen. They go forth and back,
/// so that a chain of queens, each forced by its neighbour, takes one lap whichever way it runs.
#[derive(Clone, Debug)]
pub(super) struct Forcing {
    lap: u32,
    /// The lap after the last that placed a queen.
    last_lap: u32,
    line: u32,
    /// It goes on from where it stood in the line before, since neighbouring lines tend to have
    /// their free squares close together.
    scan: Scan,
    /// The free square seen in this line, or else one whose row is [`OPEN`].
    free: Square,
    /// How many queens it has placed. They stay for good, as if they had been given.
    pub(super) placed: u32,
}

impl Forcing {
    pub(super) const NEW: Self = Self {
        lap: 0,
        last_lap: 0,
        line: 0,
        scan: Scan::NEW,
        free: Square::new(OPEN, 0),
        placed: 0,
    };

    /// [`Step::Found`] means that no more is forced, and later calls say the same.
    /// [`Step::Done`] proves that there is no solution: some line has no free square.
    pub(super) fn advance(&mut self, budget: &mut u32, position: &mut Position) -> Step<()> {
        let n = position.lines.n;
        while self.lap <= self.last_lap {
            if !spend(budget) {
                return Step::Paused;
            }
            if self.line >= 2 * n {
                self.lap = self.lap.wrapping_add(1);
                self.line = Way::of(self.lap).first(2 * n);
                continue;
            }
            let way = Way::of(self.lap);
            let taken = position.lines.taken_run(self.line, way == Way::Falling);
            if taken > 0 {
                self.line = way.after(self.line, taken);
                continue;
            } else if self.scan.passed < n {
                let Some(square) = self.scan.step(position, self.line, way) else { continue };
                if self.free.row == OPEN {
                    self.free = square;
                    continue;
                }
            } else if self.free.row == OPEN {
                return Step::Done;
            } else {
                position.set(self.free.row, self.free.column);
                position.lines.occupy(self.free);
                self.placed = self.placed.wrapping_add(1);
                self.last_lap = self.lap.wrapping_add(1);
            }
            (self.line, self.scan.passed, self.free.row) = (way.after(self.line, 1), 0, OPEN);
        }
        Step::Found(())
    }
}

//! Walks, which continue the pattern of the placed queens through the open rows.
//!
//! A board that was built by a rule has runs of queens a knight's move apart. Erase a stretch of
//! it, and each row may have a hundred free squares while there is only one way to fill them all.
//! The random search does not find that one.
//!
//! A walk is a guess. It makes these passes over the open rows, down and up by turns:
//!
//! | pass | a row takes, if it is free |
//! |---|---|
//! | corner | a corner, where the rules for odd sizes put their last queen |
//! | outward, twice | the next square of a run that heads for the nearer edge, which will stop it |
//! | straight | the next square of any run |
//! | greedy | the first square beyond the queen behind it; this finds wholly erased runs |

use super::OPEN;
use super::lines::Way;
use super::position::Position;
use super::scan::Scan;
use crate::{Square, Step};

/// There is a walk for each combination of three choices: down or up the rows, rightward or
/// leftward along each, and without or with the corner pass.
pub(super) const WALKS: u32 = 8;

const CORNER: u32 = 0;
const OUTWARD: u32 = 1;
const STRAIGHT: u32 = 3;
const GREEDY: u32 = 4;

/// The queen *behind* a row is this many rows back. A run has a queen in every row or in every
/// second one, so that queen is of the same run either way.
const STRIDE: u32 = 2;

/// One of the walks. Its queens mark their columns and diagonals, but not their rows.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Walk {
    /// Which of the [`WALKS`] this is.
    pub(super) number: u32,
    pass: u32,
    /// How many rows this pass has left behind.
    rows: u32,
    scan: Scan,
}

impl Walk {
    pub(super) fn new(number: u32) -> Self {
        let pass = if number < WALKS / 2 { OUTWARD } else { CORNER };
        Self { number, pass, rows: 0, scan: Scan::default() }
    }

    /// [`Step::Done`] means that a row had no free square left, which proves nothing.
    pub(super) fn step(&mut self, position: &mut Position) -> Step<()> {
        let (n, way) = (position.lines.n, Way::of(self.number ^ self.pass));
        let row = way.after(way.first(n), self.rows);
        if self.rows >= if self.pass == CORNER { 1 } else { n } {
            (self.pass, self.rows) = (self.pass.wrapping_add(1), 0);
        } else if position.column(row) != OPEN {
            self.rows += position.lines.taken_run(row, way).max(1);
        } else if self.scan.passed >= n {
            return Step::Done;
        } else if self.scan.passed == 0 && !self.aim(row, way, position) {
            self.rows += 1;
        } else if let Some(column) = self.scan.step(position, row, Way::of(self.number / 2)) {
            position.set(row, column);
            position.lines.flip_column_and_diagonals(Square::new(row, column));
            (self.rows, self.scan.passed) = (self.rows + 1, 0);
        } else if self.pass != GREEDY {
            // Only the greedy pass tries more than one square of a row.
            (self.rows, self.scan.passed) = (self.rows + 1, 0);
        }
        if self.pass > GREEDY { Step::Found(()) } else { Step::Paused }
    }

    /// Points the scan at the first square for this row to try. Tells whether the pass has one.
    #[cfg_attr(microcontroller, inline(never))]
    fn aim(&mut self, row: u32, way: Way, position: &Position) -> bool {
        let n = position.lines.n;
        let behind = |rows: u32| position.column(way.after(row, rows.wrapping_neg()));
        let (near, far) = (behind(STRIDE), behind(2 * STRIDE));
        if self.pass == CORNER || self.pass == GREEDY {
            // With no queen behind the row, the scan starts at the edge.
            self.scan.at = near;
            return true;
        }
        self.scan.at = near.wrapping_mul(2).wrapping_sub(far);
        let heads_outward = (near > far) == (near > n / 2);
        near < n && far < n && self.scan.at < n && (heads_outward || self.pass == STRAIGHT)
    }
}

//! Walks, which carry the pattern of the placed queens on through the open rows.
//!
//! A board that was built by a rule has runs of queens a knight's move apart. Erase a stretch of
//! it, and each row may have a hundred free squares while almost no other filling exists: the sums
//! of the columns and of the diagonals leave no slack. The random search does not find that one.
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
use super::position::Position;
use super::scan::{Scan, Way};
use crate::step::spend;
use crate::{Square, Step};

/// The greedy pass goes down or up the rows, and rightward or leftward along each. The first four
/// walks leave out the corner.
pub(super) const WALKS: u32 = 8;

const CORNER: u32 = 0;
const OUTWARD: u32 = 1;
const STRAIGHT: u32 = 3;
const GREEDY: u32 = 4;

/// The queen *behind* a row is this many rows back. It is of the same run whether the knight's long
/// leg lies along the rows or across them.
const STRIDE: u32 = 2;

/// One of the walks. Its queens mark their columns and diagonals, but not their rows.
#[derive(Clone, Debug)]
pub(super) struct Walk {
    /// Which of the [`WALKS`] this is.
    pub(super) number: u32,
    pass: u32,
    /// How many rows this pass has left behind.
    rows: u32,
    scan: Scan,
}

impl Walk {
    pub(super) const fn new(number: u32) -> Self {
        let pass = if number < WALKS / 2 { OUTWARD } else { CORNER };
        Self { number, pass, rows: 0, scan: Scan::NEW }
    }

    /// [`Step::Done`] means that a row had no free square left, which proves nothing.
    pub(super) fn advance(&mut self, budget: &mut u32, position: &mut Position) -> Step<()> {
        let n = position.lines.n;
        while self.pass <= GREEDY {
            if !spend(budget) {
                return Step::Paused;
            }
            if self.rows >= if self.pass == CORNER { 1 } else { n } {
                (self.pass, self.rows) = (self.pass + 1, 0);
                continue;
            }
            let way = Way::of(self.number ^ self.pass);
            let row = way.after(way.first(n), self.rows);
            if position.column(row) != OPEN {
                self.rows += position.lines.taken_run(row, way == Way::Falling).max(1);
                continue;
            }
            if self.scan.passed >= n {
                return Step::Done;
            }
            if self.scan.passed > 0 || self.aim(row, way, position) {
                if let Some(queen) = self.scan.step(position, row, Way::of(self.number / 2)) {
                    position.set(row, queen.column);
                    position.lines.flip_column_and_diagonals(queen);
                } else if self.pass == GREEDY {
                    continue;
                }
            }
            (self.rows, self.scan.passed) = (self.rows + 1, 0);
        }
        Step::Found(())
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

    /// Takes back this row's queen, if a walk placed it. Gives the next row that may have one.
    pub(super) fn take_back(row: u32, position: &mut Position) -> u32 {
        let (taken, column) = (position.lines.taken_run(row, false), position.column(row));
        if taken == 0 && column != OPEN {
            position.lines.flip_column_and_diagonals(Square::new(row, column));
            position.set(row, OPEN);
        }
        row + taken.max(1)
    }
}

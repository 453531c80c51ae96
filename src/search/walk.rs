//! The backtracking loop.

use super::Search;
use super::budget::Budget;
use crate::{Mask, Step};

impl<const N: usize, M: Mask> Search<N, M> {
    /// Moves to the next solution. A step places one queen.
    #[inline(always)]
    pub(super) fn walk(&mut self, budget: &mut impl Budget) -> Step<()> {
        let (mut row, last, mut columns) = (self.row(), self.last_row(), self.columns);
        let outcome = loop {
            let here = self.frames[row].load(columns);
            if here.open.is_empty() {
                // A dead end: go back up, and move that row's queen on.
                if row == 0 {
                    break Step::Done;
                }
                row -= 1;
                columns ^= self.frames[row].take_back();
            } else if row >= last {
                // One column is left for the bottom row, so an open square there is a solution.
                break Step::Found(());
            } else if Self::can_sprint(last - row, budget) {
                (row, columns) = self.sprint(here, row, last, budget);
            } else if budget.is_spent() {
                break Step::Paused;
            } else {
                // Place a queen, and go down.
                budget.spend();
                row += 1;
                let below = here.below(self.frames[row].blocked);
                self.frames[row].save(&below);
                columns = below.columns;
                if budget.is_spent() && below.open.is_empty() {
                    // The budget's last queen leads nowhere, but stays for `partial` to show.
                    break Step::Paused;
                }
            }
        };
        (self.row, self.columns) = (row as u8, columns);
        outcome
    }
}

//! The backtracking loop.

use super::Search;
use super::budget::Budget;
use super::sprint::{can_sprint, sprint};
use crate::{Mask, Step};

impl<const N: usize, M: Mask> Search<N, M> {
    /// Moves to the next solution. A step places one queen.
    #[inline(always)]
    pub(super) fn walk(&mut self, budget: &mut impl Budget) -> Step<()> {
        let (mut row, last, mut columns) = (self.row(), self.last_row(), self.columns);
        let frames = &mut self.frames;
        let outcome = 'walk: loop {
            // This only saves time. Without it, every result and every step is the same.
            if can_sprint::<M, _>(row, last, budget) {
                (row, columns) = sprint(frames, (row, columns), last, budget);
            }

            // Go back up to a row that has a square left.
            while frames[row].open.is_empty() {
                if row == 0 {
                    break 'walk Step::Done;
                }
                row -= 1;
                columns ^= frames[row].take_back();
            }

            // One column is left for the bottom row, so an open square there is a solution.
            if row >= last {
                break Step::Found(());
            } else if budget.is_spent() {
                break Step::Paused;
            }

            // Place a queen, and go down.
            let below = frames[row].load(columns).place(&frames[row + 1], budget);
            (row, columns) = (row + 1, below.columns);
            frames[row].save(&below);

            // The budget's last queen stays for `partial` to show, even if it leads nowhere.
            if budget.is_spent() && below.open.is_empty() {
                break Step::Paused;
            }
        };
        (self.row, self.columns) = (row as u8, columns);
        outcome
    }
}

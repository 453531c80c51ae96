//! The backtracking loop.

use super::Search;
use super::budget::Budget;
use super::sprint::{can_sprint, has_sprint, sprint};
use crate::{Mask, Step};

impl<const N: usize, M: Mask> Search<N, M> {
    /// Moves to the next solution. A step places one queen.
    #[inline(always)]
    pub(super) fn walk<B: Budget>(&mut self, budget: &mut B) -> Step<()> {
        let (mut row, last, mut columns) = (self.row(), self.last_row(), self.columns);
        let frames = &mut self.frames;
        let outcome = 'walk: loop {
            // This only saves time. Without it, every result and every step is the same.
            if has_sprint::<M, B>() && can_sprint(row, last, budget) {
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

            // Go down, placing queens, until a row has no square.
            let mut here = frames[row].load(columns);
            loop {
                // One column is left for the bottom row, so an open square there is a solution.
                let Some(next) = frames[..=last].get_mut(row + 1) else {
                    break 'walk Step::Found(());
                };
                if budget.is_spent() {
                    break 'walk Step::Paused;
                }
                here = here.place(next, budget);
                next.save(&here);
                (row, columns) = (row + 1, here.columns);
                if has_sprint::<M, B>() {
                    // The sprint gets its chance after each queen. The remainder changes nothing,
                    // but without it Rust 1.89 keeps a bounds check, which could panic.
                    row %= N;
                    break;
                } else if here.open.is_empty() {
                    break;
                }
            }

            // The budget's last queen stays for `partial` to show, even if it leads nowhere.
            if budget.is_spent() && here.open.is_empty() {
                break Step::Paused;
            }
        };
        (self.row, self.columns) = (row as u8, columns);
        outcome
    }
}

//! The backtracking loop. It is one function because that takes a small core the fewest
//! instructions, as `tests/firmware/` counts them.

use super::Search;
use super::rows::{Cursor, MOST_STEPS_IN_A_ROW, Meter};
use crate::Step;

impl<const N: usize> Search<N> {
    /// Moves to the next solution.
    #[inline(always)]
    pub(super) fn walk(&mut self, meter: &mut impl Meter) -> Step<()> {
        let Cursor { n, mut row, columns, open } = self.cursor();
        // C can overwrite the cursor. Clamping it here leaves the indexing no panic path.
        let last = n.wrapping_sub(1).min(N - 1);
        row = row.min(last);
        let slots = &mut self.slots;
        let mut here = slots[row].frame().resume(columns, open);
        let outcome = 'search: loop {
            'down: while here.open != 0 {
                // Two rows at a time: a queen that leads nowhere in them is never stored.
                while row < last.saturating_sub(1) && meter.allows_two_rows() {
                    let Some([upper, lower]) =
                        slots.get_mut(row..).and_then(<[_]>::first_chunk_mut)
                    else {
                        break;
                    };
                    here = loop {
                        let mut below = here.place(upper.frame(), meter);
                        if let Some(deeper) = below.place_until_room(lower.frame(), meter) {
                            here.save(upper);
                            below.save(lower);
                            break deeper;
                        }
                        if !here.skip() {
                            break 'down;
                        }
                    };
                    row += 2;
                }
                // One row at a time, while it cannot use up the budget.
                while let Some(slot) = slots[..last].get_mut(row)
                    && meter.has(MOST_STEPS_IN_A_ROW + 1)
                {
                    let Some(below) = here.place_until_room(slot.frame(), meter) else {
                        break 'down;
                    };
                    here.save(slot);
                    (here, row) = (below, row + 1);
                }
                // One column is left for the last row, so an open square there is a solution.
                let Some(slot) = slots[..last].get_mut(row) else {
                    break 'search Step::Found(());
                };
                here.save(slot);
                if !meter.has(1) {
                    break 'search Step::Paused;
                }
                (here, row) = (here.place(slot.frame(), meter), row + 1);
                if here.open == 0 && !meter.has(1) {
                    // The budget's last queen leads nowhere, but stays for `partial` to show.
                    break 'search Step::Paused;
                }
            }
            // Back up to the nearest row that has a square left.
            let mut columns = here.columns;
            here = loop {
                row = row.wrapping_sub(1);
                let Some(above) = slots[..last].get(row) else {
                    (row, here.open) = (0, 0);
                    break 'search Step::Done;
                };
                let above = above.frame().take_back(columns);
                if above.open != 0 {
                    break above;
                }
                columns = above.columns;
            };
        };
        self.set_cursor(Cursor { n, row, columns: here.columns, open: here.open });
        outcome
    }
}

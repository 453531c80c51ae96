//! The backtracking loop. It is one function because that takes a small core the fewest
//! instructions, as `tests/firmware/` counts them.

use super::Search;
use super::rows::{Cursor, MOST_STEPS_IN_A_ROW, Meter};
use crate::{Mask, Step};

impl<const N: usize, M: Mask> Search<N, M> {
    /// Moves to the next solution.
    #[inline(always)]
    pub(super) fn walk(&mut self, meter: &mut impl Meter) -> Step<()> {
        let Cursor { last, mut row, columns, open } = self.cursor();
        // Narrow masks are chosen to save flash, so they go without the two short cuts below.
        let is_narrow = M::WIDTH < 32;
        // The bottom row has no frame of its own. It is given another here, and never uses it.
        let mut here = self.frames[(row + 1).min(N - 1)].resume(columns, open);
        let frames = &mut self.frames[1..];
        let outcome = 'search: loop {
            'down: while !here.open.is_empty() {
                // Two rows at a time: a queen that leads nowhere in them is never stored.
                while !is_narrow && row < last.saturating_sub(1) && meter.allows_two_rows() {
                    let Some([upper, lower]) =
                        frames.get_mut(row..).and_then(<[_]>::first_chunk_mut)
                    else {
                        break;
                    };
                    here = loop {
                        let mut below = here.place(upper, meter);
                        if let Some(deeper) = below.place_until_room(lower, meter) {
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
                // One row at a time, while the budget covers a whole row.
                while let Some(frame) = frames[..last].get_mut(row)
                    && !is_narrow
                    && meter.has(MOST_STEPS_IN_A_ROW + 1)
                {
                    let Some(below) = here.place_until_room(frame, meter) else {
                        break 'down;
                    };
                    here.save(frame);
                    (here, row) = (below, row + 1);
                }
                // One column is left for the last row, so an open square there is a solution.
                let Some(frame) = frames[..last].get_mut(row) else {
                    break 'search Step::Found(());
                };
                here.save(frame);
                if meter.is_empty() {
                    break 'search Step::Paused;
                }
                (here, row) = (here.place(frame, meter), row + 1);
                if here.open.is_empty() && meter.is_empty() {
                    // The budget's last queen leads nowhere, but stays for `partial` to show.
                    break 'search Step::Paused;
                }
            }
            // Back up to the nearest row that has a square left.
            let mut columns = here.columns;
            here = loop {
                row = row.wrapping_sub(1);
                if row >= last {
                    (row, here.open, here.columns) = (0, M::NONE, columns);
                    break 'search Step::Done;
                }
                let above = frames[row].take_back(columns);
                if !above.open.is_empty() {
                    break above;
                }
                columns = above.columns;
            };
        };
        self.set_cursor(Cursor { last, row, columns: here.columns, open: here.open });
        outcome
    }
}

//! Dealing the open columns to the open rows, shuffled.

use super::position::Position;
use crate::Step;
use crate::random::{Random, Shuffle};
use crate::step::spend;

/// Gives each open row a column, and writes the position's list if it has one.
#[derive(Clone, Debug)]
pub(super) struct Deal {
    row: u32,
    /// How many numbers it has drawn, and how many entries it has listed.
    drawn: u32,
    listed: u32,
}

impl Deal {
    pub(super) const NEW: Self = Self { row: 0, drawn: 0, listed: 0 };

    /// `random` must be the same in each call. It never gives [`Step::Done`].
    pub(super) fn advance(
        &mut self,
        budget: &mut u32,
        position: &mut Position,
        random: Random,
    ) -> Step<()> {
        let n = position.lines.n;
        let shuffle = Shuffle::new(n, random);
        let any_placed = position.open_rows != n;
        while self.row < n {
            if !spend(budget) {
                return Step::Paused;
            }
            if position.lines.has_row(self.row) {
                self.row += 1;
                continue;
            }
            let column = shuffle.get(self.drawn);
            self.drawn = self.drawn.wrapping_add(1);
            // Up to half of the numbers are no open column. Writing them anyway, for the next draw
            // to replace, is quicker than a branch that cannot be predicted.
            let open = !(any_placed && position.lines.has_column(column)) & (column < n);
            position.set(self.row, column);
            if let Some(entry) = position.list.get_mut(self.listed as usize) {
                *entry = u64::from(column) << 32 | u64::from(self.row);
                self.listed += u32::from(open);
            }
            self.row += u32::from(open);
        }
        Step::Found(())
    }
}

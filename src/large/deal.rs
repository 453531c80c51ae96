//! Dealing the open columns to the open rows, in a shuffled order.

use super::position::{Position, pack};
use crate::Square;
use crate::random::Shuffle;

/// Gives each open row a column, and writes the position's list if it has one.
#[derive(Clone, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Deal {
    row: u32,
    /// How many numbers it has taken from the shuffle.
    drawn: u32,
    /// How many entries of the list are final.
    listed: u32,
}

impl Deal {
    /// Passes a placed queen or tries one number of the shuffle. Tells whether the deal is over.
    pub(super) fn step(&mut self, position: &mut Position, shuffle: &Shuffle) -> bool {
        let n = position.lines.n;
        let mut is_filled = position.lines.has_row(self.row);
        if !is_filled {
            let column = shuffle.get(self.drawn);
            self.drawn = self.drawn.wrapping_add(1);
            // Looking up the column may miss the cache, which an empty board is spared.
            let is_taken = position.open_rows != n && position.lines.has_column(column);
            is_filled = !is_taken & (column < n);
            // Many of the numbers are no open column. Writing them anyway, for the next to replace,
            // is quicker than a branch that cannot be predicted.
            position.set(self.row, column);
            if let Some(entry) = position.list.get_mut(self.listed as usize) {
                *entry = pack(&Square::new(self.row, column));
                self.listed += u32::from(is_filled);
            }
        }
        self.row = self.row.wrapping_add(is_filled.into());
        self.row >= n
    }
}

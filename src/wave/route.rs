//! The order in which a search fills the rows.

use crate::MAX_SEARCH_SIZE;
use crate::bits::Bits;

/// Which way a search goes. Its value is its number of *fronts*: the edges at which the filled rows
/// grow. Two fronts take turns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    /// From the top row, which gives lexicographic order.
    Downward = 1,
    /// From the middle, down and up in turn. The middle rows have the longest diagonals, so their
    /// queens rule out the most, and the search has about half as many boards to try.
    Outward = 2,
}

/// The rows of a board by *level*: those that have a choice in the order of the search, and then
/// those whose queen is fixed.
pub(crate) struct Route {
    pub rows: [u8; MAX_SEARCH_SIZE],
    /// The levels that are searched. There is one even if every queen is fixed.
    pub depth: usize,
}

impl Route {
    pub fn new(masks: impl ExactSizeIterator<Item = u32>, direction: Direction) -> Option<Self> {
        let mut downward = [0; MAX_SEARCH_SIZE];
        let (mut choices, mut fixed) = (0, masks.len());
        for (row, mask) in masks.enumerate() {
            if mask.is_single() {
                fixed = fixed.checked_sub(1)?;
                *downward.get_mut(fixed)? = row as u8;
            } else {
                *downward.get_mut(choices)? = row as u8;
                choices += 1;
            }
        }
        let mut rows = downward;
        if direction == Direction::Outward {
            let middle = choices / 2;
            for (level, row) in rows.get_mut(..choices)?.iter_mut().enumerate() {
                let away = level.div_ceil(2);
                *row = *downward.get(if level % 2 == 0 { middle + away } else { middle - away })?;
            }
        }
        Some(Self { rows, depth: choices.max(1) })
    }
}

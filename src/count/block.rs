//! The terms of one unit, and the *tiles* that a join cuts them into to fit its workspace.

use core::ops::Range;

use super::split::{Axis, ODD_ROWS, Split};

/// A set's *rank* holds its index in the tile, called its *group*, and from this bit up its ties.
pub(super) const TIES_SHIFT: u32 = 30;
pub(super) const GROUP_MASK: u32 = (1 << TIES_SHIFT) - 1;
/// The rank of a set outside the tile.
pub(super) const UNRANKED: u32 = u32::MAX;

/// A range of sets on each axis, and a place within them.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Block {
    /// The index of the current set of rows, or of the tile's first set of columns.
    pub at: [u32; 4],
    pub start: [u32; 4],
    pub end: [u32; 4],
    pub split: Split,
}

impl Block {
    pub(super) fn range(&self, axis: Axis) -> Range<u32> {
        self.start[axis & 3]..self.end[axis & 3]
    }

    /// Where the axis ends for the odd rows at this index: symmetry drops the later sets.
    pub(super) fn kept_end(&self, axis: Axis, odd_rows: u32) -> u32 {
        self.end[axis & 3].min(self.split.kept(axis, odd_rows))
    }

    /// How many sets before [`kept_end`](Self::kept_end) are in a tile that is `groups` sets wide.
    pub(super) fn kept_groups(&self, axis: Axis, odd_rows: u32, groups: usize) -> usize {
        (self.kept_end(axis, odd_rows).saturating_sub(self.at[axis & 3]) as usize).min(groups)
    }

    /// Moves along an axis. Past the end, it goes back to the start and returns false.
    pub(super) fn advance(&mut self, axis: Axis, sets: usize) -> bool {
        let next = self.at[axis & 3].wrapping_add(sets as u32);
        let inside = next < self.end[axis & 3];
        self.at[axis & 3] = if inside { next } else { self.start[axis & 3] };
        inside
    }

    /// Fills `ranks`, which is indexed by set, for those of the tile's sets on an axis that
    /// symmetry keeps with the current odd rows. Returns the last such set, or `UNRANKED`.
    pub(super) fn rank(&self, axis: Axis, groups: usize, ranks: &mut [u32]) -> u32 {
        let odd_rows = self.at[ODD_ROWS];
        let (first, kept) = (self.at[axis & 3], self.kept_groups(axis, odd_rows, groups));
        let mut last = UNRANKED;
        fill_words(ranks, UNRANKED);
        for (index, set) in (0u32..).zip(self.split.sets(axis)) {
            let Some(group) = index.checked_sub(first) else { continue };
            if group as usize >= kept {
                break;
            }
            if let Some(rank) = ranks.get_mut(set as usize) {
                *rank = group | self.split.ties(axis, index, set, odd_rows) << TIES_SHIFT;
            }
            last = set;
        }
        last
    }
}

/// The words of a table of ranks for the columns of either parity.
pub(super) const fn rank_words(n: usize) -> usize {
    1 << (n.div_ceil(2) & 15)
}

/// `fill`, kept from becoming `memset`, which a small C library runs a byte at a time.
#[inline(never)]
pub(super) fn fill_words(words: &mut [u32], value: u32) {
    words.fill(value);
}

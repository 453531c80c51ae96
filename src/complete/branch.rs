//! Handing a part of the exact search to the vector search.
//!
//! The solver picks its lines well and does not stall, but the vector search is far quicker among
//! many solutions. So when the solver finds one, the vector search can take over the largest
//! *branch* of the tree around it that is too small to stall it.

use super::frame::{Frame, ROWS};
use super::search::Parts;
use super::small;
use super::tree::{Tree, min_words};
use crate::bits::{bit, row::count};
use crate::wave::{self, IS_DESKTOP, Wave, route::Direction};
use crate::{Kernel, MAX_SEARCH_SIZE};

/// The most ways to pick a square in each row that a branch may have.
const BRANCH_WAYS: u64 = 1 << 48;

/// Whether these masks are too few squares to stall the vector search.
pub(crate) fn is_small_branch(masks: &[u32]) -> bool {
    masks.iter().fold(1u64, |ways, &mask| ways.saturating_mul(count(mask).into())) <= BRANCH_WAYS
}

/// Whether the vector search can help the solver on n rows, in a workspace of this many words.
pub(crate) const fn fits_wave(n: usize, words: usize) -> bool {
    IS_DESKTOP && n > small::MAX_SIZE && n <= MAX_SEARCH_SIZE && words >= wave::least_words(n)
}

impl Tree {
    /// The vector search that lies after the solver's own words, if it fits.
    pub(crate) fn wave<'a>(&self, words: &'a mut [u64]) -> Option<Wave<'a>> {
        let n = self.n();
        let words = fits_wave(n, words.len()).then_some(words)?.get_mut(min_words(n)..)?;
        Some(Wave { n, kernel: Kernel::Auto, direction: Direction::Outward, words })
    }

    /// Removes a branch from the search, and writes its squares to `masks`. It is the largest small
    /// branch around the solution just found, or else that solution alone.
    ///
    /// The board has 9 to 32 rows. If every solution is followed by this call, the branches hold
    /// each solution once.
    pub(crate) fn take_branch(&mut self, words: &mut [u64], masks: &mut [u32]) -> Option<()> {
        let Parts { solution, mut stack, .. } = Parts::new(self.0.n, words)?;
        for depth in 0..self.0.depth {
            let frame = Frame::view(stack.split_off_mut(..Frame::words(self.n()))?)?;
            for (row, (mask, &column)) in masks.iter_mut().zip(&*solution).enumerate() {
                let is_open = frame.open[ROWS] & bit(row) != 0;
                let others = if is_open { *frame.masks[ROWS].get(row)? } else { 0 };
                // A frame has lost the square that was chosen in it, which the solution holds.
                *mask = (others | bit(column as usize)) as u32;
            }
            if is_small_branch(masks) {
                self.0.depth = depth;
                return Some(());
            }
        }
        masks.iter_mut().zip(&*solution).for_each(|(mask, &at)| *mask = bit(at as usize) as u32);
        Some(())
    }
}

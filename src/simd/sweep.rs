//! What the exact solver asks of an instruction set: the two passes that take most of its time.

use super::Portable;
use crate::bits::{attacked, bit, without_lowest};

/// The masks of each side are padded to a multiple of this, so that a vector needs no tail.
pub(crate) const LANES: usize = 4;

/// The passes, for one instruction set. Every set gives the same results.
pub(crate) trait Sweep: Copy {
    /// Removes the squares attacked by a queen at bit `at` of `masks[line]`.
    fn strike(self, masks: &mut [u64], line: usize, at: usize);

    /// A bit for each line that has at most `most` squares.
    fn short_lines(self, masks: &[u64], most: u32) -> u64;
}

impl Sweep for Portable {
    fn strike(self, masks: &mut [u64], line: usize, at: usize) {
        let queen = bit(at);
        for (other, mask) in masks.iter_mut().enumerate() {
            *mask &= !attacked(queen, other.abs_diff(line));
        }
    }

    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn short_lines(self, masks: &[u64], most: u32) -> u64 {
        let is_short = |&mask: &u64| (0..most).fold(mask, |mask, _| without_lowest(mask)) == 0;
        masks.iter().rev().fold(0, |lines, mask| lines << 1 | u64::from(is_short(mask)))
    }
}

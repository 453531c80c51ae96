//! The two passes over a frame's masks that take most of the solver's time, in portable form.

use crate::bits::{attacked, bit, without_lowest};

/// The masks of each side are padded to a multiple of this, so that a vector needs no tail.
pub(super) const LANES: usize = 4;

/// The passes, for one instruction set. Every set gives the same results.
pub(super) trait Sweep: Copy {
    /// Removes the squares attacked by a queen at bit `at` of `masks[line]`.
    fn strike(self, masks: &mut [u64], line: usize, at: usize);

    /// The lines that have at most `most` squares.
    fn short_lines(self, masks: &[u64], most: u32) -> u64;
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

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

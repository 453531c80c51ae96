//! A *panel*: the slabs of both colours for a few sets of odd rows, as they lie in the workspace.
//!
//! It has a [`Header`], then a [`Record`] for each major slab, then one for each minor slab.

use core::ops::Range;

use super::slab;
use crate::simd::count::Words;

/// The vectors of a header.
pub(super) const HEADER_LEN: usize = 1;

/// Offsets are in vectors from the first panel.
pub(super) struct Header {
    /// The indices of the sets of odd rows.
    pub sets: Range<u32>,
    /// Where the minor slabs lie. The panel ends with them.
    pub minor: Range<u32>,
}

impl Header {
    pub(super) fn read(panels: &[Words], offset: u32) -> Option<Self> {
        let [first_set, end_of_sets, start, end, ..] = *panels.get(offset as usize)?;
        Some(Self { sets: first_set..end_of_sets, minor: start..end })
    }

    pub(super) fn write(&self, panels: &mut [Words], offset: u32) -> Option<()> {
        *panels.get_mut(offset as usize)?.first_chunk_mut()? =
            [self.sets.start, self.sets.end, self.minor.start, self.minor.end];
        Some(())
    }
}

/// One slab. The signature has a vector to itself, which keeps the others aligned.
pub(super) struct Record<'a> {
    /// The central diagonals that all its placements use.
    pub signature: &'a mut u32,
    pub planes: &'a mut [Words],
    /// Which sums a placement's matches go to. Lanes and hits each have their own form.
    pub labels: &'a mut [u32],
}

/// Records of one length, from some offset to the end of the panels.
pub(super) struct Records<'a> {
    pub rest: &'a mut [Words],
    pub n: u32,
    pub record_len: usize,
}

impl<'a> Records<'a> {
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Record<'a>> {
        let (head, rest) = self.rest.split_off_mut(..self.record_len)?.split_first_mut()?;
        let (planes, labels) = rest.split_at_mut_checked(slab::planes(self.n))?;
        Some(Record { signature: &mut head[0], planes, labels: labels.as_flattened_mut() })
    }
}

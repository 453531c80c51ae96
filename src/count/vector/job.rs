//! What a step hands to the hot loops.

use super::list::List;
use super::slab::PIECES;

/// A *label* is part of an index into the sums, shifted to leave room for a position in a slab.
/// A term's two labels add up to its whole index.
pub(super) const LABEL_SHIFT: u32 = 12;

pub(super) struct Lanes<'a> {
    pub groups: &'a List<'a>,
    /// The band that each of the slab's pieces belongs to.
    pub bands: [u32; PIECES],
    /// A row for each group that symmetry keeps.
    pub sums: &'a mut [u32],
    pub row_words: usize,
    pub then: Then<'a>,
}

/// What becomes of the sums after a slab.
pub(super) enum Then<'a> {
    /// The colour has more slabs.
    Continue,
    /// They are minor counts: multiply each by the weight for its term's ties. `factors` is scratch.
    Weigh { row_ties: &'a [u32], lane_ties: &'a [u32], weights: [u32; 4], factors: &'a mut [u32] },
    /// They are major counts: multiply each by its term's weighted minor count, and add up.
    Multiply { minor: &'a [u32], minor_order: &'a [u32], major_order: &'a [u32] },
}

pub(super) struct Hits<'a> {
    /// By signature, and within a bucket by group.
    pub list: &'a List<'a>,
    /// The bits of a bucket's key that stand for diagonals which not the whole slab uses.
    pub free_bits: usize,
    /// Whether hits are rare enough for a branch on them to be predicted.
    pub rare: bool,
    /// The label of each of the slab's placements.
    pub labels: &'a [u32],
    /// The label of each of the list's groups that symmetry keeps.
    pub group_labels: &'a [u32],
    /// The weighted minor count of each term. With at most 7 queens in each of its two classes,
    /// it is at most 24 × 7!², which fits.
    pub sums: &'a [u32],
    /// Scratch space.
    pub scratch: &'a mut [u32],
}

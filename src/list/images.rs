//! The turned and flipped boards that are given with a solution, and need no search.
//!
//! The solution and its images are a *group*. If a half turn leaves the solution's
//! [start](super::starts) as it is, the last four images have that start too, and the search finds
//! them itself. So the group ends before them. With a quarter turn, it ends after two boards.

use crate::Symmetry;

/// The boards in a whole group.
pub(super) const MOST_IMAGES: usize = 8;

/// What makes each board of a group from the first. The vector search keeps the same order.
pub(super) const SYMMETRIES: [Symmetry; MOST_IMAGES] = [
    Symmetry::Identity,
    Symmetry::Transpose,
    Symmetry::FlipColumns,
    Symmetry::Rotate90,
    Symmetry::FlipRows,
    Symmetry::Rotate270,
    Symmetry::Rotate180,
    Symmetry::AntiTranspose,
];

/// The size of a group, as an exponent of two. Any value is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Images(u8);

impl Images {
    pub const NONE: Self = Self(0);

    /// For a start that 1, 2 or all 4 of the turns leave as it is.
    pub fn for_turns(turns: u32) -> Self {
        Self(3 - (turns / 2) as u8)
    }

    /// The boards in a group, with the solution itself.
    pub fn count(self) -> usize {
        if super::IS_DESKTOP { 1 << (self.0 % 4) } else { 1 }
    }
}

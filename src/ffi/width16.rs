//! The masks, limits and states of a program that defines `NQ_MAX_N` as 16.

use core::mem::MaybeUninit;

macro_rules! suffix {
    () => {
        "_16"
    };
}

/// cbindgen:ignore
#[path = "narrow.rs"]
mod functions;

pub(super) const WIDTH: u8 = 16;
pub(super) const MAX_SEARCH_SIZE: usize = 16;
pub(super) const MAX_BOARD_SIZE: usize = 16;

/// This width has no exact solver.
pub(super) type CoachSolver = ();

/// The squares of one row.
pub type nq_mask = u16;

/// The same, as a search takes them.
pub type nq_search_mask = nq_mask;

/// A search of up to 16 rows.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_search {
    opaque: [MaybeUninit<u32>; 34],
}

/// A maker of puzzles of up to 16 rows.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_maker {
    opaque: [MaybeUninit<u32>; 36],
}

/// A coach for up to 16 rows.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_coach {
    opaque: [MaybeUninit<u32>; 44],
}

/// The strikes behind a move, for up to 16 rows.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_explanation {
    opaque: [MaybeUninit<u32>; 40],
}

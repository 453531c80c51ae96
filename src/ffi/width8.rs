//! The masks, limits and states of a program that defines `NQ_MAX_N` as 8.

use core::mem::MaybeUninit;

macro_rules! suffix {
    () => {
        "_8"
    };
}

/// cbindgen:ignore
#[path = "narrow.rs"]
mod functions;

pub(super) const WIDTH: u8 = 8;
pub(super) const MAX_SEARCH_SIZE: usize = 8;
pub(super) const MAX_BOARD_SIZE: usize = 8;

/// This width has no exact solver.
pub(super) type CoachSolver = ();

/// The squares of one row.
pub type nq_mask = u8;

/// The same, as a search takes them.
pub type nq_search_mask = nq_mask;

/// A search of up to 8 rows.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_search {
    opaque: [MaybeUninit<u32>; 10],
}

/// A maker of puzzles of up to 8 rows.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_maker {
    opaque: [MaybeUninit<u32>; 16],
}

/// A coach for up to 8 rows.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_coach {
    opaque: [MaybeUninit<u32>; 16],
}

/// The strikes behind a move, for up to 8 rows.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_explanation {
    opaque: [MaybeUninit<u32>; 16],
}

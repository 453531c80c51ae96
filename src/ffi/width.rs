//! The masks, limits and states of a program that does not define `NQ_MAX_N`.

use core::mem::MaybeUninit;

/// cbindgen:ignore
pub(super) const WIDTH: u8 = 0;
/// What an `nq_coach` holds for `nq_coach_move_exact`.
/// cbindgen:ignore
pub(super) type CoachSolver = crate::complete::tree::Tree;
pub(super) use crate::{MAX_BOARD_SIZE, MAX_SEARCH_SIZE};

/// The largest n of an nq_search.
pub const NQ_MAX_SEARCH_SIZE: u32 = 32;
/// The largest n of a board with uint8_t columns.
pub const NQ_MAX_BOARD_SIZE: u32 = 64;
/// The largest n of nq_count, nq_count_search and an nq_counter: the next count overflows 64 bits.
pub const NQ_MAX_COUNT_SIZE: u32 = 28;
/// The largest n of an nq_maker or an nq_coach.
pub const NQ_MAX_PLAY_SIZE: u32 = 32;
const _: () = assert!(NQ_MAX_SEARCH_SIZE as usize == MAX_SEARCH_SIZE);
const _: () = assert!(NQ_MAX_BOARD_SIZE as usize == MAX_BOARD_SIZE);
const _: () = assert!(NQ_MAX_COUNT_SIZE as usize == crate::count::MAX_SIZE);
const _: () = assert!(NQ_MAX_PLAY_SIZE as usize == crate::play::MAX_SIZE);

/// The squares of one row: bit c stands for column c.
pub type nq_mask = u64;

/// A row's squares as a search takes them. Under NQ_MAX_N it is the same as nq_mask.
pub type nq_search_mask = u32;

/// A search for every solution of one board, in lexicographic order. It holds no pointers and
/// needs no clean-up; a copy goes on from the same place.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_search {
    opaque: [MaybeUninit<u64>; 66],
}

/// A maker of random puzzles. It holds no pointers; a copy goes on from the same place.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_maker {
    opaque: [MaybeUninit<u64>; 48],
}

/// A puzzle and a player's queens, to grade or to advise on. It holds no pointers; a copy goes on
/// from the same place.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_coach {
    opaque: [MaybeUninit<u64>; 64],
}

/// The strikes behind one move. It holds no pointers; a copy goes on from the same place.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_explanation {
    opaque: [MaybeUninit<u64>; 72],
}

//! Taking the matches of a crowded colour, its *hits*, one by one. Each adds its term's weighted
//! minor count to the total.

mod packing;
mod summing;

pub(super) use packing::{RANKS, RECORD_LABELS, RUN, pack_probes, pack_slabs};
pub(super) use summing::{Scratch, sum};

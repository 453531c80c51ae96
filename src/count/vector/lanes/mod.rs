//! Counting matches a *lane* at a time: a byte of the slab, whose placements are of one group.

mod counting;
mod packing;

pub(super) use counting::count;
pub(super) use packing::{LANE, RECORD_LABELS, RUN, pack_probes, pack_slabs};

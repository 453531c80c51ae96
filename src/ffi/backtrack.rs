//! Counting solutions with no workspace, which every processor can do.

use core::mem::MaybeUninit;

use super::args::{self, required};
use super::status::{NQ_OK, nq_status, run};
use super::width::{MAX_SEARCH_SIZE, nq_search_mask};
use crate::count::count_search_in;

/// Sets *total to the number of solutions for n, up to NQ_MAX_COUNT_SIZE, by backtracking.
///
/// It needs no workspace and little flash, but is far slower than nq_count, and never pauses.
#[unsafe(export_name = concat!("nq_count_search", suffix!()))]
pub extern "C" fn nq_count_search(n: u32, total: Option<&mut MaybeUninit<u64>>) -> nq_status {
    run(|| {
        let total = required(total)?;
        total.write(count_search_in::<MAX_SEARCH_SIZE, nq_search_mask>(args::size(
            n,
            MAX_SEARCH_SIZE,
        )?)?);
        Ok(NQ_OK)
    })
}

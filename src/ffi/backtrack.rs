//! Counting solutions with no workspace, which every processor can do.

use super::args::{self, required};
use super::status::{NQ_OK, nq_status, run};
use crate::count::{MAX_SIZE, count_search};

/// The largest n of every counting function: the next count does not fit 64 bits.
pub const NQ_MAX_COUNT_SIZE: u32 = 28;
const _: () = assert!(NQ_MAX_COUNT_SIZE as usize == MAX_SIZE);

/// Sets *total to the number of solutions for n, by backtracking.
///
/// It needs no workspace and little flash, but is far slower than nq_count, and never pauses.
#[unsafe(no_mangle)]
pub extern "C" fn nq_count_search(n: u32, total: Option<&mut u64>) -> nq_status {
    run(|| {
        let total = required(total)?;
        *total = count_search(args::size(n, MAX_SIZE)?)?;
        Ok(NQ_OK)
    })
}

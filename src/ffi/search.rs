//! Every solution in order.

use super::args::{self, required};
use super::state::{Kind, State, inspect, resume};
use super::status::{NQ_DONE, NQ_FULL, NQ_OK};
use super::status::{nq_status, run, step_status};
use crate::MAX_SEARCH_SIZE;

/// cbindgen:ignore
type Search = crate::Search<MAX_SEARCH_SIZE>;

/// The largest n of an nq_search.
pub const NQ_MAX_SEARCH_SIZE: u32 = 32;
const _: () = assert!(NQ_MAX_SEARCH_SIZE as usize == MAX_SEARCH_SIZE);

/// A search for every solution of one board, in lexicographic order. It holds no pointers and
/// needs no clean-up; a copy goes on from the same place.
#[repr(C)]
pub struct nq_search {
    opaque: [u64; 64],
}

// SAFETY: a `Search` holds only integers.
/// cbindgen:ignore
unsafe impl State for nq_search {
    type Value = Search;
    const KIND: Kind = Kind::Search;
    const VALUE_AT: usize = 0;
}

/// Starts a search of the empty board of n rows, from 1 to NQ_MAX_SEARCH_SIZE.
#[unsafe(no_mangle)]
pub extern "C" fn nq_search_init(search: Option<&mut nq_search>, n: u32) -> nq_status {
    run(|| {
        let (search, n) = (required(search)?, args::size(n, MAX_SEARCH_SIZE)?);
        search.begin().restart(n);
        Ok(NQ_OK)
    })
}

/// Starts a search that puts row r's queen only in the columns of allowed[r], for r below n.
///
/// For a placed queen, set just its bit; for a blocked square, clear its bit. Bits past the last
/// column are ignored. The masks are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_init_masked(
    search: Option<&mut nq_search>,
    n: u32,
    allowed: *const u32,
) -> nq_status {
    run(|| {
        let search = required(search)?;
        // SAFETY: the header asks for n masks.
        let allowed = unsafe { args::input(allowed, args::size(n, MAX_SEARCH_SIZE)?) }?;
        let search = search.begin();
        search.restart(allowed.len());
        search.restrict(allowed);
        Ok(NQ_OK)
    })
}

/// Writes the next solution to columns[0..n), and returns NQ_OK; or returns NQ_DONE.
///
/// It never pauses, and the wait grows exponentially with n. Use nq_search_step to bound it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_next(
    search: Option<&mut nq_search>,
    columns: *mut u8,
    capacity: usize,
) -> nq_status {
    run(|| {
        let search = resume(search)?;
        // SAFETY: the header asks for `capacity` bytes.
        let columns = unsafe { args::output(columns, capacity, search.n()) }?;
        if !search.reach_solution() {
            return Ok(NQ_DONE);
        }
        search.take(columns);
        Ok(NQ_OK)
    })
}

/// nq_search_next, for at most *budget steps. A step places one queen.
///
/// Subtracts the steps taken from *budget, and returns NQ_PAUSED if it reaches zero first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_step(
    search: Option<&mut nq_search>,
    budget: Option<&mut u32>,
    columns: *mut u8,
    capacity: usize,
) -> nq_status {
    run(|| {
        let (search, budget) = (resume(search)?, required(budget)?);
        // SAFETY: the header asks for `capacity` bytes.
        let columns = unsafe { args::output(columns, capacity, search.n()) }?;
        Ok(step_status(search.advance(budget), |()| search.take(columns)))
    })
}

/// Writes the column of each queen that stands now, from the top row down, and sets *placed to how
/// many: at most n - 1. capacity must be at least n.
///
/// After each nq_search_step, the last of them is the queen that the last step placed. So a budget
/// of 1 shows every queen placed and taken back. The bottom row's queen is seen only in a solution.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_partial(
    search: Option<&nq_search>,
    columns: *mut u8,
    capacity: usize,
    placed: Option<&mut u32>,
) -> nq_status {
    run(|| {
        let (search, placed) = (inspect(search)?, required(placed)?);
        // SAFETY: the header asks for `capacity` bytes.
        let columns = unsafe { args::output(columns, capacity, search.n()) }?;
        *placed = 0;
        for (column, queen) in columns.iter_mut().zip(search.partial()) {
            *column = queen;
            *placed += 1;
        }
        Ok(NQ_OK)
    })
}

/// Packs the next solutions into boards, n bytes apart, and sets *stored to how many.
///
/// capacity is in bytes, and must be at least n. Returns NQ_FULL if another solution did not
/// fit: the next call starts with it. Otherwise returns NQ_DONE, even for an exact fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_fill(
    search: Option<&mut nq_search>,
    boards: *mut u8,
    capacity: usize,
    stored: Option<&mut usize>,
) -> nq_status {
    run(|| {
        let (search, stored) = (resume(search)?, required(stored)?);
        let n = search.n();
        // SAFETY: the header asks for `capacity` bytes.
        unsafe { args::output(boards, capacity, n) }?;
        *stored = 0;
        let (mut next, mut room) = (boards, capacity);
        while search.reach_solution() {
            // SAFETY: `room` bytes of the buffer are left at `next`.
            let Ok(columns) = (unsafe { args::output(next, room, n) }) else { return Ok(NQ_FULL) };
            search.take(columns);
            (next, room) = (next.wrapping_add(n), room - n);
            *stored += 1;
        }
        Ok(NQ_DONE)
    })
}

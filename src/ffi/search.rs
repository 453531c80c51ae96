//! Every solution in order.

use super::args::{self, required};
use super::status::{NQ_DONE, NQ_ERROR_BUFFER, NQ_FULL, NQ_OK};
use super::status::{Refusal, nq_status, run, step_status};
use crate::{Error, MAX_SEARCH_SIZE};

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

#[inline(always)]
fn unchecked(search: Option<&mut nq_search>) -> Result<&mut Search, Refusal> {
    // SAFETY: a `Search` holds only integers.
    Ok(unsafe { args::state(&mut required(search)?.opaque) })
}

#[inline(always)]
fn initialised(search: Option<&mut nq_search>) -> Result<&mut Search, Refusal> {
    let search = unchecked(search)?;
    if search.is_initialised() { Ok(search) } else { Err(Error::State.into()) }
}

/// Starts a search of the empty board of n rows, from 1 to NQ_MAX_SEARCH_SIZE.
#[unsafe(no_mangle)]
pub extern "C" fn nq_search_init(search: Option<&mut nq_search>, n: u32) -> nq_status {
    run(|| {
        unchecked(search)?.restart(args::size(n, MAX_SEARCH_SIZE)?);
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
        let search = unchecked(search)?;
        // SAFETY: the header asks for n masks.
        let allowed = unsafe { args::input(allowed, args::size(n, MAX_SEARCH_SIZE)?) }?;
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
        let search = initialised(search)?;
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
        let (search, budget) = (initialised(search)?, required(budget)?);
        // SAFETY: the header asks for `capacity` bytes.
        let columns = unsafe { args::output(columns, capacity, search.n()) }?;
        Ok(step_status(search.advance(budget), |()| search.take(columns)))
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
        let (search, stored) = (initialised(search)?, required(stored)?);
        // SAFETY: the header asks for `capacity` bytes.
        let mut room = unsafe { args::buffer(boards, capacity) }?;
        if room.len() < search.n() {
            return Ok(NQ_ERROR_BUFFER);
        }
        *stored = 0;
        while search.reach_solution() {
            let Some((columns, rest)) = room.split_at_mut_checked(search.n()) else {
                return Ok(NQ_FULL);
            };
            search.take(columns);
            *stored += 1;
            room = rest;
        }
        Ok(NQ_DONE)
    })
}

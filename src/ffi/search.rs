//! Every solution in order.

use core::mem::MaybeUninit;

use super::args::{self, required};
use super::state::{Kind, State, inspect, resume};
use super::status::{NQ_DONE, NQ_FULL, NQ_OK};
use super::status::{nq_status, run, step_status};
use super::width::{MAX_SEARCH_SIZE, WIDTH, nq_search, nq_search_mask};

/// cbindgen:ignore
type Search = crate::Search<MAX_SEARCH_SIZE, nq_search_mask>;

/// cbindgen:ignore
impl State for nq_search {
    type Value = Search;
    const KIND: Kind = Kind::Search;
    const WIDTH: u8 = WIDTH;
}

/// Starts a search of the empty board of n rows, from 1 to NQ_MAX_SEARCH_SIZE.
#[unsafe(export_name = concat!("nq_search_init", suffix!()))]
pub extern "C" fn nq_search_init(search: Option<&mut nq_search>, n: u32) -> nq_status {
    run(|| {
        let (search, n) = (required(search)?, args::size(n, MAX_SEARCH_SIZE)?);
        search.begin().rewind(n);
        Ok(NQ_OK)
    })
}

/// Starts a search that puts row r's queen only in the columns of allowed[r], for r below n.
///
/// For a placed queen, set just its bit; for a blocked square, clear its bit. Bits past the last
/// column are ignored. The masks are copied. nq_allowed makes them from a position.
///
/// On a small board this is the way to solve a puzzle. Its first board finishes it, the number of
/// boards is its count, and the squares that any board uses are its hints.
#[unsafe(export_name = concat!("nq_search_init_masked", suffix!()))]
pub unsafe extern "C" fn nq_search_init_masked(
    search: Option<&mut nq_search>,
    n: u32,
    allowed: *const nq_search_mask,
) -> nq_status {
    run(|| {
        let search = required(search)?;
        // SAFETY: the header asks for n masks.
        let allowed = unsafe { args::input(allowed, args::size(n, MAX_SEARCH_SIZE)?) }?;
        search.begin().restart(allowed.iter().copied());
        Ok(NQ_OK)
    })
}

/// Writes the next solution to columns[0..n), and returns NQ_OK; or returns NQ_DONE.
///
/// It never pauses, and the wait grows exponentially with n. Use nq_search_step to bound it.
#[unsafe(export_name = concat!("nq_search_next", suffix!()))]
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
#[unsafe(export_name = concat!("nq_search_step", suffix!()))]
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
/// After nq_search_step, the last column written is the queen placed most recently. So a budget of
/// 1 shows every queen placed and taken back. The bottom row's queen is seen only in a solution.
#[unsafe(export_name = concat!("nq_search_partial", suffix!()))]
pub unsafe extern "C" fn nq_search_partial(
    search: Option<&nq_search>,
    columns: *mut u8,
    capacity: usize,
    placed: Option<&mut MaybeUninit<u32>>,
) -> nq_status {
    run(|| {
        let (search, placed) = (inspect(search)?, required(placed)?);
        // SAFETY: the header asks for `capacity` bytes.
        let columns = unsafe { args::output(columns, capacity, search.n()) }?;
        let rows = search.partial().len();
        placed.write(rows as u32);
        search.write_queens(columns.get_mut(..rows).unwrap_or_default());
        Ok(NQ_OK)
    })
}

/// Packs the next solutions into boards, n bytes apart, and sets *stored to how many.
///
/// capacity is in bytes, and must be at least n. Returns NQ_FULL if another solution did not
/// fit: the next call starts with it. Otherwise returns NQ_DONE, even for an exact fit.
#[unsafe(export_name = concat!("nq_search_fill", suffix!()))]
pub unsafe extern "C" fn nq_search_fill(
    search: Option<&mut nq_search>,
    boards: *mut u8,
    capacity: usize,
    stored: Option<&mut MaybeUninit<usize>>,
) -> nq_status {
    run(|| {
        let (search, stored) = (resume(search)?, required(stored)?);
        let n = search.n();
        // SAFETY: the header asks for `capacity` bytes.
        unsafe { args::output(boards, capacity, n) }?;
        let stored = stored.write(0);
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

//! Every solution, fast.

use core::mem::MaybeUninit;
use core::ptr::NonNull;

use super::args::{self, required};
use super::memory::Cleared;
use super::state::{Kind, State, resume};
use super::status::{NQ_DONE, NQ_ERROR_ARGUMENT, NQ_FULL, NQ_OK, NQ_PAUSED};
use super::status::{Refusal, nq_status, run, step_status};
use super::width::nq_search_mask;
use crate::MAX_SEARCH_SIZE;
use crate::list::{self, ListState, Stop};

/// Listing option, to OR with a kernel: only the first board of each class under turns and flips.
pub const NQ_LIST_FUNDAMENTAL: u32 = 0x100;

/// Listing option, to OR with any other: the same boards, each once, in whatever order is quickest.
///
/// On an empty board, seven boards in eight then come by symmetry, with no search. On a puzzle, the
/// exact solver finds boards where a search from the top row would stall. Within a release, the
/// order is the same for every kernel, workspace, budget, buffer and split. On a microcontroller,
/// or with NQ_LIST_FUNDAMENTAL, the order stays lexicographic.
pub const NQ_LIST_ANY_ORDER: u32 = 0x400;

/// A listing of the boards that an nq_search gives. The order is the same, unless it is started
/// with NQ_LIST_ANY_ORDER.
///
/// Pick it on a desktop, where it is many times faster, or for a sparse puzzle, where nq_search can
/// stall. Otherwise pick nq_search, which takes far less flash and no workspace.
///
/// It holds no pointers: pass the same workspace, unchanged, to every call. A copy of both goes on
/// from the same place.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_list {
    opaque: [MaybeUninit<u64>; 120],
}

/// cbindgen:ignore
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(super) struct Listing {
    cleared: Cleared,
    state: ListState,
}

/// cbindgen:ignore
impl State for nq_list {
    type Value = Listing;
    const KIND: Kind = Kind::List;
}

impl Listing {
    /// As much of a workspace as the listing uses, unless the budget ends while that is cleared.
    ///
    /// # Safety
    /// As for [`args::at_most`] and [`Cleared::lend`].
    #[inline(always)]
    unsafe fn usable<'a>(
        &mut self,
        budget: &mut u32,
        workspace: *mut u64,
        words: usize,
    ) -> Result<Option<&'a mut [u64]>, Refusal> {
        required(NonNull::new(workspace))?;
        let used = self.state.bind(words)?;
        // SAFETY: the caller vouches for it.
        unsafe {
            Ok(self.cleared.lend(
                args::at_most(workspace, words, used)?,
                Cleared::LISTER_STEP,
                budget,
            ))
        }
    }
}

/// The fewest words of workspace to list n rows, as NQ_LIST_MIN_WORDS(n); 0 for a bad n. It is all
/// that a microcontroller uses.
#[unsafe(no_mangle)]
pub extern "C" fn nq_list_min_words(n: u32) -> usize {
    args::size(n, MAX_SEARCH_SIZE).map_or(0, list::min_words)
}

/// The words of workspace at which a desktop lists n rows fastest, as NQ_LIST_WORDS(n); 0 for a
/// bad n. That is 12 KiB for each row. With under a quarter of it, no vector code runs.
#[unsafe(no_mangle)]
pub extern "C" fn nq_list_words(n: u32) -> usize {
    args::size(n, MAX_SEARCH_SIZE).map_or(0, list::best_words)
}

/// Starts a listing of n rows, from 1 to NQ_MAX_SEARCH_SIZE.
///
/// allowed is NULL for the empty board, or n masks as for nq_search_init_masked. options is 0, or
/// an NQ_KERNEL_ value; NQ_LIST_ANY_ORDER may be ORed in, and NQ_LIST_FUNDAMENTAL if allowed is
/// NULL. A vector kernel that is asked for by name needs a quarter of NQ_LIST_WORDS(n).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_list_init(
    list: Option<&mut nq_list>,
    n: u32,
    allowed: *const nq_search_mask,
    options: u32,
) -> nq_status {
    run(|| {
        let (list, n) = (required(list)?, args::size(n, MAX_SEARCH_SIZE)?);
        let is_fundamental = options & NQ_LIST_FUNDAMENTAL != 0;
        let kernel = args::kernel(options & !(NQ_LIST_FUNDAMENTAL | NQ_LIST_ANY_ORDER))?;
        // SAFETY: the header asks for NULL or n masks.
        let allowed = unsafe { args::optional_input(allowed, n) };
        if is_fundamental && !allowed.is_empty() {
            return Ok(NQ_ERROR_ARGUMENT);
        }
        let state = &mut list.begin().state;
        state.plan.set(n, allowed, is_fundamental);
        if options & NQ_LIST_ANY_ORDER != 0 {
            state.plan.allow_any_order();
        }
        state.engine.kernel = kernel as u8;
        Ok(NQ_OK)
    })
}

/// Packs the next boards into boards, n bytes apart, and sets *stored to how many.
///
/// capacity is in bytes, and must be at least n. Returns NQ_FULL if another board did not fit: the
/// next call starts with it. Returns NQ_DONE at the end, even for an exact fit. Subtracts the steps
/// taken from *budget, and returns NQ_PAUSED if it reaches zero first. In all three cases, boards
/// may have been stored. A step tries one partial board, or gives one board with any turned and
/// flipped copies of it, or is a step of nq_complete_step. The first few clear the workspace.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_list_fill(
    list: Option<&mut nq_list>,
    budget: Option<&mut u32>,
    workspace: *mut u64,
    words: usize,
    boards: *mut u8,
    capacity: usize,
    stored: Option<&mut MaybeUninit<usize>>,
) -> nq_status {
    run(|| {
        let (listing, budget) = (resume(list)?, required(budget)?);
        let (mut next, stored) = (required(NonNull::new(boards))?.as_ptr(), required(stored)?);
        listing.state.require_room(capacity)?;
        // SAFETY: the header asks for `words` words, and for the same workspace each time.
        let Some(workspace) = unsafe { listing.usable(budget, workspace, words) }? else {
            stored.write(0);
            return Ok(NQ_PAUSED);
        };
        let next_bytes = |count| {
            let start = next;
            next = next.wrapping_add(count);
            // SAFETY: the header asks for `capacity` bytes, and `fill` asks for no more in all.
            unsafe { args::at_most(start, count, count) }.ok()
        };
        let (boards, stop) = listing.state.fill(budget, workspace, capacity, next_bytes)?;
        stored.write(boards);
        Ok(match stop {
            Stop::Full => NQ_FULL,
            Stop::Paused => NQ_PAUSED,
            Stop::Done => NQ_DONE,
        })
    })
}

/// Skips the next boards, starts *part as a listing of just those, and returns NQ_OK; or returns
/// NQ_DONE. The budget is as for nq_list_fill.
///
/// Use it for threads: each calls nq_list_fill on a part, with its own workspace. In order, the
/// parts give the same boards as the listing. A part is never empty, and on an empty board it holds
/// up to some thousands of boards. Returns NQ_ERROR_STATE once the listing has given a board; with
/// NQ_LIST_ANY_ORDER, it may do so after any call of nq_list_fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_list_split(
    list: Option<&mut nq_list>,
    budget: Option<&mut u32>,
    workspace: *mut u64,
    words: usize,
    part: Option<&mut nq_list>,
) -> nq_status {
    run(|| {
        let (listing, budget) = (resume(list)?, required(budget)?);
        let (part, kernel) = (required(part)?, listing.state.engine.kernel()?);
        // SAFETY: the header asks for `words` words, and for the same workspace each time.
        let Some(workspace) = unsafe { listing.usable(budget, workspace, words) }? else {
            return Ok(NQ_PAUSED);
        };
        let step = listing.state.split_off(budget, workspace, |plan, stem| {
            let part = &mut part.begin().state;
            part.plan = *plan;
            part.plan.fix(stem);
            part.engine.kernel = kernel as u8;
        })?;
        Ok(step_status(step, drop))
    })
}

//! Counting solutions.

mod puzzle;

use core::mem::MaybeUninit;

use super::args::{self, require_state, required};
use super::memory::{Cleared, zeroed};
use super::state::{Kind, State, inspect, resume};
use super::status::{NQ_DONE, NQ_OK, NQ_PAUSED, Refusal, nq_status, run, step_status};
use super::width::nq_search_mask;
use crate::count::{self, CounterState, MAX_SIZE, Plan, Tally};

/// The words that a step clears for the join. That takes no longer than a step of its own can.
/// cbindgen:ignore
const JOIN_STEP: usize = if cfg!(microcontroller) { 1 << 10 } else { 1 << 16 };

/// The part of a workspace that a count of n rows uses.
///
/// # Safety
/// As for [`args::at_most`].
#[inline(always)]
unsafe fn join_workspace<'a>(
    data: *mut u32,
    words: usize,
    n: usize,
) -> Result<&'a mut [MaybeUninit<u32>], Refusal> {
    // SAFETY: the caller vouches for it.
    unsafe { args::at_most(data, words, count::best_words(n)) }
}

/// The fewest words of workspace to count n rows, as NQ_COUNT_MIN_WORDS(n); 0 for a bad n.
///
/// A desktop counts at full speed with nq_count_words(n) words, and many times slower with fewer
/// than NQ_COUNT_VECTOR_WORDS(n). A microcontroller gains from a workspace only if n is at least 16
/// and it has about 32 KiB or more. Otherwise nq_count backtracks, as nq_count_search does.
#[unsafe(no_mangle)]
pub extern "C" fn nq_count_min_words(n: u32) -> usize {
    args::size(n, MAX_SIZE).map_or(0, count::min_words)
}

/// The most words of workspace that a count uses, as NQ_COUNT_WORDS(n); 0 for a bad n.
/// That is from 256 KiB to 128 MiB: too much for a stack.
#[unsafe(no_mangle)]
pub extern "C" fn nq_count_words(n: u32) -> usize {
    args::size(n, MAX_SIZE).map_or(0, count::best_words)
}

/// Sets *total to the number of solutions for n, up to NQ_MAX_COUNT_SIZE, on the fastest kernel
/// that the processor has.
///
/// The workspace needs at least NQ_COUNT_MIN_WORDS(n) words, and may hold anything. The call
/// never pauses; use an nq_counter to bound it, or to share the work among threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_count(
    n: u32,
    workspace: *mut u32,
    words: usize,
    total: Option<&mut MaybeUninit<u64>>,
) -> nq_status {
    run(|| {
        let total = required(total)?;
        // SAFETY: the header asks for `words` words.
        let workspace = unsafe { join_workspace(workspace, words, n as usize) }?;
        total.write(count::count_in(n as usize, workspace.len(), || zeroed(workspace))?);
        Ok(NQ_OK)
    })
}

/// Kernel, the code that counts or lists: the fastest that the processor and the workspace allow.
pub const NQ_KERNEL_AUTO: u32 = 0;
/// Kernel: plain integer code, for any processor.
pub const NQ_KERNEL_PORTABLE: u32 = 1;
/// Kernel: x86-64 with AVX2.
pub const NQ_KERNEL_AVX2: u32 = 2;
/// Kernel: x86-64 with AVX-512 and its BITALG and VBMI2 extensions.
pub const NQ_KERNEL_AVX512: u32 = 3;
/// Kernel: 64-bit Arm.
pub const NQ_KERNEL_NEON: u32 = 4;
/// Counter option, to OR with a kernel: boards that differ only by a turn or a flip count once.
pub const NQ_COUNT_FUNDAMENTAL: u32 = 0x100;

/// A count in progress. Its work comes in independent units, numbered from 0 in the same way on
/// every machine. It holds no pointers and needs no clean-up. Give each thread its own counter
/// and workspace.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_counter {
    opaque: [MaybeUninit<u64>; 112],
}

/// The sum of some units of a count; zero it for an empty sum. Only nq_tally_finish turns it into a
/// number of solutions. Its two integers may be stored, or sent to another machine.
#[repr(C)]
pub struct nq_tally {
    opaque: [u64; 2],
}

/// cbindgen:ignore
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Counting {
    cleared: Cleared,
    counter: CounterState,
}

/// cbindgen:ignore
impl State for nq_counter {
    type Value = Counting;
    const KIND: Kind = Kind::Counter;
}

#[inline(always)]
fn initialised(counter: Option<&mut nq_counter>) -> Result<&mut Counting, Refusal> {
    let state = resume(counter)?;
    require_state(state.counter.joins.is_initialised()).map(|()| state)
}

#[inline(always)]
fn plan(counter: Option<&nq_counter>) -> Result<&Plan, Refusal> {
    let state = &inspect(counter)?.counter;
    require_state(state.joins.is_initialised()).map(|()| &state.joins.plan)
}

#[inline(never)]
fn restart(counter: Option<&mut nq_counter>, n: u32, masks: &[u32], options: u32) -> nq_status {
    run(|| {
        let (counter, n) = (required(counter)?, args::size(n, MAX_SIZE)?);
        let fundamental = if masks.is_empty() { options & NQ_COUNT_FUNDAMENTAL } else { 0 };
        let kernel = args::kernel(options ^ fundamental)?;
        let state = &mut counter.begin().counter;
        state.joins.plan.set(n, masks, fundamental != 0);
        state.joins.restart(kernel);
        Ok(NQ_OK)
    })
}

/// Starts a count of the empty board of n rows, with all of its units selected.
///
/// options is 0 or an NQ_KERNEL_ value; NQ_COUNT_FUNDAMENTAL may be ORed in. Returns
/// NQ_ERROR_KERNEL if the processor lacks that kernel.
#[unsafe(no_mangle)]
pub extern "C" fn nq_counter_init(
    counter: Option<&mut nq_counter>,
    n: u32,
    options: u32,
) -> nq_status {
    restart(counter, n, &[], options)
}

/// nq_counter_init for a puzzle, with the masks of nq_search_init_masked. NQ_COUNT_FUNDAMENTAL
/// gives NQ_ERROR_ARGUMENT, since a puzzle need not be symmetric. A counter is slow on a board with
/// few open squares; nq_count_puzzle uses the exact solver for those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_counter_init_masked(
    counter: Option<&mut nq_counter>,
    n: u32,
    allowed: *const nq_search_mask,
    options: u32,
) -> nq_status {
    run(|| {
        // SAFETY: the header asks for n masks.
        let allowed = unsafe { args::input(allowed, args::size(n, MAX_SIZE)?) }?;
        Ok(restart(counter, n, allowed, options))
    })
}

/// Sets *units to the number of units in the whole count. A puzzle may have none.
#[unsafe(no_mangle)]
pub extern "C" fn nq_counter_units(
    counter: Option<&nq_counter>,
    units: Option<&mut MaybeUninit<u32>>,
) -> nq_status {
    run(|| {
        required(units)?.write(plan(counter)?.units());
        Ok(NQ_OK)
    })
}

/// Drops any work in progress, and selects the units from first up to but not including end.
///
/// Neighbouring units share their set-up, so give each counter runs of them. Returns
/// NQ_ERROR_ARGUMENT if the range runs backwards or past the last unit.
#[unsafe(no_mangle)]
pub extern "C" fn nq_counter_select(
    counter: Option<&mut nq_counter>,
    first: u32,
    end: u32,
) -> nq_status {
    run(|| {
        initialised(counter)?.counter.joins.select(first..end)?;
        Ok(NQ_OK)
    })
}

/// Lets machines share a count with no messages. The count is cut into shards that take about
/// equally long, numbered from 0, and each shard is some runs of neighbouring units. This selects
/// one run of one shard, as nq_counter_select would.
///
/// Pass a run_number of 0, 1, 2 and so on. Past the last run it returns NQ_DONE, and changes
/// nothing. The shards are those of `nqueens count --shard`, in every release. Returns
/// NQ_ERROR_ARGUMENT unless shard is below shards.
#[unsafe(no_mangle)]
pub extern "C" fn nq_counter_select_shard(
    counter: Option<&mut nq_counter>,
    shard: u32,
    shards: u32,
    run_number: u32,
) -> nq_status {
    run(|| {
        let joins = &mut initialised(counter)?.counter.joins;
        let Some(units) = joins.plan.stripes(shard, shards)?(run_number) else {
            return Ok(NQ_DONE);
        };
        joins.select(units)?;
        Ok(NQ_OK)
    })
}

/// Works on the selected units for at most *budget steps, and subtracts the steps taken.
///
/// Returns NQ_PAUSED if the budget reaches zero first. When the units are finished, sets *tally
/// to their sum and returns NQ_OK; after that, NQ_DONE until more are selected.
///
/// The workspace is as for nq_count; naming a vector kernel needs NQ_COUNT_VECTOR_WORDS(n) words.
/// From the first step until the next init, the workspace is this counter's: pass the same size and
/// contents each time, even after nq_counter_select. The first steps clear it. A step's length grows
/// with n and with the workspace.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_counter_step(
    counter: Option<&mut nq_counter>,
    budget: Option<&mut u32>,
    workspace: *mut u32,
    words: usize,
    tally: Option<&mut MaybeUninit<nq_tally>>,
) -> nq_status {
    run(|| {
        let Counting { cleared, counter } = initialised(counter)?;
        let (budget, tally) = (required(budget)?, required(tally)?);
        // SAFETY: the header asks for `words` words, and for the same workspace each time.
        let workspace = unsafe {
            let workspace = join_workspace(workspace, words, counter.joins.plan.n())?;
            cleared.lend(counter.joins.bind(workspace)?, JOIN_STEP, budget)
        };
        let Some(workspace) = workspace else { return Ok(NQ_PAUSED) };
        Ok(step_status(counter.step(workspace, budget)?, |sum| {
            tally.write(nq_tally { opaque: sum.to_words() });
        }))
    })
}

/// Adds *part to *sum, which must not be *part. The order of the parts does not matter.
#[unsafe(no_mangle)]
pub extern "C" fn nq_tally_add(sum: Option<&mut nq_tally>, part: Option<&nq_tally>) -> nq_status {
    run(|| {
        let (sum, part) = (required(sum)?, required(part)?);
        sum.opaque = (Tally::from_words(sum.opaque) + Tally::from_words(part.opaque)).to_words();
        Ok(NQ_OK)
    })
}

/// Sets *total to the count. Any counter that was started for the same count will do.
///
/// Returns NQ_ERROR_INCOMPLETE if a unit is missing, repeated or from another count. It takes no
/// budget, and hashes each unit's number: a few dozen for n = 14, and up to millions for n = 28.
#[unsafe(no_mangle)]
pub extern "C" fn nq_tally_finish(
    tally: Option<&nq_tally>,
    counter: Option<&nq_counter>,
    total: Option<&mut MaybeUninit<u64>>,
) -> nq_status {
    run(|| {
        let total = required(total)?;
        total.write(Tally::from_words(required(tally)?.opaque).finish(plan(counter)?)?);
        Ok(NQ_OK)
    })
}

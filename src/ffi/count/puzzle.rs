//! Counting the solutions of a puzzle.

use core::mem::MaybeUninit;
use core::slice;

use super::JOIN_STEP;
use crate::count::{self, Choice, JoinState, can_join};
use crate::ffi::args::{self, require_state, required};
use crate::ffi::memory::Cleared;
use crate::ffi::state::{Kind, State, resume};
use crate::ffi::status::{NQ_OK, nq_status, run, step_status};
use crate::ffi::width::nq_mask;
use crate::step::run_to_end;
use crate::{Error, MAX_BOARD_SIZE, Step, complete};

/// The words of a workspace that hold the join's state. They follow the solver's words, so
/// firmware, which never uses the join for a puzzle, can leave them out.
/// cbindgen:ignore
const JOIN_STATE_WORDS: usize = 112;

/// The count of one puzzle, in progress. It holds no pointers: pass the same workspace, unchanged,
/// to every call.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_puzzle_counter {
    opaque: [MaybeUninit<u64>; 28],
}

/// cbindgen:ignore
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(in crate::ffi) struct PuzzleCounting {
    choice: Choice,
    /// How far each part of the workspace is cleared: the solver's words, the join's state, and the
    /// join's words.
    cleared: [Cleared; 3],
}

/// cbindgen:ignore
impl State for nq_puzzle_counter {
    type Value = PuzzleCounting;
    const KIND: Kind = Kind::PuzzleCounter;
}

/// cbindgen:ignore
type Words = [MaybeUninit<u64>];

#[inline(always)]
fn most_words(n: usize) -> usize {
    let join = JOIN_STATE_WORDS + count::best_words(n) / 2;
    complete::best_words(n) + if n > 0 && can_join(n, usize::MAX) { join } else { 0 }
}

/// Parts a workspace into the solver's words and the rest.
#[inline(always)]
fn split(n: usize, workspace: &mut Words) -> Result<(&mut Words, &mut Words), Error> {
    let (needed, best) = (complete::min_words(n), complete::best_words(n));
    let joins_after =
        |words| can_join(n, 2 * workspace.len().saturating_sub(words + JOIN_STATE_WORDS));
    // The join can gain far more than the vector search, so it is served first.
    let is_ample = workspace.len() >= best && joins_after(best) == joins_after(needed);
    let solver_words = if is_ample { best } else { needed };
    workspace.split_at_mut_checked(solver_words).ok_or(Error::Workspace { needed })
}

impl PuzzleCounting {
    #[inline(always)]
    fn new(allowed: &[u64], workspace: &mut Words) -> Result<Self, Error> {
        let cleared = [allowed.len(), 0, 0].map(Cleared::up_to);
        Ok(Self { choice: Choice::new(allowed, split(allowed.len(), workspace)?.0)?, cleared })
    }

    /// Counts in one workspace: the solver's words come first, and any others are for the join.
    ///
    /// # Safety
    /// As for [`Cleared::lend`].
    #[inline(always)] // On a small board, calls would be much of a step.
    unsafe fn step(&mut self, budget: &mut u32, workspace: &mut Words) -> Result<Step<u64>, Error> {
        const { assert!(size_of::<JoinState>() <= 8 * JOIN_STATE_WORDS) };
        let Self { choice, cleared: [solver_cleared, state_cleared, join_cleared] } = self;
        let (solver_words, rest) = split(choice.n(), workspace)?;
        // SAFETY: the caller vouches for it.
        let solver_words =
            unsafe { solver_cleared.lend(solver_words, Cleared::LISTER_STEP, budget) };
        let Some(solver_words) = solver_words else { return Ok(Step::Paused) };
        let Some((state, words)) = rest.split_first_chunk_mut::<JOIN_STATE_WORDS>() else {
            return choice.step(budget, solver_words, None, |_| None);
        };
        if !state_cleared.clear(state, JOIN_STATE_WORDS, budget) {
            return Ok(Step::Paused);
        }
        // SAFETY: the state fits and has been cleared, and any bytes are valid for it, as for the
        // `nq_counter` that also holds one. Each `u64` is two aligned `u32`s.
        let (state, words) = unsafe {
            let halves = slice::from_raw_parts_mut(words.as_mut_ptr().cast(), 2 * words.len());
            (&mut *state.as_mut_ptr().cast::<JoinState>(), halves)
        };
        choice.step(budget, solver_words, Some((state, words.len())), |budget| {
            // SAFETY: the caller vouches for it.
            unsafe { join_cleared.lend(words, JOIN_STEP, budget) }
        })
    }
}

/// The most words of workspace that the count of a puzzle uses on this processor. It is 0 unless n
/// is from 1 to NQ_MAX_BOARD_SIZE. NQ_COUNT_PUZZLE_WORDS(n) is for static arrays.
///
/// The fewest are NQ_COMPLETE_WORDS(n), and a microcontroller uses no more. With so few the count
/// visits the solutions one by one, which is many times slower where there are many.
#[unsafe(no_mangle)]
pub extern "C" fn nq_count_puzzle_words(n: u32) -> usize {
    most_words(n as usize)
}

/// Sets *total to the number of solutions of a puzzle, by the quickest method: a search if few squares
/// are open, and otherwise the method of nq_count.
///
/// Up to about 10 rows, counting the boards of nq_search_init_masked takes far less flash and RAM.
///
/// n and allowed are as for nq_complete_init. nq_count_puzzle_words tells the size of the
/// workspace, which may hold anything. The call never pauses; use an nq_puzzle_counter to bound it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_count_puzzle(
    n: u32,
    allowed: *const nq_mask,
    workspace: *mut u64,
    words: usize,
    total: Option<&mut MaybeUninit<u64>>,
) -> nq_status {
    run(|| {
        let (total, n) = (required(total)?, args::size(n, MAX_BOARD_SIZE)?);
        // SAFETY: the header asks for n masks and `words` words.
        let (allowed, workspace) =
            unsafe { (args::input(allowed, n)?, args::at_most(workspace, words, most_words(n))?) };
        let mut counting = PuzzleCounting::new(allowed, workspace)?;
        // SAFETY: each step has the same workspace.
        let count = run_to_end(|budget| unsafe { counting.step(budget, workspace) })?;
        total.write(count.ok_or(Error::Internal)?);
        Ok(NQ_OK)
    })
}

/// Starts the count of nq_count_puzzle, for nq_puzzle_counter_step to do. The masks are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_puzzle_counter_init(
    counter: Option<&mut nq_puzzle_counter>,
    n: u32,
    allowed: *const nq_mask,
    workspace: *mut u64,
    words: usize,
) -> nq_status {
    run(|| {
        let (counter, n) = (required(counter)?, args::size(n, MAX_BOARD_SIZE)?);
        // SAFETY: the header asks for n masks and `words` words.
        let (allowed, workspace) =
            unsafe { (args::input(allowed, n)?, args::at_most(workspace, words, most_words(n))?) };
        let counting = PuzzleCounting::new(allowed, workspace)?;
        *counter.begin() = counting;
        Ok(NQ_OK)
    })
}

/// Counts for at most *budget steps, and subtracts the steps taken. Returns NQ_PAUSED if the budget
/// reaches zero first. In the end it sets *total and returns NQ_OK; later calls say the same.
///
/// A step is as in nq_complete_step. On a desktop it may instead be as in nq_list_fill or
/// nq_counter_step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_puzzle_counter_step(
    counter: Option<&mut nq_puzzle_counter>,
    budget: Option<&mut u32>,
    workspace: *mut u64,
    words: usize,
    total: Option<&mut MaybeUninit<u64>>,
) -> nq_status {
    run(|| {
        let (counting, budget, total) = (resume(counter)?, required(budget)?, required(total)?);
        let n = counting.choice.n();
        require_state((1..=MAX_BOARD_SIZE).contains(&n))?;
        // SAFETY: the header asks for `words` words, and for the same workspace each time.
        let step =
            unsafe { counting.step(budget, args::at_most(workspace, words, most_words(n))?) };
        Ok(step_status(step?, |count| _ = total.write(count)))
    })
}

//! One board of any size.

use core::mem::MaybeUninit;

use super::args::{self, require_state, required};
use super::board::nq_clash;
use super::memory::{Cleared, assume_written};
use super::state::{Kind, State, resume};
use super::status::{NQ_NO_SOLUTION, NQ_OK, NQ_PAUSED};
use super::status::{Refusal, nq_status, run};
use crate::error::check_size;
use crate::large::check::OpenRows;
use crate::large::filling::Filling;
use crate::large::{MAX_SIZE, OPEN, check_words, min_words};
use crate::{Error, Square, Step};

/// The largest n of an nq_large.
pub const NQ_MAX_LARGE_SIZE: u32 = 100_000_000;
const _: () = assert!(NQ_MAX_LARGE_SIZE as usize == MAX_SIZE && OPEN == u32::MAX);

/// A square of the board.
#[repr(C)]
pub struct nq_square {
    /// The row, from 0 at the top.
    pub row: u32,
    /// The column, from 0 at the left.
    pub column: u32,
}

/// The completion or the check of one large board. It holds no pointers: pass the same arrays,
/// unchanged, to every call.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_large {
    opaque: [MaybeUninit<u64>; 24],
}

/// cbindgen:ignore
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(super) struct Large {
    n: u32,
    /// `COMPLETE` or `CHECK`, whichever the state was first used for; before that, 0.
    used_to: u32,
    cleared: Cleared,
    filling: Filling,
}

/// cbindgen:ignore
const COMPLETE: u32 = 1;
/// cbindgen:ignore
const CHECK: u32 = 2;

/// cbindgen:ignore
impl State for nq_large {
    type Value = Large;
    const KIND: Kind = Kind::Large;
}

impl Large {
    /// The board size. Refuses too few words, and a state that was used for the other purpose: a
    /// check that reused a completion's state would pass without looking at the board.
    fn size_for(&self, purpose: u32, words: usize) -> Result<usize, Refusal> {
        let n = self.n as usize;
        require_state(check_size(n, MAX_SIZE).is_ok() && self.used_to & !purpose == 0)?;
        let needed = check_words(n);
        if words < needed { Err(Error::Workspace { needed }.into()) } else { Ok(n) }
    }
}

/// The status for an outcome. It also fills in the clash, if there is one.
#[inline(never)]
fn report(
    outcome: &Result<Step<()>, Error>,
    clash: Option<&mut MaybeUninit<nq_clash>>,
) -> nq_status {
    if let (Err(Error::Clash(pair)), Some(clash)) = (outcome, clash) {
        clash.write(nq_clash { first_row: pair.first.row, second_row: pair.second.row });
    }
    run(|| {
        Ok(match (*outcome)? {
            Step::Found(()) => NQ_OK,
            Step::Paused => NQ_PAUSED,
            Step::Done => NQ_NO_SOLUTION,
        })
    })
}

/// The words of workspace that nq_large_step needs for n rows, open_rows of them NQ_LARGE_OPEN;
/// more are not used. It is 0 unless n is from 1 to NQ_MAX_LARGE_SIZE.
///
/// That is 10 bits a row, and more if at most 64 rows are open. If you do not know how many will
/// be, pass 64 for open_rows, or n if that is less. For nq_large_check, pass 0.
/// NQ_LARGE_WORDS(n, open_rows) is the same, for static arrays.
#[unsafe(no_mangle)]
pub extern "C" fn nq_large_words(n: u32, open_rows: u32) -> usize {
    min_words(n as usize, open_rows as usize)
}

/// Starts on a board of n rows, from 1 to NQ_MAX_LARGE_SIZE. Then call either nq_large_step or
/// nq_large_check. The seed may be any number, and gives the same board on every platform,
/// though perhaps another in a later release.
#[unsafe(no_mangle)]
pub extern "C" fn nq_large_init(large: Option<&mut nq_large>, n: u32, seed: u64) -> nq_status {
    run(|| {
        let large = required(large)?;
        args::size(n, MAX_SIZE)?;
        let state = large.begin();
        state.n = n;
        state.filling = Filling::new(seed);
        Ok(NQ_OK)
    })
}

/// Gives a queen to each row of columns[0..n) that is NQ_LARGE_OPEN, and returns NQ_OK. The other
/// rows hold placed queens, which stay. With every row open, the result is a random board; up to
/// n = 12, with nothing blocked, every solution has the same chance.
///
/// blocked lists squares that get no queen, sorted by row and then column (else NQ_ERROR_ARGUMENT).
/// It may be NULL if blocked_count is 0.
///
/// Subtracts the steps taken from *budget, and returns NQ_PAUSED if it reaches zero first. Until
/// NQ_OK, the open rows hold values of no meaning. NQ_NO_SOLUTION is certain. With at most 64 open
/// rows the job always ends; with more, a position that has no solution may pause for ever.
/// NQ_CLASH means that two placed queens attack each other, and sets *clash as nq_check does.
///
/// Some errors show only as the arrays are read: a square off the board, an unsorted blocked list,
/// too few words for the open rows. These use steps and change the state, but not columns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_large_step(
    large: Option<&mut nq_large>,
    budget: Option<&mut u32>,
    blocked: *const nq_square,
    blocked_count: usize,
    workspace: *mut u64,
    words: usize,
    columns: *mut u32,
    capacity: usize,
    clash: Option<&mut MaybeUninit<nq_clash>>,
) -> nq_status {
    run(|| {
        let (state, budget) = (resume(large)?, required(budget)?);
        let n = state.size_for(COMPLETE, words)?;
        let blocked = match blocked_count {
            0 => &[],
            // SAFETY: the header asks for this many squares, and `Square` has their layout.
            count => unsafe { args::input(blocked.cast::<Square>(), count) }?,
        };
        // SAFETY: the header asks for `words` words, and for n columns that the caller has written.
        let (lines, columns) = unsafe {
            let lines = args::at_most(workspace, words, check_words(n))?;
            (lines, assume_written(args::output(columns, capacity, n)?))
        };
        state.used_to = COMPLETE;
        // SAFETY: the header asks for the same workspace each time.
        let lines = unsafe { state.cleared.lend(lines, Cleared::SOLVER_STEP, budget) };
        let Some(lines) = lines else { return Ok(NQ_PAUSED) };
        // How much of the workspace the job needs is known only once its open rows are counted.
        let mut outcome = state.filling.marking.advance(budget, columns, OpenRows::Allowed, lines);
        if let Ok(Step::Found(())) = outcome {
            // SAFETY: as above, and `lines` is no longer in use.
            let workspace = unsafe {
                let workspace = args::at_most(workspace, words, state.filling.words_needed(n))?;
                state.cleared.lend(workspace, Cleared::SOLVER_STEP, budget)
            };
            let Some(workspace) = workspace else { return Ok(NQ_PAUSED) };
            outcome = state.filling.fill(budget, columns, blocked, workspace);
        }
        Ok(report(&outcome, clash))
    })
}

/// nq_check for a large board, in linear time. count is the length of columns, at least n.
/// NQ_LARGE_OPEN gives NQ_ERROR_OFF_BOARD. It checks one board: later calls repeat the verdict
/// without looking, so call nq_large_init again for each board.
///
/// The budget is as for nq_large_step. A step looks at one queen or clears a few words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_large_check(
    large: Option<&mut nq_large>,
    budget: Option<&mut u32>,
    columns: *const u32,
    count: usize,
    workspace: *mut u64,
    words: usize,
    clash: Option<&mut MaybeUninit<nq_clash>>,
) -> nq_status {
    run(|| {
        let (state, budget) = (resume(large)?, required(budget)?);
        let n = state.size_for(CHECK, words)?;
        // SAFETY: the header asks for `count` columns and `words` words.
        let (columns, workspace) = unsafe {
            (args::input(columns, count.min(n))?, args::at_most(workspace, words, check_words(n))?)
        };
        let columns = columns.get(..n).ok_or(Error::Buffer { needed: n })?;
        state.used_to = CHECK;
        // SAFETY: the header asks for the same workspace each time.
        let workspace = unsafe { state.cleared.lend(workspace, Cleared::SOLVER_STEP, budget) };
        let Some(workspace) = workspace else { return Ok(NQ_PAUSED) };
        Ok(report(
            &state.filling.marking.advance(budget, columns, OpenRows::Refused, workspace),
            clash,
        ))
    })
}

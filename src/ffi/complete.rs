//! The exact solver and hints.

use core::mem::MaybeUninit;

use super::args::{self, require_state, required};
use super::memory::Cleared;
use super::state::{Kind, State, resume};
use super::status::{NQ_DONE, NQ_NO_SOLUTION, NQ_OK, NQ_PAUSED, Refusal};
use super::status::{nq_status, run, step_status};
use super::width::nq_mask;
use crate::complete::hints::Survey;
use crate::complete::tree::Tree;
use crate::complete::{best_words, min_words};
use crate::{Error, MAX_BOARD_SIZE};

/// An exact solver for one puzzle. It holds no pointers: pass the same workspace, unchanged, to
/// every call. A copy of both goes on from the same place.
///
/// Use it for puzzles of about 12 rows or more. For a smaller one, nq_search_init_masked takes a
/// fifth of the flash and no workspace.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct nq_complete {
    opaque: [MaybeUninit<u64>; 7],
}

/// cbindgen:ignore
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Solving {
    survey: Survey,
    cleared: Cleared,
}

/// cbindgen:ignore
impl State for nq_complete {
    type Value = Solving;
    const KIND: Kind = Kind::Complete;
}

/// The words of workspace that the state needs. Refuses an invalid size, and too few `words`.
fn words_needed(survey: &Survey, words: usize) -> Result<usize, Refusal> {
    let needed = min_words(survey.tree.n());
    require_state(needed != 0)?;
    if words < needed { Err(Error::Workspace { needed }.into()) } else { Ok(needed) }
}

/// The words of workspace that an nq_complete needs for n rows. It is 0 unless n is from 1 to
/// NQ_MAX_BOARD_SIZE. NQ_COMPLETE_WORDS(n) is the same, for static arrays. More are not used, except
/// as nq_complete_hints says.
#[unsafe(no_mangle)]
pub extern "C" fn nq_complete_words(n: u32) -> usize {
    args::size(n, MAX_BOARD_SIZE).map_or(0, min_words)
}

/// Starts on the puzzle that allows row r's queen in the columns of allowed[r], for r below n.
/// n is at most NQ_MAX_BOARD_SIZE. Then call either nq_complete_step or nq_complete_hints.
///
/// For a placed queen, set just its bit; for a blocked square, clear its bit. Bits past the last
/// column are ignored. The masks are copied. The seed, which may be any number, shuffles the order
/// of the solutions; that order is the same on every platform, but may change with the release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_complete_init(
    solver: Option<&mut nq_complete>,
    n: u32,
    allowed: *const nq_mask,
    seed: u64,
    workspace: *mut u64,
    words: usize,
) -> nq_status {
    run(|| {
        let solver = required(solver)?;
        // SAFETY: the header asks for n masks.
        let allowed = unsafe { args::input(allowed, args::size(n, MAX_BOARD_SIZE)?) }?;
        // SAFETY: the header asks for `words` words.
        let workspace = unsafe { args::at_most(workspace, words, min_words(allowed.len())) }?;
        let tree = Tree::load(allowed, seed, workspace)?;
        *solver.begin() =
            Solving { survey: Survey::new(tree), cleared: Cleared::up_to(allowed.len()) };
        Ok(NQ_OK)
    })
}

/// Writes the next solution to columns[0..n), and returns NQ_OK; or returns NQ_DONE. Each solution
/// comes once, in no stated order. NQ_DONE before the first proves that there is none.
///
/// Subtracts the steps taken from *budget, and returns NQ_PAUSED if it reaches zero first. A step
/// places one queen, makes or takes back one choice, or looks at one row or column. The first few
/// clear the workspace.
///
/// NQ_ERROR_INTERNAL means that the state or the workspace was overwritten.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_complete_step(
    solver: Option<&mut nq_complete>,
    budget: Option<&mut u32>,
    workspace: *mut u64,
    words: usize,
    columns: *mut u8,
    capacity: usize,
) -> nq_status {
    run(|| {
        let (Solving { survey, cleared }, budget) = (resume(solver)?, required(budget)?);
        let needed = words_needed(survey, words)?;
        let tree = survey.unused_tree().ok_or(Error::State)?;
        // SAFETY: the header asks for `words` words and `capacity` bytes.
        let (workspace, columns) = unsafe {
            (args::at_most(workspace, words, needed)?, args::output(columns, capacity, tree.n())?)
        };
        // SAFETY: the header asks for the same workspace each time.
        let workspace = unsafe { cleared.lend(workspace, Cleared::SOLVER_STEP, budget) };
        let Some(workspace) = workspace else { return Ok(NQ_PAUSED) };
        let step = tree.advance(budget, workspace, &[]).map_err(Error::from)?;
        Ok(step_status(step, |()| tree.take(workspace, columns)))
    })
}

/// Writes each row's mask of the squares that some solution uses, placed queens included, to
/// masks[0..n), and returns NQ_OK; or returns NQ_NO_SOLUTION. Later calls say the same.
///
/// The budget is as for nq_complete_step. To switch to that function, call nq_complete_init again.
///
/// If words is exactly NQ_LIST_WORDS(n), a desktop may use them all. That can make a hard puzzle of
/// 9 to 20 rows several times faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_complete_hints(
    solver: Option<&mut nq_complete>,
    budget: Option<&mut u32>,
    workspace: *mut u64,
    words: usize,
    masks: *mut nq_mask,
    capacity: usize,
) -> nq_status {
    run(|| {
        let (Solving { survey, cleared }, budget) = (resume(solver)?, required(budget)?);
        let needed = words_needed(survey, words)?;
        let n = survey.tree.n();
        let used = if words == best_words(n) { words } else { needed };
        // SAFETY: the header asks for `words` words and `capacity` masks.
        let (workspace, masks) =
            unsafe { (args::at_most(workspace, words, used)?, args::output(masks, capacity, n)?) };
        // SAFETY: the header asks for the same workspace each time.
        let workspace = unsafe { cleared.lend(workspace, Cleared::LISTER_STEP, budget) };
        let Some(workspace) = workspace else { return Ok(NQ_PAUSED) };
        let step = survey.advance(budget, workspace).map_err(Error::from)?;
        let status = step_status(step, |used| {
            masks.iter_mut().zip(used).for_each(|(mask, used)| _ = mask.write(*used));
        });
        Ok(if status == NQ_DONE { NQ_NO_SOLUTION } else { status })
    })
}

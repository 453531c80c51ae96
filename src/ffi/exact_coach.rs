//! The next move, decided by the exact solver.

use core::mem::MaybeUninit;

use super::args::{self, required};
use super::memory::assume_written;
use super::play::{Coaching, nq_move, report_move};
use super::state::resume;
use super::status::{nq_status, run};
use super::width::nq_coach;
use crate::Error;

/// nq_coach_move with the exact solver, so that it stalls only where nq_complete_step would.
///
/// The workspace needs NQ_COMPLETE_WORDS(n) words, and may hold anything at first. Pass the same
/// one, unchanged, until the move comes. Some steps are as in nq_complete_step. A call of
/// nq_coach_move or nq_coach_grade in between starts the work again.
///
/// If there are several right moves, it may pick a different one from nq_coach_move. If the bare
/// puzzle is slow to solve, it takes back a queen that clashes, or the only one played, even though
/// the puzzle may have no solution.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_coach_move_exact(
    coach: Option<&mut nq_coach>,
    budget: Option<&mut u32>,
    workspace: *mut u64,
    words: usize,
    next: Option<&mut MaybeUninit<nq_move>>,
) -> nq_status {
    run(|| {
        let Coaching { coach, solver } = resume(coach)?;
        let (budget, next, needed) = (required(budget)?, required(next)?, coach.min_words());
        // SAFETY: the header asks for `words` words.
        let workspace = unsafe { args::at_most(workspace, words, needed) }?;
        if workspace.len() < needed {
            return Err(Error::Workspace { needed }.into());
        }
        // Clearing all of it takes less time than a step of the coach can.
        if !coach.is_using_workspace() {
            workspace.fill(MaybeUninit::new(0));
        }
        // SAFETY: this call or an earlier one cleared it, and the header asks for the same one.
        let workspace = unsafe { assume_written(workspace) };
        Ok(report_move(coach.next_move_exactly(solver, budget, workspace)?, next))
    })
}

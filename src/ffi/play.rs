//! Make and grade puzzles, and give the next move.

use core::mem::MaybeUninit;

use super::args::{self, required};
use super::board::require_inside;
use super::state::{Kind, State, resume};
use super::status::{NQ_AMBIGUOUS, NQ_CLASH, NQ_DONE, NQ_ERROR_ARGUMENT, NQ_NO_SOLUTION, NQ_OK};
use super::status::{NQ_PAUSED, nq_status, run};
use super::width::{
    CoachSolver, MAX_SEARCH_SIZE, WIDTH, nq_coach, nq_maker, nq_mask, nq_search_mask,
};
use crate::Step;
use crate::play::{Grade, Move, Reason};

/// cbindgen:ignore
type Maker = crate::play::Maker<MAX_SEARCH_SIZE, nq_search_mask>;
/// cbindgen:ignore
type Coach = crate::play::Coach<nq_search_mask>;

/// Which rules finish a puzzle that has one solution: an NQ_GRADE_ value. A square is open if it
/// is neither blocked nor attacked.
pub type nq_grade = u32;

/// One rule is enough, used repeatedly: a row or column with one open square gets its queen.
pub const NQ_GRADE_EASY: nq_grade = 0;
/// Also needs striking: ruling out a square whose queen would leave a row or column no open square.
pub const NQ_GRADE_MEDIUM: nq_grade = 1;
/// Neither rule is enough.
pub const NQ_GRADE_HARD: nq_grade = 2;
const _: () = assert!(NQ_GRADE_MEDIUM == Grade::Medium as u32);
const _: () = assert!(NQ_GRADE_HARD == Grade::Hard as u32);

/// Why a move is the one to make: an NQ_REASON_ value.
pub type nq_reason = u32;

/// Place: it is the only open square of its row.
pub const NQ_REASON_ROW: nq_reason = 0;
/// Place: it is the only open square of its column.
pub const NQ_REASON_COLUMN: nq_reason = 1;
/// Place: striking, as for NQ_GRADE_MEDIUM or by nq_explanation_trial, leaves no other square in
/// its row.
pub const NQ_REASON_STRUCK_ROW: nq_reason = 2;
/// Place: striking leaves no other square in its column.
pub const NQ_REASON_STRUCK_COLUMN: nq_reason = 3;
/// Place: no rule applies, but a search found a solution with this queen.
pub const NQ_REASON_SEARCH: nq_reason = 4;
/// Remove: the queen is attacked, or stands on a blocked square.
pub const NQ_REASON_CLASH: nq_reason = 5;
/// Remove: the position has no solution, and this queen is in the way of one.
pub const NQ_REASON_DEAD_END: nq_reason = 6;
const _: () = assert!(NQ_REASON_DEAD_END == Reason::DeadEnd as u32);

/// One queen to place or to take back.
#[repr(C)]
pub struct nq_move {
    /// The queen's row.
    pub row: u32,
    /// The queen's column.
    pub column: u32,
    /// 1 to take the queen back, and 0 to place it.
    pub removes: u32,
    /// The reason for the move.
    pub reason: nq_reason,
}

/// cbindgen:ignore
impl State for nq_maker {
    type Value = Maker;
    const KIND: Kind = Kind::Maker;
    const WIDTH: u8 = WIDTH;
}

/// cbindgen:ignore
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(crate) struct Coaching {
    pub(super) coach: Coach,
    pub(super) solver: CoachSolver,
}

/// cbindgen:ignore
impl State for nq_coach {
    type Value = Coaching;
    const KIND: Kind = Kind::Coach;
    const WIDTH: u8 = WIDTH;
}

/// The status of a budgeted call for which `Done` means that there is no solution.
#[inline(always)]
fn outcome<T>(step: Step<T>, found: impl FnOnce(T) -> nq_status) -> nq_status {
    match step {
        Step::Found(result) => found(result),
        Step::Paused => NQ_PAUSED,
        Step::Done => NQ_NO_SOLUTION,
    }
}

/// Starts a series of puzzles of one grade with n rows, up to NQ_MAX_PLAY_SIZE.
///
/// The seed may be any number. It gives the same series on every platform, with or without NQ_MAX_N
/// and under any budgets, in every release from 1.2 on. So you may store a seed in place of its
/// puzzles. `nqueens puzzle --limit` passes over repeated answers, so its series is not this one.
#[unsafe(export_name = concat!("nq_maker_init", suffix!()))]
pub extern "C" fn nq_maker_init(
    maker: Option<&mut nq_maker>,
    n: u32,
    grade: nq_grade,
    seed: u64,
) -> nq_status {
    run(|| {
        let (maker, n) = (required(maker)?, args::size(n, MAX_SEARCH_SIZE)?);
        let Some(grade) = Grade::numbered(args::number(grade)) else {
            return Ok(NQ_ERROR_ARGUMENT);
        };
        maker.begin().start(n, grade, seed);
        Ok(NQ_OK)
    })
}

/// Writes the next puzzle, as each row's masks of placed queens and of blocked squares, and
/// returns NQ_OK. capacity is the number of masks in each output.
///
/// The puzzle has exactly one solution, and dropping any clue would give it more solutions or
/// another grade. Only medium 4x4 and hard 5x5 puzzles have blocked squares. The series has no end,
/// so puzzles recur. Returns NQ_NO_SOLUTION where no puzzle exists: for n = 2 and 3, for medium and
/// hard at n = 1, and for hard at n = 4.
///
/// Subtracts the steps taken from *budget, and returns NQ_PAUSED if it reaches zero first. A step
/// places at most n queens, and then makes one guess or checks each row and column once for squares
/// to strike.
#[unsafe(export_name = concat!("nq_maker_step", suffix!()))]
pub unsafe extern "C" fn nq_maker_step(
    maker: Option<&mut nq_maker>,
    budget: Option<&mut u32>,
    queens: *mut nq_mask,
    blocked: *mut nq_mask,
    capacity: usize,
) -> nq_status {
    run(|| {
        let (maker, budget) = (resume(maker)?, required(budget)?);
        let n = maker.n();
        // SAFETY: the header asks for room for `capacity` masks in each output.
        let (queens, blocked) =
            unsafe { (args::output(queens, capacity, n)?, args::output(blocked, capacity, n)?) };
        Ok(outcome(maker.advance(budget), |()| {
            maker.write::<nq_mask>(queens, blocked);
            NQ_OK
        }))
    })
}

/// Starts on a puzzle of n rows, up to NQ_MAX_PLAY_SIZE. Then call nq_coach_grade or nq_coach_move.
///
/// queens and blocked are each row's masks of the puzzle's clues. played holds the player's queens,
/// right or wrong, and may hold the puzzle's too. blocked and played may be NULL. The masks are
/// copied, so call this again after each move. Returns NQ_CLASH if one of the puzzle's own queens
/// is attacked by another or stands on a blocked square; the coach then finds no solution.
#[unsafe(export_name = concat!("nq_coach_init", suffix!()))]
pub unsafe extern "C" fn nq_coach_init(
    coach: Option<&mut nq_coach>,
    queens: *const nq_mask,
    blocked: *const nq_mask,
    played: *const nq_mask,
    n: u32,
) -> nq_status {
    run(|| {
        let (coach, n) = (required(coach)?, args::size(n, MAX_SEARCH_SIZE)?);
        // SAFETY: the header asks for n masks in each input.
        let (queens, blocked, played) = unsafe {
            (
                args::input(queens, n)?,
                args::optional_input(blocked, n),
                args::optional_input(played, n),
            )
        };
        require_inside(queens)?;
        require_inside(played)?;
        Ok(if coach.begin().coach.start(queens, blocked, played) { NQ_OK } else { NQ_CLASH })
    })
}

/// Sets *grade to the puzzle's grade, ignoring the player's queens, and returns NQ_OK; or returns
/// NQ_NO_SOLUTION or NQ_AMBIGUOUS. Later calls say the same.
///
/// The budget is as for nq_maker_step. A call of nq_coach_move in between starts the work again.
#[unsafe(export_name = concat!("nq_coach_grade", suffix!()))]
pub extern "C" fn nq_coach_grade(
    coach: Option<&mut nq_coach>,
    budget: Option<&mut u32>,
    grade: Option<&mut MaybeUninit<nq_grade>>,
) -> nq_status {
    run(|| {
        let (coach, budget, grade) =
            (&mut resume(coach)?.coach, required(budget)?, required(grade)?);
        Ok(outcome(coach.grade(budget), |found| {
            let Some(found) = found else { return NQ_AMBIGUOUS };
            grade.write(found as nq_grade);
            NQ_OK
        }))
    })
}

/// Sets *next to the player's next move, and returns NQ_OK. Returns NQ_DONE if the board is solved,
/// and NQ_NO_SOLUTION if the puzzle itself has none. Later calls say the same.
///
/// If the position can be finished, the move places a queen by the simplest rule that applies.
/// Otherwise it takes back one of the player's, never a clue. Following the moves always ends in a
/// solution.
///
/// The budget is as for nq_maker_step. A call of nq_coach_grade in between starts the work again.
///
/// Its search suits up to about 12 rows, and a maker's puzzles. On a larger board it can take
/// millions of steps to see that a position has no solution. For those, leave NQ_MAX_N undefined
/// and use nq_coach_move_exact.
#[unsafe(export_name = concat!("nq_coach_move", suffix!()))]
pub extern "C" fn nq_coach_move(
    coach: Option<&mut nq_coach>,
    budget: Option<&mut u32>,
    next: Option<&mut MaybeUninit<nq_move>>,
) -> nq_status {
    run(|| {
        let (coach, budget, next) = (&mut resume(coach)?.coach, required(budget)?, required(next)?);
        Ok(report_move(coach.next_move(budget), next))
    })
}

/// Stores a move that was found, and gives the call's status.
#[inline(always)]
pub(super) fn report_move(step: Step<Option<Move>>, next: &mut MaybeUninit<nq_move>) -> nq_status {
    outcome(step, |found| {
        let Some(Move { square, reason }) = found else { return NQ_DONE };
        let (removes, reason) = (reason.removes().into(), reason as nq_reason);
        next.write(nq_move { row: square.row, column: square.column, removes, reason });
        NQ_OK
    })
}

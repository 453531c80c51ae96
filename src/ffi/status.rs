//! The one result type of the C functions.

use core::ffi::c_char;

use crate::{Error, Step};

/// The result of a call: NQ_OK is 0, other outcomes are positive, and errors are negative.
pub type nq_status = i32;

/// The call succeeded.
pub const NQ_OK: nq_status = 0;
/// No result is left. Later calls say the same, until the state is given new work.
pub const NQ_DONE: nq_status = 1;
/// The budget reached zero. Call again with more.
pub const NQ_PAUSED: nq_status = 2;
/// The buffer is full and more results remain. Use those stored, then call again.
pub const NQ_FULL: nq_status = 3;
/// The puzzle is proved to have no solution.
pub const NQ_NO_SOLUTION: nq_status = 4;
/// Two queens attack each other.
pub const NQ_CLASH: nq_status = 5;
/// The puzzle has more than one solution.
pub const NQ_AMBIGUOUS: nq_status = 6;

/// A required pointer is NULL.
pub const NQ_ERROR_NULL: nq_status = -1;
/// The board size is 0, or past the function's limit.
pub const NQ_ERROR_SIZE: nq_status = -2;
/// A buffer is too short.
pub const NQ_ERROR_BUFFER: nq_status = -3;
/// The workspace is too small.
pub const NQ_ERROR_WORKSPACE: nq_status = -4;
/// The state is zeroed, overwritten or from another build, or does not allow this call now.
pub const NQ_ERROR_STATE: nq_status = -5;
/// A queen or a row lies outside the board.
pub const NQ_ERROR_OFF_BOARD: nq_status = -6;
/// An argument is none of the values that the function lists.
pub const NQ_ERROR_ARGUMENT: nq_status = -7;
/// This processor cannot run the kernel that was asked for, now or when the state was started.
pub const NQ_ERROR_KERNEL: nq_status = -8;
/// The tally does not hold every unit of its count exactly once.
pub const NQ_ERROR_INCOMPLETE: nq_status = -9;
/// The text is not a square grid of dots with one Q in each row.
pub const NQ_ERROR_GRID: nq_status = -10;
/// A check inside the library failed, so it gives no result rather than a wrong one. This is a bug,
/// unless the state or the workspace was overwritten.
pub const NQ_ERROR_INTERNAL: nq_status = -11;

/// A short English description of a status. The text is static and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_status_message(status: nq_status) -> *const c_char {
    let message = match status {
        NQ_OK => c"ok",
        NQ_DONE => c"done",
        NQ_PAUSED => c"paused",
        NQ_FULL => c"buffer full",
        NQ_NO_SOLUTION => c"no solution",
        NQ_CLASH => c"queens clash",
        NQ_AMBIGUOUS => c"several solutions",
        NQ_ERROR_NULL => c"NULL pointer",
        NQ_ERROR_SIZE => c"board size out of range",
        NQ_ERROR_BUFFER => c"buffer too short",
        NQ_ERROR_WORKSPACE => c"workspace too small",
        NQ_ERROR_STATE => c"state from another build, or not ready",
        NQ_ERROR_OFF_BOARD => c"square off the board",
        NQ_ERROR_ARGUMENT => c"invalid argument",
        NQ_ERROR_KERNEL => c"kernel not available",
        NQ_ERROR_INCOMPLETE => c"tally incomplete",
        NQ_ERROR_GRID => c"malformed grid",
        NQ_ERROR_INTERNAL => c"internal check failed",
        _ => c"unknown status",
    };
    message.as_ptr()
}

/// A status that ends a call early, so that `?` works in the body of [`run`].
///
/// It is a byte so that in a `Result` it shares no register with a pointer or a length, which would
/// cost every check some flash.
pub(super) struct Refusal(i8);

impl Refusal {
    #[inline(always)]
    pub(super) const fn of(status: nq_status) -> Self {
        Self(status as i8)
    }
}

impl From<Error> for Refusal {
    #[inline(always)]
    fn from(error: Error) -> Self {
        // A `match` to a status would put a jump table in every function. A `match` to the
        // variant's own index costs nothing, and all functions then share this one table.
        const STATUSES: [i8; 14] = [
            NQ_ERROR_SIZE as i8,
            NQ_ERROR_OFF_BOARD as i8,
            NQ_CLASH as i8,
            NQ_ERROR_BUFFER as i8,
            NQ_ERROR_SIZE as i8,
            NQ_ERROR_WORKSPACE as i8,
            NQ_FULL as i8,
            NQ_ERROR_GRID as i8,
            NQ_ERROR_ARGUMENT as i8,
            NQ_ERROR_STATE as i8,
            NQ_ERROR_KERNEL as i8,
            NQ_ERROR_ARGUMENT as i8,
            NQ_ERROR_INCOMPLETE as i8,
            NQ_ERROR_INTERNAL as i8,
        ];
        let position = match error {
            Error::Size { .. } => 0,
            Error::OffBoard(_) => 1,
            Error::Clash(_) => 2,
            Error::Buffer { .. } => 3,
            Error::CutShort => 4,
            Error::Workspace { .. } => 5,
            Error::Full => 6,
            Error::Grid { .. } => 7,
            Error::Unsorted { .. } => 8,
            Error::State => 9,
            Error::Kernel => 10,
            Error::Unit => 11,
            Error::Incomplete => 12,
            Error::Internal => 13,
        };
        // Rust 1.89 cannot see that an index would be in bounds, and would link a panic.
        STATUSES.get(position).map_or(Self::of(NQ_ERROR_INTERNAL), |&status| Self(status))
    }
}

/// Runs the body of an exported function.
#[inline(always)]
pub(super) fn run(body: impl FnOnce() -> Result<nq_status, Refusal>) -> nq_status {
    widened(body().map_or_else(|Refusal(status)| status, |status| status as i8))
}

/// Widens a status to 32 bits. On an 8-bit core, loading a wide status takes four instructions at
/// each return. With this out of line, it takes one.
#[cfg_attr(target_pointer_width = "16", inline(never))]
#[cfg_attr(not(target_pointer_width = "16"), inline(always))]
fn widened(status: i8) -> nq_status {
    status.into()
}

/// The status of a budgeted call, once `found` has stored its result.
#[inline(always)]
pub(super) fn step_status<T>(step: Step<T>, found: impl FnOnce(T)) -> nq_status {
    match step.map(found) {
        Step::Found(()) => NQ_OK,
        Step::Paused => NQ_PAUSED,
        Step::Done => NQ_DONE,
    }
}

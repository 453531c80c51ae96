//! Everything that a call can refuse.

use core::fmt;

use crate::{Clash, Square};

/// Why a call failed.
///
/// ```
/// let error = nqueens::Search::<8>::new(9).unwrap_err();
/// assert_eq!(error.to_string(), "the board size must be from 1 to 8, not 9");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The board size is 0, or past the limit of the job or of its const parameter.
    Size {
        /// The size that was given.
        n: usize,
        /// The largest size that the call takes.
        max: usize,
    },
    /// A square lies outside the board.
    OffBoard(Square),
    /// Two queens attack each other.
    Clash(Clash),
    /// An output buffer is too short. Nothing was written.
    Buffer {
        /// The number of elements that it must hold.
        needed: usize,
    },
    /// A list of columns ends in the middle of a board.
    CutShort,
    /// A workspace is too small.
    Workspace {
        /// The least number of words that it must hold.
        needed: usize,
    },
    /// The vector filled up with boards still to come. It keeps those that it holds.
    Full,
    /// A row of a text grid is not n characters long, or has the wrong ones. A board's row has one
    /// `Q` and otherwise `.`. A puzzle's may have any of `Q`, `.`, `#` and `!`.
    Grid {
        /// The first such row, counted from 0.
        row: usize,
    },
    /// A list of squares is not in reading order.
    Unsorted {
        /// The first entry that belongs before the one that it follows.
        index: usize,
    },
    /// The job is not in a state for this call, or a C state was never initialised or is damaged.
    State,
    /// This processor cannot run the kernel that was asked for.
    Kernel,
    /// A range of units runs backwards, or past the plan's last unit.
    Unit,
    /// A tally lacks a unit, holds one twice, or holds one of another plan.
    Incomplete,
    /// A check inside the library failed, so it gives no result rather than a wrong one. It is a
    /// bug, unless the state or the workspace was overwritten.
    Internal,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { n, max } => write!(f, "the board size must be from 1 to {max}, not {n}"),
            Self::OffBoard(square) => write!(f, "{square} is off the board"),
            Self::Clash(clash) => clash.fmt(f),
            Self::Buffer { needed } => write!(f, "the buffer must hold {needed} elements"),
            Self::CutShort => f.write_str("the columns end in the middle of a board"),
            Self::Workspace { needed } => write!(f, "the workspace must hold {needed} words"),
            Self::Full => f.write_str("the buffer is full, and more boards remain"),
            Self::Grid { row } => write!(
                f,
                "row {row} must be as long as the grid is high, with one Q and the rest dots in a \
                 board, or any of Q . # ! in a puzzle"
            ),
            Self::Unsorted { index } => write!(f, "square {index} of the list is out of order"),
            Self::Kernel => f.write_str("this processor cannot run that kernel"),
            Self::Unit => f.write_str("the plan has no such range of units"),
            Self::Incomplete => f.write_str("the tally does not hold each unit of the plan once"),
            Self::Internal => f.write_str("an internal check failed, which is a bug in n-queens"),
            Self::State => f.write_str("the state is not ready for this call, or is damaged"),
        }
    }
}

impl core::error::Error for Error {}

/// Refuses a board size outside `1..=max`.
#[inline]
pub(crate) const fn check_size(n: usize, max: usize) -> Result<(), Error> {
    if n == 0 || n > max {
        return Err(Error::Size { n, max });
    }
    Ok(())
}

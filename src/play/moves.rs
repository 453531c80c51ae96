//! What a coach tells the player.

use core::fmt;

use crate::Square;

/// One queen to place or to take back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The queen's square.
    pub square: Square,
    /// The reason for the move. It also tells whether the queen is [taken back](Reason::removes).
    pub reason: Reason,
}

/// A square that the second [rule](super) strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    /// The square.
    pub square: Square,
    /// The line that a queen there would leave with no open square.
    pub empties: Line,
}

/// A strike by trial: a queen on the square would force others, until a line is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    /// The square, and the line that is empty once the forced queens stand too.
    pub strike: Strike,
    /// The chain of forced queens, in order. Each is the only open square of its row or column once
    /// those before it stand. With none, this is a strike by the second rule.
    pub forced: heapless::Vec<Square, { Self::MAX_FORCED }>,
}

impl Trial {
    /// The most forced queens in a chain. A longer one is hard to follow, and slow to find.
    pub const MAX_FORCED: usize = 8;

    /// Room for a trial. The work writes it in place, since each copy takes a small core's stack.
    pub(crate) const fn blank() -> Self {
        let strike = Strike { square: Square::new(0, 0), empties: Line::Row(0) };
        Self { strike, forced: heapless::Vec::new() }
    }
}

/// A row or a column, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// The row of this number.
    Row(u32),
    /// The column of this number.
    Column(u32),
}

/// Why a [`Move`] is the one to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    /// Place: it is the only open square of its row.
    Row,
    /// Place: it is the only open square of its column.
    Column,
    /// Place: [striking](super) leaves no other square in its row. From
    /// [`Trials`](super::Trials), that includes striking by trial.
    StruckRow,
    /// Place: striking leaves no other square in its column.
    StruckColumn,
    /// Place: no rule applies, but a search found a solution with this queen.
    Search,
    /// Remove: the queen is attacked, or stands on a blocked square.
    Clash,
    /// Remove: the position has no solution, and this queen is in the way of one.
    DeadEnd,
}

impl Reason {
    /// Whether the move takes a queen back.
    pub const fn removes(self) -> bool {
        matches!(self, Self::Clash | Self::DeadEnd)
    }

    /// The inverse of `reason as u8`.
    pub(super) fn numbered(number: u8) -> Option<Self> {
        Some(match number {
            0 => Self::Row,
            1 => Self::Column,
            2 => Self::StruckRow,
            3 => Self::StruckColumn,
            4 => Self::Search,
            5 => Self::Clash,
            6 => Self::DeadEnd,
            _ => return None,
        })
    }
}

/// A clause about the move's square, such as "it is the only open square in its row".
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Row => "it is the only open square in its row",
            Self::Column => "it is the only open square in its column",
            Self::StruckRow => {
                "it is the last square in its row once you strike each square whose queen would \
                 leave a row or column empty"
            }
            Self::StruckColumn => {
                "it is the last square in its column once you strike each square whose queen would \
                 leave a row or column empty"
            }
            Self::Search => "no rule applies, but a search finds a solution with this queen",
            Self::Clash => "this queen is attacked, or stands on a blocked square",
            Self::DeadEnd => "the position cannot be finished, and this queen is in the way",
        })
    }
}

//! The shortest chain of forced queens that ends with an empty line.
//!
//! Several queens may be forced at once, and most have no part in emptying the line. So each one
//! that comes up is either placed or skipped, and the search tries those choices for chains of no
//! queen, then of one, and so on. It keeps only the choices, and each step plays them afresh.

use crate::bits::row::Outlook;
use crate::play::grid::Grid;
use crate::play::moves::{Line, Strike, Trial};
use crate::{Mask, Square, Step};

/// A search for the chain that follows from one queen.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Chain<M: Mask> {
    /// Bit i is set to skip the i-th forced queen that comes up. Its row then gets no queen.
    skips: M,
    /// The most forced queens that this round allows. Earlier rounds have ruled out fewer.
    pub(super) length: u8,
}

impl<M: Mask> Chain<M> {
    pub(super) const START: Self = Self { skips: M::NONE, length: 0 };

    /// Tries one set of choices after putting `queen` on the position. That may be no square, and
    /// must be the same at each call. After [`Step::Found`], `trial` holds the chain.
    /// [`Step::Done`] means that none is shorter than `bound`.
    #[inline(never)]
    pub(super) fn step(
        &mut self,
        position: &Grid<M>,
        queen: (u8, M),
        bound: u8,
        trial: &mut Trial,
    ) -> Step<()> {
        if self.length >= bound {
            return Step::Done;
        }
        let mut grid = *position;
        grid.place(queen.0.into(), queen.1);
        let (forced, mut is_too_long) = (&mut trial.forced, false);
        forced.clear();
        // The latest queen of the chain, and the latest before a skip, as numbers of choices.
        let (mut latest, mut before_skip) = (None, None);
        let mut choice = 0;
        // It goes on past the length, to see whether any chain at all has these skips.
        let is_dead = loop {
            let (row, queen) = match grid.look() {
                Outlook::Forced(row, queen) => (row, queen),
                end => break end == Outlook::Dead,
            };
            if self.skips.leftward(choice).has_first() {
                grid.waiting &= !M::bit(row.into());
                before_skip = latest;
            } else {
                grid.place(row.into(), queen);
                if forced.len() < self.length.into() && forced.push(square((row, queen))).is_ok() {
                    latest = Some(choice);
                } else {
                    is_too_long = true;
                }
            }
            choice += 1;
        };
        if is_dead && !is_too_long {
            trial.strike = Strike { square: square(queen), empties: empty_line(&grid) };
            return Step::Found(());
        }
        // If no line is empty, skipping more will not empty one. So the last skip must be undone.
        match if is_dead { latest } else { before_skip } {
            Some(choice) => self.skips = self.skips & M::whole(choice + 1) | M::bit(choice),
            None if !is_dead && self.skips.is_empty() => return Step::Done,
            None => (self.skips, self.length) = (M::NONE, self.length + 1),
        }
        Step::Paused
    }
}

pub(super) fn square<M: Mask>((row, queen): (u8, M)) -> Square {
    Square::new(row.into(), queen.lowest_column().into())
}

/// The first row with no open square, or else the first such column.
fn empty_line<M: Mask>(grid: &Grid<M>) -> Line {
    let mut columns = M::NONE;
    for (row, &open) in grid.rows().iter().enumerate() {
        if open.is_empty() {
            return Line::Row(row as u32);
        }
        columns |= open;
    }
    Line::Column((!columns).lowest_column().into())
}

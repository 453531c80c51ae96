//! A puzzle's solutions in order, a batch at a time, with no workspace between batches.
//!
//! An iterator is moved about, and each move can take as much stack again. So this one holds only
//! boards. For each batch it borrows a workspace, and starts a lister after the last board given.

use super::stack;
use crate::list::{Lister, Plan, Stop};
use crate::{Board, Error, Kernel, MAX_SEARCH_SIZE};

/// Ending a batch drops the partial boards in hand, so a desktop's batches are long.
const BATCH_BYTES: usize = if cfg!(microcontroller) { MAX_SEARCH_SIZE } else { 16 << 10 };

/// A batch that has a board also ends after some steps. The first gets few, since one board may be
/// all that is wanted. Each later one gets four times as many, up to the most.
const FIRST_STEPS: u32 = 1 << 10;
const MOST_STEPS: u32 = if cfg!(microcontroller) { FIRST_STEPS } else { 1 << 22 };

pub(super) struct Batches {
    plan: Plan,
    is_last: bool,
    steps: u32,
    impatience: u8,
    /// The bytes of `boards` that have been given, and those that hold boards.
    given: usize,
    stored: usize,
    /// It has a margin, so that the widest board can be read from any place.
    boards: [u8; BATCH_BYTES + MAX_SEARCH_SIZE],
}

impl Batches {
    #[inline(always)]
    pub(super) fn new(plan: Plan) -> Self {
        Self {
            plan,
            is_last: false,
            steps: FIRST_STEPS,
            impatience: 0,
            given: 0,
            stored: 0,
            boards: [0; _],
        }
    }

    /// The next solution. The plan has at most `N` rows.
    #[inline]
    pub(super) fn next<const N: usize>(&mut self) -> Result<Option<Board<N>>, Error> {
        let n = self.plan.n();
        if self.given == self.stored && !self.is_last {
            stack::for_lister(n, |words| self.refill(words))?;
        }
        if self.given == self.stored {
            return Ok(None);
        }
        let padded = self.boards[self.given..].first_chunk().ok_or(Error::Internal)?;
        self.given += n;
        Ok(Some(Board::cut_from::<MAX_SEARCH_SIZE>(padded, n)))
    }

    fn refill(&mut self, words: &mut [u64]) -> Result<(), Error> {
        let (n, mut lister) = (self.plan.n(), Lister::new(&self.plan, Kernel::Auto, words)?);
        if let Some(start) = self.stored.checked_sub(n) {
            lister.start_after(&self.boards[start..self.stored], self.impatience);
        }
        (self.given, self.stored) = (0, 0);
        while self.stored == 0 && !self.is_last {
            let (boards, stop) =
                lister.fill_packed(&mut { self.steps }, &mut self.boards[..BATCH_BYTES])?;
            (self.stored, self.is_last) = (boards * n, stop == Stop::Done);
        }
        (self.steps, self.impatience) = (MOST_STEPS.min(4 * self.steps), lister.impatience());
        Ok(())
    }
}

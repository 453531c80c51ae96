//! The [outward](Direction::Outward) search one board at a time, for a workspace too small for the
//! vector search. It gives the same solutions in the same order.

use crate::Step;
use crate::bits::Bits;
use crate::bits::row::attacked;
use crate::step::spend;
use crate::wave::route::{Direction, Route};

/// A word for each row: its allowed squares in the low half, and in the high half those still to
/// try. The lowest of those holds the row's queen.
pub(super) struct Outward<'a> {
    pub rows: &'a mut [u64],
    /// The level of the route that is being tried. Those above it hold queens.
    pub level: &'a mut u8,
}

impl Outward<'_> {
    pub fn start(&mut self, masks: &[u32]) {
        self.rows.iter_mut().zip(masks).for_each(|(row, &mask)| *row = word(mask, mask));
        *self.level = 0;
    }

    /// Moves to the next solution, at a step for each queen that it places or takes back.
    pub fn advance(&mut self, budget: &mut u32) -> Option<Step<()>> {
        let route = self.route()?;
        let route = route.rows.get(..route.depth)?;
        while spend(budget) {
            let (placed, later) = route.split_at_checked(usize::from(*self.level) + 1)?;
            if untried(*self.rows.get(usize::from(*placed.last()?))?) == 0 {
                let [.., above, _] = *placed else { return Some(Step::Done) };
                self.skip(above)?;
                *self.level -= 1;
                continue;
            }
            let Some(&next) = later.first() else { return Some(Step::Found(())) };
            let allowed = *self.rows.get(usize::from(next))? as u32;
            let mut open = allowed;
            for &row in placed {
                let queen = untried(*self.rows.get(usize::from(row))?).lowest_bit();
                open &= !attacked(row, queen, next);
            }
            *self.rows.get_mut(usize::from(next))? = word(allowed, open);
            *self.level += 1;
        }
        Some(Step::Paused)
    }

    /// Writes the solution that was reached, and moves past it.
    pub fn take(&mut self, columns: &mut [u8]) -> Option<()> {
        for (column, &row) in columns.iter_mut().zip(&*self.rows) {
            *column = untried(row).trailing_zeros() as u8;
        }
        self.skip(*self.route()?.rows.get(usize::from(*self.level))?)
    }

    fn route(&self) -> Option<Route> {
        Route::new(self.rows.iter().map(|&row| row as u32), Direction::Outward)
    }

    fn skip(&mut self, row: u8) -> Option<()> {
        let row = self.rows.get_mut(usize::from(row))?;
        *row ^= word(0, untried(*row).lowest_bit());
        Some(())
    }
}

fn word(allowed: u32, untried: u32) -> u64 {
    u64::from(untried) << 32 | u64::from(allowed)
}

fn untried(word: u64) -> u32 {
    (word >> 32) as u32
}

//! The random search: the open rows hold the open columns, and swap them until no diagonal clashes.

use super::position::Position;
use crate::random::Random;
use crate::step::spend;
use crate::{Square, Step};

/// How many of the next slots a row tries in turn, before it tries slots at random. Columns that
/// one row refuses are offered to the next, whose diagonals are in the same cache lines.
const WINDOW: u32 = 64;

/// The tries that any one row is given, beyond a share for the size of the board.
const PATIENCE: u32 = 1 << 20;

/// Settles the slots in order. Those up to `newest` have claimed their diagonals, all but `hole`.
#[derive(Clone, Debug)]
pub(super) struct Repair {
    newest: u32,
    pub(super) hole: u32,
    tries: u32,
}

impl Repair {
    pub(super) const NEW: Self = Self { newest: 0, hole: 0, tries: 0 };

    /// [`Step::Done`] means that the hole could not be filled, which proves nothing.
    pub(super) fn advance(
        &mut self,
        budget: &mut u32,
        position: &mut Position,
        random: &mut Random,
    ) -> Step<()> {
        let slots = position.slots();
        while self.newest < slots {
            if !spend(budget) {
                return Step::Paused;
            }
            let partner = match self.tries {
                tries if tries < WINDOW => self.newest + tries,
                tries if tries < PATIENCE + 8 * slots => random.below(slots),
                _ => return Step::Done,
            };
            self.tries += 1;
            if self.trade(partner, position) {
                *self = Self { newest: self.newest + 1, hole: self.newest + 1, tries: 0 };
            }
        }
        Step::Found(())
    }

    /// Swaps columns with `partner` if that leaves at most one hole. Tells whether it left none.
    fn trade(&mut self, partner: u32, position: &mut Position) -> bool {
        let Some(own) = position.movable(self.hole) else { return true };
        let Some(other) = position.movable(partner) else { return false };
        let settled = partner <= self.newest && partner != self.hole;
        if settled {
            position.lines.flip_diagonals(other);
        }
        let own_fits = position.claim(Square::new(own.row, other.column));
        let other_fits = settled && position.claim(Square::new(other.row, own.column));
        if own_fits || other_fits {
            position.swap_columns(own, other);
        } else if settled {
            position.lines.flip_diagonals(other);
        }
        if own_fits && settled && !other_fits {
            self.hole = partner;
            return false;
        }
        own_fits
    }
}

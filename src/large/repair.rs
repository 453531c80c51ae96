//! The random search: the open rows hold the open columns, and swap them until no diagonal clashes.

use super::OPEN;
use super::position::Position;
use super::prefetch::LOOKAHEAD;
use crate::random::Random;
use crate::step::spend;
use crate::{Square, Step};

/// How many unsettled slots a row tries in turn, before it tries any slot at random.
const SWEEP: u32 = 64;

/// The tries that any one row is given, beyond a share for the size of the board.
const PATIENCE: u32 = 1 << 20;

/// Settles the slots in order. Those up to `newest` have claimed their diagonals, all but `hole`.
#[derive(Clone, Debug)]
pub(super) struct Repair {
    newest: u32,
    hole: u32,
    tries: u32,
    /// Goes round the unsettled slots. They are shuffled, so this draws random columns, and reads
    /// memory in order.
    sweep: u32,
}

impl Repair {
    pub(super) const NEW: Self = Self { newest: 0, hole: 0, tries: 0, sweep: 0 };

    /// [`Step::Done`] means that the hole could not be filled, which proves nothing.
    #[cfg_attr(target_pointer_width = "64", inline(never))]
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
            self.tries = self.tries.wrapping_add(1);
            let filled = match position.movable(self.hole) {
                None => true,
                Some(own) if self.tries <= SWEEP => self.take_unsettled(own, budget, position),
                Some(own) if self.tries <= PATIENCE + 8 * slots => {
                    self.trade(own, random.below(slots), position)
                }
                Some(_) => return Step::Done,
            };
            if filled {
                self.newest += 1;
                (self.hole, self.tries) = (self.newest, 0);
            }
        }
        Step::Found(())
    }

    /// Opens this slot's row again, and gives the next slot.
    pub(super) fn take_back(&self, slot: u32, position: &mut Position) -> u32 {
        if let Some(own) = position.movable(slot) {
            if slot <= self.newest && slot != self.hole {
                position.lines.flip_diagonals(own);
            }
            position.set(own.row, OPEN);
        }
        slot + 1
    }

    /// Takes the first column of the sweep that fits. Each try after the first costs a step.
    fn take_unsettled(&mut self, own: Square, budget: &mut u32, position: &mut Position) -> bool {
        loop {
            self.sweep = self.sweep.wrapping_add(1).max(self.newest);
            if self.sweep >= position.slots() {
                self.sweep = self.newest;
            }
            if let Some(&column) = position.columns.get((self.sweep + LOOKAHEAD) as usize) {
                position.lines.prefetch_diagonals(Square::new(own.row, column));
            }
            if let Some(other) = position.movable(self.sweep)
                && position.claim(Square::new(own.row, other.column))
            {
                position.swap_columns(own, other);
                return true;
            }
            if self.tries >= SWEEP || !spend(budget) {
                return false;
            }
            self.tries += 1;
        }
    }

    /// Swaps columns with `partner` if that leaves at most one hole. Tells whether it left none.
    fn trade(&mut self, own: Square, partner: u32, position: &mut Position) -> bool {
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

//! The random search: the open rows hold the open columns, and swap them until no diagonal clashes.

use super::lines::LOOKAHEAD;
use super::position::Position;
use crate::random::Random;
use crate::{Square, Step};

/// How many unsettled slots a row tries in turn, before it tries any slot at random.
const SWEEP: u32 = 64;

/// The search gives up after this many tries for one row, and eight more for each slot.
const PATIENCE: u32 = 1 << 20;

/// Settles the slots in order. A settled slot has a column that fits, and has marked its diagonals.
#[derive(Clone, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Repair {
    /// The slots up to this one are settled, all but `hole`, for which a column is being sought.
    newest: u32,
    hole: u32,
    /// The tries since `newest` last moved.
    tries: u32,
    /// Cycles through the unsettled slots. The deal shuffled them, so this draws random columns
    /// while it reads memory in order.
    sweep: u32,
}

impl Repair {
    /// Tries one swap. [`Step::Done`] means that it gives up, which proves nothing.
    pub(super) fn step(&mut self, position: &mut Position, random: &mut Random) -> Step<()> {
        let slots = position.slots();
        if let Some(own) = position.movable(self.hole) {
            self.tries = self.tries.wrapping_add(1);
            let partner = if self.tries <= SWEEP {
                self.sweep(own.row, position)
            } else {
                random.below(slots)
            };
            if !self.trade(own, partner, position) {
                return if self.tries < PATIENCE + 8 * slots { Step::Paused } else { Step::Done };
            }
        }
        self.newest = self.newest.wrapping_add(1);
        (self.hole, self.tries) = (self.newest, 0);
        if self.newest < slots { Step::Paused } else { Step::Found(()) }
    }

    pub(super) fn is_settled(&self, slot: u32) -> bool {
        slot <= self.newest && slot != self.hole
    }

    /// The next unsettled slot for this row to try.
    fn sweep(&mut self, row: u32, position: &Position) -> u32 {
        self.sweep = self.sweep.wrapping_add(1).max(self.newest);
        if self.sweep >= position.slots() {
            self.sweep = self.newest;
        }
        if let Some(&column) = position.columns.get(self.sweep.wrapping_add(LOOKAHEAD) as usize) {
            position.lines.prefetch_diagonals(Square::new(row, column));
        }
        self.sweep
    }

    /// Swaps columns with `partner` if that leaves at most one hole. Tells whether it left none.
    fn trade(&mut self, own: Square, partner: u32, position: &mut Position) -> bool {
        let Some(other) = position.movable(partner) else { return false };
        let settled = self.is_settled(partner);
        if settled {
            position.lines.flip_diagonals(other);
        }
        let own_fits = position.claim(Square::new(own.row, other.column));
        let other_fits = settled && position.claim(Square::new(other.row, own.column));
        if own_fits || other_fits {
            position.set(own.row, other.column);
            position.set(other.row, own.column);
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

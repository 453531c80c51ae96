//! A random solution of a small empty board, each with the same chance.
//!
//! Shuffle the columns, and start again at the first queen that is attacked. Every order is as
//! likely as any other, and so every solution is too. One order in 438 is a solution for n = 8,
//! and one in 33,733 for n = 12; a try takes about four steps.

use crate::Square;
use crate::random::Random;

/// Smaller boards have one solution or none, and larger ones take too many tries.
pub(super) const SIZES: core::ops::RangeInclusive<usize> = 4..=12;

/// Puts each column on the board once.
pub(super) fn start(columns: &mut [u32]) {
    columns.iter_mut().zip(0..).for_each(|(column, row)| *column = row);
}

/// Draws this row's column from those that no row above has. Tells whether the board is solved.
pub(super) fn step(row: &mut u32, columns: &mut [u32], random: &mut Random) -> bool {
    let Some((above, [own, below @ ..])) = columns.split_at_mut_checked(*row as usize) else {
        return true;
    };
    // One draw in `below.len() + 1` leaves the row its own column.
    if let Some(other) = below.get_mut(random.below(below.len() as u32 + 1) as usize) {
        core::mem::swap(own, other);
    }
    let queen = Square::new(*row, *own);
    let attacks = |(&column, row)| queen.attacks(Square::new(row, column));
    *row = if above.iter().zip(0..).any(attacks) { 0 } else { *row + 1 };
    false
}

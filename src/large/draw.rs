//! A random solution of a small empty board, each with the same chance.
//!
//! Shuffle the columns, and start again at the first queen that is attacked. Every order is as
//! likely as any other, and so every solution is too. One order in 438 is a solution for n = 8,
//! and one in 33,733 for n = 12; a try takes about four steps.

use core::ops::RangeInclusive;

use crate::random::Random;
use crate::step::spend;
use crate::{Square, Step};

/// Smaller boards have one solution or none, and larger ones take too many tries.
pub(super) const SIZES: RangeInclusive<usize> = 4..=12;

/// Parts the draw's random numbers from the deal's. Any value would do. With this one, the seed
/// of the tests gives the board that release 1.0's tests expect.
pub(super) const STREAM: u64 = 115 << 32;

/// `columns` holds each column once, and the queens above `row` do not attack each other.
pub(super) fn advance(
    row: &mut u32,
    budget: &mut u32,
    columns: &mut [u32],
    random: &mut Random,
) -> Step<()> {
    while let Some((above, [own, below @ ..])) = columns.split_at_mut_checked(*row as usize) {
        if !spend(budget) {
            return Step::Paused;
        }
        // The number past the rows below leaves the row its own column.
        if let Some(other) = below.get_mut(random.below(below.len() as u32 + 1) as usize) {
            core::mem::swap(own, other);
        }
        let queen = Square::new(*row, *own);
        let attacks = |(&column, row)| queen.attacks(Square::new(row, column));
        *row = if above.iter().zip(0..).any(attacks) { 0 } else { *row + 1 };
    }
    Step::Found(())
}

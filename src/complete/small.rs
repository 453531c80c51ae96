//! Boards of up to 8 rows, which fit one word: a byte for each row.
//!
//! Their whole search has about a thousand nodes, so choosing well costs more than it saves. This
//! one fills the rows in order, and backs up as soon as any row below has no square left.

use super::search::{Cursor, Parts};
use crate::Step;
use crate::bits::{attacked, bit};
use crate::step::spend;

pub(super) const MAX_SIZE: usize = 8;

/// The first and the last square of every row.
const FIRSTS: u64 = u64::from_le_bytes([0x01; 8]);
const LASTS: u64 = u64::from_le_bytes([0x80; 8]);

/// For a queen in each column, the squares that it attacks in the rows below.
const ATTACKS: [u64; MAX_SIZE] = {
    let mut attacks = [0; MAX_SIZE];
    let mut index = 0;
    while index < MAX_SIZE * MAX_SIZE {
        let (column, distance) = (index / MAX_SIZE, index % MAX_SIZE + 1);
        let in_row = attacked(bit(column), distance) & 0xff;
        attacks[column] |= in_row << (8 * (distance - 1));
        index += 1;
    }
    attacks
};

/// What the search keeps for a row. The fourth word is unused, and spares small cores a division.
type Level = [u64; 4];
/// The squares that are left in this row, in the low byte, and in the rows below it.
const SQUARES: usize = 0;
/// A byte of ones for each row below.
const BELOW: usize = 1;
/// Random bits that order the columns of this row, so that seeds differ.
const CHANCE: usize = 2;

/// Moves to the next solution. A level takes the place of a frame.
pub(super) fn advance(cursor: &mut Cursor, budget: &mut u32, parts: Parts) -> Option<Step<()>> {
    let Parts { allowed, solution, stack } = parts;
    let levels: &mut [Level] = stack.as_chunks_mut().0;
    // The rows are loaded last first, since each level holds the one below it.
    while let Some(row) = usize::from(cursor.unloaded).checked_sub(1) {
        if !spend(budget) {
            return Some(Step::Paused);
        }
        let [level, next, ..] = levels.get_mut(row..)? else { return None };
        let mask = *allowed.get(row)?;
        *level = if cursor.unloaded == cursor.n {
            [mask, 0, cursor.random.below(u32::MAX).into(), 0]
        } else {
            // Scrambling the bits of the row below is much quicker than another draw.
            let chance = (next[CHANCE] as u32).wrapping_mul(0x9e37_79b1).rotate_left(16);
            [next[SQUARES] << 8 | mask, next[BELOW] << 8 | 0xff, chance.into(), 0]
        };
        cursor.unloaded -= 1;
    }

    let depth = &mut cursor.depth;
    while let Some(row) = usize::from(*depth).checked_sub(1) {
        if !spend(budget) {
            return Some(Step::Paused);
        }
        let [level, next, ..] = levels.get_mut(row..)? else { return None };
        let untried = level[SQUARES] as u8;
        if untried == 0 {
            *depth -= 1;
            continue;
        }
        let column = pick(untried, level[CHANCE] as u32);
        level[SQUARES] ^= u64::from(1u8 << column);
        *solution.get_mut(row)? = column as u64;
        if level[BELOW] == 0 {
            return Some(Step::Found(()));
        }
        let left = level[SQUARES] >> 8 & !ATTACKS[column];
        // Subtracting 1 from each row's byte sets the top bit of one that was zero.
        let empty_rows = left.wrapping_sub(FIRSTS) & !left & LASTS & level[BELOW];
        if empty_rows == 0 {
            next[SQUARES] = left;
            *depth = depth.wrapping_add(1);
        }
    }
    Some(Step::Done)
}

/// One of these columns, each about as likely: every byte of `chance` keeps about half of them.
#[inline(always)]
fn pick(mut columns: u8, mut chance: u32) -> usize {
    while chance != 0 && !columns.is_power_of_two() {
        if columns & chance as u8 != 0 {
            columns &= chance as u8;
        }
        chance >>= 8;
    }
    // The extra bit spares small processors a test for zero.
    (columns | 0x80).trailing_zeros() as usize
}

//! A board as one mask for each row: the squares that a queen attacks, and which queens are forced.

use super::Bits;

/// The mask of a whole row, for n from 1 to 32.
#[inline]
pub(crate) const fn whole(n: usize) -> u32 {
    u32::MAX.wrapping_shr(u32::BITS.wrapping_sub(n as u32))
}

/// The mask with just this bit, for an index below 32.
#[inline]
pub(crate) const fn bit(index: usize) -> u32 {
    1_u32.wrapping_shl(index as u32)
}

/// The index of the lowest bit of a mask that is not zero. Setting bit 31 saves a test for zero.
///
/// On a small core each use adds a table, so only hot code calls it: see [`lowest`](super::lowest).
#[inline(always)]
pub(crate) const fn lowest_column(mask: u32) -> u8 {
    (mask | 1 << 31).trailing_zeros() as u8
}

/// The number of set bits.
#[cfg_attr(microcontroller, inline(never))]
#[cfg_attr(not(microcontroller), inline)]
pub(crate) const fn count(mask: u32) -> u32 {
    mask.count_ones()
}

/// The squares of row `other` that a row's queens attack. Two queens in one row attack each other.
#[cfg_attr(target_pointer_width = "16", inline(never))]
#[cfg_attr(not(target_pointer_width = "16"), inline)]
pub(crate) fn attacked<M: Bits>(row: u8, queens: M, other: u8) -> M {
    match row.abs_diff(other).into() {
        0 if queens.is_single() => !queens,
        0 => M::ALL,
        distance => queens | queens.rightward(distance) | queens.leftward(distance),
    }
}

/// Takes the squares that a row's queens attack out of each row's mask.
#[cfg_attr(microcontroller, inline(never))]
pub(crate) fn strike<M: Bits>(rows: &mut [M], row: usize, queens: M) {
    if !queens.is_empty() {
        for (other, open) in rows.iter_mut().enumerate() {
            *open &= !attacked(row as u8, queens, other as u8);
        }
    }
}

/// What the open squares of a board's rows and columns imply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outlook<M> {
    /// A row's index and a square's bit. It is the only open square of its row or of its column.
    Forced(u8, M),
    /// Every row has its queen.
    Finished,
    /// Some row or column has no square.
    Dead,
    /// Every line that lacks a queen has several squares.
    Stuck,
}

/// Looks for a forced queen. `waiting` has a bit for each row that has no queen yet.
pub(crate) fn look<M: Bits>(rows: &[M], mut waiting: M) -> Outlook<M> {
    let (mut once, mut twice) = (M::NONE, M::NONE);
    for &open in rows {
        if open.is_empty() {
            return Outlook::Dead;
        }
        twice |= once & open;
        once |= open;
    }
    if once != M::whole(rows.len()) {
        return Outlook::Dead;
    }
    let end = if (waiting & once).is_empty() { Outlook::Finished } else { Outlook::Stuck };
    for (row, &open) in rows.iter().enumerate() {
        let last = if open.is_single() { open } else { open & !twice };
        if !last.is_empty() && waiting.has_first() {
            return Outlook::Forced(row as u8, last.lowest_bit());
        }
        waiting = waiting.leftward(1);
    }
    end
}

/// While a row or a column has one square left, strikes what a queen there attacks. Returns false
/// once some line has none. `filled` has a bit for each row whose queen has been struck already.
pub(crate) fn place_forced_queens(masks: &mut [u32], filled: u32) -> bool {
    let mut waiting = !filled;
    loop {
        match look(masks, waiting) {
            Outlook::Forced(row, queen) => {
                waiting &= !bit(row.into());
                strike(masks, row.into(), queen);
            }
            end => return end != Outlook::Dead,
        }
    }
}

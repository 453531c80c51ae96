//! A row's squares as a `u32` mask, and the queens that a board of such rows forces.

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

#[inline]
pub(crate) const fn lowest_bit(mask: u32) -> u32 {
    mask & mask.wrapping_neg()
}

/// The index of the lowest bit of a mask that is not zero. The extra bit spares a test for zero.
///
/// Each use costs a small core a table, so all but the hottest call [`lowest`](super::lowest).
#[inline(always)]
pub(crate) const fn lowest_column(mask: u32) -> u8 {
    (mask | 1 << 31).trailing_zeros() as u8
}

/// The number of bits.
#[cfg_attr(microcontroller, inline(never))]
#[cfg_attr(not(microcontroller), inline)]
pub(crate) const fn count(mask: u32) -> u32 {
    mask.count_ones()
}

/// Whether a mask has at most one bit.
#[inline]
pub(crate) const fn is_single(mask: u32) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// The squares of row `other` that a queen attacks.
#[inline]
pub(crate) const fn attacked(row: usize, queen: u32, other: usize) -> u32 {
    match row.abs_diff(other) as u32 {
        0 => !queen,
        distance => queen | queen.wrapping_shl(distance) | queen.wrapping_shr(distance),
    }
}

/// Takes the squares that a queen attacks out of each row's mask.
#[cfg_attr(microcontroller, inline(never))]
pub(crate) fn strike(rows: &mut [u32], row: usize, queen: u32) {
    for (other, open) in rows.iter_mut().enumerate() {
        *open &= !attacked(row, queen, other);
    }
}

/// What the rows and columns of a board have left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outlook {
    /// This square, a row and its bit, is the last of its row or else of its column.
    Forced(usize, u32),
    /// Every row has its queen.
    Finished,
    /// Some row or column has no square.
    Dead,
    /// Every line that lacks a queen has several squares.
    Stuck,
}

/// Looks for a forced queen. `waiting` has a bit for each row that has no queen yet.
pub(crate) fn look(rows: &[u32], waiting: u32) -> Outlook {
    let (mut once, mut twice) = (0, 0);
    for &open in rows {
        if open == 0 {
            return Outlook::Dead;
        }
        twice |= once & open;
        once |= open;
    }
    if once != whole(rows.len()) {
        return Outlook::Dead;
    }
    for (row, &open) in rows.iter().enumerate() {
        let last = if is_single(open) { open } else { open & !twice };
        if last != 0 && waiting & bit(row) != 0 {
            return Outlook::Forced(row, lowest_bit(last));
        }
    }
    if waiting & once == 0 { Outlook::Finished } else { Outlook::Stuck }
}

//! A placement as it lies in a list.

use super::simd::chunk;
use crate::count::class::Placement;

/// Two words for its queens or its diagonals, then its *column* and its *signature*.
///
/// The column is its group. In a pool, each set of rows has its own range of columns.
pub(super) type Entry = [u32; 3];

/// The signature tells which of the central diagonals are in use, the busiest in the highest bit.
pub(super) const SIGNATURE_BITS: usize = 16;

/// It uses every diagonal, so it matches nothing, and spoils no signature that others share.
pub(super) const PADDING: Entry = [u32::MAX; 3];

/// The entry for a probe, which keeps a nibble for each queen.
#[inline(always)]
pub(super) fn with_queens(placement: &Placement, column: u32, signature: u32) -> Entry {
    [
        placement.columns as u32,
        (placement.columns >> 32) as u32,
        column << SIGNATURE_BITS | signature,
    ]
}

/// The entry for a slab, which keeps a mask of the diagonals of either direction.
#[inline(always)]
pub(super) fn with_diagonals(placement: &Placement, column: u32, signature: u32) -> Entry {
    [placement.rising, placement.falling, column << SIGNATURE_BITS | signature]
}

#[inline(always)]
pub(super) fn queens(entry: &Entry) -> u64 {
    chunk([entry[0], entry[1]])
}

#[inline(always)]
pub(super) fn diagonals(entry: &Entry) -> [u32; 2] {
    [entry[0], entry[1]]
}

#[inline(always)]
pub(super) fn is_padding(entry: &Entry) -> bool {
    entry[1] == PADDING[1]
}

#[inline(always)]
pub(super) fn column(entry: &Entry) -> usize {
    (entry[2] >> SIGNATURE_BITS) as usize
}

#[inline(always)]
pub(super) fn signature(entry: &Entry) -> u32 {
    entry[2] % (1 << SIGNATURE_BITS)
}

/// The central diagonals that all of these use.
#[inline(always)]
pub(super) fn shared_signature(entries: &[Entry]) -> u32 {
    entries.iter().fold(signature(&PADDING), |shared, entry| shared & signature(entry))
}

/// The first of the diagonals that a signature covers, in either direction of a colour.
pub(super) fn first_central(n: u32, colour: u32) -> u32 {
    n.saturating_sub(7 + colour) / 2
}

#[inline(always)]
pub(super) fn signature_of(placement: &Placement, first_central: u32) -> u32 {
    let spread = |used: u32| u32::from(BY_TRAFFIC[used.wrapping_shr(first_central) as usize % 256]);
    spread(placement.rising) << 1 | spread(placement.falling)
}

/// Spreads eight neighbouring diagonals over every other bit, the longest and busiest highest.
const BY_TRAFFIC: [u16; 256] = {
    const BUSIEST_FIRST: [usize; 8] = [3, 4, 2, 5, 1, 6, 0, 7];
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (used, rank) = (index / 8, index % 8);
        table[used] |= (used as u16 >> BUSIEST_FIRST[rank] & 1) << (14 - 2 * rank);
        index += 1;
    }
    table
};

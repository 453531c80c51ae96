//! An *entry*: a placement as it lies in a list, waiting to be packed.

use crate::count::class::Placement;
use crate::simd::count::chunk;

/// Two words for the placement itself, and one for its *group* and its *signature*.
///
/// The group is the index of its set of columns in the tile. In a pool, each set of rows has a
/// range of group numbers to itself.
pub(super) type Entry = [u32; 3];

/// The signature has a bit for each of the eight central diagonals of either direction, which is
/// set if the placement uses that diagonal. The busiest diagonals have the highest bits.
pub(super) const SIGNATURE_BITS: usize = 16;

/// Fills up a run or a slab. It uses every diagonal, so it matches nothing, and takes no bit from
/// the signature that its neighbours share.
pub(super) const PADDING: Entry = [u32::MAX; 3];

/// A probe is made from a placement's queens, and a slab from its diagonals, so an entry keeps one
/// or the other. `central` is the first diagonal of the signature.
#[inline(always)]
pub(super) fn new(placement: &Placement, is_probe: bool, group: u32, central: u32) -> Entry {
    let Placement { columns, rising, falling, .. } = *placement;
    let [low, high] =
        if is_probe { [columns as u32, (columns >> 32) as u32] } else { [rising, falling] };
    let spread = |used: u32| u32::from(BY_TRAFFIC[used.wrapping_shr(central) as usize % 256]);
    [low, high, group << SIGNATURE_BITS | spread(rising) << 1 | spread(falling)]
}

/// Moves the bits of eight neighbouring diagonals to every other bit, the most central highest.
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

/// Each queen's column, in a nibble.
#[inline(always)]
pub(super) fn queens(entry: &Entry) -> u64 {
    chunk([entry[0], entry[1]])
}

/// The rising and the falling diagonals in use.
#[inline(always)]
pub(super) fn diagonals(entry: &Entry) -> [u32; 2] {
    [entry[0], entry[1]]
}

#[inline(always)]
pub(super) fn is_padding(entry: &Entry) -> bool {
    entry[1] == PADDING[1]
}

#[inline(always)]
pub(super) fn group(entry: &Entry) -> usize {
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

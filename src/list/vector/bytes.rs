//! Set bits by table, for instruction sets that cannot compress a vector.

use super::lanes::Lane;

/// The indices of each byte's set bits, lowest first.
pub(super) static SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 1usize;
    while byte < 256 {
        let [a, b, c, d, e, f, g, _] = table[byte & (byte - 1)];
        table[byte] = [byte.trailing_zeros() as u16, a, b, c, d, e, f, g];
        byte += 1;
    }
    table
};

/// [`list_squares`](super::lanes::Lanes::list_squares), a byte of each mask at a time.
///
/// `write` holds the link of a byte's first square. It stores that plus each of the byte's
/// [`SET_BITS`], moves it on by a stride, and returns the number of those bits.
#[inline(always)]
pub(super) fn list_squares<L: Lane>(
    n: usize,
    open: &[L],
    links: &mut [L],
    write: impl FnMut(u8, &mut [L; 8], usize) -> usize,
) -> (usize, usize) {
    match n {
        _ if L::BITS == 16 => list::<L, 2, 16>(open, links, write),
        ..=24 => list::<L, 3, 24>(open, links, write),
        _ => list::<L, 4, 32>(open, links, write),
    }
}

#[inline(always)]
fn list<L: Lane, const BYTES: usize, const COLUMNS: usize>(
    open: &[L],
    links: &mut [L],
    mut write: impl FnMut(u8, &mut [L; 8], usize) -> usize,
) -> (usize, usize) {
    let Some(most) = links.len().checked_sub(COLUMNS) else { return (0, 0) };
    let mut listed = 0;
    for (board, &mask) in open.iter().enumerate() {
        if listed > most {
            return (board, listed);
        }
        let Some(room) = links.get_mut(listed..listed + COLUMNS) else { return (0, 0) };
        let mut used = 0;
        for (index, &byte) in mask.into().to_le_bytes()[..BYTES].iter().enumerate() {
            let stride = if index + 1 < BYTES { 8 } else { L::BITS - 8 * index };
            let Some(room) = room.get_mut(used..).and_then(<[L]>::first_chunk_mut) else {
                return (0, 0);
            };
            used += write(byte, room, stride);
        }
        listed += used;
    }
    (open.len(), listed)
}

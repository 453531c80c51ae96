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

/// How many they are: not every processor has an instruction for that.
#[inline(always)]
fn count(byte: u8) -> usize {
    static COUNTS: [u8; 256] = {
        let (mut table, mut byte) = ([0; 256], 0usize);
        while byte < 256 {
            table[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        table
    };
    COUNTS[usize::from(byte)].into()
}

/// [`list_squares`](super::lanes::Lanes::list_squares), a byte of each mask at a time.
///
/// `write` holds the link of the byte's first square. It stores that plus each of eight indices,
/// and then moves it on by a stride.
#[inline(always)]
pub(super) fn list_squares<L: Lane>(
    n: usize,
    open: &[L],
    links: &mut [L],
    write: impl FnMut(&[u16; 8], &mut [L; 8], usize),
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
    mut write: impl FnMut(&[u16; 8], &mut [L; 8], usize),
) -> (usize, usize) {
    let Some(most) = links.len().checked_sub(COLUMNS) else { return (0, 0) };
    let mut listed = 0;
    for (board, &mask) in open.iter().enumerate() {
        if listed > most {
            return (board, listed);
        }
        for (index, &byte) in mask.into().to_le_bytes()[..BYTES].iter().enumerate() {
            let stride = if index + 1 < BYTES { 8 } else { L::BITS - 8 * index };
            let Some(room) = links.get_mut(listed..).and_then(<[L]>::first_chunk_mut) else {
                return (0, 0);
            };
            write(&SET_BITS[usize::from(byte)], room, stride);
            listed += count(byte);
        }
    }
    (open.len(), listed)
}

//! Set bits by table, for instruction sets that cannot compress a vector.

use super::lanes::{LEAST_ROOM, Lane};

/// A table whose entries do not straddle cache lines.
#[repr(align(64))]
pub(super) struct Aligned<T>(pub T);

/// The indices of each byte's set bits, lowest first.
pub(super) static SET_BITS: Aligned<[[u16; 8]; 256]> = {
    let mut table = [[0; 8]; 256];
    let mut byte = 1usize;
    while byte < 256 {
        let [a, b, c, d, e, f, g, _] = table[byte & (byte - 1)];
        table[byte] = [byte.trailing_zeros() as u16, a, b, c, d, e, f, g];
        byte += 1;
    }
    Aligned(table)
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
    if const { L::BITS == 16 } {
        list::<L, 2, 4>(open, links, write)
    } else if n <= 24 {
        list::<L, 3, 2>(open, links, write)
    } else {
        list::<L, 4, 2>(open, links, write)
    }
}

/// The squares of `BOARDS` masks of `BYTES` bytes fit the least room, so one check serves them all.
#[inline(always)]
fn list<L: Lane, const BYTES: usize, const BOARDS: usize>(
    open: &[L],
    links: &mut [L],
    mut write: impl FnMut(u8, &mut [L; 8], usize) -> usize,
) -> (usize, usize) {
    let (groups, rest) = open.as_chunks::<BOARDS>();
    let (all, mut left) = (links.len(), links);
    for (index, masks) in groups.iter().enumerate() {
        let Some(room) = left.first_chunk_mut() else { return (index * BOARDS, all - left.len()) };
        let used = list_group::<L, BYTES>(masks, room, &mut write);
        left = left.get_mut(used..).unwrap_or_default();
    }
    match left.first_chunk_mut() {
        Some(room) => {
            (open.len(), list_group::<L, BYTES>(rest, room, &mut write) + all - left.len())
        }
        None => (open.len() - rest.len(), all - left.len()),
    }
}

#[inline(always)]
fn list_group<L: Lane, const BYTES: usize>(
    masks: &[L],
    links: &mut [L; LEAST_ROOM],
    write: &mut impl FnMut(u8, &mut [L; 8], usize) -> usize,
) -> usize {
    let mut used = 0;
    for &mask in masks {
        for (index, &byte) in mask.into().to_le_bytes()[..BYTES].iter().enumerate() {
            let stride = if index + 1 < BYTES { 8 } else { L::BITS - 8 * index };
            if let Some(room) = links.get_mut(used..).and_then(<[L]>::first_chunk_mut) {
                used += write(byte, room, stride);
            }
        }
    }
    used
}

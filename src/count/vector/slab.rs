//! Bit-slicing: a *slab* holds one placement in each bit position of a vector.
//!
//! It has a *plane*, one vector, for each of the n rising and n falling diagonals, with a bit set
//! where the placement leaves that diagonal free. A last plane marks the positions in use.

use super::entry::{self, Entry};
use crate::simd::count::{WIDTH, Words};

/// The vectors in a slab.
pub(super) const fn planes(n: u32) -> usize {
    2 * n as usize + 1
}

/// Fills the planes. `entry` gives the placement for each word of a vector and each bit of it.
#[inline(always)]
pub(super) fn slice<'e>(
    planes: &mut [Words],
    entry: impl Fn(usize, usize) -> &'e Entry,
) -> Option<()> {
    let (mut rising, mut falling) = ([[0; WIDTH]; 32], [[0; WIDTH]; 32]);
    for (bit, (rising, falling)) in rising.iter_mut().zip(&mut falling).enumerate() {
        for word in 0..WIDTH {
            [rising[word], falling[word]] = entry::diagonals(entry(word, bit)).map(|used| !used);
        }
    }
    let (in_use, diagonals) = planes.split_last_mut()?;
    let halves = diagonals.split_at_mut(diagonals.len() / 2);
    for (planes, free) in [halves.0, halves.1].into_iter().zip([&mut rising, &mut falling]) {
        transpose_bits(free);
        planes.iter_mut().zip(&*free).for_each(|(plane, free)| *plane = *free);
        // No board has diagonal 31, so only padding uses it.
        *in_use = free[31];
    }
    Some(())
}

/// In each column of words, exchanges bit i of row j with bit j of row i: first whole quarters of
/// that square, then the quarters of each quarter, and so on.
#[inline(always)]
fn transpose_bits(rows: &mut [Words; 32]) {
    exchange::<16>(rows, 0x0000_ffff);
    exchange::<8>(rows, 0x00ff_00ff);
    exchange::<4>(rows, 0x0f0f_0f0f);
    exchange::<2>(rows, 0x3333_3333);
    exchange::<1>(rows, 0x5555_5555);
}

#[inline(always)]
fn exchange<const SIZE: usize>(rows: &mut [Words; 32], low_bits: u32) {
    for [upper, lower] in rows.as_chunks_mut::<SIZE>().0.as_chunks_mut().0 {
        for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let difference = (*upper >> SIZE ^ *lower) & low_bits;
            *upper ^= difference << SIZE;
            *lower ^= difference;
        }
    }
}

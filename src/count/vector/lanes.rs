//! The hot loops for slabs whose lanes each hold one group: count matches a lane at a time.
//!
//! A table of *sums* has a row for each of the list's groups, and in it a word for each lane.

use super::job::{Lanes, Then};
use super::list::Buckets;
use super::simd::{Matrix, Simd, Tables, WIDTH, Words, isolated};
use super::slab::PIECES;
use super::tables::matches;

pub(super) fn count<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    tables: &Tables,
    lanes: Lanes<'_>,
) -> Option<u64> {
    let Lanes { groups, bands, sums, row_words, then } = lanes;
    isolated!(
        simd,
        count_matches::<S, COUNT, WORDS>(simd, tables, groups.probes(), bands, sums, row_words)
    )?;
    finish(simd, sums, row_words, then)
}

/// Kept apart, so that it is not compiled again for each number of tables.
fn finish<S: Simd>(simd: S, sums: &mut [u32], row_words: usize, then: Then<'_>) -> Option<u64> {
    match then {
        Then::Continue => Some(0),
        Then::Weigh { row_ties, lane_ties, weights, factors } => {
            isolated!(simd, weigh(sums, row_words, row_ties, lane_ties, weights, factors))?;
            Some(0)
        }
        Then::Multiply { minor, minor_order, major_order } => {
            isolated!(simd, multiply(simd, [minor, sums], minor_order, major_order))
        }
    }
}

/// Adds the matches of each of the list's groups to its row of the sums.
#[inline(always)]
fn count_matches<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    tables: &Tables,
    groups: Buckets<'_, [u32; WORDS]>,
    bands: [u32; PIECES],
    sums: &mut [u32],
    row_words: usize,
) -> Option<()> {
    let (sums, mut row): (&mut [Words], _) = (sums.as_chunks_mut().0, 0);
    let mut group = 0;
    while row < sums.len() {
        let mut probes = groups.get(group)?;
        loop {
            // A byte holds 31 counts of up to 8.
            let (run, rest) = probes.split_at(probes.len().min(31));
            let mut bytes = simd.load(&[0; _]);
            for probe in run {
                bytes = simd
                    .add(bytes, simd.count_bytes(matches::<S, COUNT, WORDS>(simd, tables, probe)));
            }
            for band in bands {
                let sum = sums.get_mut(row + band as usize)?;
                simd.store(simd.add(simd.load(sum), simd.and(bytes, simd.load(&[0xff; _]))), sum);
                bytes = simd.shift_right_8(bytes);
            }
            if rest.is_empty() {
                break;
            }
            probes = rest;
        }
        (group, row) = (group + 1, row + row_words / WIDTH);
    }
    Some(())
}

/// Multiplies each term's count by its weight.
#[inline(always)]
fn weigh(
    mut sums: &mut [u32],
    row_words: usize,
    row_ties: &[u32],
    lane_ties: &[u32],
    weights: [u32; 4],
    factors: &mut [u32],
) -> Option<()> {
    let mut factors_for = None;
    for &ties in row_ties {
        let row = sums.split_off_mut(..row_words)?;
        if factors_for.replace(ties) != Some(ties) {
            for (factor, lane) in factors.iter_mut().zip(lane_ties) {
                *factor = weights[ties.wrapping_add(*lane) as usize % 4];
            }
        }
        for (sum, factor) in row.iter_mut().zip(&*factors) {
            *sum = sum.wrapping_mul(*factor);
        }
    }
    Some(())
}

/// The sum over terms of the weighted minor count times the major count.
///
/// One table's rows are the other's lanes, so they meet a matrix at a time.
#[inline(always)]
fn multiply<S: Simd>(
    simd: S,
    [minor, major]: [&[u32]; 2],
    minor_order: &[u32],
    major_order: &[u32],
) -> Option<u64> {
    let mut total = 0u64;
    for (minor_band, major_rows) in minor_order.chunks(WIDTH).enumerate() {
        for (major_band, minor_rows) in major_order.chunks(WIDTH).enumerate() {
            let minor = matrix(minor, minor_rows, minor_band)?;
            let major = matrix(major, major_rows, major_band)?;
            total = total.wrapping_add(simd.dot_transposed(&minor, &major));
        }
    }
    Some(total)
}

/// One band's sums in the rows that start at these words. Missing rows are zero.
#[inline(always)]
fn matrix<'a>(sums: &'a [u32], rows: &[u32], band: usize) -> Option<Matrix<'a>> {
    let (vectors, mut matrix) = (sums.as_chunks().0, [&[0; WIDTH]; WIDTH]);
    for (vector, &row) in matrix.iter_mut().zip(rows) {
        *vector = vectors.get(row as usize / WIDTH + band)?;
    }
    Some(matrix)
}

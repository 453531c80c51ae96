//! The hot loops for slabs whose lanes each hold one group: count matches a lane at a time.
//!
//! A table of *sums* has a row for each of the list's groups, and in it a word for each lane.

use super::backend::{Lanes, Square, Then, Vector, WIDTH, Words, isolated};
use super::list::Buckets;
use super::slab::PIECES;
use super::tables::{Tables, matches};

pub(super) fn count<V: Vector, const COUNT: usize, const WORDS: usize>(
    tables: &Tables,
    lanes: Lanes<'_>,
) -> u64 {
    let Lanes { groups, bands, sums, row_words, then } = lanes;
    isolated!(count_pairs::<V, COUNT, WORDS>(tables, groups.probes(), bands, sums, row_words));
    finish::<V>(sums, row_words, then)
}

/// Kept apart, so that it is not compiled again for each number of tables.
fn finish<V: Vector>(sums: &mut [u32], row_words: usize, then: Then<'_>) -> u64 {
    match then {
        Then::Continue => 0,
        Then::Weigh { row_ties, lane_ties, weights, factors } => {
            isolated!(weigh(sums, row_words, row_ties, lane_ties, weights, factors));
            0
        }
        Then::Multiply { minor, minor_order, major_order } => {
            isolated!(multiply::<V>([minor, sums], minor_order, major_order))
        }
    }
}

/// Adds the matches of each of the list's groups to its row of the sums.
#[inline(always)]
fn count_pairs<V: Vector, const COUNT: usize, const WORDS: usize>(
    tables: &Tables,
    groups: Buckets<'_, [u32; WORDS]>,
    bands: [u32; PIECES],
    sums: &mut [u32],
    row_words: usize,
) {
    let (sums, mut row): (&mut [Words], _) = (sums.as_chunks_mut().0, 0);
    for mut probes in groups.iter() {
        if row >= sums.len() {
            break;
        }
        loop {
            // A byte holds 31 counts of up to 8.
            let (run, rest) = probes.split_at(probes.len().min(31));
            let mut bytes = V::load(&[0; _]);
            for probe in run {
                bytes = bytes.add(matches::<V, COUNT, WORDS>(tables, probe).count_bytes());
            }
            for band in bands {
                let Some(sum) = sums.get_mut(row + band as usize) else { return };
                V::load(sum).add(bytes.and(V::load(&[0xff; _]))).store(sum);
                bytes = bytes.shift_right_8();
            }
            if rest.is_empty() {
                break;
            }
            probes = rest;
        }
        row += row_words / WIDTH;
    }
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
) {
    let mut factors_for = None;
    for &ties in row_ties {
        let Some(row) = sums.split_off_mut(..row_words) else { break };
        if factors_for.replace(ties) != Some(ties) {
            for (factor, lane) in factors.iter_mut().zip(lane_ties) {
                *factor = weights[ties.wrapping_add(*lane) as usize % 4];
            }
        }
        for (sum, factor) in row.iter_mut().zip(&*factors) {
            *sum = sum.wrapping_mul(*factor);
        }
    }
}

/// The sum over terms of the weighted minor count times the major count.
///
/// One table's rows are the other's lanes, so they meet a square at a time.
#[inline(always)]
fn multiply<V: Vector>(
    [minor, major]: [&[u32]; 2],
    minor_order: &[u32],
    major_order: &[u32],
) -> u64 {
    let mut total = 0u64;
    for (minor_band, major_rows) in minor_order.chunks(WIDTH).enumerate() {
        for (major_band, minor_rows) in major_order.chunks(WIDTH).enumerate() {
            let minor = square(minor, minor_rows, minor_band);
            let major = square(major, major_rows, major_band);
            total = total.wrapping_add(V::dot_transposed(&minor, &major));
        }
    }
    total
}

/// One band's sums in the rows that start at these words. Missing rows are zero.
#[inline(always)]
fn square<'a>(sums: &'a [u32], rows: &[u32], band: usize) -> Square<'a> {
    let (vectors, mut square) = (sums.as_chunks().0, [&[0; WIDTH]; WIDTH]);
    for (vector, &row) in square.iter_mut().zip(rows) {
        *vector = vectors.get(row as usize / WIDTH + band).unwrap_or(vector);
    }
    square
}

//! The hot loops for slabs whose lanes each hold one group: count matches a lane at a time.
//!
//! A table of *sums* has a row for each of the list's groups, and in it a word for each lane.

use super::backend::{Lanes, Then, Vector, Words, isolated};
use super::list::Buckets;
use super::slab::PIECES;
use super::tables::{Table, matches, with_fixed_len};

pub(super) fn count<V: Vector>(tables: &[Table], lanes: Lanes<'_>) -> u64 {
    let Lanes { groups, bands, sums, row_words, then } = lanes;
    isolated!(with_fixed_len!(tables, count_pairs::<V>(tables, groups, bands, sums, row_words)));
    match then {
        Then::Continue => 0,
        Then::Weigh { row_ties, lane_ties, weights, factors } => {
            isolated!(weigh(sums, row_words, row_ties, lane_ties, weights, factors));
            0
        }
        Then::Multiply { minor, minor_order, major_order } => {
            isolated!(multiply([minor, sums], minor_order, major_order))
        }
    }
}

/// Adds the matches of each of the list's groups to its row of the sums.
#[inline(always)]
fn count_pairs<V: Vector>(
    tables: &[Table],
    groups: Buckets<'_>,
    bands: [u32; PIECES],
    mut sums: &mut [u32],
    row_words: usize,
) {
    let mut group = 0;
    while let Some(row) = sums.split_off_mut(..row_words.max(1)) {
        let row: &mut [Words] = row.as_chunks_mut().0;
        // A byte holds 31 counts of up to 8.
        for run in groups.get(group).chunks(31) {
            let mut bytes = V::load(&[0; _]);
            for &entry in run {
                bytes = bytes.add(matches::<V>(tables, entry).count_bytes());
            }
            for band in bands {
                let Some(sum) = row.get_mut(band as usize) else { return };
                V::load(sum).add(bytes.and(V::load(&[0xff; _]))).store(sum);
                bytes = bytes.shift_right_8();
            }
        }
        group += 1;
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
/// One table's rows are the other's lanes, so the minor counts are fetched one by one. Going
/// through them lane by lane keeps their cache lines in use.
#[inline(always)]
fn multiply([minor, major]: [&[u32]; 2], minor_order: &[u32], major_order: &[u32]) -> u64 {
    let mut total = 0u64;
    for (lane, &row) in minor_order.iter().enumerate() {
        let minor = minor.get(lane..).unwrap_or_default();
        let major = major.get(row as usize..).unwrap_or_default();
        for (&major, &row) in major.iter().zip(major_order) {
            let Some(&minor) = minor.get(row as usize) else { break };
            total = total.wrapping_add(u64::from(major) * u64::from(minor));
        }
    }
    total
}

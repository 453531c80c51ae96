//! The hot loops for slabs whose lanes each hold one group: count matches a lane at a time.

use super::backend::{LABEL_SHIFT, Then, Vector, WIDTH, Words, isolated};
use super::list::Buckets;
use super::tables::{Table, matches, with_fixed_len};

/// A sum for each lane of a slab.
type Lanes = [Words; 4];

pub(super) fn count<V: Vector>(
    tables: &[Table],
    groups: Buckets<'_>,
    sums: &mut [u32],
    then: Then<'_>,
) -> u64 {
    let sums = sums.as_chunks_mut().0.as_chunks_mut().0;
    isolated!(with_fixed_len!(tables, count_pairs::<V>(tables, groups, sums)));
    match then {
        Then::Continue => {}
        Then::Weigh { group_ties, lane_ties, weights } => {
            isolated!(weigh(sums, group_ties, lane_ties, weights))
        }
        Then::Multiply { group_labels, lane_labels, minor } => {
            return isolated!(multiply(sums, group_labels, lane_labels, minor));
        }
    }
    0
}

/// Adds to `sums[g]`, lane by lane, the matches of the list's group g.
#[inline(always)]
fn count_pairs<V: Vector>(tables: &[Table], groups: Buckets<'_>, sums: &mut [Lanes]) {
    for (group, sums) in sums.iter_mut().enumerate() {
        // A byte holds 31 counts of up to 8.
        for run in groups.get(group).chunks(31) {
            let mut bytes = V::load(&[0; WIDTH]);
            for &entry in run {
                bytes = bytes.add(matches::<V>(tables, entry).count_bytes());
            }
            for sum in sums.iter_mut() {
                V::load(sum).add(bytes.and(V::load(&[0xff; WIDTH]))).store(sum);
                bytes = bytes.shift_right_8();
            }
        }
    }
}

/// Multiplies each term's count by its weight.
#[inline(always)]
fn weigh(sums: &mut [Lanes], group_ties: &[u32], lane_ties: &[u32], weights: [u32; 4]) {
    let (mut factors, mut factors_for) = ([[0; WIDTH]; 4], None);
    for (sums, &ties) in sums.iter_mut().zip(group_ties) {
        if factors_for.replace(ties) != Some(ties) {
            for (factor, lane) in factors.as_flattened_mut().iter_mut().zip(lane_ties) {
                *factor = weights[ties.wrapping_add(*lane) as usize % 4];
            }
        }
        for (sum, factor) in sums.as_flattened_mut().iter_mut().zip(factors.as_flattened()) {
            *sum = sum.wrapping_mul(*factor);
        }
    }
}

/// The sum over terms of the major count times the weighted minor count. The two colours' lanes
/// run along different axes, so the minor counts are fetched one by one.
#[inline(always)]
fn multiply(major: &[Lanes], group_labels: &[u32], lane_labels: &[u32], minor: &[u32]) -> u64 {
    let mut total = 0u64;
    for (major, group_label) in major.iter().zip(group_labels) {
        let minor = minor.get((group_label >> LABEL_SHIFT) as usize..).unwrap_or_default();
        for (&major, &lane_label) in major.as_flattened().iter().zip(lane_labels) {
            let Some(&minor) = minor.get((lane_label >> LABEL_SHIFT) as usize) else { break };
            total = total.wrapping_add(u64::from(major) * u64::from(minor));
        }
    }
    total
}

//! Counting matches a *lane* at a time: one byte of a slab. A lane's placements are all of one
//! group, and so are a run's probes. So the matches of the two belong to one term.
//!
//! ```text
//! for each strip of the sums, which is 16 groups of probes
//!     for each selected run:  counts[its group] += its probes' matches, in each byte
//!     for each lane:          strip[its row] += its byte of each group's counts
//! ```

use core::num::NonZero;

use super::entry::{self, Entry, PADDING};
use super::panel::Records;
use super::sums::SumsShape;
use super::tables::{Meeting, matches, prefetch_some};
use super::{sieve, slab};
use crate::simd::count::{BITS, Matrix, Simd, WIDTH, Words, isolated};

/// The probes in a run.
pub(super) const RUN: usize = 4;

/// The placements in a lane, and the lanes in a slab.
pub(super) const LANE: usize = 8;
pub(super) const LANES: usize = BITS / LANE;

/// This many runs cannot overflow a byte.
const SAFE_RUNS: usize = u8::MAX as usize / (RUN * LANE);

/// While no byte of the counts has had its top bit set, none has overflowed, and the sum of two
/// cannot.
const TOP_BITS: Words = [0x8080_8080; WIDTH];

/// Probes come from beyond the nearest cache, so they are asked for this many runs ahead.
const RUNS_AHEAD: usize = 16;

#[repr(align(64))]
struct Aligned<T>(T);

/// For each of a strip's groups, two vectors of bytes. Neighbouring runs add to different ones,
/// so that neither waits for the other.
type Counts = Aligned<[Words; 2 * WIDTH]>;

/// Gives each run a label: twice its group, plus 0 or 1 in turn. That picks its vector of counts.
#[inline(always)]
pub(super) fn label_probes(runs: &[[Entry; RUN]], labels: &mut [u32]) -> Option<()> {
    for (index, (run, label)) in runs.iter().zip(labels.get_mut(..runs.len())?).enumerate() {
        *label = (2 * shared_group(run) + index % 2) as u32;
    }
    Some(())
}

/// Makes slabs of the lanes that have most in common. A lane's label is its row in the first strip
/// of its set's sums. `scratch` is overwritten.
#[inline(always)]
pub(super) fn pack_slabs(
    lanes: &[[Entry; LANE]],
    scratch: &mut [Entry],
    shape: SumsShape,
    records: &mut Records<'_>,
) -> Option<()> {
    // To arrange the lanes, each gets an entry that holds its index, its label and its signature.
    // Lanes of padding fill the last slab. They count nothing, so any row will do.
    let summaries = scratch.get_mut(..lanes.len().next_multiple_of(LANES))?;
    let lane = |index: usize| lanes.get(index).unwrap_or(&[PADDING; LANE]);
    let width = NonZero::new(shape.width())?;
    for (index, summary) in summaries.iter_mut().enumerate() {
        let group = lanes.get(index).map_or(0, shared_group);
        let row = shape.start(group / width, 0) + group % width;
        *summary = [index as u32, row as u32, entry::shared_signature(lane(index))];
    }
    sieve::arrange::<LANES>(summaries)?;

    for summaries in summaries.as_chunks::<LANES>().0 {
        let record = records.next()?;
        *record.signature = entry::shared_signature(summaries);
        *record.labels.first_chunk_mut()? = summaries.map(|[_, row, _]| row);
        let lanes = summaries.map(|[index, ..]| lane(index as usize));
        slab::slice(record.planes, |word, bit| {
            &lanes[(32 * word + bit) / LANE % LANES][bit % LANE]
        })?;
    }
    Some(())
}

/// The group of a run or a lane. Any padding in it has a greater number than a real group.
#[inline(always)]
fn shared_group<const LEN: usize>(entries: &[Entry; LEN]) -> usize {
    let group = entries.iter().map(entry::group).fold(entry::group(&PADDING), usize::min);
    debug_assert!(entries.iter().all(|entry| entry::group(entry) == group || *entry == PADDING));
    group
}

/// Adds a slab's matches to the sums.
#[inline(always)]
pub(super) fn count<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    meeting: Meeting<'_>,
    sums: &mut [Words],
    shape: SumsShape,
) -> Option<()> {
    let Meeting { tables, slab_labels, probes, mut selected, mut upcoming } = meeting;
    let (runs, labels) = probes.by_run::<RUN, WORDS, 1>()?;
    let mut most = usize::MAX;
    while let Some(&first) = selected.first() {
        prefetch_some(simd, &mut upcoming);
        let strip = labels.get(first as usize)?[0] / (2 * WIDTH) as u32;
        let mut counts: Counts = Aligned([[0; _]; _]);
        let (mut seen, mut len) = (simd.load(&[0; _]), 0);
        for &run in selected.iter().take(most) {
            let in_strip = labels.get(run as usize)?[0].wrapping_sub(strip * (2 * WIDTH) as u32);
            let Some(count) = counts.0.get_mut(in_strip as usize) else { break };
            simd.prefetch(runs, run as usize + RUNS_AHEAD);
            let mut bytes = simd.load(&[0; _]);
            for probe in runs.get(run as usize)? {
                bytes = simd
                    .add(bytes, simd.count_bytes(matches::<S, COUNT, WORDS>(simd, tables, probe)));
            }
            bytes = simd.add(bytes, simd.load(count));
            simd.store(bytes, count);
            (seen, len) = (simd.or(seen, bytes), len + 1);
        }
        // Most bytes count only a few, so it is cheapest to notice afterwards that one may have
        // overflowed, and to try again with fewer runs.
        if len > SAFE_RUNS && simd.nonzero_words(simd.and(seen, simd.load(&TOP_BITS))) != 0 {
            most = len / 2;
            continue;
        }
        flush(
            simd,
            &counts,
            slab_labels.first_chunk()?,
            sums.get_mut(shape.start(0, strip as usize)..)?,
        )?;
        (selected, most) = (selected.get(len..)?, usize::MAX);
    }
    Some(())
}

/// Adds the counts to a strip of the sums. A lane is a column of one, and a row of the other.
///
/// Kept apart, so that it is not compiled again for each number of tables.
fn flush(simd: impl Simd, counts: &Counts, rows: &[u32; LANES], strip: &mut [Words]) -> Option<()> {
    isolated!(simd, {
        let mut totals: Aligned<Matrix> = Aligned([[0; _]; _]);
        for (total, [even, odd]) in totals.0.iter_mut().zip(counts.0.as_chunks().0) {
            simd.store(simd.add(simd.load(even), simd.load(odd)), total);
        }
        let low_byte = simd.load(&[0xff; _]);
        for (quarter, rows) in rows.as_chunks::<4>().0.as_chunks::<4>().0.iter().enumerate() {
            for (mut bytes, rows) in simd.four_columns(&totals.0, quarter).into_iter().zip(rows) {
                for &row in rows {
                    let sum = strip.get_mut(row as usize)?;
                    simd.store(simd.add(simd.load(sum), simd.and(bytes, low_byte)), sum);
                    bytes = simd.shift_right_8(bytes);
                }
            }
        }
        Some(())
    })
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use super::*;
    use crate::count::vector::probes::Probes;
    use crate::simd::Portable;

    /// Every probe matches every placement, which no small board comes near.
    #[test]
    fn a_byte_that_overflows_loses_nothing() {
        const RUNS: usize = 100;
        for first_of_group_1 in [1, SAFE_RUNS, SAFE_RUNS + 1, 16, 17, RUNS - 1] {
            let label = |run: usize| (2 * usize::from(run >= first_of_group_1) + run % 2) as u32;
            let probes = Probes {
                offsets: &mut [0; RUNS * RUN],
                labels: &mut from_fn::<_, RUNS, _>(label),
                signatures: &mut [],
                ends: &mut [(RUNS * RUN) as u32],
            };
            let meeting = Meeting {
                tables: &[[u32::MAX; _]; _],
                slab_labels: &from_fn::<_, LANES, _>(|lane| lane as u32),
                probes: &probes,
                selected: &from_fn::<_, RUNS, _>(|run| run as u32),
                upcoming: &[],
            };
            let mut sums = [[0; WIDTH]; LANES];
            count::<_, 1, 1>(Portable, meeting, &mut sums, SumsShape::new(LANES, 1)).unwrap();
            let expected = [first_of_group_1, RUNS - first_of_group_1, 0]
                .map(|runs| (runs * RUN * LANE) as u32);
            assert!(sums.iter().all(|row| row[..3] == expected), "{first_of_group_1}");
        }
    }
}

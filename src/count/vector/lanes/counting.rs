//! The hot loops for lanes.
//!
//! ```text
//! for each strip of the sums, which is 16 groups of probes
//!     for each selected run:  counts[its group] += its probes' matches, in each byte
//!     for each lane:          strip[its row] += its byte of each group's counts
//! ```

use super::packing::{LANE, LANES, RUN};
use crate::count::vector::simd::{Matrix, Simd, WIDTH, Words, isolated};
use crate::count::vector::sums::Grid;
use crate::count::vector::tables::{Meeting, matches};

/// So few runs cannot overflow a byte.
const SAFE_RUNS: usize = u8::MAX as usize / (RUN * LANE);

/// A byte that overflows has had its top bit set before, and so has one of two whose sum does.
const TOP_BITS: Words = [0x8080_8080; WIDTH];

/// Probes come from beyond the nearest cache, so they are asked for this many runs ahead.
const RUNS_AHEAD: usize = 16;

#[repr(align(64))]
struct Aligned<T>(T);

/// For each of a strip's groups, two vectors of bytes. Neighbouring runs add to different ones,
/// so that neither waits for the other.
type Counts = Aligned<[Words; 2 * WIDTH]>;

/// Adds a slab's matches to the sums.
#[inline(always)]
pub(in crate::count::vector) fn count<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    meeting: Meeting<'_>,
    sums: &mut [Words],
    grid: Grid,
) -> Option<()> {
    let Meeting { tables, slab_labels, probes, mut selected, mut upcoming } = meeting;
    let (runs, labels) = probes.by_run::<RUN, WORDS, 1>()?;
    let mut most = usize::MAX;
    while let Some(&first) = selected.first() {
        upcoming.prefetch_some(simd);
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
            sums.get_mut(grid.start(0, strip as usize)..)?,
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
    use crate::count::vector::kernels::Portable;
    use crate::count::vector::panel::Records;
    use crate::count::vector::probes::Probes;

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
                upcoming: Records { rest: &mut [], n: 0, record_len: 0 }.upcoming(),
            };
            let mut sums = [[0; WIDTH]; LANES];
            count::<_, 1, 1>(Portable, meeting, &mut sums, Grid::new(LANES, 1)).unwrap();
            let expected = [first_of_group_1, RUNS - first_of_group_1, 0]
                .map(|runs| (runs * RUN * LANE) as u32);
            assert!(sums.iter().all(|row| row[..3] == expected), "{first_of_group_1}");
        }
    }
}

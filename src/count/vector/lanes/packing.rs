//! Probes and slabs for lanes. Each run of probes and each lane is of one group.

use core::num::NonZero;

use crate::count::vector::entry::{self, Entry, PADDING};
use crate::count::vector::list::{self, List};
use crate::count::vector::panel::Records;
use crate::count::vector::probes::{Probes, Shape};
use crate::count::vector::simd::{BITS, WIDTH};
use crate::count::vector::sums::Grid;
use crate::count::vector::{sieve, slab};

/// The probes in a run.
pub(in crate::count::vector) const RUN: usize = 4;

/// The placements in a lane, and the lanes in a slab.
pub(in crate::count::vector) const LANE: usize = 8;
pub(super) const LANES: usize = BITS / LANE;

/// The vectors of labels in a slab's record. A lane's label is its row in the first strip of its
/// set's sums.
pub(in crate::count::vector) const RECORD_LABELS: usize = LANES / WIDTH;

/// Makes a bucket of probes for each group. A run has one label: twice its group, plus its own
/// parity, which is the vector that it is counted in.
#[inline(always)]
pub(in crate::count::vector) fn pack_probes(
    list: List<'_>,
    shape: Shape,
    probes: &mut Probes<'_>,
) -> Option<()> {
    let sorted =
        list::sort::<RUN>(list.entries.get(..list.len)?, list.sorted, probes.ends, entry::column)?;
    sieve::arrange_buckets::<RUN>(sorted, probes.ends)?;
    let runs = sorted.as_chunks::<RUN>().0;
    for (index, (run, label)) in runs.iter().zip(probes.labels.get_mut(..runs.len())?).enumerate() {
        *label = (2 * shared_column(run) + index % 2) as u32;
    }
    probes.write(runs, shape)
}

/// Cuts each group into lanes, and makes slabs of the lanes that have most in common.
#[inline(always)]
pub(in crate::count::vector) fn pack_slabs(
    pool: List<'_>,
    grid: Grid,
    records: &mut Records<'_>,
) -> Option<()> {
    let List { entries, len, sorted, ends } = pool;
    let ends = ends.get_mut(..grid.columns())?;
    let groups = list::sort::<LANE>(entries.get(..len)?, sorted, ends, entry::column)?;
    sieve::arrange_buckets::<LANE>(groups, ends)?;
    let count = groups.len() / LANE;
    let lanes = sorted.as_chunks_mut::<LANE>().0.get_mut(..count + 1)?;
    *lanes.last_mut()? = [PADDING; LANE];

    // The entries are spent, and their place goes to one for each lane: its index, its row and its
    // signature. The lane of padding fills the last slab. It counts nothing, so any row will do.
    let summaries = entries.get_mut(..count.next_multiple_of(LANES))?;
    let width = NonZero::new(grid.width())?;
    for (index, summary) in summaries.iter_mut().enumerate() {
        let lane = lanes.get(index.min(count))?;
        let column = if index < count { shared_column(lane) } else { 0 };
        let row = grid.start(column / width, 0) + column % width;
        *summary = [index.min(count) as u32, row as u32, entry::shared_signature(lane)];
    }
    sieve::arrange::<LANES>(summaries)?;

    for summaries in summaries.as_chunks::<LANES>().0 {
        let record = records.next()?;
        *record.signature = entry::shared_signature(summaries);
        *record.labels.first_chunk_mut()? = summaries.map(|[_, row, _]| row);
        slab::slice(record.planes, |word, bit| {
            let [index, ..] = summaries.get((32 * word + bit) / LANE)?;
            Some(&lanes.get(*index as usize)?[bit % LANE])
        })?;
    }
    Some(())
}

/// The column of entries of one group. That of any padding among them is greater.
#[inline(always)]
fn shared_column<const LEN: usize>(entries: &[Entry; LEN]) -> usize {
    let column = entries.iter().map(entry::column).fold(entry::column(&PADDING), usize::min);
    debug_assert!(entries.iter().all(|entry| entry::column(entry) == column || *entry == PADDING));
    column
}

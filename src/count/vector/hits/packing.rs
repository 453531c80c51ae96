//! Probes and slabs for hits. Either mixes groups freely, so as to share more diagonals.

use crate::count::vector::entry::{self, Entry, PADDING};
use crate::count::vector::list::{self, List};
use crate::count::vector::panel::Records;
use crate::count::vector::probes::{Probes, Shape};
use crate::count::vector::simd::{BITS, WIDTH};
use crate::count::vector::sums::Grid;
use crate::count::vector::{sieve, slab};

/// The probes in a run.
pub(in crate::count::vector) const RUN: usize = 8;

/// The most keys that a list is sorted by.
pub(in crate::count::vector) const RANKS: usize = 1 << 13;

/// The vectors of labels in a slab's record: half a word for each placement's column of the sums.
pub(in crate::count::vector) const RECORD_LABELS: usize = BITS / 2 / WIDTH;

/// Makes a bucket of probes for each `1 << bucket_shift` groups. A probe's label is the word at
/// which its row starts in a strip of the sums, times [`BITS`].
#[inline(always)]
pub(in crate::count::vector) fn pack_probes(
    list: List<'_>,
    bucket_shift: u32,
    shape: Shape,
    probes: &mut Probes<'_>,
) -> Option<()> {
    let buckets = probes.ends.len();
    let bits = rank_bits((list.len / (RUN / 2)).min(list.ends.len()).checked_div(buckets)?);
    let ends = list.ends.get_mut(..buckets << bits)?;
    let key = |entry: &Entry| {
        entry::column(entry).wrapping_shr(bucket_shift) << bits | sieve::rank(entry, bits)
    };
    let runs = sort_and_pad::<RUN>(list.entries.get(..list.len)?, list.sorted, ends, key)?;
    for (bucket, end) in probes.ends.iter_mut().enumerate() {
        // A run that straddles two buckets goes with the first, which symmetry keeps for longer.
        *end = ends.get(((bucket + 1) << bits) - 1)?.next_multiple_of(RUN as u32);
    }
    for (entry, label) in runs.as_flattened().iter().zip(probes.labels.get_mut(..runs.len() * RUN)?)
    {
        *label = (entry::column(entry) * WIDTH * BITS) as u32;
    }
    probes.write(runs, shape)
}

#[inline(always)]
pub(in crate::count::vector) fn pack_slabs(
    pool: List<'_>,
    records: &mut Records<'_>,
) -> Option<()> {
    let bits = rank_bits((pool.len / (BITS / 16)).min(pool.ends.len() / 2));
    let ends = pool.ends.get_mut(..1 << bits)?;
    for entries in
        sort_and_pad::<BITS>(pool.entries.get(..pool.len)?, pool.sorted, ends, |entry| {
            sieve::rank(entry, bits)
        })?
    {
        let record = records.next()?;
        *record.signature = entry::shared_signature(entries);
        // Neighbours tend to be hit together, which is cheapest in different words.
        let entry = |word: usize, bit: usize| entries.get(bit * WIDTH + word);
        let column =
            |position: usize| Some(entry::column(entry(position / 32, position % 32)?) as u32);
        for (position, both) in
            record.labels.first_chunk_mut::<{ BITS / 2 }>()?.iter_mut().enumerate()
        {
            *both = column(position)? | column(position + BITS / 2)? << 16;
        }
        slab::slice(record.planes, entry)?;
    }
    Some(())
}

/// Writes, for each position in a slab, the word at which its column of the sums starts.
#[inline(always)]
pub(super) fn unpack_labels(packed: &[u32], grid: Grid, labels: &mut [u32; BITS]) -> Option<()> {
    let (low, high) = labels.split_at_mut(BITS / 2);
    for ((low, high), both) in low.iter_mut().zip(high).zip(packed.get(..BITS / 2)?) {
        (*low, *high) = (grid.top_of(both & 0xffff), grid.top_of(both >> 16));
    }
    Some(())
}

/// The bits of a rank that make at most this many keys.
fn rank_bits(keys: usize) -> u32 {
    keys.min(RANKS).checked_ilog2().unwrap_or(0)
}

/// Sorts, and pads the end to a multiple of `LEN`.
#[inline(always)]
fn sort_and_pad<'s, const LEN: usize>(
    entries: &[Entry],
    sorted: &'s mut [Entry],
    ends: &mut [u32],
    key: impl Fn(&Entry) -> usize,
) -> Option<&'s [[Entry; LEN]]> {
    list::sort::<1>(entries, sorted, ends, key)?;
    let sorted = sorted.get_mut(..entries.len().next_multiple_of(LEN))?;
    sorted.get_mut(entries.len()..)?.fill(PADDING);
    Some(sorted.as_chunks().0)
}

//! The sieve: skipping, unseen, what cannot match.
//!
//! If all of a slab's placements use some diagonal, and so do all of a *run* of probes, the two
//! have no match. So on either side, placements that use the same diagonals are brought together.
//! [`select`] then picks the runs that a slab has to meet.
//!
//! There are two orders. [`sort_by_group`] sieves the short groups of lanes better, and
//! [`sort_by_rank`] is quicker on the long lists of hits.

use core::ops::Range;

use super::entry::{self, Entry, PADDING, SIGNATURE_BITS};
use crate::bits::Ones;
use crate::simd::count::{BITS, Simd, Words, chunk};

/// The most diagonals that [`arrange`] cuts by. Groups are too small to gain from more.
const MAX_CUTS: usize = 6;

/// The most keys that a list is sorted by.
pub(super) const MAX_RANKS: usize = 1 << 13;

/// Pads each group to whole runs, and [`arrange`]s it. `ends` gets the end of each group.
#[inline(always)]
pub(super) fn sort_by_group<'s, const RUN: usize>(
    entries: &[Entry],
    sorted: &'s mut [Entry],
    ends: &mut [u32],
) -> Option<&'s [[Entry; RUN]]> {
    counting_sort::<RUN>(entries, sorted, ends, entry::group)?;
    let mut start = 0;
    for &end in &*ends {
        arrange::<RUN>(sorted.get_mut(start..end as usize)?)?;
        start = end as usize;
    }
    Some(sorted.get(..start)?.as_chunks().0)
}

/// Sorts into buckets of `1 << shift` groups, and pads the end to a whole run. `ends` gets the end
/// of each bucket. Within a bucket, the signatures' highest bits follow the Gray code, so that
/// neighbouring *ranks* differ in just one diagonal. `cursors` has a word for each rank and bucket.
#[inline(always)]
pub(super) fn sort_by_rank<'s, const RUN: usize>(
    entries: &[Entry],
    shift: u32,
    sorted: &'s mut [Entry],
    cursors: &mut [u32],
    ends: &mut [u32],
) -> Option<&'s [[Entry; RUN]]> {
    // More ranks than a few for each run would gain nothing.
    let keys = (entries.len() / (RUN / 2).min(32)).min(cursors.len()).min(MAX_RANKS);
    let bits = keys.checked_div(ends.len())?.max(1).ilog2();
    let cursors = cursors.get_mut(..ends.len() << bits)?;
    counting_sort::<1>(entries, sorted, cursors, |entry| {
        let code = entry::signature(entry) as usize >> (SIGNATURE_BITS as u32 - bits);
        let rank = [1, 2, 4, 8].iter().fold(code, |rank, shift| rank ^ rank >> shift);
        entry::group(entry).wrapping_shr(shift) << bits | rank
    })?;
    for (bucket, end) in ends.iter_mut().enumerate() {
        // A run that straddles two buckets goes with the first, which symmetry keeps for longer.
        *end = cursors.get(((bucket + 1) << bits) - 1)?.next_multiple_of(RUN as u32);
    }
    let sorted = sorted.get_mut(..entries.len().next_multiple_of(RUN))?;
    sorted.get_mut(entries.len()..)?.fill(PADDING);
    Some(sorted.as_chunks().0)
}

/// Pads the entries of each key to whole runs, and puts their end in `ends[key]`. `sorted` needs a
/// run to spare.
#[inline(always)]
fn counting_sort<const RUN: usize>(
    entries: &[Entry],
    sorted: &mut [Entry],
    ends: &mut [u32],
    key: impl Fn(&Entry) -> usize,
) -> Option<()> {
    ends.fill(0);
    for entry in entries {
        *ends.get_mut(key(entry))? += 1;
    }
    let mut len = 0;
    for cursor in ends.iter_mut() {
        let (start, count) = (len, *cursor as usize);
        len += count.next_multiple_of(RUN);
        // The padding comes first, so the cursor stops at the end.
        *sorted.get_mut(start..)?.first_chunk_mut()? = [PADDING; RUN];
        *cursor = (len - count) as u32;
    }
    for entry in entries {
        let cursor = ends.get_mut(key(entry))?;
        *sorted.get_mut(*cursor as usize)? = *entry;
        *cursor += 1;
    }
    Some(())
}

/// Orders entries so that those of each run share much of their signatures.
///
/// Those that use the busiest diagonal go first, rounded down to whole runs. Then each of the two
/// parts is cut likewise by the next diagonal, and so on.
#[inline(always)]
pub(super) fn arrange<const RUN: usize>(entries: &mut [Entry]) -> Option<()> {
    debug_assert!(entries.len().is_multiple_of(RUN));
    // The parts that wait, each as its end and the cuts so far.
    let mut waiting = heapless::Vec::<(usize, usize), MAX_CUTS>::new();
    let (mut start, mut end, mut depth) = (0, entries.len(), 0);
    loop {
        if end - start > RUN && depth < MAX_CUTS {
            depth += 1;
            let users = partition(entries.get_mut(start..end)?, 1 << (SIGNATURE_BITS - depth));
            if users >= RUN {
                waiting.push((end, depth)).ok()?;
                end = start + users / RUN * RUN;
            }
        } else {
            let Some(next) = waiting.pop() else { return Some(()) };
            (start, (end, depth)) = (end, next);
        }
    }
}

/// Moves the entries with this bit of the signature to the front, and returns how many they are.
#[inline(always)]
fn partition(entries: &mut [Entry], bit: u32) -> usize {
    let mut users = 0;
    for index in 0..entries.len() {
        // Swapping always is quicker than a branch that cannot be predicted.
        let is_user = entry::signature(&entries[index]) & bit != 0;
        entries.swap(index, users.min(index));
        users += usize::from(is_user);
    }
    users
}

/// The signatures of [`BITS`] runs, sideways: for each diagonal, the runs that do not all use it.
pub(super) type Signatures = [Words; SIGNATURE_BITS];

/// Notes what the probes of a run share. Runs must be noted in order.
#[inline(always)]
pub(super) fn note(signatures: &mut [Signatures], run: usize, shared: u32) -> Option<()> {
    let planes = signatures.get_mut(run / BITS)?;
    if run.is_multiple_of(BITS) {
        *planes = [[u32::MAX; _]; _];
    }
    for (diagonal, plane) in planes.iter_mut().enumerate() {
        plane[run % BITS / 32] ^= (shared >> diagonal & 1) << (run % 32);
    }
    Some(())
}

/// Lists those of the `runs` that share no diagonal with a slab's `signature`. `selected` needs
/// 64 words more than there are runs.
#[inline(always)]
pub(super) fn select<'s>(
    simd: impl Simd,
    signatures: &[Signatures],
    runs: Range<usize>,
    signature: u32,
    selected: &'s mut [u32],
) -> Option<&'s [u32]> {
    let (mut len, blocks) = (0, runs.start / BITS..runs.end.div_ceil(BITS));
    for (block, planes) in blocks.clone().zip(signatures.get(blocks)?) {
        let mut open = simd.load(&[u32::MAX; _]);
        for diagonal in Ones(signature.into()) {
            open = simd.and(open, simd.load(planes.get(diagonal)?));
        }
        let (words, nonzero) = (simd.words(open), u64::from(simd.nonzero_words(open)));
        // Takes the words in pairs, and skips each pair that has no open run.
        for at in Ones((nonzero | nonzero >> 1) & 0x5555) {
            let first = block * BITS + 32 * at;
            let from =
                |run: usize| u64::MAX.unbounded_shl(run.saturating_sub(first).min(64) as u32);
            let bits = chunk(*words.get(at..)?.first_chunk()?) & from(runs.start) & !from(runs.end);
            simd.list_bits(bits, first as u32, selected.get_mut(len..)?.first_chunk_mut()?);
            len += bits.count_ones() as usize;
        }
    }
    selected.get(..len)
}

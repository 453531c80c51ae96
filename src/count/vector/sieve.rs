//! The sieve: skipping, unseen, what cannot match.
//!
//! If all of a slab's placements use some diagonal, and so do all of a *run* of probes, the two
//! have no match. So on either side, placements that use the same diagonals are brought
//! together, by [`arrange`] or by their [`rank`]. [`select`] then picks the runs that a slab has
//! to meet.

use core::ops::Range;

use super::entry::{self, Entry, SIGNATURE_BITS};
use super::simd::{BITS, Simd, Words, chunk};
use crate::bits::Ones;

/// A group is too small to be cut by more diagonals than this.
const MAX_CUTS: usize = 6;

/// Orders entries so that each `RUN` in turn share much of their signatures.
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

/// A cheaper order than that of [`arrange`], and as good for long lists: by the Gray code of the
/// signature's highest `bits`. Neighbouring ranks then differ in just one diagonal.
#[inline(always)]
pub(super) fn rank(entry: &Entry, bits: u32) -> usize {
    let code =
        entry::signature(entry).wrapping_shr((SIGNATURE_BITS as u32).wrapping_sub(bits)) as usize;
    [1, 2, 4, 8].iter().fold(code, |rank, shift| rank ^ rank >> shift)
}

/// Arranges each bucket by itself. `ends` has the end of each.
#[inline(always)]
pub(super) fn arrange_buckets<const RUN: usize>(entries: &mut [Entry], ends: &[u32]) -> Option<()> {
    let mut start = 0;
    for &end in ends {
        arrange::<RUN>(entries.get_mut(start..end as usize)?)?;
        start = end as usize;
    }
    Some(())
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
        // Each two words that have a run.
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

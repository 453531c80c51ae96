//! The sieve's hot loops: each match of the major colour, a *hit*, adds its term's weighted
//! minor count to the total.
//!
//! Hits come at random, so a branch on them would be mispredicted. Short passes do without one:
//! match the list's entries and note the chunks that hold hits, then match each such
//! chunk again and take one hit from it. A chunk with more waits in a backlog, which is worked off
//! likewise.

use super::job::{Hits, LABEL_SHIFT};
use super::list::{Buckets, RUN};
use super::simd::{self, CHUNKS, Simd, Tables, WIDTH, isolated};
use super::tables::{self, matches, matches_in_chunk};
use crate::bits::without_lowest;

/// The chunks that one pass finds, at least.
const BATCH: usize = 512;
/// The backlog is worked down to this length. A shorter round would wait for the one before.
const SHORT: usize = 64;
const BACKLOG: usize = 2 * BATCH;
const _: () = assert!(32 * WIDTH <= 1 << LABEL_SHIFT && SHORT + BATCH + 64 <= BACKLOG);

/// Chunks that hold hits, each as `CHUNKS` times its entry's index plus its own.
type Found = [u32; BATCH + 64];
/// A chunk's two words, and its entry's label plus the position of its first bit in the slab.
type Waiting = [u32; 3];
type Backlog = [Waiting; BACKLOG];

pub(super) const SCRATCH_WORDS: usize = size_of::<(Backlog, Found)>() / size_of::<u32>();

pub(super) fn sum<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    tables: &Tables,
    hits: Hits<'_>,
) -> Option<u64> {
    let Hits { list, free_bits, rare, labels, group_labels, sums, scratch } = hits;
    let list = list.probes::<WORDS>();
    let (found, rest) = scratch.split_first_chunk_mut()?;
    let backlog: &mut Backlog = rest.as_chunks_mut().0.first_chunk_mut()?;
    let mut sieve = Sieve { free_bits, groups: group_labels.len(), key: Some(0), at: 0, end: 0 };
    let terms = Terms { labels: labels.first_chunk()?, sums };
    let (mut total, mut waiting, mut len) = (0u64, 0, BATCH);
    while len >= BATCH {
        len = if rare {
            isolated!(simd, sieve.find_chunks::<S, COUNT, WORDS, true>(simd, tables, list, found))?
        } else {
            isolated!(simd, sieve.find_chunks::<S, COUNT, WORDS, false>(simd, tables, list, found))?
        };
        let (found, room) = (found.get(..len)?, backlog.get_mut(waiting..)?);
        waiting += isolated!(
            simd,
            rematch::<COUNT, WORDS>(tables, list.entries, group_labels, found, room)
        )?;
        while waiting > if len >= BATCH { SHORT } else { 0 } {
            let worth;
            (worth, waiting) = isolated!(simd, terms.take_one_hit_each(backlog, waiting))?;
            total = total.wrapping_add(worth);
        }
    }
    Some(total)
}

/// A place among the entries that pass the sieve.
#[derive(Clone, Copy)]
struct Sieve {
    free_bits: usize,
    /// The number of groups that symmetry keeps.
    groups: usize,
    /// The next bucket, and what is left of the current one.
    key: Option<usize>,
    at: usize,
    end: usize,
}

impl Sieve {
    /// Matches entries until a batch of chunks is found or none are left, and returns how many.
    #[inline(always)]
    fn find_chunks<S: Simd, const COUNT: usize, const WORDS: usize, const RARE: bool>(
        &mut self,
        simd: S,
        tables: &Tables,
        list: Buckets<'_, [u32; WORDS]>,
        found: &mut Found,
    ) -> Option<usize> {
        let (mut here, mut len) = (*self, 0);
        while len < BATCH {
            if here.at < here.end
                && let run = list.entries.get(here.at..)?.first_chunk::<RUN>()?
                && tables::group(&run[0]) < here.groups
            {
                if !RARE || has_hit::<S, COUNT, WORDS>(simd, tables, run) {
                    let in_bucket = u64::MAX >> (CHUNKS * RUN.saturating_sub(here.end - here.at));
                    let chunks = chunks_with_hits::<S, COUNT, WORDS>(simd, tables, run) & in_bucket;
                    simd.list_bits(
                        chunks,
                        (here.at * CHUNKS) as u32,
                        found[len..].first_chunk_mut()?,
                    );
                    len += chunks.count_ones() as usize;
                }
                here.at += RUN;
                continue;
            }
            let Some(key) = here.key else { break };
            let range = list.range(key)?;
            (here.at, here.end) = (range.start, range.end);
            // The next subset of the free bits. Other buckets use a diagonal of the whole slab.
            let next = key.wrapping_sub(here.free_bits) & here.free_bits;
            here.key = (next != 0).then_some(next);
        }
        *self = here;
        Some(len)
    }
}

#[inline(always)]
fn has_hit<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    tables: &Tables,
    run: &[[u32; WORDS]],
) -> bool {
    let mut any = simd.load(&[0; _]);
    for probe in run {
        any = simd.or(any, matches::<S, COUNT, WORDS>(simd, tables, probe));
    }
    simd.zero_chunks(any) != u8::MAX
}

/// A bit for each chunk of each entry.
#[inline(always)]
fn chunks_with_hits<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    tables: &Tables,
    run: &[[u32; WORDS]],
) -> u64 {
    let mut zero = 0;
    for probe in run.iter().rev() {
        zero = zero << CHUNKS
            | u64::from(simd.zero_chunks(matches::<S, COUNT, WORDS>(simd, tables, probe)));
    }
    !zero
}

/// Matches the chunks that were found again, puts them in `backlog`, and returns how many.
#[inline(always)]
fn rematch<const COUNT: usize, const WORDS: usize>(
    tables: &Tables,
    probes: &[[u32; WORDS]],
    group_labels: &[u32],
    found: &[u32],
    backlog: &mut [Waiting],
) -> Option<usize> {
    let mut len = 0;
    for &found in found {
        let (probe, index) = (probes.get(found as usize / CHUNKS)?, found as usize % CHUNKS);
        // A run may end in groups that symmetry drops.
        let Some(label) = group_labels.get(tables::group(probe)) else { continue };
        let chunk = matches_in_chunk::<COUNT, WORDS>(tables, probe, index);
        *backlog.get_mut(len)? =
            [chunk as u32, (chunk >> 32) as u32, label.wrapping_add(64 * index as u32)];
        len += 1;
    }
    Some(len)
}

/// What each hit is worth.
#[derive(Clone, Copy)]
struct Terms<'a> {
    labels: &'a [u32; 32 * WIDTH],
    sums: &'a [u32],
}

impl Terms<'_> {
    /// Takes a hit from each of the first `len` chunks, and keeps those that have another.
    /// Returns the worth of the hits, and the new length.
    #[inline(always)]
    fn take_one_hit_each(self, backlog: &mut Backlog, len: usize) -> Option<(u64, usize)> {
        let (mut total, mut kept) = (0, 0);
        for index in 0..len.min(BACKLOG) {
            let [low, high, note] = backlog[index];
            let chunk = simd::chunk([low, high]);
            let rest = without_lowest(chunk);
            backlog[kept % BACKLOG] = [rest as u32, (rest >> 32) as u32, note];
            kept += usize::from(rest != 0);

            let position = note.wrapping_add(chunk.trailing_zeros()) as usize % (32 * WIDTH);
            let term = note.wrapping_add(self.labels[position]) >> LABEL_SHIFT;
            total += u64::from(*self.sums.get(term as usize)?);
        }
        Some((total, kept))
    }
}

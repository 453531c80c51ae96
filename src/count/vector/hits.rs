//! The sieve's hot loops: each match of the major colour, a *hit*, adds its term's weighted
//! minor count to the total.
//!
//! Hits come at random, so a branch on them would be mispredicted. Short passes do without one:
//! match the list's entries and note the *pairs* of words that hold hits, then match each such
//! pair again and take one hit from it. A pair with more waits in a backlog, which is worked off
//! likewise.

use super::backend::{Hits, LABEL_SHIFT, PAIRS, Vector, WIDTH, isolated};
use super::list::{Buckets, RUN};
use super::tables::{self, Tables, matches, matches_in_pair};

/// The pairs that one pass finds, at least.
const BATCH: usize = 512;
/// The backlog is worked down to this length. A shorter round would wait for the one before.
const SHORT: usize = 64;
const BACKLOG: usize = 2 * BATCH;
const _: () = assert!(32 * WIDTH <= 1 << LABEL_SHIFT && SHORT + BATCH + 64 <= BACKLOG);

/// Pairs that hold hits, each as `PAIRS` times its entry's index plus its own.
type Found = [u32; BATCH + 64];
/// A pair's two words, and its entry's label plus the position of its first bit in the slab.
type Waiting = [u32; 3];
type Backlog = [Waiting; BACKLOG];

pub(super) const SCRATCH_WORDS: usize = size_of::<(Backlog, Found)>() / size_of::<u32>();

pub(super) fn sum<V: Vector, const COUNT: usize, const WORDS: usize>(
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
            isolated!(sieve.find_pairs::<V, COUNT, WORDS, true>(tables, list, found))
        } else {
            isolated!(sieve.find_pairs::<V, COUNT, WORDS, false>(tables, list, found))
        };
        let (found, room) = (found.get(..len)?, backlog.get_mut(waiting..)?);
        waiting +=
            isolated!(rematch::<COUNT, WORDS>(tables, list.entries, group_labels, found, room));
        while waiting > if len >= BATCH { SHORT } else { 0 } {
            let worth;
            (worth, waiting) = isolated!(terms.take_one_hit_each(backlog, waiting))?;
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
    /// Matches entries until a batch of pairs is found or none are left, and returns how many.
    #[inline(always)]
    fn find_pairs<V: Vector, const COUNT: usize, const WORDS: usize, const RARE: bool>(
        &mut self,
        tables: &Tables,
        list: Buckets<'_, [u32; WORDS]>,
        found: &mut Found,
    ) -> usize {
        let (mut here, mut len) = (*self, 0);
        while len < BATCH {
            if here.at < here.end
                && let Some(run) = list.entries.get(here.at..here.at + RUN)
                && tables::group(&run[0]) < here.groups
                && let Some(room) = found[len..].first_chunk_mut()
            {
                if !RARE || has_hit::<V, COUNT, WORDS>(tables, run) {
                    let in_bucket = u64::MAX >> (PAIRS * RUN.saturating_sub(here.end - here.at));
                    let pairs = pairs_with_hits::<V, COUNT, WORDS>(tables, run) & in_bucket;
                    V::list_bits(pairs, (here.at * PAIRS) as u32, room);
                    len += pairs.count_ones() as usize;
                }
                here.at += RUN;
                continue;
            }
            let Some(key) = here.key else { break };
            let range = list.range(key);
            (here.at, here.end) = (range.start, range.end);
            // The next subset of the free bits. Other buckets use a diagonal of the whole slab.
            let next = key.wrapping_sub(here.free_bits) & here.free_bits;
            here.key = (next != 0).then_some(next);
        }
        *self = here;
        len
    }
}

#[inline(always)]
fn has_hit<V: Vector, const COUNT: usize, const WORDS: usize>(
    tables: &Tables,
    run: &[[u32; WORDS]],
) -> bool {
    let mut any = V::load(&[0; _]);
    for probe in run {
        any = any.or(matches::<V, COUNT, WORDS>(tables, probe));
    }
    any.zero_pairs() != u8::MAX
}

/// A bit for each pair of each entry.
#[inline(always)]
fn pairs_with_hits<V: Vector, const COUNT: usize, const WORDS: usize>(
    tables: &Tables,
    run: &[[u32; WORDS]],
) -> u64 {
    let mut zero = 0;
    for probe in run.iter().rev() {
        zero = zero << PAIRS | u64::from(matches::<V, COUNT, WORDS>(tables, probe).zero_pairs());
    }
    !zero
}

/// Matches the pairs that were found again, puts them in `backlog`, and returns how many.
#[inline(always)]
fn rematch<const COUNT: usize, const WORDS: usize>(
    tables: &Tables,
    probes: &[[u32; WORDS]],
    group_labels: &[u32],
    found: &[u32],
    backlog: &mut [Waiting],
) -> usize {
    let waiting = found.iter().filter_map(|&found| {
        let (probe, index) = (probes.get(found as usize / PAIRS)?, found as usize % PAIRS);
        // A run may end in groups that symmetry drops.
        let label = group_labels.get(tables::group(probe))?;
        let pair = matches_in_pair::<COUNT, WORDS>(tables, probe, index);
        Some([pair as u32, (pair >> 32) as u32, label.wrapping_add(64 * index as u32)])
    });
    backlog.iter_mut().zip(waiting).map(|(slot, waiting)| *slot = waiting).count()
}

/// What each hit is worth.
#[derive(Clone, Copy)]
struct Terms<'a> {
    labels: &'a [u32; 32 * WIDTH],
    sums: &'a [u32],
}

impl Terms<'_> {
    /// Takes a hit from each of the first `len` pairs, and keeps those that have another.
    /// Returns the worth of the hits, and the new length.
    #[inline(always)]
    fn take_one_hit_each(self, backlog: &mut Backlog, len: usize) -> Option<(u64, usize)> {
        let (mut total, mut kept) = (0, 0);
        for index in 0..len.min(BACKLOG) {
            let [low, high, note] = backlog[index];
            let pair = tables::join_words([low, high]);
            let rest = pair & pair.wrapping_sub(1);
            backlog[kept % BACKLOG] = [rest as u32, (rest >> 32) as u32, note];
            kept += usize::from(rest != 0);

            let position = note.wrapping_add(pair.trailing_zeros()) as usize % (32 * WIDTH);
            let term = note.wrapping_add(self.labels[position]) >> LABEL_SHIFT;
            total += u64::from(*self.sums.get(term as usize)?);
        }
        Some((total, kept))
    }
}

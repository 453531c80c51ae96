//! The sieve's hot loops: each match of the major colour, a *hit*, adds its term's weighted
//! minor count to the total.
//!
//! Hits come at random, so a branch on them would be mispredicted. Short passes over a batch of
//! list entries do without one: match the entries, list the *pairs* of words that hold hits, and
//! take one hit from each. A pair with more waits in a backlog, which is worked off likewise.

use super::backend::{Hits, LABEL_SHIFT, PAIRS, Vector, WIDTH, Words, isolated};
use super::list::{self, Buckets, Entry};
use super::tables::{Table, matches, with_fixed_len};

/// The results in a batch, and the pairs in those.
const BATCH: usize = 256;
const BATCH_PAIRS: usize = BATCH * PAIRS;
/// The backlog is worked down to this length. A shorter round would wait for the one before.
const SHORT: usize = 64;
const BACKLOG: usize = 2 * BATCH_PAIRS;
const _: () = assert!(BATCH_PAIRS <= 1 << LABEL_SHIFT && SHORT + BATCH_PAIRS <= BACKLOG);

/// The results, then for each its [`Vector::zero_pairs`] and its entry's label.
type Batch = [u32; BATCH * (WIDTH + 2)];
/// A *note* is an entry's label plus the index of a pair in the batch.
type Notes = [u32; BATCH_PAIRS + PAIRS];
/// Pairs, then their notes.
type Backlog = [u32; 3 * BACKLOG];

pub(super) const SCRATCH_WORDS: usize = size_of::<(Batch, Backlog, Notes)>() / size_of::<u32>();

pub(super) fn sum<V: Vector>(tables: &[Table], hits: Hits<'_>) -> Option<u64> {
    let Hits { list, free_bits, rare, labels, group_labels, sums, scratch } = hits;
    let (batch, rest) = scratch.split_first_chunk_mut()?;
    let (backlog, rest) = rest.split_first_chunk_mut()?;
    let notes: &mut Notes = rest.first_chunk_mut()?;
    let mut source = Source { list, free_bits, key: Some(0), entries: &[] };
    let mut sink = Sink { labels: labels.first_chunk()?, sums, total: 0, waiting: 0 };
    let mut len = BATCH;
    while len == BATCH {
        len = if rare {
            isolated!(with_fixed_len!(tables, source.fill::<V, true>(tables, group_labels, batch)))
        } else {
            isolated!(with_fixed_len!(tables, source.fill::<V, false>(tables, group_labels, batch)))
        };
        let found = isolated!(list_pairs::<V>(batch, len, notes));
        let found = notes.get(..found)?;
        sink = isolated!(sink.take_from_batch(batch, found, backlog))?;
        while sink.waiting > if len == BATCH { SHORT } else { 0 } {
            sink = isolated!(sink.take_from_backlog(backlog))?;
        }
    }
    Some(sink.total)
}

/// The entries that pass the sieve.
struct Source<'a> {
    list: Buckets<'a>,
    free_bits: usize,
    /// The next bucket, and what is left of the current one.
    key: Option<usize>,
    entries: &'a [Entry],
}

impl Source<'_> {
    /// Matches entries until the batch is full or none are left, and returns its length.
    #[inline(always)]
    fn fill<V: Vector, const RARE: bool>(
        &mut self,
        tables: &[Table],
        group_labels: &[u32],
        batch: &mut Batch,
    ) -> usize {
        let (results, summaries) = batch.split_at_mut(BATCH * WIDTH);
        let results: &mut [Words] = results.as_chunks_mut().0;
        let summaries = summaries.as_chunks_mut().0;
        let mut len = 0;
        loop {
            let mut entries = self.entries.iter();
            for &entry in &mut entries {
                let Some(&label) = group_labels.get(list::group(entry)) else { break };
                let result = matches::<V>(tables, entry);
                let zero_pairs = result.zero_pairs();
                if RARE && zero_pairs == u8::MAX {
                    continue;
                }
                result.store(&mut results[len % BATCH]);
                summaries[len % BATCH] = [zero_pairs.into(), label];
                len += 1;
                if len == BATCH {
                    self.entries = entries.as_slice();
                    return len;
                }
            }
            let Some(key) = self.key else { return len };
            self.entries = self.list.get(key);
            // The next subset of the free bits. Other buckets use a diagonal of the whole slab.
            let next = key.wrapping_sub(self.free_bits) & self.free_bits;
            self.key = (next != 0).then_some(next);
        }
    }
}

/// Writes a note for each pair that is not zero, and returns their number.
#[inline(always)]
fn list_pairs<V: Vector>(batch: &Batch, len: usize, notes: &mut Notes) -> usize {
    let nonzero_pairs = &const { nonzero_pairs(V::PAIR_ORDER) };
    let summaries = &batch[BATCH * WIDTH..].as_chunks().0[..len.min(BATCH)];
    let mut found = 0;
    for (slot, &[zero_pairs, label]) in summaries.iter().enumerate() {
        let first = label.wrapping_add((slot * PAIRS) as u32);
        // It writes a whole row, and keeps as many notes as are true.
        let row = &mut notes[found % BATCH_PAIRS..][..PAIRS];
        for (note, pair) in row.iter_mut().zip(nonzero_pairs[zero_pairs as usize % 256]) {
            *note = first.wrapping_add(pair);
        }
        found += (zero_pairs ^ 0xff).count_ones() as usize;
    }
    found
}

/// For each value of [`Vector::zero_pairs`], the pairs that are not zero.
const fn nonzero_pairs(order: [u32; PAIRS]) -> [[u32; PAIRS]; 256] {
    let mut table = [[0; PAIRS]; 256];
    let mut index = 0;
    while index < 256 * PAIRS {
        let (byte, bit) = (index / PAIRS, index % PAIRS);
        if byte >> bit & 1 == 0 {
            table[byte][(!byte & ((1 << bit) - 1)).count_ones() as usize] = order[bit];
        }
        index += 1;
    }
    table
}

/// Adds up hits. It goes by value, so that it stays in registers.
#[derive(Clone, Copy)]
struct Sink<'a> {
    labels: &'a [u32; 32 * WIDTH],
    sums: &'a [u32],
    total: u64,
    /// The length of the backlog.
    waiting: usize,
}

impl Sink<'_> {
    #[inline(always)]
    fn take_from_batch(
        mut self,
        batch: &Batch,
        notes: &[u32],
        backlog: &mut Backlog,
    ) -> Option<Self> {
        for &note in notes {
            self.take_one_hit(batch.as_chunks().0[note as usize % BATCH_PAIRS], note, backlog)?;
        }
        Some(self)
    }

    #[inline(always)]
    fn take_from_backlog(mut self, backlog: &mut Backlog) -> Option<Self> {
        for index in 0..core::mem::take(&mut self.waiting).min(BACKLOG) {
            self.take_one_hit(backlog.as_chunks().0[index], backlog[2 * BACKLOG + index], backlog)?;
        }
        Some(self)
    }

    /// The pair always goes to the backlog, but stays there only if it has another hit.
    #[inline(always)]
    fn take_one_hit(
        &mut self,
        [low, high]: [u32; 2],
        note: u32,
        backlog: &mut Backlog,
    ) -> Option<()> {
        let pair = u64::from(low) | u64::from(high) << 32;
        let rest = pair & pair.wrapping_sub(1);
        backlog.as_chunks_mut().0[self.waiting % BACKLOG] = [rest as u32, (rest >> 32) as u32];
        backlog[2 * BACKLOG + self.waiting % BACKLOG] = note;
        self.waiting += usize::from(rest != 0);

        let position = (note << 6).wrapping_add(pair.trailing_zeros()) as usize % (32 * WIDTH);
        let term = note.wrapping_add(self.labels[position]) >> LABEL_SHIFT;
        self.total = self.total.wrapping_add((*self.sums.get(term as usize)?).into());
        Some(())
    }
}

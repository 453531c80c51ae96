//! The two hot loops, written once for every instruction set.
//!
//! Both match one slab against a list. [`build_tables`] first turns the slab into a table for
//! each pair of the list's rows, so that a list entry costs one load and one AND for each pair.

use super::super::buckets::Buckets;
use super::super::class::{self, Entry, Row};
use super::{Hits, Job, TABLE_LEN, TIES_SHIFT, Work, queue_len};

/// `W` words of 32 bits, treated alike.
pub(super) trait Vector<const W: usize>: Copy {
    fn load(words: &[u32; W]) -> Self;
    fn store(self, words: &mut [u32; W]);
    fn and(self, other: Self) -> Self;
    /// Word by word, wrapping.
    fn add(self, other: Self) -> Self;
    /// Word by word.
    fn shift_right_8(self) -> Self;
    /// Replaces each byte by the number of its set bits.
    fn count_bytes(self) -> Self;
    /// Bit w is set if word w is not zero.
    fn nonzero_words(self) -> u32;
}

type Table<const W: usize> = [[u32; W]; TABLE_LEN];

/// Does a job, and returns what it adds to the count.
#[inline(always)]
pub(super) fn run<V: Vector<W>, const W: usize>(job: Job<'_>) -> u64 {
    let tables = job.tables.as_chunks_mut::<W>().0.as_chunks_mut::<TABLE_LEN>().0;
    let tables = tables.get_mut(..super::table_count(job.rows.len())).unwrap_or_default();
    build_tables::<V, W>(job.planes.as_chunks().0, job.rows, job.columns, tables);
    // Each arm is compiled for a fixed number of tables. The one-word kernel saves the flash.
    match &*tables {
        tables @ [_, _] if W > 1 => work::<V, W>(tables, job.work),
        tables @ [_, _, _] if W > 1 => work::<V, W>(tables, job.work),
        tables @ [_, _, _, _] if W > 1 => work::<V, W>(tables, job.work),
        tables => work::<V, W>(tables, job.work),
    }
}

#[inline(always)]
fn work<V: Vector<W>, const W: usize>(tables: &[Table<W>], work: Work<'_>) -> u64 {
    match work {
        Work::Count { groups, sums } => {
            count_pairs::<V, W>(tables, groups, sums.as_chunks_mut().0.as_chunks_mut().0);
            0
        }
        Work::Sum(hits) => sum_hits::<V, W>(tables, hits),
    }
}

/// Entry `a + 16 * b` of table t becomes the placements that are left alone by queens in
/// column a of row 2t and column b of row 2t + 1. A missing row has one column, and no attacks.
#[inline(always)]
fn build_tables<V: Vector<W>, const W: usize>(
    planes: &[[u32; W]],
    rows: &[Row],
    columns: usize,
    tables: &mut [Table<W>],
) {
    let n = planes.len() / 2;
    let squares = |row: usize| {
        let (rising, falling, len) = match rows.get(row) {
            Some(row) => (row.rising.into(), n + usize::from(row.falling), columns),
            None => (2 * n, 2 * n, 1),
        };
        let from = |first: usize| planes.get(first..first + len).unwrap_or_default();
        from(rising).iter().zip(from(falling))
    };
    for (index, table) in tables.iter_mut().enumerate() {
        let lines = table.as_chunks_mut::<16>().0;
        for (line, (rising, falling)) in lines.iter_mut().zip(squares(2 * index + 1)) {
            let second = V::load(rising).and(V::load(falling));
            for (slot, (rising, falling)) in line.iter_mut().zip(squares(2 * index)) {
                second.and(V::load(rising)).and(V::load(falling)).store(slot);
            }
        }
    }
}

/// The slab's placements that share no diagonal with `entry`.
#[inline(always)]
fn matches<V: Vector<W>, const W: usize>(tables: &[Table<W>], entry: Entry) -> V {
    let mut columns = class::columns(entry);
    let mut alive = V::load(&[u32::MAX; W]);
    for table in tables {
        alive = alive.and(V::load(&table[usize::from(columns as u8)]));
        columns >>= 8;
    }
    alive
}

/// The minor colour: adds to `sums[g]`, lane by lane, the matches of the list's group g.
#[inline(always)]
fn count_pairs<V: Vector<W>, const W: usize>(
    tables: &[Table<W>],
    groups: Buckets<'_>,
    sums: &mut [[[u32; W]; 4]],
) {
    for (group, sums) in sums.iter_mut().enumerate() {
        // A byte holds 31 counts of up to 8.
        for run in groups.get(group).chunks(31) {
            let mut bytes = V::load(&[0; W]);
            for &entry in run {
                bytes = bytes.add(matches::<V, W>(tables, entry).count_bytes());
            }
            for sum in sums.iter_mut() {
                V::load(sum).add(bytes.and(V::load(&[0xff; W]))).store(sum);
                bytes = bytes.shift_right_8();
            }
        }
    }
}

/// The major colour: each match, a *hit*, adds its term's minor count times the term's weight.
///
/// Hits come at random, so a branch on one would be mispredicted. Every result is written to
/// the queue, and only one that is not zero stays there.
#[inline(always)]
fn sum_hits<V: Vector<W>, const W: usize>(tables: &[Table<W>], mut hits: Hits<'_>) -> u64 {
    let Some(mut queue) = Queue::<W>::new(core::mem::take(&mut hits.queue)) else { return 0 };
    let (mut total, mut len, mut key) = (0u64, 0, 0);
    loop {
        for &entry in hits.list.get(key) {
            if class::group(entry) >= hits.kept_groups {
                break;
            }
            let alive = matches::<V, W>(tables, entry);
            let words = alive.nonzero_words();
            let slot = len % queue_len(W);
            alive.store(&mut queue.vectors[slot]);
            queue.notes[slot] = [words, class::group(entry)];
            len += usize::from(words != 0);
            if len == queue_len(W) {
                total = total.wrapping_add(queue.drain(len, &hits));
                len = 0;
            }
        }
        // The next subset of the free bits: any other bucket uses a diagonal of the whole slab.
        key = key.wrapping_sub(hits.free_bits) & hits.free_bits;
        if key == 0 {
            return total.wrapping_add(queue.drain(len, &hits));
        }
    }
}

/// Results that hold hits. Each slice is [`queue_len`] long.
struct Queue<'a, const W: usize> {
    vectors: &'a mut [[u32; W]],
    /// For each vector, the words that are not zero, and the list entry's group.
    notes: &'a mut [[u32; 2]],
    /// The slots that still hold a hit.
    pending: &'a mut [u32],
}

impl<'a, const W: usize> Queue<'a, W> {
    #[inline(always)]
    fn new(words: &'a mut [u32]) -> Option<Self> {
        let len = queue_len(W);
        let (vectors, rest) = words.split_at_mut_checked(len * W)?;
        let (notes, pending) = rest.split_at_mut_checked(len * 2)?;
        Some(Self {
            vectors: vectors.as_chunks_mut().0.get_mut(..len)?,
            notes: notes.as_chunks_mut().0.get_mut(..len)?,
            pending: pending.get_mut(..len)?,
        })
    }

    /// Sums the hits of the first `len` slots. Each round takes one hit from every slot left.
    #[inline(always)]
    fn drain(&mut self, mut len: usize, hits: &Hits<'_>) -> u64 {
        let Some(labels) = hits.labels.get(..32 * W) else { return 0 };
        let mut total = 0u64;
        (0..).zip(self.pending.iter_mut()).for_each(|(slot, pending)| *pending = slot);
        while len > 0 {
            let mut left = 0;
            for index in 0..len.min(queue_len(W)) {
                let slot = self.pending[index] as usize % queue_len(W);
                let [words, group] = &mut self.notes[slot];
                let word = words.trailing_zeros() as usize % W;
                let bits = &mut self.vectors[slot][word];
                let label = labels[32 * word + bits.trailing_zeros() as usize % 32];
                *bits &= bits.wrapping_sub(1);
                *words &= words.wrapping_sub(u32::from(*bits == 0));
                self.pending[left % queue_len(W)] = slot as u32;
                left += usize::from(*words != 0);

                let term = label.wrapping_add(*hits.lanes.get(*group as usize).unwrap_or(&0));
                let count = hits.sums.get((term & ((1 << TIES_SHIFT) - 1)) as usize).unwrap_or(&0);
                let weight = hits.weights[(term >> TIES_SHIFT) as usize];
                total = total.wrapping_add(count.wrapping_mul(weight).into());
            }
            len = left;
        }
        total
    }
}

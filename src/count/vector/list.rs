//! Lists of placements, sorted into buckets.

use core::ops::Range;

use super::simd::{CHUNKS, chunk};
use super::tables::{self, for_table_count};
use crate::count::block::{GROUP_MASK, UNRANKED};
use crate::count::class::{Class, Placement, Stop, Walk};

/// A placement, in two words. From the lowest bit: 11 nibbles of columns; a 10-bit *signature*,
/// the central diagonals in use; and its group.
pub(super) type Entry = [u32; 2];

pub(super) const SIGNATURE_BITS: u32 = 10;
const SIGNATURE_SHIFT: u32 = 12;
const GROUP_SHIFT: u32 = SIGNATURE_SHIFT + SIGNATURE_BITS;

/// More buckets skip more entries, but each costs a mispredicted branch.
const ENTRIES_PER_BUCKET: usize = 192;

/// The sieve matches this many entries together, so it may read past the last one.
pub(super) const RUN: usize = u64::BITS as usize / CHUNKS;

/// The most moves of a walk in one step.
const MOVES: u32 = 256;

/// The most placements that [`extend`] appends together, for a class with this many columns.
pub(super) fn burst(columns: u32) -> usize {
    (columns as usize).pow(3)
}

/// Walks on, and appends the placements that are in the tile to `entries[..*len]`.
///
/// A walk can pause anywhere, which makes its moves slow. So plain loops fill the last three rows.
#[inline(never)]
pub(super) fn extend(
    entries: &mut [Entry],
    len: &mut u32,
    walk: &mut Walk,
    class: &Class,
    ranks: &[u32],
    n: u32,
) -> Option<Stop> {
    let mut is_broken = false;
    let last_rows = class.rows().first_chunk::<3>();
    let stop =
        walk.run(&class.without_first(last_rows.map_or(0, |rows| rows.len())), MOVES, |start| {
            let mut end = *len as usize;
            let mut append = |placement: Placement| {
                let Some(&rank) = ranks.get(class.light_columns(&placement)) else {
                    is_broken = true;
                    return;
                };
                if let Some(slot) = entries.get_mut(end) {
                    *slot = entry(&placement, rank & GROUP_MASK, n);
                }
                end += usize::from(rank != UNRANKED);
            };
            match last_rows {
                Some(&[first, second, third]) => {
                    for placement in start.continued(third) {
                        for placement in placement.continued(second) {
                            placement.continued(first).for_each(&mut append);
                        }
                    }
                }
                None => append(*start),
            }
            let fits = end <= entries.len();
            if fits {
                *len = end as u32;
            }
            fits
        });
    (!is_broken).then_some(stop)
}

#[inline(always)]
fn entry(placement: &Placement, group: u32, n: u32) -> Entry {
    let centre = n.saturating_sub(4) / 2;
    let window = |diagonals: u32| u32::from(BY_TRAFFIC[(diagonals >> centre) as usize % 32]);
    let signature = window(placement.rising) << 1 | window(placement.falling);
    let tags = group << GROUP_SHIFT | signature << SIGNATURE_SHIFT;
    [placement.columns as u32, (placement.columns >> 32) as u32 | tags]
}

/// Spreads five neighbouring diagonals over every other bit, the longest and busiest highest.
const BY_TRAFFIC: [u16; 32] = {
    let mut table = [0; 32];
    let mut window = 0;
    while window < 32 {
        let bits = window as u16;
        table[window] =
            (bits & 4) << 6 | (bits & 2) << 5 | (bits & 8) << 1 | (bits & 1) << 2 | bits >> 4;
        window += 1;
    }
    table
};

#[inline(always)]
pub(super) fn columns(entry: Entry) -> u64 {
    chunk([entry[0], entry[1] % (1 << SIGNATURE_SHIFT)])
}

fn signature(entry: Entry) -> u32 {
    (entry[1] >> SIGNATURE_SHIFT) % (1 << SIGNATURE_BITS)
}

#[inline(always)]
pub(super) fn group(entry: Entry) -> usize {
    (entry[1] >> GROUP_SHIFT) as usize
}

/// Bucket k is `entries[starts[k]..starts[k + 1]]`.
#[derive(Clone, Copy)]
pub(super) struct Buckets<'a, T = Entry> {
    pub entries: &'a [T],
    pub starts: &'a [u32],
}

impl<'a, T> Buckets<'a, T> {
    #[inline(always)]
    pub(super) fn range(self, key: usize) -> Option<Range<usize>> {
        let &[start, end] = self.starts.get(key..)?.first_chunk()?;
        Some(start as usize..end as usize)
    }

    #[inline(always)]
    pub(super) fn get(self, key: usize) -> Option<&'a [T]> {
        self.entries.get(self.range(key)?)
    }
}

/// How many of the signature's highest bits make the key of a list of `len` entries.
pub(super) fn signature_bits(len: usize) -> u32 {
    (len / ENTRIES_PER_BUCKET).checked_ilog2().map_or(0, |bits| bits.min(SIGNATURE_BITS))
}

/// The most words of starts: two more than there are signatures or groups.
pub(super) const MAX_STARTS: usize = (1 << SIGNATURE_BITS) + 2;

/// The memory of a sorted list: of entries to be sliced, or of probes to be matched.
pub(super) struct List<'a> {
    words: &'a mut [u32],
    starts: &'a mut [u32],
}

impl<'a> List<'a> {
    pub(super) fn new(words: &'a mut [u32], starts: &'a mut [u32]) -> Self {
        Self { words, starts }
    }

    pub(super) fn entries(&self) -> Buckets<'_> {
        Buckets { entries: self.words.as_chunks().0, starts: self.starts }
    }

    pub(super) fn probes<const WORDS: usize>(&self) -> Buckets<'_, [u32; WORDS]> {
        Buckets { entries: self.words.as_chunks().0, starts: self.starts }
    }

    /// Sorts `entries` by group, or for the sieve by signature and then group, and keeps a copy.
    pub(super) fn fill(&mut self, entries: &mut [Entry], sieve: bool) -> Option<()> {
        let copy = self.words.as_chunks_mut().0.get_mut(..entries.len())?;
        sort(entries, copy, self.starts, |entry| group(entry) as u32)?;
        if sieve {
            let unused = SIGNATURE_BITS - signature_bits(copy.len());
            sort(copy, entries, self.starts, |entry| signature(entry) >> unused)?;
            copy.copy_from_slice(entries);
        } else {
            entries.copy_from_slice(copy);
        }
        Some(())
    }

    /// Replaces the copy of `entries` by their probes.
    pub(super) fn make_probes(&mut self, entries: &[Entry], rows: usize, lines: u32) -> Option<()> {
        for_table_count!(tables::table_count(rows), {
            let slots = self.words.as_chunks_mut::<WORDS>().0.get_mut(..entries.len() + RUN)?;
            // Whatever the sieve reads must be defined, for the sake of memory checkers.
            slots.last_chunk_mut::<RUN>()?.fill([0; WORDS]);
            for (&entry, slot) in entries.iter().zip(slots) {
                *slot = tables::probe(columns(entry), group(entry), lines);
            }
        });
        Some(())
    }
}

/// A stable counting sort. `starts` needs two words more than there are buckets.
fn sort(
    entries: &[Entry],
    sorted: &mut [Entry],
    starts: &mut [u32],
    key: impl Fn(Entry) -> u32,
) -> Option<()> {
    starts.fill(0);
    for &entry in entries {
        *starts.get_mut(key(entry) as usize + 2)? += 1;
    }
    let mut total = 0;
    for start in starts.iter_mut() {
        total += *start;
        *start = total;
    }
    // Each bucket's cursor stands one place late, so it ends as the start of the next bucket.
    for &entry in entries {
        let cursor = starts.get_mut(key(entry) as usize + 1)?;
        *sorted.get_mut(*cursor as usize)? = entry;
        *cursor += 1;
    }
    Some(())
}

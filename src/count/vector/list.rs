//! Lists of placements, sorted into buckets.

use crate::count::block::{GROUP_MASK, UNRANKED};
use crate::count::class::{Class, Placement, Stop, Walk};

/// A placement, in two words. From the lowest bit: 11 nibbles of columns; a 10-bit *signature*,
/// the central diagonals in use; and its group.
pub(super) type Entry = [u32; 2];

pub(super) const SIGNATURE_BITS: u32 = 10;
const SIGNATURE_SHIFT: u32 = 12;
const GROUP_SHIFT: u32 = SIGNATURE_SHIFT + SIGNATURE_BITS;

/// More buckets skip more entries, but each costs a mispredicted branch.
const ENTRIES_PER_BUCKET: usize = 96;

/// The most moves of a walk in one step.
const MOVES: u32 = 4096;

/// Walks on, and appends the placements that are in the tile to `entries[..*len]`.
pub(super) fn extend(
    entries: &mut [Entry],
    len: &mut u32,
    walk: &mut Walk,
    class: &Class,
    ranks: &[u32],
    n: u32,
) -> Stop {
    // Local copies stay in registers.
    let (mut local_walk, mut end) = (*walk, *len as usize);
    let stop = local_walk.run(class, MOVES, |placement| {
        let rank = *ranks.get(class.light_columns(placement)).unwrap_or(&UNRANKED);
        let Some(slot) = entries.get_mut(end) else { return rank == UNRANKED };
        *slot = entry(placement, rank & GROUP_MASK, n);
        end += usize::from(rank != UNRANKED);
        true
    });
    (*walk, *len) = (local_walk, end as u32);
    stop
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
    u64::from(entry[0]) | u64::from(entry[1]) << 32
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
pub(super) struct Buckets<'a> {
    pub entries: &'a [Entry],
    pub starts: &'a [u32],
}

impl<'a> Buckets<'a> {
    #[inline(always)]
    pub(super) fn get(self, key: usize) -> &'a [Entry] {
        match self.starts.get(key..) {
            Some(&[start, end, ..]) => self.entries.get(start as usize..end as usize),
            _ => None,
        }
        .unwrap_or_default()
    }
}

/// How many of the signature's highest bits make the key of a list of `len` entries.
pub(super) fn signature_bits(len: usize) -> u32 {
    (len / ENTRIES_PER_BUCKET).checked_ilog2().map_or(0, |bits| bits.min(SIGNATURE_BITS))
}

/// The most words of starts: two more than there are signatures or groups.
pub(super) const MAX_STARTS: usize = (1 << SIGNATURE_BITS) + 2;

/// The memory of a sorted list.
pub(super) struct List<'a> {
    entries: &'a mut [Entry],
    starts: &'a mut [u32],
}

impl<'a> List<'a> {
    pub(super) fn new(entries: &'a mut [u32], starts: &'a mut [u32]) -> Self {
        Self { entries: entries.as_chunks_mut().0, starts }
    }

    pub(super) fn buckets(&self) -> Buckets<'_> {
        Buckets { entries: self.entries, starts: self.starts }
    }

    /// Sorts `unsorted` into the list by group, or for the sieve by signature and then group.
    /// Given the class's number of columns, it also readies the entries to index tables.
    pub(super) fn fill(
        &mut self,
        unsorted: &mut [Entry],
        sieve: bool,
        columns: Option<u32>,
    ) -> Option<()> {
        let sorted = self.entries.get_mut(..unsorted.len())?;
        sort(unsorted, sorted, self.starts, |entry| group(entry) as u32);
        if sieve {
            let unused = SIGNATURE_BITS - signature_bits(sorted.len());
            unsorted.copy_from_slice(sorted);
            sort(unsorted, sorted, self.starts, |entry| signature(entry) >> unused);
        }
        if let Some(columns) = columns {
            to_indices(sorted, columns);
        }
        Some(())
    }
}

/// Drops the signature, and turns each two nibbles a and b into
/// the table index `a + columns * b`.
fn to_indices(entries: &mut [Entry], columns: u32) {
    let convert = |word: u32, high: u32| {
        word.wrapping_sub((word >> 4 & high).wrapping_mul(16u32.wrapping_sub(columns)))
    };
    for entry in entries {
        let last = entry[1] ^ signature(*entry) << SIGNATURE_SHIFT;
        *entry = [convert(entry[0], 0x0f0f_0f0f), convert(last, 0x0f)];
    }
}

/// A stable counting sort. `starts` needs two words more than there are buckets.
fn sort(entries: &[Entry], sorted: &mut [Entry], starts: &mut [u32], key: impl Fn(Entry) -> u32) {
    starts.fill(0);
    for &entry in entries {
        if let Some(count) = starts.get_mut(key(entry) as usize + 2) {
            *count += 1;
        }
    }
    let mut total = 0;
    for start in starts.iter_mut() {
        total += *start;
        *start = total;
    }
    // Each bucket's cursor stands one place late, so it ends as the start of the next bucket.
    for &entry in entries {
        if let Some(cursor) = starts.get_mut(key(entry) as usize + 1)
            && let Some(slot) = sorted.get_mut(*cursor as usize)
        {
            *slot = entry;
            *cursor += 1;
        }
    }
}

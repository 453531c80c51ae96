//! Entries ordered by a small key.

use super::class::{self, Entry, SIGNATURE_BITS};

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

/// How many of the signature's highest bits to sort `len` entries by. More bits skip more
/// entries, but each bucket costs a mispredicted branch.
pub(super) fn signature_bits(len: u32) -> u32 {
    (len / ENTRIES_PER_BUCKET).checked_ilog2().map_or(0, |bits| bits.min(SIGNATURE_BITS))
}

const ENTRIES_PER_BUCKET: u32 = 16;

/// Sets `starts` for entries that are in order of their groups already.
pub(super) fn index_groups(entries: &[Entry], starts: &mut [u32]) {
    count(entries, starts, 1, class::group);
}

/// A stable counting sort by signature, which it then clears. `starts` needs two words more
/// than there are buckets.
pub(super) fn sort_by_signature(entries: &[Entry], sorted: &mut [Entry], starts: &mut [u32]) {
    let bits = signature_bits(entries.len() as u32);
    let key = |entry| class::signature(entry) >> (SIGNATURE_BITS - bits);
    let starts = starts.get_mut(..(1 << bits) + 2).unwrap_or_default();
    // Counted one place late, each bucket's cursor ends as the start of the next bucket.
    count(entries, starts, 2, key);
    for &entry in entries {
        if let Some(cursor) = starts.get_mut(key(entry) as usize + 1)
            && let Some(slot) = sorted.get_mut(*cursor as usize)
        {
            *slot = class::without_signature(entry);
            *cursor += 1;
        }
    }
}

/// Sets `counts[k + offset]` to the number of entries with a key up to k.
fn count(entries: &[Entry], counts: &mut [u32], offset: usize, key: impl Fn(Entry) -> u32) {
    counts.fill(0);
    for &entry in entries {
        if let Some(count) = counts.get_mut(key(entry) as usize + offset) {
            *count += 1;
        }
    }
    let mut total = 0;
    for count in counts {
        total += *count;
        *count = total;
    }
}

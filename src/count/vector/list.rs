//! Listing the placements of a class, and sorting them into buckets.

use super::entry::{Entry, PADDING};
use crate::count::class::{Class, Placement, Stop, Walk};

/// The most moves of a walk in one step.
const MOVES: u32 = 256;

/// The most placements that [`extend`] appends together, for a class with this many columns.
pub(super) fn burst(columns: u32) -> usize {
    (columns as usize).pow(3)
}

/// The first `len` entries, and memory to sort them in.
pub(super) struct List<'a> {
    pub entries: &'a mut [Entry],
    pub len: usize,
    pub sorted: &'a mut [Entry],
    pub ends: &'a mut [u32],
}

/// The groups that a list takes.
#[derive(Clone, Copy)]
pub(super) struct Groups<'a> {
    /// Each set of columns' group.
    pub ranks: &'a [u32],
    /// The groups from this one on are left out.
    pub kept: usize,
}

/// Walks on, and appends to `entries[..*len]` what `entry` makes of each placement and its group.
///
/// A walk can pause anywhere, which makes its moves slow. So plain loops fill the last three rows.
#[inline(always)]
pub(super) fn extend(
    entries: &mut [Entry],
    len: &mut u32,
    walk: &mut Walk,
    class: &Class,
    groups: Groups<'_>,
    entry: impl Fn(&Placement, u32) -> Entry,
) -> Option<Stop> {
    let last_rows = class.rows().first_chunk::<3>();
    let mut is_broken = false;
    let stop = walk.run(
        &class.without_first(last_rows.map_or(0, |rows| rows.len())),
        MOVES,
        #[inline(always)]
        |start| {
            let mut end = *len as usize;
            let mut append = |placement: Placement| {
                let Some(&group) = groups.ranks.get(class.light_columns(&placement)) else {
                    is_broken = true;
                    return;
                };
                // Past the end, the whole burst is refused below.
                if let Some(slot) = entries.get_mut(end) {
                    *slot = entry(&placement, group);
                }
                end += usize::from((group as usize) < groups.kept);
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
        },
    );
    (!is_broken).then_some(stop)
}

/// A counting sort that pads each bucket to a multiple of `RUN` entries. `ends` gets the end of
/// each bucket, and must have a word for each key. `sorted` needs a run to spare. Returns the part of `sorted` in use.
#[inline(always)]
pub(super) fn sort<'s, const RUN: usize>(
    entries: &[Entry],
    sorted: &'s mut [Entry],
    ends: &mut [u32],
    key: impl Fn(&Entry) -> usize,
) -> Option<&'s mut [Entry]> {
    ends.fill(0);
    for entry in entries {
        *ends.get_mut(key(entry))? += 1;
    }
    let mut len = 0;
    for cursor in ends.iter_mut() {
        let (start, count) = (len, *cursor as usize);
        len += count.next_multiple_of(RUN);
        // The padding comes first, so the cursor stops at the end of the bucket.
        *sorted.get_mut(start..)?.first_chunk_mut()? = [PADDING; RUN];
        *cursor = (len - count) as u32;
    }
    for entry in entries {
        let cursor = ends.get_mut(key(entry))?;
        *sorted.get_mut(*cursor as usize)? = *entry;
        *cursor += 1;
    }
    sorted.get_mut(..len)
}

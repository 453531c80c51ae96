//! The hot loop that lists the placements of a class.

use super::entry::Entry;
use crate::count::class::{Class, Placement, Walk, WalkEnd};

/// Walks on for at most `moves` moves, and appends entries to `entries[..*len]`. `entry` makes one
/// of each placement, and tells whether to keep it.
///
/// A walk can pause anywhere, which makes its moves slow. So plain loops fill the last three rows.
#[inline(always)]
pub(super) fn extend(
    entries: &mut [Entry],
    len: &mut u32,
    walk: &mut Walk,
    class: &Class,
    moves: u32,
    entry: impl Fn(&Placement) -> Option<(Entry, bool)>,
) -> Option<WalkEnd> {
    let last_rows = class.rows().first_chunk::<3>();
    let mut is_broken = false;
    let end = walk.run(
        &class.without_first(last_rows.map_or(0, |rows| rows.len())),
        moves,
        #[inline(always)]
        |start| {
            let mut end = *len as usize;
            let mut append = |placement: Placement| {
                let Some((entry, is_kept)) = entry(&placement) else {
                    is_broken = true;
                    return;
                };
                // If one does not fit, all that share this start are refused below.
                if let Some(slot) = entries.get_mut(end) {
                    *slot = entry;
                }
                end += usize::from(is_kept);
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
    (!is_broken).then_some(end)
}

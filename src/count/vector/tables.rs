//! Matching a slab against one probe after another.
//!
//! The slab first becomes a table for each two of the probes' rows, so that a probe costs one
//! load and one AND for each two of its queens.

use core::array::from_fn;

use super::probes::{Probes, table_count};
use crate::count::MAX_SIZE;
use crate::count::class::{ClassRow, MAX_QUEENS};
use crate::simd::count::{Simd, TABLE_VECTORS, Tables, Words};

/// The most columns in a class.
const MAX_LINES: usize = MAX_SIZE / 2;
const _: () = assert!((MAX_QUEENS / 2 * MAX_LINES + MAX_QUEENS % 2) * MAX_LINES < TABLE_VECTORS);

/// A slab, ready to meet the runs of probes that the sieve has selected.
pub(super) struct Meeting<'a> {
    pub tables: &'a Tables,
    pub slab_labels: &'a [u32],
    pub probes: &'a Probes<'a>,
    pub selected: &'a [u32],
    /// The next slab's record, which is likely to be needed soon.
    pub upcoming: &'a [Words],
}

/// Asks the cache for a little more of the next record. Asking for all of it at once would stall.
#[inline(always)]
pub(super) fn prefetch_some(simd: impl Simd, upcoming: &mut &[Words]) {
    let some = upcoming.split_off(..upcoming.len().min(8)).unwrap_or_default();
    some.iter().for_each(|vector| simd.prefetch(vector, 0));
}

/// Makes a slab's tables for probes with these rows, and `lines` columns.
///
/// Entry `a + lines * b` of table t holds the placements that are not attacked from column a of
/// row 2t, nor from column b of row 2t + 1. A missing row has one column, and attacks nothing.
/// A vector of zeros comes before the first table.
#[inline(always)]
pub(super) fn build(
    simd: impl Simd,
    planes: &[Words],
    rows: &[ClassRow],
    lines: usize,
    tables: &mut Tables,
) -> Option<()> {
    let n = planes.len() / 2;
    let squares = |row: usize| {
        let (rising, falling, len) = match rows.get(row) {
            Some(row) => (row.rising.into(), n + usize::from(row.falling), lines),
            None => (2 * n, 2 * n, 1),
        };
        let from = |first: usize| planes.get(first..first + len);
        Some(from(rising)?.iter().zip(from(falling)?))
    };
    let (zeros, mut entries) = tables.split_first_mut()?;
    *zeros = [0; _];
    for table in 0..table_count(rows.len()) {
        // A fixed length lets the first row's squares stay in registers.
        let (mut firsts, mut first_row) = ([simd.load(&[0; _]); MAX_LINES], squares(2 * table)?);
        for first in &mut firsts {
            if let Some((rising, falling)) = first_row.next() {
                *first = simd.and(simd.load(rising), simd.load(falling));
            }
        }
        for (rising, falling) in squares(2 * table + 1)? {
            let second = simd.and(simd.load(rising), simd.load(falling));
            let line = entries.split_off_mut(..lines.max(1))?;
            for (column, &first) in firsts.iter().enumerate() {
                if let Some(entry) = line.get_mut(column) {
                    simd.store(simd.and(first, second), entry);
                }
            }
        }
    }
    Some(())
}

/// The slab's placements that share no diagonal with the probe's.
#[inline(always)]
pub(super) fn matches<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    tables: &Tables,
    probe: &[u32; WORDS],
) -> S::Vector {
    let offsets: [u16; COUNT] = from_fn(|table| match probe.as_chunks().0.get(table / 4) {
        Some(words) => (simd.load_chunk(words) >> (table % 4 * 16)) as u16,
        None => (probe[table / 2] >> (table % 2 * 16)) as u16,
    });
    let mut alive = simd.look_up(tables, offsets[0]);
    for &offset in &offsets[1..] {
        alive = simd.and(alive, simd.look_up(tables, offset));
    }
    alive
}

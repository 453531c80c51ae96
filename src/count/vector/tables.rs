//! Matching a slab against one list entry after another.
//!
//! The slab first becomes a table for each two of the list's rows, so that an entry costs one
//! load and one AND for each two of its queens.
//!
//! An entry meets many slabs, and decoding it costs more than matching it. So it becomes a
//! *probe*: 16 bits for its byte offset in each table, and in its last 16 bits its group.

use core::array::from_fn;

use super::simd::{CHUNKS, Simd, TABLE_VECTORS, Tables, WIDTH, Words, chunk};
use crate::count::class::Row;

/// For n = 28, five tables of 14² vectors and one of 14 leave room for `MAX_COLUMNS` more.
const MAX_COLUMNS: usize = 16;

pub(super) const TABLE_WORDS: usize = (TABLE_VECTORS + 1) * WIDTH;

/// The tables for a list with this many rows.
pub(super) fn table_count(rows: usize) -> usize {
    rows.div_ceil(2).max(1)
}

/// The words in a probe of this many tables.
pub(super) const fn probe_words(count: usize) -> usize {
    count / 2 + 1
}

/// Compiles an expression once for each number of tables, which it sees as the constant `COUNT`.
/// `WORDS` is then the length of a probe.
macro_rules! for_table_count {
    ($count:expr, $work:expr) => {
        for_table_count!($count, $work, 1 => 1, 2 => 2, 3 => 3, 4 => 4, 5 => 5, _ => 6)
    };
    ($count:expr, $work:expr, $($case:pat => $value:literal),*) => {
        match $count {
            $($case => {
                const COUNT: usize = $value;
                const WORDS: usize = $crate::count::vector::tables::probe_words(COUNT);
                $work
            })*
        }
    };
}
pub(super) use for_table_count;

/// Entry `a + columns * b` of table t becomes the placements that are left alone by queens in
/// column a of row 2t and column b of row 2t + 1. A missing row has one column, and no attacks.
#[inline(always)]
pub(super) fn build<S: Simd>(
    simd: S,
    planes: &[Words],
    rows: &[Row],
    columns: usize,
    tables: &mut Tables,
) -> Option<()> {
    let n = planes.len() / 2;
    let squares = |row: usize| {
        let (rising, falling, len) = match rows.get(row) {
            Some(row) => (row.rising.into(), n + usize::from(row.falling), columns),
            None => (2 * n, 2 * n, 1),
        };
        let from = |first: usize| planes.get(first..first + len);
        Some(from(rising)?.iter().zip(from(falling)?))
    };
    // The first row's own squares wait past the entries in use.
    let (mut entries, firsts) = tables.split_at_mut(TABLE_VECTORS - MAX_COLUMNS);
    for table in 0..table_count(rows.len()) {
        for (first, (rising, falling)) in firsts.iter_mut().zip(squares(2 * table)?) {
            simd.store(simd.and(simd.load(rising), simd.load(falling)), first);
        }
        for (rising, falling) in squares(2 * table + 1)? {
            let second = simd.and(simd.load(rising), simd.load(falling));
            let line = entries.split_off_mut(..columns.max(1))?;
            for (entry, first) in line.iter_mut().zip(&*firsts) {
                simd.store(simd.and(second, simd.load(first)), entry);
            }
        }
    }
    Some(())
}

/// The probe of a placement, from a nibble for each of its queens.
#[inline(always)]
pub(super) fn probe<const WORDS: usize>(queens: u64, group: usize, columns: u32) -> [u32; WORDS] {
    let columns = columns % MAX_COLUMNS as u32;
    // Each word serves two tables, one in either half.
    let mut probe = from_fn(|word| {
        let nibbles = (queens >> (16 * word)) as u32;
        let bytes = (nibbles & 0xff) | (nibbles & 0xff00) << 8;
        let starts = (2 * word as u32 * 0x0001_0001 + 0x0001_0000) * columns * columns;
        let indices = starts + (bytes & 0x000f_000f) + (bytes >> 4 & 0x000f_000f) * columns;
        indices.wrapping_mul(size_of::<Words>() as u32)
    });
    probe[WORDS - 1] = probe[WORDS - 1] & 0xffff | (group as u32) << 16;
    probe
}

#[inline(always)]
pub(super) fn group<const WORDS: usize>(probe: &[u32; WORDS]) -> usize {
    (probe[WORDS - 1] >> 16) as usize
}

#[inline(always)]
fn offset<const WORDS: usize>(probe: &[u32; WORDS], table: usize) -> u16 {
    (probe[table / 2] >> (table % 2 * 16)) as u16
}

/// The slab's placements that share no diagonal with the probe's.
#[inline(always)]
pub(super) fn matches<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    tables: &Tables,
    probe: &[u32; WORDS],
) -> S::Vector {
    let mut alive = simd.look_up(tables, offset(probe, 0));
    for table in 1..COUNT {
        alive = simd.and(alive, simd.look_up(tables, offset(probe, table)));
    }
    alive
}

/// One chunk of the vector that [`matches()`] gives.
#[inline(always)]
pub(super) fn matches_in_chunk<const COUNT: usize, const WORDS: usize>(
    tables: &Tables,
    probe: &[u32; WORDS],
    index: usize,
) -> u64 {
    let chunks = &tables.as_flattened().as_chunks().0[index % CHUNKS..];
    let part = |table| chunk(chunks[usize::from(offset(probe, table)) / size_of::<u64>()]);
    (0..COUNT).fold(u64::MAX, |alive, table| alive & part(table))
}

//! Matching a slab against one list entry after another.
//!
//! The slab first becomes a table for each two of the list's rows, so that an entry costs one
//! load and one AND for each two of its queens.

use super::backend::{Vector, WIDTH, Words};
use super::list::{self, Entry};
use crate::count::class::Row;

/// A byte indexes a table. The entries past that stagger the tables across the cache's sets.
pub(super) const TABLE_LEN: usize = 256 + 21;

pub(super) type Table = [Words; TABLE_LEN];

/// The tables for a list with this many rows.
pub(super) fn table_count(rows: usize) -> usize {
    rows.div_ceil(2).max(1)
}

/// Compiles a loop once for each usual number of tables, so that [`matches()`] is unrolled in it.
macro_rules! with_fixed_len {
    ($tables:ident, $work:expr) => {
        match $tables {
            $tables @ [_, _] => $work,
            $tables @ [_, _, _] => $work,
            $tables @ [_, _, _, _] => $work,
            $tables => $work,
        }
    };
}
pub(super) use with_fixed_len;

/// Entry `a + columns * b` of table t becomes the placements that are left alone by queens in
/// column a of row 2t and column b of row 2t + 1. A missing row has one column, and no attacks.
#[inline(always)]
pub(super) fn build<V: Vector>(
    planes: &[Words],
    rows: &[Row],
    columns: usize,
    tables: &mut [Table],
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
        // The first row's own squares wait past the entries in use.
        let (mut entries, firsts) = table.split_at_mut(TABLE_LEN - 16);
        for (first, (rising, falling)) in firsts.iter_mut().zip(squares(2 * index)) {
            V::load(rising).and(V::load(falling)).store(first);
        }
        for (rising, falling) in squares(2 * index + 1) {
            let second = V::load(rising).and(V::load(falling));
            let Some(line) = entries.split_off_mut(..columns.max(1)) else { break };
            for (entry, first) in line.iter_mut().zip(&*firsts) {
                second.and(V::load(first)).store(entry);
            }
        }
    }
}

/// The slab's placements that share no diagonal with `entry`.
#[inline(always)]
pub(super) fn matches<V: Vector>(tables: &[Table], entry: Entry) -> V {
    let mut columns = list::columns(entry);
    let mut alive = V::load(&[u32::MAX; WIDTH]);
    for table in tables {
        alive = alive.and(V::load(&table[usize::from(columns as u8)]));
        columns >>= 8;
    }
    alive
}

//! The placements of a set of even rows, as they are matched.
//!
//! An entry meets many slabs, and decoding it costs more than matching it. So it is decoded once,
//! into a *probe*: 16 bits for its offset in each of a slab's [`tables`](super::tables). Probes lie
//! in *runs* of a few, and runs in *buckets* of neighbouring groups.

use core::array::from_fn;
use core::ops::Range;

use super::entry::{self, Entry};
use super::sieve::{self, Signatures};
use crate::simd::count::Words;

/// The tables for a class with this many rows.
pub(super) fn table_count(rows: usize) -> usize {
    rows.div_ceil(2).max(1)
}

/// The words in a probe of this many tables.
pub(super) const fn probe_words(count: usize) -> usize {
    count.div_ceil(2)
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
                const WORDS: usize = $crate::count::vector::probes::probe_words(COUNT);
                $work
            })*
        }
    };
}
pub(super) use for_table_count;

/// The probes of one class.
pub(super) struct Probes<'a> {
    pub offsets: &'a mut [u32],
    /// Which sums a probe's matches go to. Lanes and hits each have their own form.
    pub labels: &'a mut [u32],
    pub signatures: &'a mut [Signatures],
    /// The probe at which each bucket ends.
    pub ends: &'a mut [u32],
}

/// Each run's probes, and its labels.
type Runs<'a, const RUN: usize, const WORDS: usize, const LABELS: usize> =
    (&'a [[[u32; WORDS]; RUN]], &'a [[u32; LABELS]]);

impl Probes<'_> {
    /// Writes the offsets and the signatures of these runs, for a class of this many rows and
    /// columns.
    #[inline(always)]
    pub(super) fn write<const RUN: usize>(
        &mut self,
        runs: &[[Entry; RUN]],
        [rows, lines]: [usize; 2],
    ) -> Option<()> {
        for (index, run) in runs.iter().enumerate() {
            sieve::note(self.signatures, index, entry::shared_signature(run))?;
        }
        let entries = runs.as_flattened();
        for_table_count!(table_count(rows), {
            let probes = self.offsets.as_chunks_mut::<WORDS>().0.get_mut(..entries.len())?;
            for (slot, entry) in probes.iter_mut().zip(entries) {
                *slot = probe(entry, lines as u32);
            }
        });
        Some(())
    }

    /// The indices of the runs in a range of buckets.
    #[inline(always)]
    pub(super) fn runs<const RUN: usize>(&self, buckets: Range<usize>) -> Option<Range<usize>> {
        let start = |bucket: usize| match bucket.checked_sub(1) {
            Some(before) => Some(*self.ends.get(before)? as usize / RUN),
            None => Some(0),
        };
        Some(start(buckets.start)?..start(buckets.end)?)
    }

    /// The probes and the labels, run by run. The two slices are equally long, so that
    /// one check of an index serves both.
    #[inline(always)]
    pub(super) fn by_run<const RUN: usize, const WORDS: usize, const LABELS: usize>(
        &self,
    ) -> Option<Runs<'_, RUN, WORDS, LABELS>> {
        let runs = *self.ends.last()? as usize / RUN;
        Some((
            self.offsets.as_chunks().0.as_chunks().0.get(..runs)?,
            self.labels.as_chunks().0.get(..runs)?,
        ))
    }
}

/// The probe of an entry, in a class with this many columns. All the offsets of padding are
/// 0, where a vector of zeros comes before the tables.
#[inline(always)]
fn probe<const WORDS: usize>(entry: &Entry, lines: u32) -> [u32; WORDS] {
    // Each word serves two tables, one in either half.
    const BOTH: u32 = 0x0001_0001;
    let lines = lines % 16;
    from_fn(|word| {
        let nibbles = (entry::queens(entry) >> (16 * word)) as u32;
        let bytes = (nibbles & 0xff) | (nibbles & 0xff00) << 8;
        let starts = BOTH + (2 * word as u32 * BOTH + 0x0001_0000) * lines * lines;
        let indices = starts + (bytes & (15 * BOTH)) + (bytes >> 4 & (15 * BOTH)) * lines;
        if entry::is_padding(entry) { 0 } else { indices.wrapping_mul(size_of::<Words>() as u32) }
    })
}

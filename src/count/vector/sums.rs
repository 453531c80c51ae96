//! The counts of a panel's terms, for one colour: its *sums*.
//!
//! Each set of odd rows has a table, with a row for each group of the colour's slabs and a column
//! for each group of its probes. A table is stored as *strips*, which are one vector wide.

use core::array::from_fn;

use crate::simd::count::{Simd, WIDTH, Words, chunk};

/// The sizes of the tables, and where their parts lie.
#[derive(Clone, Copy)]
pub(super) struct SumsShape {
    sets: usize,
    strips: usize,
    /// The vectors in a strip. It is odd, so that the parts of a row fall in different cache sets.
    height: usize,
}

impl SumsShape {
    pub(super) fn new(groups: usize, sets: usize) -> Self {
        let strips = groups.div_ceil(WIDTH);
        Self { sets, strips, height: strips * WIDTH + 1 }
    }

    /// The columns of one table.
    pub(super) fn width(self) -> usize {
        self.strips * WIDTH
    }

    /// The columns of all the tables, which are numbered in turn.
    pub(super) fn columns(self) -> usize {
        self.sets * self.width()
    }

    pub(super) fn words(self) -> usize {
        self.columns() * self.height
    }

    /// The vector at which a strip of a set's table starts.
    #[inline(always)]
    pub(super) fn start(self, set: usize, strip: usize) -> usize {
        (set * self.strips + strip) * self.height
    }

    /// The word of a column's first row.
    #[inline(always)]
    pub(super) fn top_of(self, column: u32) -> u32 {
        let (strip, word) = (column / WIDTH as u32, column % WIDTH as u32);
        strip.wrapping_mul((self.height * WIDTH) as u32).wrapping_add(word)
    }

    /// Clears this much of the first tables, in whole squares of `WIDTH`.
    pub(super) fn clear(
        self,
        sums: &mut [Words],
        sets: usize,
        [rows, columns]: [usize; 2],
    ) -> Option<()> {
        for set in 0..sets {
            for strip in 0..columns.div_ceil(WIDTH) {
                let strip = sums.get_mut(self.start(set, strip)..)?;
                strip.get_mut(..rows.next_multiple_of(WIDTH))?.as_flattened_mut().fill(0);
            }
        }
        Some(())
    }
}

/// The groups along one side of a table, and the ties that lower the weights of their terms.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    /// The ties that each group has with its own mirror image.
    pub own_ties: &'a [u32],
    /// The groups from this one on tie with the odd rows too.
    pub first_tied: u32,
    /// Those from this one on are dropped.
    pub kept: usize,
}

impl Side<'_> {
    #[inline(always)]
    fn ties(self, group: u32, own: u32) -> u32 {
        own.wrapping_add((group >= self.first_tied).into())
    }
}

/// Multiplies each count in a set's table by its term's weight, which `weights` has by the ties
/// of its two groups. With at most 7 queens in a class, the most is 24 × 7!², which fits.
#[inline(always)]
pub(super) fn weigh(
    simd: impl Simd,
    sums: &mut [Words],
    shape: SumsShape,
    set: usize,
    [rows, columns]: [Side<'_>; 2],
    weights: [u8; 4],
) -> Option<()> {
    let weights = u32::from_le_bytes(weights);
    let own_ties = columns.own_ties.as_chunks::<WIDTH>().0;
    for (strip, own_ties) in own_ties.get(..columns.kept.div_ceil(WIDTH))?.iter().enumerate() {
        let by_column: Words = from_fn(|word| {
            let ties = columns.ties((strip * WIDTH + word) as u32, own_ties[word]);
            weights.wrapping_shr(ties.wrapping_mul(8))
        });
        let by_row_ties: [Words; 4] =
            from_fn(|ties| from_fn(|word| by_column[word] >> (8 * ties) & 0xff));
        let strip = sums.get_mut(shape.start(set, strip)..)?.get_mut(..rows.kept)?;
        for (row, (sum, &own)) in strip.iter_mut().zip(rows.own_ties).enumerate() {
            let factors = simd.load(&by_row_ties[rows.ties(row as u32, own) as usize % 4]);
            simd.store(simd.multiply(simd.load(sum), factors), sum);
        }
    }
    Some(())
}

/// The sum over a set's terms of the weighted minor count times the major count.
///
/// One table's rows are the other's columns, so the minor one is transposed, a square at a time.
#[inline(always)]
pub(super) fn multiply(
    simd: impl Simd,
    [minor, major]: [&[Words]; 2],
    shape: SumsShape,
    set: usize,
    [minor_rows, major_rows]: [usize; 2],
) -> Option<u64> {
    let mut totals = [0u64; WIDTH / 2];
    for down in 0..minor_rows.div_ceil(WIDTH) {
        for across in 0..major_rows.div_ceil(WIDTH) {
            let minor = minor.get(shape.start(set, across) + WIDTH * down..)?.first_chunk()?;
            let major =
                major.get(shape.start(set, down) + WIDTH * across..)?.first_chunk::<WIDTH>()?;
            for (quarter, major) in major.as_chunks::<4>().0.iter().enumerate() {
                for (column, major) in simd.four_columns(minor, quarter).into_iter().zip(major) {
                    let minor = simd.words(column);
                    for (at, total) in totals.iter_mut().enumerate() {
                        let [a, b] =
                            [&minor, major].map(|words| chunk([words[2 * at], words[2 * at + 1]]));
                        let (low, high) =
                            ((a & 0xffff_ffff) * (b & 0xffff_ffff), (a >> 32) * (b >> 32));
                        *total = total.wrapping_add(low.wrapping_add(high));
                    }
                }
            }
        }
    }
    Some(totals.into_iter().fold(0, u64::wrapping_add))
}

//! Reading a vector of solutions at once, with AVX-512.
//!
//! Neighbouring solutions have neighbouring ancestors, so a few loads and permutations fetch a link
//! for each. Their queens are gathered in *planes*: a lane of plane p has a bit for each row, which
//! is bit p of that row's column. In the end the planes are interleaved into a byte for each row.

use core::arch::x86_64::__m512i;
use core::ops::Range;

use super::levels::{ALLOWED, Levels, ROW};
use super::take::{Batch, Reader};
use crate::bits::row::bit;
use crate::simd::Generation;
use crate::simd::list::{BackEnd, Lane, Lanes};

/// For each plane, the columns that have its bit. 16-bit lanes need only four planes.
const COLUMNS_OF_PLANE: [usize; 5] =
    [0xAAAA_AAAA, 0xCCCC_CCCC, 0xF0F0_F0F0, 0xFF00_FF00, 0xFFFF_0000];

type Planes = [__m512i; COLUMNS_OF_PLANE.len()];

impl<L: Lane, C: Generation> Reader for BackEnd<L, C> {
    #[inline(always)]
    fn read<const WIDTH: usize, const SIDES: usize>(
        self,
        levels: &Levels<'_, L>,
        mut solutions: Range<usize>,
        batch: &mut Batch<WIDTH, SIDES>,
    ) -> Option<()> {
        let mut first = 0;
        while !solutions.is_empty() {
            let count = solutions.len().min(Self::COUNT);
            let sides = self.trace::<SIDES>(levels, solutions.start, count)?;
            for (planes, boards) in sides.iter().zip(&mut *batch) {
                let boards = boards.get_mut(first..first + Self::COUNT)?;
                self.interleave(&planes[..Self::PLANES], boards.as_flattened_mut());
            }
            (first, solutions.start) = (first + count, solutions.start + count);
        }
        Some(())
    }
}

impl<L: Lane, C: Generation> BackEnd<L, C> {
    const PLANES: usize = L::BITS.ilog2() as usize;

    /// The planes of up to a vector of solutions from `first` on, and those of their transposes.
    #[inline(always)]
    fn trace<const SIDES: usize>(
        self,
        levels: &Levels<'_, L>,
        mut first: usize,
        count: usize,
    ) -> Option<[Planes; SIDES]> {
        let mut sides = [[self.each(0); _]; SIDES];
        for level in &*levels.fixed {
            self.add_queens(&mut sides, level[ROW] as usize, self.splat(level[ALLOWED]));
        }
        let (row, open) = levels.last_queens()?;
        self.add_queens(&mut sides, row, self.load(open.get(first..)?)?);

        let lanes: [L; 32] = core::array::from_fn(|lane| L::truncate(lane as u32));
        let mut indices = self.add(self.load(&lanes)?, self.each(first));
        let mut last = first + count - 1;
        for (row, links) in levels.links_upward() {
            let own = self.gather(links, indices, first, last)?;
            self.add_queens(&mut sides, row, self.queens(own));
            indices = self.boards(own, 0);
            first = (*links.get(first)?).into() as usize / L::BITS;
            last = (*links.get(last)?).into() as usize / L::BITS;
        }
        Some(sides)
    }

    /// The entry of `links` at each index from `first` to `last`, and junk for any other index.
    #[inline(always)]
    fn gather(self, links: &[L], at: __m512i, mut first: usize, last: usize) -> Option<__m512i> {
        let mut offsets = self.add(at, self.each(first.wrapping_neg()));
        let mut gathered = self.window(links.get(first..)?, offsets)?;
        while first + 2 * Self::COUNT <= last {
            first += 2 * Self::COUNT;
            offsets = self.add(offsets, self.each((2 * Self::COUNT).wrapping_neg()));
            let is_negative = self.and(offsets, self.each(1 << (L::BITS - 1)));
            let later = self.window(links.get(first..)?, offsets)?;
            gathered = self.choose(is_negative, gathered, later);
        }
        Some(gathered)
    }

    /// Adds a queen in this row to each board, given as the bit of its column.
    #[inline(always)]
    fn add_queens(self, sides: &mut [Planes], row: usize, queens: __m512i) {
        let row_bit = self.each(bit(row) as usize);
        for (plane, &columns) in COLUMNS_OF_PLANE[..Self::PLANES].iter().enumerate() {
            let (has_bit, board) = (self.and(queens, self.each(columns)), sides[0][plane]);
            sides[0][plane] = self.choose(has_bit, self.add(board, row_bit), board);
            // In the transpose, the queen's column is the row, and `row` is the column.
            if let Some(transposed) = sides.get_mut(1) {
                let all_if_set = self.splat((row as u64 >> plane & 1).wrapping_neg());
                transposed[plane] = self.or(transposed[plane], self.and(queens, all_if_set));
            }
        }
    }
}

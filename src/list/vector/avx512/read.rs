//! Reading a vector of solutions at once.
//!
//! Neighbouring solutions have neighbouring ancestors, so a few loads and permutations fetch a link
//! for each. Their queens are gathered in *planes*: a lane of plane p has a bit for each row, which
//! is bit p of that row's column. A plane is then the mask that adds 2ᵖ to the boards' bytes.

use core::arch::x86_64::*;
use core::ops::Range;

use super::{Avx512, Generation};
use crate::bits::row::bit;
use crate::list::vector::lanes::{Lane, Lanes, by_width};
use crate::list::vector::levels::Levels;
use crate::list::vector::take::{Batch, Reader};

/// For each plane, the columns that have its bit. Narrow lanes need only four.
const COLUMNS_OF_PLANE: [u32; 5] =
    [0xAAAA_AAAA, 0xCCCC_CCCC, 0xF0F0_F0F0, 0xFF00_FF00, 0xFFFF_0000];

type Planes = [__m512i; COLUMNS_OF_PLANE.len()];

impl<L: Lane, C: Generation> Reader for Avx512<L, C> {
    /// `WIDTH` is the bits in a lane.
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
                self.write_planes(
                    planes,
                    boards.get_mut(first..first + Self::COUNT)?.as_flattened_mut(),
                );
            }
            (first, solutions.start) = (first + count, solutions.start + count);
        }
        Some(())
    }
}

impl<L: Lane, C: Generation> Avx512<L, C> {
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
            self.add_queens(&mut sides, level.row as usize, self.splat(level.allowed));
        }
        let (row, open) = levels.last_queens()?;
        self.add_queens(&mut sides, row, self.load(open.get(first..)?)?);

        let lanes: [L; 32] = core::array::from_fn(|lane| L::truncate(lane as u32));
        let mut indices = self.add(self.load(&lanes)?, self.each(first));
        let mut last = first + count - 1;
        for (row, links) in levels.links_upward() {
            let own = self.gather(links, indices, first, last)?;
            self.add_queens(&mut sides, row, self.queens(own));
            indices = self.leftward(own, self.each(Self::PLANES));
            first = (*links.get(first)?).into() as usize / L::BITS;
            last = (*links.get(last)?).into() as usize / L::BITS;
        }
        Some(sides)
    }

    /// The entry of `links` at each index from `first` to `last`. Any other index gets any.
    #[inline(always)]
    fn gather(
        self,
        links: &[L],
        indices: __m512i,
        mut first: usize,
        last: usize,
    ) -> Option<__m512i> {
        let mut offsets = self.add(indices, self.each(first.wrapping_neg()));
        let mut gathered = self.window(links.get(first..)?, offsets)?;
        while first + 2 * Self::COUNT <= last {
            first += 2 * Self::COUNT;
            offsets = self.add(offsets, self.each((2 * Self::COUNT).wrapping_neg()));
            let later = self.window(links.get(first..)?, offsets)?;
            let is_earlier = self.nonzero(self.and(offsets, self.each(1 << (L::BITS - 1))));
            gathered = by_width!(
                _mm512_mask_mov_epi16 | _mm512_mask_mov_epi32(later, is_earlier, gathered)
            );
        }
        Some(gathered)
    }

    /// The entry at each offset, among the first two vectors of `links`.
    #[inline(always)]
    fn window(self, links: &[L], offsets: __m512i) -> Option<__m512i> {
        let (low, high) = links.get(..2 * Self::COUNT)?.split_at(Self::COUNT);
        let (low, high) = (self.load(low)?, self.load(high)?);
        Some(by_width!(_mm512_permutex2var_epi16 | _mm512_permutex2var_epi32(low, offsets, high)))
    }

    /// Adds a queen in this row to each board, given as the bit of its column.
    #[inline(always)]
    fn add_queens<const SIDES: usize>(
        self,
        sides: &mut [Planes; SIDES],
        row: usize,
        queens: __m512i,
    ) {
        let own_bit = self.each(bit(row) as usize);
        for plane in 0..Self::PLANES {
            let has_bit =
                self.nonzero(self.and(queens, self.each(COLUMNS_OF_PLANE[plane] as usize)));
            let board = sides[0][plane];
            sides[0][plane] = by_width!(
                _mm512_mask_add_epi16 | _mm512_mask_add_epi32(board, has_bit, board, own_bit)
            );
            // In the transpose, the row is the column and the queen's bit is that of its row.
            if let Some(transposed) = sides.get_mut(1) {
                let all_if_set = self.splat((row as u64 >> plane & 1).wrapping_neg());
                transposed[plane] = self.or(transposed[plane], self.and(queens, all_if_set));
            }
        }
    }

    /// Writes a byte for each bit of a plane: 512 in all.
    #[inline(always)]
    fn write_planes(self, planes: &Planes, boards: &mut [u8]) {
        // SAFETY: `self` proves AVX-512, any bytes are valid words, and each store is as long as
        // its chunk.
        unsafe {
            // Masks load cheaply from memory, but not from the lanes of a register.
            let planes: &[[u64; 8]; 5] =
                &*core::ptr::from_ref(core::hint::black_box(planes)).cast();
            for (word, chunk) in (0..8).zip(boards.as_chunks_mut::<64>().0) {
                let mut columns = _mm512_setzero_si512();
                for (plane, words) in planes[..Self::PLANES].iter().enumerate() {
                    columns = _mm512_mask_add_epi8(
                        columns,
                        words[word],
                        columns,
                        _mm512_set1_epi8(1 << plane),
                    );
                }
                _mm512_storeu_si512(chunk.as_mut_ptr().cast(), columns);
            }
        }
    }
}

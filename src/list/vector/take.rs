//! Reading solutions out of the levels, by following each one's links up.

use core::array::from_fn;
use core::ops::Range;

use super::lanes::{Lane, Lanes};
use super::levels::Levels;
use crate::list::held::copy;
use crate::list::images::{self, Images, Padded};

/// The most solutions that are read at a time.
pub(super) const BATCH: usize = 32;

/// Following a link waits for a load, so this many solutions are followed side by side.
const TOGETHER: usize = 8;

/// Some solutions, each padded to `WIDTH` rows. If `SIDES` is 2, their transposes follow: those are
/// cheapest to make while the queens come one by one. Only the low bits of each byte count.
pub(super) type Batch<const WIDTH: usize, const SIDES: usize> = [[[u8; WIDTH]; BATCH]; SIDES];

/// How a back end reads solutions. Most have no quicker way than one queen at a time.
pub(super) trait Reader: Lanes {
    /// Starts `batch` with these boards of the last level, which are solutions: each has a single
    /// free column. There are from 1 to [`BATCH`] of them.
    #[inline(always)]
    fn read<const WIDTH: usize, const SIDES: usize>(
        self,
        levels: &Levels<'_, Self::Lane>,
        solutions: Range<usize>,
        batch: &mut Batch<WIDTH, SIDES>,
    ) -> Option<()> {
        let mut fixed = [[0; WIDTH]; 2];
        for level in &*levels.fixed {
            let (row, column) = (level.row as usize, level.allowed.trailing_zeros() as usize);
            (fixed[0][row % WIDTH], fixed[1][column % WIDTH]) = (column as u8, row as u8);
        }
        batch.iter_mut().zip(fixed).for_each(|(boards, fixed)| *boards = [fixed; BATCH]);
        let mut first = 0;
        while first < solutions.len().min(BATCH) {
            let index = |board| solutions.start.wrapping_add(first + board).min(solutions.end - 1);
            follow_links(levels, from_fn(index), batch, first)?;
            first += TOGETHER;
        }
        Some(())
    }
}

/// Fills `groups` with the next solutions, each followed by its images.
#[inline(always)]
pub(super) fn take<V: Reader>(
    v: V,
    levels: &mut Levels<'_, V::Lane>,
    images: Images,
    groups: &mut [u8],
) -> Option<()> {
    // A `const` condition spares the compiler the other width.
    if const { V::Lane::BITS == 16 } {
        match images.count() {
            1 => take_as::<V, 16, 1>(v, levels, images, groups),
            _ => take_as::<V, 16, 2>(v, levels, images, groups),
        }
    } else {
        match images.count() {
            1 => take_as::<V, 32, 1>(v, levels, images, groups),
            _ => take_as::<V, 32, 2>(v, levels, images, groups),
        }
    }
}

#[inline(always)]
fn take_as<V: Reader, const WIDTH: usize, const SIDES: usize>(
    v: V,
    levels: &mut Levels<'_, V::Lane>,
    images: Images,
    mut groups: &mut [u8],
) -> Option<()> {
    let (n, size) = (levels.n, (levels.n * images.count()).max(1));
    // The first array is a margin, so that every board has bytes before it.
    let mut arrays = [[[0; WIDTH]; BATCH]; 3];
    let mut left = groups.len() / size;
    while left > 0 {
        let count = left.min(BATCH);
        let done = &mut levels.searched.last_mut()?.done;
        let solutions = *done as usize..(*done as usize).checked_add(count)?;
        *done = solutions.end as u64;
        v.read::<WIDTH, SIDES>(levels, solutions, arrays[1..].first_chunk_mut()?)?;
        let bytes = arrays.as_flattened().as_flattened();
        for board in BATCH..BATCH + count {
            let padded =
                |side: usize| Padded::<WIDTH>::at(bytes, (board + side * BATCH) * WIDTH, n);
            let (solution, transpose) = (padded(0)?, padded(SIDES - 1)?);
            let images = if SIDES > 1 { images } else { Images::NONE };
            let most_boards = if SIDES > 1 { images::MOST } else { 1 };
            match groups.get_mut(..most_boards * WIDTH) {
                Some(room) => images.write(n, &solution, &transpose, room)?,
                // The padding of the last boards would spill.
                None => {
                    let mut room = [[0; WIDTH]; images::MOST];
                    images.write(n, &solution, &transpose, room.as_flattened_mut())?;
                    copy(room.as_flattened(), groups);
                }
            }
            groups = groups.get_mut(size..)?;
        }
        left -= count;
    }
    Some(())
}

/// Adds the searched queens of the solutions with these indices to `batch`, from board `first` on.
#[inline(always)]
fn follow_links<L: Lane, const WIDTH: usize, const SIDES: usize>(
    levels: &Levels<'_, L>,
    mut indices: [usize; TOGETHER],
    batch: &mut Batch<WIDTH, SIDES>,
    first: usize,
) -> Option<()> {
    let first = first.min(BATCH - TOGETHER);
    let mut put = |board: usize, row: usize, column: usize| {
        batch[0][first + board][row % WIDTH] = column as u8;
        if let Some(transposes) = batch.get_mut(1) {
            transposes[first + board][column % WIDTH] = row as u8;
        }
    };
    let (row, open) = levels.last_queens()?;
    for (board, &index) in indices.iter().enumerate() {
        put(board, row, (*open.get(index)?).into().trailing_zeros() as usize);
    }
    for (row, links) in levels.links_upward() {
        for (board, index) in indices.iter_mut().enumerate() {
            let link = (*links.get(*index)?).into() as usize;
            put(board, row, link);
            *index = link / L::BITS;
        }
    }
    Some(())
}

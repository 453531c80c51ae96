//! Reading solutions out of the levels, by following each one's links up, and making their images.

use core::array::from_fn;
use core::ops::Range;

use super::Solution;
use super::levels::{ALLOWED, Levels, ROW};
use crate::simd;
use crate::simd::list::{BackEnd, Lane, Lanes};
use crate::slot::Slot;

/// The boards in a whole *group*: a solution, and its turned and flipped copies.
pub(crate) const MOST_IMAGES: usize = 8;

/// The most solutions that are read at a time.
const BATCH: usize = 32;

/// Following a link waits for a load, so this many solutions are followed side by side.
const TOGETHER: usize = 8;

/// Some solutions, each padded to `WIDTH` rows, which is the bits in a lane. A byte holds a column
/// modulo `WIDTH`. If `SIDES` is 2 their transposes follow, which are cheapest to make on the way.
pub(super) type Batch<const WIDTH: usize, const SIDES: usize> = [[[u8; WIDTH]; BATCH]; SIDES];

/// How a back end reads solutions. Most have no quicker way than one queen at a time.
pub(super) trait Reader: Lanes {
    /// Writes 1 to [`BATCH`] boards of the last level to the start of `batch`. Those are solutions,
    /// since each has just one open square.
    #[inline(always)]
    fn read<const WIDTH: usize, const SIDES: usize>(
        self,
        levels: &Levels<'_, Self::Lane>,
        solutions: Range<usize>,
        batch: &mut Batch<WIDTH, SIDES>,
    ) -> Option<()> {
        let mut fixed = [[0; WIDTH]; 2];
        for level in &*levels.fixed {
            let (row, column) = (level[ROW] as usize, level[ALLOWED].trailing_zeros() as usize);
            (fixed[0][row % WIDTH], fixed[1][column % WIDTH]) = (column as u8, row as u8);
        }
        batch.iter_mut().zip(fixed).for_each(|(boards, fixed)| *boards = [fixed; BATCH]);
        for round in 0..solutions.len().min(BATCH).div_ceil(TOGETHER) {
            // The limit changes nothing, but lets the compiler prove that no index is too large.
            let first = (round * TOGETHER).min(BATCH - TOGETHER);
            let mut put = |board: usize, row: usize, column: usize| {
                batch[0][first + board][row % WIDTH] = column as u8;
                if let Some(transposes) = batch.get_mut(1) {
                    transposes[first + board][column % WIDTH] = row as u8;
                }
            };
            let index = |board| solutions.start.wrapping_add(first + board).min(solutions.end - 1);
            let mut indices: [usize; TOGETHER] = from_fn(index);
            let (row, open) = levels.last_queens()?;
            for (board, &index) in indices.iter().enumerate() {
                put(board, row, (*open.get(index)?).into().trailing_zeros() as usize);
            }
            for (row, links) in levels.links_upward() {
                for (board, index) in indices.iter_mut().enumerate() {
                    let link = (*links.get(*index)?).into() as usize;
                    put(board, row, link);
                    *index = link / Self::Lane::BITS;
                }
            }
        }
        Some(())
    }
}

impl<L: Lane> Reader for BackEnd<L, simd::Portable> {}
#[cfg(x86_vectors)]
impl<L: Lane> Reader for BackEnd<L, simd::Avx2> {}
#[cfg(neon_vectors)]
impl Reader for simd::Neon {}

/// Fills `groups` with the groups of the next solutions. Each has `images` boards. Returns the last
/// of the solutions.
#[inline(always)]
pub(super) fn take<V: Reader, S: Slot<u8>, const WIDTH: usize, const SIDES: usize>(
    v: V,
    levels: &mut Levels<'_, V::Lane>,
    images: usize,
    mut groups: &mut [S],
) -> Option<Solution> {
    let n = levels.n.clamp(1, WIDTH);
    // The first array is a margin, so that every board has bytes before it.
    let mut arrays = [[[0; WIDTH]; BATCH]; 3];
    let mut left = groups.len() / (n * images).max(1);
    let mut count = 0;
    while left > 0 {
        count = left.min(BATCH);
        let solutions = levels.pass(count)?;
        v.read::<WIDTH, SIDES>(levels, solutions, arrays[1..].first_chunk_mut()?)?;
        let bytes = arrays.as_flattened().as_flattened();
        for board in BATCH..BATCH + count {
            let starts = [board * WIDTH, (board + BATCH) * WIDTH];
            match groups.get_mut(..if SIDES > 1 { MOST_IMAGES * WIDTH } else { WIDTH }) {
                Some(room) => write_group::<WIDTH>(n, images, bytes, starts, room)?,
                // The padding of the last boards would spill past the buffer.
                None => {
                    let mut room = [[0; WIDTH]; MOST_IMAGES];
                    write_group::<WIDTH>(n, images, bytes, starts, room.as_flattened_mut())?;
                    groups.iter_mut().zip(room.as_flattened()).for_each(|(to, from)| to.set(*from));
                }
            }
            groups = groups.get_mut(n * images..)?;
        }
        left -= count;
    }
    let last = arrays[1].get(count.checked_sub(1)?)?;
    Some(from_fn(|row| last[row % WIDTH] % WIDTH as u8))
}

/// Writes the first `images` of a solution's group to `room`, n bytes apart. The solution and its
/// transpose start at these places in `bytes`. Each board is moved as one vector of `WIDTH` bytes,
/// whose padding the next board overwrites.
#[inline(always)]
fn write_group<const WIDTH: usize>(
    n: usize,
    images: usize,
    bytes: &[u8],
    [solution, transpose]: [usize; 2],
    room: &mut [impl Slot<u8>],
) -> Option<()> {
    let downward = |start: usize| {
        let starting: &[u8; WIDTH] = bytes.get(start..)?.first_chunk()?;
        Some(from_fn(|row| starting[row] % WIDTH as u8))
    };
    let upward = |start: usize| {
        let ending: &[u8; WIDTH] = bytes.get(..start + n)?.last_chunk()?;
        Some(from_fn(|row| ending[WIDTH - 1 - row] % WIDTH as u8))
    };
    let mirrored = |board: [u8; WIDTH]| from_fn(|row| (n as u8 - 1).wrapping_sub(board[row]));
    let mut put = |image: usize, board: [u8; WIDTH]| {
        let room = room.get_mut(image * n..)?.first_chunk_mut::<WIDTH>()?;
        room.iter_mut().zip(board).for_each(|(slot, column)| slot.set(column));
        Some(())
    };
    let (first, second) = (downward(solution)?, downward(transpose)?);
    put(0, first)?;
    if images >= 2 {
        put(1, second)?;
    }
    if images >= 4 {
        put(2, mirrored(first))?;
        put(3, mirrored(second))?;
    }
    if images == MOST_IMAGES {
        let (first, second) = (upward(solution)?, upward(transpose)?);
        put(4, first)?;
        put(5, second)?;
        put(6, mirrored(first))?;
        put(7, mirrored(second))?;
    }
    Some(())
}

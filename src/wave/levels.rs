//! The arrays of partial boards, as they lie in the workspace.

use core::ops::Range;

use super::route::{Direction, Route};
use crate::bits::row::whole;
use crate::simd::list::Lane;

/// The most boards in a level. Two levels should fit the L1 cache, and a link must fit 15 bits.
const MOST_BOARDS: usize = 1280;

/// The fields of a board besides its diagonals.
const PLAIN_FIELDS: usize = 3;

/// What the search keeps of one row, as words of the workspace. The constants below index them.
pub(super) type Level = [u64; 6];
pub(super) const ROW: usize = 0;
/// The row's mask. This and the next two are [repeated](Lane::repeat) for each lane.
pub(super) const ALLOWED: usize = 1;
/// How far the row is from the one before it on its own front, and from that of the level above.
pub(super) const FROM_FRONT: usize = 2;
pub(super) const FROM_PARENT: usize = 3;
/// The number of the level's boards, and of those that have been expanded or taken.
pub(super) const STORED: usize = 4;
pub(super) const DONE: usize = 5;

/// The partial boards that reach one level, field by field.
pub(super) struct Boards<'a, L, const FRONTS: usize> {
    /// The square of the level above that each board came from.
    pub links: &'a mut [L],
    /// The squares of this level's row to try. None of these masks is empty.
    pub open: &'a mut [L],
    /// The columns that are taken.
    pub columns: &'a mut [L],
    /// The attacks along each kind of diagonal on the latest row of each front, this level's first.
    pub diagonals: [[&'a mut [L]; 2]; FRONTS],
}

impl<'a, L, const FRONTS: usize> Boards<'a, L, FRONTS> {
    #[inline(always)]
    fn new(mut lanes: &'a mut [L], capacity: usize) -> Option<Self> {
        let mut next = || lanes.split_off_mut(..capacity);
        let (links, open, columns) = (next()?, next()?, next()?);
        let mut diagonals: [[&mut [L]; 2]; FRONTS] = core::array::from_fn(|_| Default::default());
        for front in &mut diagonals {
            *front = [next()?, next()?];
        }
        Some(Self { links, open, columns, diagonals })
    }
}

pub(super) struct Levels<'a, L> {
    pub n: usize,
    /// The level being expanded. Those below the next one are empty.
    pub current: &'a mut u64,
    /// The levels that have an array, and the rest, whose queen is fixed.
    pub searched: &'a mut [Level],
    pub fixed: &'a mut [Level],
    /// The lanes in each field, and the fields in each level.
    pub capacity: usize,
    fields: usize,
    lanes: &'a mut [L],
}

impl<'a, L: Lane> Levels<'a, L> {
    /// The words are the current level, the depth, the capacity, each [`Level`], and then the arrays.
    #[inline(always)]
    pub fn new(n: usize, direction: Direction, words: &'a mut [u64]) -> Option<Self> {
        let [current, depth, capacity, words @ ..] = words else { return None };
        let (levels, words) = words.split_at_mut_checked(n * size_of::<Level>() / 8)?;
        let (searched, fixed) = levels.as_chunks_mut().0.split_at_mut_checked(*depth as usize)?;
        let (fields, lanes) = (PLAIN_FIELDS + 2 * direction as usize, L::view(words));
        let capacity = (*capacity as usize).min(MOST_BOARDS);
        Some(Self { n, current, searched, fixed, capacity, fields, lanes })
    }

    /// Starts from the board with just the fixed queens. No mask may be empty, or hold a square
    /// that one of those attacks.
    pub fn start(masks: &[u32], direction: Direction, words: &mut [u64]) -> Option<()> {
        let (n, route) = (masks.len(), Route::new(masks.iter().copied(), direction)?);
        *words.first_chunk_mut()? = [0, route.depth as u64];
        let Levels { lanes, fields, .. } = Levels::<L>::new(n, direction, words)?;
        // It is kept, so that the arrays stay in place if a later call brings more words.
        let capacity = (lanes.len() as u32).checked_div((route.depth * fields) as u32)?;
        *words.get_mut(2)? = capacity.into();
        let levels = Levels::<L>::new(n, direction, words)?;
        let all = levels.searched.iter_mut().chain(levels.fixed.iter_mut());
        for (index, (level, &row)) in all.zip(&route.rows).enumerate() {
            let distance = |back: usize| {
                let earlier = route.rows.get(index.wrapping_sub(back));
                L::repeat(earlier.map_or(0, |earlier| earlier.abs_diff(row).into()))
            };
            level[ROW] = row.into();
            level[ALLOWED] = L::repeat(masks.get(usize::from(row))? & whole(n));
            (level[FROM_FRONT], level[FROM_PARENT]) = (distance(direction as usize), distance(1));
            (level[STORED], level[DONE]) = ((index == 0).into(), 0);
        }
        let open = levels.searched.first()?[ALLOWED];
        let columns = levels.fixed.iter().fold(0, |columns, level| columns | level[ALLOWED]);
        for (field, value) in (0..levels.fields).zip([0, open, columns, 0, 0, 0, 0]) {
            *levels.lanes.get_mut(field * levels.capacity)? = L::truncate(value as u32);
        }
        Some(())
    }

    /// Moves past this many solutions, and gives their indices in the last level.
    #[inline(always)]
    pub fn pass(&mut self, solutions: usize) -> Option<Range<usize>> {
        let done = &mut self.searched.last_mut()?[DONE];
        let passed = *done as usize..(*done as usize).checked_add(solutions)?;
        *done = passed.end as u64;
        Some(passed)
    }

    /// The row of the last searched level, and its boards' one open square each.
    ///
    /// Here and below, the slice goes on past the field, so that a vector can be loaded at its end.
    #[inline(always)]
    pub fn last_queens(&self) -> Option<(usize, &[L])> {
        let (last, above) = self.searched.split_last()?;
        let open = self.lanes.get((above.len() * self.fields + 1) * self.capacity..)?;
        Some((last[ROW] as usize, open))
    }

    /// From the last level up to the second: the row above it, and its boards' links into that row.
    #[inline(always)]
    pub fn links_upward(&self) -> impl Iterator<Item = (usize, &[L])> {
        let (size, mut above) = (self.fields * self.capacity, &*self.searched);
        above.split_off_last();
        let mut start = self.searched.len() * size;
        core::iter::from_fn(move || {
            start = start.wrapping_sub(size);
            let row = above.split_off_last()?[ROW] as usize;
            Some((row, self.lanes.get(start..).unwrap_or_default()))
        })
    }

    /// The boards of a level and of the next, and the searched levels from that one on.
    #[inline(always)]
    pub fn neighbours<const FRONTS: usize>(
        &mut self,
        level: usize,
    ) -> Option<([Boards<'_, L, FRONTS>; 2], &[Level])> {
        let size = self.fields * self.capacity;
        let (upper, lower) = self.lanes.get_mut(level * size..)?.split_at_mut_checked(size)?;
        let boards = [Boards::new(upper, self.capacity)?, Boards::new(lower, self.capacity)?];
        Some((boards, self.searched.get(level + 1..)?))
    }
}

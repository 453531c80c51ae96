//! The arrays of partial boards, as they lie in the workspace.

use core::array::from_fn;

use super::lanes::Lane;
use crate::MAX_SEARCH_SIZE;
use crate::bits::row;

/// The words before the arrays: the current row, then three for each row.
const HEAD_WORDS: usize = 1 + 3 * MAX_SEARCH_SIZE;

/// Each row has an array of this many fields.
const FIELDS: usize = 5;

/// Following a link waits for a load, so this many solutions are read side by side.
const TOGETHER: usize = 4;

/// The partial boards that reach one row, field by field.
pub(super) struct Boards<'a, L> {
    /// The square of the row above that each board came from.
    pub links: &'a mut [L],
    /// The squares of this row to try. None of these masks is empty.
    pub open: &'a mut [L],
    /// The attacks on this row along columns, and along each kind of diagonal.
    pub columns: &'a mut [L],
    pub rightward: &'a mut [L],
    pub leftward: &'a mut [L],
}

impl<'a, L> Boards<'a, L> {
    #[inline(always)]
    fn new(mut lanes: &'a mut [L], capacity: usize) -> Option<Self> {
        let mut next = || lanes.split_off_mut(..capacity);
        Some(Self {
            links: next()?,
            open: next()?,
            columns: next()?,
            rightward: next()?,
            leftward: next()?,
        })
    }
}

pub(super) struct Rows<'a, L> {
    pub n: usize,
    /// The row being expanded. Those below the next one are empty.
    pub current: &'a mut u64,
    /// Each row's allowed squares, repeated to fill a word.
    pub allowed: &'a mut [u64],
    /// The number of boards in each row, and of those that have been expanded or taken.
    pub stored: &'a mut [u64],
    pub done: &'a mut [u64],
    /// The lanes in each field.
    pub capacity: usize,
    lanes: &'a mut [L],
}

impl<'a, L: Lane> Rows<'a, L> {
    #[inline(always)]
    pub fn new(n: usize, head: &'a mut [u64; HEAD_WORDS], lanes: &'a mut [L]) -> Option<Self> {
        let [current, head @ ..] = head;
        let [allowed, stored, done] = head.as_chunks_mut::<MAX_SEARCH_SIZE>().0 else {
            return None;
        };
        let capacity = (lanes.len() as u32).checked_div((n * FIELDS) as u32)? as usize;
        let (allowed, stored) = (allowed.get_mut(..n)?, stored.get_mut(..n)?);
        Some(Self { n, current, allowed, stored, done: done.get_mut(..n)?, capacity, lanes })
    }

    /// A word with this mask in every lane.
    #[inline(always)]
    pub fn repeat(mask: u32) -> u64 {
        u64::from(mask).wrapping_mul(u64::MAX / ((1 << L::BITS) - 1))
    }

    /// Starts from the board with no queens. The first mask must not be empty.
    pub fn start(&mut self, masks: &[u32]) -> Option<()> {
        for (allowed, &mask) in self.allowed.iter_mut().zip(masks) {
            *allowed = Self::repeat(mask & row::whole(self.n));
        }
        self.stored.fill(0);
        self.done.fill(0);
        (*self.current, *self.stored.first_mut()?) = (0, 1);
        let root = Boards::new(self.lanes, self.capacity)?;
        for field in [root.columns, root.rightward, root.leftward] {
            *field.first_mut()? = L::truncate(0);
        }
        *root.open.first_mut()? = L::truncate(*masks.first()?);
        Some(())
    }

    /// The boards of a row and of the next, and the allowed squares from the next row down.
    #[inline(always)]
    pub fn neighbours(&mut self, row: usize) -> Option<(Boards<'_, L>, Boards<'_, L>, &[u64])> {
        let size = FIELDS * self.capacity;
        let (upper, lower) = self.lanes.get_mut(row * size..)?.split_at_mut_checked(size)?;
        let (upper, lower) =
            (Boards::new(upper, self.capacity)?, Boards::new(lower, self.capacity)?);
        Some((upper, lower, self.allowed.get(row + 1..)?))
    }

    /// Fills `boards` with the next solutions. A board in the last row is one: it has a single
    /// free column.
    #[inline(always)]
    pub fn take(&mut self, boards: &mut [u8]) -> Option<()> {
        let (n, mut rest) = (self.n.max(1), &mut *boards);
        while let Some(group) = rest.split_off_mut(..TOGETHER * n) {
            self.follow_links::<TOGETHER>(group)?;
        }
        while let Some(board) = rest.split_off_mut(..n) {
            self.follow_links::<1>(board)?;
        }
        boards.iter_mut().for_each(|link| *link %= L::BITS as u8);
        Some(())
    }

    /// Writes the low byte of each queen's link, for the next `BOARDS` solutions.
    #[inline(always)]
    fn follow_links<const BOARDS: usize>(&mut self, mut boards: &mut [u8]) -> Option<()> {
        let (n, size) = (self.n, FIELDS * self.capacity);
        let last = n.checked_sub(1)?;
        let done = self.done.get_mut(last)?;
        let mut indices: [usize; BOARDS] = from_fn(|board| *done as usize + board);
        *done += BOARDS as u64;
        let mut boards: [_; BOARDS] = from_fn(|_| boards.split_off_mut(..n).unwrap_or_default());
        if boards.iter().any(|columns| columns.len() != n) {
            return None;
        }
        let open = self.lanes.get(last * size + self.capacity..)?;
        for (columns, &index) in boards.iter_mut().zip(&indices) {
            *columns.get_mut(last)? = (*open.get(index)?).into().trailing_zeros() as u8;
        }
        for row in (0..last).rev() {
            let links = self.lanes.get((row + 1) * size..)?;
            for (columns, index) in boards.iter_mut().zip(&mut indices) {
                let link = (*links.get(*index)?).into() as usize;
                (*columns.get_mut(row)?, *index) = (link as u8, link / L::BITS);
            }
        }
        Some(())
    }
}

//! Every solution in lexicographic order: bitmask backtracking that can stop anywhere.
//!
//! The search fills the rows from the top. Three masks tell which squares of the next row the queens
//! attack, so its open squares take a few instructions to find. It tries the lowest first. Where a
//! row has none left, it takes back the queen above.
//!
//! This file starts a search, and hands out its boards. Read `row` for the masks, and `walk` for the
//! loop. `sprint` only makes that faster.

mod budget;
mod row;
mod sprint;
mod walk;

use crate::bits::row::{lowest_column, whole};
use crate::error::{Error, check_size};
use crate::slot::Slot;
use crate::step::{Job, Step};
use crate::{Board, Mask};
use budget::Unlimited;
use row::Frame;

/// The largest n of a [`Search`]: a row's mask is a `u32`.
pub const MAX_SEARCH_SIZE: usize = 32;

/// Appends every solution for n to `boards`, in lexicographic order.
///
/// ```
/// use nqueens::{Board, heapless::Vec};
///
/// let mut boards: Vec<Board<8>, 92> = Vec::new();
/// nqueens::solve(8, &mut boards)?;
/// assert_eq!(boards[0].columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// [`Error::Size`] unless n is from 1 to `N`. [`Error::Full`] if more boards remain; to go on
/// from there, hold a [`Search`] and call [`Search::fill`].
pub fn solve<const N: usize, const CAPACITY: usize>(
    n: usize,
    boards: &mut heapless::Vec<Board<N>, CAPACITY>,
) -> Result<(), Error> {
    Search::new(n)?.fill(boards)
}

/// The solutions of a board of at most `N` rows, in lexicographic order. `N` is at most 32.
///
/// The state is four masks for each of the `N` rows, and a cursor. A clone goes on from the same
/// place.
///
/// ```
/// let mut search = nqueens::Search::<8>::new(6)?;
/// assert_eq!(search.next().unwrap().columns(), [1, 3, 5, 0, 2, 4]);
/// assert_eq!(search.count(), 3);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub struct Search<const N: usize, M: Mask = u32> {
    /// The index of the bottom row.
    last: u8,
    /// The row that is being tried. Those above it hold queens.
    row: u8,
    /// The columns that those queens take. Columns past the edge of the board count as taken.
    columns: M,
    frames: [Frame<M>; N],
}

impl<const N: usize> Search<N> {
    /// A search of the empty board of n rows.
    ///
    /// # Errors
    /// [`Error::Size`] unless n is from 1 to `N`.
    pub const fn new(n: usize) -> Result<Self, Error> {
        const { assert!(N >= 1 && N <= MAX_SEARCH_SIZE, "N must be from 1 to 32") };
        if let Err(error) = check_size(n, N) {
            return Err(error);
        }
        let mut frames = [Frame::BLANK; N];
        frames[0].open = whole(n);
        Ok(Self { last: n as u8 - 1, row: 0, columns: !whole(n), frames })
    }

    /// A search that puts row r's queen only in the columns of `allowed[r]`. Bits past the last
    /// column are ignored.
    ///
    /// ```
    /// let any = u32::MAX;
    /// let mut search = nqueens::Search::<4>::masked(&[1 << 2, any, any, any])?;
    /// assert_eq!(search.next().unwrap().columns(), [2, 0, 3, 1]);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Size`] unless there are 1 to `N` masks.
    pub fn masked(allowed: &[u32]) -> Result<Self, Error> {
        Self::narrow(allowed)
    }
}

impl<const N: usize, M: Mask> Search<N, M> {
    /// [`masked`](Search::masked) for masks of any width, which must be at least `N` bits.
    ///
    /// ```
    /// let search = nqueens::Search::<8, u8>::narrow(&[u8::MAX; 8])?;
    /// assert_eq!(size_of_val(&search), 35);
    /// assert_eq!(search.count(), 92);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Size`] unless there are 1 to `N` masks.
    pub fn narrow(allowed: &[M]) -> Result<Self, Error> {
        const { assert!(N >= 1 && N <= M::WIDTH, "N must be from 1 to the bits of a mask") };
        check_size(allowed.len(), N)?;
        let mut search = Self::blank();
        search.restart(allowed.iter().copied());
        Ok(search)
    }

    /// A search with no square blocked, which still needs [`rewind`](Self::rewind) or
    /// [`restart`](Self::restart). It is all zeros.
    #[inline(always)]
    pub(crate) const fn blank() -> Self {
        Self { last: 0, row: 0, columns: M::NONE, frames: [Frame::BLANK; N] }
    }

    /// [`narrow`](Self::narrow) in place, for 1 to `N` masks. It puts no copy on the stack.
    #[inline(always)]
    pub(crate) fn restart(&mut self, allowed: impl ExactSizeIterator<Item = M>) {
        let n = allowed.len();
        for (frame, mask) in self.frames.iter_mut().zip(allowed) {
            frame.blocked = !mask;
        }
        self.rewind(n);
    }

    /// Starts at the top of a board of 1 to `N` rows. The blocked squares stay.
    ///
    /// The top frame's diagonals are always empty, and each other frame is written on the way down.
    #[inline(always)]
    pub(crate) fn rewind(&mut self, n: usize) {
        let last = n.wrapping_sub(1);
        let past_the_edge = M::ALL.rightward(1).rightward(last);
        (self.last, self.row, self.columns) = (last as u8, 0, past_the_edge);
        self.frames[0].open = !(self.frames[0].blocked | self.columns);
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        self.last_row() + 1
    }

    /// [`Job::poll`] without the `Result`, since it cannot fail. A step places one queen.
    pub fn step(&mut self, budget: &mut u32) -> Step<Board<N>> {
        self.advance(budget).map(|()| self.take_board())
    }

    /// The column of each queen that stands now, from the top row down. After each step it ends
    /// with the queen that the step placed, so it shows the search at work. The last row's queen
    /// takes no step, and is seen only in a solution.
    ///
    /// ```
    /// let mut search = nqueens::Search::<8>::new(8)?;
    /// let _ = search.step(&mut 3);
    /// assert!(search.partial().eq([0, 2, 4]));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn partial(&self) -> impl ExactSizeIterator<Item = u8> {
        let placed = self.row().min(self.last_row());
        self.frames[..placed].iter().map(|frame| frame.open.lowest_column())
    }

    /// Appends the remaining solutions to `boards`.
    ///
    /// ```
    /// use nqueens::{Error, Search, heapless::Vec};
    ///
    /// let mut search = Search::<6>::new(6)?;
    /// let mut boards: Vec<_, 3> = Vec::new();
    /// assert_eq!(search.fill(&mut boards), Err(Error::Full));
    /// boards.clear();
    /// assert_eq!(search.fill(&mut boards), Ok(()));
    /// assert_eq!(boards.len(), 1);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Full`] if a solution did not fit. It is the first that the next call gives.
    pub fn fill<const CAPACITY: usize>(
        &mut self,
        boards: &mut heapless::Vec<Board<N>, CAPACITY>,
    ) -> Result<(), Error> {
        while self.reach_solution() {
            if boards.is_full() {
                return Err(Error::Full);
            }
            boards.push(self.take_board()).map_err(|_| Error::Full)?;
        }
        Ok(())
    }

    /// Moves to the next solution, if there is one, and stays on it until it is taken.
    pub(crate) fn reach_solution(&mut self) -> bool {
        self.walk(&mut Unlimited) == Step::Found(())
    }

    /// [`reach_solution`](Self::reach_solution) under a budget.
    pub(crate) fn advance(&mut self, budget: &mut u32) -> Step<()> {
        // A copy can stay in a register.
        let mut steps = *budget;
        let outcome = self.walk(&mut steps);
        *budget = steps;
        outcome
    }

    /// Writes the solution that was reached into `columns`, and moves past it.
    #[inline(always)]
    pub(crate) fn take(&mut self, columns: &mut [impl Slot<u8>]) {
        self.write_queens(columns);
        self.frames[self.row()].open = M::NONE;
    }

    /// Writes the column of each row's queen, from the top, for as many rows as fit.
    pub(crate) fn write_queens(&self, columns: &mut [impl Slot<u8>]) {
        for (column, frame) in columns.iter_mut().zip(&self.frames) {
            column.set(Self::column_of(frame.open));
        }
    }

    /// The column of the lowest bit. Listing is often here, so a 32-bit mask gets inline code.
    #[inline(always)]
    fn column_of(queens: M) -> u8 {
        if M::WIDTH == 32 { lowest_column(queens.widen() as u32) } else { queens.lowest_column() }
    }

    fn last_row(&self) -> usize {
        Self::in_range(self.last)
    }

    fn row(&self) -> usize {
        Self::in_range(self.row)
    }

    /// C can overwrite a search, so an index is brought within the frames, in the cheapest way.
    #[inline(always)]
    fn in_range(row: u8) -> usize {
        if N.is_power_of_two() { usize::from(row) % N } else { usize::from(row).min(N - 1) }
    }

    fn take_board(&mut self) -> Board<N> {
        Board::filled(self.n(), |columns| self.take(columns))
    }
}

impl<const N: usize, M: Mask> Job for Search<N, M> {
    type Output = Board<N>;

    fn poll(&mut self, budget: &mut u32) -> Result<Step<Self::Output>, Error> {
        Ok(self.step(budget))
    }
}

impl<const N: usize, M: Mask> Iterator for Search<N, M> {
    type Item = Board<N>;

    fn next(&mut self) -> Option<Board<N>> {
        self.reach_solution().then(|| self.take_board())
    }
}

impl<const N: usize, M: Mask> core::iter::FusedIterator for Search<N, M> {}

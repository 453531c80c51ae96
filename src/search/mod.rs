//! Every solution in lexicographic order: bitmask backtracking that can stop anywhere.

mod rows;
mod walk;

use crate::bits::row::{lowest_column, whole};
use crate::error::{Error, check_size};
use crate::step::{Job, Step};
use crate::symmetry::leader_mask;
use crate::{Board, Mask};
use rows::{Cursor, Frame, Unlimited};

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
/// The state is four masks for each of the `N` rows. A clone goes on from the same place.
///
/// ```
/// let mut search = nqueens::Search::<8>::new(6)?;
/// assert_eq!(search.next().unwrap().columns(), [1, 3, 5, 0, 2, 4]);
/// assert_eq!(search.count(), 3);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(transparent)]
pub struct Search<const N: usize, M: Mask = u32> {
    /// The [`Cursor`], and then a [`Frame`] for each row but the last, which has no row below it.
    /// So 32 rows fit in 512 bytes.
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
        let mut frames = [Frame::new(whole(n)); N];
        frames[0] = Cursor::first(n, whole(n));
        Ok(Self { frames })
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
    /// assert_eq!(size_of_val(&search), 32);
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
        search.restart(allowed.len());
        search.restrict(allowed);
        Ok(search)
    }

    /// A search that still needs [`restart`](Self::restart).
    #[inline(always)]
    pub(crate) const fn blank() -> Self {
        Self { frames: [Frame::new(M::NONE); N] }
    }

    /// [`new`](Search::new) in place, for n from 1 to `N`. It puts no copy on the stack.
    #[inline(always)]
    pub(crate) fn restart(&mut self, n: usize) {
        let whole = M::whole(n);
        for frame in &mut self.frames[1..] {
            frame.allowed_below = whole;
        }
        self.begin(n, whole);
    }

    /// Narrows a search that has not begun to the squares of `allowed`.
    pub(crate) fn restrict(&mut self, allowed: &[M]) {
        let Some((&first, below)) = allowed.split_first() else { return };
        for (frame, &mask) in self.frames[1..].iter_mut().zip(below) {
            frame.allowed_below &= mask;
        }
        self.begin(allowed.len(), self.cursor().open & first);
    }

    /// Restarts on the boards that could come first in their symmetry class, with the top queen in
    /// column `top`.
    pub(crate) fn restart_on_leaders(&mut self, n: usize, top: usize) {
        for row in 1..N {
            self.frames[row].allowed_below = leader_mask(n, top, row);
        }
        self.begin(n, leader_mask(n, top, 0));
    }

    /// Puts the cursor on the top row of a board of n rows, with `open` as its squares to try.
    #[inline(always)]
    fn begin(&mut self, n: usize, open: M) {
        let top = &mut self.frames[1 % N];
        (top.rightward, top.leftward) = (M::NONE, M::NONE);
        self.set_cursor(Cursor { last: n.wrapping_sub(1), row: 0, columns: M::NONE, open });
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        self.cursor().last + 1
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
        let Cursor { last, row, .. } = self.cursor();
        self.frames[1..][..row.min(last)].iter().map(|frame| frame.untried.lowest_column())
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
        let mut steps = *budget;
        let outcome = self.walk(&mut steps);
        *budget = steps;
        outcome
    }

    /// Writes the solution that was reached into `columns`, and moves past it.
    #[inline(always)]
    pub(crate) fn take(&mut self, columns: &mut [u8]) {
        if let Some((last, above)) = columns.split_last_mut() {
            *last = Self::column_of(self.cursor().open);
            self.write_queens(above);
        }
        Cursor::close_row(&mut self.frames[0]);
    }

    /// Writes the columns of the queens that stand now, from the top. The bottom row has none.
    pub(crate) fn write_queens(&self, columns: &mut [u8]) {
        for (column, frame) in columns.iter_mut().zip(&self.frames[1..]) {
            *column = Self::column_of(frame.untried);
        }
    }

    /// The column of the lowest bit. Listing is often here, so a 32-bit mask gets inline code.
    #[inline(always)]
    fn column_of(queens: M) -> u8 {
        if M::WIDTH == 32 { lowest_column(queens.widen() as u32) } else { queens.lowest_column() }
    }

    /// C can overwrite the cursor. It is clamped here so that indexing cannot panic.
    #[inline(always)]
    fn cursor(&self) -> Cursor<M> {
        let cursor = Cursor::load(&self.frames[0]);
        Cursor { last: cursor.last.min(N - 1), row: cursor.row.min(N - 1), ..cursor }
    }

    #[inline(always)]
    fn set_cursor(&mut self, cursor: Cursor<M>) {
        cursor.store(&mut self.frames[0]);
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

//! Every solution in lexicographic order: bitmask backtracking that can stop anywhere.

use crate::Board;
use crate::error::{Error, check_size};
use crate::step::{Step, without_pause};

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
/// The state is plain integers, 512 bytes at most. A clone goes on from the same place.
///
/// ```
/// let mut search = nqueens::Search::<8>::new(6)?;
/// assert_eq!(search.next().unwrap().columns(), [1, 3, 5, 0, 2, 4]);
/// assert_eq!(search.count(), 3);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search<const N: usize> {
    /// A frame for each row but the last, which has no row below it. The slot that this leaves
    /// over holds the [`Cursor`], and so 32 rows fit 512 bytes.
    frames: [Frame; N],
}

/// What the search needs when it comes back to a row.
#[derive(Clone, Copy, Debug)]
struct Frame {
    /// The squares still to try. The lowest holds the row's queen.
    untried: u32,
    /// The attacks on this row along each kind of diagonal.
    rightward: u32,
    leftward: u32,
    /// The squares that the next row may use.
    allowed_below: u32,
}

/// Where the search stands between calls.
struct Cursor {
    n: usize,
    /// The rows above this one hold queens.
    row: usize,
    /// The columns that those queens take.
    columns: u32,
    /// The squares of `row` still to try.
    open: u32,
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
        let mut search = Self::blank();
        search.restart(n);
        Ok(search)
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
        let mut search = Self::new(allowed.len())?;
        search.restrict(allowed);
        Ok(search)
    }

    /// A search that still needs [`restart`](Self::restart).
    #[inline(always)]
    pub(crate) const fn blank() -> Self {
        Self { frames: [Frame::new(0); N] }
    }

    /// Becomes [`new`](Self::new), for n from 1 to `N`, with no copy on the stack.
    pub(crate) const fn restart(&mut self, n: usize) {
        let whole = u32::MAX >> (MAX_SEARCH_SIZE - n);
        let mut row = 0;
        while row < N - 1 {
            self.frames[row] = Frame::new(whole);
            row += 1;
        }
        self.set_cursor(Cursor { n, row: 0, columns: 0, open: whole });
    }

    /// Narrows a search that has not begun to the squares of `allowed`.
    pub(crate) fn restrict(&mut self, allowed: &[u32]) {
        let Some((first, below)) = allowed.split_first() else { return };
        for (frame, mask) in self.frames[..N - 1].iter_mut().zip(below) {
            frame.allowed_below &= mask;
        }
        let cursor = self.cursor();
        self.set_cursor(Cursor { open: cursor.open & first, ..cursor });
    }

    /// False for zeroed memory.
    #[cfg(feature = "ffi")]
    pub(crate) fn is_initialised(&self) -> bool {
        check_size(self.cursor().n, N).is_ok()
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        self.cursor().n.min(N)
    }

    /// Looks for the next solution, for at most `budget` steps. A step places one queen.
    pub fn step(&mut self, budget: &mut u32) -> Step<Board<N>> {
        self.advance(budget).map(|()| self.take_board())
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
        without_pause(|budget| self.advance(budget)).is_some()
    }

    /// [`reach_solution`](Self::reach_solution) under a budget.
    pub(crate) fn advance(&mut self, budget: &mut u32) -> Step<()> {
        let Cursor { n, mut row, mut columns, mut open } = self.cursor();
        // C can overwrite the cursor. Clamping it here leaves the indexing no panic path.
        let last = n.wrapping_sub(1).min(N - 1);
        row = row.min(last);
        let Frame { mut rightward, mut leftward, .. } = self.frames[row];
        let mut steps = *budget;
        let outcome = 'search: loop {
            while open == 0 {
                let Some(frame) = self.frames[..last].get(row.wrapping_sub(1)) else {
                    break 'search Step::Done;
                };
                let queen = lowest_bit(frame.untried);
                open = frame.untried ^ queen;
                (rightward, leftward) = (frame.rightward, frame.leftward);
                columns ^= queen;
                row -= 1;
            }
            'down: loop {
                let Some(frame) = self.frames[..last].get_mut(row) else {
                    // One column is left for the last row, so an open square there is a solution.
                    break 'search Step::Found(());
                };
                let allowed_below = frame.allowed_below;
                // A queen that leaves the next row no square costs no trip down and back.
                loop {
                    if steps == 0 {
                        *frame = Frame { untried: open, rightward, leftward, allowed_below };
                        break 'search Step::Paused;
                    }
                    steps -= 1;
                    let queen = lowest_bit(open);
                    let (right, left) = ((rightward | queen) << 1, (leftward | queen) >> 1);
                    let below = allowed_below & !(columns | queen | right | left);
                    if below != 0 {
                        *frame = Frame { untried: open, rightward, leftward, allowed_below };
                        (open, rightward, leftward) = (below, right, left);
                        columns |= queen;
                        row += 1;
                        continue 'down;
                    }
                    open ^= queen;
                    if open == 0 {
                        break 'down;
                    }
                }
            }
        };
        *budget = steps;
        self.set_cursor(Cursor { n, row, columns, open });
        outcome
    }

    /// Writes the solution that was reached into `columns`, and moves past it.
    pub(crate) fn take(&mut self, columns: &mut [u8]) {
        let cursor = self.cursor();
        if let Some((last, above)) = columns.split_last_mut() {
            for (column, frame) in above.iter_mut().zip(&self.frames) {
                *column = lowest_column(frame.untried);
            }
            *last = lowest_column(cursor.open);
        }
        self.set_cursor(Cursor { open: 0, ..cursor });
    }

    const fn cursor(&self) -> Cursor {
        let Frame { untried, rightward, leftward, allowed_below } = self.frames[N - 1];
        let (n, row) = (rightward as usize, leftward as usize);
        Cursor { n, row, columns: allowed_below, open: untried }
    }

    const fn set_cursor(&mut self, Cursor { n, row, columns, open }: Cursor) {
        let (rightward, leftward) = (n as u32, row as u32);
        self.frames[N - 1] = Frame { untried: open, rightward, leftward, allowed_below: columns };
    }

    fn take_board(&mut self) -> Board<N> {
        Board::filled(self.n(), |columns| self.take(columns))
    }
}

impl<const N: usize> Iterator for Search<N> {
    type Item = Board<N>;

    fn next(&mut self) -> Option<Board<N>> {
        self.reach_solution().then(|| self.take_board())
    }
}

impl<const N: usize> core::iter::FusedIterator for Search<N> {}

impl Frame {
    const fn new(allowed_below: u32) -> Self {
        Self { untried: 0, rightward: 0, leftward: 0, allowed_below }
    }
}

const fn lowest_bit(mask: u32) -> u32 {
    mask & mask.wrapping_neg()
}

/// The extra bit spares small processors a test for zero.
const fn lowest_column(mask: u32) -> u8 {
    (mask | 1 << 31).trailing_zeros() as u8
}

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
    n: u8,
    /// The rows above this one hold queens.
    row: u8,
    columns: u32,
    /// The diagonals' attacks on `row`, in the low half. They rotate, so the high half keeps
    /// what has left the board, and going back a row needs no stack.
    rightward: u64,
    leftward: u64,
    allowed: [u32; N],
    /// For each row down to `row`, the squares still to try. Above `row`, the lowest is the queen.
    untried: [u32; N],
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
        let whole = u32::MAX >> (MAX_SEARCH_SIZE - n);
        Ok(Self {
            n: n as u8,
            row: 0,
            columns: 0,
            rightward: 0,
            leftward: 0,
            allowed: [whole; N],
            untried: [whole; N],
        })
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

    /// Becomes [`new`](Self::new) in place, for n from 1 to `N`.
    #[cfg(feature = "ffi")]
    pub(crate) fn restart(&mut self, n: usize) {
        if let Ok(new) = Self::new(n) {
            *self = new;
        }
    }

    /// Narrows a search that has not begun to the squares of `allowed`.
    pub(crate) fn restrict(&mut self, allowed: &[u32]) {
        for (own, mask) in self.allowed.iter_mut().zip(allowed) {
            *own &= mask;
        }
        self.untried[0] = self.allowed[0];
    }

    /// False for zeroed memory.
    #[cfg(feature = "ffi")]
    pub(crate) fn is_initialised(&self) -> bool {
        check_size(self.n.into(), N).is_ok()
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        usize::from(self.n).min(N)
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
        let last = self.n().wrapping_sub(1).min(N - 1);
        let mut row = usize::from(self.row).min(last);
        let (mut columns, mut rightward, mut leftward) =
            (self.columns, self.rightward, self.leftward);
        let mut open = self.untried[row];
        let mut steps = *budget;
        let outcome = loop {
            if open == 0 {
                let Some(above) = row.checked_sub(1).filter(|&above| above < N) else {
                    break Step::Done;
                };
                row = above;
                let queen = lowest_bit(self.untried[row]);
                open = self.untried[row] ^ queen;
                columns ^= queen;
                rightward = rightward.rotate_right(1) ^ u64::from(queen);
                leftward = leftward.rotate_left(1) ^ u64::from(queen);
            } else if row >= last {
                // One column is left for the last row, so an open square there is a solution.
                break Step::Found(());
            } else if steps == 0 {
                break Step::Paused;
            } else {
                steps -= 1;
                let queen = lowest_bit(open);
                self.untried[row] = open;
                row += 1;
                columns |= queen;
                rightward = (rightward | u64::from(queen)).rotate_left(1);
                leftward = (leftward | u64::from(queen)).rotate_right(1);
                open = self.allowed[row] & !(columns | (rightward | leftward) as u32);
            }
        };
        *budget = steps;
        self.row = row as u8;
        (self.columns, self.rightward, self.leftward) = (columns, rightward, leftward);
        self.untried[row.min(N - 1)] = open;
        outcome
    }

    /// Writes the solution that was reached into `columns`, and moves past it.
    pub(crate) fn take(&mut self, columns: &mut [u8]) {
        for (column, untried) in columns.iter_mut().zip(&self.untried) {
            *column = untried.trailing_zeros() as u8;
        }
        if let Some(untried) = self.untried.get_mut(usize::from(self.row)) {
            *untried = 0;
        }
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

const fn lowest_bit(mask: u32) -> u32 {
    mask & mask.wrapping_neg()
}

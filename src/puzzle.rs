//! A board with placed queens and blocked squares, and what its queens attack.

use core::borrow::Borrow;

use crate::bits::row::strike;
use crate::bits::{Bits, Ones};
use crate::error::{Error, check_size};
use crate::{Clash, MAX_BOARD_SIZE, Square};

/// A board of at most `N` rows with some queens placed and some squares blocked.
///
/// It parses from and prints as a grid, and has a method for each job. Most types behind those
/// methods take a puzzle as its [`allowed`](Self::allowed) masks.
///
/// ```
/// use nqueens::{Puzzle, Square};
///
/// let mut puzzle = Puzzle::<8>::new(8)?;
/// puzzle.place(Square::new(3, 3))?;
/// puzzle.place(Square::new(4, 1))?;
/// assert_eq!(puzzle.solutions()?.count(), 2);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle<const N: usize = MAX_BOARD_SIZE> {
    n: u8,
    queens: [u64; N],
    blocked: [u64; N],
}

impl<const N: usize> Puzzle<N> {
    /// An empty board of n rows.
    ///
    /// # Errors
    /// [`Error::Size`] unless n is from 1 to `N`.
    pub const fn new(n: usize) -> Result<Self, Error> {
        const { assert!(N >= 1 && N <= MAX_BOARD_SIZE, "N must be from 1 to 64") };
        if let Err(error) = check_size(n, N) {
            return Err(error);
        }
        Ok(Self { n: n as u8, queens: [0; N], blocked: [0; N] })
    }

    /// The puzzle that has these masks, as [`queens`](Self::queens) and [`blocked`](Self::blocked)
    /// gave them. It has a row for each mask of `queens`. `blocked` may be empty.
    ///
    /// ```
    /// let puzzle = nqueens::Puzzle::<8>::from_masks(&[0b0010, 0, 0, 0], &[0, 0, 0, 0b0001])?;
    /// assert_eq!(puzzle, ".Q.. .... .... #...".parse()?);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Size`] unless there are 1 to `N` rows; [`Error::OffBoard`].
    pub fn from_masks(queens: &[u64], blocked: &[u64]) -> Result<Self, Error> {
        let mut puzzle = Self::new(queens.len())?;
        squares(queens).try_for_each(|square| puzzle.place(square))?;
        squares(blocked).try_for_each(|square| puzzle.block(square))?;
        Ok(puzzle)
    }

    /// A puzzle of `n <= N` rows whose masks of queens and of blocked squares `fill` writes.
    pub(crate) fn filled(n: usize, fill: impl FnOnce(&mut [u64], &mut [u64])) -> Self {
        const { assert!(N >= 1 && N <= MAX_BOARD_SIZE, "N must be from 1 to 64") };
        let n = n.min(N);
        let mut puzzle = Self { n: n as u8, queens: [0; N], blocked: [0; N] };
        fill(&mut puzzle.queens[..n], &mut puzzle.blocked[..n]);
        puzzle
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        usize::from(self.n).min(N)
    }

    /// Places a queen. If it is attacked or its square is blocked, there is no solution.
    ///
    /// # Errors
    /// [`Error::OffBoard`].
    pub fn place(&mut self, square: Square) -> Result<(), Error> {
        let (row, bit) = self.locate(square)?;
        self.queens[row] |= bit;
        Ok(())
    }

    /// Forbids a queen on this square. Attacks pass through it.
    ///
    /// # Errors
    /// [`Error::OffBoard`].
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        let (row, bit) = self.locate(square)?;
        self.blocked[row] |= bit;
        Ok(())
    }

    /// Empties a square: takes its queen away, and unblocks it.
    ///
    /// # Errors
    /// [`Error::OffBoard`].
    pub fn remove(&mut self, square: Square) -> Result<(), Error> {
        let (row, bit) = self.locate(square)?;
        self.queens[row] &= !bit;
        self.blocked[row] &= !bit;
        Ok(())
    }

    /// A square's row, and its bit in that row's masks.
    fn locate(&self, square: Square) -> Result<(usize, u64), Error> {
        if square.row.max(square.column) >= self.n() as u32 {
            return Err(Error::OffBoard(square));
        }
        Ok((square.row as usize, 1 << square.column))
    }

    /// Each row's mask of placed queens.
    pub fn queens(&self) -> &[u64] {
        &self.queens[..self.n()]
    }

    /// Each row's mask of blocked squares.
    pub fn blocked(&self) -> &[u64] {
        &self.blocked[..self.n()]
    }

    /// Two placed queens that attack each other, chosen as [`check`](crate::check) does.
    pub fn clash(&self) -> Option<Clash> {
        Clash::first_among(|| squares(self.queens()), Square::attacks)
    }

    /// Each row's mask of the squares that are neither blocked nor attacked. A placed queen
    /// is the only such square of its row, or the row has none.
    pub fn allowed(&self) -> heapless::Vec<u64, N> {
        let mut allowed: heapless::Vec<u64, N> = self.queens().iter().copied().collect();
        write_allowed(self.queens(), self.blocked(), &mut allowed);
        allowed
    }

    /// [`allowed`](Self::allowed) in the narrower masks that the search and the counter take.
    ///
    /// # Errors
    /// [`Error::Size`] if n is past 32.
    pub fn allowed_u32(&self) -> Result<heapless::Vec<u32, N>, Error> {
        check_size(self.n(), u32::BITS as usize)?;
        Ok(self.allowed().iter().map(|&mask| mask as u32).collect())
    }
}

/// From each row's mask of queens, writes each row's mask of attacked squares.
///
/// A row may be empty or hold several queens. No queen attacks its own square, so
/// `queens[row] & attacked[row]` is the row's clashing queens. Attacks pass through queens.
///
/// ```
/// let mut attacked = [0; 3];
/// nqueens::attacks(&[0b001, 0, 0], &mut attacked)?;
/// assert_eq!(attacked, [0b110, 0b011, 0b101]);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// [`Error::Size`] unless there are 1 to 64 rows; [`Error::OffBoard`] for a queen past the last
/// column; [`Error::Buffer`] if `attacked` is shorter than `queens`.
pub fn attacks(queens: &[u64], attacked: &mut [u64]) -> Result<(), Error> {
    let n = queens.len();
    check_size(n, MAX_BOARD_SIZE)?;
    check_inside(queens)?;
    let attacked = attacked.get_mut(..n).ok_or(Error::Buffer { needed: n })?;
    write_attacked(queens, attacked);
    Ok(())
}

/// Refuses a queen past the last column, in a mask for each of at most 64 rows.
#[inline(always)]
pub(crate) fn check_inside<M: Bits>(queens: &[M]) -> Result<(), Error> {
    let whole = M::whole(queens.len());
    let outside = |mask: M| mask & !whole;
    match queens.iter().enumerate().find(|&(_, &mask)| !outside(mask).is_empty()) {
        Some((row, &mask)) => {
            Err(Error::OffBoard(Square::new(row as u32, outside(mask).widen().trailing_zeros())))
        }
        None => Ok(()),
    }
}

/// Writes each row's squares that are neither blocked nor attacked, and tells whether every queen
/// stands on one. `allowed` is as long as `queens`. Rows past the end of `blocked` have no blocked
/// square.
#[cfg_attr(microcontroller, inline(never))]
pub(crate) fn write_allowed<B: Bits, M: Bits>(
    queens: &[B],
    blocked: &[B],
    allowed: &mut [M],
) -> bool {
    let mask =
        |masks: &[B], row: usize| masks.get(row).map_or(M::NONE, |mask| M::cut(mask.widen()));
    let whole = M::whole(allowed.len());
    for (row, open) in allowed.iter_mut().enumerate() {
        *open = whole & !mask(blocked, row);
    }
    // Of two queens that attack each other, the lower one finds its square gone.
    let mut unsafe_queens = M::NONE;
    for row in 0..allowed.len() {
        let own = mask(queens, row);
        strike(allowed, row, own);
        unsafe_queens |= own & !allowed[row];
    }
    unsafe_queens.is_empty()
}

/// Writes each row's attacked squares. `attacked` is as long as `queens`.
#[inline(always)]
pub(crate) fn write_attacked<M: Bits>(queens: &[M], attacked: &mut [M]) {
    attacked.fill(M::ALL);
    for (row, &own) in queens.iter().enumerate() {
        strike(attacked, row, own);
    }
    let whole = M::whole(queens.len());
    attacked.iter_mut().for_each(|safe| *safe = whole & !*safe);
}

/// The squares of each row's mask, in reading order.
pub(crate) fn squares(rows: impl IntoIterator<Item: Borrow<u64>>) -> impl Iterator<Item = Square> {
    rows.into_iter().zip(0..).flat_map(|(mask, row)| {
        Ones(*mask.borrow()).map(move |column| Square::new(row, column as u32))
    })
}

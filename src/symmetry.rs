//! The eight symmetries of the square, and one solution for each class under them.

use crate::board::check_permutation;
use crate::step::{Step, without_pause};
use crate::{Board, Error, MAX_BOARD_SIZE, Search};

/// A way to turn or flip the board onto itself. Each takes solutions to solutions.
///
/// ```
/// use nqueens::{Board, Symmetry};
///
/// let board = Board::<4>::from_columns(&[1, 3, 0, 2])?;
/// assert_eq!(board.transform(Symmetry::FlipColumns)?.columns(), [2, 0, 3, 1]);
/// # Ok::<(), nqueens::Error>(())
/// ```
// The values are three bits, applied in this order: 4 transposes, 2 flips rows, 1 flips columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// No change.
    Identity = 0,
    /// Left and right change places.
    FlipColumns = 1,
    /// Top and bottom change places.
    FlipRows = 2,
    /// A half turn.
    Rotate180 = 3,
    /// The mirror in the diagonal from the top left corner.
    Transpose = 4,
    /// A quarter turn clockwise.
    Rotate90 = 5,
    /// A quarter turn anticlockwise.
    Rotate270 = 6,
    /// The mirror in the diagonal from the top right corner.
    AntiTranspose = 7,
}

impl Symmetry {
    /// All eight, in the order of their values.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::FlipColumns,
        Self::FlipRows,
        Self::Rotate180,
        Self::Transpose,
        Self::Rotate90,
        Self::Rotate270,
        Self::AntiTranspose,
    ];

    /// Writes the image of `columns`, which are all different and on the board.
    pub(crate) fn apply(self, columns: &[u8], image: &mut [u8]) {
        let last = (columns.len() as u8).wrapping_sub(1);
        let flip = |bit: u8, line: u8| match self as u8 & bit {
            0 => line,
            _ => last.wrapping_sub(line),
        };
        for (row, &column) in columns.iter().enumerate() {
            let (row, column) = match self as u8 & 4 {
                0 => (row as u8, column),
                _ => (column, row as u8),
            };
            if let Some(slot) = image.get_mut(usize::from(flip(2, row))) {
                *slot = flip(1, column);
            }
        }
    }
}

impl<const N: usize> Board<N> {
    /// The board turned or flipped.
    ///
    /// # Errors
    /// [`Error::Clash`] if two queens share a column: a turn would put them in one row.
    pub fn transform(&self, symmetry: Symmetry) -> Result<Self, Error> {
        check_permutation(self.columns())?;
        Ok(Self::filled(self.n(), |image| symmetry.apply(self.columns(), image)))
    }
}

/// Whether these columns come first, in lexicographic order, among their eight images.
///
/// ```
/// assert_eq!(nqueens::is_fundamental(&[1, 3, 0, 2]), Ok(true));
/// assert_eq!(nqueens::is_fundamental(&[2, 0, 3, 1]), Ok(false));
/// ```
///
/// # Errors
/// [`Error::Clash`] if two queens share a column; [`Error::Size`] and [`Error::OffBoard`] if
/// the columns are no board.
pub fn is_fundamental(columns: &[u8]) -> Result<bool, Error> {
    check_permutation(columns)?;
    Ok(leads_its_class(columns))
}

fn leads_its_class(columns: &[u8]) -> bool {
    let mut image = [0; MAX_BOARD_SIZE];
    Symmetry::ALL.iter().all(|symmetry| {
        symmetry.apply(columns, &mut image);
        let difference = columns.iter().zip(&image).find(|(own, other)| own != other);
        difference.is_none_or(|(own, other)| own < other)
    })
}

/// The first solution of each symmetry class, in lexicographic order. `N` is at most 32.
///
/// ```
/// assert_eq!(nqueens::Fundamental::<8>::new(8)?.count(), 12);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fundamental<const N: usize>(Search<N>);

impl<const N: usize> Fundamental<N> {
    /// A search of the empty board of n rows.
    ///
    /// # Errors
    /// [`Error::Size`] unless n is from 1 to `N`.
    pub fn new(n: usize) -> Result<Self, Error> {
        crate::error::check_size(n, N)?;
        // A board whose first queen stands right of the centre comes after its mirror image.
        let mut allowed = [u32::MAX; N];
        allowed[0] = (1 << n.div_ceil(2)) - 1;
        Search::masked(&allowed[..n]).map(Self)
    }

    /// Looks for the next solution, for at most `budget` steps, as [`Search::step`] does.
    pub fn step(&mut self, budget: &mut u32) -> Step<Board<N>> {
        loop {
            match self.0.step(budget) {
                Step::Found(board) if !leads_its_class(board.columns()) => {}
                outcome => return outcome,
            }
        }
    }
}

impl<const N: usize> Iterator for Fundamental<N> {
    type Item = Board<N>;

    fn next(&mut self) -> Option<Board<N>> {
        without_pause(|budget| self.step(budget))
    }
}

impl<const N: usize> core::iter::FusedIterator for Fundamental<N> {}

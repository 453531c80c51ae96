//! The eight symmetries of the square, and one solution for each class under them.

use crate::bits::Bits;
use crate::board::check_permutation;
use crate::slot::Slot;
use crate::step::{Job, Step, without_pause};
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

    /// Whether this symmetry includes a transposition or flip.
    fn has(self, part: Self) -> bool {
        self as u8 & part as u8 != 0
    }

    /// The index of a row or column, mirrored if this symmetry includes `flip`.
    fn flip(self, flip: Self, line: u8, last: u8) -> u8 {
        if self.has(flip) { last.wrapping_sub(line) } else { line }
    }

    /// Writes the image of `columns`, which are all different and on the board.
    pub(crate) fn apply(self, columns: &[u8], image: &mut [impl Slot<u8>]) {
        let last = (columns.len() as u8).wrapping_sub(1);
        for (row, &column) in columns.iter().enumerate() {
            let (row, column) =
                if self.has(Self::Transpose) { (column, row as u8) } else { (row as u8, column) };
            if let Some(slot) = image.get_mut(usize::from(self.flip(Self::FlipRows, row, last))) {
                slot.set(self.flip(Self::FlipColumns, column, last));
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
/// [`Error::Clash`] if two queens share a column; [`Error::Size`] and [`Error::OffBoard`] for a bad
/// length or column.
pub fn is_fundamental(columns: &[u8]) -> Result<bool, Error> {
    is_fundamental_in::<MAX_BOARD_SIZE>(columns)
}

/// [`is_fundamental`] for at most `N` rows, with that many bytes on the stack.
#[inline(always)]
pub(crate) fn is_fundamental_in<const N: usize>(columns: &[u8]) -> Result<bool, Error> {
    check_permutation(columns)?;
    Ok(leads_its_class::<N>(columns))
}

/// [`is_fundamental`] for columns that are all different and on the board.
fn leads_its_class<const N: usize>(columns: &[u8]) -> bool {
    let mut transposed = [0_u8; N];
    Symmetry::Transpose.apply(columns, &mut transposed);
    let last = (columns.len() as u8).wrapping_sub(1);
    // Each image is compared row by row, never built: most differ from the board in the first row.
    for &symmetry in &Symmetry::ALL {
        let lines = if symmetry.has(Symmetry::Transpose) { &transposed } else { columns };
        for (row, &own) in columns.iter().enumerate() {
            let line = lines.get(usize::from(symmetry.flip(Symmetry::FlipRows, row as u8, last)));
            let other = line.map_or(own, |&line| symmetry.flip(Symmetry::FlipColumns, line, last));
            if other < own {
                return false;
            } else if other > own {
                break;
            }
        }
    }
    true
}

/// How many columns can hold the top queen of a class's first board. They are those left of the
/// centre, or the only one for n = 1.
pub(crate) fn top_columns(n: usize) -> usize {
    (n / 2).max(1)
}

/// The squares of `row` that the first board of a class can use, given its top queen's column.
///
/// No queen on an edge is nearer to a corner than that one, or some image would come earlier.
pub(crate) fn leader_mask<M: Bits>(n: usize, top: usize, row: usize) -> M {
    let away_from_sides =
        |margin: usize| M::ALL.rightward(margin) & M::whole(n.wrapping_sub(margin));
    match row {
        0 => M::bit(top),
        _ if row + 1 == n => away_from_sides(top),
        _ => away_from_sides(usize::from(row < top || row + top >= n)),
    }
}

/// The [`leader_mask`] of each row.
pub(crate) fn leader_masks<M: Bits>(n: usize, top: usize) -> impl ExactSizeIterator<Item = M> {
    (0..n).map(move |row| leader_mask(n, top, row))
}

/// How many of the other three edges have their queen just as near to a corner as the top one.
pub(crate) fn ties(columns: &[u8], top: usize) -> usize {
    let last = columns.len().wrapping_sub(1);
    let column = |row: usize| columns.get(row).map(|&column| usize::from(column));
    let on_a_side = |row: usize| usize::from(column(row) == Some(0) || column(row) == Some(last));
    let far = last.wrapping_sub(top);
    on_a_side(top) + on_a_side(far) + usize::from(column(last) == Some(far))
}

/// [`leads_its_class`] for a solution within its [`leader_mask`]s. Most have no [`ties`], and then
/// no image needs to be compared.
pub(crate) fn candidate_leads(columns: &[u8]) -> bool {
    match *columns {
        // Only the transpose also starts with 0. Its second entry is the row of column 1's queen.
        [0, second, ..] => !columns.iter().take(second.into()).any(|&column| column == 1),
        [top, ..] if ties(columns, top.into()) == 0 => true,
        _ => leads_its_class::<MAX_BOARD_SIZE>(columns),
    }
}

/// The first solution of each symmetry class, in lexicographic order. `N` is at most 32.
///
/// ```
/// assert_eq!(nqueens::Fundamental::<8>::new(8)?.count(), 12);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fundamental<const N: usize> {
    /// The column of the top queen, in all of the boards that `search` gives.
    top: usize,
    search: Search<N>,
}

impl<const N: usize> Fundamental<N> {
    /// A search of the empty board of n rows.
    ///
    /// # Errors
    /// [`Error::Size`] unless n is from 1 to `N`.
    pub fn new(n: usize) -> Result<Self, Error> {
        crate::error::check_size(n, N)?;
        let mut search = Search::blank();
        search.restart(leader_masks(n, 0));
        Ok(Self { top: 0, search })
    }

    /// [`Job::poll`] without the `Result`, since it cannot fail. A step places one queen.
    pub fn step(&mut self, budget: &mut u32) -> Step<Board<N>> {
        loop {
            match self.search.step(budget) {
                Step::Found(board) if !candidate_leads(board.columns()) => {}
                Step::Done if self.top + 1 < top_columns(self.search.n()) => {
                    self.top += 1;
                    self.search.restart(leader_masks(self.search.n(), self.top));
                }
                outcome => return outcome,
            }
        }
    }
}

impl<const N: usize> Job for Fundamental<N> {
    type Output = Board<N>;

    fn poll(&mut self, budget: &mut u32) -> Result<Step<Self::Output>, Error> {
        Ok(self.step(budget))
    }
}

impl<const N: usize> Iterator for Fundamental<N> {
    type Item = Board<N>;

    fn next(&mut self) -> Option<Board<N>> {
        without_pause(|budget| self.step(budget))
    }
}

impl<const N: usize> core::iter::FusedIterator for Fundamental<N> {}

//! Lists every puzzle that a maker can give, so that a caller can tell when no new one is left.
//!
//! For each solution it builds up sets of clues. A set that is too small leaves a *rival*: another
//! solution, or squares that the rules cannot strike. Any puzzle that contains the set has a clue
//! that closes a rival's square. So it picks one such clue, and tries both adding and banning it.
//!
//! A seed's sheet from `nqueens puzzle` can end with these puzzles, so their order must not change.

use super::grid::{Grade, MAX_SIZE};
use super::notes::{Notes, Rules};
use crate::bits::Ones;
use crate::bits::row::{bit, whole};
use crate::error::check_size;
use crate::{Board, Error, Puzzle, Step};

type Design = super::design::Design<u32>;
type Grid = super::grid::Grid<u32>;

/// Each puzzle of this size and grade that a [`Maker`](super::Maker) can give, once, in a fixed
/// order.
///
/// It suits small boards, where a maker soon repeats itself. It takes no budget, and its length
/// grows faster than the number of solutions.
///
/// ```
/// use nqueens::play::{Grade, catalogue};
///
/// assert_eq!(catalogue::<6>(6, Grade::Hard)?.count(), 24);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// [`Error::Size`] unless n is from 1 to `N`.
pub fn catalogue<const N: usize>(
    n: usize,
    grade: Grade,
) -> Result<impl Iterator<Item = Puzzle<N>>, Error> {
    const { assert!(N >= 1 && N <= MAX_SIZE, "N must be from 1 to 32") };
    check_size(n, N)?;
    let mut design = Design::BLANK;
    design.restart(n, grade);
    Ok(solutions(design.grid).flat_map(move |solution| puzzles(design.clone(), solution)))
}

/// The puzzles of the [`catalogue`] that have this solution.
///
/// ```
/// use nqueens::Board;
/// use nqueens::play::{Grade, catalogue_for};
///
/// let solution = Board::<6>::from_columns(&[1, 3, 5, 0, 2, 4])?;
/// assert_eq!(catalogue_for(&solution, Grade::Hard)?.count(), 6);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// [`Error::Clash`] if the board is no solution.
pub fn catalogue_for<const N: usize>(
    solution: &Board<N>,
    grade: Grade,
) -> Result<impl Iterator<Item = Puzzle<N>> + use<N>, Error> {
    const { assert!(N >= 1 && N <= MAX_SIZE, "N must be from 1 to 32") };
    solution.check()?;
    let mut design = Design::BLANK;
    design.restart(solution.n(), grade);
    let mut grid = design.grid;
    for (open, &column) in grid.rows_mut().iter_mut().zip(solution.columns()) {
        *open = bit(column.into());
    }
    Ok(puzzles(design, grid))
}

fn puzzles<const N: usize>(empty: Design, solution: Grid) -> impl Iterator<Item = Puzzle<N>> {
    ClueSets::new(empty, solution).map(|design| design.puzzle())
}

fn solutions(start: Grid) -> impl Iterator<Item = Grid> {
    let mut notes = Notes::NEW;
    core::iter::from_fn(move || {
        loop {
            let mut grid = start;
            match notes.search(&mut grid) {
                Step::Found(()) => return Some(grid),
                Step::Paused => {}
                Step::Done => return None,
            }
        }
    })
}

/// Leaves the grid where the rules end. [`Grade::Hard`] means that they do not finish it.
fn apply(rules: Rules, grid: &mut Grid) -> Grade {
    let (start, mut notes) = (*grid, Notes::NEW);
    loop {
        *grid = start;
        if let Some(grade) = notes.grade(rules, grid) {
            return grade;
        }
    }
}

/// The puzzles that have one given solution.
///
/// A set of clues is a mask. For queens, bit r is row r's. For blocked squares, bit n·r + c is the
/// square in row r and column c, and the bits of the solution's own squares mean nothing.
struct ClueSets {
    /// The design with no clue.
    empty: Design,
    solution: Grid,
    /// Sets still to grow, each with the clues that may be added. The first `waiting` are in use;
    /// each has more clues than the one before.
    stack: [(u32, u32); MAX_SIZE + 1],
    waiting: usize,
}

impl ClueSets {
    fn new(empty: Design, solution: Grid) -> Self {
        let n = solution.n();
        let all = whole(if empty.blocks_squares() { n * n } else { n });
        Self { stack: [(0, all); MAX_SIZE + 1], waiting: 1, empty, solution }
    }

    /// The squares of a row that these clues close.
    fn closed(&self, clues: u32, row: usize) -> u32 {
        let n = self.solution.n();
        let squares = match self.empty.blocks_squares() {
            true => clues >> (n * row),
            false if clues & bit(row) != 0 => u32::MAX,
            false => 0,
        };
        squares & whole(n) & !self.solution.row(row)
    }

    fn design(&self, clues: u32) -> Design {
        let mut design = self.empty.clone();
        for (row, open) in design.grid.rows_mut().iter_mut().enumerate() {
            *open &= !self.closed(clues, row);
        }
        design
    }

    /// The rival that these clues leave, if they are too few.
    fn rival(&self, clues: u32) -> Option<Grid> {
        let mut grid = self.design(clues).grid;
        if self.empty.grade == Grade::Hard as u8 {
            return solutions(grid).find(|other| other.rows() != self.solution.rows());
        }
        (apply(self.empty.rules(), &mut grid) == Grade::Hard).then_some(grid)
    }

    fn is_against(&self, clue: u32, rival: &Grid) -> bool {
        (0..rival.n()).any(|row| rival.row(row) & self.closed(clue, row) != 0)
    }

    fn is_puzzle(&self, clues: u32) -> bool {
        each(clues).all(|clue| self.rival(clues ^ clue).is_some())
            && apply(Rules::Both, &mut self.design(clues).grid) as u8 == self.empty.grade
    }
}

impl Iterator for ClueSets {
    type Item = Design;

    fn next(&mut self) -> Option<Design> {
        loop {
            self.waiting = self.waiting.checked_sub(1)?;
            let (clues, spare) = self.stack[self.waiting];
            let Some(rival) = self.rival(clues) else {
                if self.is_puzzle(clues) {
                    return Some(self.design(clues));
                }
                continue;
            };
            if let Some(clue) = each(spare).find(|&clue| self.is_against(clue, &rival)) {
                self.stack[self.waiting] = (clues, spare ^ clue);
                self.stack[self.waiting + 1] = (clues | clue, spare ^ clue);
                self.waiting += 2;
            }
        }
    }
}

fn each(clues: u32) -> impl Iterator<Item = u32> {
    Ones(clues.into()).map(bit)
}

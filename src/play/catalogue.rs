//! Every puzzle that a maker can give, which tells when there are no more.
//!
//! For each solution it builds up sets of clues. While a set leaves a rival (another solution, or
//! squares that the rules cannot strike), any puzzle that contains the set has a clue against that
//! rival. So it takes one such clue, and goes on both with it and with it forbidden.

use super::design::Design;
use super::grid::{Grade, Grid, MAX_SIZE};
use super::guesses::Guesses;
use crate::bits::Ones;
use crate::bits::row::{Outlook, bit};
use crate::error::check_size;
use crate::{Error, Puzzle, Step};

/// Every puzzle of a [`Maker`](super::Maker) of this size and grade, each once, in no stated order.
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
    Ok(solutions(Grid::new(n)).flat_map(move |solution| {
        let mut design = Design::new(n, grade);
        design.solution = solution;
        let clue_sets = ClueSets::new(design.clone());
        clue_sets.map(move |clues| design.puzzle(clues))
    }))
}

fn solutions(start: Grid) -> impl Iterator<Item = Grid> {
    let mut guesses = Guesses::BLANK;
    core::iter::from_fn(move || {
        loop {
            let mut grid = start.clone();
            match guesses.step(&mut grid) {
                Step::Found(()) => return Some(grid),
                Step::Paused => {}
                Step::Done => return None,
            }
        }
    })
}

/// The sets of clues that make a puzzle of one design.
struct ClueSets {
    design: Design,
    /// Sets still to grow, each with the clues that may be added. The first `waiting` are in use;
    /// each has more clues than the one before.
    stack: [(u32, u32); MAX_SIZE + 1],
    waiting: usize,
}

impl ClueSets {
    fn new(design: Design) -> Self {
        Self { stack: [(0, design.clues); MAX_SIZE + 1], waiting: 1, design }
    }

    fn grid(&self, clues: u32) -> Grid {
        let mut grid = self.design.solution.clone();
        self.design.lay_out(clues, &mut grid);
        grid
    }

    /// What these clues leave besides the solution, if they are too few.
    fn rival(&self, clues: u32) -> Option<Grid> {
        let mut grid = self.grid(clues);
        match self.design.grade() {
            Grade::Hard => {
                solutions(grid).find(|other| other.rows() != self.design.solution.rows())
            }
            rules => (grid.settle(rules) != Outlook::Finished).then_some(grid),
        }
    }

    fn is_against(&self, clue: u32, rival: &Grid) -> bool {
        (0..rival.n()).any(|row| rival.row(row) & self.design.ruled_out(clue, row) != 0)
    }

    fn is_puzzle(&self, clues: u32) -> bool {
        each(clues).all(|clue| self.rival(clues ^ clue).is_some())
            && self.grid(clues).grade() == self.design.grade()
    }
}

impl Iterator for ClueSets {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        loop {
            self.waiting = self.waiting.checked_sub(1)?;
            let (clues, spare) = self.stack[self.waiting];
            let Some(rival) = self.rival(clues) else {
                if self.is_puzzle(clues) {
                    return Some(clues);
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

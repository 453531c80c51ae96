//! Solutions in lexicographic order, without drowning where they are rare.
//!
//! The plain search is fastest among many solutions, but it fills rows from the top, and can spend
//! years under a bad first queen. So whenever it has found nothing for a while, the rest of its
//! work is cut into parts, in order, and the exact solver throws out those with no solution.

use nqueens::complete::{Solver, workspace_words};
use nqueens::heapless;
use nqueens::{Board, Error, MAX_BOARD_SIZE, MAX_SEARCH_SIZE, Search, Step};

/// The steps that the plain search may take without a solution: a few calls of the exact solver.
const PATIENCE: u32 = 1 << 13;

/// A part of the work, as each row's mask of allowed columns.
type Part = heapless::Vec<u32, MAX_SEARCH_SIZE>;

pub struct Ordered {
    part: Part,
    /// The parts that follow, last first. There are at most two for each row.
    later: Vec<Part>,
    search: Search<MAX_SEARCH_SIZE>,
    patience: u32,
    /// The latest solution in this part.
    latest: Option<Board<MAX_SEARCH_SIZE>>,
    /// The exact solver, while it decides whether this part has a solution.
    solver: Option<Solver<Vec<u64>>>,
    /// The exact solver's latest solution. A part that holds it needs no deciding.
    witness: Option<Board<MAX_BOARD_SIZE>>,
}

impl Ordered {
    pub fn new(part: Part) -> Result<Self, Error> {
        let search = Search::masked(&part)?;
        let (later, patience) = (Vec::new(), PATIENCE);
        Ok(Self { part, later, search, patience, latest: None, solver: None, witness: None })
    }

    pub fn step(&mut self, budget: &mut u32) -> Result<Step<Board<MAX_SEARCH_SIZE>>, Error> {
        loop {
            if let Some(solver) = &mut self.solver {
                match solver.step(budget) {
                    Step::Paused => return Ok(Step::Paused),
                    Step::Found(witness) => {
                        self.witness = Some(witness);
                        self.split();
                    }
                    Step::Done => {}
                }
            } else {
                match self.search(budget) {
                    Step::Paused if self.patience == 0 => match self.latest {
                        Some(latest) => self.keep_what_follows(latest.columns()),
                        None if self.holds_witness() => self.split(),
                        None => {
                            let allowed: Vec<_> = self.part.iter().map(|&row| row.into()).collect();
                            let workspace = vec![0; workspace_words(allowed.len())];
                            self.solver = Some(Solver::new(&allowed, workspace)?);
                            continue;
                        }
                    },
                    Step::Done => {}
                    outcome => return Ok(outcome),
                }
            }
            let Some(part) = self.later.pop() else { return Ok(Step::Done) };
            let later = std::mem::take(&mut self.later);
            *self = Self { later, witness: self.witness, ..Self::new(part)? };
        }
    }

    /// Runs the plain search until the budget or its patience is used up.
    fn search(&mut self, budget: &mut u32) -> Step<Board<MAX_SEARCH_SIZE>> {
        let granted = self.patience.min(*budget);
        let mut left = granted;
        let step = self.search.step(&mut left);
        *budget -= granted - left;
        self.patience -= granted - left;
        if let Step::Found(board) = step {
            (self.latest, self.patience) = (Some(board), PATIENCE);
        }
        step
    }

    fn holds_witness(&self) -> bool {
        self.witness.is_some_and(|witness| {
            self.part.iter().zip(witness.columns()).all(|(row, column)| row >> column & 1 == 1)
        })
    }

    /// Cuts the part in two at its first choice. It has one, or the search would have finished.
    fn split(&mut self) {
        if let Some(row) = self.part.iter().position(|row| row.count_ones() > 1) {
            let first = 1 << self.part[row].trailing_zeros();
            for columns in [self.part[row] ^ first, first] {
                self.part[row] = columns;
                self.later.push(self.part.clone());
            }
        }
    }

    /// Keeps the boards that come after this one: a part for each row in which they first differ.
    fn keep_what_follows(&mut self, columns: &[u8]) {
        for (row, &column) in columns.iter().enumerate() {
            self.part[row] &= u32::MAX << column << 1;
            if self.part[row] != 0 {
                self.later.push(self.part.clone());
            }
            self.part[row] = 1 << column;
        }
    }
}

//! The phases of a completion, each of which can stop after any step.

use super::check::{Marking, OpenRows};
use super::lines::Lines;
use super::position::{Position, SPARSE};
use super::repair::Repair;
use super::{OPEN, workspace_words};
use crate::complete::tree::Tree;
use crate::random::{Random, Shuffle};
use crate::step::spend;
use crate::{Error, MAX_BOARD_SIZE, Square, Step};

// The phases are plain numbers, not an enum, because C may hand back any bits as a `Job`.
const VET: u32 = 0;
const DEAL: u32 = 1;
const REPAIR: u32 = 2;
const REOPEN: u32 = 3;
const MASK: u32 = 4;
const SOLVE: u32 = 5;
const SOLVED: u32 = 6;
const IMPOSSIBLE: u32 = 7;

/// Where a completion stands. Once the placed queens are marked, it runs
///
/// ```text
/// VET → DEAL → MASK → SOLVE        with at most 64 open rows
///            → REPAIR → REOPEN     with more; REOPEN starts again after a stall
/// ```
#[derive(Clone, Debug)]
pub(crate) struct Job {
    marking: Marking,
    phase: u32,
    /// How far the phase has got.
    at: u32,
    /// How many numbers the deal has drawn, and how many entries it has listed.
    drawn: u32,
    listed: u32,
    /// The row and the column that the last repair could not fill, each until it is seen to have
    /// a free square; otherwise [`OPEN`].
    suspect: Square,
    repair: Repair,
    random: Random,
    tree: Tree,
}

impl Job {
    pub(crate) const fn new(seed: u64) -> Self {
        Self {
            marking: Marking::NEW,
            phase: VET,
            at: 0,
            drawn: 0,
            listed: 0,
            suspect: Square::new(OPEN, OPEN),
            repair: Repair::NEW,
            random: Random(seed),
            tree: Tree::new(0, 0),
        }
    }

    /// [`new`](Self::new) in place, which keeps one copy of its code.
    #[inline(never)]
    pub(crate) fn restart(&mut self, seed: u64) {
        *self = Self::new(seed);
    }

    /// `columns` holds 1 to [`MAX_SIZE`](super::MAX_SIZE) rows.
    pub(crate) fn advance(
        &mut self,
        budget: &mut u32,
        columns: &mut [u32],
        blocked: &[Square],
        workspace: &mut [u64],
    ) -> Result<Step<()>, Error> {
        let n = columns.len();
        loop {
            if self.mark(budget, columns, OpenRows::Allowed, workspace)? == Step::Paused {
                return Ok(Step::Paused);
            }
            let open_rows = self.open_rows();
            let listed = if open_rows <= MAX_BOARD_SIZE.max(n / SPARSE) { open_rows } else { 0 };
            let needed = workspace_words(n, open_rows);
            let parts = workspace.get_mut(..needed).and_then(|all| {
                let (words, rest) = all.split_at_mut_checked(Lines::words_for(n))?;
                Some((Lines { n: n as u32, words }, rest.split_at_mut_checked(listed)?))
            });
            let (lines, (list, exact)) = parts.ok_or(Error::Workspace { needed })?;
            let position = &mut Position { columns, blocked, lines, list };

            match self.phase {
                SOLVED => return Ok(Step::Found(())),
                IMPOSSIBLE => return Ok(Step::Done),
                _ if *budget == 0 => return Ok(Step::Paused),
                VET => self.vet(budget, position)?,
                DEAL => self.deal(budget, position),
                REPAIR => self.repair(budget, position),
                REOPEN => self.reopen(budget, position),
                MASK => self.mask(budget, position, exact),
                SOLVE => self.solve(budget, position, exact)?,
                _ => return Err(Error::State),
            }
        }
    }

    /// The number of open rows, once [`mark`](Self::mark) has finished.
    pub(crate) fn open_rows(&self) -> usize {
        self.marking.open_rows as usize
    }

    /// Marks the placed queens' lines, which checks them.
    pub(crate) fn mark(
        &mut self,
        budget: &mut u32,
        columns: &[u32],
        open_rows: OpenRows,
        workspace: &mut [u64],
    ) -> Result<Step<()>, Error> {
        let n = columns.len();
        let needed = Lines::words_for(n);
        let words = workspace.get_mut(..needed).ok_or(Error::Workspace { needed })?;
        self.marking.advance(budget, columns, open_rows, &mut Lines { n: n as u32, words })
    }

    fn enter(&mut self, phase: u32) {
        (self.phase, self.at) = (phase, 0);
    }

    /// Checks the blocked squares.
    fn vet(&mut self, budget: &mut u32, position: &Position) -> Result<(), Error> {
        while spend(budget) {
            let index = self.at as usize;
            let Some(&square) = position.blocked.get(index) else {
                self.enter(if self.marking.open_rows == 0 { SOLVED } else { DEAL });
                break;
            };
            if square.row.max(square.column) >= position.lines.n {
                return Err(Error::OffBoard(square));
            }
            if position.blocked.get(index + 1).is_some_and(|&next| next < square) {
                return Err(Error::Unsorted { index: index + 1 });
            }
            if position.columns.get(square.row as usize) == Some(&square.column) {
                self.enter(IMPOSSIBLE);
                break;
            }
            self.at = self.at.wrapping_add(1);
        }
        Ok(())
    }

    /// Deals the open columns to the open rows, shuffled. A suspect with no free square is a proof.
    fn deal(&mut self, budget: &mut u32, position: &mut Position) {
        let shuffle = Shuffle::new(position.lines.n, self.random);
        let any_placed = self.marking.open_rows != position.lines.n;
        while spend(budget) {
            let row = self.at;
            if row >= position.lines.n {
                return self.enter(match self.marking.open_rows as usize {
                    _ if self.suspect != Square::new(OPEN, OPEN) => IMPOSSIBLE,
                    ..=MAX_BOARD_SIZE => MASK,
                    _ => REPAIR,
                });
            }
            if position.lines.has_row(row) {
                self.at += 1;
                continue;
            }
            let column = shuffle.get(self.drawn);
            self.drawn = self.drawn.wrapping_add(1);
            // Up to half of the numbers are no open column. Writing them anyway, for the next draw
            // to replace, is quicker than a branch that cannot be predicted.
            let open =
                !(any_placed && position.lines.has_column(column)) & (column < position.lines.n);
            position.set(row, column);
            if let Some(entry) = position.list.get_mut(self.listed as usize) {
                *entry = u64::from(column) << 32 | u64::from(row);
                self.listed += u32::from(open);
            }
            self.at += u32::from(open);

            let Square { row: stuck_row, column: stuck_column } = self.suspect;
            if stuck_row != OPEN && open && position.is_free(Square::new(stuck_row, column)) {
                self.suspect.row = OPEN;
            }
            if stuck_column != OPEN && position.is_free(Square::new(row, stuck_column)) {
                self.suspect.column = OPEN;
            }
        }
    }

    fn repair(&mut self, budget: &mut u32, position: &mut Position) {
        match self.repair.advance(budget, position, &mut self.random) {
            Step::Paused => {}
            Step::Found(()) => self.enter(SOLVED),
            Step::Done => self.enter(REOPEN),
        }
    }

    fn reopen(&mut self, budget: &mut u32, position: &mut Position) {
        while spend(budget) {
            if self.at >= position.slots() {
                let suspect = self.suspect;
                self.restart(self.random.0);
                self.suspect = suspect;
                return;
            }
            if let Some(own) = position.movable(self.at) {
                if self.at == self.repair.hole {
                    self.suspect = own;
                }
                position.set(own.row, OPEN);
            }
            self.at += 1;
        }
    }

    /// Writes the puzzle that is left where the open rows and columns cross, a square a step.
    fn mask(&mut self, budget: &mut u32, position: &Position, masks: &mut [u64]) {
        while spend(budget) {
            let (row, column) = (self.at as usize / 64, self.at as usize % 64);
            let (Some(&entry), Some(mask)) = (position.list.get(row), masks.get_mut(row)) else {
                self.tree = Tree::new(position.list.len(), self.random.0);
                return self.enter(SOLVE);
            };
            let square = |other: &u64| Square::new(entry as u32, (other >> 32) as u32);
            let free = position.list.get(column).is_some_and(|at| position.is_free(square(at)));
            // Sixty-four shifts push out whatever the word held.
            *mask = *mask >> 1 | u64::from(free) << 63;
            self.at = self.at.wrapping_add(1);
        }
    }

    fn solve(
        &mut self,
        budget: &mut u32,
        position: &mut Position,
        words: &mut [u64],
    ) -> Result<(), Error> {
        match self.tree.advance(budget, words, position.list)? {
            Step::Paused => {}
            Step::Done => self.enter(IMPOSSIBLE),
            Step::Found(()) => {
                for (&entry, &index) in position.list.iter().zip(self.tree.solution(words)) {
                    let own = position.columns.get_mut(entry as u32 as usize);
                    if let (Some(own), Some(other)) = (own, position.list.get(index as usize)) {
                        *own = (other >> 32) as u32;
                    }
                }
                self.enter(SOLVED);
            }
        }
        Ok(())
    }
}

//! The phases of a completion, each of which can stop after any step.
//!
//! Once the placed queens are marked, it runs
//!
//! ```text
//! VET → DEAL → DRAW                                on a small empty board
//! VET → DEAL → MASK → SOLVE → walks → SOLVE …      with at most 64 open rows
//! VET → FORCE → DEAL → REPAIR → walks → FORCE …    with more
//!
//! walks:  UNDO_DEAL, and the first time (WALK → UNDO_WALK) × 8
//! ```
//!
//! No method suits every position, and each can take very long on one that another finishes at
//! once. So they take turns, in rounds whose allowance of steps doubles. If the forced queens leave
//! so few rows that the exact solver fits the workspace, it takes the place of REPAIR.

use super::check::{Marking, OpenRows};
use super::deal::Deal;
use super::force::Forcing;
use super::lines::Lines;
use super::position::{Position, rank};
use super::repair::Repair;
use super::walk::{WALKS, Walk};
use super::{draw, exact, workspace_words};
use crate::complete::{self, tree::Tree};
use crate::random::Random;
use crate::step::spend;
use crate::{Error, MAX_BOARD_SIZE, Square, Step};

// The phases are plain numbers, not an enum, because C may hand back any bits as a `Filling`.
const VET: u32 = 0;
const DEAL: u32 = 1;
const DRAW: u32 = 2;
const MASK: u32 = 3;
const UNDO_DEAL: u32 = 4;
const UNDO_WALK: u32 = 5;
const SOLVED: u32 = 6;
const IMPOSSIBLE: u32 = 7;
const BROKEN: u32 = 8;
// These end when their allowance does.
const FORCE: u32 = 9;
const REPAIR: u32 = 10;
const WALK: u32 = 11;
const SOLVE: u32 = 12;

/// The first allowance, for forced queens. It is too little to slow a large board that has none.
const FIRST_ALLOWANCE: u32 = 1 << 15;

/// The exact solver's turn. Its steps are a hundred times as long as the others'.
const SOLVER_ALLOWANCE: u32 = 1 << 10;

/// What each round adds to the allowance for a slot: enough for a repair that meets no trouble.
/// It also adds half a step for each row, for the passes that skip the placed queens.
const STEPS_PER_SLOT: u32 = 24;

/// Where a completion stands.
#[derive(Clone, Debug)]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(crate) struct Filling {
    phase: u32,
    /// How far a phase has got that has no state of its own.
    at: u32,
    /// The steps that a method gets in this round, and those that the present one has left.
    allowance: u32,
    steps_left: u32,
    marking: Marking,
    forcing: Forcing,
    deal: Deal,
    repair: Repair,
    walk: Walk,
    random: Random,
    tree: Tree,
}

impl Filling {
    pub(crate) const fn new(seed: u64) -> Self {
        Self {
            phase: VET,
            at: 0,
            allowance: FIRST_ALLOWANCE,
            steps_left: 0,
            marking: Marking::NEW,
            forcing: Forcing::NEW,
            deal: Deal::NEW,
            repair: Repair::NEW,
            walk: Walk::new(0),
            random: Random(seed),
            tree: Tree::new(0, 0),
        }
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
        self.marking.advance(budget, columns, open_rows, &mut Lines::new(n, words))
    }

    /// The words of workspace that [`fill`](Self::fill) needs.
    pub(crate) fn words_needed(&self, n: usize) -> usize {
        workspace_words(n, self.marking.open_rows as usize)
    }

    /// Fills the open rows, once [`mark`](Self::mark) has finished.
    pub(crate) fn fill(
        &mut self,
        budget: &mut u32,
        columns: &mut [u32],
        blocked: &[Square],
        workspace: &mut [u64],
    ) -> Result<Step<()>, Error> {
        let (n, needed) = (columns.len(), self.words_needed(columns.len()));
        let workspace = workspace.get_mut(..needed).ok_or(Error::Workspace { needed })?;
        let (words, rest) =
            workspace.split_at_mut_checked(Lines::words_for(n)).ok_or(Error::Internal)?;
        loop {
            match self.phase {
                SOLVED => return Ok(Step::Found(())),
                IMPOSSIBLE => return Ok(Step::Done),
                BROKEN => return Err(Error::Internal),
                _ if *budget == 0 => return Ok(Step::Paused),
                VET..=SOLVE => {}
                _ => return Err(Error::State),
            }
            let open_rows = self.marking.open_rows.wrapping_sub(self.forcing.placed);
            let (list, spare) = rest.split_at_mut_checked(open_rows as usize).unwrap_or_default();
            let lines = Lines::new(n, words);
            let position = &mut Position { columns, blocked, lines, list, open_rows };

            let limit = if self.phase >= FORCE { self.steps_left } else { u32::MAX };
            // The solver's steps vary with where it pauses. While the end of its turn can decide
            // which board is found, it pauses everywhere, so that the caller's budgets do not.
            let is_racing = self.phase == SOLVE && self.walk.number < WALKS;
            let offered = limit.min(if is_racing { 1 } else { *budget });
            let mut unused = offered;
            let step = match self.phase {
                VET => self.vet(&mut unused, position)?,
                _ => self.run_phase(&mut unused, position, spare).ok_or(Error::Internal)?,
            };
            let used = offered.wrapping_sub(unused);
            *budget = budget.wrapping_sub(used);
            self.steps_left = limit.wrapping_sub(used);
            if position.lines.soundness().is_err() {
                self.phase = BROKEN;
            } else if step != Step::Paused || self.phase >= FORCE && self.steps_left == 0 {
                self.phase = self.next_phase(step, position, spare.len());
                self.steps_left =
                    if self.phase == SOLVE { SOLVER_ALLOWANCE } else { self.allowance };
                self.at = 0;
            }
        }
    }

    /// `spare` is the workspace past the position's list. `None` is [`Error::Internal`].
    #[cfg_attr(microcontroller, inline(never))]
    fn run_phase(
        &mut self,
        budget: &mut u32,
        position: &mut Position,
        spare: &mut [u64],
    ) -> Option<Step<()>> {
        Some(match self.phase {
            FORCE => self.forcing.advance(budget, position),
            DEAL => self.deal.advance(budget, position, self.random),
            DRAW => draw::advance(&mut self.at, budget, position.columns, &mut self.random),
            MASK => exact::write_masks(&mut self.at, budget, position, spare),
            SOLVE => {
                let step = self.tree.advance(budget, spare, position.list).ok()?;
                if step == Step::Found(()) {
                    exact::place_queens(self.tree.solution(spare), position)?;
                }
                step
            }
            REPAIR => self.repair.advance(budget, position, &mut self.random),
            WALK => self.walk.advance(budget, position),
            UNDO_DEAL | UNDO_WALK => self.undo(budget, position),
            _ => return None,
        })
    }

    /// Prepares the phase that follows one which ended with `step`, or ran out of its allowance.
    fn next_phase(&mut self, step: Step<()>, position: &Position, spare_words: usize) -> u32 {
        let open_rows = position.open_rows as usize;
        let is_empty = position.open_rows == position.lines.n && position.blocked.is_empty();
        let is_exact = (1..=spare_words).contains(&complete::workspace_words(open_rows));
        let (is_found, is_done) = (step == Step::Found(()), step == Step::Done);
        match self.phase {
            VET | FORCE | SOLVE if is_done => IMPOSSIBLE,
            DRAW | SOLVE | REPAIR | WALK if is_found => SOLVED,
            VET | FORCE if open_rows == 0 => SOLVED,
            VET if open_rows > MAX_BOARD_SIZE && !is_empty => FORCE,
            VET | FORCE => {
                (self.deal, self.repair) = (Deal::NEW, Repair::NEW);
                DEAL
            }
            DEAL if is_empty && draw::SIZES.contains(&open_rows) => {
                self.random.0 ^= draw::STREAM;
                DRAW
            }
            DEAL => {
                let more = position.slots() * STEPS_PER_SLOT + position.lines.n / 2;
                self.allowance = self.allowance.saturating_add(self.allowance).saturating_add(more);
                if is_exact { MASK } else { REPAIR }
            }
            MASK => {
                self.tree = Tree::new(open_rows, self.random.0);
                SOLVE
            }
            REPAIR | SOLVE => UNDO_DEAL,
            WALK => {
                self.walk = Walk::new(self.walk.number.wrapping_add(1));
                UNDO_WALK
            }
            // A walk takes no seed, so it must not be what fills an empty board.
            _ if self.walk.number < WALKS && !is_empty => WALK,
            _ if is_exact => SOLVE,
            _ => FORCE,
        }
    }

    /// Checks the blocked squares. [`Step::Done`] means that a placed queen stands on one.
    fn vet(&mut self, budget: &mut u32, position: &Position) -> Result<Step<()>, Error> {
        while let Some(&square) = position.blocked.get(self.at as usize) {
            let next = self.at as usize + 1;
            if !spend(budget) {
                return Ok(Step::Paused);
            }
            if square.row.max(square.column) >= position.lines.n {
                return Err(Error::OffBoard(square));
            }
            if position.blocked.get(next).is_some_and(|next| rank(next) < rank(&square)) {
                return Err(Error::Unsorted { index: next });
            }
            if position.column(square.row) == square.column {
                return Ok(Step::Done);
            }
            self.at = next as u32;
        }
        Ok(Step::Found(()))
    }

    /// Opens the rows again that a deal or a walk has filled.
    fn undo(&mut self, budget: &mut u32, position: &mut Position) -> Step<()> {
        let is_walk = self.phase == UNDO_WALK;
        while self.at < if is_walk { position.lines.n } else { position.slots() } {
            if !spend(budget) {
                return Step::Paused;
            }
            self.at = match is_walk {
                true => Walk::take_back(self.at, position),
                false => self.repair.take_back(self.at, position),
            };
        }
        Step::Found(())
    }
}

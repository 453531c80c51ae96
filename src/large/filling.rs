//! A completion as a state machine: its phases, and which follows which.
//!
//! ```text
//! a small empty board    Vet → Draw
//! up to 64 open rows     Vet → Deal → Mask → Solve → walks → Solve …
//! more                   Vet → Force → Deal → Repair → walks → Force …
//!
//! walks                  Undo, and in the first round (Walk → Undo) × 8
//! ```
//!
//! No method suits every position, and each can take very long on one that another finishes at
//! once. So they take turns, in rounds that each allow twice as many steps as the last.

use super::check::Marking;
use super::deal::Deal;
use super::force::Forcing;
use super::position::{Position, pack};
use super::repair::Repair;
use super::walk::{WALKS, Walk};
use super::{OPEN, draw, exact, min_words};
use crate::complete::tree::Tree;
use crate::random::{Random, Shuffle};
use crate::step::spend;
use crate::{Error, MAX_BOARD_SIZE, Square, Step};

/// The steps for the first search for forced queens: too few to slow a large board that has none.
const FIRST_TURN: u32 = 1 << 15;

/// The steps of the exact solver's turn. Each is a hundred times as long as the other methods'.
const SOLVER_TURN: u32 = 1 << 10;

/// What each round adds to a turn for each slot: enough for a repair that meets no trouble.
const STEPS_PER_SLOT: u32 = 24;

/// Each phase but the last three has a method of [`Filling`], which returns the next phase once its
/// own is over. All but `vet` take a single step.
#[derive(Clone, Copy)]
enum Phase {
    Vet,
    Draw,
    Force,
    Deal,
    Repair,
    Mask,
    Solve,
    Walk,
    Undo,
    Solved,
    Impossible,
    Broken,
}

impl Phase {
    fn numbered(number: u32) -> Option<Self> {
        use Phase::*;
        [Vet, Draw, Force, Deal, Repair, Mask, Solve, Walk, Undo, Solved, Impossible, Broken]
            .into_iter()
            .find(|&phase| phase as u32 == number)
    }
}

/// Where a completion stands. It holds only integers, since C may hand back any bits.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(crate) struct Filling {
    /// The number of a [`Phase`].
    phase: u32,
    /// The steps taken in this phase.
    steps: u32,
    /// The steps that a method may take in this round.
    turn: u32,
    /// The row that the draw fills next.
    draw_row: u32,
    /// Comes before all phases, and checks the placed queens.
    pub(crate) marking: Marking,
    forcing: Forcing,
    deal: Deal,
    repair: Repair,
    walk: Walk,
    random: Random,
    tree: Tree,
}

impl Filling {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            phase: Phase::Vet as u32,
            steps: 0,
            turn: FIRST_TURN,
            draw_row: 0,
            marking: Marking::default(),
            forcing: Forcing::default(),
            deal: Deal::default(),
            repair: Repair::default(),
            walk: Walk::new(0),
            random: Random(seed),
            tree: Tree::new(0, 0),
        }
    }

    /// The words of workspace that [`fill`](Self::fill) needs.
    pub(crate) fn words_needed(&self, n: usize) -> usize {
        min_words(n, self.marking.open_rows as usize)
    }

    /// Fills the open rows, once `marking` has finished.
    pub(crate) fn fill(
        &mut self,
        budget: &mut u32,
        columns: &mut [u32],
        blocked: &[Square],
        workspace: &mut [u64],
    ) -> Result<Step<()>, Error> {
        let (n, needed) = (columns.len(), self.words_needed(columns.len()));
        let workspace = workspace.get_mut(..needed).ok_or(Error::Workspace { needed })?;
        loop {
            let phase = Phase::numbered(self.phase).ok_or(Error::State)?;
            let position = &mut Position::new(columns, blocked, workspace, self.open_rows())?;
            let next = match phase {
                Phase::Solved => return Ok(Step::Found(())),
                Phase::Impossible => return Ok(Step::Done),
                Phase::Broken => return Err(Error::Internal),
                _ if *budget == 0 => return Ok(Step::Paused),
                Phase::Vet => self.vet(budget, position)?,
                Phase::Draw => self.repeat(Self::draw, budget, position),
                Phase::Force => self.repeat(Self::force, budget, position),
                Phase::Deal => {
                    let shuffle = Shuffle::new(n as u32, self.random);
                    self.repeat(|own, position| own.deal(position, &shuffle), budget, position)
                }
                Phase::Repair => self.repeat(Self::repair, budget, position),
                Phase::Mask => self.repeat(Self::mask, budget, position),
                Phase::Solve => self.repeat(Self::solve, budget, position),
                Phase::Walk => self.repeat(Self::walk, budget, position),
                Phase::Undo => self.repeat(Self::undo, budget, position),
            };
            if position.lines.has_overrun.get() {
                self.phase = Phase::Broken as u32;
            } else if let Some(next) = next {
                (self.phase, self.steps) = (next as u32, 0);
            }
        }
    }

    /// Takes steps until one ends the phase, or the budget is spent. Out of line, each phase's copy
    /// of this loop has the registers to itself.
    #[cfg_attr(target_pointer_width = "64", inline(never))]
    fn repeat(
        &mut self,
        step: impl Fn(&mut Self, &mut Position) -> Option<Phase>,
        budget: &mut u32,
        position: &mut Position,
    ) -> Option<Phase> {
        while spend(budget) {
            if let Some(next) = step(self, position) {
                return Some(next);
            }
            self.steps = self.steps.wrapping_add(1);
        }
        None
    }

    /// How many rows have no placed or forced queen.
    fn open_rows(&self) -> u32 {
        self.marking.open_rows.wrapping_sub(self.forcing.placed)
    }

    /// Checks the blocked squares, a step for each, and then picks the first method.
    fn vet(&mut self, budget: &mut u32, position: &mut Position) -> Result<Option<Phase>, Error> {
        while let Some([square, later @ ..]) = position.blocked.get(self.steps as usize..) {
            if !spend(budget) {
                return Ok(None);
            } else if square.row.max(square.column) >= position.lines.n {
                return Err(Error::OffBoard(*square));
            } else if later.first().is_some_and(|next| pack(next) < pack(square)) {
                return Err(Error::Unsorted { index: self.steps as usize + 1 });
            } else if position.column(square.row) == square.column {
                return Ok(Some(Phase::Impossible));
            }
            self.steps = self.steps.wrapping_add(1);
        }
        let (open_rows, is_empty) = (position.open_rows as usize, position.is_empty());
        if is_empty && draw::SIZES.contains(&open_rows) {
            draw::start(position.columns);
            return Ok(Some(Phase::Draw));
        }
        let may_force = open_rows > MAX_BOARD_SIZE && !is_empty;
        Ok(Some(if may_force { Phase::Force } else { self.start_deal() }))
    }

    fn draw(&mut self, position: &mut Position) -> Option<Phase> {
        draw::step(&mut self.draw_row, position.columns, &mut self.random).then_some(Phase::Solved)
    }

    fn force(&mut self, position: &mut Position) -> Option<Phase> {
        match self.forcing.step(position) {
            Step::Done => Some(Phase::Impossible),
            Step::Paused if self.steps < self.turn => None,
            Step::Paused | Step::Found(()) => Some(self.start_deal()),
        }
    }

    fn start_deal(&mut self) -> Phase {
        (self.deal, self.repair) = Default::default();
        if self.open_rows() == 0 { Phase::Solved } else { Phase::Deal }
    }

    /// The end of the deal starts a round.
    fn deal(&mut self, position: &mut Position, shuffle: &Shuffle) -> Option<Phase> {
        self.deal.step(position, shuffle).then(|| {
            // The half step for each row pays for passing over the placed queens.
            let more = position.slots() * STEPS_PER_SLOT + position.lines.n / 2;
            self.turn = self.turn.saturating_add(self.turn).saturating_add(more);
            if position.fits_solver() { Phase::Mask } else { Phase::Repair }
        })
    }

    fn repair(&mut self, position: &mut Position) -> Option<Phase> {
        match self.repair.step(position, &mut self.random) {
            Step::Found(()) => Some(Phase::Solved),
            Step::Paused if self.steps < self.turn => None,
            Step::Paused | Step::Done => Some(Phase::Undo),
        }
    }

    /// Writes one row of the exact solver's puzzle. After the last, it starts the solver.
    fn mask(&mut self, position: &mut Position) -> Option<Phase> {
        exact::write_mask(self.steps as usize, position).is_none().then(|| {
            self.tree = Tree::new(position.list.len(), self.random.0);
            Phase::Solve
        })
    }

    /// The solver's steps vary with where it pauses, and the end of its turn can decide which board
    /// is found. So it pauses after every step, whatever the caller's budget.
    fn solve(&mut self, position: &mut Position) -> Option<Phase> {
        match self.tree.advance(&mut 1, position.solver_words, position.list) {
            Ok(Step::Paused) => (self.steps >= SOLVER_TURN).then_some(Phase::Undo),
            Ok(Step::Done) => Some(Phase::Impossible),
            Ok(_) if exact::place_queens(&self.tree, position).is_some() => Some(Phase::Solved),
            _ => Some(Phase::Broken),
        }
    }

    fn walk(&mut self, position: &mut Position) -> Option<Phase> {
        match self.walk.step(position) {
            Step::Found(()) => Some(Phase::Solved),
            Step::Paused if self.steps < self.turn => None,
            Step::Paused | Step::Done => {
                self.walk = Walk::new(self.walk.number.wrapping_add(1));
                Some(Phase::Undo)
            }
        }
    }

    /// Opens a row again that the deal or a walk has filled. After the last, it picks a method.
    fn undo(&mut self, position: &mut Position) -> Option<Phase> {
        if self.steps >= position.slots() {
            // A walk ignores the seed, so it must not be what fills an empty board.
            if self.walk.number < WALKS && !position.is_empty() {
                return Some(Phase::Walk);
            }
            return Some(if position.fits_solver() { Phase::Solve } else { Phase::Force });
        }
        let queen = position.movable(self.steps).filter(|queen| queen.column != OPEN)?;
        // Of the queens in open rows, only a walk's have marked their columns.
        if position.lines.has_column(queen.column) {
            position.lines.flip_column_and_diagonals(queen);
        } else if self.repair.is_settled(self.steps) {
            position.lines.flip_diagonals(queen);
        }
        position.set(queen.row, OPEN);
        None
    }
}

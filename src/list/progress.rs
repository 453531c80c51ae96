//! A listing from part to part.
//!
//! The engine is fastest among many solutions, but it fills rows from the top, and can spend years
//! under a bad first queen. So whenever it has found nothing for a while, the exact solver is asked
//! whether the part has a solution at all. If so, the part is cut, and the engine tries again.

use super::engine::Engine;
use super::held::Held;
use super::part::Part;
use super::{HAS_WAVE, Plan, Stop};
use crate::bits::row::is_single;
use crate::complete::tree::Tree;
use crate::error::check_size;
use crate::step::spend;
use crate::symmetry::candidate_leads;
use crate::{Error, Kernel, MAX_SEARCH_SIZE, Step};

/// What the next step does. An integer, not an enum: C may overwrite the state.
type Phase = u8;
const START: Phase = 0;
/// The engine runs, and has found nothing in this part.
const BARREN: Phase = 1;
/// The engine runs, and the part's floor is its latest solution.
const FRUITFUL: Phase = 2;
const DOUBT: Phase = 3;
const DECIDE: Phase = 4;
const FINISHED: Phase = 5;

/// How far a listing has got. It holds only integers, and any values are safe.
#[derive(Clone, Debug)]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(crate) struct Progress {
    phase: Phase,
    /// Set once a board has been given.
    has_given: u8,
    /// The solutions that the engine has found, and that have yet to be taken from it.
    waiting: u16,
    /// The steps that the engine may still take without a solution.
    patience: u32,
    pub plan: Plan,
    held: Held,
    part: Part,
    /// The exact solver's latest solution. A part that holds it needs no deciding.
    witness: [u8; MAX_SEARCH_SIZE],
    solver: Tree,
    engine: Engine,
}

impl Progress {
    pub(super) fn new(plan: &Plan, kernel: Kernel) -> Self {
        let mut progress = Self {
            phase: START,
            has_given: 0,
            waiting: 0,
            patience: 0,
            part: Part::WHOLE,
            solver: Tree::new(0, 0),
            witness: [0; MAX_SEARCH_SIZE],
            held: Held::NONE,
            plan: *plan,
            engine: Engine::BLANK,
        };
        progress.set_up(kernel);
        progress
    }

    /// Makes a state that is all zeros but for its plan ready to run.
    pub fn set_up(&mut self, kernel: Kernel) {
        self.engine.set_kernel(kernel);
    }

    pub fn n(&self) -> usize {
        self.plan.n()
    }

    #[cfg(feature = "ffi")]
    pub fn kernel(&self) -> Result<Kernel, Error> {
        self.engine.kernel()
    }

    /// Checks the state, and that a workspace of this many words will serve.
    pub fn bind(&mut self, words: usize) -> Result<(), Error> {
        check_size(self.n(), MAX_SEARCH_SIZE).map_err(|_| Error::State)?;
        self.engine.bind(self.n(), words)
    }

    /// Writes boards to a buffer of `capacity` bytes, and returns how many. The buffer is lent
    /// piece by piece, since C may overstate its capacity.
    #[inline(always)]
    pub fn fill<'a>(
        &mut self,
        budget: &mut u32,
        words: &mut [u64],
        capacity: usize,
        mut next_bytes: impl FnMut(usize) -> Option<&'a mut [u8]>,
    ) -> Result<(usize, Stop), Error> {
        let n = self.n();
        if capacity < n {
            return Err(Error::Buffer { needed: n });
        }
        self.bind(words.len())?;
        let (mut stored, mut room) = (0, capacity);
        loop {
            let boards = match self.advance(budget, words).ok_or(Error::Internal)? {
                Step::Found(_) if room < n => return Ok((stored, Stop::Full)),
                Step::Found(boards) => fitting(boards, n, room),
                Step::Paused => return Ok((stored, Stop::Paused)),
                Step::Done => return Ok((stored, Stop::Done)),
            };
            let columns = next_bytes(boards * n).ok_or(Error::Internal)?;
            self.take(words, boards, columns).ok_or(Error::Internal)?;
            (stored, room) = (stored + boards, room - boards * n);
        }
    }

    /// Skips the boards that share their first rows with the next one. `part` is told of
    /// the plan and of those rows.
    pub fn split_off(
        &mut self,
        budget: &mut u32,
        words: &mut [u64],
        part: impl FnOnce(&Plan, &[u8]),
    ) -> Result<Step<()>, Error> {
        // The part would hold the boards that were given, too.
        if self.has_given != 0 {
            return Err(Error::State);
        }
        self.bind(words.len())?;
        let outcome = self.advance(budget, words).ok_or(Error::Internal)?.map(drop);
        if outcome == Step::Found(()) {
            if HAS_WAVE && self.held.count() == 0 {
                self.hold(words).ok_or(Error::Internal)?;
            }
            let mut board = [0; MAX_SEARCH_SIZE];
            self.held.give(self.n(), self.held.count(), &mut board).ok_or(Error::Internal)?;
            let stem = board.get(..self.stem_rows()).ok_or(Error::Internal)?;
            part(&self.plan, stem);
            self.part.raise_floor(stem);
            self.part.become_stem(stem.len());
            self.leave_part();
        }
        Ok(outcome)
    }

    /// The rows that a part for another thread fixes. It leaves enough rows with a choice to hold
    /// some thousands of boards, and solutions grow rarer as n grows.
    fn stem_rows(&self) -> usize {
        let mut masks = [0; MAX_SEARCH_SIZE];
        Part::WHOLE.masks(&self.plan, &mut masks);
        let (mut rows, mut choices) = (MAX_SEARCH_SIZE, 0);
        for &mask in masks.iter().rev() {
            choices += usize::from(!is_single(mask));
            if choices > 5 + self.n() / 2 {
                break;
            }
            rows -= 1;
        }
        rows
    }

    /// Moves to the next boards, and gives their number. It stays on them until they are taken.
    /// Here and below, `None` is [`Error::Internal`].
    pub(super) fn advance(&mut self, budget: &mut u32, words: &mut [u64]) -> Option<Step<usize>> {
        loop {
            if self.held.count() > 0 {
                return Some(Step::Found(self.held.count()));
            }
            match self.phase {
                // Only the vector kernel is fast enough to gain from sparing its boards a copy.
                _ if self.waiting > 0 && HAS_WAVE && !self.plan.is_fundamental() => {
                    return Some(Step::Found(self.waiting.into()));
                }
                _ if self.waiting > 0 => self.hold(words)?,
                FINISHED => return Some(Step::Done),
                _ if *budget == 0 => return Some(Step::Paused),
                BARREN | FRUITFUL => self.run_engine(budget, words)?,
                DECIDE => self.run_solver(budget, words)?,
                _ => {
                    spend(budget);
                    self.enter_part(words)?;
                }
            }
        }
    }

    /// Writes this many of the boards that [`advance`](Self::advance) found to `columns`.
    pub(super) fn take(
        &mut self,
        words: &mut [u64],
        boards: usize,
        columns: &mut [u8],
    ) -> Option<()> {
        self.has_given = 1;
        if HAS_WAVE && self.held.count() == 0 {
            return self.take_from_engine(words, boards, columns);
        }
        self.held.give(self.n(), boards, columns)
    }

    fn take_from_engine(
        &mut self,
        words: &mut [u64],
        boards: usize,
        columns: &mut [u8],
    ) -> Option<()> {
        self.engine.take(words, columns)?;
        self.waiting = self.waiting.wrapping_sub(boards as u16);
        self.part.raise_floor(columns.get(columns.len().wrapping_sub(self.n())..)?);
        Some(())
    }

    /// Takes some solutions from the engine, and holds those that the plan wants.
    fn hold(&mut self, words: &mut [u64]) -> Option<()> {
        let (n, mut columns) = (self.n(), [0; Held::BYTES]);
        let boards = fitting(self.waiting.into(), n, Held::BYTES);
        let mut columns = columns.get_mut(..boards * n)?;
        self.take_from_engine(words, boards, columns)?;
        self.held.clear();
        while let Some(board) = columns.split_off_mut(..n.max(1)) {
            if !self.plan.is_fundamental() || candidate_leads(board) {
                self.held.push(board)?;
            }
        }
        Some(())
    }

    /// Hands the part to the engine, or if that gave up, cuts it or hands it to the solver.
    fn enter_part(&mut self, words: &mut [u64]) -> Option<()> {
        let mut masks = [0; MAX_SEARCH_SIZE];
        if !self.part.masks(&self.plan, &mut masks) {
            self.leave_part();
            return Some(());
        }
        let masks = &masks[..self.n()];
        let has_witness = |(mask, &column): (&u32, &u8)| mask.wrapping_shr(column.into()) & 1 == 1;
        let must_cut = match self.phase {
            DOUBT => masks.iter().zip(&self.witness).all(has_witness),
            // The masks of the leaders depend on the top queen.
            _ => self.plan.is_fundamental() && self.part.row() == 0,
        };
        if must_cut {
            self.part.cut(masks);
            self.phase = START;
        } else if self.phase == DOUBT {
            words.iter_mut().zip(masks).for_each(|(word, &mask)| *word = mask.into());
            (self.solver, self.phase) = (Tree::new(masks.len(), 0), DECIDE);
        } else {
            self.engine.start(masks, words)?;
            (self.patience, self.phase) = (self.engine.patience(), BARREN);
        }
        Some(())
    }

    #[cfg_attr(microcontroller, inline(never))]
    fn leave_part(&mut self) {
        self.waiting = 0;
        self.phase = if self.part.advance() { START } else { FINISHED };
    }

    fn run_engine(&mut self, budget: &mut u32, words: &mut [u64]) -> Option<()> {
        let granted = self.patience.min(*budget);
        let mut left = granted;
        let step = self.engine.advance(&mut left, words)?;
        *budget -= granted - left;
        self.patience -= granted - left;
        match step {
            Step::Found(boards) => {
                (self.waiting, self.patience) = (boards as u16, self.engine.patience());
                self.phase = FRUITFUL;
            }
            Step::Paused if self.patience > 0 => {}
            Step::Paused if self.phase == BARREN => self.phase = DOUBT,
            Step::Paused => {
                self.part.become_stem(self.n());
                self.leave_part();
            }
            Step::Done => self.leave_part(),
        }
        Some(())
    }

    fn run_solver(&mut self, budget: &mut u32, words: &mut [u64]) -> Option<()> {
        match self.solver.advance(budget, words, &[]).ok()? {
            Step::Found(()) => {
                self.solver.take(words, &mut self.witness);
                self.phase = DOUBT;
            }
            Step::Paused => {}
            Step::Done => self.leave_part(),
        }
        Some(())
    }
}

/// Some of this many boards of n rows, that fit a room for one or more. Halving spares a division.
fn fitting(mut boards: usize, n: usize, room: usize) -> usize {
    if !HAS_WAVE {
        return 1;
    }
    while boards * n > room {
        boards /= 2;
    }
    boards
}

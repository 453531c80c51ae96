//! How far a listing has got, and handing its boards to the caller.
//!
//! What the engine lists next is decided in `in_order` or in `any_order`.

#[cfg(not(microcontroller))]
mod any_order;
#[cfg(not(microcontroller))]
mod groups;
mod in_order;

use super::engine::Engine;
use super::held::Held;
use super::part::Part;
#[cfg(not(microcontroller))]
use super::starts::Start;
use super::{HAS_WAVE, Plan, Stop};
use crate::complete::tree::Tree;
use crate::error::check_size;
use crate::symmetry::candidate_leads;
use crate::{Error, Kernel, MAX_SEARCH_SIZE, Step};

/// What the next step does. An integer, not an enum: C may overwrite the state. Each order has
/// its own phases between these two.
type Phase = u8;
const START: Phase = 0;
const FINISHED: Phase = 5;

/// How far a listing has got. It holds only integers, and any values are safe.
#[derive(Clone, Debug)]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(crate) struct Progress {
    phase: Phase,
    /// Set once a board has been given, or in any order, once the engine has begun.
    has_given: u8,
    /// The solutions that the engine has found, and that have yet to be taken from it.
    waiting: u16,
    /// The steps that the engine may still take without a solution.
    patience: u32,
    /// How often that is halved at the start of a part.
    halvings: u8,
    pub plan: Plan,
    held: Held,
    part: Part,
    /// The exact solver's latest solution. A part that holds it needs no deciding.
    witness: [u8; MAX_SEARCH_SIZE],
    solver: Tree,
    engine: Engine,
    /// The boards of the latest solution's group that have yet to be given.
    #[cfg(not(microcontroller))]
    owed: u8,
    #[cfg(not(microcontroller))]
    start: Start,
}

impl Progress {
    pub(super) fn new(plan: &Plan, kernel: Kernel) -> Self {
        let mut progress = Self {
            phase: START,
            has_given: 0,
            waiting: 0,
            patience: 0,
            halvings: 0,
            part: Part::WHOLE,
            solver: Tree::new(0, 0),
            witness: [0; MAX_SEARCH_SIZE],
            held: Held::NONE,
            plan: *plan,
            engine: Engine::BLANK,
            #[cfg(not(microcontroller))]
            owed: 0,
            #[cfg(not(microcontroller))]
            start: Start::BEFORE_FIRST,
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

    /// Skips some of the next boards. `part` is told of a plan, and of the first rows that they all
    /// share within it.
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
        #[cfg(not(microcontroller))]
        if self.plan.is_any_order() {
            let outcome = self.split_off_branch(budget, words).ok_or(Error::Internal)?;
            return Ok(outcome.map(|branch| part(&branch, &[])));
        }
        self.split_off_stem(budget, words, part).ok_or(Error::Internal)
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
                #[cfg(not(microcontroller))]
                _ if self.boards_ready() > 0 && !self.plan.is_fundamental() => {
                    return Some(Step::Found(self.boards_ready()));
                }
                _ if self.waiting > 0 => self.hold(words)?,
                FINISHED => return Some(Step::Done),
                _ if *budget == 0 => return Some(Step::Paused),
                #[cfg(not(microcontroller))]
                _ if self.plan.is_any_order() => self.step_in_any_order(budget, words)?,
                _ => self.step_in_order(budget, words)?,
            }
        }
    }

    /// Writes this many of the boards that [`advance`](Self::advance) found to `columns`.
    pub(super) fn take(
        &mut self,
        _words: &mut [u64],
        boards: usize,
        columns: &mut [u8],
    ) -> Option<()> {
        self.has_given = 1;
        #[cfg(not(microcontroller))]
        if self.held.count() == 0 {
            if boards > 1 || self.plan.images.count() > 1 {
                return self.take_groups(_words, columns);
            }
            // The next few cost hardly more than this one.
            self.hold(_words)?;
        }
        self.held.give(self.n(), boards, columns)
    }

    /// Takes note that this many solutions have left the engine, of which `latest` is the last.
    fn note_taken(&mut self, solutions: usize, latest: &[u8]) {
        self.waiting = self.waiting.wrapping_sub(solutions as u16);
        self.part.raise_floor(latest);
    }

    /// Takes some solutions from the engine, and holds those that the plan wants.
    fn hold(&mut self, words: &mut [u64]) -> Option<()> {
        let (n, mut columns) = (self.n(), [0; Held::BYTES]);
        let boards = fitting(self.waiting.into(), n, Held::BYTES);
        let mut columns = columns.get_mut(..boards * n)?;
        self.engine.take(words, columns)?;
        self.note_taken(boards, columns.get(columns.len().wrapping_sub(n)..)?);
        self.held.clear();
        while let Some(board) = columns.split_off_mut(..n.max(1)) {
            if !self.plan.is_fundamental() || candidate_leads(board) {
                self.held.push(board)?;
            }
        }
        Some(())
    }

    /// Sets the exact solver to work on these masks.
    fn ask_solver(&mut self, masks: &[u32], words: &mut [u64]) {
        words.iter_mut().zip(masks).for_each(|(word, &mask)| *word = mask.into());
        self.solver = Tree::new(masks.len(), 0);
    }
}

/// Some of this many boards of n rows, that fit a room for one or more.
fn fitting(boards: usize, n: usize, room: usize) -> usize {
    if HAS_WAVE { boards.min(room / n.max(1)) } else { 1 }
}

//! Where a listing stands, and how its boards reach the caller.
//!
//! What the engine lists next is decided in `in_order` or in `any_order`. Its solutions go straight
//! into the caller's buffer when several fit. Otherwise they are *held* here and given one by one.

use super::engine::Engine;
use super::part::Part;
use super::starts::{Images, SYMMETRIES, Start};
use super::{IS_DESKTOP, Plan, Stop, copy};
use crate::complete::tree::Tree;
use crate::error::check_size;
use crate::slot::Slot;
use crate::symmetry::candidate_leads;
use crate::wave::MOST_IMAGES;
use crate::{Error, Kernel, MAX_SEARCH_SIZE, Step};

/// What the next step does. An integer, not an enum, since C may overwrite the state. Each order
/// has its own phases between these two.
pub(super) type Phase = u8;
pub(super) const START: Phase = 0;
pub(super) const FINISHED: Phase = 5;

/// The room for held solutions. The vector search reads several much faster than one.
const HELD_BYTES: usize = if IS_DESKTOP { 128 } else { MAX_SEARCH_SIZE };

/// Where a listing stands. It holds only integers, and any values are safe. C starts one from all
/// zeros, and sets just the plan and the kernel.
///
/// Where a method returns `None`, the caller gets [`Error::Internal`].
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(crate) struct ListState {
    pub(super) phase: Phase,
    /// Set once a board has been given, or in any order, once the engine has begun.
    pub(super) has_given: u8,
    /// The solutions that the engine has found, and that have yet to be taken from it.
    pub(super) waiting: u16,
    /// The steps that the engine may still take without a solution.
    pub(super) patience: u32,
    /// How often that is halved at the start of a part.
    pub(super) halvings: u8,
    /// The boards that the held solutions and their images make, and how many have been given.
    pub(super) held_boards: u8,
    pub(super) given_boards: u8,
    pub plan: Plan,
    held: [u8; HELD_BYTES],
    pub(super) part: Part,
    /// The exact solver's latest solution. It is not asked about a part that holds this.
    pub(super) witness: [u8; MAX_SEARCH_SIZE],
    pub(super) solver: Tree,
    pub engine: Engine,
    pub(super) start: Start,
}

impl ListState {
    pub(super) fn new(plan: &Plan, kernel: Kernel) -> Self {
        Self {
            phase: START,
            has_given: 0,
            waiting: 0,
            patience: 0,
            halvings: 0,
            held_boards: 0,
            given_boards: 0,
            plan: *plan,
            held: [0; HELD_BYTES],
            part: Part::WHOLE,
            witness: [0; MAX_SEARCH_SIZE],
            solver: Tree::new(0, 0),
            engine: Engine::new(kernel),
            start: Start::BEFORE_FIRST,
        }
    }

    pub fn n(&self) -> usize {
        self.plan.n()
    }

    /// Checks the state, and that a workspace of this many words will serve. Returns how many of
    /// them are used. Every call that takes a workspace relies on this check.
    pub fn bind(&mut self, words: usize) -> Result<usize, Error> {
        check_size(self.n(), MAX_SEARCH_SIZE).map_err(|_| Error::State)?;
        self.engine.bind(self.n(), words)
    }

    /// Refuses a buffer of so few bytes that it holds no board.
    pub fn require_room(&self, capacity: usize) -> Result<(), Error> {
        if capacity < self.n() { Err(Error::Buffer { needed: self.n() }) } else { Ok(()) }
    }

    /// Writes boards to a buffer of `capacity` bytes, and returns how many. `next_bytes` lends the
    /// buffer piece by piece, since C may give SIZE_MAX as its capacity.
    #[inline(always)]
    pub fn fill<'a, S: Slot<u8> + 'a>(
        &mut self,
        budget: &mut u32,
        words: &mut [u64],
        capacity: usize,
        mut next_bytes: impl FnMut(usize) -> Option<&'a mut [S]>,
    ) -> Result<(usize, Stop), Error> {
        let (n, mut stored, mut room) = (self.n(), 0, capacity);
        loop {
            match self.advance(budget, words).ok_or(Error::Internal)? {
                Step::Found(()) if room < n => return Ok((stored, Stop::Full)),
                Step::Found(()) => {}
                Step::Paused => return Ok((stored, Stop::Paused)),
                Step::Done => return Ok((stored, Stop::Done)),
            }
            let images = self.plan.images;
            let solutions = if self.holds_boards() { 1 } else { self.fitting(images, room) };
            let boards = if solutions > 1 { solutions * images.count() } else { 1 };
            let columns = next_bytes(boards * n).ok_or(Error::Internal)?;
            self.has_given = 1;
            let written = match solutions {
                0 | 1 => self.give(words, columns),
                _ => self.take_groups(words, solutions, columns),
            };
            written.ok_or(Error::Internal)?;
            (stored, room) = (stored + boards, room - boards * n);
        }
    }

    /// Skips some of the next boards, and describes them to `part`: they are the boards of a plan
    /// that start with some columns.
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
        if self.plan.is_any_order() {
            let outcome = self.split_off_branch(budget, words).ok_or(Error::Internal)?;
            return Ok(outcome.map(|branch| part(&branch, &[])));
        }
        self.split_off_stem(budget, words, part).ok_or(Error::Internal)
    }

    /// Moves to the next board, and stays on it until it is given.
    pub(super) fn advance(&mut self, budget: &mut u32, words: &mut [u64]) -> Option<Step<()>> {
        while !self.holds_boards() {
            match self.phase {
                // Holding them would cost a desktop time. Classes need it, to be filtered.
                _ if self.waiting > 0 && IS_DESKTOP && !self.plan.is_fundamental() => break,
                _ if self.waiting > 0 => self.hold(words)?,
                FINISHED => return Some(Step::Done),
                _ if *budget == 0 => return Some(Step::Paused),
                _ if self.plan.is_any_order() => self.step_in_any_order(budget, words)?,
                _ => self.step_in_order(budget, words)?,
            }
        }
        Some(Step::Found(()))
    }

    /// Writes the board that [`advance`](Self::advance) reached, and moves past it.
    pub(super) fn give(&mut self, words: &mut [u64], board: &mut [impl Slot<u8>]) -> Option<()> {
        if IS_DESKTOP && !self.holds_boards() {
            self.hold(words)?;
        }
        let (given, images) = (usize::from(self.given_boards), self.plan.images.count());
        let solution = self.held.get(given / images * self.n()..)?;
        match given % images {
            0 => copy(solution, board),
            image => SYMMETRIES[image % MOST_IMAGES].apply(solution.get(..self.n())?, board),
        }
        self.given_boards = self.given_boards.wrapping_add(1);
        Some(())
    }

    fn holds_boards(&self) -> bool {
        self.given_boards < self.held_boards
    }

    /// How many of the waiting solutions fit this many bytes, with their images.
    fn fitting(&self, images: Images, bytes: usize) -> usize {
        let group = (self.n() * images.count()).max(1);
        if IS_DESKTOP { usize::from(self.waiting).min(bytes / group) } else { 1 }
    }

    /// Fills `groups` with this many of the waiting solutions, each followed by its images. Only the
    /// vector search has several waiting.
    fn take_groups(
        &mut self,
        words: &mut [u64],
        count: usize,
        groups: &mut [impl Slot<u8>],
    ) -> Option<()> {
        let last = self.engine.wave(words)?.take(self.plan.images.count(), groups)?;
        self.note_taken(count, &last);
        Some(())
    }

    fn note_taken(&mut self, count: usize, last: &[u8]) {
        self.waiting = self.waiting.wrapping_sub(count as u16);
        self.part.raise_floor(last);
    }

    /// Takes a few solutions from the engine, and holds those that the plan wants.
    fn hold(&mut self, words: &mut [u64]) -> Option<()> {
        let (n, mut columns, mut kept) = (self.n(), [0; HELD_BYTES], 0);
        // Images are slow to make here, so few solutions that have them are held.
        let count = self.fitting(self.plan.images, HELD_BYTES).max(1);
        let mut columns = columns.get_mut(..count * n)?;
        self.engine.take(words, columns)?;
        self.note_taken(count, columns.get((count - 1) * n..)?);
        while let Some(board) = columns.split_off_mut(..n.max(1)) {
            if !self.plan.is_fundamental() || candidate_leads(board) {
                copy(board, self.held.get_mut(kept * n..)?);
                kept += 1;
            }
        }
        (self.given_boards, self.held_boards) = (0, (kept * self.plan.images.count()) as u8);
        Some(())
    }

    /// Sets the exact solver to work on these masks.
    pub(super) fn ask_solver(&mut self, masks: &[u32], words: &mut [u64]) {
        words.iter_mut().zip(masks).for_each(|(word, &mask)| *word = mask.into());
        self.solver = Tree::new(masks.len(), 0);
    }
}

//! Works through a range of units, with the join that suits the machine and the workspace.

use core::ops::Range;

use super::block::Block;
use super::compact::CompactJoin;
use super::vector::VectorJoin;
use super::{Kernel, Plan, Tally, min_words, vector_words};
use crate::slot::Slot;
use crate::{Error, Step};

/// What a [`JoinState`] is doing. An integer, not an enum: C may overwrite the state.
type Activity = u32;
const BETWEEN_UNITS: Activity = 1;
const JOINING: Activity = 2;
const FINISHED: Activity = 3;
const HALF_TURN: Activity = 4;
/// The column of the first queen is added to this.
const START_HALF_TURN: Activity = 5;

/// A microcontroller has neither the vectors nor the memory for the vector join, so its flash
/// is spared that code.
pub(super) const HAS_VECTOR_JOIN: bool = !cfg!(microcontroller);

/// How far the joins of a count have got. It holds only integers, and any values are safe.
#[derive(Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(crate) struct JoinState {
    activity: Activity,
    kernel: u32,
    /// The size of the workspace, or 0 before the first step.
    words: usize,
    /// The current unit, and the end of the selection.
    unit: u32,
    end: u32,
    tally: Tally,
    block: Block,
    compact: CompactJoin,
    pub plan: Plan,
    vector: [VectorJoin; HAS_VECTOR_JOIN as usize],
}

impl JoinState {
    #[inline(always)]
    pub(super) fn blank() -> Self {
        Self {
            activity: 0,
            kernel: 0,
            words: 0,
            unit: 0,
            end: 0,
            tally: Tally::default(),
            block: Block::default(),
            compact: CompactJoin::default(),
            plan: Plan::BLANK,
            vector: [VectorJoin::default(); HAS_VECTOR_JOIN as usize],
        }
    }

    /// Selects all units of `self.plan`. The processor must have the kernel.
    pub(crate) fn restart(&mut self, kernel: Kernel) {
        (self.kernel, self.words) = (kernel as u32, 0);
        self.begin(0..self.plan.units());
    }

    fn begin(&mut self, units: Range<u32>) {
        (self.activity, self.tally) = (BETWEEN_UNITS, Tally::default());
        (self.unit, self.end) = (units.start, units.end);
    }

    /// Returns the part of the workspace that is in use. The first call fixes its size.
    pub(crate) fn bind<'w, W: Slot<u32>>(
        &mut self,
        workspace: &'w mut [W],
    ) -> Result<&'w mut [W], Error> {
        // C may have saved this state on another processor.
        Kernel::numbered(self.kernel).ok_or(Error::State)?.require()?;
        if self.words == 0 {
            let by_name = HAS_VECTOR_JOIN && self.kernel > Kernel::Portable as u32;
            let n = self.plan.n();
            let needed = if by_name { vector_words(n) } else { min_words(n) };
            if workspace.len() < needed {
                return Err(Error::Workspace { needed });
            }
            self.words = workspace.len();
            self.vector.fill_with(|| VectorJoin::aligned_for(workspace));
        }
        workspace.get_mut(..self.words).ok_or(Error::Workspace { needed: self.words })
    }

    /// The vector join's kernel, which is never `Auto`, or none for the compact join.
    pub(super) fn vector_kernel(&self) -> Option<Kernel> {
        if !HAS_VECTOR_JOIN || self.words < vector_words(self.plan.n()) {
            return None;
        }
        Some(Kernel::numbered(self.kernel)?.resolve())
    }

    #[cfg(feature = "ffi")]
    pub(crate) fn is_initialised(&self) -> bool {
        (BETWEEN_UNITS..START_HALF_TURN + super::MAX_SIZE as u32).contains(&self.activity)
    }

    pub(crate) fn select(&mut self, units: Range<u32>) -> Result<(), Error> {
        if units.start > units.end || units.end > self.plan.units() {
            return Err(Error::Unit);
        }
        self.begin(units);
        Ok(())
    }

    pub(super) fn is_at_half_turn(&self) -> bool {
        self.activity >= HALF_TURN
    }

    /// At a half-turn unit, the first call gives the column of its first queen.
    pub(super) fn take_first_column(&mut self) -> Option<u32> {
        core::mem::replace(&mut self.activity, HALF_TURN).checked_sub(START_HALF_TURN)
    }

    /// [`step`](Self::step) for the whole of a count that is not fundamental. It gives the total.
    #[inline(always)]
    pub(super) fn step_to_total(
        &mut self,
        words: &mut [u32],
        budget: &mut u32,
    ) -> Result<Step<u64>, Error> {
        match self.step(words, budget)? {
            Step::Found(tally) => tally.finish(&self.plan).map(Step::Found),
            Step::Paused if *budget == 0 => Ok(Step::Paused),
            _ => Err(Error::State),
        }
    }

    /// Works on the selected units, and in the end gives their sum once. It leaves a half-turn unit
    /// to the caller and pauses, so that a plain count spends no flash or stack on that search.
    #[inline(never)]
    pub(super) fn step(
        &mut self,
        workspace: &mut [u32],
        budget: &mut u32,
    ) -> Result<Step<Tally>, Error> {
        let workspace = self.bind(workspace)?;
        loop {
            match self.activity {
                BETWEEN_UNITS if self.unit >= self.end => {
                    self.activity = FINISHED;
                    return Ok(Step::Found(self.tally));
                }
                BETWEEN_UNITS if *budget > 0 => {
                    *budget -= 1;
                    self.start_unit();
                }
                // After a failure the join's sum cannot be trusted, so its unit will start again.
                JOINING if *budget > 0 => self
                    .run_join(workspace, budget)
                    .inspect_err(|_| self.activity = BETWEEN_UNITS)?,
                FINISHED => return Ok(Step::Done),
                _ => return Ok(Step::Paused),
            }
        }
    }

    #[inline(never)]
    fn start_unit(&mut self) {
        if let Some(column) = self.plan.locate(self.unit, &mut self.block) {
            self.activity = START_HALF_TURN.wrapping_add(column);
        } else {
            (self.activity, self.compact) = (JOINING, CompactJoin::default());
            self.vector.iter_mut().for_each(|join| join.start(&self.block));
        }
    }

    fn run_join(&mut self, words: &mut [u32], budget: &mut u32) -> Result<(), Error> {
        let (kernel, allowed) = (self.vector_kernel(), self.plan.allowed());
        let (finished, thirds) = match (kernel, self.vector.first_mut()) {
            (Some(kernel), Some(join)) => (join.run(kernel, allowed, words, budget)?, join.thirds),
            _ => {
                *budget -= 1;
                let finished = self.compact.step(&mut self.block, allowed, words);
                (finished.ok_or(Error::Internal)?, self.compact.visitor.thirds)
            }
        };
        if finished {
            self.finish_unit(thirds);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn finish_unit(&mut self, thirds: u64) {
        self.tally += Tally::of_unit(self.plan.id(), self.unit, thirds);
        self.unit = self.unit.wrapping_add(1);
        self.activity = BETWEEN_UNITS;
    }
}

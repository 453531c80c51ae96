//! The vector join of one block, as a machine that does a bounded piece of work at a time.
//!
//! ```text
//! for each tile of column sets that fits the workspace
//!     for as many pools of odd rows as fit: list both colours, and pack them into a panel
//!         for each set of even rows: list both colours, and pack them into probes
//!             for each slab of each panel: match it against the probes of its colour
//! ```
//!
//! The sum is linear in the major colour's placements, so a major list that outgrows its region
//! is cut anywhere, and its set of rows comes round again for the rest.

mod matching;
mod preparing;
mod state;
#[cfg(test)]
mod tests;

pub(in crate::count) use state::VectorJoin;

use self::state::{Context, DONE, LIST, MATCH, PACK, START_ROWS, START_TILE};
use super::kernels;
use super::layout::Layout;
use super::panel::Header;
use super::regions::Regions;
use super::simd::{Simd, WIDTH};
use crate::Error;
use crate::cpu::Kernel;
#[cfg(x86_vectors)]
use crate::cpu::{Avx2, Avx512};

impl VectorJoin {
    /// Works while the budget lasts, and tells whether the block is finished.
    pub(in crate::count) fn run(
        &mut self,
        kernel: Kernel,
        allowed: &[u32],
        words: &mut [u32],
        budget: &mut u32,
    ) -> Result<bool, Error> {
        let context = &mut self.context(allowed, words).ok_or(Error::Internal)?;
        // The panels outlast a unit, so a caller who clears the workspace between two shows here.
        let is_cleared = |header: Header| header.minor.end == 0;
        if self.has_panels() && Header::read(context.regions.panels, 0).is_some_and(is_cleared) {
            return Err(Error::State);
        }
        let finished = match kernel {
            Kernel::Portable => self.work(kernels::Portable, context, budget),
            #[cfg(x86_vectors)]
            Kernel::Avx2 => self.work(Avx2::detect().ok_or(Error::State)?, context, budget),
            #[cfg(x86_vectors)]
            Kernel::Avx512 => self.work(Avx512::detect().ok_or(Error::State)?, context, budget),
            #[cfg(neon_vectors)]
            Kernel::Neon => self.work(kernels::Neon, context, budget),
            _ => return Err(Error::State),
        };
        finished.ok_or(Error::Internal)
    }

    fn context<'a>(&self, allowed: &'a [u32], words: &'a mut [u32]) -> Option<Context<'a>> {
        // The layout must not depend on the address, or neither would the number of steps.
        let len = words.len().checked_sub(WIDTH)?;
        let layout = Layout::new(&self.block, len)?;
        let regions = Regions::new(&layout, words.get_mut(self.skip.into()..)?.get_mut(..len)?)?;
        Some(Context { layout, regions, allowed })
    }

    fn work(
        &mut self,
        simd: impl Simd,
        context: &mut Context<'_>,
        budget: &mut u32,
    ) -> Option<bool> {
        while *budget > 0 && self.phase != DONE {
            *budget -= 1;
            match self.phase {
                START_TILE => self.start_tile(context)?,
                START_ROWS => self.start_rows(context)?,
                LIST => self.list(simd, context)?,
                PACK => self.pack(simd, context)?,
                MATCH => self.match_slab(simd, context)?,
                _ => self.next_rows(context),
            }
        }
        Some(self.phase == DONE)
    }
}

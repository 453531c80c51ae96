//! The vector join of one block, as a machine that does a bounded piece of work at a time.
//!
//! ```text
//! for each tile of column sets that fits the workspace
//!     for as many pools of odd rows as fit: list both colours, and pack them into a panel
//!         for each set of even rows: list both colours, and pack them into probes
//!             for each slab of each panel: match it against the probes of its colour
//! ```
//!
//! Each major placement adds to the total by itself. So a major list that outgrows its region can
//! be cut anywhere: the same set of rows is then taken again, for the rest of the list.

mod matching;
mod preparing;
mod state;
#[cfg(test)]
mod tests;

pub(in crate::count) use state::VectorJoin;

use self::state::{DONE, MAKE_PANEL, MAKE_PROBES, MATCH, START_TILE};
use super::panel::Header;
use super::regions::Regions;
use crate::Error;
use crate::simd::Kernel;
use crate::simd::count::{Simd, WIDTH};
#[cfg(x86_vectors)]
use crate::simd::{Avx2, Avx512};
use crate::step::spend;

impl VectorJoin {
    /// Works while the budget lasts, and tells whether the block is finished.
    pub(in crate::count) fn run(
        &mut self,
        kernel: Kernel,
        allowed: &[u32],
        words: &mut [u32],
        budget: &mut u32,
    ) -> Result<bool, Error> {
        let regions = &mut self.regions(allowed, words).ok_or(Error::Internal)?;
        // The panels are kept from one unit to the next. This catches a caller who cleared them.
        let is_cleared = |header: Header| header.minor.end == 0;
        if self.panels.end > 0 && Header::read(regions.panels, 0).is_some_and(is_cleared) {
            return Err(Error::State);
        }
        let finished = match kernel {
            Kernel::Portable => self.work(crate::simd::Portable, regions, budget),
            #[cfg(x86_vectors)]
            Kernel::Avx2 => self.work(Avx2::detect().ok_or(Error::State)?, regions, budget),
            #[cfg(x86_vectors)]
            Kernel::Avx512 => self.work(Avx512::detect().ok_or(Error::State)?, regions, budget),
            #[cfg(neon_vectors)]
            Kernel::Neon => self.work(crate::simd::Neon, regions, budget),
            _ => return Err(Error::State),
        };
        finished.ok_or(Error::Internal)
    }

    fn regions<'a>(&self, allowed: &'a [u32], words: &'a mut [u32]) -> Option<Regions<'a>> {
        // The layout must not depend on the address, or the number of steps would too.
        let len = words.len().checked_sub(WIDTH)?;
        Regions::new(&self.block, allowed, words.get_mut(self.skip.into()..)?.get_mut(..len)?)
    }

    fn work(
        &mut self,
        simd: impl Simd,
        regions: &mut Regions<'_>,
        budget: &mut u32,
    ) -> Option<bool> {
        while self.phase != DONE && spend(budget) {
            self.phase = match self.phase {
                START_TILE => self.start_tile(regions)?,
                MAKE_PANEL => self.make_panel(simd, regions)?,
                MAKE_PROBES => self.make_probes(simd, regions)?,
                MATCH => self.match_slab(simd, regions)?,
                _ => return None,
            };
        }
        Some(self.phase == DONE)
    }
}

//! Dealing a plan's units to shards. Checkpoints rely on it, so it is a stored format.

use core::ops::Range;

use super::Plan;
use crate::Error;

/// Each stripe pays for a set-up, but balance takes some 32 of them to a shard.
const STRIPES_PER_SHARD: u32 = 32;
const WIDEST_STRIPE: u32 = 32;

impl Plan {
    /// The units of shard `index`, of `of` shards that take about equally long, as rising runs.
    /// They are the same in every release and on every platform. A shard may have none.
    ///
    /// Stripes of neighbouring units are dealt out forth and back, so that a trend in their sizes
    /// cancels.
    ///
    /// ```
    /// let plan = nqueens::count::Plan::new(20)?;
    /// assert!(plan.shard(1, 4)?.take(3).eq([9..18, 54..63, 81..90]));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Unit`] unless `index` is below `of`.
    pub fn shard(
        &self,
        index: u32,
        of: u32,
    ) -> Result<impl Iterator<Item = Range<u32>> + use<>, Error> {
        let shard = Shard::new(self, index, of)?;
        Ok((0..).map_while(move |round| shard.stripe(round)))
    }
}

/// One shard of a plan.
pub(crate) struct Shard {
    units: u32,
    index: u32,
    of: u32,
    width: u32,
}

impl Shard {
    pub(crate) fn new(plan: &Plan, index: u32, of: u32) -> Result<Self, Error> {
        if index >= of {
            return Err(Error::Unit);
        }
        let units = plan.units();
        // The quotient by subtraction, since small cores have no division.
        let (mut width, mut left) = (0, units / STRIPES_PER_SHARD);
        while width < WIDEST_STRIPE && left >= of {
            (width, left) = (width + 1, left - of);
        }
        Ok(Self { units, index, of, width: width.max(1) })
    }

    /// The units that it gets in this round of the deal, unless they have run out.
    pub(crate) fn stripe(&self, round: u32) -> Option<Range<u32>> {
        let seat = if round.is_multiple_of(2) { self.index } else { self.of - 1 - self.index };
        let first = round.checked_mul(self.of)?.checked_add(seat)?.checked_mul(self.width)?;
        (first < self.units).then(|| first..self.units.min(first.saturating_add(self.width)))
    }
}

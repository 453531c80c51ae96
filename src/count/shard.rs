//! Dealing a plan's units to shards. Checkpoints rely on it, so it is a stored format.

use core::ops::Range;

use super::Plan;
use crate::Error;

/// Wide stripes share more set-up, but a shard needs about 32 stripes to get its fair part.
const STRIPES_PER_SHARD: u32 = 32;
const WIDEST_STRIPE: u32 = 32;

impl Plan {
    /// The units of shard `index`, as ranges in rising order. The `of` shards take about equally
    /// long. They are the same in every release and on every platform. A shard may have none.
    ///
    /// Stripes of neighbouring units are dealt to the shards in turn, with every other round in
    /// reverse, so that a trend in their sizes cancels.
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
        Ok((0..).map_while(self.stripes(index, of)?))
    }

    /// A function from each round of the deal to the shard's units in it, until they run out.
    #[inline]
    pub(crate) fn stripes(
        &self,
        index: u32,
        of: u32,
    ) -> Result<impl Fn(u32) -> Option<Range<u32>> + use<>, Error> {
        if index >= of {
            return Err(Error::Unit);
        }
        // The widest stripe that leaves each shard enough. Small cores cannot divide to find it.
        let (units, mut width) = (self.units(), 1);
        let most = units / STRIPES_PER_SHARD;
        while width < WIDEST_STRIPE && of <= most && (width + 1) * of <= most {
            width += 1;
        }
        Ok(move |round: u32| {
            let seat = if round.is_multiple_of(2) { index } else { of - 1 - index };
            let first = round.checked_mul(of)?.checked_add(seat)?.checked_mul(width)?;
            (first < units).then(|| first..units.min(first.saturating_add(width)))
        })
    }
}

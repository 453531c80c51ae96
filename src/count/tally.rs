//! Partial sums, and the proof that they cover each unit once.

use core::ops::{Add, AddAssign};

use super::plan::{Plan, mix};
use crate::Error;

/// The sum of some units of one plan. The default value is the sum of none.
///
/// The sum of some units is no number of solutions, and may be a fraction. Only
/// [`finish`](Self::finish) gives a number. It notices a unit that is missing, repeated or from
/// another plan.
///
/// ```
/// use nqueens::count::{self, Counter, Kernel, Plan, Tally};
///
/// let plan = Plan::new(8)?;
/// let mut workspace = [0; count::min_words(8)];
/// let mut counter = Counter::new(&plan, Kernel::Auto, &mut workspace)?;
/// let mut tally = Tally::default();
/// for unit in (0..plan.units()).rev() {
///     assert_eq!(tally.finish(&plan), Err(nqueens::Error::Incomplete));
///     tally += counter.run(unit..unit + 1)?;
/// }
/// assert_eq!(tally.finish(&plan), Ok(92));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct Tally {
    /// Solutions times three, since a term can stand for 8/3 of itself. 3 Q(28) fits.
    thirds: u64,
    /// The sum of a hash of each unit, and of `thirds`, so that damage to either shows.
    seal: u64,
}

impl Tally {
    pub(super) fn of_unit(plan_id: u64, unit: u32, thirds: u64) -> Self {
        Self { thirds, seal: mix(plan_id ^ u64::from(unit)).wrapping_add(thirds) }
    }

    /// Two words to store or send. They mean the same in every release and on every platform.
    pub const fn to_words(self) -> [u64; 2] {
        [self.thirds, self.seal]
    }

    /// The tally that gave these words.
    pub const fn from_words(words: [u64; 2]) -> Self {
        Self { thirds: words[0], seal: words[1] }
    }

    /// Whether this is the sum of exactly these units of `plan`.
    pub fn covers(self, plan: &Plan, units: impl IntoIterator<Item = u32>) -> bool {
        let id = plan.id();
        let seal = |sum: u64, unit| sum.wrapping_add(Self::of_unit(id, unit, 0).seal);
        units.into_iter().fold(self.thirds, seal) == self.seal
    }

    /// The count.
    ///
    /// # Errors
    /// [`Error::Incomplete`] unless each unit of `plan` was added exactly once.
    pub fn finish(self, plan: &Plan) -> Result<u64, Error> {
        // Multiplying by the inverse of 3 divides exactly, and links no 64-bit division.
        let count = self.thirds.wrapping_mul(0xaaaa_aaaa_aaaa_aaab);
        if count > u64::MAX / 3 || !self.covers(plan, 0..plan.units()) {
            return Err(Error::Incomplete);
        }
        // By Burnside's lemma, the classes are the mean number of boards that each of the eight
        // symmetries leaves unchanged. The units have counted those for the four turns. A flip
        // leaves none unchanged, except for n = 1, where rounding up makes good the loss.
        Ok(if plan.is_fundamental() { count.div_ceil(8) } else { count })
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            thirds: self.thirds.wrapping_add(other.thirds),
            seal: self.seal.wrapping_add(other.seal),
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

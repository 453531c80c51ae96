//! Counting steps, or not.

use crate::bits::is_zero;

/// The search is compiled once for each kind of budget, so with no limit it counts nothing.
pub(super) trait Budget {
    const IS_LIMITED: bool;

    fn is_spent(&self) -> bool;
    fn exceeds(&self, steps: u32) -> bool;
    /// Takes a step from a budget that is not spent.
    fn spend(&mut self);
}

impl Budget for u32 {
    const IS_LIMITED: bool = true;

    fn is_spent(&self) -> bool {
        is_zero(*self)
    }

    fn exceeds(&self, steps: u32) -> bool {
        *self > steps
    }

    fn spend(&mut self) {
        *self -= 1;
    }
}

pub(super) struct Unlimited;

impl Budget for Unlimited {
    const IS_LIMITED: bool = false;

    fn is_spent(&self) -> bool {
        false
    }

    fn exceeds(&self, _: u32) -> bool {
        true
    }

    fn spend(&mut self) {}
}

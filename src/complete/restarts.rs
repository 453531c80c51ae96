//! What to do about a search that meets dead end after dead end.
//!
//! One bad early choice can trap the search of an easy puzzle, and a fresh start frees it. But a
//! hard puzzle needs its whole tree, and a fresh start throws work away. The two differ in how far
//! the search backs up: on its way to the end it soon comes near the root, and in a trap it never
//! does. So a run is reviewed each time that its dead ends double, and ends only if it stayed deep.

/// The dead ends of the first run.
const FIRST_PATIENCE: u32 = 33;

/// Each run's patience is greater than the last's by 1/`GROWTH`, so some run finishes any tree.
const GROWTH: u32 = 32;

/// A run is trapped if it has not backed up into its first n/`TRAPPED` choices since its last
/// review. It has then seen so little of its tree that ending it costs a hard puzzle little.
const TRAPPED: u8 = 4;

/// The dead ends between tests of inertia and matchings, which then take about 1% of the steps.
const TEST_INTERVAL: u32 = 1024;

/// What the dead ends so far call for.
#[derive(Debug, PartialEq)]
pub(super) enum Remedy {
    None,
    Test,
    Restart,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Restarts {
    /// The dead ends at which this run was first due for review.
    patience: u32,
    /// The dead ends at which it is next due, or 0 for never.
    review_at: u32,
    /// Since the run began, or gave its last solution.
    dead_ends: u32,
    /// The fewest frames that a dead end has left since the last review.
    shallowest: u8,
}

impl Restarts {
    pub(super) const NEW: Self = Self::after(FIRST_PATIENCE);

    const fn after(patience: u32) -> Self {
        Self { patience, review_at: patience, dead_ends: 0, shallowest: u8::MAX }
    }

    /// Whether just one run has failed.
    pub(super) fn is_second_run(&self) -> bool {
        self.patience == grown(FIRST_PATIENCE)
    }

    /// Whether this run has passed a review or given a solution, and so is likely to be the last.
    pub(super) fn is_long_run(&self) -> bool {
        self.review_at != self.patience
    }

    /// Makes this run the last, since another would give its solution again.
    pub(super) fn note_solution(&mut self) {
        (self.review_at, self.dead_ends) = (0, 0);
    }

    /// Takes note of a dead end that left `depth` frames, on a board of n rows.
    #[inline(always)]
    pub(super) fn note_dead_end(&mut self, depth: u8, n: u8) -> Remedy {
        self.dead_ends = self.dead_ends.wrapping_add(1);
        self.shallowest = self.shallowest.min(depth);
        if self.dead_ends == self.review_at && self.review_at != 0 && depth > 0 {
            if self.shallowest > n / TRAPPED || self.patience == FIRST_PATIENCE {
                *self = Self::after(grown(self.patience));
                return Remedy::Restart;
            }
            (self.review_at, self.shallowest) = (doubled(self.review_at), u8::MAX);
        }
        if self.dead_ends.is_multiple_of(TEST_INTERVAL) { Remedy::Test } else { Remedy::None }
    }
}

/// Past the range of the count this gives 0, which makes the run the last.
fn grown(patience: u32) -> u32 {
    patience.checked_add(patience / GROWTH).unwrap_or(0)
}

/// As for [`grown`].
fn doubled(dead_ends: u32) -> u32 {
    dead_ends.checked_mul(2).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEEP: u8 = 40 / TRAPPED;

    /// The dead ends of the next run, if it ends within a million.
    fn run(restarts: &mut Restarts, depth: u8) -> Option<u32> {
        (1..1_000_000).find(|_| restarts.note_dead_end(depth, 40) == Remedy::Restart)
    }

    #[test]
    fn trapped_runs_end_and_grow() {
        let mut restarts = Restarts::NEW;
        let lengths: [u32; 200] = core::array::from_fn(|_| run(&mut restarts, DEEP + 1).unwrap());
        assert!(lengths.is_sorted_by(|a, b| a < b) && lengths[199] > 100 * lengths[0]);
    }

    #[test]
    fn a_run_goes_on_if_it_nears_the_root_or_has_given_a_solution() {
        let mut restarts = Restarts::NEW;
        assert!(run(&mut restarts, DEEP).is_some() && restarts.is_second_run());
        assert_eq!(run(&mut restarts.clone(), DEEP), None);
        restarts.note_solution();
        assert_eq!(run(&mut restarts, DEEP + 1), None);
    }
}

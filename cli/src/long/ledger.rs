//! Which units are still to do, who does them, and the sum of the rest.

use std::ops::Range;

use nqueens::count::Tally;

/// The state of a count. Each unit is either in `tally` or in a *run*: a range of *places*, which
/// are indices into the shard's list of units.
///
/// Neighbouring units share their set-up, so a thread works through a run from its start. A run
/// is split only for a thread that has none, so there are never more runs than there have been
/// threads at once.
#[derive(Clone, Debug)]
pub struct Ledger {
    pub tally: Tally,
    /// Runs that no thread has taken.
    waiting: Vec<Range<u32>>,
    /// Each thread's run. The thread is working on its first unit.
    taken: Vec<Range<u32>>,
}

impl Ledger {
    /// A count with these runs to do, which do not overlap, and the sum of all other units.
    pub fn new(runs: impl IntoIterator<Item = Range<u32>>, tally: Tally) -> Self {
        let waiting = runs.into_iter().filter(|run| !run.is_empty()).collect();
        Self { tally, waiting, taken: Vec::new() }
    }

    /// The runs that are not in the tally, in rising order.
    pub fn to_do(&self) -> Vec<Range<u32>> {
        let runs = self.waiting.iter().chain(&self.taken).filter(|run| !run.is_empty());
        let mut runs: Vec<_> = runs.cloned().collect();
        runs.sort_unstable_by_key(|run| run.start);
        runs
    }

    /// The number of units that are not in the tally.
    pub fn units_left(&self) -> usize {
        self.waiting.iter().chain(&self.taken).map(Range::len).sum()
    }

    /// The place of the unit that this thread is to do next, if any is left for it.
    pub fn take(&mut self, thread: usize) -> Option<u32> {
        self.taken.resize(self.taken.len().max(thread + 1), 0..0);
        if self.taken[thread].is_empty() {
            self.taken[thread] = self.waiting.pop().or_else(|| self.steal())?;
        }
        Some(self.taken[thread].start)
    }

    /// Cuts the later half off the longest run.
    fn steal(&mut self) -> Option<Range<u32>> {
        let run = self.taken.iter_mut().max_by_key(|run| run.len()).filter(|run| run.len() > 1)?;
        let half = run.end - run.len() as u32 / 2..run.end;
        run.end = half.start;
        Some(half)
    }

    /// Enters the sum of the unit that this thread took last.
    pub fn enter(&mut self, thread: usize, tally: Tally) {
        self.tally += tally;
        self.taken[thread].start += 1;
    }
}

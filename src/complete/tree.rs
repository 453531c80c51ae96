//! The exact search: place forced queens, branch on the shortest row, and back up from dead ends.

use super::workspace_words;
use crate::error::{Error, check_size};
use crate::puzzle::row_mask;
use crate::random::Random;
use crate::{MAX_BOARD_SIZE, Step};

/// Where a search stands. The rest is in the workspace, which starts with the puzzle's masks.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    random: Random,
    n: u32,
    /// The number of frames in use.
    depth: u32,
    started: u32,
}

impl Tree {
    /// A search of the n masks that the workspace will start with.
    pub(crate) const fn new(n: usize, seed: u64) -> Self {
        Self { random: Random(seed), n: n as u32, depth: 0, started: 0 }
    }

    /// Copies a puzzle into the workspace.
    pub(crate) fn load(allowed: &[u64], seed: u64, workspace: &mut [u64]) -> Result<Self, Error> {
        let n = allowed.len();
        check_size(n, MAX_BOARD_SIZE)?;
        let needed = workspace_words(n);
        let workspace = workspace.get_mut(..needed).ok_or(Error::Workspace { needed })?;
        for (own, mask) in workspace.iter_mut().zip(allowed) {
            *own = mask & row_mask(n);
        }
        Ok(Self::new(n, seed))
    }

    pub(crate) fn n(&self) -> usize {
        self.n as usize
    }

    /// Starts again from the masks, which may have changed.
    pub(crate) fn rewind(&mut self) {
        self.started = 0;
    }

    /// The columns of the solution that was just found.
    pub(crate) fn solution<'a>(&self, workspace: &'a [u64]) -> &'a [u64] {
        workspace.get(self.n()..2 * self.n()).unwrap_or_default()
    }

    /// Moves to the next solution. `places` is empty, or gives each index's true row and column.
    pub(crate) fn advance(
        &mut self,
        budget: &mut u32,
        words: &mut [u64],
        places: &[u64],
    ) -> Step<()> {
        let n = self.n();
        let (allowed, rest) = words.split_at_mut(n);
        let (solution, frames) = rest.split_at_mut(n);
        if self.started == 0 {
            frames[..n].copy_from_slice(allowed);
            frames[n] = row_mask(n);
            (self.started, self.depth) = (1, 1);
        }
        let square = |row: usize, column: usize| match places {
            [] => crate::Square::new(row as u32, column as u32),
            _ => crate::Square::new(places[row] as u32, (places[column] >> 32) as u32),
        };
        while self.depth > 0 {
            let Some(left) = budget.checked_sub(1) else { return Step::Paused };
            *budget = left;
            let (frame, next) = frames[(self.depth as usize - 1) * (n + 1)..].split_at_mut(n + 1);
            let Some(row) = ones(frame[n]).min_by_key(|&row| frame[row].count_ones()) else {
                self.depth -= 1;
                return Step::Found(());
            };
            let pick = self.random.below(frame[row].count_ones());
            let Some(column) = ones(frame[row]).nth(pick as usize) else {
                self.depth -= 1;
                continue;
            };
            frame[row] ^= 1 << column;
            solution[row] = column as u64;
            self.depth += 1;
            next[n] = frame[n] ^ (1 << row);
            for other in ones(next[n]) {
                let safe = |&at: &usize| !square(row, column).attacks(square(other, at));
                next[other] = ones(frame[other]).filter(safe).map(|at| 1 << at).sum();
            }
        }
        Step::Done
    }
}

fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let index = core::num::NonZero::new(mask)?.trailing_zeros();
        mask &= mask - 1;
        Some(index as usize)
    })
}

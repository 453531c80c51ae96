//! The exact search: place the forced queens, then try a square, and failing that forbid it.
//!
//! The workspace holds the puzzle's n masks, the n columns of the queens placed so far, and a stack
//! of frames. A choice copies the top frame: the copy takes the square and the original loses it,
//! so backing up is just dropping the top.

use core::mem::take;

use super::choice::choose;
use super::frame::{Frame, Lines, Outcome};
use super::sweep::{Portable, Sweep, bit};
#[cfg(x86_vectors)]
use crate::cpu::{Avx2, Avx512};
use crate::error::{Error, check_size};
use crate::puzzle::row_mask;
use crate::random::Random;
use crate::{MAX_BOARD_SIZE, Step};

/// One bad early choice can trap the search of an easy puzzle, so it starts afresh after this many
/// dead ends. It does so only a few times: that bounds what a hard puzzle loses.
const PATIENCE: u32 = 32;
const RESTARTS: u32 = 8;

/// The words of workspace that a [`Solver`](super::Solver) or [`Hints`](super::Hints)
/// needs for n rows. More are not used. It is 0 for a size that they refuse.
pub const fn workspace_words(n: usize) -> usize {
    // The puzzle, the solution and the hints take a word a row, and each row may need a frame.
    if n > MAX_BOARD_SIZE { 0 } else { n * (3 + Frame::words(n)) }
}

/// The state or the workspace is not as the search left it. This is [`Error::Internal`], in a form
/// that costs firmware no flash to pass up.
#[derive(Debug, PartialEq)]
pub(crate) struct Broken;

impl From<Broken> for Error {
    #[inline(always)]
    fn from(_: Broken) -> Self {
        Self::Internal
    }
}

/// For the Rust calls that have no error to return. They own their state, so only a bug can break
/// it, and a panic is better than a false "no solution". Nothing that C can call may use this.
pub(super) fn unbroken<T>(result: Result<T, Broken>) -> T {
    result.unwrap_or_else(|Broken| panic!("the exact solver's state is broken"))
}

/// Where a search stands. The rest is in the workspace.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    random: Random,
    n: u8,
    /// The number of frames in use.
    depth: u32,
    /// Zero while the first frame has yet to be made from the puzzle.
    started: u32,
    /// The fresh starts still allowed, and the dead ends met since the last.
    restarts: u32,
    dead_ends: u32,
}

impl Tree {
    /// A search of the n masks that the workspace will start with.
    pub(crate) const fn new(n: usize, seed: u64) -> Self {
        Self {
            random: Random(seed),
            n: n as u8,
            depth: 0,
            started: 0,
            restarts: RESTARTS,
            dead_ends: 0,
        }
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
        self.n.into()
    }

    /// Starts again from the masks, which may have changed.
    pub(crate) fn rewind(&mut self) {
        (self.started, self.restarts) = (0, RESTARTS);
    }

    /// The columns of the solution that was just found.
    pub(crate) fn solution<'a>(&self, workspace: &'a [u64]) -> &'a [u64] {
        workspace.get(self.n()..2 * self.n()).unwrap_or_default()
    }

    /// Copies out the solution that was just found.
    pub(crate) fn take(&self, workspace: &[u64], columns: &mut [u8]) {
        for (column, &queen) in columns.iter_mut().zip(self.solution(workspace)) {
            *column = queen as u8;
        }
    }

    /// Moves to the next solution.
    ///
    /// `places` is empty for a whole board. For lines taken from a larger one, entry i holds the
    /// i-th row's number there in its low half, and the i-th column's in its high half.
    pub(crate) fn advance(
        &mut self,
        budget: &mut u32,
        words: &mut [u64],
        places: &[u64],
    ) -> Result<Step<()>, Broken> {
        #[cfg(x86_vectors)]
        if places.is_empty() {
            if let Some(cpu) = Avx512::detect() {
                return cpu
                    .run(
                        #[inline(always)]
                        || self.search(cpu, budget, words, &[]),
                    )
                    .ok_or(Broken);
            }
            if let Some(cpu) = Avx2::detect() {
                return cpu
                    .run(
                        #[inline(always)]
                        || self.search(cpu, budget, words, &[]),
                    )
                    .ok_or(Broken);
            }
        }
        self.search(Portable, budget, words, places).ok_or(Broken)
    }

    /// `None` comes only of overwritten state.
    #[inline(always)]
    fn search(
        &mut self,
        sweep: impl Sweep,
        budget: &mut u32,
        words: &mut [u64],
        places: &[u64],
    ) -> Option<Step<()>> {
        let n = self.n();
        let size = Frame::words(n);
        let (allowed, rest) = words.split_at_mut_checked(n)?;
        let (solution, frames) = rest.split_at_mut_checked(n)?;
        let mut forced = Lines::default();
        while self.depth > 0 || self.started == 0 {
            if *budget == 0 {
                return Some(Step::Paused);
            }
            if self.started == 0 {
                let root = frames.get_mut(..size)?;
                root.fill(0);
                Frame::view(root)?.load(allowed);
                (self.started, self.depth, self.dead_ends) = (1, 1, 0);
            }
            let start = (self.depth as usize - 1).wrapping_mul(size);
            let (top, spare) = frames.get_mut(start..)?.split_at_mut_checked(size)?;
            let mut frame = Frame::view(top)?;
            match frame.propagate(sweep, take(&mut forced), budget, solution, places) {
                Outcome::Paused => return Some(Step::Paused),
                Outcome::DeadEnd => {
                    self.depth -= 1;
                    self.dead_ends = self.dead_ends.wrapping_add(1);
                    if self.dead_ends > PATIENCE && self.restarts > 0 && self.depth > 0 {
                        (self.started, self.restarts) = (0, self.restarts - 1);
                    }
                }
                Outcome::Solved => {
                    // Starting afresh now would give this solution again.
                    (self.depth, self.restarts) = (self.depth - 1, 0);
                    return Some(Step::Found(()));
                }
                Outcome::Undecided => {
                    let next = spare.get_mut(..size)?;
                    let random = (self.restarts > 0).then_some(&mut self.random);
                    let square = choose(&frame, sweep, next, random)?;
                    let [row, column] = square;
                    next.copy_from_slice(top);
                    Frame::view(top)?.flip(square);
                    *next.get_mut(row)? = bit(column);
                    forced = Lines([bit(row), 0]);
                    self.depth += 1;
                }
            }
            // Charged afterwards, so that a budget of 1 is still free to place a queen.
            *budget = budget.saturating_sub(1);
        }
        Some(Step::Done)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_takes_the_steps_of_the_portable_one() {
        assert_same_steps(|tree, budget, words| tree.advance(budget, words, &[]).ok());
        // A processor with AVX-512 does not pick this one.
        #[cfg(x86_vectors)]
        if let Some(cpu) = Avx2::detect() {
            assert_same_steps(|tree, budget, words| tree.search(cpu, budget, words, &[]));
        }
    }

    fn assert_same_steps(search: impl Fn(&mut Tree, &mut u32, &mut [u64]) -> Option<Step<()>>) {
        let mut random = Random(1);
        for n in 1..=MAX_BOARD_SIZE {
            let mut mask =
                |_| (0..12).fold(0, |mask, _| mask | bit(random.below(n as u32) as usize));
            let allowed: [u64; MAX_BOARD_SIZE] = core::array::from_fn(&mut mask);
            let mut words = [0; workspace_words(MAX_BOARD_SIZE)];
            let mut tree = Tree::load(&allowed[..n], 5, &mut words).unwrap();
            let (mut other, mut other_words) = (tree.clone(), words);
            for _ in 0..5 {
                let (mut budget, mut other_budget) = (3000, 3000);
                let step = search(&mut tree, &mut budget, &mut words);
                assert_eq!(other.search(Portable, &mut other_budget, &mut other_words, &[]), step);
                assert!(budget == other_budget && words == other_words, "n = {n}");
            }
        }
    }
}

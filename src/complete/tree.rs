//! The exact solver as the rest of the crate sees it: a state of integers, and a caller's words.

use super::frame::Frame;
use super::search::{Cursor, Parts};
use super::small;
use crate::bits::row_mask;
use crate::error::{Error, check_size};
use crate::simd::Portable;
#[cfg(x86_vectors)]
use crate::simd::{Avx2, Avx512};
use crate::slot::Slot;
use crate::{MAX_BOARD_SIZE, Step};

/// The words of workspace that a [`Solver`](super::Solver) or [`Hints`](super::Hints)
/// needs for n rows. It is 0 unless n is from 1 to 64.
#[cfg_attr(microcontroller, inline(never))]
pub const fn min_words(n: usize) -> usize {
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

/// Where a search stands. The rest is in the workspace.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(crate) struct Tree(pub(super) Cursor);

impl Tree {
    /// A search of the n masks that the workspace will start with.
    pub(crate) const fn new(n: usize, seed: u64) -> Self {
        Self(Cursor::new(n as u8, seed))
    }

    /// Copies a puzzle into the first n words of the workspace.
    #[inline(always)]
    pub(crate) fn load(
        allowed: &[u64],
        seed: u64,
        workspace: &mut [impl Slot<u64>],
    ) -> Result<Self, Error> {
        let n = allowed.len();
        check_size(n, MAX_BOARD_SIZE)?;
        let needed = min_words(n);
        let workspace = workspace.get_mut(..needed).ok_or(Error::Workspace { needed })?;
        copy_masks(allowed, workspace);
        Ok(Self::new(n, seed))
    }

    pub(crate) fn n(&self) -> usize {
        self.0.n.into()
    }

    /// Whether all the solutions of a whole board of this size take only a few thousand steps.
    pub(super) fn is_small(&self) -> bool {
        self.n() <= small::MAX_SIZE
    }

    /// Starts again from the masks, which may have changed.
    pub(crate) fn rewind(&mut self) {
        self.0.rewind();
    }

    /// The columns of the solution that was just found.
    pub(crate) fn solution<'a>(&self, workspace: &'a [u64]) -> &'a [u64] {
        debug_assert!(workspace.len() >= 2 * self.n());
        workspace.get(self.n()..2 * self.n()).unwrap_or_default()
    }

    /// Copies out the solution that was just found.
    pub(crate) fn take(&self, workspace: &[u64], columns: &mut [impl Slot<u8>]) {
        for (column, &queen) in columns.iter_mut().zip(self.solution(workspace)) {
            column.set(queen as u8);
        }
    }

    /// Moves to the next solution.
    ///
    /// `places` is empty for a whole board. If the rows and columns lie apart on a larger one, entry
    /// i holds row i's number there in its high half, and column i's in its low half.
    pub(crate) fn advance(
        &mut self,
        budget: &mut u32,
        words: &mut [u64],
        places: &[u64],
    ) -> Result<Step<()>, Broken> {
        let is_small = self.is_small();
        let Self(cursor) = self;
        let parts = Parts::new(cursor.n, words).ok_or(Broken)?;
        if places.is_empty() && is_small {
            return small::advance(cursor, budget, parts).ok_or(Broken);
        }
        #[cfg(x86_vectors)]
        if places.is_empty() {
            if let Some(cpu) = Avx512::detect() {
                return cpu.run(
                    #[inline(always)]
                    || cursor.advance(cpu, budget, parts, &[]).ok_or(Broken),
                );
            }
            if let Some(cpu) = Avx2::detect() {
                return cpu.run(
                    #[inline(always)]
                    || cursor.advance(cpu, budget, parts, &[]).ok_or(Broken),
                );
            }
        }
        cursor.advance(Portable, budget, parts, places).ok_or(Broken)
    }
}

#[cfg_attr(microcontroller, inline(never))]
fn copy_masks(allowed: &[u64], workspace: &mut [impl Slot<u64>]) {
    let whole = row_mask(allowed.len());
    workspace.iter_mut().zip(allowed).for_each(|(own, mask)| own.set(mask & whole));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::bit;
    use crate::random::Random;
    use crate::simd::sweep::Sweep;

    #[test]
    fn every_kernel_takes_the_steps_of_the_portable_one() {
        assert_same_steps(|tree, budget, words| tree.advance(budget, words, &[]).ok());
        // A processor with AVX-512 does not pick this one.
        #[cfg(x86_vectors)]
        if let Some(cpu) = Avx2::detect() {
            assert_same_steps(|tree, budget, words| advance_by(cpu, tree, budget, words));
        }
    }

    fn advance_by(
        sweep: impl Sweep,
        tree: &mut Tree,
        budget: &mut u32,
        words: &mut [u64],
    ) -> Option<Step<()>> {
        tree.0.advance(sweep, budget, Parts::new(tree.0.n, words)?, &[])
    }

    fn assert_same_steps(search: impl Fn(&mut Tree, &mut u32, &mut [u64]) -> Option<Step<()>>) {
        let mut random = Random(1);
        for n in small::MAX_SIZE + 1..=MAX_BOARD_SIZE {
            let mut mask =
                |_| (0..12).fold(0, |mask, _| mask | bit(random.below(n as u32) as usize));
            let allowed: [u64; MAX_BOARD_SIZE] = core::array::from_fn(&mut mask);
            let mut words = [0; min_words(MAX_BOARD_SIZE)];
            let mut tree = Tree::load(&allowed[..n], 5, &mut words).unwrap();
            let (mut other, mut other_words) = (tree.clone(), words);
            for _ in 0..5 {
                let (mut budget, mut other_budget) = (3000, 3000);
                let step = search(&mut tree, &mut budget, &mut words);
                assert_eq!(
                    advance_by(Portable, &mut other, &mut other_budget, &mut other_words),
                    step
                );
                assert!(budget == other_budget && words == other_words, "n = {n}");
            }
        }
    }
}

//! The search that lists one set of masks: in vectors, or else one board at a time.

use super::outward::Outward;
use super::{IS_DESKTOP, best_words, min_words};
use crate::error::check_size;
use crate::step::spend;
use crate::wave::{Wave, least_words, route::Direction};
use crate::{Error, Kernel, MAX_SEARCH_SIZE, Search, Step};

/// It holds only integers, and any values are safe.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(crate) struct Engine {
    /// The number of a [`Kernel`].
    pub kernel: u8,
    /// Set if the rows are filled from the middle. The order then depends only on the masks.
    pub(super) is_outward: u8,
    /// How deep such a search stands, if it runs without vectors.
    level: u8,
    /// The rows, and the words of workspace in use. On a desktop, the first call sets them.
    n: u8,
    words: u32,
    search: Search<MAX_SEARCH_SIZE>,
}

impl Engine {
    pub(super) const fn new(kernel: Kernel) -> Self {
        let search = Search::blank();
        Self { kernel: kernel as u8, is_outward: 0, level: 0, n: 0, words: 0, search }
    }

    pub fn kernel(&self) -> Result<Kernel, Error> {
        // C may have saved this state on another processor.
        Kernel::numbered(self.kernel.into()).ok_or(Error::State)?.require()
    }

    /// Accepts a workspace for n rows. A later one may not be smaller than the first. Returns how
    /// many words are used.
    pub(super) fn bind(&mut self, n: usize, words: usize) -> Result<usize, Error> {
        let is_named = !matches!(self.kernel()?, Kernel::Auto | Kernel::Portable);
        let least = if IS_DESKTOP && is_named { least_words(n) } else { min_words(n) };
        let needed = if IS_DESKTOP { least.max(self.words as usize) } else { least };
        if words < needed {
            return Err(Error::Workspace { needed });
        }
        if IS_DESKTOP && self.words == 0 {
            self.n = n as u8;
            self.words =
                if words >= least_words(n) { words.min(best_words(n)) } else { least } as u32;
        }
        Ok(if IS_DESKTOP { (self.words as usize).min(best_words(n)) } else { least })
    }

    /// The steps to spend without a solution before the exact solver is asked. That is about the
    /// cost of a few such questions, and of filling the vector search's arrays.
    pub(super) fn patience(&self) -> u32 {
        if self.has_vectors() { 1 << 16 } else { 1 << 13 }
    }

    /// Starts on the solutions of these masks, in which every forced queen has been placed.
    pub(super) fn start(&mut self, masks: &[u32], words: &mut [u64]) -> Option<()> {
        check_size(masks.len(), MAX_SEARCH_SIZE).ok()?;
        if self.has_vectors() {
            self.wave(words)?.start(masks)?;
        } else if self.is_outward() {
            self.outward(words)?.start(masks);
        } else {
            self.search.restart(masks.iter().copied());
        }
        Some(())
    }

    /// Moves to the next solutions, pays a step for each, and gives their number. All of them must
    /// be taken before the next call. Only the vector search finds more than one at a time.
    pub(super) fn advance(&mut self, budget: &mut u32, words: &mut [u64]) -> Option<Step<usize>> {
        if self.has_vectors() {
            return self.wave(words)?.advance(budget);
        } else if self.is_outward() {
            return Some(self.outward(words)?.advance(budget)?.map(|()| 1));
        }
        Some(match self.search.advance(budget) {
            Step::Found(()) if !spend(budget) => Step::Paused,
            outcome => outcome.map(|()| 1),
        })
    }

    /// Fills `boards` with solutions that were found, n columns each, and moves past them.
    pub(super) fn take(&mut self, words: &mut [u64], boards: &mut [u8]) -> Option<()> {
        if self.has_vectors() {
            return self.wave(words)?.take(1, boards).map(drop);
        } else if self.is_outward() {
            return self.outward(words)?.take(boards);
        }
        Search::take(&mut self.search, boards);
        Some(())
    }

    fn has_vectors(&self) -> bool {
        IS_DESKTOP && self.words as usize >= least_words(self.n.into())
    }

    fn is_outward(&self) -> bool {
        IS_DESKTOP && self.is_outward != 0
    }

    /// The first words are the exact solver's. In any order, it goes on where it left off.
    pub(super) fn wave<'a>(&self, words: &'a mut [u64]) -> Option<Wave<'a>> {
        let n = self.n.into();
        let direction = if self.is_outward() { Direction::Outward } else { Direction::Downward };
        let words = words.get_mut(min_words(n)..self.words as usize)?;
        Some(Wave { n, kernel: Kernel::numbered(self.kernel.into())?, direction, words })
    }

    /// The last n words of the exact solver's workspace are for hints, so here they are free.
    fn outward<'a>(&'a mut self, words: &'a mut [u64]) -> Option<Outward<'a>> {
        let (n, end) = (self.n.into(), min_words(self.n.into()));
        Some(Outward { rows: words.get_mut(end.checked_sub(n)?..end)?, level: &mut self.level })
    }
}

//! What lists one part: the vector kernel, or in a small workspace the plain search.

use super::HAS_WAVE;
#[cfg(not(microcontroller))]
use super::{images::Images, outward::Outward, route::Direction, vector::Wave};
use crate::error::check_size;
use crate::step::spend;
use crate::{Error, Kernel, MAX_SEARCH_SIZE, Search, Step};

/// The most words that the vector kernel uses for each row. It needs a quarter of them.
pub(super) const WORDS_PER_ROW: usize = 1536;

/// It holds only integers, and any values are safe.
#[derive(Clone, Debug)]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(super) struct Engine {
    kernel: u8,
    /// The vector kernel's rows, and the words of workspace in use. The first call sets them.
    n: u8,
    /// Set if the rows are filled from the middle.
    #[cfg(not(microcontroller))]
    is_outward: u8,
    /// How deep such a search stands, if it runs without the vector kernel.
    #[cfg(not(microcontroller))]
    level: u8,
    words: u32,
    search: Search<MAX_SEARCH_SIZE>,
}

impl Engine {
    pub const BLANK: Self = Self {
        kernel: 0,
        n: 0,
        #[cfg(not(microcontroller))]
        is_outward: 0,
        #[cfg(not(microcontroller))]
        level: 0,
        words: 0,
        search: Search::blank(),
    };

    pub fn set_kernel(&mut self, kernel: Kernel) {
        self.kernel = kernel as u8;
    }

    pub fn kernel(&self) -> Result<Kernel, Error> {
        Kernel::numbered(self.kernel.into()).ok_or(Error::State)
    }

    /// Accepts a workspace for n rows. A later one may not be smaller than the first.
    pub fn bind(&mut self, n: usize, words: usize) -> Result<(), Error> {
        let wave_words = super::workspace_words(n);
        let is_named = !matches!(self.kernel()?, Kernel::Auto | Kernel::Portable);
        let least = if HAS_WAVE && is_named { wave_words / 4 } else { super::min_words(n) };
        let needed = if HAS_WAVE { least.max(self.words as usize) } else { least };
        if words < needed {
            return Err(Error::Workspace { needed });
        }
        if HAS_WAVE && self.words == 0 {
            self.n = n as u8;
            self.words = if words >= wave_words / 4 { words.min(wave_words) } else { least } as u32;
        }
        Ok(())
    }

    /// The steps that are worth spending without a solution before the exact solver is asked: the
    /// cost of a few such questions, and of filling the kernel's rows.
    pub fn patience(&self) -> u32 {
        if self.has_wave() { 1 << 16 } else { 1 << 13 }
    }

    fn has_wave(&self) -> bool {
        HAS_WAVE && self.words as usize >= super::workspace_words(self.n.into()) / 4
    }

    /// Starts on the solutions of these masks, in which every forced queen has been placed.
    pub fn start(&mut self, masks: &[u32], _words: &mut [u64]) -> Option<()> {
        check_size(masks.len(), MAX_SEARCH_SIZE).ok()?;
        #[cfg(not(microcontroller))]
        if self.has_wave() {
            return self.wave(_words)?.start(masks);
        } else if self.is_outward != 0 {
            self.outward(_words)?.start(masks);
            return Some(());
        }
        self.search.restart(masks.len());
        self.search.restrict(masks);
        Some(())
    }

    /// Moves to the next solution, and pays a step for it and for each that is found with it.
    /// Gives their number. All of them must be taken before the next call.
    pub fn advance(&mut self, budget: &mut u32, _words: &mut [u64]) -> Option<Step<usize>> {
        #[cfg(not(microcontroller))]
        if self.has_wave() {
            return self.wave(_words)?.advance(budget);
        } else if self.is_outward != 0 {
            return Some(self.outward(_words)?.advance(budget)?.map(|()| 1));
        }
        Some(match self.search.advance(budget) {
            Step::Found(()) if !spend(budget) => Step::Paused,
            outcome => outcome.map(|()| 1),
        })
    }

    /// Fills `boards` with solutions that were found, n columns each, and moves past them.
    pub fn take(&mut self, _words: &mut [u64], boards: &mut [u8]) -> Option<()> {
        #[cfg(not(microcontroller))]
        if self.has_wave() {
            return self.wave(_words)?.take(Images::NONE, boards);
        } else if self.is_outward != 0 {
            return self.outward(_words)?.take(boards);
        }
        Search::take(&mut self.search, boards);
        Some(())
    }
}

#[cfg(not(microcontroller))]
impl Engine {
    /// [`start`](Self::start), but from the middle rows. The solutions then come in an order that
    /// depends only on the masks.
    pub fn start_outward(&mut self, masks: &[u32], words: &mut [u64]) -> Option<()> {
        self.is_outward = 1;
        self.start(masks, words)
    }

    /// [`take`](Self::take), with each solution followed by its images.
    pub fn take_groups(
        &mut self,
        words: &mut [u64],
        images: Images,
        groups: &mut [u8],
    ) -> Option<()> {
        if self.has_wave() {
            return self.wave(words)?.take(images, groups);
        }
        self.take(words, groups.get_mut(..self.n.into())?)?;
        images.complete(self.n.into(), groups)
    }

    /// It leaves the first words to the exact solver, which in any order pauses for the engine.
    fn wave<'a>(&self, words: &'a mut [u64]) -> Option<Wave<'a>> {
        let n = self.n.into();
        let direction = if self.is_outward != 0 { Direction::Outward } else { Direction::Downward };
        let words = words.get_mut(super::min_words(n)..self.words as usize)?;
        Some(Wave { n, kernel: self.kernel().ok()?, direction, words })
    }

    /// The last n words of the exact solver's workspace are for hints, so here they are free.
    fn outward<'a>(&'a mut self, words: &'a mut [u64]) -> Option<Outward<'a>> {
        let (n, end) = (self.n.into(), super::min_words(self.n.into()));
        Some(Outward { rows: words.get_mut(end.checked_sub(n)?..end)?, level: &mut self.level })
    }
}

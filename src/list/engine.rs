//! What lists one part: the vector kernel, or in a small workspace the plain search.

use super::HAS_WAVE;
#[cfg(not(microcontroller))]
use super::vector::Wave;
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
    words: u32,
    search: Search<MAX_SEARCH_SIZE>,
}

impl Engine {
    pub const BLANK: Self = Self { kernel: 0, n: 0, words: 0, search: Search::blank() };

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

    #[cfg(not(microcontroller))]
    fn wave<'a>(&self, words: &'a mut [u64]) -> Option<Wave<'a>> {
        Some(Wave::new(self.n.into(), self.kernel().ok()?, words.get_mut(..self.words as usize)?))
    }

    /// Starts on the solutions of these masks.
    pub fn start(&mut self, masks: &[u32], _words: &mut [u64]) -> Option<()> {
        check_size(masks.len(), MAX_SEARCH_SIZE).ok()?;
        #[cfg(not(microcontroller))]
        if self.has_wave() {
            return self.wave(_words)?.start(masks);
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
            return self.wave(_words)?.take(boards);
        }
        Search::take(&mut self.search, boards);
        Some(())
    }
}

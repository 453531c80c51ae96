//! The search of many partial boards at once, with no branch on their contents.
//!
//! Each row has a short array of the partial boards that reach it, in lexicographic order.
//!
//! ```text
//! advance:  while the next row's array has room, expand more boards of this row into it
//!           then finish the next row, and all below it, before going on with this one
//! expand:   list the open squares of a run of boards
//!           for each vector of those squares:
//!               fetch each square's board, and add its queen
//!               keep the boards on which every later row and free column has a square
//! take:     read a solution by following each board's link to its parent
//! ```
//!
//! So solutions come in order with no sort, and a parent stays in place while it has children.

#[cfg(x86_vectors)]
mod avx2;
#[cfg(x86_vectors)]
mod avx512;
mod bytes;
mod expand;
mod lanes;
#[cfg(neon_vectors)]
mod neon;
mod portable;
mod rows;

#[cfg(x86_vectors)]
use crate::cpu;
use crate::{Kernel, Step};
use lanes::{Lane, Lanes};
use rows::Rows;

/// The search in a workspace, which holds all of its state.
pub(super) struct Wave<'a> {
    n: usize,
    kernel: Kernel,
    words: &'a mut [u64],
}

/// Evaluates `$work` with `$lanes` bound to the wave's back end.
macro_rules! on_back_end {
    ($wave:expr, $lanes:ident => $work:expr) => {
        match $wave.kernel {
            #[cfg(x86_vectors)]
            Kernel::Avx512 if $wave.n <= 16 => {
                let $lanes = avx512::Avx512::<u16>::new(cpu::Avx512::detect()?);
                $work
            }
            #[cfg(x86_vectors)]
            Kernel::Avx512 => {
                let $lanes = avx512::Avx512::<u32>::new(cpu::Avx512::detect()?);
                $work
            }
            #[cfg(x86_vectors)]
            Kernel::Avx2 if $wave.n <= 16 => {
                let $lanes = avx2::Avx2::<u16>::new(cpu::Avx2::detect()?);
                $work
            }
            #[cfg(x86_vectors)]
            Kernel::Avx2 => {
                let $lanes = avx2::Avx2::<u32>::new(cpu::Avx2::detect()?);
                $work
            }
            #[cfg(neon_vectors)]
            Kernel::Neon => {
                let $lanes = neon::Neon;
                $work
            }
            _ if $wave.n <= 16 => {
                let $lanes = portable::Portable::<u16>::NEW;
                $work
            }
            _ => {
                let $lanes = portable::Portable::<u32>::NEW;
                $work
            }
        }
    };
}

// The methods are those of `Engine`. `None` means that the workspace is not as they left it.
impl<'a> Wave<'a> {
    pub fn new(n: usize, kernel: Kernel, words: &'a mut [u64]) -> Self {
        Self { n, kernel: kernel.resolve(), words }
    }

    pub fn start(self, masks: &[u32]) -> Option<()> {
        on_back_end!(self, lanes => self.rows(lanes)?.start(masks))
    }

    pub fn advance(self, budget: &mut u32) -> Option<Step<usize>> {
        on_back_end!(self, lanes => {
            let mut rows = self.rows(lanes)?;
            lanes.run(#[inline(always)] || expand::advance(lanes, &mut rows, budget))
        })
    }

    pub fn take(self, boards: &mut [u8]) -> Option<()> {
        on_back_end!(self, lanes => {
            let mut rows = self.rows(lanes)?;
            lanes.run(#[inline(always)] || rows.take(boards))
        })
    }

    fn rows<V: Lanes>(self, _: V) -> Option<Rows<'a, V::Lane>> {
        let (head, body) = self.words.split_first_chunk_mut()?;
        Rows::new(self.n, head, V::Lane::view(body))
    }
}

//! The search of many partial boards at once, with no branch on their contents.
//!
//! The rows are filled along a [route](super::route). Each of its levels has a short array of the
//! partial boards that reach it, in the order in which backtracking would meet them.
//!
//! ```text
//! advance:  while the next level's array has room, expand more boards of this level into it
//!           then finish the next level, and all below it, before going on with this one
//! expand:   list the open squares of a run of boards
//!           for each vector of those squares:
//!               fetch each square's board, and add its queen
//!               keep the boards on which every later row and free column has a square
//! take:     read a solution by following each board's link to its parent
//! ```
//!
//! So solutions come in that order with no sort, and a parent stays in place while it has children.

mod attacks;
mod expand;
mod levels;
#[cfg(x86_vectors)]
mod planes;
mod take;

use super::route::Direction;
use super::starts::Images;
use crate::simd::{self, count::isolated, list::BackEnd};
use crate::{Kernel, Step};
use expand::advance;
use levels::Levels;
use take::{Reader, take};

/// The vector search in a workspace, which holds all of its state.
pub(super) struct Wave<'a> {
    pub n: usize,
    pub kernel: Kernel,
    pub direction: Direction,
    pub words: &'a mut [u64],
}

/// What a [`Wave`] is asked to do. These are the methods of `Engine`.
pub(super) enum Task<'a> {
    Start(&'a [u32]),
    Advance(&'a mut u32),
    Take(Images, &'a mut [u8]),
}

impl Wave<'_> {
    /// Does a task on the kernel's back end. Only `Advance` has an outcome other than `Done`.
    /// `None` means that the workspace is not as the last task left it.
    pub fn run(self, task: Task) -> Option<Step<usize>> {
        match self.kernel.resolve() {
            #[cfg(x86_vectors)]
            Kernel::Avx512 => self.by_size(simd::Avx512::detect()?, task),
            // No kernel is named for these processors, since the counter needs more than they have.
            #[cfg(x86_vectors)]
            _ if self.kernel == Kernel::Auto && simd::Avx512Bw::detect().is_some() => {
                self.by_size(simd::Avx512Bw::detect()?, task)
            }
            #[cfg(x86_vectors)]
            Kernel::Avx2 => self.by_size(simd::Avx2::detect()?, task),
            #[cfg(neon_vectors)]
            Kernel::Neon => self.run_on::<_, 32>(simd::Neon, task),
            _ => self.by_size(simd::Portable, task),
        }
    }

    /// Picks the narrowest lanes that hold a row.
    fn by_size<C>(self, cpu: C, task: Task) -> Option<Step<usize>>
    where
        BackEnd<u16, C>: Reader,
        BackEnd<u32, C>: Reader,
    {
        if self.n <= 16 {
            self.run_on::<_, 16>(BackEnd::<u16, C>::new(cpu), task)
        } else {
            self.run_on::<_, 32>(BackEnd::<u32, C>::new(cpu), task)
        }
    }

    /// `WIDTH` is the bits in a lane.
    fn run_on<V: Reader, const WIDTH: usize>(self, v: V, task: Task) -> Option<Step<usize>> {
        let Self { n, direction, words, .. } = self;
        match task {
            Task::Start(masks) => Levels::<V::Lane>::start(masks, direction, words)?,
            Task::Advance(budget) => {
                let levels = &mut Levels::new(n, direction, words)?;
                return match direction {
                    Direction::Downward => isolated!(v, advance::<V, 1>(v, levels, budget)),
                    Direction::Outward => isolated!(v, advance::<V, 2>(v, levels, budget)),
                };
            }
            Task::Take(images, groups) => {
                let levels = &mut Levels::new(n, direction, words)?;
                match images.count() {
                    1 => isolated!(v, take::<V, WIDTH, 1>(v, levels, 1, groups))?,
                    images => isolated!(v, take::<V, WIDTH, 2>(v, levels, images, groups))?,
                }
            }
        }
        Some(Step::Done)
    }
}

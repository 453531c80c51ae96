//! The vector search: many partial boards at once, with no branch on their contents.
//!
//! The rows are filled along a [route](route). Each of its levels has a short array of the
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
pub(crate) mod route;
mod take;

use crate::simd::{self, count::isolated, list::BackEnd};
use crate::slot::Slot;
use crate::{Kernel, MAX_SEARCH_SIZE, Step};
use levels::Levels;
use route::Direction;
use take::Reader;

pub(crate) use take::MOST_IMAGES;

/// False on a microcontroller. That leaves the vector search out of its flash.
pub(crate) const IS_DESKTOP: bool = !cfg!(microcontroller);

/// The words at which n rows are searched fastest, with those of the exact solver that come first.
pub(crate) const fn best_words(n: usize) -> usize {
    n * 1536
}

/// The fewest words, counted in the same way.
pub(crate) const fn least_words(n: usize) -> usize {
    best_words(n) / 4
}

/// The columns of a solution, and then junk.
pub(crate) type Solution = [u8; MAX_SEARCH_SIZE];

/// The vector search in a workspace, which holds all of its state.
///
/// Where a method returns `None`, the workspace is not as the last call left it.
pub(crate) struct Wave<'a> {
    pub n: usize,
    pub kernel: Kernel,
    pub direction: Direction,
    pub words: &'a mut [u64],
}

impl Wave<'_> {
    /// Starts on the solutions of these masks, in which every forced queen has been placed.
    pub fn start(self, masks: &[u32]) -> Option<()> {
        self.run(Start(masks))
    }

    /// Moves to the next solutions, pays a step for each, and gives their number. All of them must
    /// be taken or skipped before the next call.
    pub fn advance(self, budget: &mut u32) -> Option<Step<usize>> {
        self.run(Advance(budget))
    }

    /// Fills `groups` with solutions that were found, n columns each, and moves past them. Each is
    /// followed by its turned and flipped copies, to make `images` boards. Returns the last one.
    pub fn take(self, images: usize, groups: &mut [impl Slot<u8>]) -> Option<Solution> {
        self.run(Take(images, groups))
    }

    /// Moves past solutions that were found, without reading them.
    pub fn skip(self, solutions: usize) -> Option<()> {
        // The lane type does not matter, since no array is touched.
        Levels::<u32>::new(self.n, self.direction, self.words)?.pass(solutions).map(drop)
    }

    /// Does a task on the kernel's back end.
    fn run<T: Task>(self, task: T) -> Option<T::Output> {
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
            Kernel::Neon => task.run::<_, 32>(simd::Neon, self),
            _ => self.by_size(simd::Portable, task),
        }
    }

    /// Picks the narrowest lanes that hold a row.
    fn by_size<C, T: Task>(self, cpu: C, task: T) -> Option<T::Output>
    where
        BackEnd<u16, C>: Reader,
        BackEnd<u32, C>: Reader,
    {
        if self.n <= 16 {
            task.run::<_, 16>(BackEnd::<u16, C>::new(cpu), self)
        } else {
            task.run::<_, 32>(BackEnd::<u32, C>::new(cpu), self)
        }
    }
}

/// A method of [`Wave`], for any back end. `WIDTH` is the bits in a lane.
trait Task {
    type Output;

    fn run<V: Reader, const WIDTH: usize>(self, v: V, wave: Wave) -> Option<Self::Output>;
}

struct Start<'a>(&'a [u32]);
struct Advance<'a>(&'a mut u32);
struct Take<'a, S>(usize, &'a mut [S]);

impl Task for Start<'_> {
    type Output = ();

    fn run<V: Reader, const WIDTH: usize>(self, _: V, wave: Wave) -> Option<()> {
        Levels::<V::Lane>::start(self.0, wave.direction, wave.words)
    }
}

impl Task for Advance<'_> {
    type Output = Step<usize>;

    fn run<V: Reader, const WIDTH: usize>(self, v: V, wave: Wave) -> Option<Step<usize>> {
        let levels = &mut Levels::new(wave.n, wave.direction, wave.words)?;
        match wave.direction {
            Direction::Downward => isolated!(v, expand::advance::<V, 1>(v, levels, self.0)),
            Direction::Outward => isolated!(v, expand::advance::<V, 2>(v, levels, self.0)),
        }
    }
}

impl<S: Slot<u8>> Task for Take<'_, S> {
    type Output = Solution;

    fn run<V: Reader, const WIDTH: usize>(self, v: V, wave: Wave) -> Option<Solution> {
        let levels = &mut Levels::new(wave.n, wave.direction, wave.words)?;
        match self {
            Self(1, boards) => isolated!(v, take::take::<V, S, WIDTH, 1>(v, levels, 1, boards)),
            Self(images, all) => isolated!(v, take::take::<V, S, WIDTH, 2>(v, levels, images, all)),
        }
    }
}

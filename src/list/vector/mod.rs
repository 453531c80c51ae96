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
#[cfg(x86_vectors)]
mod avx2;
#[cfg(x86_vectors)]
mod avx512;
mod bytes;
mod expand;
mod lanes;
mod levels;
#[cfg(neon_vectors)]
mod neon;
mod portable;
mod take;

use super::images::Images;
use super::route::Direction;
#[cfg(x86_vectors)]
use crate::cpu;
use crate::{Kernel, Step};
use lanes::Lanes;
use levels::Levels;

/// The search in a workspace, which holds all of its state.
pub(super) struct Wave<'a> {
    pub n: usize,
    pub kernel: Kernel,
    pub direction: Direction,
    pub words: &'a mut [u64],
}

/// Evaluates `$work` with `$lanes` bound to the wave's back end.
macro_rules! on_back_end {
    ($wave:expr, $lanes:ident => $work:expr) => {
        match $wave.kernel.resolve() {
            #[cfg(x86_vectors)]
            Kernel::Avx512 => {
                by_size!($wave, $lanes = avx512::Avx512::new(cpu::Avx512::detect()?) => $work)
            }
            // No kernel is named for these processors, since the counter needs more than they have.
            #[cfg(x86_vectors)]
            _ if $wave.kernel == Kernel::Auto && cpu::Avx512Bw::detect().is_some() => {
                by_size!($wave, $lanes = avx512::Avx512::new(cpu::Avx512Bw::detect()?) => $work)
            }
            #[cfg(x86_vectors)]
            Kernel::Avx2 => {
                by_size!($wave, $lanes = avx2::Avx2::new(cpu::Avx2::detect()?) => $work)
            }
            #[cfg(neon_vectors)]
            Kernel::Neon => {
                let $lanes = neon::Neon;
                $work
            }
            _ => by_size!($wave, $lanes = portable::Portable::NEW => $work),
        }
    };
}

/// Evaluates `$work` on a back end whose lanes are the narrowest that hold a row.
macro_rules! by_size {
    ($wave:expr, $lanes:ident = $back_end:expr => $work:expr) => {
        if $wave.n <= 16 {
            let $lanes = with_lane::<u16, _>($back_end);
            $work
        } else {
            let $lanes = with_lane::<u32, _>($back_end);
            $work
        }
    };
}

/// Settles a back end's type of lane.
fn with_lane<L, V: Lanes<Lane = L>>(back_end: V) -> V {
    back_end
}

// The methods are those of `Engine`. `None` means that the workspace is not as they left it.
impl<'a> Wave<'a> {
    pub fn start(self, masks: &[u32]) -> Option<()> {
        on_back_end!(self, lanes => self.start_for(lanes, masks))
    }

    pub fn advance(self, budget: &mut u32) -> Option<Step<usize>> {
        let direction = self.direction;
        on_back_end!(self, lanes => {
            let levels = &mut self.levels(lanes)?;
            match direction {
                Direction::Downward => {
                    lanes.run(#[inline(always)] || expand::advance::<_, 1>(lanes, levels, budget))
                }
                Direction::Outward => {
                    lanes.run(#[inline(always)] || expand::advance::<_, 2>(lanes, levels, budget))
                }
            }
        })
    }

    pub fn take(self, images: Images, groups: &mut [u8]) -> Option<()> {
        on_back_end!(self, lanes => {
            let levels = &mut self.levels(lanes)?;
            lanes.run(#[inline(always)] || take::take(lanes, levels, images, groups))
        })
    }

    fn start_for<V: Lanes>(self, _: V, masks: &[u32]) -> Option<()> {
        Levels::<V::Lane>::start(masks, self.direction, self.words)
    }

    fn levels<V: Lanes>(self, _: V) -> Option<Levels<'a, V::Lane>> {
        Levels::new(self.n, self.direction, self.words)
    }
}

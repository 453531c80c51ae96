//! Every solution, fast, in a workspace. `docs/listing.md` teaches how.
//!
//! A [`Lister`] gives the boards of a [`Search`](crate::Search), many times faster on a desktop.
//! On any processor it asks the exact solver to rule out barren stretches, so a sparse puzzle
//! seldom stalls it. `Search` takes far less flash, and no workspace.
//!
//! The order is lexicographic. If any will do, [`Plan::in_any_order`] is several times faster.

mod engine;
mod held;
#[cfg(not(microcontroller))]
mod images;
#[cfg(not(microcontroller))]
mod outward;
mod part;
mod plan;
mod progress;
#[cfg(not(microcontroller))]
mod route;
#[cfg(not(microcontroller))]
mod starts;
#[cfg(not(microcontroller))]
mod vector;

pub use plan::Plan;
pub(crate) use progress::Progress;

use crate::{Board, Error, Kernel, MAX_SEARCH_SIZE, Step, complete};

/// A microcontroller has no vector kernel, and so finds one solution at a time.
const HAS_WAVE: bool = !cfg!(microcontroller);

/// The fewest words of workspace for n rows: 168 for n = 8. It is all that a microcontroller
/// uses. It is 0 for a size that a [`Plan`] refuses.
pub const fn min_words(n: usize) -> usize {
    if n > MAX_SEARCH_SIZE { 0 } else { complete::workspace_words(n) }
}

/// The words of workspace at which a desktop lists n rows fastest; more are not used. Its vector
/// kernels need a quarter of them. It is 0 for a size that a [`Plan`] refuses.
pub const fn workspace_words(n: usize) -> usize {
    if n > MAX_SEARCH_SIZE { 0 } else { n * engine::WORDS_PER_ROW }
}

/// Why a [`Lister`] stopped filling a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Stop {
    /// Another board did not fit. It is the first that the next call gives.
    Full,
    /// The budget reached zero. Call again with more.
    Paused,
    /// No board is left. Later calls say the same.
    Done,
}

/// Lists the boards of a [`Plan`] in its order, in a caller's workspace.
///
/// A workspace is anything that lends out words: an array, a `Vec` or a `&mut [u64]`.
///
/// ```
/// use nqueens::list::{self, Lister, Plan, Stop};
/// use nqueens::{Board, Kernel, heapless::Vec};
///
/// let mut workspace = [0; list::min_words(8)];
/// let mut lister = Lister::new(&Plan::fundamental(8)?, Kernel::Auto, &mut workspace)?;
/// let mut boards: Vec<Board<8>, 12> = Vec::new();
/// while lister.fill(&mut 100, &mut boards)? == Stop::Paused {
///     // Other work goes here.
/// }
/// assert_eq!((boards.len(), boards[0].columns()), (12, &[0, 4, 7, 5, 2, 6, 1, 3][..]));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lister<W> {
    progress: Progress,
    workspace: W,
}

impl<W: AsMut<[u64]>> Lister<W> {
    /// A lister at the plan's first board. The workspace may hold anything.
    ///
    /// # Errors
    /// [`Error::Kernel`] if the processor lacks the kernel. [`Error::Workspace`] if there are
    /// fewer words than [`min_words`], or for a vector kernel asked for by name, fewer than a
    /// quarter of [`workspace_words`].
    pub fn new(plan: &Plan, kernel: Kernel, mut workspace: W) -> Result<Self, Error> {
        let mut progress = Progress::new(plan, kernel.require()?);
        progress.bind(workspace.as_mut().len())?;
        Ok(Self { progress, workspace })
    }

    /// Appends the next boards, for at most `budget` steps.
    ///
    /// A step tries the next row of one partial board, gives one board with any images of it, or is
    /// a step of the exact solver. How many a listing takes depends on the kernel and workspace.
    ///
    /// # Errors
    /// [`Error::Size`] if the plan has more than `N` rows; [`Error::Internal`].
    pub fn fill<const N: usize, const CAPACITY: usize>(
        &mut self,
        budget: &mut u32,
        boards: &mut heapless::Vec<Board<N>, CAPACITY>,
    ) -> Result<Stop, Error> {
        let (n, words) = (self.progress.n(), self.workspace.as_mut());
        crate::error::check_size(n, N)?;
        loop {
            match self.progress.advance(budget, words).ok_or(Error::Internal)? {
                Step::Found(_) if boards.is_full() => return Ok(Stop::Full),
                Step::Found(_) => {
                    let mut taken = None;
                    let board = Board::filled(n, |own| taken = self.progress.take(words, 1, own));
                    taken.ok_or(Error::Internal)?;
                    boards.push(board).map_err(|_| Error::Internal)?;
                }
                Step::Paused => return Ok(Stop::Paused),
                Step::Done => return Ok(Stop::Done),
            }
        }
    }

    /// [`fill`](Self::fill) into the start of `boards`, as n columns for each. It is the faster
    /// way, and also returns how many boards it wrote.
    ///
    /// # Errors
    /// [`Error::Buffer`] if there is no room for one board; [`Error::Internal`].
    pub fn fill_packed(
        &mut self,
        budget: &mut u32,
        mut boards: &mut [u8],
    ) -> Result<(usize, Stop), Error> {
        let capacity = boards.len();
        let next_bytes = |count| boards.split_off_mut(..count);
        self.progress.fill(budget, self.workspace.as_mut(), capacity, next_bytes)
    }

    /// Skips the next boards, and gives them as a plan for another thread to list.
    ///
    /// Such a part is never empty, and on an empty board it holds up to some thousands of boards.
    /// Listed one after the other, the parts give what this lister would have.
    ///
    /// ```
    /// use nqueens::list::{self, Lister, Plan};
    /// use nqueens::{Kernel, Step};
    ///
    /// let workspace = || vec![0; list::workspace_words(12)];
    /// let mut dealer = Lister::new(&Plan::new(12)?, Kernel::Auto, workspace())?;
    /// let (mut boards, mut total) = (vec![0; 1 << 20], 0);
    /// while let Step::Found(part) = dealer.split_off(&mut { u32::MAX })? {
    ///     let mut lister = Lister::new(&part, Kernel::Auto, workspace())?;
    ///     total += lister.fill_packed(&mut { u32::MAX }, &mut boards)?.0;
    /// }
    /// assert_eq!(total, 14_200);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::State`] if this lister has filled a buffer: it does one or the other.
    /// [`Error::Internal`].
    pub fn split_off(&mut self, budget: &mut u32) -> Result<Step<Plan>, Error> {
        let mut part = Plan::BLANK;
        let outcome = self.progress.split_off(budget, self.workspace.as_mut(), |plan, stem| {
            part = *plan;
            part.fix(stem);
        })?;
        Ok(outcome.map(|()| part))
    }
}

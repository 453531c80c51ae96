//! Every solution, fast, in a workspace. `docs/listing.md` teaches how.
//!
//! A [`Lister`] gives the boards of a [`Search`](crate::Search), many times faster on a desktop.
//! On any processor it asks the exact solver to skip stretches with no solution, so a sparse
//! puzzle seldom stalls it. `Search` takes far less flash, and no workspace.
//!
//! The order is lexicographic. If any will do, [`Plan::in_any_order`] is several times faster.

mod any_order;
mod engine;
mod in_order;
mod outward;
mod part;
mod plan;
mod starts;
mod state;

pub use plan::Plan;
pub(crate) use state::ListState;

use crate::slot::Slot;
use crate::wave::{self, IS_DESKTOP};
use crate::{Board, Error, Job, Kernel, MAX_SEARCH_SIZE, Step, complete};

/// The fewest words of workspace for n rows: 168 for n = 8. It is all that a microcontroller
/// uses. It is 0 for a size that a [`Plan`] refuses.
pub const fn min_words(n: usize) -> usize {
    if n > MAX_SEARCH_SIZE { 0 } else { complete::min_words(n) }
}

/// The words of workspace at which a desktop lists n rows fastest; more are not used. Its vector
/// kernels need a quarter of them. It is 0 for a size that a [`Plan`] refuses.
pub const fn best_words(n: usize) -> usize {
    if n > MAX_SEARCH_SIZE { 0 } else { wave::best_words(n) }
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
/// Iterate it, or run it as a [`Job`], for one board at a time. [`fill_packed`](Self::fill_packed)
/// is faster. A workspace is anything that lends out words: an array, a `Vec` or a `&mut [u64]`.
///
/// ```
/// use nqueens::Kernel;
/// use nqueens::list::{self, Lister, Plan};
///
/// let mut lister = Lister::new(&Plan::fundamental(8)?, Kernel::Auto, [0; list::min_words(8)])?;
/// assert_eq!(lister.next().unwrap().columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
/// assert_eq!(lister.count(), 11);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lister<W> {
    state: ListState,
    workspace: W,
}

impl<W: AsMut<[u64]>> Lister<W> {
    /// A lister at the plan's first board. The workspace may hold anything.
    ///
    /// # Errors
    /// [`Error::Kernel`] if the processor lacks the kernel. [`Error::Workspace`] if there are
    /// fewer words than [`min_words`], or for a vector kernel asked for by name, fewer than a
    /// quarter of [`best_words`].
    pub fn new(plan: &Plan, kernel: Kernel, mut workspace: W) -> Result<Self, Error> {
        let mut state = ListState::new(plan, kernel.require()?);
        state.bind(workspace.as_mut().len())?;
        Ok(Self { state, workspace })
    }

    /// Appends the next boards, for at most `budget` steps.
    ///
    /// A step tries the next row of one partial board, or gives one board with any turned and
    /// flipped copies of it, or is a step of the exact solver. How many a listing takes depends on
    /// the kernel and the workspace.
    ///
    /// # Errors
    /// [`Error::Size`] if the plan has more than `N` rows; [`Error::Internal`].
    pub fn fill<const N: usize, const CAPACITY: usize>(
        &mut self,
        budget: &mut u32,
        boards: &mut heapless::Vec<Board<N>, CAPACITY>,
    ) -> Result<Stop, Error> {
        crate::error::check_size(self.state.n(), N)?;
        loop {
            match self.state.advance(budget, self.workspace.as_mut()).ok_or(Error::Internal)? {
                Step::Found(()) if boards.is_full() => return Ok(Stop::Full),
                Step::Found(()) => boards.push(self.give()?).map_err(|_| Error::Internal)?,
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
        self.state.require_room(capacity)?;
        let next_bytes = |count| boards.split_off_mut(..count);
        self.state.fill(budget, self.workspace.as_mut(), capacity, next_bytes)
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
    /// let lister = |plan| Lister::new(&plan, Kernel::Auto, vec![0; list::best_words(12)]);
    /// let (mut dealer, mut total) = (lister(Plan::new(12)?)?, 0);
    /// loop {
    ///     match dealer.split_off(&mut 10_000)? {
    ///         Step::Found(part) => total += lister(part)?.count(),
    ///         Step::Paused => {}
    ///         Step::Done => break,
    ///     }
    /// }
    /// assert_eq!(total, 14_200);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::State`] if this lister has given a board, or in any order has begun on one.
    /// [`Error::Internal`].
    pub fn split_off(&mut self, budget: &mut u32) -> Result<Step<Plan>, Error> {
        let mut part = Plan::BLANK;
        let outcome = self.state.split_off(budget, self.workspace.as_mut(), |plan, stem| {
            part = *plan;
            part.fix(stem);
        })?;
        Ok(outcome.map(|()| part))
    }

    /// Moves a new lister, whose plan is in order, past this solution and all before it. It goes on
    /// with the [`impatience`](Self::impatience) of the lister that gave that solution.
    pub(crate) fn start_after(&mut self, solution: &[u8], impatience: u8) {
        self.state.part.raise_floor(solution);
        self.state.leave_stem(solution.len());
        self.state.halvings = impatience;
    }

    /// How soon it has learnt to turn to the exact solver. That matters much on a sparse puzzle.
    pub(crate) fn impatience(&self) -> u8 {
        self.state.halvings
    }

    /// The board that the listing has reached.
    fn give<const N: usize>(&mut self) -> Result<Board<N>, Error> {
        let (words, mut given) = (self.workspace.as_mut(), None);
        let board =
            Board::filled(self.state.n(), |columns| given = self.state.give(words, columns));
        self.state.has_given = 1;
        given.map(|()| board).ok_or(Error::Internal)
    }
}

/// Steps are as for [`Lister::fill`].
impl<W: AsMut<[u64]>> Job for Lister<W> {
    type Output = Board<MAX_SEARCH_SIZE>;

    fn poll(&mut self, budget: &mut u32) -> Result<Step<Self::Output>, Error> {
        Ok(match self.state.advance(budget, self.workspace.as_mut()).ok_or(Error::Internal)? {
            Step::Found(()) => Step::Found(self.give()?),
            Step::Paused => Step::Paused,
            Step::Done => Step::Done,
        })
    }
}

/// Panics where [`Job::wait`] would return [`Error::Internal`], which only a bug can cause.
impl<W: AsMut<[u64]>> Iterator for Lister<W> {
    type Item = Board<MAX_SEARCH_SIZE>;

    fn next(&mut self) -> Option<Self::Item> {
        self.wait().expect("the lister's state is broken")
    }
}

impl<W: AsMut<[u64]>> core::iter::FusedIterator for Lister<W> {}

/// Copies as many columns as both slices hold.
#[cfg_attr(microcontroller, inline(never))]
fn copy(from: &[u8], to: &mut [impl Slot<u8>]) {
    to.iter_mut().zip(from).for_each(|(to, from)| to.set(*from));
}

//! Strikes by trial, for the moves that the two rules do not explain.
//!
//! A run passes over the open squares, and strikes each one that has a short enough chain. It
//! allows longer chains only after a whole pass has struck nothing. A strike never lengthens
//! another square's shortest chain, so the order of the squares does not change the longest needed.

use super::chain::{Chain, square};
use super::{Explanation, FIRST_RUN, TELLING, TOLD, strikable};
use crate::bits::row::Outlook;
use crate::play::moves::{Move, Reason, Trial};
use crate::step::spend;
use crate::{Error, Job, Mask, Step};

/// An [`Explanation`] that goes on where the two rules stop. [`Explanation::with_trials`] makes it.
///
/// | the coach's [`Reason`] | what it gives |
/// |---|---|
/// | `StruckRow`, `StruckColumn` | the explanation's own strikes, with no forced queens |
/// | `Search` | strikes that force a queen, which is then the [`conclusion`](Self::conclusion) |
/// | `DeadEnd` | one trial, of the queen to take back, with all other queens on the board |
///
/// It gives nothing for any other reason, or if there are no such chains. Each strike is valid once
/// those before it are made, and has its shortest chain. No queen can be forced by shorter chains
/// than the longest here, and with chains of that length every strike is needed.
///
/// ```
/// use nqueens::play::{Coach, Grade, Reason};
/// use nqueens::{Job, Puzzle};
///
/// let puzzle = Puzzle::<8>::make(8, Grade::Hard, 1)?.unwrap();
/// let mut coach = Coach::new(&puzzle, &[])?;
/// assert_eq!(coach.wait()?.flatten().unwrap().reason, Reason::Search);
/// let mut trials = coach.explain()?.with_trials();
/// while let Some(trial) = trials.wait()? {
///     println!("not {}, which forces {:?}", trial.strike.square, trial.forced);
/// }
/// assert_ne!(trials.conclusion().unwrap().reason, Reason::Search);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trials<M: Mask = u32>(Explanation<M>);

impl<M: Mask> Trials<M> {
    /// The move to make, or `None` if the coach had none. Ask once a trial or the end has come.
    ///
    /// It is the coach's move, unless that came from a search and trials force a queen. Then it is
    /// that queen, which may be another, with [`Reason::StruckRow`] or [`Reason::StruckColumn`].
    pub fn conclusion(&self) -> Option<Move> {
        self.0.conclusion()
    }
}

/// A step places at most n queens, or is a step of the [`Explanation`].
impl<M: Mask> Job for Trials<M> {
    type Output = Trial;

    fn poll(&mut self, budget: &mut u32) -> Result<Step<Trial>, Error> {
        let mut trial = Trial::blank();
        Ok(self.0.next_trial(budget, &mut trial)?.map(|()| trial))
    }
}

/// It ends after an error.
impl<M: Mask> Iterator for Trials<M> {
    type Item = Result<Trial, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.wait().inspect_err(|_| self.0.clear()).transpose()
    }
}

impl<M: Mask> core::iter::FusedIterator for Trials<M> {}

/// How far a run has got. All zeros is the start of the first.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Pass<M: Mask> {
    chain: Chain<M>,
    /// The squares of `row` that this pass has tried.
    tried: M,
    row: u8,
    /// Not 0 once this pass has struck a square.
    has_struck: u8,
    /// The most forced queens that this pass allows.
    limit: u8,
    /// After the first run, every chain must be shorter than this.
    bound: u8,
}

impl<M: Mask> Pass<M> {
    pub(super) const START: Self =
        Self { chain: Chain::START, tried: M::NONE, row: 0, has_struck: 0, limit: 0, bound: 0 };
}

impl<M: Mask> Explanation<M> {
    /// Goes on by trial where the two rules stop. Firmware that never calls this has no such code.
    pub fn with_trials(self) -> Trials<M> {
        Trials(self)
    }

    /// The work of [`Trials`]. After [`Step::Found`], `trial` holds the next one.
    pub(crate) fn next_trial(
        &mut self,
        budget: &mut u32,
        trial: &mut Trial,
    ) -> Result<Step<()>, Error> {
        let is_removal = self.answer == Reason::DeadEnd as u8;
        if !is_removal && self.answer != Reason::Search as u8 {
            trial.forced.clear();
            return Ok(self.poll(budget)?.map(|strike| trial.strike = strike));
        }
        while self.stage != TOLD {
            if !spend(budget) {
                return Ok(Step::Paused);
            }
            let is_told =
                if is_removal { self.work_on_blame(trial) } else { self.work_on_strikes(trial)? };
            if is_told {
                return Ok(Step::Found(()));
            }
        }
        Ok(Step::Done)
    }

    /// As [`Trials::conclusion`].
    pub(crate) fn conclusion(&self) -> Option<Move> {
        // The bound is set once the first run has forced a queen.
        let reason = match Reason::numbered(self.answer)? {
            Reason::Search if self.pass.bound == 0 => Reason::Search,
            Reason::Search if self.is_by_column == 0 => Reason::StruckRow,
            Reason::Search => Reason::StruckColumn,
            reason => reason,
        };
        Some(Move { square: square((self.row, self.queen)), reason })
    }

    fn bound(&self) -> u8 {
        if self.stage == FIRST_RUN { Trial::MAX_FORCED as u8 + 1 } else { self.pass.bound }
    }

    /// Looks for a chain from the queen to take back, and tells whether this step found it.
    ///
    /// Other queens may be wrong too, so it first looks for a chain without this queen. Only a
    /// shorter one than that is sure to be its fault.
    fn work_on_blame(&mut self, trial: &mut Trial) -> bool {
        let (is_first, bound) = (self.stage == FIRST_RUN, self.bound());
        let queen = if is_first { M::NONE } else { self.queen };
        let is_found = match self.pass.chain.step(&self.position, (self.row, queen), bound, trial) {
            Step::Paused => return false,
            end => end == Step::Found(()),
        };
        if is_first {
            self.pass.bound = if is_found { self.pass.chain.length } else { bound };
            (self.stage, self.pass.chain) = (TELLING, Chain::START);
            return false;
        }
        self.stage = TOLD;
        is_found
    }

    /// Takes a step of a run, and tells whether it made a strike that is for the caller.
    fn work_on_strikes(&mut self, trial: &mut Trial) -> Result<bool, Error> {
        if self.stage == FIRST_RUN {
            self.adopt_forced_queen();
        }
        let is_forced = self.is_forced();
        match if is_forced { Step::Done } else { self.try_a_square(trial) } {
            Step::Found(()) => return Ok(self.stage == TELLING),
            Step::Paused => {}
            Step::Done if self.stage == FIRST_RUN && !is_forced => self.stage = TOLD,
            Step::Done => {
                self.pass = Pass { bound: self.pass.bound, ..Pass::START };
                self.end_run(is_forced)?;
            }
        }
        Ok(false)
    }

    /// The first queen that the strikes force becomes the move. It is right, since the position has
    /// a solution.
    fn adopt_forced_queen(&mut self) {
        if let Outlook::Forced(row, queen) = self.grid.look() {
            (self.row, self.queen) = (row, queen);
            self.is_by_column = (self.grid.row(row.into()) != queen).into();
            self.pass.bound = self.pass.limit.wrapping_add(1);
        }
    }

    /// Works on the next square of the pass. [`Step::Done`] means that no more can be struck.
    fn try_a_square(&mut self, trial: &mut Trial) -> Step<()> {
        let queen = loop {
            let row = self.pass.row.into();
            if row >= self.grid.n() {
                return self.begin_pass();
            }
            let allowed = strikable(&self.needed, (self.spared_row, self.spared), row);
            let squares = self.grid.row(row) & allowed & !self.pass.tried;
            if !squares.is_empty() {
                break squares.lowest_bit();
            }
            (self.pass.row, self.pass.tried) = (self.pass.row + 1, M::NONE);
        };
        let pass = &mut self.pass;
        let step =
            pass.chain.step(&self.grid, (pass.row, queen), pass.limit.wrapping_add(1), trial);
        if step != Step::Paused {
            (pass.tried, pass.chain) = (pass.tried | queen, Chain::START);
        }
        if step != Step::Found(()) {
            return Step::Paused;
        }
        *self.grid.row_mut(pass.row.into()) ^= queen;
        pass.has_struck = 1;
        step
    }

    fn begin_pass(&mut self) -> Step<()> {
        if self.pass.has_struck == 0 {
            self.pass.limit = self.pass.limit.saturating_add(1);
        }
        (self.pass.row, self.pass.has_struck) = (0, 0);
        if self.pass.limit < self.bound() { Step::Paused } else { Step::Done }
    }
}

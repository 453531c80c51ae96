//! The squares that some solution uses.

#[cfg(not(microcontroller))]
use super::race::{Race, can_race};
use super::tree::{Broken, Tree, min_words};
use crate::bits::bit;
use crate::{Error, Job, MAX_BOARD_SIZE, Step};

/// Finds every square that some solution of a puzzle uses, placed queens included.
///
/// As a [`Job`] it finds each row's mask of those squares, and [`Step::Done`] means that the puzzle
/// has no solution. Later calls say the same. On a hard puzzle of up to 20 rows, it can be several
/// times faster in [`best_words`](super::best_words) than in the least workspace.
///
/// ```
/// use nqueens::Job;
/// use nqueens::complete::{Hints, min_words};
///
/// let masks = Hints::new(&[u64::MAX; 4], [0; min_words(4)])?.wait()?;
/// assert_eq!(masks.unwrap(), [0b0110, 0b1001, 0b1001, 0b0110]);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hints<W> {
    survey: Survey,
    workspace: W,
}

impl<W: AsMut<[u64]>> Hints<W> {
    /// Hints for the puzzle that allows row r's queen in the columns of `allowed[r]`.
    ///
    /// # Errors
    /// As for [`Solver::new`](super::Solver::new).
    pub fn new(allowed: &[u64], mut workspace: W) -> Result<Self, Error> {
        let survey = Survey::new(Tree::load(allowed, 0, workspace.as_mut())?);
        Ok(Self { survey, workspace })
    }
}

impl<W: AsMut<[u64]>> Job for Hints<W> {
    type Output = heapless::Vec<u64, MAX_BOARD_SIZE>;

    fn poll(&mut self, budget: &mut u32) -> Result<Step<Self::Output>, Error> {
        let step = self.survey.advance(budget, self.workspace.as_mut())?;
        Ok(step.map(|masks| masks.iter().copied().collect()))
    }
}

/// Goes down the rows, and asks for a solution through any square of the row that no solution has
/// used yet. A solution shows a usable square in every row; a failure rules out the rest of this
/// row. A small board has so few solutions that it is quicker to go through them all.
///
/// The masks of used squares are the last n of the solver's words.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(crate) struct Survey {
    pub(crate) tree: Tree,
    /// The row in question. Its mask in the puzzle holds only the squares still in doubt.
    row: u8,
    /// Zero until the masks of used squares have been cleared.
    started: u8,
    #[cfg(not(microcontroller))]
    race: Race,
}

impl Survey {
    pub(crate) const fn new(tree: Tree) -> Self {
        Self {
            tree,
            row: 0,
            started: 0,
            #[cfg(not(microcontroller))]
            race: Race::NEW,
        }
    }

    /// The search, unless the survey has begun to change its puzzle.
    #[cfg(feature = "ffi")]
    pub(crate) fn unused_tree(&mut self) -> Option<&mut Tree> {
        (self.started == 0).then_some(&mut self.tree)
    }

    pub(crate) fn advance<'a>(
        &mut self,
        budget: &mut u32,
        words: &'a mut [u64],
    ) -> Result<Step<&'a [u64]>, Broken> {
        let n = self.tree.n();
        let used = min_words(n).wrapping_sub(n)..min_words(n);
        if self.started == 0 {
            self.started = 1;
            words.get_mut(used.clone()).ok_or(Broken)?.fill(0);
            self.tree.rewind();
        }
        while let row = usize::from(self.row)
            && let Some(&settled) = words.get(used.clone()).ok_or(Broken)?.get(row)
        {
            *words.get_mut(row).ok_or(Broken)? &= !settled;
            match self.ask(budget, words, settled != 0)? {
                Step::Paused => return Ok(Step::Paused),
                Step::Found(()) => {
                    let (words, used) = words.split_at_mut_checked(used.start).ok_or(Broken)?;
                    for (used, &column) in used.iter_mut().zip(self.tree.solution(words)) {
                        *used |= bit(column as usize);
                    }
                    if self.tree.is_small() {
                        continue;
                    }
                }
                Step::Done if settled == 0 => return Ok(Step::Done),
                Step::Done if self.tree.is_small() => break,
                Step::Done => {
                    *words.get_mut(row).ok_or(Broken)? = settled;
                    self.row = self.row.wrapping_add(1);
                }
            }
            self.tree.rewind();
        }
        words.get(used).map(Step::Found).ok_or(Broken)
    }

    /// Looks for a solution of the masks. Until the puzzle is known to have one, the solver works
    /// alone, so that hints for a puzzle with none cost no more than solving it.
    #[inline(always)]
    fn ask(
        &mut self,
        budget: &mut u32,
        words: &mut [u64],
        #[allow(unused_variables)] is_solvable: bool,
    ) -> Result<Step<()>, Broken> {
        #[cfg(not(microcontroller))]
        if is_solvable && can_race(self.tree.n(), words.len()) {
            return self.race.advance(&mut self.tree, budget, words);
        } else {
            // C may bring fewer words for a while. The race must not then go on with an old question.
            self.race = Race::NEW;
        }
        self.tree.advance(budget, words, &[])
    }
}

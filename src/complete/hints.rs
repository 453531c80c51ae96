//! The squares that some solution uses.

use super::tree::{Broken, Tree, unbroken, workspace_words};
use crate::bits::bit;
use crate::step::without_pause;
use crate::{Error, Step};

/// Finds every square that some solution of a puzzle uses, placed queens included.
///
/// ```
/// use nqueens::complete::{Hints, workspace_words};
///
/// let mut hints = Hints::new(&[u64::MAX; 4], [0; workspace_words(4)])?;
/// assert_eq!(hints.finish(), Some(&[0b0110, 0b1001, 0b1001, 0b0110][..]));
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

    /// Works for at most `budget` steps. [`Step::Found`] holds each row's mask of usable squares,
    /// and [`Step::Done`] means that the puzzle has no solution. Later calls say the same.
    pub fn step(&mut self, budget: &mut u32) -> Step<&[u64]> {
        unbroken(self.survey.advance(budget, self.workspace.as_mut()))
    }

    /// [`step`](Self::step) to the end. `None` means that the puzzle has no solution.
    pub fn finish(&mut self) -> Option<&[u64]> {
        without_pause(|budget| self.step(budget).map(|_| ()))?;
        match self.step(&mut 0) {
            Step::Found(masks) => Some(masks),
            Step::Paused | Step::Done => None,
        }
    }
}

/// Goes down the rows, and asks for a solution through any square of the row that none has used.
/// A solution settles a square of every row; a failure settles the rest of this one. A small
/// board has so few solutions that it is quicker to go through them all.
///
/// The masks of used squares are the last n words of the workspace.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub(crate) tree: Tree,
    /// The row in question. Its mask in the puzzle holds only the squares still in doubt.
    row: u32,
    /// Zero until the masks of used squares have been cleared.
    started: u32,
}

impl Survey {
    pub(crate) const fn new(tree: Tree) -> Self {
        Self { tree, row: 0, started: 0 }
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
        let parts = words.split_at_mut_checked(workspace_words(n).wrapping_sub(n));
        let Some((words, Some(used))) = parts.map(|(words, rest)| (words, rest.get_mut(..n)))
        else {
            return Err(Broken);
        };
        if self.started == 0 {
            self.started = 1;
            used.fill(0);
            self.tree.rewind();
        }
        while let Some(&settled) = used.get(self.row as usize) {
            let row = self.row as usize;
            *words.get_mut(row).ok_or(Broken)? &= !settled;
            match self.tree.advance(budget, words, &[])? {
                Step::Paused => return Ok(Step::Paused),
                Step::Found(()) => {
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
                    self.row += 1;
                }
            }
            self.tree.rewind();
        }
        Ok(Step::Found(used))
    }
}

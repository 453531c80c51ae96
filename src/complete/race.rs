//! The solver and the vector search in turns, on one question: has this puzzle a solution?
//!
//! Either can be many times the quicker at proving that there is none, and nothing cheap tells which.
//! The questions behind one puzzle's hints are alike, so the last winner gets the longer turns.

use super::branch::fits_wave;
use super::tree::{Broken, Tree};
use crate::bits::row::place_forced_queens;
use crate::{MAX_SEARCH_SIZE, Step};

/// Past this many rows, the vector search seldom wins, so a race would only slow the solver down.
const MOST_ROWS: usize = 20;

/// The steps of each one's whole turn. They take roughly as long. Most questions end within the first.
const SOLVER_STEPS: u16 = 1 << 12;
const WAVE_STEPS: u16 = 1 << 14;

/// Each loss halves a search's turns this many times.
const STRIDE: i8 = 2;

/// The solver's turns are halved at most twice, since it can be far the quicker on the next question.
const LEADS: (i8, i8) = (-4, 2);

/// Whether a race is worth running on n rows, in a workspace of this many words.
pub(super) const fn can_race(n: usize, words: usize) -> bool {
    n <= MOST_ROWS && fits_wave(n, words)
}

// Whose turn it is. These are plain numbers because C may hand back any bits.
/// The solver's first, when the vector search has not started.
const OPENING: u8 = 0;
const SOLVER: u8 = 1;
const WAVE: u8 = 2;

/// It holds only integers, and any values are safe.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Race {
    /// The steps of this turn so far.
    spent: u16,
    turn: u8,
    /// Positive if the vector search has been winning.
    lead: i8,
}

impl Race {
    pub(super) const NEW: Self = Self { spent: 0, turn: OPENING, lead: 0 };

    /// As [`Tree::advance`], for a tree that has been rewound since the last answer, and a
    /// workspace that [`can_race`] accepts.
    pub(super) fn advance(
        &mut self,
        tree: &mut Tree,
        budget: &mut u32,
        words: &mut [u64],
    ) -> Result<Step<()>, Broken> {
        while *budget > 0 {
            let granted = u32::from(self.turn_steps().saturating_sub(self.spent)).min(*budget);
            let mut left = granted;
            let step = match self.turn {
                WAVE => run_wave(tree, &mut left, words).ok_or(Broken)?,
                _ => tree.advance(&mut left, words, &[])?,
            };
            *budget -= granted - left;
            self.spent += (granted - left) as u16;
            if step != Step::Paused {
                self.finish();
                return Ok(step);
            }
            if self.spent >= self.turn_steps() {
                if self.turn == OPENING && !start_wave(tree, words).ok_or(Broken)? {
                    self.finish();
                    return Ok(Step::Done);
                }
                (self.spent, self.turn) = (0, if self.turn == WAVE { SOLVER } else { WAVE });
            }
        }
        Ok(Step::Paused)
    }

    fn turn_steps(&self) -> u16 {
        let lead = self.lead.clamp(LEADS.0, LEADS.1);
        match self.turn {
            WAVE => WAVE_STEPS >> (-lead).max(0),
            SOLVER => SOLVER_STEPS >> lead.max(0),
            _ => SOLVER_STEPS,
        }
    }

    /// Credits the search whose turn it is, if both have run.
    fn finish(&mut self) {
        let gain = match self.turn {
            WAVE => STRIDE,
            SOLVER => -STRIDE,
            _ => 0,
        };
        let lead = self.lead.saturating_add(gain).clamp(LEADS.0, LEADS.1);
        *self = Self { lead, ..Self::NEW };
    }
}

/// Sets the vector search to work on the solver's puzzle, unless that plainly has no solution.
fn start_wave(tree: &Tree, words: &mut [u64]) -> Option<bool> {
    let mut masks = [0; MAX_SEARCH_SIZE];
    let masks = masks.get_mut(..tree.n())?;
    masks.iter_mut().zip(&*words).for_each(|(mask, &allowed)| *mask = allowed as u32);
    let is_open = place_forced_queens(masks, 0);
    if is_open {
        tree.wave(words)?.start(masks)?;
    }
    Some(is_open)
}

/// Looks for a solution, and leaves it where the solver leaves its own.
fn run_wave(tree: &Tree, budget: &mut u32, words: &mut [u64]) -> Option<Step<()>> {
    let step = tree.wave(words)?.advance(budget)?;
    if let Step::Found(_) = step {
        let (n, mut board) = (tree.n(), [0_u8; MAX_SEARCH_SIZE]);
        tree.wave(words)?.take(1, board.get_mut(..n)?)?;
        words.get_mut(n..2 * n)?.iter_mut().zip(board).for_each(|(to, from)| *to = from.into());
    }
    Some(step.map(drop))
}

//! The exact search: place the forced queens, then try a square, and failing that forbid it.
//!
//! A choice copies the top frame of the stack: the copy takes the square and the original loses it,
//! so backing up is just dropping the top.
//!
//! After many dead ends the search *doubts* the top frame, and runs the tests of inertia and of
//! matchings on it. A frame that fails is dropped, and the one below is doubted in turn, so the
//! search soon leaves a branch that is hopeless. An easy puzzle never pays for a test.
//!
//! Each step is one of the following, so that its work grows only in proportion to n: load a row,
//! place a queen, choose a square, drop a frame, test the inertia, or move a line in a matching.
//! The exception is a queen among lines that lie apart on a larger board, which takes n² work.

use core::mem::take;

use super::choice::{Style, choose};
use super::frame::{Frame, LineSet, Outcome};
use super::restarts::{Remedy, Restarts};
use super::{inertia, matching};
use crate::Step;
use crate::bits::bit;
use crate::random::Random;
use crate::simd::sweep::Sweep;
use crate::step::spend;

// What is known of the top frame. These are plain numbers because C may hand back any bits.
const TRUSTED: u8 = 0;
/// It is to be tested before the next choice.
const DOUBTED: u8 = 1;
/// Its matchings are being sought, in the words of the frame above it.
const MATCHING: u8 = 2;

/// A workspace: the puzzle's masks, the columns of the queens placed so far, and the frames.
pub(super) struct Parts<'a> {
    pub(super) allowed: &'a [u64],
    pub(super) solution: &'a mut [u64],
    pub(super) stack: &'a mut [u64],
}

impl<'a> Parts<'a> {
    #[inline(always)]
    pub(super) fn new(n: u8, words: &'a mut [u64]) -> Option<Self> {
        let (allowed, rest) = words.split_at_mut_checked(n.into())?;
        let (solution, stack) = rest.split_at_mut_checked(n.into())?;
        Some(Self { allowed, solution, stack })
    }
}

/// Where the search stands between steps. The search of small boards shares the public fields.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Cursor {
    pub(super) random: Random,
    restarts: Restarts,
    pub(super) n: u8,
    /// The rows of the puzzle that the first frame still lacks.
    pub(super) unloaded: u8,
    /// The number of frames in use.
    pub(super) depth: u8,
    standing: u8,
    style: Style,
}

impl Cursor {
    pub(super) const fn new(n: u8, seed: u64) -> Self {
        Self {
            random: Random(seed),
            restarts: Restarts::NEW,
            n,
            unloaded: n,
            depth: 1,
            standing: TRUSTED,
            style: Style::BLIND,
        }
    }

    /// Starts on a changed puzzle. It keeps the style, which is likely to suit that one too.
    #[inline(never)]
    pub(super) fn rewind(&mut self) {
        *self = Self { style: self.style, ..Self::new(self.n, self.random.0) };
    }

    /// Moves to the next solution.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        sweep: impl Sweep,
        budget: &mut u32,
        Parts { allowed, solution, stack }: Parts,
        places: &[u64],
    ) -> Option<Step<()>> {
        let size = Frame::words(self.n.into());
        let mut forced = LineSet::default();
        while let Some(below) = usize::from(self.depth).checked_sub(1) {
            if *budget == 0 {
                return Some(Step::Paused);
            }
            let (top, spare) =
                stack.get_mut(below.wrapping_mul(size)..)?.split_at_mut_checked(size)?;
            if self.unloaded == self.n {
                top.fill(0);
            }
            let mut frame = Frame::view(top)?;
            if self.unloaded > 0 {
                *budget -= 1;
                let row = usize::from(self.n.wrapping_sub(self.unloaded));
                frame.add_row(row, *allowed.get(row)?)?;
                self.unloaded -= 1;
                continue;
            }
            if self.standing == MATCHING {
                *budget -= 1;
                match matching::step(&frame, self.n, !places.is_empty(), spare.get_mut(..size)?)? {
                    Step::Paused => {}
                    Step::Found(()) => self.standing = TRUSTED,
                    Step::Done => (self.standing, self.depth) = (DOUBTED, self.depth - 1),
                }
                continue;
            }
            match frame.propagate(sweep, take(&mut forced), budget, solution, places)? {
                Outcome::Paused => return Some(Step::Paused),
                Outcome::Solved => {
                    self.depth -= 1;
                    self.restarts.note_solution();
                    return Some(Step::Found(()));
                }
                _ if !spend(budget) => return Some(Step::Paused),
                Outcome::DeadEnd => self.back_up(),
                Outcome::Undecided if self.standing == DOUBTED => {
                    if places.is_empty() && !inertia::passes(&frame, self.n)? {
                        self.depth -= 1;
                    } else {
                        matching::start(spare)?;
                        self.standing = MATCHING;
                    }
                }
                Outcome::Undecided => {
                    let next = spare.get_mut(..size)?;
                    let style =
                        if self.restarts.is_long_run() { Style::THOROUGH } else { self.style };
                    let square = choose(&frame, sweep, self.n, style, &mut self.random, next)?;
                    let [row, column] = square;
                    debug_assert!(frame.masks[0][row] & bit(column) != 0, "the two sides differ");
                    next.copy_from_slice(top);
                    Frame::view(top)?.set(square, false)?;
                    *next.get_mut(row)? = bit(column);
                    forced = LineSet([bit(row), 0]);
                    self.depth = self.depth.checked_add(1)?;
                }
            }
        }
        Some(Step::Done)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn back_up(&mut self) {
        self.depth -= 1;
        match self.restarts.note_dead_end(self.depth, self.n) {
            Remedy::None => {}
            Remedy::Test => self.standing = DOUBTED,
            Remedy::Restart => {
                (self.unloaded, self.depth) = (self.n, 1);
                // The whole puzzle needs testing only once.
                self.standing = if self.restarts.is_second_run() { DOUBTED } else { TRUSTED };
                self.style = Style::draw(&mut self.random);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Portable;

    /// A real search tests one frame in thousands. This one doubts every frame that it can.
    #[test]
    fn testing_every_frame_loses_no_solution() {
        const MOST: usize = 13;
        let mut random = Random(3);
        let (mut solutions, mut refuted) = (0, [0; 2]);
        for round in 0..400 {
            let (n, stripe) = (9 + round % 5, round % 3);
            let mut words = [0; 2 * MOST + MOST * Frame::words(MOST)];
            for (row, mask) in words[..n].iter_mut().enumerate() {
                let open = (0..n).filter(|&at| at.abs_diff(row) >= stripe && random.below(4) > 0);
                *mask = open.map(bit).sum();
            }
            let allowed: heapless::Vec<u32, MOST> = words[..n].iter().map(|&m| m as u32).collect();
            let mut cursor = Cursor::new(n as u8, round as u64);
            let mut found = 0;
            loop {
                let is_matching = cursor.standing == MATCHING;
                if cursor.standing == TRUSTED && random.below(2) == 0 {
                    cursor.standing = DOUBTED;
                }
                let before = (cursor.depth, cursor.restarts.clone());
                let parts = Parts::new(n as u8, &mut words).unwrap();
                match cursor.advance(Portable, &mut 1, parts, &[]).unwrap() {
                    Step::Found(()) => found += 1,
                    Step::Done => break,
                    Step::Paused if cursor.depth < before.0 && cursor.restarts == before.1 => {
                        refuted[usize::from(is_matching)] += 1;
                    }
                    Step::Paused => {}
                }
            }
            let expected = crate::Search::<MOST>::masked(&allowed).unwrap().count();
            assert_eq!(found, expected, "{allowed:x?}");
            solutions += found;
        }
        let [by_inertia, by_matching] = refuted;
        assert!(solutions > 1000 && by_inertia > 100 && by_matching > 100, "{refuted:?}");
    }
}

//! Where to branch: on a line with the fewest squares, and among those on the one whose squares
//! attack the most squares of the others. Whichever way that choice goes, it forces many queens.

use super::frame::{COLUMNS, Crossing, Frame, ROWS, crossing};
use super::kernel::{Kernel, Ones};
use crate::random::Random;

/// Lines with more squares than this force little, and are not worth comparing.
const TIGHT: u32 = 4;

/// A square of the chosen line. `scratch` is at least 2n words.
#[inline(always)]
pub(super) fn choose(
    frame: &Frame,
    kernel: impl Kernel,
    scratch: &mut [u64],
    random: &mut Random,
) -> Option<Crossing> {
    let mut fewest = 2;
    let mut short = frame.short_lines(kernel, fewest);
    if short == [0; 2] {
        fewest = u32::MAX;
        for (side, line) in Lines(*frame.open) {
            fewest = fewest.min(frame.squares(side, line).count_ones());
        }
        short = frame.short_lines(kernel, fewest.min(64));
    }

    let mut chosen = Lines(short).next()?;
    if fewest <= TIGHT {
        scratch.fill(0);
        let mut census = Census(scratch);
        for (side, line) in Lines(short) {
            for at in Ones(frame.squares(side, line)) {
                census.add(crossing(side, line, at));
            }
        }
        let mut best = 0;
        for (side, line) in Lines(short) {
            let mut score = 1u32;
            for at in Ones(frame.squares(side, line)) {
                score = score
                    .wrapping_mul(census.around(crossing(side, line, at)).wrapping_sub(fewest + 2));
            }
            if score > best {
                (best, chosen) = (score, (side, line));
            }
        }
    }
    let (side, line) = chosen;
    let at = Ones(frame.squares(side, line)).nth(random.below(fewest) as usize)?;
    Some(crossing(side, line, at))
}

/// How many counted squares lie on each row, column and diagonal: a byte for each kind of line.
struct Census<'a>(&'a mut [u64]);

impl Census<'_> {
    #[inline(always)]
    fn lines(&self, [row, column]: Crossing) -> [usize; 4] {
        [row, column, row + column, (self.0.len() / 2 + row).wrapping_sub(column + 1)]
    }

    #[inline(always)]
    fn add(&mut self, square: Crossing) {
        for (kind, line) in self.lines(square).into_iter().enumerate() {
            if let Some(counts) = self.0.get_mut(line) {
                *counts = counts.wrapping_add(1 << (8 * kind));
            }
        }
    }

    /// The sum of the counts of the square's four lines.
    #[inline(always)]
    fn around(&self, square: Crossing) -> u32 {
        let count = |(kind, line)| {
            self.0.get(line).map_or(0, |&counts: &u64| (counts as u32) >> (8 * kind) & 0xff)
        };
        self.lines(square).into_iter().enumerate().map(count).sum()
    }
}

/// The side and index of each line in a pair of masks, rows first.
struct Lines([u64; 2]);

impl Iterator for Lines {
    type Item = (usize, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, usize)> {
        let side = if self.0[ROWS] == 0 { COLUMNS } else { ROWS };
        let mut ones = Ones(self.0[side]);
        let line = ones.next()?;
        self.0[side] = ones.0;
        Some((side, line))
    }
}

//! Where to branch: on a line with the fewest squares, and among those on the one whose squares
//! attack the most squares of the others. Whichever way that choice goes, it forces many queens.
//!
//! A choice looks at all squares of the line that it picks, but at most [`TIGHT`] of any other.

use super::frame::{Crossing, Frame, Line, LineSet};
use crate::bits::Ones;
use crate::random::Random;
use crate::simd::sweep::Sweep;

/// Lines with more squares than this force little, and are not worth comparing by their attacks.
const TIGHT: u32 = 4;

/// If every line has more squares than this, none is worth singling out as short.
const LOOSE: u32 = 13;

/// How one run of the search chooses.
///
/// The first run picks squares blindly, so that seeds reach most solutions of an easy puzzle. Later
/// runs pick the square whose crossing line is shortest. While no line is tight, they also prefer
/// the outer lines and avoid the corners, so that the long diagonals get used. No one strength of
/// that preference, the *pull*, suits every puzzle, so each run draws its own.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Style {
    pull: i8,
}

impl Style {
    pub(super) const BLIND: Self = Self { pull: i8::MAX };
    /// For going through a whole tree, which is smallest if the middle lines come first.
    pub(super) const THOROUGH: Self = Self { pull: -1 };

    pub(super) fn draw(random: &mut Random) -> Self {
        Self { pull: random.below(4) as i8 }
    }

    fn is_blind(self) -> bool {
        self.pull == Self::BLIND.pull
    }
}

/// The square to try next on a board of n rows. `scratch` is at least 2n words.
#[inline(always)]
pub(super) fn choose(
    frame: &Frame,
    sweep: impl Sweep,
    n: u8,
    style: Style,
    random: &mut Random,
    scratch: &mut [u64],
) -> Option<Crossing> {
    let (short, most) = shortest_lines(frame, sweep);
    let (line, pull) = if most <= TIGHT {
        (most_attacking(frame, short, scratch)?, 0)
    } else if style.is_blind() {
        ({ short }.next()?, 0)
    } else {
        let pull = i32::from(style.pull);
        let score = |line: Line| {
            let shortness = 512 - 4 * frame.length(line)?;
            Some(shortness.wrapping_add_signed(pull * offset(line.index, n) as i32))
        };
        (best(short, score)?, pull.max(0) as u32)
    };

    let (mut square, mut least) = (None, u32::MAX);
    for at in Ones(frame.squares(line)?) {
        let mut rank = random.below(u32::MAX);
        if !style.is_blind() {
            // The corners begin a little outside the diamond that joins the middles of the edges.
            let into_corner =
                (offset(at, n) + offset(line.index, n)).saturating_sub(u32::from(n) * 9 / 8);
            let cost = 2 * frame.length(line.across(at))? + pull * into_corner;
            // Chance now only breaks ties.
            rank = (cost << 7) + (rank >> 24);
        }
        if rank < least {
            (square, least) = (Some(line.crossing(at)), rank);
        }
    }
    square
}

/// The open lines with about the fewest squares, and how many they have at most. If every line has
/// more than [`LOOSE`], it gives them all.
#[inline(always)]
fn shortest_lines(frame: &Frame, sweep: impl Sweep) -> (LineSet, u32) {
    let mut most = 2;
    while most <= LOOSE {
        let short = frame.short_lines(sweep, most);
        if !short.is_empty() {
            return (short, most);
        }
        most += most / 2;
    }
    (LineSet(*frame.open), most)
}

/// The last of the lines with the highest score.
#[inline(always)]
fn best(lines: LineSet, mut score: impl FnMut(Line) -> Option<u32>) -> Option<Line> {
    let (mut best, mut highest) = (None, 0);
    for line in lines {
        let score = score(line)?;
        if score >= highest {
            (best, highest) = (Some(line), score);
        }
    }
    best
}

/// Twice a line's distance from the middle of the board.
#[inline(always)]
fn offset(index: usize, n: u8) -> u32 {
    (2 * index as u32 + 1).abs_diff(n.into())
}

/// The line whose squares attack the most squares of the others.
#[inline(always)]
fn most_attacking(frame: &Frame, lines: LineSet, counts: &mut [u64]) -> Option<Line> {
    counts.fill(0);
    for line in lines.clone() {
        attacks(frame, line, counts, true)?;
    }
    best(
        lines,
        #[inline(always)]
        |line| attacks(frame, line, counts, false),
    )
}

/// A line's score: the product, over its squares, of how many counted squares each attacks. With
/// `add`, its own squares are counted first.
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
fn attacks(frame: &Frame, line: Line, counts: &mut [u64], add: bool) -> Option<u32> {
    let mut product = 1u32;
    for at in Ones(frame.squares(line)?) {
        // The square itself was counted on each of its four lines.
        product = product.wrapping_mul(census(counts, line.crossing(at), add)?.wrapping_sub(4));
    }
    Some(product)
}

/// How many counted squares lie on this one's row, column and diagonals. `counts` has a byte for
/// each such line. With `add`, this square is counted first.
#[inline(always)]
fn census(counts: &mut [u64], [row, column]: Crossing, add: bool) -> Option<u32> {
    let difference = (counts.len() / 2 + row).wrapping_sub(column + 1);
    let mut met = 0;
    for (kind, index) in [row, column, row + column, difference].into_iter().enumerate() {
        let word = counts.get_mut(index)?;
        if add {
            *word = (*word as u32).wrapping_add(1 << (8 * kind)).into();
        }
        met += *word as u32 >> (8 * kind) & 0xff;
    }
    Some(met)
}

//! Where to branch: on a line with the fewest squares, and among those on the one whose squares
//! attack the most squares of the others. Whichever way that choice goes, it forces many queens.

use super::frame::{Crossing, Frame, Lines};
use super::sweep::Sweep;
use crate::bits::Ones;
use crate::random::Random;

/// Lines with more squares than this force little, and are not worth comparing.
const TIGHT: u32 = 4;

/// Lines with more squares than this all count as equally long.
const LOOSE: u32 = 13;

/// A square of the chosen line: a random one, or without `random` the one likeliest to be in a
/// solution, whose other line is shortest. `scratch` is at least 2n words.
#[inline(always)]
pub(super) fn choose(
    frame: &Frame,
    sweep: impl Sweep,
    scratch: &mut [u64],
    mut random: Option<&mut Random>,
) -> Option<Crossing> {
    let mut most = 2;
    let short = loop {
        if most > LOOSE {
            break Lines(*frame.open);
        }
        let short = frame.short_lines(sweep, most);
        if !short.is_empty() {
            break short;
        }
        most += most / 2;
    };

    let mut chosen = short.clone().next()?;
    if most <= TIGHT {
        scratch.fill(0);
        for line in short.clone() {
            for at in Ones(frame.squares(line)) {
                census(scratch, line.square(at), 1);
            }
        }
        let mut best = 0;
        for line in short {
            let attacked = Ones(frame.squares(line)).map(|at| census(scratch, line.square(at), 0));
            let score = attacked.fold(1, u32::wrapping_mul);
            if score >= best {
                (chosen, best) = (line, score);
            }
        }
    }

    let (mut square, mut least) = (None, u32::MAX);
    for at in Ones(frame.squares(chosen)) {
        let rank = match &mut random {
            Some(random) => random.below(u32::MAX),
            None => Ones(frame.squares(chosen.across(at))).count() as u32,
        };
        if rank < least {
            (square, least) = (Some(chosen.square(at)), rank);
        }
    }
    square
}

/// Counts a square `weight` times on its row, its column and its diagonals, each of which has a
/// byte in `counts`. For a counted square, gives about how many others it attacks.
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
fn census(counts: &mut [u64], [row, column]: Crossing, weight: u32) -> u32 {
    let difference = (counts.len() / 2 + row).wrapping_sub(column + 1);
    let mut met = 0;
    for (kind, index) in [row, column, row + column, difference].into_iter().enumerate() {
        if let Some(word) = counts.get_mut(index) {
            let bytes = (*word as u32).wrapping_add(weight << (8 * kind));
            *word = bytes.into();
            met += bytes >> (8 * kind) & 0xff;
        }
    }
    // It meets itself on all four lines.
    met.wrapping_sub(4)
}

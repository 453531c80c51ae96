//! Where to branch: on a line with the fewest squares, and among those on the one whose squares
//! attack the most squares of the others. Whichever way that choice goes, it forces many queens.

use super::frame::{Crossing, Frame};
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
    // The bound grows by half, so that an open board takes few passes.
    let mut most = 2;
    let short = loop {
        let short = frame.short_lines(kernel, most);
        if !short.is_empty() || most > u64::BITS {
            break short;
        }
        most += most / 2;
    };

    let (mut chosen, mut best) = (None, 0);
    scratch.fill(0);
    let mut census = Census(scratch);
    // The first round counts the short lines' squares, and the second only reads the counts.
    for weight in [1, 0] {
        for line in short.clone() {
            let mut score = 1u32;
            for at in Ones(frame.squares(line)) {
                let met = census.add(line.square(at), weight);
                score = score.wrapping_mul(met.wrapping_sub(most + 2));
            }
            if chosen.is_none() || weight == 0 && score > best {
                (chosen, best) = (Some(line), score * (1 - weight));
            }
            if most > TIGHT {
                break;
            }
        }
    }
    let line = chosen?;
    let squares = frame.squares(line);
    let pick = random.below(Ones(squares).count() as u32);
    Ones(squares).nth(pick as usize).map(|at| line.square(at))
}

/// How many counted squares lie on each row, column and diagonal: a byte for each kind of line.
struct Census<'a>(&'a mut [u64]);

impl Census<'_> {
    /// Counts a square `weight` times, and gives the sum of the counts of its four lines.
    #[inline]
    fn add(&mut self, [row, column]: Crossing, weight: u32) -> u32 {
        let difference = (self.0.len() / 2 + row).wrapping_sub(column + 1);
        let mut sum = 0;
        for (kind, line) in [row, column, row + column, difference].into_iter().enumerate() {
            if let Some(word) = self.0.get_mut(line) {
                let counts = (*word as u32).wrapping_add(weight << (8 * kind));
                if weight != 0 {
                    *word = counts.into();
                }
                sum += counts >> (8 * kind) & 0xff;
            }
        }
        sum
    }
}

//! Where to branch: on a line with the fewest squares, and among those on the one whose squares
//! attack the most squares of the others. Whichever way that choice goes, it forces many queens.

use super::frame::{Crossing, Frame, Line, Lines};
use super::kernel::{Kernel, Ones};
use crate::random::Random;

/// Lines with more squares than this force little, and are not worth comparing.
const TIGHT: u32 = 4;

/// Lines with more squares than this all count as equally long.
const LOOSE: u32 = 13;

/// A square of the chosen line. `scratch` is at least 2n words.
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
pub(super) fn choose(
    frame: &Frame,
    kernel: impl Kernel,
    scratch: &mut [u64],
    random: &mut Random,
) -> Option<Crossing> {
    let mut most = 2;
    let short = loop {
        if most > LOOSE {
            break Lines(*frame.open);
        }
        let short = frame.short_lines(kernel, most);
        if !short.is_empty() {
            break short;
        }
        most += most / 2;
    };

    scratch.fill(0);
    let mut census = Census(scratch);
    if most <= TIGHT {
        for line in short.clone() {
            census.meet(line, frame.squares(line), 1);
        }
    }
    let (mut chosen, mut best) = (None, 0);
    for line in short {
        let score = if most <= TIGHT { census.meet(line, frame.squares(line), 0) } else { 0 };
        if score >= best {
            (chosen, best) = (Some(line), score);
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
    /// Counts a line's squares `weight` times. Gives the product, over those squares, of about how
    /// many counted squares each attacks.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn meet(&mut self, line: Line, squares: u64, weight: u32) -> u32 {
        let mut product = 1u32;
        for at in Ones(squares) {
            let [row, column] = line.square(at);
            let difference = (self.0.len() / 2 + row).wrapping_sub(column + 1);
            let mut met = 0;
            for (kind, index) in [row, column, row + column, difference].into_iter().enumerate() {
                if let Some(word) = self.0.get_mut(index) {
                    *word = word.wrapping_add((weight << (8 * kind)).into());
                    met += (*word as u32) >> (8 * kind) & 0xff;
                }
            }
            // A counted square meets itself on all four lines.
            product = product.wrapping_mul(met.wrapping_sub(4));
        }
        product
    }
}

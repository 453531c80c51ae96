//! The test of inertia, which refutes boards that lack too many of their long diagonals.
//!
//! Measure a queen's four lines from the middle of the board: row r, column c, and the diagonals
//! r + c and r - c. Then (r + c)² + (r - c)² = 2r² + 2c². Summed over the queens still to place,
//! the right side is known, since they fill the open rows and columns. The left side is least when
//! they take the diagonals nearest the middle. If even that is too much, there is no solution.

use super::frame::{Frame, LineSet};

/// The diagonals of one direction that have a square, outward from the longest.
#[derive(Default)]
struct Diagonals {
    /// The longest is the lowest bit.
    right: u64,
    /// The longest is the highest bit.
    left: u64,
}

impl Diagonals {
    /// Adds those of a row's squares. The longest diagonal crosses the row at column `middle`.
    #[inline(never)]
    fn add(&mut self, mask: u64, middle: u32) {
        self.right |= mask.wrapping_shr(middle);
        self.left |= mask.wrapping_shl(!middle);
    }

    /// The sum of the squared distances of those nearest the middle, one for each queen.
    #[inline(never)]
    fn least_inertia(&mut self, mut queens: u32) -> u32 {
        let mut sum = 0;
        for distance in 0..u64::BITS {
            let on_left = if distance == 0 { 0 } else { (self.left >> 63) as u32 };
            let taken = queens.min(on_left + (self.right as u32 & 1));
            (queens, sum) = (queens - taken, sum + taken * distance * distance);
            (self.left, self.right) = (self.left << 1, self.right >> 1);
        }
        sum
    }
}

/// Whether the open lines of a whole board of n rows pass.
pub(super) fn passes(frame: &Frame, n: u8) -> Option<bool> {
    let (mut differences, mut sums) = (Diagonals::default(), Diagonals::default());
    let (mut queens, mut twice_inertia) = (0, 0);
    for line in LineSet(*frame.open) {
        let from_start = line.index as u32;
        let from_end = u32::from(n).wrapping_sub(from_start + 1);
        twice_inertia += from_start.abs_diff(from_end).pow(2);
        if !line.is_column {
            let mask = frame.squares(line)?;
            differences.add(mask, from_start);
            sums.add(mask, from_end);
            queens += 1;
        }
    }
    Some(2 * (sums.least_inertia(queens) + differences.least_inertia(queens)) <= twice_inertia)
}

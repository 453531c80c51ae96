//! One eighth of an empty board's solutions, whose images are the rest.
//!
//! Every turn and flip maps the two rows and the two columns beside the centre to each other. A
//! *start* is a way to put the queens of those four lines, and every solution has exactly one. So
//! it is enough to solve the least start of each symmetry class, and to turn and flip its solutions
//! as the other starts are turned and flipped. No board needs a test, and none comes twice.
//!
//! A solution and those images are a *group*. If a half turn leaves the start as it is, the last
//! four images have that start too, and the search finds them itself. So the group ends before
//! them. With a quarter turn, it ends after two boards.

use crate::bits::row::{bit, strike};
use crate::step::spend;
use crate::wave::MOST_IMAGES;
use crate::{Step, Symmetry};

/// What makes each board of a group from the first. The vector search keeps the same order.
pub(super) const SYMMETRIES: [Symmetry; MOST_IMAGES] = [
    Symmetry::Identity,
    Symmetry::Transpose,
    Symmetry::FlipColumns,
    Symmetry::Rotate90,
    Symmetry::FlipRows,
    Symmetry::Rotate270,
    Symmetry::Rotate180,
    Symmetry::AntiTranspose,
];

/// The size of a group, as an exponent of two. Any value is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Images(u8);

impl Images {
    pub const NONE: Self = Self(0);

    /// The boards in a group, with the solution itself.
    pub fn count(self) -> usize {
        if super::IS_DESKTOP { 1 << (self.0 % 4) } else { 1 }
    }
}

/// The column of the upper and the lower row's queen, then the row of the left and the right
/// column's. It holds only integers, and any values are safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Start([u8; 4]);

impl Start {
    /// It comes before every start. It is not one itself, since its queens share a line.
    pub const BEFORE_FIRST: Self = Self([0; 4]);

    /// Moves to the next start that is the least of its class, at a step for each that it tries.
    pub fn advance(&mut self, n: usize, budget: &mut u32) -> Step<Images> {
        let last = (n as u8).wrapping_sub(1);
        while spend(budget) {
            if !self.increase(last) {
                return Step::Done;
            }
            if self.skip_clashes(n)
                && let Some(images) = self.images_if_least(last)
            {
                return Step::Found(images);
            }
        }
        Step::Paused
    }

    /// Narrows the masks of an empty board to the solutions with this start, and returns a bit for
    /// each row that it fills.
    pub fn place(self, masks: &mut [u32]) -> u32 {
        let mut filled = 0;
        for [row, column] in self.queens(masks.len()) {
            strike(masks, row, bit(column));
            filled |= bit(row);
        }
        filled
    }

    /// Counts up like an odometer. Each number, and its mirror `last - number`, comes first in some
    /// image. So in the least start of a class, none of those is below the first number.
    fn increase(&mut self, last: u8) -> bool {
        let [first, others @ ..] = &mut self.0;
        for number in others.iter_mut().rev() {
            if *number < last.wrapping_sub(*first) {
                *number += 1;
                return true;
            }
            *number = *first;
        }
        *self = Self([first.saturating_add(1); 4]);
        self.0[0] <= last / 2
    }

    /// The row and column of each line's queen. Where two lines cross, they may share one.
    fn queens(self, n: usize) -> [[usize; 2]; 4] {
        let (near, far) = ((n / 2).wrapping_sub(1), n.div_ceil(2));
        let [upper, lower, left, right] = self.0.map(usize::from);
        [[near, upper], [far, lower], [left, near], [right, far]]
    }

    /// Tells whether no two queens attack each other. If two do, the numbers that follow theirs
    /// cannot mend that, so it moves those to their end.
    fn skip_clashes(&mut self, n: usize) -> bool {
        let agree = |one: [usize; 2], other: [usize; 2]| {
            let (down, across) = (one[0].abs_diff(other[0]), one[1].abs_diff(other[1]));
            one == other || (down != 0 && across != 0 && down != across)
        };
        let [a, b, c, d] = self.queens(n);
        if !agree(a, b) {
            (self.0[2], self.0[3]) = (u8::MAX, u8::MAX);
        } else if !agree(a, c) || !agree(b, c) {
            self.0[3] = u8::MAX;
        } else {
            return agree(a, d) && agree(b, d) && agree(c, d);
        }
        false
    }

    /// Its place in the order in which starts are tried.
    fn rank(self) -> u32 {
        u32::from_be_bytes(self.0)
    }

    /// The different images of the start, unless one of them is less.
    fn images_if_least(self, last: u8) -> Option<Images> {
        let mirror = |number: u8| last.wrapping_sub(number);
        let (mut turned, mut alike) = (self, 0);
        for _ in 0..4 {
            let [upper, lower, left, right] = turned.0;
            let transposed = Self([left, right, upper, lower]);
            turned = Self([mirror(left), mirror(right), lower, upper]);
            if turned.rank().min(transposed.rank()) < self.rank() {
                return None;
            }
            // Only a turn can leave a start as it is: a queen attacks its mirror image.
            alike += u8::from(turned == self);
        }
        // 1, 2 or all 4 of the turns are alike, which makes groups of 8, 4 or 2 boards.
        Some(Images(3 - alike / 2))
    }
}

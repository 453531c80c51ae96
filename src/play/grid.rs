//! The open squares of a position, and the two rules that a player applies to them.
//!
//! Either rule only takes squares away, and what it can take it can still take later. So the
//! order of the rules does not change where they end, and a clue never makes a puzzle harder.

use crate::bits::row::{Outlook, attacked, bit, count, is_single, look, lowest_bit, strike, whole};

/// The largest n of a [`Maker`](super::Maker) or a [`Coach`](super::Coach).
pub const MAX_SIZE: usize = 32;

/// A queen attacks at most this many squares of a row or column that it does not stand in.
const MOST_ATTACKED: usize = 3;

/// Which of the [rules](super) finish a puzzle that has one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Placing is enough.
    Easy,
    /// It takes striking too.
    Medium,
    /// The rules are not enough.
    Hard,
}

/// Each row's mask of open squares. A queen's own square counts as open unless it is attacked.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Grid {
    n: u32,
    /// A bit for each row that has no queen yet.
    waiting: u32,
    open: [u32; MAX_SIZE],
}

impl Grid {
    /// A grid that still needs [`clear`](Self::clear).
    pub(super) const BLANK: Self = Self { n: 0, waiting: 0, open: [0; MAX_SIZE] };

    /// The empty board, for n from 1 to [`MAX_SIZE`].
    pub(super) fn new(n: usize) -> Self {
        let mut grid = Self::BLANK;
        grid.clear(n);
        grid
    }

    /// Becomes [`new`](Self::new), with no copy on the stack.
    #[inline(never)]
    pub(super) fn clear(&mut self, n: usize) {
        (self.n, self.waiting) = (n as u32, whole(n));
        self.open.fill(whole(n));
    }

    pub(super) fn n(&self) -> usize {
        self.n.min(MAX_SIZE as u32) as usize
    }

    pub(super) fn rows(&self) -> &[u32] {
        &self.open[..self.n()]
    }

    fn rows_mut(&mut self) -> &mut [u32] {
        let n = self.n();
        &mut self.open[..n]
    }

    /// The open squares of one row.
    pub(super) fn row(&self, row: usize) -> u32 {
        self.open[row % MAX_SIZE]
    }

    /// Closes some squares of one row.
    pub(super) fn block(&mut self, row: usize, squares: u32) {
        self.open[row % MAX_SIZE] &= !squares;
    }

    /// Puts queens on some squares of one row. Two in one row attack each other.
    #[inline(never)]
    pub(super) fn place(&mut self, row: usize, queens: u32) {
        if queens == 0 {
            return;
        }
        self.waiting &= !bit(row);
        strike(self.rows_mut(), row, queens);
        if !is_single(queens) {
            self.block(row, u32::MAX);
        }
    }

    /// The first row without a queen that has the fewest squares.
    pub(super) fn tightest_row(&self) -> usize {
        let (mut tightest, mut fewest) = (0, u32::MAX);
        for (row, open) in self.rows().iter().enumerate() {
            let squares = count(*open);
            if self.waiting & bit(row) != 0 && squares < fewest {
                (tightest, fewest) = (row, squares);
            }
        }
        tightest
    }

    /// The grade of a puzzle that has one solution.
    pub(super) fn grade(&mut self) -> Grade {
        if self.settle(Grade::Easy) == Outlook::Finished {
            Grade::Easy
        } else if self.settle(Grade::Medium) == Outlook::Finished {
            Grade::Medium
        } else {
            Grade::Hard
        }
    }

    /// Applies the rules of a grade until they force no more queens.
    pub(super) fn settle(&mut self, rules: Grade) -> Outlook {
        loop {
            match self.deduce(rules) {
                Outlook::Forced(row, queen) => self.place(row, queen),
                end => return end,
            }
        }
    }

    /// Looks for a forced queen. Past [`Grade::Easy`], it strikes squares until there is one.
    #[inline(never)]
    pub(super) fn deduce(&mut self, rules: Grade) -> Outlook {
        let lines = 2 * self.n();
        let mut line = 0;
        'look: loop {
            let outlook = look(self.rows(), self.waiting);
            if outlook == Outlook::Stuck && rules != Grade::Easy {
                for _ in 0..lines {
                    line = if line == 0 { lines } else { line } - 1;
                    if self.strike_for(line) {
                        continue 'look;
                    }
                }
            }
            return outlook;
        }
    }

    /// Strikes the squares that attack all that is left of a line, and tells if there were any.
    /// The lines are the n rows and then the n columns.
    fn strike_for(&mut self, line: usize) -> bool {
        let mut squares = [(0, 0); MOST_ATTACKED];
        let mut found = 0;
        let (rows, columns) = match line.checked_sub(self.n()) {
            None => (line..line + 1, u32::MAX),
            Some(column) => (0..self.n(), bit(column)),
        };
        for row in rows {
            let mut left = self.row(row) & columns;
            while left != 0 {
                let Some(square) = squares.get_mut(found) else { return false };
                *square = (row, lowest_bit(left));
                left &= left - 1;
                found += 1;
            }
        }
        // The one square of a line holds its queen, whose attacks are gone already.
        let Some(squares @ [_, _, ..]) = squares.get(..found) else { return false };
        let mut any = 0;
        for (other, open) in self.rows_mut().iter_mut().enumerate() {
            let common = |all, &(row, square): &_| all & attacked(row, square, other);
            let struck = squares.iter().fold(*open, common);
            *open ^= struck;
            any |= struck;
        }
        any != 0
    }
}

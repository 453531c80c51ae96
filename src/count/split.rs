//! The terms of the sum for one number of light queens, and what symmetry keeps of them.
//!
//! A term is four *line sets*: the even rows, odd rows, even columns and odd columns that hold
//! light queens. Bit i of a set stands for line 2i or 2i + 1.

use crate::bits::row;

/// One of the four kinds of line. The lowest bit is its parity.
pub(super) type Axis = usize;
pub(super) const EVEN_ROWS: Axis = 0;
pub(super) const ODD_ROWS: Axis = 1;
pub(super) const EVEN_COLUMNS: Axis = 2;
pub(super) const ODD_COLUMNS: Axis = 3;

/// The colours, as the parity of row + column.
pub(super) const LIGHT: u32 = 0;
pub(super) const DARK: u32 = 1;

/// For each axis and colour, the lines that have an allowed square of that colour.
pub(super) type Usable = [[u16; 2]; 4];

/// All terms with `size` light queens in odd rows.
///
/// On an open board, one term stands for its images under the symmetries. If n is even, they can
/// bring any axis to the place of the odd rows, so every other axis is *compared* with those: only
/// the sets that rank no higher are kept. If n is odd, the even axes are *mirrored*: of a set and
/// its mirror image, only one is kept. The odd columns are then compared, for the transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C, align(4))]
pub(super) struct Split {
    n: u8,
    size: u8,
    /// A bit for each axis.
    compared: u8,
    mirrored: u8,
    /// How many terms a kept one stands for, in thirds, by its number of [`ties`](Self::ties).
    weights: [u8; 4],
    usable: Usable,
    /// 1 if a set and its complement, which rank the same, are both in this split.
    twins: u8,
}

impl Split {
    /// The split, if any of its terms needs computing.
    pub(super) fn new(n: u32, size: u32, open: bool, usable: Usable) -> Option<Self> {
        let mut split =
            Self { n: n as u8, size: size as u8, weights: [3; 4], usable, ..Self::default() };
        if open && n % 2 == 1 {
            split.mirrored = 1 << EVEN_ROWS | 1 << EVEN_COLUMNS;
            (split.compared, split.weights) = (1 << ODD_COLUMNS, [24, 12, 6, 3]);
        } else if open {
            // A mirror swaps the colours, so the splits with more light queens are images too.
            if 4 * size > n {
                return None;
            }
            (split.compared, split.weights) = (!(1 << ODD_ROWS), [24, 12, 8, 6]);
            split.twins = (4 * size == n).into();
        }
        // Measured from the centre, each queen has (r + c)² + (r - c)² = 2r² + 2c². Summed over one
        // colour, the left side is least on the most central diagonals, and the right side is most
        // on the outermost lines. If even those cannot be equal, the split has no solutions.
        let spread = |lines: u32| lines * lines * lines - lines;
        let major = (n + split.imbalance()) / 2;
        (2 * spread(major) + spread(n - major) <= spread(n)).then_some(split)
    }

    pub(super) fn n(&self) -> u32 {
        // The mask keeps every shift and loop short, whatever C left in the state.
        u32::from(self.n) & 31
    }

    fn size(&self) -> u32 {
        u32::from(self.size) & 15
    }

    /// The number of lines on an axis.
    pub(super) fn lines(&self, axis: Axis) -> u32 {
        (self.n() + 1 - (axis as u32 & 1)) / 2
    }

    /// The lines of an axis that hold queens of this colour, given those that hold light ones.
    pub(super) fn lines_of(&self, colour: u32, axis: Axis, light: u32) -> u32 {
        if colour == LIGHT { light } else { !light & ((1 << self.lines(axis)) - 1) }
    }

    /// The number of queens of this colour on an axis.
    pub(super) fn queens(&self, colour: u32, axis: Axis) -> u32 {
        let light = self.size() + (self.n() & !(axis as u32) & 1);
        if colour == LIGHT { light } else { self.lines(axis).saturating_sub(light) }
    }

    /// The colour with fewer queens. The other is the *major* colour.
    pub(super) fn minor(&self) -> u32 {
        if 2 * self.light_queens() <= self.n() { LIGHT } else { DARK }
    }

    /// How many more queens the major colour has.
    pub(super) fn imbalance(&self) -> u32 {
        self.n().abs_diff(2 * self.light_queens())
    }

    fn light_queens(&self) -> u32 {
        2 * self.size() + self.n() % 2
    }

    fn twins(&self) -> u32 {
        u32::from(self.twins) & 1
    }

    fn is_mirrored(&self, axis: Axis) -> bool {
        self.mirrored >> (axis & 3) & 1 == 1
    }

    fn is_compared(&self, axis: Axis) -> bool {
        self.compared >> (axis & 3) & 1 == 1
    }

    #[inline(never)]
    fn mirror(&self, axis: Axis, set: u32) -> u32 {
        (set.reverse_bits() >> 1) >> (31 - self.lines(axis))
    }

    /// The lines of an axis that must hold a light queen, and those that must not.
    fn forced(&self, axis: Axis) -> (u32, u32) {
        let [light, dark] = self.usable[axis & 3].map(|set| self.lines_of(DARK, axis, set.into()));
        (dark, light)
    }

    /// The sets of an axis, in order.
    ///
    /// A set stands next to its complement, and even sets run mirrored, so that the sets which
    /// symmetry exchanges have the same index on every axis.
    pub(super) fn sets(&self, axis: Axis) -> impl Iterator<Item = u32> {
        let (required, forbidden) = self.forced(axis);
        let size = self.queens(LIGHT, axis);
        let twin_bits = self.twins() & u32::from(axis == ODD_ROWS);
        (0..1u32 << self.lines(axis)).filter_map(move |code| {
            let unmirrored = self.lines_of(code & 1, axis, code >> 1);
            if code & twin_bits != 0 || row::count(unmirrored) != size {
                return None;
            }
            let mirrored = self.mirror(axis, unmirrored);
            let set = if axis & 1 == 0 { mirrored } else { unmirrored };
            let possible = (required & !set) | (forbidden & set) == 0;
            (possible && !(self.is_mirrored(axis) && unmirrored > mirrored)).then_some(set)
        })
    }

    /// The number of sets on an axis.
    pub(super) fn len(&self, axis: Axis) -> u32 {
        let (required, forbidden) = self.forced(axis);
        if required & forbidden != 0 {
            return 0;
        }
        let free = self.lines(axis) - row::count(required | forbidden);
        let chosen = self.queens(LIGHT, axis).wrapping_sub(row::count(required));
        let all = binomial(free, chosen);
        if self.is_mirrored(axis) {
            let has_palindromes = chosen & 1 <= free & 1;
            (all + if has_palindromes { binomial(free / 2, chosen / 2) } else { 0 }) / 2
        } else {
            all >> (self.twins() & u32::from(axis == ODD_ROWS))
        }
    }

    /// With the odd rows at index `odd_rows`, symmetry keeps the sets of `axis` below this index.
    pub(super) fn kept(&self, axis: Axis, odd_rows: u32) -> u32 {
        if self.is_compared(axis) { odd_rows.wrapping_add(1) << self.twins() } else { u32::MAX }
    }

    /// Whether a symmetry that only mirrors this axis leaves the set as it is.
    #[inline(always)]
    pub(super) fn is_palindrome(&self, axis: Axis, set: u32) -> bool {
        self.is_mirrored(axis) && set == self.mirror(axis, set)
    }

    /// The set's *ties*: one if it ranks the same as the odd rows, and one if it is its own mirror
    /// image. With each tie more images of a term are kept, so each weighs less.
    pub(super) fn ties(&self, axis: Axis, index: u32, set: u32, odd_rows: u32) -> u32 {
        let rank = index >> self.twins();
        let palindrome = self.is_palindrome(axis, set);
        u32::from(self.is_compared(axis) && rank == odd_rows) + u32::from(palindrome)
    }

    /// The weights of the terms whose rows have these ties, indexed by the ties of their columns.
    pub(super) fn weights(&self, row_ties: u32) -> [u8; 4] {
        u32::from_le_bytes(self.weights).wrapping_shr(row_ties.wrapping_mul(8)).to_le_bytes()
    }
}

/// n choose k, by Pascal's triangle, which needs no division. `n` is at most 16.
fn binomial(n: u32, k: u32) -> u32 {
    let mut line = [0u16; 17];
    line[0] = 1;
    for _ in 0..n {
        let mut left = 0;
        for entry in &mut line {
            (*entry, left) = (entry.wrapping_add(left), *entry);
        }
    }
    line.get(k as usize).copied().unwrap_or(0).into()
}

//! The terms of the sum for one number of light queens, and what symmetry keeps of them.
//!
//! A term is four *line sets*: the even rows, odd rows, even columns and odd columns that hold
//! light queens. Bit i of a set stands for line 2i or 2i + 1.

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Split {
    n: u8,
    size: u8,
    /// Non-zero on an open board, where one term stands for its images.
    symmetric: u8,
    usable: Usable,
}

impl Split {
    pub(super) fn new(n: u32, size: u32, symmetric: bool, usable: Usable) -> Self {
        Self { n: n as u8, size: size as u8, symmetric: symmetric.into(), usable }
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

    /// Whether any term of this split needs computing.
    pub(super) fn is_needed(&self) -> bool {
        // About the centre, a queen's (r + c)² + (r - c)² is 2r² + 2c². So m queens on different
        // diagonals of one colour need more spread than even the outermost m lines may have.
        let spread = |lines: u32| lines * (lines * lines).saturating_sub(1);
        let major = (self.n() + self.imbalance()) / 2;
        let fits = 2 * spread(major) <= spread(self.n()) - spread(self.n().saturating_sub(major));
        // On an even board a mirror swaps the colours.
        fits && !(self.swaps_axes() && self.minor() == DARK)
    }

    /// On an open board of even size, symmetry can bring any axis to the place of any other.
    fn swaps_axes(&self) -> bool {
        self.symmetric != 0 && self.n().is_multiple_of(2)
    }

    /// Whether a set and its complement, which rank the same, are both in this split.
    fn has_twins(&self) -> bool {
        self.swaps_axes() && 4 * self.size() == self.n()
    }

    /// On an open board of odd size, only the smaller of an even set and its mirror image is kept.
    fn is_mirrored(&self, axis: Axis) -> bool {
        self.symmetric != 0 && self.n() & !(axis as u32) & 1 == 1
    }

    /// Whether only the sets that rank no higher than the odd rows are kept.
    fn is_compared(&self, axis: Axis) -> bool {
        self.symmetric != 0 && axis != ODD_ROWS && !self.is_mirrored(axis)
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
        let twin_bits = u32::from(axis == ODD_ROWS && self.has_twins());
        (0..1u32 << self.lines(axis)).filter_map(move |code| {
            let unmirrored = self.lines_of(code & 1, axis, code >> 1);
            if code & twin_bits != 0 || population(unmirrored) != size {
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
        let free = self.lines(axis) - population(required | forbidden);
        let chosen = self.queens(LIGHT, axis).wrapping_sub(population(required));
        let all = binomial(free, chosen);
        if self.is_mirrored(axis) {
            let has_palindromes = chosen & 1 <= free & 1;
            (all + if has_palindromes { binomial(free / 2, chosen / 2) } else { 0 }) / 2
        } else {
            all >> u32::from(axis == ODD_ROWS && self.has_twins())
        }
    }

    /// With the odd rows at index `odd_rows`, symmetry keeps the sets of `axis` below this index.
    pub(super) fn kept(&self, axis: Axis, odd_rows: u32) -> u32 {
        if self.is_compared(axis) {
            odd_rows.wrapping_add(1) << u32::from(self.has_twins())
        } else {
            u32::MAX
        }
    }

    /// How many ways this set has of making a term coincide with its own images.
    pub(super) fn ties(&self, axis: Axis, index: u32, set: u32, odd_rows: u32) -> u32 {
        let rank = index >> u32::from(self.has_twins());
        let palindrome = self.is_mirrored(axis) && set == self.mirror(axis, set);
        u32::from(self.is_compared(axis) && rank == odd_rows) + u32::from(palindrome)
    }

    /// The number of terms that a kept one stands for, in thirds, by the ties of its four sets.
    pub(super) fn weight(&self, ties: u32) -> u32 {
        const WEIGHTS: [[u8; 4]; 3] = [[3, 3, 3, 3], [24, 12, 6, 3], [24, 12, 8, 6]];
        let kind = usize::from(self.symmetric != 0) + usize::from(self.swaps_axes());
        WEIGHTS[kind][ties as usize & 3].into()
    }
}

/// A function of its own, because small cores spell it out in a dozen instructions.
#[inline(never)]
fn population(set: u32) -> u32 {
    set.count_ones()
}

/// By Pascal's triangle, which needs no division. `n` is at most 16.
fn binomial(n: u32, k: u32) -> u32 {
    let mut row = [0u16; 17];
    row[0] = 1;
    for _ in 0..n {
        let mut left = 0;
        for entry in &mut row {
            (*entry, left) = (entry.wrapping_add(left), *entry);
        }
    }
    row.get(k as usize).copied().unwrap_or(0).into()
}

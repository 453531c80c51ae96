//! The textbook bitmask backtracker, which the benchmarks run beside the library.
#![allow(dead_code)] // Each benchmark uses its own part.

/// The queens above a row, as the squares of that row which they attack.
#[derive(Clone, Copy, Default)]
struct Attacks {
    columns: u32,
    rightward: u32,
    leftward: u32,
}

impl Attacks {
    fn below(self, queen: u32) -> Self {
        Self {
            columns: self.columns | queen,
            rightward: (self.rightward | queen) << 1,
            leftward: (self.leftward | queen) >> 1,
        }
    }

    fn open(self, whole: u32) -> u32 {
        whole & !(self.columns | self.rightward | self.leftward)
    }
}

/// Counts the solutions for n, over half of the first row.
pub fn textbook_count(n: usize) -> u64 {
    let whole = u32::MAX >> (32 - n);
    let under = |column: usize| completions(whole, Attacks::default().below(1 << column));
    (0..n.div_ceil(2)).map(|column| under(column) * if column < n / 2 { 2 } else { 1 }).sum()
}

fn completions(whole: u32, attacks: Attacks) -> u64 {
    if attacks.columns == whole {
        return 1;
    }
    let (mut open, mut found) = (attacks.open(whole), 0);
    while open != 0 {
        found += completions(whole, attacks.below(open & open.wrapping_neg()));
        open &= open - 1;
    }
    found
}

/// Calls `visit` with the columns of each solution for n, in lexicographic order.
pub fn textbook_solve(n: usize, visit: &mut impl FnMut(&[u8])) {
    extend(u32::MAX >> (32 - n), Attacks::default(), &mut [0; 32][..n], 0, visit);
}

fn extend(
    whole: u32,
    attacks: Attacks,
    board: &mut [u8],
    row: usize,
    visit: &mut impl FnMut(&[u8]),
) {
    if row >= board.len() {
        return visit(board);
    }
    let mut open = attacks.open(whole);
    while open != 0 {
        board[row] = open.trailing_zeros() as u8;
        extend(whole, attacks.below(open & open.wrapping_neg()), board, row + 1, visit);
        open &= open - 1;
    }
}

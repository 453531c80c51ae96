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

/// Writes each solution's grid into `text`, and starts again from its front when it is full. The
/// grid is kept up to date as queens come and go, so a solution costs one copy.
pub fn textbook_text(n: usize, text: &mut [u8]) {
    let mut grid = (".".repeat(n) + "\n").repeat(n).into_bytes();
    let mut next = 0;
    draw(n, Attacks::default(), &mut grid, 0, &mut |grid| {
        next = if next + grid.len() > text.len() { 0 } else { next };
        std::hint::black_box(&mut text[next..][..grid.len()]).copy_from_slice(grid);
        next += grid.len() + 1;
    });
}

/// Tries each queen of the row that starts at `grid[row]`.
fn draw(n: usize, attacks: Attacks, grid: &mut [u8], row: usize, visit: &mut impl FnMut(&[u8])) {
    if row >= grid.len() {
        return visit(grid);
    }
    let mut open = attacks.open(u32::MAX >> (32 - n));
    while open != 0 {
        let square = row + open.trailing_zeros() as usize;
        grid[square] = b'Q';
        draw(n, attacks.below(open & open.wrapping_neg()), grid, row + n + 1, visit);
        grid[square] = b'.';
        open &= open - 1;
    }
}

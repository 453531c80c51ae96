//! Seeded positions on which a search with no workspace stalls. A benchmark shares them.

use nqueens::{Puzzle, Square};

/// A puzzle, and a player's queens.
pub type Game = (Puzzle<32>, Vec<Square>);

/// Marsaglia's xorshift, as a source of numbers below a bound.
fn dice(seed: u64) -> impl FnMut(u32) -> u32 {
    let mut state = (seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    move |bound| {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        (state >> 32) as u32 % bound
    }
}

fn safe_queens(count: usize, mut square: impl FnMut() -> Square) -> Vec<Square> {
    let mut queens: Vec<Square> = Vec::new();
    for tries in 1.. {
        let next = square();
        if queens.len() == count {
            break;
        } else if tries % 1000 == 0 {
            queens.clear();
        } else if queens.iter().all(|queen| !queen.attacks(next)) {
            queens.push(next);
        }
    }
    queens
}

/// Ten safe queens in a square of 12 to 18 rows around the middle of a 32×32 board.
pub fn crowded_middle(seed: u64) -> Game {
    let mut below = dice(seed);
    let side = 12 + 2 * below(4);
    let mut line = || 16 - side / 2 + below(side);
    (Puzzle::new(32).unwrap(), safe_queens(10, || Square::new(line(), line())))
}

/// A few columns that are open in as many rows alone, or in one row fewer; and up to two queens.
pub fn pigeonhole(seed: u64) -> Game {
    let mut below = dice(seed);
    let (n, columns) = (16 + below(17), 2 + below(4) as usize);
    let mut lines = |count: usize| {
        let mut lines = std::collections::BTreeSet::new();
        while lines.len() < count {
            lines.insert(below(n));
        }
        lines
    };
    let (open_rows, columns) = (lines(columns - seed as usize % 2), lines(columns));
    let mut puzzle = Puzzle::new(n as usize).unwrap();
    for row in (0..n).filter(|row| !open_rows.contains(row)) {
        columns.iter().for_each(|&column| puzzle.block(Square::new(row, column)).unwrap());
    }
    let count = below(3) as usize;
    (puzzle, safe_queens(count, || Square::new(below(n), below(n))))
}

/// The puzzle with the player's queens on it.
pub fn position((puzzle, played): &Game) -> Puzzle<32> {
    let mut position = puzzle.clone();
    played.iter().for_each(|&queen| position.place(queen).unwrap());
    position
}

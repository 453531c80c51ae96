//! Puzzles that are easy for a person or a lucky seed must take the exact solver few steps, at any
//! size, turned any way and from any seed. Each bound is a few times the most that was seen.

mod common;

use common::oracle;
use nqueens::complete::{Hints, Solver, min_words};
use nqueens::{Job, Step};

const SEEDS: u64 = 104;
const SIZES: [usize; 6] = [17, 24, 33, 48, 63, 64];

/// The masks of the squares that `is_open` accepts, in one of the eight turns of the board.
fn turned(n: usize, turn: u64, is_open: impl Fn(usize, usize) -> bool) -> Vec<u64> {
    let flipped = |index, flag| if turn & flag == 0 { index } else { n - 1 - index };
    let is_open = |row, column| {
        let (row, column) = (flipped(row, 1), flipped(column, 2));
        if turn & 4 == 0 { is_open(row, column) } else { is_open(column, row) }
    };
    (0..n).map(|row| (0..n).filter(|&at| is_open(row, at)).map(|at| 1 << at).sum()).collect()
}

fn solver(allowed: &[u64], seed: u64) -> Solver<Vec<u64>> {
    Solver::seeded(allowed, seed, vec![0; min_words(allowed.len())]).unwrap()
}

/// Whether the puzzle has a solution. Every seed and turn must say the same within the budget.
fn is_solvable(n: usize, budget: u32, is_open: impl Fn(usize, usize) -> bool) -> bool {
    let verdict = |seed| {
        let allowed = turned(n, seed, &is_open);
        match solver(&allowed, seed).poll(&mut { budget }).unwrap() {
            Step::Found(board) => {
                assert!(oracle::is_solution(board.columns()));
                assert!(board.columns().iter().zip(&allowed).all(|(at, mask)| mask >> at & 1 == 1));
                true
            }
            Step::Done => false,
            Step::Paused => panic!("n = {n} stalls with seed {seed}"),
        }
    };
    let first = verdict(0);
    assert!((1..SEEDS).all(|seed| verdict(seed) == first), "n = {n}");
    first
}

/// The hints, which must be the same in every turn, and come within the budget.
fn assert_hints(
    n: usize,
    budget: u32,
    is_open: impl Fn(usize, usize) -> bool,
    is_usable: impl Fn(usize, usize) -> bool,
) {
    for turn in 0..8 {
        let mut hints = Hints::new(&turned(n, turn, &is_open), vec![0; min_words(n)]).unwrap();
        let expected = turned(n, turn, &is_usable);
        let step = hints.poll(&mut { budget }).unwrap().map(|masks| masks.to_vec());
        assert_eq!(step, Step::Found(expected.to_vec()), "n = {n}, turn {turn}");
    }
}

/// Whether a line is among k that are scattered over the board.
fn is_among(n: usize, k: usize, line: usize) -> bool {
    (13 * line + 5) % n < k
}

/// `rows` rows may use only `columns` columns.
fn crowded(n: usize, rows: usize, columns: usize) -> impl Fn(usize, usize) -> bool {
    move |row, column| !is_among(n, rows, row) || is_among(n, columns, n - 1 - column)
}

#[test]
fn a_blocked_stripe_is_solved() {
    for n in SIZES {
        for width in [1, n / 10, n / 8, n / 6] {
            assert!(is_solvable(n, 200_000, |row, column| row.abs_diff(column) >= width));
        }
    }
}

#[test]
fn every_square_beside_a_stripe_is_a_hint() {
    for (n, width) in [(33, 3), (48, 6), (64, 6)] {
        let is_open = |row: usize, column| row.abs_diff(column) >= width;
        assert_hints(n, 1_000_000, is_open, is_open);
    }
}

#[test]
fn too_wide_a_stripe_is_refuted() {
    for n in SIZES {
        assert!(!is_solvable(n, 2000, |row, column| row.abs_diff(column) > n / 4));
    }
}

#[test]
fn rows_that_share_too_few_columns_are_refuted() {
    for n in SIZES {
        for rows in [14, n / 2, n - 2] {
            assert!(!is_solvable(n, 15_000, crowded(n, rows, rows - 1)));
        }
    }
}

#[test]
fn rows_that_share_just_enough_columns_are_left_them() {
    for (n, rows) in [(48, 14), (48, 30), (64, 14), (64, 40)] {
        assert!(is_solvable(n, 30_000, crowded(n, rows, rows)));
        let is_usable = |row, column| is_among(n, rows, row) == is_among(n, rows, n - 1 - column);
        assert_hints(n, 3_000_000, crowded(n, rows, rows), is_usable);
    }
}

#[test]
fn rows_that_share_too_few_diagonals_are_refuted() {
    for n in SIZES {
        let (rows, sums) = (n / 2, n / 2..n / 2 * 2 - 1);
        assert!(
            !is_solvable(n, 10_000, |row, column| row >= rows || sums.contains(&(row + column)))
        );
    }
}

#[test]
fn one_colour_is_refuted() {
    for n in SIZES {
        for colour in 0..2 {
            assert!(!is_solvable(n, 2000, |row, column| (row + column) % 2 == colour));
        }
    }
}

/// In half of the turns, it is columns that have one square each.
#[test]
fn forced_queens_are_placed_from_rows_and_from_columns() {
    const N: usize = 28;
    let board = solver(&[u64::MAX; N], 1).next().unwrap();
    let is_open = |row, column| !is_among(N, 14, row) || column == board.columns()[row].into();
    let count = |turn| {
        let (mut solver, mut budget) = (solver(&turned(N, turn, is_open), 0), 20_000);
        let count = (0..).find(|_| !matches!(solver.poll(&mut budget).unwrap(), Step::Found(_)));
        assert_eq!(solver.poll(&mut 0).unwrap(), Step::Done, "turn {turn}");
        count
    };
    assert!(count(0) > Some(0) && (1..8).all(|turn| count(turn) == count(0)));
}

//! Large boards that are easy for a person must take few steps, and small ones are drawn evenly.

mod common;

use std::collections::HashMap;

use common::oracle;
use nqueens::large::{Check, Completion, Formula, OPEN, min_words};
use nqueens::{Job, Square, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Completes a position within `budget` steps, in slices of `slice`, and checks the solution.
fn complete_in(
    position: &[u32],
    blocked: &[Square],
    seed: u64,
    budget: u32,
    slice: u32,
) -> Step<Vec<u32>> {
    let open_rows = position.iter().filter(|&&column| column == OPEN).count();
    let mut workspace = vec![u64::MAX; min_words(position.len(), open_rows)];
    let mut columns = position.to_vec();
    let mut completion = Completion::new(&mut columns, blocked, seed, &mut workspace).unwrap();
    let mut steps = (0..budget / slice).map(|_| completion.poll(&mut { slice }).unwrap());
    let step = steps.find(|&step| step != Step::Paused).unwrap_or(Step::Paused);
    if step == Step::Found(()) {
        Check::new(&columns, &mut workspace).unwrap().wait().unwrap();
        assert!(position.iter().zip(&columns).all(|(&old, &new)| old == OPEN || old == new));
        assert!(blocked.iter().all(|square| columns[square.row as usize] != square.column));
    }
    step.map(|()| columns)
}

fn complete(position: &[u32], blocked: &[Square], seed: u64, budget: u32) -> Step<Vec<u32>> {
    complete_in(position, blocked, seed, budget, budget)
}

fn seeded(n: usize, seed: u64) -> Vec<u32> {
    match complete(&vec![OPEN; n], &[], seed, 10_000_000) {
        Step::Found(columns) => columns,
        other => panic!("n = {n}, seed {seed}: {other:?}"),
    }
}

fn formula(n: usize) -> Vec<u32> {
    Formula::new(n).unwrap().unwrap().collect()
}

/// One of the eight images of a position.
fn turned(position: &[u32], image: u32) -> Vec<u32> {
    let last = position.len() as u32 - 1;
    let mut columns = vec![OPEN; position.len()];
    for (row, &column) in (0..).zip(position).filter(|(_, column)| **column != OPEN) {
        let row = if image & 1 == 0 { row } else { last - row };
        let column = if image & 2 == 0 { column } else { last - column };
        let (row, column) = if image & 4 == 0 { (row, column) } else { (column, row) };
        columns[row as usize] = column;
    }
    columns
}

fn erased(mut board: Vec<u32>, first: usize, rows: usize) -> Vec<u32> {
    board[first..first + rows].fill(OPEN);
    board
}

#[test]
fn erased_rows_of_the_formula_come_back_in_every_image() {
    // Each pattern, with and without a corner queen; runs cut short, lost whole, and meeting.
    let cases = [
        (200, 0, 64),
        (1000, 0, 65),
        (10_000, 4750, 500),
        (300, 0, 150),
        (1001, 200, 600),
        (1004, 377, 250),
        (1400, 674, 71),
        (921, 615, 306),
        (585, 430, 155),
        (100_000, 20_000, 10_000),
    ];
    for (n, first, rows) in cases {
        for image in 0..8 {
            let before = turned(&erased(formula(n), first, rows), image);
            let after = erased(turned(&formula(n), image), first, rows);
            for position in [before, after] {
                let step = complete(&position, &[], image.into(), 300_000 + 60 * n as u32);
                assert!(
                    matches!(step, Step::Found(_)),
                    "{rows} of {n} from {first}, image {image}"
                );
            }
        }
    }
}

#[test]
fn budgets_change_nothing_in_any_round() {
    let position = turned(&erased(formula(585), 430, 155), 6);
    let whole = complete(&position, &[], 1, 1_000_000);
    assert!(matches!(whole, Step::Found(_)));
    for slice in [1, 7, 1000] {
        assert_eq!(complete_in(&position, &[], 1, 1_000_000, slice), whole);
    }
}

#[test]
fn budgets_do_not_decide_between_the_exact_solver_and_a_walk() {
    for rows in 20..=64 {
        let position = erased(formula(100), 18, rows);
        let whole = complete(&position, &[], 1, 1_000_000);
        assert!(matches!(whole, Step::Found(_)), "{rows} rows");
        assert_eq!(complete_in(&position, &[], 1, 1_000_000, 1), whole, "{rows} rows");
    }
}

/// Blocks so much that the queens of `board` are forced one after another, in a shuffled order.
/// A row may use its own column, and about half of those that are settled before it.
fn chain(board: &[u32], seed: u64) -> Vec<Square> {
    let (rank, mut blocked) = (seeded(board.len(), !seed), Vec::new());
    for (row, own) in (0..).zip(&rank) {
        let is_blocked = |other: u32| other > *own || (own - other) % 2 == 1;
        let others = board.iter().zip(&rank).filter(|(_, other)| is_blocked(**other));
        blocked.extend(others.map(|(&column, _)| Square::new(row, column)));
    }
    blocked.sort();
    blocked
}

#[test]
fn a_chain_of_forced_queens_gives_its_solution_or_a_proof() {
    for (n, seed) in [(65, 1), (100, 2), (150, 3)] {
        let board = seeded(n, seed);
        let mut blocked = chain(&board, seed);
        assert_eq!(complete(&vec![OPEN; n], &blocked, 0, 1_000_000), Step::Found(board.clone()));
        blocked.push(Square::new(40, board[40]));
        blocked.sort();
        assert_eq!(complete(&vec![OPEN; n], &blocked, 0, 1_000_000), Step::Done);
    }
}

#[test]
fn columns_force_queens_as_rows_do() {
    // Two columns have one square each, and those attack each other. Every row has many.
    let squares = (0..100).flat_map(|row| [Square::new(row, 10), Square::new(row, 30)]);
    let open = [Square::new(50, 10), Square::new(70, 30)];
    let blocked: Vec<_> = squares.filter(|square| !open.contains(square)).collect();
    assert_eq!(complete(&[OPEN; 100], &blocked, 0, 5000), Step::Done);
}

#[test]
fn the_exact_solver_refutes_what_forced_queens_leave() {
    // The queens of a smaller board keep off the diagonals of the top left 2×2 corner. Each line of
    // that corner then has two free squares, but any two queens there attack each other.
    const N: u32 = 500;
    let squares = |row| (0..N - 2).map(move |column| Square::new(row, column));
    let stripe = (0..N - 2).flat_map(squares).filter(|at| at.row.abs_diff(at.column) < 2);
    let rest = complete(&[OPEN; N as usize - 2], &stripe.collect::<Vec<_>>(), 1, 1_000_000);
    let Step::Found(rest) = rest else { panic!("{rest:?}") };
    let board: Vec<_> = [OPEN; 2].into_iter().chain(rest.iter().map(|column| column + 2)).collect();

    // Seventy more open rows, of one square each, keep the solver out until they are forced.
    let squares = (2..72).flat_map(|row| (0..N).map(move |column| Square::new(row, column)));
    let blocked: Vec<_> = squares.filter(|at| board[at.row as usize] != at.column).collect();
    assert_eq!(complete(&erased(board, 2, 70), &blocked, 0, 100_000), Step::Done);
}

#[test]
fn small_empty_boards_are_drawn_evenly() {
    for n in 4..=8 {
        let solutions = oracle::solutions(n).len();
        let mut seen = HashMap::<_, u32>::new();
        for seed in 0..1000 * solutions as u64 {
            *seen.entry(seeded(n, seed)).or_default() += 1;
        }
        let (least, most) = (seen.values().min().unwrap(), seen.values().max().unwrap());
        assert!(seen.len() == solutions && 10 * most < 13 * least, "n = {n}: {least} to {most}");
    }
}

#[test]
fn draws_up_to_twelve_rows_are_as_varied_as_even_ones() {
    for (n, solutions) in [(9, 352), (10, 724), (11, 2680), (12, 14_200)] {
        // Of 1,500 even draws, this many pairs are equal on average. Any bias makes it more.
        let expected = 1500.0 * 1499.0 / 2.0 / f64::from(solutions);
        let (mut seen, mut pairs) = (HashMap::<_, f64>::new(), 0.0);
        for seed in 0..1500 {
            let earlier = seen.entry(seeded(n, seed)).or_default();
            pairs += *earlier;
            *earlier += 1.0;
        }
        assert!((pairs - expected).abs() < 4.0 * expected.sqrt(), "n = {n}: {pairs} pairs");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1848),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_neighbouring_rows_come_back(
        (n, rows, first) in (70..1200usize)
            .prop_flat_map(|n| (Just(n), prop_oneof![1 => 20..65usize, 4 => 65..n]))
            .prop_flat_map(|(n, rows)| (Just(n), Just(rows), 0..=n - rows)),
        is_regular: bool,
        image in 0..8u32,
        seed: u64,
    ) {
        let board = if is_regular { formula(n) } else { seeded(n, seed) };
        let step = complete(&turned(&erased(board, first, rows), image), &[], seed, 2_000_000);
        prop_assert!(matches!(step, Step::Found(_)));
    }

    /// All but the first few rows have one square, so the oracle can judge a board past 64 rows.
    #[test]
    fn forced_queens_agree_with_the_oracle(
        squares in prop::collection::vec(prop::collection::vec(0..8usize, 1..4), 8),
        seed in 0..1000u64,
    ) {
        let board = seeded(66, seed);
        let open = |row: usize, column: usize| match squares.get(row) {
            Some(own) => own.iter().any(|&other| board[other] == column as u32)
                || row > 0 && board[row] == column as u32,
            None => board[row] == column as u32,
        };
        let all = (0..66).flat_map(|row| (0..66).map(move |column| Square::new(row, column)));
        let blocked: Vec<_> = all.filter(|at| !open(at.row as usize, at.column as usize)).collect();
        let solvable = !oracle::solutions_where(66, &open).is_empty();
        let verdict = complete(&[OPEN; 66], &blocked, seed, 200_000).map(|_| ());
        prop_assert_eq!(verdict, if solvable { Step::Found(()) } else { Step::Done });
    }
}

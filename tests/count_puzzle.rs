//! Counting a puzzle by the best method, its pieces, and the shards of a plan.

mod common;

use common::oracle;
use common::published::TOTAL;
use nqueens::complete::{self, Solver};
use nqueens::count::{self, Method, Plan, PuzzleCounter, count_puzzle, piece};
use nqueens::large::Formula;
use nqueens::{Error, Job, Search, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const DIRT: u64 = 0xdead_beef_0bad_cafe;

fn solver_words(allowed: &[u64]) -> Vec<u64> {
    vec![DIRT; complete::min_words(allowed.len())]
}

fn method(allowed: &[u64]) -> Method {
    Method::choose(allowed, &mut solver_words(allowed)).unwrap()
}

/// The count and its steps, taken `slice` at a time.
fn count_in_slices(allowed: &[u64], join_words: usize, slice: u32) -> (u64, u64) {
    let (mut solver_words, mut join_words) = (solver_words(allowed), vec![u32::MAX; join_words]);
    let mut counter = PuzzleCounter::new(allowed, &mut solver_words, &mut join_words).unwrap();
    let mut steps = 0;
    loop {
        let mut budget = slice;
        let step = counter.poll(&mut budget).unwrap();
        steps += u64::from(slice - budget);
        if let Step::Found(total) = step {
            assert_eq!((counter.poll(&mut 0), counter.found()), (Ok(step), total), "it stays");
            return (total, steps);
        }
        assert!(step == Step::Paused && budget == 0 && steps < 50_000_000, "{step:?} {steps}");
    }
}

fn solutions(allowed: &[u64]) -> Vec<Vec<u8>> {
    oracle::solutions_where(allowed.len(), &|row, column| allowed[row] >> column & 1 == 1)
}

fn transposed(allowed: &[u64]) -> Vec<u64> {
    let column = |at| allowed.iter().rev().fold(0, |mask, row| mask << 1 | row >> at & 1);
    (0..allowed.len()).map(column).collect()
}

/// Each of `fixed` scattered rows may use only its square of the formula's board.
fn with_fixed_rows(n: usize, fixed: usize, shift: usize) -> Vec<u64> {
    let board = Formula::new(n).unwrap().unwrap().enumerate();
    let is_fixed = |row: usize| (row * 11 + shift) % n < fixed;
    board.map(|(row, column)| if is_fixed(row) { 1 << column } else { u64::MAX }).collect()
}

#[test]
fn an_empty_board_gives_the_published_count() {
    for (n, &total) in TOTAL.iter().enumerate().take(15).skip(1) {
        let allowed = vec![u64::MAX; n];
        let mut join_words = vec![0; count::best_words(n)];
        assert_eq!(count_puzzle(&allowed, &mut solver_words(&allowed), &mut join_words), Ok(total));
    }
}

#[test]
fn a_finished_job_gives_its_count_again() {
    let allowed = [u64::MAX; 12];
    let (mut solver_words, mut join_words) =
        (solver_words(&allowed), vec![0; count::best_words(12)]);
    let mut counter = PuzzleCounter::new(&allowed, &mut solver_words, &mut join_words).unwrap();
    assert_eq!(counter.poll(&mut 100), Ok(Step::Paused));
    assert_eq!(counter.wait(), Ok(Some(TOTAL[12])));
    assert_eq!(counter.wait(), Ok(Some(TOTAL[12])));
    assert_eq!(counter.poll(&mut 0), Ok(Step::Found(TOTAL[12])));
}

#[test]
fn an_open_puzzle_takes_the_join_and_a_sparse_one_the_solver() {
    for n in [12, 16, 20, 28] {
        assert!(matches!(method(&with_fixed_rows(n, 1, 0)), Method::Join(_)), "n = {n}");
        assert!(matches!(method(&with_fixed_rows(n, n - 6, 0)), Method::Counted(1..)), "n = {n}");
    }
    // About two squares in five are open.
    let open =
        |row: u64, at: u64| (row * 24 + at).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56 < 100;
    let sparse = |row| (0..24).filter(|&at| open(row, at)).fold(0, |mask, at| mask | 1 << at);
    assert_eq!(method(&(0..24).map(sparse).collect::<Vec<u64>>()), Method::Solver);
    assert_eq!(method(&[u64::MAX; 29]), Method::Solver);
}

#[test]
fn the_join_is_used_only_in_a_workspace_that_suits_it() {
    let allowed = with_fixed_rows(13, 1, 0);
    let (total, joined) = count_in_slices(&allowed, count::vector_words(13), 1000);
    let (same, visited) = count_in_slices(&allowed, count::vector_words(13) - 1, 1000);
    assert!(total == same && visited > total && joined < visited / 10, "{joined} {visited}");
}

#[test]
fn columns_force_queens_as_rows_do() {
    for (n, fixed) in [(16, 3), (20, 6), (24, 9), (28, 12), (40, 22), (64, 45)] {
        for shift in 0..3 {
            let allowed = with_fixed_rows(n, fixed, shift);
            let words = count::vector_words(n.min(20));
            let (total, by_rows) = count_in_slices(&allowed, words, 100_000);
            let (same, by_columns) = count_in_slices(&transposed(&allowed), words, 100_000);
            assert!(total == same && by_columns < 2 * by_rows, "n = {n}: {by_rows} {by_columns}");
        }
    }
}

#[test]
fn the_join_gets_the_masks_that_forced_columns_leave() {
    let allowed = with_fixed_rows(20, 2, 0);
    let Method::Join(masks) = method(&transposed(&allowed)) else { panic!("an open puzzle") };
    assert_eq!(masks.iter().filter(|mask| mask.count_ones() == 1).count(), 2);
}

#[test]
fn bad_input_is_refused() {
    let needed = complete::min_words(8);
    let mut words = vec![0; needed - 1];
    for n in [0, 65] {
        let error = Error::Size { n, max: 64 };
        assert_eq!(count_puzzle(&vec![0; n], &mut words, &mut []), Err(error));
        assert_eq!(Method::choose(&vec![0; n], &mut words), Err(error));
        assert_eq!(piece(&vec![0; n], 0, 1), Err(error));
    }
    assert_eq!(count_puzzle(&[0; 8], &mut words, &mut []), Err(Error::Workspace { needed }));
    assert_eq!(piece(&[0; 8], 3, 3), Err(Error::Unit));
    assert!(matches!(Plan::new(8).unwrap().shard(0, 0), Err(Error::Unit)));
}

#[test]
fn shards_hold_the_units_that_the_stored_format_gives_them() {
    for n in [1, 8, 14, 17, 20, 23] {
        let plan = Plan::new(n).unwrap();
        for of in [1, 2, 3, 7, 18, 64, 5000, u32::MAX] {
            let width = (plan.units() / of / 32).clamp(1, 32);
            let holder = |unit: u32| {
                let (round, seat) = (unit / width / of, unit / width % of);
                if round % 2 == 0 { seat } else { of - 1 - seat }
            };
            for index in [0, of / 3, of - 1] {
                let expected = (0..plan.units()).filter(|&unit| holder(unit) == index);
                assert!(plan.shard(index, of).unwrap().flatten().eq(expected), "{n}: {index}/{of}");
            }
        }
    }
}

/// Masks with about one square in 2, 4, 8 or 16 blocked, and perhaps a few columns all but blocked.
fn puzzles(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Vec<u64>> {
    let parts = (sizes, 1..=4usize).prop_flat_map(|(n, draws)| {
        let rows = prop::collection::vec(prop::collection::vec(any::<u64>(), draws), n);
        (rows, prop::collection::vec((0..n, 0..n), 0..3))
    });
    parts.prop_map(|(rows, forced)| {
        let mask = |(row, draws): (usize, &Vec<u64>)| {
            let open = draws.iter().fold(0, |mask, draw| mask | draw);
            let others = forced.iter().filter(|(own, _)| *own != row);
            others.fold(open, |mask, (_, column)| mask & !(1 << column))
        };
        rows.iter().enumerate().map(mask).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1848),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn counts_agree_with_the_oracle(allowed in puzzles(1..=9), slice in 1..300u32) {
        let expected = solutions(&allowed).len() as u64;
        for words in [0, count::best_words(allowed.len())] {
            prop_assert_eq!(count_in_slices(&allowed, words, slice).0, expected);
        }
    }

    /// The oracle is too slow for sizes at which the join is chosen. The search is held to it.
    #[test]
    fn every_method_agrees_with_the_search(allowed in puzzles(10..=12), slice in 1..300u32) {
        let narrow: Vec<_> = allowed.iter().map(|&mask| mask as u32).collect();
        let expected = Search::<12>::masked(&narrow).unwrap().count() as u64;
        prop_assert_eq!(count_in_slices(&allowed, count::best_words(12), slice).0, expected);
        match method(&allowed) {
            Method::Counted(total) => prop_assert_eq!(total, expected),
            Method::Join(masks) => {
                prop_assert_eq!(Search::<12>::masked(&masks).unwrap().count() as u64, expected);
            }
            Method::Solver => {}
        }
    }

    #[test]
    fn pieces_hold_each_solution_once(allowed in puzzles(1..=9), of in 1..200u32) {
        let pieces = (0..of).map(|index| piece(&allowed, index, of).unwrap());
        let boards = pieces.flat_map(|piece| Solver::new(&piece, solver_words(&piece)).unwrap());
        let mut found: Vec<_> = boards.map(|board| board.columns().to_vec()).collect();
        found.sort();
        prop_assert_eq!(found, solutions(&allowed));
    }
}

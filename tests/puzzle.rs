//! Placed queens, blocked squares and attacks.

mod common;

use common::oracle;
use nqueens::{Clash, Error, Puzzle, Search, Square};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn in_line(a: Square, b: Square) -> bool {
    let (rows, columns) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
    a != b && (rows == 0 || columns == 0 || rows == columns)
}

/// Each row's mask of the squares that `wanted` accepts.
fn masks(n: usize, wanted: impl Fn(Square) -> bool) -> Vec<u64> {
    let bit = |row, column| u64::from(wanted(Square::new(row, column))) << column;
    (0..n as u32).map(|row| (0..n as u32).map(|column| bit(row, column)).sum()).collect()
}

/// A size, with squares for queens and for blocks.
fn positions(largest: usize) -> impl Strategy<Value = (usize, Vec<Square>, Vec<Square>)> {
    prop_oneof![3 => 1..=largest, 1 => Just(largest)].prop_flat_map(|n| {
        let square = (0..n as u32, 0..n as u32).prop_map(|(row, column)| Square::new(row, column));
        let squares = |most| prop::collection::vec(square.clone(), 0..=most);
        (Just(n), squares(n / 4 + 1), squares(n))
    })
}

fn puzzle(n: usize, queens: &[Square], blocked: &[Square]) -> Puzzle<64> {
    let mut puzzle = Puzzle::new(n).unwrap();
    queens.iter().for_each(|&square| puzzle.place(square).unwrap());
    blocked.iter().for_each(|&square| puzzle.block(square).unwrap());
    puzzle
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(128)
    })]

    #[test]
    fn masks_agree_with_a_look_at_each_square((n, queens, blocked) in positions(64)) {
        let puzzle = puzzle(n, &queens, &blocked);
        let is_attacked = |square| queens.iter().any(|&queen| in_line(queen, square));
        prop_assert_eq!(puzzle.queens(), masks(n, |square| queens.contains(&square)));
        prop_assert_eq!(puzzle.blocked(), masks(n, |square| blocked.contains(&square)));
        let allowed = masks(n, |square| !is_attacked(square) && !blocked.contains(&square));
        prop_assert_eq!(puzzle.allowed().to_vec(), allowed);

        let mut attacked = vec![u64::MAX; n + 1];
        nqueens::attacks(puzzle.queens(), &mut attacked).unwrap();
        prop_assert_eq!(attacked.pop(), Some(u64::MAX));
        prop_assert_eq!(attacked, masks(n, is_attacked));
    }

    #[test]
    fn the_clash_is_the_first_in_reading_order((n, queens, _) in positions(64)) {
        let pairs = queens.iter().flat_map(|&a| queens.iter().map(move |&b| (a, b)));
        let clashes = pairs.filter(|&(second, first)| first < second && in_line(first, second));
        let expected = clashes.min().map(|(second, first)| Clash { first, second });
        prop_assert_eq!(puzzle(n, &queens, &[]).clash(), expected);
    }

    #[test]
    fn searching_a_puzzle_gives_the_boards_that_fit_it((n, queens, blocked) in positions(7)) {
        let holds = |board: &[u8], at: &Square| u32::from(board[at.row as usize]) == at.column;
        let mut expected = oracle::solutions(n);
        expected.retain(|board| queens.iter().all(|queen| holds(board, queen)));
        expected.retain(|board| !blocked.iter().any(|block| holds(board, block)));
        let allowed = puzzle(n, &queens, &blocked).allowed_u32().unwrap();
        let found = Search::<7>::masked(&allowed).unwrap().map(|board| board.columns().to_vec());
        prop_assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_square_attacks_along_its_lines_and_itself() {
    let squares = || (0..25).map(|index| Square::new(index / 5, index % 5));
    for (a, b) in squares().flat_map(|a| squares().map(move |b| (a, b))) {
        assert_eq!(a.attacks(b), a == b || in_line(a, b), "{a} and {b}");
    }
}

#[test]
fn squares_off_the_board_change_nothing() {
    let mut puzzle = Puzzle::<8>::new(4).unwrap();
    for square in [Square::new(4, 0), Square::new(0, 4), Square::new(0, 64), Square::new(!0, !0)] {
        assert_eq!(puzzle.place(square), Err(Error::OffBoard(square)));
        assert_eq!(puzzle.block(square), Err(Error::OffBoard(square)));
    }
    assert_eq!(Ok(puzzle), Puzzle::new(4));
}

#[test]
fn sizes_out_of_range_are_refused() {
    assert_eq!(Puzzle::<8>::new(0), Err(Error::Size { n: 0, max: 8 }));
    assert_eq!(Puzzle::<8>::new(9), Err(Error::Size { n: 9, max: 8 }));
    assert_eq!(puzzle(32, &[], &[]).allowed_u32().unwrap(), [u32::MAX; 32]);
    assert_eq!(puzzle(33, &[], &[]).allowed_u32(), Err(Error::Size { n: 33, max: 32 }));
}

#[test]
fn attacks_refuses_bad_input_and_writes_nothing() {
    let mut attacked = [7; 2];
    let mut refusal = |queens: &[u64]| nqueens::attacks(queens, &mut attacked).unwrap_err();
    assert_eq!(refusal(&[]), Error::Size { n: 0, max: 64 });
    assert_eq!(refusal(&[0; 65]), Error::Size { n: 65, max: 64 });
    assert_eq!(refusal(&[0b01, 0b1101]), Error::OffBoard(Square::new(1, 2)));
    assert_eq!(refusal(&[0; 3]), Error::Buffer { needed: 3 });
    assert_eq!(attacked, [7; 2]);
}

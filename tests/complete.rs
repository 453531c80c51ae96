//! The exact solver and the hints, against the oracle.

mod common;

use common::oracle;
use nqueens::complete::{Hints, Solver, best_words, min_words};
use nqueens::{Error, Job, Puzzle, Search, Square, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A workspace whose contents must not matter.
fn dirty(n: usize) -> Vec<u64> {
    vec![0xdead_beef_0bad_cafe; min_words(n)]
}

fn solutions(allowed: &[u64], seed: u64) -> impl Iterator<Item = Vec<u8>> + use<> {
    let solver = Solver::seeded(allowed, seed, dirty(allowed.len())).unwrap();
    solver.map(|board| board.columns().to_vec())
}

fn hints(allowed: &[u64]) -> Option<Vec<u64>> {
    Hints::new(allowed, dirty(allowed.len())).unwrap().wait().unwrap().map(|masks| masks.to_vec())
}

/// Each row's mask of the squares that these boards use.
fn union(boards: &[Vec<u8>]) -> Option<Vec<u64>> {
    let mask = |row: usize| boards.iter().fold(0, |mask, board| mask | 1 << board[row]);
    Some((0..boards.first()?.len()).map(mask).collect())
}

/// A puzzle with its solutions as the oracle finds them. Half are small enough for the search that
/// keeps a board in one word. The largest have many blocked squares, which spares the oracle.
fn puzzles() -> impl Strategy<Value = (Puzzle<12>, Vec<Vec<u8>>)> {
    let parts = prop_oneof![1..=8usize, 9..=12usize].prop_flat_map(|n| {
        let squares = |least, most| prop::collection::vec((0..n, 0..n), least..=most);
        let least = 28 * n.saturating_sub(9);
        (Just(n), squares(0, 2), squares(least, least + n * n / 2))
    });
    parts.prop_map(|(n, queens, blocked)| {
        let square = |&(row, column): &(usize, usize)| Square::new(row as u32, column as u32);
        let mut puzzle = Puzzle::new(n).unwrap();
        queens.iter().for_each(|queen| puzzle.place(square(queen)).unwrap());
        blocked.iter().for_each(|block| puzzle.block(square(block)).unwrap());
        let open = |row, column| {
            !blocked.contains(&(row, column))
                && queens.iter().all(|queen| queen.0 != row || queen.1 == column)
        };
        (puzzle, oracle::solutions_where(n, &open))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1850),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn search_solver_and_hints_agree_with_the_oracle((puzzle, expected) in puzzles(), seed: u64) {
        let search = Search::<12>::masked(&puzzle.allowed_u32().unwrap()).unwrap();
        let ordered: Vec<_> = search.map(|board| board.columns().to_vec()).collect();
        prop_assert_eq!(&ordered, &expected);

        let mut found: Vec<_> = solutions(&puzzle.allowed(), seed).collect();
        found.sort();
        prop_assert_eq!(&found, &expected);
        prop_assert_eq!(hints(&puzzle.allowed()), union(&expected));
    }

    #[test]
    fn budgets_change_nothing((puzzle, expected) in puzzles(), slice in 1..5u32) {
        let allowed = puzzle.allowed();
        let mut solver = Solver::new(&allowed, dirty(puzzle.n())).unwrap();
        let mut found = Vec::new();
        loop {
            let mut budget = slice;
            match solver.poll(&mut budget).unwrap() {
                Step::Found(board) => found.push(board.columns().to_vec()),
                Step::Paused => prop_assert_eq!(budget, 0),
                Step::Done => break,
            }
        }
        prop_assert_eq!(found, solutions(&allowed, 0).collect::<Vec<_>>());
        prop_assert_eq!(solver.poll(&mut 0).unwrap(), Step::Done);

        let mut hints = Hints::new(&allowed, dirty(puzzle.n())).unwrap();
        while hints.poll(&mut { slice }).unwrap() == Step::Paused {}
        let step = hints.poll(&mut 0).unwrap().map(|masks| masks.to_vec());
        prop_assert_eq!(step, union(&expected).map_or(Step::Done, Step::Found));
    }
}

/// These are hard enough for the solver to start afresh, which must neither lose nor repeat a board.
#[test]
fn excluded_diagonals_agree_with_the_search() {
    const N: usize = 15;
    let (mut unsolvable, mut boards) = (0, 0);
    for seed in 0..24 {
        let shuffled = solutions(&[u64::MAX; 2 * N - 1], seed).next().unwrap();
        let (sums, differences) = (&shuffled[..6], &shuffled[6..13]);
        let open = |row: usize, column: usize| {
            let (sum, difference) = ((row + column) as u8, (N - 1 + row - column) as u8);
            !sums.contains(&sum) && !differences.contains(&difference)
        };
        let mask = |row| (0..N).filter(|&at| open(row, at)).fold(0, |mask, at| mask | 1 << at);
        let narrow: [u32; N] = std::array::from_fn(mask);
        let search = Search::<N>::masked(&narrow).unwrap();
        let expected: Vec<_> = search.map(|board| board.columns().to_vec()).collect();

        let allowed = narrow.map(u64::from);
        let mut found: Vec<_> = solutions(&allowed, seed).collect();
        found.sort();
        assert_eq!(found, expected, "seed {seed}");
        assert_eq!(hints(&allowed), union(&expected), "seed {seed}");
        unsolvable += usize::from(found.is_empty());
        boards += found.len();
    }
    assert!(unsolvable > 0 && boards > 100, "{unsolvable} unsolvable, {boards} boards");
}

/// A puzzle of 40 rows that is about as hard as they come, with up to `layers` squares in a line.
fn sparse_puzzle(number: u64, layers: u64) -> [u64; 40] {
    let mut allowed = [0; 40];
    for layer in 0..layers {
        let board = solutions(&[u64::MAX; 40], layers * number + layer).next().unwrap();
        // Moving the rows about keeps the columns evenly filled, and spoils the solution.
        for (row, column) in board.into_iter().enumerate() {
            allowed[row * 7 % 40] |= 1 << column;
        }
    }
    allowed
}

/// A poor choice of line, or restarts that throw much away, cost only steps.
#[test]
fn sparse_puzzles_are_decided_in_few_steps() {
    let mut budget = 10_000_000;
    for number in 0..12 {
        let mut solver = Solver::new(&sparse_puzzle(number, 7), dirty(40)).unwrap();
        assert_ne!(solver.poll(&mut budget).unwrap(), Step::Paused, "puzzle {number}");
    }
}

/// These are past the oracle's reach. Each seed starts afresh and tests frames at other places.
#[test]
fn long_searches_give_the_same_solutions_for_every_seed() {
    for number in 0..2 {
        let planted = solutions(&[u64::MAX; 40], 1000 + number).next().unwrap();
        let mut allowed = sparse_puzzle(number, 6);
        allowed.iter_mut().zip(&planted).for_each(|(mask, column)| *mask |= 1 << column);
        let sorted = |seed| {
            let mut found: Vec<_> = solutions(&allowed, seed).collect();
            found.sort();
            found
        };
        let found = sorted(0);
        assert!(found.contains(&planted) && found.is_sorted_by(|a, b| a < b));
        assert!(sorted(1) == found && sorted(2) == found, "puzzle {number}");
    }
}

#[test]
fn every_open_board_is_solved() {
    for n in (1..=64).filter(|n| !matches!(n, 2 | 3)) {
        for seed in 0..4 {
            let board = solutions(&vec![u64::MAX; n], seed).next().unwrap();
            assert!(board.len() == n && oracle::is_solution(&board), "{board:?}");
        }
    }
}

#[test]
fn seeds_give_different_boards() {
    let first = |seed| solutions(&[u64::MAX; 20], seed).next().unwrap();
    let boards: std::collections::HashSet<_> = (0..50).map(first).collect();
    assert_eq!(boards.len(), 50);
}

#[test]
fn seeds_reach_every_board_of_a_small_size() {
    let first = |seed| solutions(&[u64::MAX; 8], seed).next().unwrap();
    let boards: std::collections::HashSet<_> = (0..5000).map(first).collect();
    assert_eq!(boards.len(), 92);
}

#[test]
fn every_square_of_a_wide_open_board_is_a_hint() {
    assert_eq!(hints(&[u64::MAX; 33]), Some(vec![(1 << 33) - 1; 33]));
}

/// A workspace that can be made to lose its words.
struct Shrinking<'a>(Vec<u64>, &'a std::cell::Cell<usize>);

impl AsMut<[u64]> for Shrinking<'_> {
    fn as_mut(&mut self) -> &mut [u64] {
        &mut self.0[..self.1.get()]
    }
}

#[test]
fn a_broken_job_gives_an_error_and_no_verdict() {
    let words = std::cell::Cell::new(min_words(12));
    let mut solver = Solver::new(&[u64::MAX; 12], Shrinking(dirty(12), &words)).unwrap();
    let mut hints = Hints::new(&[u64::MAX; 12], Shrinking(dirty(12), &words)).unwrap();
    words.set(30);
    assert_eq!(solver.wait(), Err(Error::Internal));
    assert_eq!(hints.wait(), Err(Error::Internal));
}

#[test]
fn more_than_the_least_workspace_helps_only_where_the_lister_can() {
    for n in 0..=65 {
        let best = if (9..=32).contains(&n) { nqueens::list::best_words(n) } else { min_words(n) };
        assert_eq!(best_words(n), best);
    }
}

#[test]
fn bad_sizes_and_short_workspaces_are_refused() {
    assert_eq!(Solver::new(&[], dirty(1)).unwrap_err(), Error::Size { n: 0, max: 64 });
    assert_eq!(Hints::new(&[1; 65], dirty(65)).unwrap_err(), Error::Size { n: 65, max: 64 });
    let needed = min_words(8);
    assert_eq!(Solver::new(&[1; 8], vec![0; needed - 1]).unwrap_err(), Error::Workspace { needed });
}

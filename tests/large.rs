//! Boards of any size: the formula, seeded boards, completion and the linear check.

mod common;

use common::oracle;
use nqueens::large::{
    Check, Completion, Formula, MAX_SIZE, OPEN, best_words, check_words, min_words,
};
use nqueens::{Clash, Error, Job, Square, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const DIRT: u64 = 0xdead_beef_0bad_cafe;

/// Far more than any position here needs, so that a fault fails and does not hang.
const AMPLE: u32 = 50_000_000;

fn workspace_for(columns: &[u32]) -> Vec<u64> {
    let open_rows = columns.iter().filter(|&&column| column == OPEN).count();
    vec![DIRT; min_words(columns.len(), open_rows)]
}

/// Completes a position, and checks a solution against it.
fn complete(position: &[u32], blocked: &[Square], seed: u64) -> Result<Step<Vec<u32>>, Error> {
    let (mut columns, mut workspace) = (position.to_vec(), workspace_for(position));
    let mut completion = Completion::new(&mut columns, blocked, seed, &mut workspace)?;
    let step = completion.poll(&mut { AMPLE });
    assert_eq!(completion.poll(&mut 1), step, "an answer stays");
    assert!(step.is_ok() || columns == position, "an error changes nothing");
    assert!(position.iter().zip(&columns).all(|(&old, &new)| old == OPEN || old == new));
    if step == Ok(Step::Found(())) {
        assert!(is_solution(&columns), "n = {}, seed {seed}", columns.len());
        assert!(blocked.iter().all(|square| columns[square.row as usize] != square.column));
    }
    Ok(step?.map(|()| columns))
}

fn seeded(n: usize, seed: u64) -> Vec<u32> {
    match complete(&vec![OPEN; n], &[], seed) {
        Ok(Step::Found(columns)) => columns,
        other => panic!("n = {n}, seed {seed}: {other:?}"),
    }
}

/// [`oracle::is_solution`] in linear time.
fn is_solution(columns: &[u32]) -> bool {
    let n = columns.len();
    let mut taken = vec![[false; 3]; 2 * n];
    columns.iter().map(|&column| column as usize).enumerate().all(|(row, column)| {
        let mut take = |line: usize, kind: usize| !std::mem::replace(&mut taken[line][kind], true);
        column < n && take(column, 0) && take(row + column, 1) && take(n + row - column, 2)
    })
}

/// The board with all but `kept` rows opened, chosen at random.
fn subset(board: &[u32], kept: usize, seed: u64) -> Vec<u32> {
    let order = seeded(board.len(), !seed);
    let keep = |(&column, rank): (&u32, u32)| if (rank as usize) < kept { column } else { OPEN };
    board.iter().zip(order).map(keep).collect()
}

fn formula(n: usize) -> Vec<u32> {
    Formula::new(n).unwrap().unwrap().collect()
}

#[test]
fn every_size_has_a_board_with_and_without_a_seed() {
    for n in (4..=1000).chain([1]) {
        let board = formula(n);
        assert!(board.len() == n && is_solution(&board), "n = {n}");
        assert_eq!(seeded(n, n as u64).len(), n);
    }
    for n in [2, 3] {
        assert!(Formula::new(n).unwrap().is_none());
        assert_eq!(complete(&vec![OPEN; n], &[], 0), Ok(Step::Done));
    }
}

/// tests/c/large.c pins the same boards on other processors.
#[test]
fn a_seed_always_gives_the_same_board() {
    let digest = |n| {
        let board = seeded(n, 0x0123_4567_89ab_cdef);
        board.iter().fold(0u32, |digest, &column| digest.wrapping_mul(31).wrapping_add(column))
    };
    assert_eq!([8, 20, 65, 500].map(digest), [2775913920, 2275771532, 1467552236, 636403824]);
    assert_ne!(seeded(500, 1), seeded(500, 2));
}

#[test]
fn the_formula_holds_at_the_top_of_its_range() {
    for n in u32::MAX - 6..=u32::MAX {
        let formula = Formula::new(n as usize).unwrap().unwrap();
        let rows = (0..=4).flat_map(|quarter| {
            let start = (n / 4 * quarter).saturating_sub(20);
            (start..n).take(40)
        });
        let queens: Vec<_> =
            rows.map(|row| Square::new(row, formula.column(row).unwrap())).collect();
        for (index, queen) in queens.iter().enumerate() {
            assert!(queen.column < n && !queens[..index].iter().any(|other| other.attacks(*queen)));
        }
        assert_eq!((formula.len(), formula.column(n)), (n as usize, None));
    }
}

#[test]
fn subsets_of_known_boards_are_completed() {
    let cases = [(30, 100), (130, 200), (500, 1000), (930, 1000), (935, 1000), (936, 1000)];
    for (kept, n) in cases.into_iter().chain([(960, 1000), (9900, 10_000), (50_000, 100_000)]) {
        for seed in 0..4 {
            for board in [formula(n), seeded(n, seed)] {
                let step = complete(&subset(&board, kept, seed), &[], seed + 100);
                assert!(matches!(step, Ok(Step::Found(_))), "{kept} of {n}, seed {seed}");
            }
        }
    }
}

#[test]
fn ten_open_rows_of_thousands_are_decided_exactly() {
    let board = seeded(2550, 1);
    let position = subset(&board, 2540, 1);
    let mut blocked = Vec::new();
    let row = position.iter().position(|&column| column == OPEN).unwrap();
    while let Ok(Step::Found(found)) = complete(&position, &blocked, 0) {
        blocked.push(Square::new(row as u32, found[row]));
        blocked.sort();
    }
    assert!(blocked.contains(&Square::new(row as u32, board[row])));
    assert_eq!(complete(&position, &blocked, 0), Ok(Step::Done));
}

fn squares_where(n: u32, keep: impl Fn(u32, u32) -> bool) -> Vec<Square> {
    let all = (0..n).flat_map(|row| (0..n).map(move |column| Square::new(row, column)));
    all.filter(|square| keep(square.row, square.column)).collect()
}

#[test]
fn the_random_search_says_no_only_with_a_proof() {
    let outcome = |blocked: &[Square]| complete(&[OPEN; 70], blocked, 1).unwrap().map(|_| ());
    assert_eq!(outcome(&squares_where(70, |row, column| (row + column) % 5 == 0)), Step::Found(()));
    assert_eq!(outcome(&squares_where(70, |row, column| row == 9 && column != 5)), Step::Found(()));
    assert_eq!(outcome(&squares_where(70, |row, _| row == 9)), Step::Done);
    assert_eq!(outcome(&squares_where(70, |_, column| column == 9)), Step::Done);

    // Three rows share two columns, but each has a square.
    let blocked = squares_where(70, |row, column| row < 3 && column != 10 && column != 20);
    let (mut columns, mut workspace) = ([OPEN; 70], workspace_for(&[OPEN; 70]));
    let mut completion = Completion::new(&mut columns, &blocked, 1, &mut workspace).unwrap();
    assert_eq!(completion.poll(&mut 4_000_000), Ok(Step::Paused));
}

#[test]
fn budgets_change_nothing() {
    let board = seeded(1500, 3);
    for kept in [0, 700, 1420, 1450, 1500] {
        let position = subset(&board, kept, 3);
        let (mut columns, mut workspace) = (position.clone(), workspace_for(&position));
        let mut completion = Completion::new(&mut columns, &[], 4, &mut workspace).unwrap();
        let mut steps = 0;
        while completion.poll(&mut 1) == Ok(Step::Paused) {
            steps += 1;
        }
        assert!(steps >= board.len(), "the set-up is budgeted too");
        assert_eq!(complete(&position, &[], 4), Ok(Step::Found(columns)));
    }
}

#[test]
fn waiting_gives_the_board_a_proof_or_the_error() {
    let wait = |mut columns: Vec<u32>| {
        let mut workspace = vec![0; best_words(columns.len(), columns.len())];
        let found = Completion::new(&mut columns, &[], 5, &mut workspace)?.wait()?;
        Ok(found.map(|()| columns))
    };
    assert_eq!(wait(vec![OPEN; 100]), Ok(Some(seeded(100, 5))));
    assert_eq!(wait(vec![0, OPEN, OPEN, OPEN]), Ok(None));
    assert_eq!(wait(vec![4, OPEN, OPEN, OPEN]), Err(Error::OffBoard(Square::new(0, 4))));
}

#[test]
fn a_large_board_takes_a_few_steps_a_row() {
    let steps = |mut columns: Vec<u32>| {
        let (mut workspace, mut budget) = (workspace_for(&columns), AMPLE);
        let completion = Completion::new(&mut columns, &[], 1, &mut workspace);
        assert_eq!(completion.unwrap().poll(&mut budget), Ok(Step::Found(())));
        AMPLE - budget
    };
    let n = 100_000;
    let (empty, nearly_full) = (steps(vec![OPEN; n]), steps(subset(&seeded(n, 1), n - 1000, 1)));
    assert!(empty < 600_000 && nearly_full < 400_000, "{empty} {nearly_full}");
}

#[test]
fn the_largest_board_takes_under_six_bytes_a_queen() {
    assert!(4 * MAX_SIZE + 8 * min_words(MAX_SIZE, 64) < 6 * MAX_SIZE);
}

#[test]
fn bad_input_is_refused() {
    let (a, b, off) = (Square::new(0, 1), Square::new(2, 3), Square::new(1, 4));
    assert_eq!(complete(&[], &[], 0), Err(Error::Size { n: 0, max: MAX_SIZE }));
    assert_eq!(
        complete(&[1, OPEN, 3, OPEN], &[], 0),
        Err(Error::Clash(Clash { first: a, second: b }))
    );
    assert_eq!(complete(&[OPEN, 4, OPEN, OPEN], &[], 0), Err(Error::OffBoard(off)));
    assert_eq!(complete(&[OPEN; 4], &[a, off], 0), Err(Error::OffBoard(off)));
    assert_eq!(complete(&[OPEN; 4], &[a, a, b, a], 0), Err(Error::Unsorted { index: 3 }));
    assert_eq!(complete(&[1, 3, 0, 2], &[a], 0), Ok(Step::Done));

    for n in [10, 100] {
        for needed in [check_words(n), min_words(n, n)] {
            let (mut columns, mut workspace) = (vec![OPEN; n], vec![0; needed - 1]);
            let mut completion = Completion::new(&mut columns, &[], 0, &mut workspace).unwrap();
            assert_eq!(completion.poll(&mut 1000), Err(Error::Workspace { needed }));
        }
    }

    let mut workspace = [0; check_words(4)];
    let open = Check::new(&[1, OPEN, 0, 2], &mut workspace).unwrap().wait();
    assert_eq!(open, Err(Error::OffBoard(Square::new(1, OPEN))));
    assert_eq!(Check::new(&[], &mut []).unwrap_err(), Error::Size { n: 0, max: MAX_SIZE });
    assert_eq!(Check::new(&[0; 4], &mut []).unwrap_err(), Error::Workspace { needed: 3 });
    assert_eq!(Formula::new(0).unwrap_err(), Error::Size { n: 0, max: u32::MAX as usize });
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1848),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn small_completions_agree_with_the_oracle(
        position in (1..=9u32).prop_flat_map(|n| {
            prop::collection::vec(prop_oneof![3 => Just(OPEN), 1 => 0..n], n as usize)
        }),
    ) {
        let fits = |row: usize, column| position[row] == OPEN || position[row] == column as u32;
        let solvable = !oracle::solutions_where(position.len(), &fits).is_empty();
        match complete(&position, &[], 0) {
            Ok(Step::Found(_)) => prop_assert!(solvable),
            Ok(Step::Done) | Err(Error::Clash(_)) => prop_assert!(!solvable),
            other => prop_assert!(false, "{other:?}"),
        }
    }

    #[test]
    fn the_check_names_the_first_clash(
        n in 4..200usize,
        changes in prop::collection::vec((0..200usize, 0..200u32), 0..3),
    ) {
        let mut columns: Vec<u32> = Formula::new(n).unwrap().unwrap().collect();
        for (row, column) in changes {
            columns[row % n] = column % n as u32;
        }
        let queens: Vec<_> = (0..).zip(&columns).map(|(row, &column)| Square::new(row, column)).collect();
        let expected = queens.iter().enumerate().find_map(|(index, &second)| {
            let first = *queens[..index].iter().find(|other| other.attacks(second))?;
            Some(Error::Clash(Clash { first, second }))
        });
        let mut workspace = vec![DIRT; check_words(n)];
        prop_assert_eq!(Check::new(&columns, &mut workspace).unwrap().wait().err(), expected);
    }
}

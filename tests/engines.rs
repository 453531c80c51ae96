//! The jobs that pick between engines give the same answers on each, and use the quicker one.

use nqueens::complete::{self, Hints};
use nqueens::count::PuzzleCounter;
use nqueens::large::Formula;
use nqueens::{Job, Puzzle, Search, Square, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const DIRT: u64 = 0xdead_beef_0bad_cafe;

/// The job's result and the steps that it took, in slices of this many.
fn run<J: Job>(mut job: J, slice: u32) -> (Option<J::Output>, u64) {
    let mut steps = 0;
    loop {
        let mut budget = slice;
        let step = job.poll(&mut budget).unwrap();
        steps += u64::from(slice - budget);
        match step {
            Step::Found(result) => return (Some(result), steps),
            Step::Done => return (None, steps),
            Step::Paused => assert_eq!(budget, 0),
        }
    }
}

fn count(puzzle: &Puzzle, words: usize, slice: u32) -> (Option<u64>, u64) {
    run(PuzzleCounter::new(&puzzle.allowed(), &mut vec![DIRT; words], &mut []).unwrap(), slice)
}

fn hints(puzzle: &Puzzle, words: usize, slice: u32) -> (Option<Vec<u64>>, u64) {
    let (masks, steps) = run(Hints::new(&puzzle.allowed(), vec![DIRT; words]).unwrap(), slice);
    (masks.map(|masks| masks.to_vec()), steps)
}

/// Two opposite corners are blocked, so the diagonal between them is slow to rule out.
fn cornered(n: u32, depth: u32) -> Puzzle {
    let mut puzzle = Puzzle::new(n as usize).unwrap();
    for (row, column) in (0..depth).flat_map(|row| (0..depth - row).map(move |at| (row, at))) {
        puzzle.block(Square::new(row, column)).unwrap();
        puzzle.block(Square::new(n - 1 - row, n - 1 - column)).unwrap();
    }
    puzzle
}

/// The formula's board, without the queens of these rows.
fn lacking(n: usize, rows: &[usize]) -> Puzzle {
    let mut puzzle = Puzzle::new(n).unwrap();
    let queens = Formula::new(n).unwrap().unwrap().enumerate();
    for (row, column) in queens.filter(|(row, _)| !rows.contains(row)) {
        puzzle.place(Square::new(row as u32, column)).unwrap();
    }
    puzzle
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    let with_corners = (9..=14_u32).prop_map(|n| cornered(n, n / 2 - 1));
    let with_queens = (9..=32_usize).prop_flat_map(|n| {
        let rows = prop::sample::subsequence(Vec::from_iter(0..n), 9..=n.min(6 + n / 3));
        rows.prop_map(move |rows| lacking(n, &rows))
    });
    let blocked = prop::collection::vec(any::<(u8, u8)>(), 0..12);
    (prop_oneof![with_corners, with_queens], blocked).prop_map(|(mut puzzle, blocked)| {
        let n = puzzle.n() as u32;
        for (row, column) in blocked {
            puzzle.block(Square::new(u32::from(row) % n, u32::from(column) % n)).unwrap();
        }
        puzzle
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(26), ..Default::default() })]

    #[test]
    fn every_workspace_gives_the_answers_of_the_search(puzzle in puzzles(), slice in 1..5000_u32) {
        let n = puzzle.n();
        let boards = Vec::from_iter(Search::<32>::masked(&puzzle.allowed_u32().unwrap()).unwrap());
        let used = |row: usize| boards.iter().fold(0, |mask, board| mask | 1 << board.columns()[row]);
        let usable = (!boards.is_empty()).then(|| Vec::from_iter((0..n).map(used)));
        let best = complete::best_words(n);
        for words in [complete::min_words(n), best / 4, best] {
            prop_assert_eq!(count(&puzzle, words, slice).0, Some(boards.len() as u64));
            prop_assert_eq!(&hints(&puzzle, words, slice).0, &usable);
        }
        let columns = boards.iter().map(|board| board.columns().to_vec());
        prop_assert!(puzzle.solutions().unwrap().map(|board| board.columns().to_vec()).eq(columns));
        prop_assert_eq!(puzzle.count(&mut []), Ok(boards.len() as u64));
    }
}

#[test]
fn a_hard_puzzle_uses_the_words_past_the_least() {
    let (puzzle, least) = (cornered(16, 7), complete::min_words(16));
    let (allowed, dirty) = (puzzle.allowed(), vec![DIRT; complete::best_words(16)]);

    let mut words = dirty.clone();
    let (masks, _) = run(Hints::new(&allowed, &mut words).unwrap(), 999);
    assert_eq!(masks.map(|masks| masks.to_vec()), hints(&puzzle, least, u32::MAX).0);
    assert!(words[least..] != dirty[least..]);

    let mut words = dirty.clone();
    let (total, _) = run(PuzzleCounter::new(&allowed, &mut words, &mut []).unwrap(), 999);
    assert_eq!(total, count(&puzzle, least, u32::MAX).0);
    assert!(words[least..] != dirty[least..]);
}

#[test]
fn solutions_go_on_rightly_from_batch_to_batch() {
    for n in 9..=13 {
        let puzzle = Puzzle::<13>::new(n).unwrap();
        assert!(puzzle.solutions().unwrap().eq(Search::<13>::new(n).unwrap()), "{n}");
        assert_eq!(puzzle.count(&mut []), Ok(puzzle.solutions().unwrap().count() as u64));
    }
    let sparse: Puzzle = include_str!("list/sparse29.txt").parse().unwrap();
    let boards = Vec::from_iter(sparse.solutions().unwrap());
    assert!(boards.is_sorted_by(|one, next| one < next));
    assert_eq!(sparse.count(&mut []), Ok(boards.len() as u64));
}

/// That is a thread's stack under musl. Tests are built with the optimiser.
#[test]
fn a_plain_puzzle_of_8_rows_lists_on_a_thread_of_128_kib() {
    let list = || {
        let puzzle: Puzzle = Puzzle::new(std::hint::black_box(8)).unwrap();
        Vec::from_iter(puzzle.solutions().unwrap().map(|board| board.to_string())).len()
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(list).unwrap();
    assert_eq!(thread.join().unwrap(), 92);
}

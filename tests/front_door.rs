//! A puzzle as text, its method for each job, and the one way to run a long job.

mod common;

use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;

use common::oracle;
use nqueens::complete::{self, Hints, Solver};
use nqueens::list::{self, Lister};
use nqueens::play::{Coach, ExactCoach, Grade, Maker, Reason};
use nqueens::{Error, Fundamental, Job, Kernel, Puzzle, Search, Square, Step, count};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Grids of up to 8 rows, as a puzzle prints them.
fn grids() -> impl Strategy<Value = String> {
    let symbol = prop_oneof![300 => Just('.'), 40 => Just('#'), 6 => Just('Q'), 1 => Just('!')];
    (1..=8_usize).prop_flat_map(move |n| {
        let row = prop::collection::vec(symbol.clone(), n);
        let line = row.prop_map(|row| String::from_iter(row) + "\n");
        prop::collection::vec(line, n).prop_map(|lines| lines.concat())
    })
}

/// The solutions of a grid, in order, worked out from its text alone.
fn solutions_of(grid: &str) -> Vec<Vec<u8>> {
    let fits = |(line, &queen): (&str, &u8)| {
        line.bytes().zip(0..).all(|(symbol, column)| match symbol {
            b'Q' => column == queen,
            b'#' => column != queen,
            other => other == b'.',
        })
    };
    let mut boards = oracle::solutions(grid.lines().count());
    boards.retain(|board| grid.lines().zip(board).all(fits));
    boards
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(23), ..Default::default() })]

    #[test]
    fn a_puzzle_prints_the_grid_that_it_was_read_from(grid in grids()) {
        let puzzle: Puzzle = grid.parse().unwrap();
        prop_assert_eq!(&puzzle.to_string(), &grid);
        let typed = format!("\u{feff}\n  {}", grid.replace('\n', " \r\n"));
        prop_assert_eq!(typed.parse(), Ok(puzzle));
    }

    #[test]
    fn each_method_agrees_with_the_oracle(grid in grids()) {
        let (puzzle, expected) = (grid.parse::<Puzzle<8>>().unwrap(), solutions_of(&grid));
        let listed = puzzle.solutions().unwrap().map(|board| board.columns().to_vec());
        prop_assert_eq!(&Vec::from_iter(listed), &expected);
        prop_assert_eq!(puzzle.count(&mut []), Ok(expected.len() as u64));
        match puzzle.complete().unwrap() {
            Some(board) => prop_assert!(expected.contains(&board.columns().to_vec())),
            None => prop_assert!(expected.is_empty()),
        }
        let queens = expected.iter().flat_map(|board| board.iter().zip(0..));
        let used = BTreeSet::from_iter(queens.map(|(&column, row)| Square::new(row, column.into())));
        prop_assert!(puzzle.hints().unwrap().eq(used));
        match puzzle.clash() {
            Some(clash) => prop_assert_eq!(puzzle.grade(), Err(Error::Clash(clash))),
            None => prop_assert_eq!(puzzle.grade().unwrap().is_some(), expected.len() == 1),
        }
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_row() {
    for bad in ["Q", "Q..", "x.", "q.", "é"] {
        assert_eq!(format!("#.\n{bad}").parse::<Puzzle>(), Err(Error::Grid { row: 1 }), "{bad}");
    }
    assert_eq!(" \n".parse::<Puzzle>(), Err(Error::Size { n: 0, max: 64 }));
    assert_eq!("... ... ...".parse::<Puzzle<2>>(), Err(Error::Size { n: 3, max: 2 }));
}

#[test]
fn a_puzzle_comes_back_from_its_masks() {
    let widest = ".".repeat(63) + "!\n";
    for grid in ["Q#! ..Q #..", "Q", &widest.repeat(64)] {
        let puzzle: Puzzle = grid.parse().unwrap();
        assert_eq!(Puzzle::from_masks(puzzle.queens(), puzzle.blocked()), Ok(puzzle));
    }
    let from_masks = Puzzle::<2>::from_masks;
    assert_eq!(from_masks(&[0b10, 0], &[]), ".Q ..".parse());
    assert_eq!(from_masks(&[], &[]), Err(Error::Size { n: 0, max: 2 }));
    assert_eq!(from_masks(&[0; 3], &[]), Err(Error::Size { n: 3, max: 2 }));
    assert_eq!(from_masks(&[0, 0b100], &[]), Err(Error::OffBoard(Square::new(1, 2))));
    assert_eq!(from_masks(&[0, 0], &[0b100]), Err(Error::OffBoard(Square::new(0, 2))));
    assert_eq!(from_masks(&[0, 0], &[0, 0, 1]), Err(Error::OffBoard(Square::new(2, 0))));
}

#[test]
fn squares_and_grades_parse() {
    let square = Square::new(3, u32::MAX);
    for text in [&square.to_string(), "3,4294967295", " 3 , 4294967295\r\n"] {
        assert_eq!(text.parse(), Ok(square));
    }
    for bad in ["", "3", "3,", "3,4,5", "-1,0", "3,4294967296", "d5", "column 3, row 4", "roé,1"] {
        assert!(bad.parse::<Square>().unwrap_err().to_string().contains("such as 3,4"), "{bad}");
    }
    for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
        assert_eq!(grade.to_string().parse(), Ok(grade));
        assert_eq!(format!(" {grade}\n").to_uppercase().parse(), Ok(grade));
    }
    assert_eq!("harder".parse::<Grade>().unwrap_err().to_string(), "expected easy, medium or hard");
}

#[test]
fn removing_empties_just_that_square() {
    let mut puzzle: Puzzle = "Q#! ..Q #..".parse().unwrap();
    (0..3).for_each(|column| puzzle.remove(Square::new(0, column)).unwrap());
    let expected: Puzzle = "... ..Q #..".parse().unwrap();
    assert!(HashSet::from([expected]).contains(&puzzle));
    for outside in [Square::new(3, 0), Square::new(0, 3), Square::new(0, u32::MAX)] {
        assert_eq!(puzzle.remove(outside), Err(Error::OffBoard(outside)));
    }
}

#[test]
fn a_made_puzzle_has_its_grade_and_the_moves_solve_it() {
    for (n, grade) in [(4, Grade::Medium), (5, Grade::Hard), (8, Grade::Easy), (20, Grade::Hard)] {
        let puzzle = Puzzle::<64>::make(n, grade, 3).unwrap().unwrap();
        let from_maker = Maker::<20>::new(n, grade, 3).unwrap().next().unwrap();
        assert_eq!(puzzle.to_string(), from_maker.to_string());
        assert_eq!(puzzle.grade(), Ok(Some(grade)));
        let (mut played, mut solved) = (Vec::new(), puzzle.clone());
        while let Some(next) = puzzle.next_move(&played).unwrap() {
            played.push(next.square);
            solved.place(next.square).unwrap();
        }
        let solution = puzzle.complete().unwrap().unwrap();
        assert_eq!(solved.to_string().replace('#', "."), solution.to_string());
    }
    assert_eq!(Puzzle::<8>::make(4, Grade::Hard, 3), Ok(None));
    assert_eq!(Puzzle::<8>::make(9, Grade::Hard, 3), Err(Error::Size { n: 9, max: 8 }));
    assert_eq!(Puzzle::<64>::make(65, Grade::Hard, 3), Err(Error::Size { n: 65, max: 32 }));
}

#[test]
fn grading_agrees_with_a_coach_that_is_never_cut_short() {
    for (n, seed) in (1..=16).flat_map(|n| (0..20).map(move |seed| (n, seed))) {
        for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
            let Some(mut puzzle) = Puzzle::<16>::make(n, grade, seed).unwrap() else { continue };
            assert_eq!(puzzle.grade(), Ok(Some(grade)), "{puzzle}");
            // Blocking a queen of the only solution leaves none, and emptying a row may add some.
            let mut unsolvable = puzzle.clone();
            unsolvable.block(puzzle.hints().unwrap().last().unwrap()).unwrap();
            assert_eq!(unsolvable.grade(), Ok(None), "{unsolvable}");
            (0..n as u32).for_each(|column| puzzle.remove(Square::new(0, column)).unwrap());
            let expected = Coach::new(&puzzle, &[]).unwrap().grade(&mut { u32::MAX });
            assert_eq!(Step::Found(puzzle.grade().unwrap()), expected, "{puzzle}");
        }
    }
}

#[test]
fn grading_does_not_stall_where_a_coach_does() {
    // Three columns are open in only two rows, so there is no solution.
    let mut puzzle = Puzzle::<32>::new(32).unwrap();
    for row in (0..32).filter(|&row| row != 8 && row != 12) {
        [3, 9, 16].into_iter().for_each(|column| puzzle.block(Square::new(row, column)).unwrap());
    }
    assert_eq!(puzzle.grade(), Ok(None));
}

#[test]
fn a_puzzle_that_outlasts_the_coach_is_hard() {
    let puzzle: Puzzle = "..#... ..#... ....#. ...... ...... ......".parse().unwrap();
    assert_eq!(Coach::new(&puzzle, &[]).unwrap().grade(&mut 37), Step::Paused);
    assert_eq!(puzzle.grade(), Ok(Some(Grade::Hard)));
}

#[test]
fn each_method_takes_every_size_up_to_its_limit() {
    for n in 4..=64 {
        let puzzle: Puzzle = Puzzle::new(n).unwrap();
        let board = puzzle.complete().unwrap().unwrap();
        assert_eq!((board.n(), board.check()), (n, Ok(())));
        let solved: Puzzle = board.to_string().parse().unwrap();
        assert_eq!((solved.count(&mut []), solved.hints().unwrap().count()), (Ok(1), n));
        let within = if n <= 32 { Ok(()) } else { Err(Error::Size { n, max: 32 }) };
        assert_eq!(solved.solutions().map(Vec::from_iter), within.map(|()| vec![board]));
        assert_eq!(solved.next_move(&[]), within.map(|()| None));
    }
    let only = Puzzle::<1>::new(1).unwrap();
    assert_eq!(only.solutions().unwrap().next(), only.complete().unwrap());
}

#[test]
fn grades_and_reasons_print() {
    assert_eq!(
        format!("{} {} {:>5}", Grade::Easy, Grade::Medium, Grade::Hard),
        "easy medium  hard"
    );
    assert_eq!(Reason::Column.to_string(), "it is the only open square in its column");
}

/// A job pauses on an empty budget, and gives in small slices what it gives to `wait`.
fn assert_slices_agree<J: Job<Output: PartialEq + Debug>>(start: impl Fn() -> Result<J, Error>) {
    let (mut whole, mut sliced) = (start().unwrap(), start().unwrap());
    assert_eq!(sliced.poll(&mut 0), Ok(Step::Paused));
    let mut steps = std::iter::repeat_with(|| sliced.poll(&mut 3).unwrap());
    let first = Step::Found(whole.wait().unwrap().unwrap());
    assert_eq!(steps.find(|step| *step != Step::Paused), Some(first));
}

#[test]
fn every_job_can_be_run_in_slices() {
    let puzzle = Puzzle::<9>::make(9, Grade::Medium, 1).unwrap().unwrap();
    let words = || vec![0; complete::min_words(9)];
    assert_slices_agree(|| Search::<9>::new(9));
    assert_slices_agree(|| Fundamental::<9>::new(9));
    assert_slices_agree(|| Maker::<9>::new(9, Grade::Hard, 1));
    assert_slices_agree(|| Coach::new(&puzzle, &[]));
    assert_slices_agree(|| ExactCoach::new(Coach::new(&puzzle, &[])?, words()));
    assert_slices_agree(|| Solver::new(&puzzle.allowed(), words()));
    assert_slices_agree(|| Hints::new(&puzzle.allowed(), words()));
    let plan = list::Plan::new(9).unwrap();
    assert_slices_agree(|| Lister::new(&plan, Kernel::Auto, vec![0; list::best_words(9)]));
    let open = Puzzle::<12>::new(12).unwrap();
    assert_eq!(open.count(&mut vec![0; count::best_words(12)]), Ok(14_200));
}

//! What a maker gives, and that the catalogue is all of it.

use std::collections::HashSet;

use nqueens::play::{Grade, Maker, catalogue, catalogue_for};
use nqueens::{Board, Error, Search, Step, complete};

use crate::common::oracle;
use crate::rules::{Position, Square};
use crate::{GRADES, made};

fn listed(n: usize, grade: Grade) -> HashSet<Position> {
    let all: Vec<_> = catalogue::<8>(n, grade).unwrap().map(|own| Position::of(&own)).collect();
    let different = HashSet::from_iter(all.clone());
    assert_eq!(different.len(), all.len(), "n = {n}, {grade:?}");
    different
}

fn subsets(squares: &[Square]) -> impl Iterator<Item = Vec<Square>> {
    (0..1 << squares.len()).map(|mask| {
        (0..squares.len()).filter(|at| mask >> at & 1 == 1).map(|at| squares[at]).collect()
    })
}

/// Every position of some queens of a solution.
fn of_queens(n: usize) -> HashSet<Position> {
    let mut positions = HashSet::new();
    for columns in oracle::solutions(n) {
        let queens: Vec<_> = columns.into_iter().map(usize::from).enumerate().collect();
        positions.extend(subsets(&queens).map(|some| Position::empty(n).with(&some)));
    }
    positions
}

#[test]
fn puzzles_have_one_solution_their_grade_and_no_spare_clue() {
    for n in 4..=16 {
        for grade in GRADES.into_iter().filter(|&grade| (n, grade) != (4, Grade::Hard)) {
            for seed in 0..if n <= 12 { 200 } else { 5 } {
                let puzzle = Position::of(&made(n, grade, seed));
                assert!(puzzle.is_puzzle(grade), "{grade:?}, seed {seed}: {puzzle:?}");
            }
        }
    }
}

#[test]
fn every_larger_size_has_every_grade() {
    for n in 17..=32 {
        for grade in GRADES {
            let puzzle = made(n, grade, 1);
            let workspace = vec![0; complete::min_words(n)];
            let solver = complete::Solver::new(&puzzle.allowed(), workspace).unwrap();
            assert_eq!(solver.take(2).count(), 1, "n = {n}, {grade:?}");
        }
    }
}

#[test]
fn budgets_do_not_change_the_series() {
    for grade in GRADES {
        let mut sliced = Maker::<9>::new(9, grade, 5).unwrap();
        for expected in sliced.clone().take(20) {
            assert_eq!(sliced.step(&mut 0), Step::Paused);
            let mut steps = std::iter::repeat_with(|| sliced.step(&mut 1));
            assert_eq!(steps.find(|step| *step != Step::Paused), Some(Step::Found(expected)));
        }
    }
}

/// A queen closes squares just as blocks do, so the sets of blocks stand for every position.
#[test]
fn a_maker_is_empty_just_where_no_position_has_the_grade() {
    for n in 1..=4 {
        let empty = Position::empty(n);
        let squares: Vec<_> = empty.squares().collect();
        let grades = subsets(&squares).map(|blocked| Position { blocked, ..empty.clone() }.grade());
        let possible: HashSet<_> = grades.flatten().collect();
        for grade in GRADES {
            let mut maker = Maker::<4>::new(n, grade, 0).unwrap();
            match maker.step(&mut 1000) {
                Step::Found(_) => assert!(possible.contains(&grade)),
                Step::Done => {
                    assert!(!possible.contains(&grade) && maker.step(&mut 0) == Step::Done)
                }
                Step::Paused => panic!("n = {n}, {grade:?} spins"),
            }
            assert_eq!(listed(n, grade).is_empty(), !possible.contains(&grade));
        }
    }
}

#[test]
fn the_catalogue_has_every_puzzle_of_queens_and_blocks_only_where_there_is_none() {
    for n in 4..=7 {
        let positions = of_queens(n);
        for grade in GRADES {
            let mut expected = positions.clone();
            expected.retain(|position| position.is_puzzle(grade));
            let listed = listed(n, grade);
            if expected.is_empty() {
                assert!(listed.iter().all(|own| own.queens.is_empty() && own.is_puzzle(grade)));
            } else {
                assert_eq!(listed, expected, "n = {n}, {grade:?}");
            }
        }
    }
}

#[test]
fn a_maker_reaches_the_whole_catalogue_and_nothing_else() {
    for (n, draws) in [(4, 500), (5, 20_000), (6, 2000)] {
        for grade in GRADES {
            let maker = Maker::<8>::new(n, grade, 0).unwrap().take(draws);
            let drawn: HashSet<_> = maker.map(|puzzle| Position::of(&puzzle)).collect();
            let listed = listed(n, grade);
            // A few of the hard 5×5 puzzles take far more draws.
            let rare = if (n, grade) == (5, Grade::Hard) { listed.len() / 10 } else { 0 };
            assert!(drawn.is_subset(&listed), "n = {n}, {grade:?}");
            assert!(drawn.len() + rare >= listed.len(), "n = {n}, {grade:?}: {}", drawn.len());
        }
    }
}

#[test]
fn the_catalogue_can_be_had_for_one_solution() {
    for (n, grade) in (4..=6).flat_map(|n| GRADES.map(|grade| (n, grade))) {
        let mut all = HashSet::new();
        for board in Search::<8>::new(n).unwrap() {
            let queens: Vec<_> =
                board.columns().iter().map(|&own| own.into()).enumerate().collect();
            for puzzle in catalogue_for(&board, grade).unwrap().map(|own| Position::of(&own)) {
                assert_eq!(puzzle.solutions(), std::slice::from_ref(&queens));
                all.insert(puzzle);
            }
        }
        assert_eq!(all, listed(n, grade));
    }
    let clashing = Board::<8>::from_columns(&[0, 1, 2, 3]).unwrap();
    assert!(matches!(catalogue_for(&clashing, Grade::Easy), Err(Error::Clash(_))));
}

#[test]
fn sizes_out_of_range_are_refused() {
    for n in [0, 9] {
        let refusal = Some(Error::Size { n, max: 8 });
        assert_eq!(Maker::<8>::new(n, Grade::Easy, 0).err(), refusal);
        assert_eq!(catalogue::<8>(n, Grade::Easy).err(), refusal);
    }
}

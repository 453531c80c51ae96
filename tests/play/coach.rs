//! Grades and moves.

use nqueens::play::{Coach, Grade, Move, Reason};
use nqueens::{Clash, Error, Puzzle, Step};
use proptest::prelude::*;

use crate::rules::{Position, Square, alone_in_column, alone_in_row, theirs};
use crate::{GRADES, made};

fn coach(puzzle: &Position, played: &[Square]) -> Coach {
    Coach::new(&puzzle.puzzle(), &Vec::from_iter(played.iter().copied().map(theirs))).unwrap()
}

/// Checks that a reason is true, and that no simpler one applies.
pub fn check_move(position: &Position, square: Square, reason: Reason) {
    assert_eq!(reason.removes(), position.solutions().is_empty());
    let open = position.open();
    if reason.removes() {
        return assert_eq!(reason == Reason::Clash, !open.contains(&square));
    }
    assert!(!position.queens.contains(&square) && open.contains(&square));
    assert!(!position.with(&[square]).solutions().is_empty());
    let is_true = match reason {
        Reason::Row => alone_in_row(square, &open),
        Reason::Column => alone_in_column(square, &open),
        _ if !position.forced().is_empty() => false,
        Reason::StruckRow => alone_in_row(square, &position.struck().open()),
        Reason::StruckColumn => alone_in_column(square, &position.struck().open()),
        _ => position.struck().forced().is_empty(),
    };
    assert!(is_true, "{reason:?} for {square:?} in {position:?}");
}

/// Follows the moves to a solution, checks each, and gives their reasons.
fn follow(puzzle: &Position, mut played: Vec<Square>) -> Vec<Reason> {
    let most_moves = played.len() + puzzle.n;
    let mut reasons = Vec::new();
    loop {
        let position = puzzle.with(&played);
        let Step::Found(next) = coach(puzzle, &played).next_move(&mut 100_000) else {
            panic!("no move for {played:?} on {puzzle:?}");
        };
        let Some(Move { square, reason }) = next else {
            assert!(position.queens.len() == puzzle.n && position.solutions().len() == 1);
            return reasons;
        };
        let square = (square.row as usize, square.column as usize);
        check_move(&position, square, reason);
        if reason.removes() {
            played.remove(played.iter().position(|&own| own == square).unwrap());
        } else {
            played.push(square);
        }
        reasons.push(reason);
        assert!(reasons.len() <= most_moves);
    }
}

#[test]
fn the_moves_solve_a_puzzle_by_the_rules_of_its_grade() {
    for (n, grade) in (5..=12).flat_map(|n| GRADES.map(|grade| (n, grade))) {
        for seed in 0..100 {
            let puzzle = Position::of(&made(n, grade, seed));
            assert_eq!(coach(&puzzle, &[]).grade(&mut 10_000), Step::Found(Some(grade)));
            let needed = follow(&puzzle, vec![]).into_iter().map(|reason| match reason {
                Reason::Row | Reason::Column => Grade::Easy,
                Reason::StruckRow | Reason::StruckColumn => Grade::Medium,
                _ => Grade::Hard,
            });
            assert_eq!(needed.max(), Some(grade));
        }
    }
}

#[test]
fn the_moves_take_back_just_the_wrong_queens() {
    for (n, grade) in (5..=12).flat_map(|n| GRADES.map(|grade| (n, grade))) {
        for seed in 100..200 {
            let puzzle = Position::of(&made(n, grade, seed as u64));
            // Every other game is careless enough to play on closed squares.
            let mut played = if seed % 2 == 0 { puzzle.open() } else { puzzle.squares().collect() };
            played.retain(|square| !puzzle.queens.contains(square));
            let pitch = played.len() / (1 + seed % 5) + 1;
            let played: Vec<_> = played.into_iter().skip(seed % pitch).step_by(pitch).collect();
            let solution = puzzle.solutions().remove(0);
            let wrong = played.iter().filter(|queen| !solution.contains(queen)).count();
            let reasons = follow(&puzzle, played);
            assert_eq!(reasons.iter().filter(|reason| reason.removes()).count(), wrong);
        }
    }
}

#[test]
fn one_queen_goes_where_that_is_enough() {
    // Only the corner queen is in no solution with the others.
    let played = vec![(0, 0), (2, 5), (3, 0), (4, 2)];
    let reasons = follow(&Position::empty(6), played);
    assert_eq!(reasons.iter().filter(|reason| reason.removes()).count(), 1);
}

#[test]
fn a_puzzle_with_no_solution_is_searched_once() {
    let (empty, mut by_grade, mut by_move) = (Position::empty(3), 1000, 1000);
    assert_eq!(coach(&empty, &[]).grade(&mut by_grade), Step::Done);
    assert_eq!(coach(&empty, &[]).next_move(&mut by_move), Step::Done);
    assert!(by_move >= by_grade, "{by_move} steps are left, against {by_grade}");
}

#[test]
fn an_empty_board_of_any_size_gets_a_move_soon() {
    for n in 4..=32 {
        let next = coach(&Position::empty(n), &[]).next_move(&mut 2000);
        assert!(matches!(next, Step::Found(Some(Move { reason: Reason::Search, .. }))), "n = {n}");
    }
}

#[test]
fn the_questions_can_take_turns() {
    let mut coach =
        Coach::new(&made(10, Grade::Hard, 1), &[theirs((0, 0)), theirs((1, 1))]).unwrap();
    let next = coach.clone().next_move(&mut 10_000);
    assert_eq!(coach.next_move(&mut 2), Step::Paused);
    assert_eq!(coach.grade(&mut 10_000), Step::Found(Some(Grade::Hard)));
    assert_eq!(coach.next_move(&mut 10_000), next);
    assert_eq!(coach.next_move(&mut 0), next);
}

#[test]
fn bad_positions_are_refused() {
    let refusal = Coach::new(&Puzzle::<33>::new(33).unwrap(), &[]).unwrap_err();
    assert_eq!(refusal, Error::Size { n: 33, max: 32 });
    let (first, second) = (theirs((0, 0)), theirs((0, 4)));
    let refusal = Coach::new(&Position::empty(4).puzzle(), &[second]).unwrap_err();
    assert_eq!(refusal, Error::OffBoard(second));
    let refusal =
        Coach::new(&Position::empty(5).with(&[(0, 0), (0, 4)]).puzzle(), &[]).unwrap_err();
    assert_eq!(refusal, Error::Clash(Clash { first, second }));
}

fn any_game() -> impl Strategy<Value = (Position, Vec<Square>)> {
    (1..=8_usize).prop_flat_map(|n| {
        let squares = |most| prop::collection::btree_set((0..n, 0..n), 0..=most);
        (squares(n * n / 2), squares(n)).prop_map(move |(blocked, played)| {
            (
                Position { n, queens: vec![], blocked: Vec::from_iter(blocked) },
                Vec::from_iter(played),
            )
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn any_position_gets_its_grade_and_its_moves((puzzle, played) in any_game()) {
        let mut coach = coach(&puzzle, &played);
        if puzzle.solutions().is_empty() {
            prop_assert_eq!(coach.grade(&mut 100_000), Step::Done);
            prop_assert_eq!(coach.next_move(&mut 100_000), Step::Done);
        } else {
            prop_assert_eq!(coach.grade(&mut 100_000), Step::Found(puzzle.grade()));
            follow(&puzzle, played);
        }
    }
}

//! The strikes behind a move, checked by the plain reading of the rules.

use nqueens::play::{Coach, Explanation, Grade, Line, Move, Reason};
use nqueens::{Error, Job, Mask, Step};

use crate::made;
use crate::rules::{Position, Square, alone_in_column, alone_in_row, attack, ours, theirs};

fn empties(queen: Square, line: Line, open: &[Square]) -> bool {
    let is_on_line = |square: &&Square| match line {
        Line::Row(row) => square.0 == row as usize,
        Line::Column(column) => square.1 == column as usize,
    };
    open.iter().filter(is_on_line).all(|&square| attack(queen, square))
}

/// Whether the move is forced by these strikes, made in any order and for any line's sake.
fn can_force(position: &Position, strikes: &[Square], square: Square) -> bool {
    let lines = || (0..position.n as u32).flat_map(|line| [Line::Row(line), Line::Column(line)]);
    let mut open = position.open();
    loop {
        let holds = |own: &Square| lines().any(|line| empties(*own, line, &open));
        match open.iter().position(|own| strikes.contains(own) && holds(own)) {
            Some(at) => open.remove(at),
            None => return alone_in_row(square, &open) || alone_in_column(square, &open),
        };
    }
}

/// Checks a move's explanation, and gives its length.
fn check<M: Mask>(position: &Position, next: Move, explanation: Explanation<M>) -> usize {
    let strikes: Vec<_> = explanation.map(Result::unwrap).collect();
    let (square, mut open) = (ours(next.square), position.open());
    for strike in &strikes {
        let struck = ours(strike.square);
        assert!(empties(struck, strike.empties, &open), "{strike:?} in {position:?}");
        open.remove(open.iter().position(|&own| own == struck).unwrap());
    }
    match next.reason {
        Reason::StruckRow => assert!(alone_in_row(square, &open)),
        Reason::StruckColumn => assert!(alone_in_column(square, &open)),
        _ => assert_eq!(strikes, []),
    }
    for spared in 0..strikes.len() {
        let mut others: Vec<_> = strikes.iter().map(|strike| ours(strike.square)).collect();
        others.remove(spared);
        assert!(!can_force(position, &others, square), "{strikes:?}: {spared} in {position:?}");
    }
    strikes.len()
}

/// Follows the moves to a solution, and gives the length of each explanation.
fn follow<M: Mask>(puzzle: &Position) -> Vec<usize> {
    let (mut played, mut lengths) = (Vec::new(), Vec::new());
    loop {
        let squares = Vec::from_iter(played.iter().copied().map(theirs));
        let mut coach = Coach::<M>::narrow(&puzzle.puzzle(), &squares).unwrap();
        let Step::Found(Some(next)) = coach.next_move(&mut 1_000_000) else { return lengths };
        lengths.push(check(&puzzle.with(&played), next, coach.explain().unwrap()));
        played.push(ours(next.square));
    }
}

#[test]
fn each_strike_holds_and_none_is_spare() {
    for n in 5..=12 {
        let mut explained = 0;
        for (seed, grade) in
            (0..300).zip([Grade::Medium, Grade::Medium, Grade::Hard].iter().cycle())
        {
            let puzzle = Position::of(&made(n, *grade, seed));
            let lengths = follow::<u32>(&puzzle);
            assert_eq!(
                if n <= 8 { follow::<u8>(&puzzle) } else { follow::<u16>(&puzzle) },
                lengths
            );
            explained += lengths.iter().filter(|&&length| length > 0).count();
        }
        assert!(explained >= 200, "n = {n}: {explained}");
    }
}

#[test]
fn blocked_squares_and_the_widest_board_are_explained_too() {
    let mut explained = 0;
    for (n, seed) in (5..=12).flat_map(|n| (0..40).map(move |seed| (n, seed))) {
        let mut puzzle = Position::empty(n);
        let is_blocked = |(row, column): &Square| (row * 31 + column * 17 + seed).pow(3) % 101 < 45;
        puzzle.blocked = puzzle.squares().filter(is_blocked).collect();
        explained += follow::<u32>(&puzzle).iter().filter(|&&length| length > 0).count();
    }
    assert!(explained >= 50, "{explained}");
    let widest = follow::<u32>(&Position::of(&made(32, Grade::Medium, 1)));
    assert!(widest.iter().any(|&length| length > 0));
}

#[test]
fn budgets_do_not_change_an_explanation() {
    let position = Position::empty(8).with(&[(4, 5), (5, 7), (7, 3)]);
    let mut coach = Coach::new(&position.puzzle(), &[]).unwrap();
    assert!(matches!(coach.next_move(&mut 1000), Step::Found(Some(_))));
    let mut sliced = coach.explain().unwrap();
    let strikes: Vec<_> = sliced.clone().map(Result::unwrap).collect();
    assert!(strikes.len() > 1);
    for expected in strikes.into_iter().map(Step::Found).chain([Step::Done]) {
        assert_eq!(sliced.poll(&mut 0), Ok(Step::Paused));
        let mut steps = std::iter::repeat_with(|| sliced.poll(&mut 1).unwrap());
        assert_eq!(steps.find(|step| *step != Step::Paused), Some(expected));
    }
    assert_eq!(sliced.poll(&mut 0), Ok(Step::Done));
}

#[test]
fn only_a_finished_move_is_explained() {
    let mut coach = Coach::new(&made(8, Grade::Medium, 1), &[]).unwrap();
    assert_eq!(coach.explain().err(), Some(Error::State));
    assert_eq!(coach.next_move(&mut 1), Step::Paused);
    assert_eq!(coach.explain().err(), Some(Error::State));
    assert!(matches!(coach.next_move(&mut 1000), Step::Found(_)) && coach.explain().is_ok());
    assert!(matches!(coach.grade(&mut 1000), Step::Found(_)));
    assert_eq!(coach.explain().err(), Some(Error::State));
}

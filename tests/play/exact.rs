//! The coach that has a workspace.

use nqueens::complete::{Solver, min_words};
use nqueens::play::{Coach, ExactCoach, Grade, Move, Reason};
use nqueens::{Error, Job, Puzzle, Square, Step};

use crate::coach::check_move;
use crate::rules::{Position, theirs};
use crate::stalling::{crowded_middle, pigeonhole, position};
use crate::{GRADES, made};

fn coach(puzzle: &Puzzle<32>, played: &[Square]) -> ExactCoach<Vec<u64>> {
    let workspace = vec![u64::MAX; min_words(puzzle.n())];
    ExactCoach::new(Coach::new(puzzle, played).unwrap(), workspace).unwrap()
}

/// Whether there is a solution, if the solver can tell in this many steps.
fn is_solvable(puzzle: &Puzzle<32>, mut budget: u32) -> Option<bool> {
    let mut solver = Solver::new(&puzzle.allowed(), vec![0; min_words(32)]).unwrap();
    match solver.poll(&mut budget).unwrap() {
        Step::Paused => None,
        step => Some(step != Step::Done),
    }
}

#[test]
fn its_moves_are_right_and_end_in_a_solution() {
    for (n, seed) in (4..=12).flat_map(|n| (0..60).map(move |seed| (n, seed))) {
        let grade = if n == 4 { Grade::Easy } else { GRADES[seed % 3] };
        let mut puzzle = Position::of(&made(n, grade, seed as u64));
        puzzle.queens.truncate(seed % 7);
        let mut played: Vec<_> = (seed..seed + seed % 4).map(|at| (at % n, at * at % n)).collect();
        played.retain(|queen| !puzzle.queens.contains(queen));
        for moves in 0.. {
            let squares = Vec::from_iter(played.iter().copied().map(theirs));
            let step = coach(&puzzle.puzzle(), &squares).poll(&mut 1_000_000).unwrap();
            let Step::Found(next) = step else { panic!("{step:?} for {played:?} on {puzzle:?}") };
            let Some(Move { square, reason }) = next else { break };
            let square = (square.row as usize, square.column as usize);
            check_move(&puzzle.with(&played), square, reason);
            assert_eq!(played.contains(&square), reason.removes());
            played.retain(|&own| own != square);
            played.extend((!reason.removes()).then_some(square));
            assert!(moves < 2 * n);
        }
        assert_eq!(puzzle.queens.len() + played.len(), n);
        assert_eq!(puzzle.with(&played).solutions().len(), 1);
    }
}

#[test]
fn it_takes_few_more_steps_than_the_solver() {
    const QUICK: u32 = 50_000;
    let mut outcomes = [0; 3];
    for game in (0..250).flat_map(|seed| [crowded_middle(seed), pigeonhole(seed)]) {
        let Some(solvable) = is_solvable(&position(&game), QUICK) else { continue };
        let (puzzle, played) = &game;
        let mut budget = 2 * QUICK + 17_000 * played.len() as u32;
        match coach(puzzle, played).poll(&mut budget).unwrap() {
            Step::Found(Some(Move { square, reason })) if reason.removes() => {
                assert!(!solvable && played.contains(&square));
                outcomes[0] += 1;
            }
            Step::Found(Some(_)) if solvable => outcomes[1] += 1,
            Step::Done if is_solvable(puzzle, QUICK) == Some(false) => outcomes[2] += 1,
            other => panic!("{other:?} for {game:?}"),
        }
    }
    assert!(outcomes.iter().all(|&count| count >= 20), "{outcomes:?}");
}

#[test]
fn a_queen_that_must_go_does_not_wait_for_a_hard_puzzle() {
    let mut puzzle = Puzzle::<32>::new(32).unwrap();
    let rows = [11, 17, 12, 20, 16, 19, 18, 21, 10, 14];
    for (row, column) in rows.into_iter().zip([20, 10, 14, 19, 17, 15, 18, 11, 13, 21]) {
        puzzle.place(Square::new(row, column)).unwrap();
    }
    assert_eq!(is_solvable(&puzzle, 200_000), None);
    let (attacked, safe) = (Square::new(0, 20), Square::new(31, 2));
    for played in [&[attacked][..], &[attacked, safe]] {
        let advice = Move { square: attacked, reason: Reason::Clash };
        assert_eq!(coach(&puzzle, played).poll(&mut 60_000), Ok(Step::Found(Some(advice))));
    }
}

#[test]
fn budgets_do_not_change_its_move() {
    let mut compared = 0;
    for (puzzle, played) in (0..20).map(crowded_middle) {
        let Ok(whole @ Step::Found(_)) = coach(&puzzle, &played).poll(&mut 300_000) else {
            continue;
        };
        let mut sliced = coach(&puzzle, &played);
        assert_eq!(sliced.poll(&mut 0), Ok(Step::Paused));
        let mut steps = std::iter::repeat_with(|| sliced.poll(&mut 7).unwrap());
        assert_eq!(steps.find(|step| *step != Step::Paused), Some(whole));
        assert_eq!(sliced.poll(&mut 0), Ok(whole));
        compared += 1;
    }
    assert!(compared >= 10, "{compared}");
}

#[test]
fn a_short_workspace_is_refused() {
    let coach = Coach::new(&Puzzle::<9>::new(9).unwrap(), &[]).unwrap();
    let needed = min_words(9);
    let refusal = ExactCoach::new(coach, vec![0; needed - 1]).err();
    assert_eq!(refusal, Some(Error::Workspace { needed }));
}

//! No coach takes back a clue, even one that the player's queens repeat.

use nqueens::play::{Coach, Move};
use nqueens::{Job, Puzzle, Square};

use crate::rules::{Position, theirs};
use crate::{GRADES, made};

/// The move of each coach, and the move after trials.
fn moves(puzzle: &Puzzle<32>, played: &[Square]) -> [Option<Move>; 3] {
    let mut coach = Coach::new(puzzle, played).unwrap();
    let plain = coach.wait().unwrap().unwrap();
    let mut trials = coach.explain().unwrap().with_trials();
    trials.wait().unwrap();
    [plain, puzzle.next_move(played).unwrap(), trials.conclusion()]
}

#[test]
fn no_clue_is_removed() {
    let mut removals = 0;
    for (n, seed) in (5..=12).flat_map(|n| (0..150).map(move |seed| (n, seed))) {
        let mut position = Position::of(&made(n, GRADES[seed % 3], seed as u64));
        // With fewer clues there are other solutions, which taking a clue back could reach.
        position.queens.truncate(1 + seed % 4);
        let puzzle = position.puzzle();
        let clues = Vec::from_iter(position.queens.iter().copied().map(theirs));
        let strays = (seed..=seed + seed % 5).map(|at| theirs((at * 3 % n, at * at / 7 % n)));
        let mut played: Vec<_> = clues.iter().copied().skip(seed / 3 % 2).chain(strays).collect();
        for turn in 0.. {
            let moves = moves(&puzzle, &played);
            for next in moves.iter().flatten() {
                assert!(!clues.contains(&next.square), "{next:?} for {played:?} on\n{puzzle}");
                assert_eq!(next.reason.removes(), played.contains(&next.square));
            }
            let Some(next) = moves[seed % 3] else { break };
            played.retain(|&own| own != next.square);
            played.extend((!next.reason.removes()).then_some(next.square));
            removals += usize::from(next.reason.removes());
            assert!(turn < 2 * n);
        }
    }
    assert!(removals >= 1000, "{removals}");
}

//! Every width of mask gives the same boards, puzzles and moves, in the same steps.

use nqueens::play::{Coach, Grade, Maker};
use nqueens::{Error, Mask, Puzzle, Search, Square, Step};

use crate::GRADES;

/// Each outcome of a job, with the steps that it left of its budget.
type Log = Vec<String>;

fn note<T: std::fmt::Debug>(log: &mut Log, call: impl FnOnce(&mut u32) -> Step<T>) -> Step<T> {
    let mut budget = 1_000_000;
    let step = call(&mut budget);
    log.push(format!("{step:?}, {budget}"));
    step
}

/// Makes a puzzle, grades it, follows the moves from some stray queens, and searches it with a
/// clue less.
fn game<const N: usize, M: Mask + TryFrom<u64>>(n: usize, grade: Grade, seed: u64) -> Log {
    let mut log = Log::new();
    let mut maker = Maker::<N, M>::narrow(n, grade, seed).unwrap();
    let Step::Found(puzzle) = note(&mut log, |budget| maker.step(budget)) else { return log };

    let stray = |at: u64| Square::new((at * 3 % n as u64) as u32, (at * at % n as u64) as u32);
    let mut played: Vec<_> = (seed..seed + seed % 4).map(stray).collect();
    for puzzle in [&puzzle, &Puzzle::new(n).unwrap()] {
        let _ = note(&mut log, |budget| Coach::<M>::narrow(puzzle, &[]).unwrap().grade(budget));
        while let Step::Found(Some(next)) =
            note(&mut log, |budget| Coach::<M>::narrow(puzzle, &played).unwrap().next_move(budget))
        {
            played.retain(|&own| own != next.square);
            played.extend((!next.reason.removes()).then_some(next.square));
        }
        played = (seed..seed + seed % 3).map(stray).collect();
    }

    let mut allowed = puzzle.allowed();
    for row in [seed as usize % n, seed as usize / 2 % n, 0] {
        allowed[row] = (1 << n) - 1;
    }
    let allowed: Vec<_> = allowed.iter().map(|&mask| M::try_from(mask).ok().unwrap()).collect();
    let mut search = Search::<N, M>::narrow(&allowed).unwrap();
    for slice in (0..40).cycle() {
        let mut budget = slice;
        let step = search.step(&mut budget);
        log.push(format!("{step:?}, {budget}, {:?}", Vec::from_iter(search.partial())));
        if step == Step::Done {
            break;
        }
    }
    log
}

#[test]
fn a_seed_gives_the_same_game_at_every_width() {
    for (n, grade) in (1..=16).flat_map(|n| GRADES.map(|grade| (n, grade))) {
        for seed in 0..if n <= 8 { 100 } else { 10 } {
            assert_eq!(game::<16, u16>(n, grade, seed), game::<16, u32>(n, grade, seed));
            if n <= 8 {
                assert_eq!(game::<8, u8>(n, grade, seed), game::<8, u32>(n, grade, seed));
            }
        }
    }
}

#[test]
fn every_width_lists_the_empty_boards() {
    for n in 1..=8 {
        let expected = || Search::<8>::new(n).unwrap();
        assert!(Search::<8, u8>::narrow(&[u8::MAX; 8][..n]).unwrap().eq(expected()));
        assert!(Search::<8, u16>::narrow(&[u16::MAX; 8][..n]).unwrap().eq(expected()));
    }
    let widest = Search::<16, u16>::narrow(&[u16::MAX; 16]).unwrap();
    assert!(widest.take(500).eq(Search::<16>::new(16).unwrap().take(500)));
}

#[test]
fn a_board_past_the_width_is_refused() {
    let refusal = Some(Error::Size { n: 9, max: 8 });
    assert_eq!(Search::<8, u8>::narrow(&[0; 9]).err(), refusal);
    assert_eq!(Maker::<8, u8>::narrow(9, Grade::Easy, 0).err(), refusal);
    assert_eq!(Coach::<u8>::narrow(&Puzzle::<9>::new(9).unwrap(), &[]).err(), refusal);
}

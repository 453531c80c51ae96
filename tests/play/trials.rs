//! Strikes by trial, checked on lists of squares with no help from the library.

use nqueens::play::{Coach, Grade, Line, Move, Reason, Trial, catalogue};
use nqueens::{Job, Mask, Step};

use crate::rules::{Position, Square, alone_in_column, alone_in_row, ours, safe_from, theirs};
use crate::{GRADES, made};

/// The squares that are open, with those of the queens, and which of them hold a queen.
#[derive(Clone)]
struct Pencil {
    n: usize,
    open: Vec<Square>,
    queens: Vec<Square>,
}

impl Pencil {
    fn of(position: &Position) -> Self {
        Self { n: position.n, open: position.open(), queens: position.queens.clone() }
    }

    fn with(&self, queen: Square) -> Self {
        assert!(self.open.contains(&queen) && !self.queens.contains(&queen));
        let queens = [&self.queens[..], &[queen]].concat();
        Self { n: self.n, open: safe_from(queen, &self.open), queens }
    }

    fn free(&self) -> impl Iterator<Item = Square> {
        self.open.iter().copied().filter(|square| !self.queens.contains(square))
    }

    fn forced(&self) -> impl Iterator<Item = Square> {
        self.free().filter(|&own| alone_in_row(own, &self.open) || alone_in_column(own, &self.open))
    }

    fn is_empty(&self, line: Line) -> bool {
        self.open.iter().all(|&(row, column)| {
            line != Line::Row(row as u32) && line != Line::Column(column as u32)
        })
    }

    /// Whether at most this many forced queens, in any order, leave some line empty.
    fn dies_within(&self, length: usize) -> bool {
        let mut lines = (0..self.n as u32).flat_map(|line| [Line::Row(line), Line::Column(line)]);
        lines.any(|line| self.is_empty(line))
            || length > 0 && self.forced().any(|queen| self.with(queen).dies_within(length - 1))
    }

    /// What is left once all that can be is struck, of `squares` and by chains of this length.
    fn struck(&self, squares: &[Square], length: usize) -> Self {
        let mut left = self.clone();
        loop {
            let fails = |own: &Square| squares.contains(own) && left.with(*own).dies_within(length);
            let failing: Vec<_> = left.free().filter(fails).collect();
            if failing.is_empty() {
                return left;
            }
            left.open.retain(|square| !failing.contains(square));
        }
    }

    /// Checks that a trial's chain is true, and that its square has no shorter one.
    fn check(&self, trial: &Trial) {
        let start = self.with(ours(trial.strike.square));
        let end = trial.forced.iter().fold(start.clone(), |before, &queen| {
            assert!(before.forced().any(|forced| forced == ours(queen)), "{trial:?}");
            before.with(ours(queen))
        });
        assert!(end.is_empty(trial.strike.empties), "{trial:?}");
        assert!(trial.forced.is_empty() || !start.dies_within(trial.forced.len() - 1), "{trial:?}");
    }
}

/// The coach's move, the trials, and the move that they conclude.
type Lesson = (Move, Vec<Trial>, Move);

fn lesson_at<M: Mask>(puzzle: &Position, played: &[Square]) -> Option<Lesson> {
    let played = Vec::from_iter(played.iter().copied().map(theirs));
    let mut coach = Coach::<M>::narrow(&puzzle.puzzle(), &played).unwrap();
    let advice = coach.wait().unwrap().flatten();
    let mut trials = coach.explain().unwrap().with_trials();
    let told: Vec<_> = trials.by_ref().map(Result::unwrap).collect();
    let Some(advice) = advice else {
        assert!(told.is_empty() && trials.conclusion().is_none());
        return None;
    };
    if !matches!(advice.reason, Reason::Search | Reason::DeadEnd) {
        let plain = |strike: Result<_, _>| Trial { strike: strike.unwrap(), forced: [].into() };
        assert_eq!(told, Vec::from_iter(coach.explain().unwrap().map(plain)));
    }
    Some((advice, told, trials.conclusion().unwrap()))
}

/// The lesson, which must be the same with the narrowest mask that fits.
fn lesson(puzzle: &Position, played: &[Square]) -> Option<Lesson> {
    let wide = lesson_at::<u32>(puzzle, played);
    match puzzle.n {
        ..=8 => assert_eq!(lesson_at::<u8>(puzzle, played), wide),
        9..=16 => assert_eq!(lesson_at::<u16>(puzzle, played), wide),
        _ => {}
    }
    wide
}

fn longest(trials: &[Trial]) -> usize {
    trials.iter().map(|trial| trial.forced.len()).max().unwrap_or(0)
}

fn check_placing(position: &Position, (advice, trials, next): &Lesson) {
    let (start, queen) = (Pencil::of(position), ours(next.square));
    assert!(!position.with(&[queen]).solutions().is_empty(), "{next:?} in {position:?}");
    let mut left = start.clone();
    for trial in trials {
        left.check(trial);
        left.open.retain(|&square| square != ours(trial.strike.square));
    }
    let forces_some = |length| start.struck(&start.open, length).forced().next().is_some();
    match next.reason {
        Reason::Row | Reason::StruckRow => assert!(alone_in_row(queen, &left.open)),
        Reason::Column | Reason::StruckColumn => assert!(alone_in_column(queen, &left.open)),
        _ => assert!(trials.is_empty() && !forces_some(Trial::MAX_FORCED), "{position:?}"),
    }
    if advice.reason != Reason::Search || trials.is_empty() {
        return assert_eq!(next, advice);
    }
    assert!(!forces_some(longest(trials) - 1), "shorter chains do in {position:?}");
    for spared in 0..trials.len() {
        let mut others: Vec<_> = trials.iter().map(|trial| ours(trial.strike.square)).collect();
        others.remove(spared);
        let open = start.struck(&others, longest(trials)).open;
        let is_alone =
            if next.reason == Reason::StruckRow { alone_in_row } else { alone_in_column };
        assert!(!is_alone(queen, &open), "strike {spared} is spare in {position:?}");
    }
}

/// Checks each move to a solution. Gives the longest chain, unless a move had no reason.
fn follow(puzzle: &Position) -> Option<usize> {
    let (mut played, mut most) = (Vec::new(), Some(0));
    while let Some(lesson) = lesson(puzzle, &played) {
        check_placing(&puzzle.with(&played), &lesson);
        let (_, trials, next) = lesson;
        most =
            most.filter(|_| next.reason != Reason::Search).map(|most| longest(&trials).max(most));
        played.push(ours(next.square));
    }
    assert_eq!(puzzle.queens.len() + played.len(), puzzle.n);
    most
}

#[test]
fn every_move_of_every_hard_8x8_puzzle_has_a_reason() {
    let puzzles = catalogue::<8>(8, Grade::Hard).unwrap();
    let chains: Vec<_> = puzzles.map(|puzzle| follow(&Position::of(&puzzle))).collect();
    let with_longest = |length| chains.iter().filter(|&&own| own == Some(length)).count();
    assert_eq!((chains.len(), with_longest(1), with_longest(2)), (628, 564, 64));
}

#[test]
fn seeded_puzzles_get_true_chains_wherever_there_are_any() {
    for n in 5..=12 {
        let follow = |grade, seed| follow(&Position::of(&made(n, grade, seed)));
        let finished = (0..100).filter_map(|seed| follow(Grade::Hard, seed)).count();
        println!("n = {n}: trials finish {finished} of 100 hard puzzles");
        assert!(finished >= 80, "n = {n}: {finished}");
        assert!((0..10).all(|seed| follow(Grade::Medium, seed) == Some(0)));
    }
}

#[test]
fn blocked_squares_and_several_solutions_get_them_too() {
    let mut by_trial = 0;
    for (n, seed) in (5..=9).flat_map(|n| (0..60).map(move |seed| (n, seed))) {
        let mut puzzle = Position::empty(n);
        let is_blocked = |(row, column): &Square| (row * 31 + column * 17 + seed).pow(3) % 101 < 35;
        puzzle.blocked = puzzle.squares().filter(is_blocked).collect();
        if !puzzle.solutions().is_empty() {
            by_trial += usize::from(follow(&puzzle) > Some(0));
        }
    }
    assert!(by_trial >= 10, "{by_trial}");
    assert_eq!(follow(&Position::empty(8)), None);
}

#[test]
fn the_widest_board_gets_true_chains() {
    let puzzle = Position::of(&made(32, Grade::Hard, 1));
    let (mut played, mut chains) = (Vec::new(), 0);
    while let Some((_, trials, next)) = lesson(&puzzle, &played) {
        let mut left = Pencil::of(&puzzle.with(&played));
        for trial in &trials {
            left.check(trial);
            left.open.retain(|&square| square != ours(trial.strike.square));
        }
        assert!(next.reason == Reason::Search || left.forced().any(|own| own == ours(next.square)));
        chains += longest(&trials);
        played.push(ours(next.square));
    }
    assert!(chains > 0);
}

#[test]
fn a_wrong_queen_gets_a_chain_just_where_one_is_its_fault() {
    let mut outcomes = [0; 3];
    for (n, seed) in (5..=12).flat_map(|n| (0..150).map(move |seed| (n, seed))) {
        let puzzle = Position::of(&made(n, GRADES[seed % 3], seed as u64));
        let mut played = Vec::new();
        for turn in 0..=seed / 3 % 3 {
            let free: Vec<_> = Pencil::of(&puzzle.with(&played)).free().collect();
            played.extend(free.get((seed + turn) * 7 % free.len().max(1)));
        }
        let Some((advice, trials, next)) = lesson(&puzzle, &played) else { continue };
        if advice.reason != Reason::DeadEnd {
            continue;
        }
        let queen = ours(next.square);
        let others = Pencil::of(&puzzle.with(&played).without(queen));
        let shortest = (0..=Trial::MAX_FORCED).find(|&most| others.with(queen).dies_within(most));
        let own = shortest.filter(|&length| !others.dies_within(length));
        assert_eq!((next, trials.len()), (advice, own.iter().count()), "{played:?} on {puzzle:?}");
        for trial in &trials {
            assert_eq!(trial.strike.square, next.square);
            others.check(trial);
        }
        outcomes[usize::from(shortest.is_some()) + trials.len()] += 1;
    }
    println!("no chain, not its own, its own: {outcomes:?}");
    assert!(outcomes.iter().all(|&count| count >= 10), "{outcomes:?}");
}

#[test]
fn budgets_do_not_change_the_trials() {
    let puzzle = made(10, Grade::Hard, 1);
    let (_, _, right) = lesson(&Position::of(&puzzle), &[]).unwrap();
    let free: Vec<_> = Pencil::of(&Position::of(&puzzle)).free().map(theirs).collect();
    let wrong = free.iter().filter(|own| own.row == right.square.row && **own != right.square);
    let mut told = 0;
    for played in wrong.map(|&queen| vec![queen]).chain([vec![]]) {
        let mut coach = Coach::new(&puzzle, &played).unwrap();
        coach.wait().unwrap();
        let mut sliced = coach.explain().unwrap().with_trials();
        assert_eq!(sliced.poll(&mut 0), Ok(Step::Paused));
        let trials: Vec<_> = sliced.clone().map(Result::unwrap).collect();
        told += trials.len();
        for expected in trials.into_iter().map(Step::Found).chain([Step::Done]) {
            let mut steps = std::iter::repeat_with(|| sliced.poll(&mut 1).unwrap());
            assert_eq!(steps.find(|step| *step != Step::Paused), Some(expected));
        }
        assert_eq!(sliced.poll(&mut 0), Ok(Step::Done));
    }
    assert!(told > 1);
}

//! `--puzzle` on `check` and `hint`, and the clues that no hint may take back.

use crate::run::{Run, command, feed, run, run_command};

/// Two puzzles whose solutions are `1 3 0 2` and `2 0 3 1`.
const TWO: &str = ".Q..\n....\n....\n....\n\n.#..\n....\n....\n....\n";
const ONE: &str = ".Q..\n....\n....\n....\n";

/// Runs a command on these attempts, with the puzzles in a file.
fn attempt(arguments: &str, attempts: &str, puzzles: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, puzzles).unwrap();
    let mut command = command(arguments);
    command.arg("--puzzle").arg(file.path());
    run_command(command, attempts)
}

/// The report of a check that must have failed.
#[track_caller]
fn failed(answers: &str, puzzles: &str) -> String {
    let checked = attempt("check -", answers, puzzles);
    assert!(checked.status == 1 && checked.err.is_empty(), "{checked:?}");
    checked.out
}

#[test]
fn a_key_passes_and_an_unrelated_solution_does_not() {
    for size in ["8", "5 --difficulty hard", "12 --difficulty medium"] {
        let puzzles = run(&format!("puzzle {size} --seed 1 --limit 6")).answer();
        let key = feed("find - --each --format columns", &puzzles).answer();
        assert_eq!(
            attempt("check -", &key, &puzzles).answer(),
            "all 6 boards solve their puzzles\n"
        );
        let copied = format!("{}\n", key.lines().next().unwrap()).repeat(6);
        assert!(failed(&copied, &puzzles).ends_with("\n5 of 6 boards failed\n"));
    }
    assert_eq!(attempt("check -", "1 3 0 2", ONE).answer(), "the board solves its puzzle\n");
    let counted_from_1 = attempt("check - --input columns1", "2 4 1 3\n3 1 4 2\n", TWO);
    assert_eq!(counted_from_1.answer(), "all 2 boards solve their puzzles\n");
}

#[test]
fn check_names_each_fault_and_goes_on() {
    assert_eq!(
        failed("2 0 3 1\n1 3 0 2\n", TWO),
        "board 1 does not solve its puzzle:\n  the clue on b4 (row 0, column 1) is missing\n\
         board 2 does not solve its puzzle:\n  \
         the queen on b4 (row 0, column 1) stands on a blocked square\n2 of 2 boards failed\n"
    );
    assert_eq!(
        failed("0 2 4 1 3\n1 3 0 2\n1 3 0 -1\n", ONE),
        "board 1 does not solve its puzzle:\n  it is 5×5, but the puzzle is 4×4\n\
         board 3 does not solve its puzzle:\n  row 3 has no queen\n2 of 3 boards failed\n"
    );
    let gap = failed("no solution\n2 0 3 1\n", TWO);
    assert!(gap.starts_with("board 1 is missing") && gap.ends_with("\n1 of 2 boards failed\n"));
    let picture = attempt("check - --format svg", "2 0 3 1", ONE);
    assert!(picture.status == 1 && picture.out.contains("</svg>"), "{picture:?}");
    assert_eq!(picture.err, "board 1: the clue on b4 (row 0, column 1) is missing\n");
}

#[test]
fn another_number_of_boards_is_never_a_pass() {
    assert_eq!(failed("1 3 0 2\n", TWO), "there is 1 board for 2 puzzles\n");
    assert!(failed("[]", ONE).starts_with("board 1 is missing"));
    attempt("hint - --next", "[]", ONE).fails(2, "there is no board for the puzzle");
    let three = "1 3 0 2\n2 0 3 1\n2 0 3 1\n";
    assert!(
        failed(three, TWO).ends_with("there are 3 boards for 2 puzzles\n1 of 3 boards failed\n")
    );
    let picture = attempt("check - --format svg", "1 3 0 2", TWO);
    assert_eq!((picture.status, &*picture.err), (1, "there is 1 board for 2 puzzles\n"));
    attempt("hint - --next", "1 3 0 2", TWO).fails(2, "there is 1 board for 2 puzzles");
    attempt("hint -", three, TWO).fails(2, "board 3: there are only 2 puzzles");
}

#[test]
fn puzzles_that_cannot_be_had_are_refused() {
    for name in ["check", "hint"] {
        attempt(&format!("{name} 4"), "", "[]").fails(2, "holds no puzzle");
        attempt(&format!("{name} 4"), "", "1 3 0 2\nno solution\n").fails(2, "puzzle 2 is missing");
        run(&format!("{name} 4 --puzzle 5")).fails(2, "\"5\" is not a readable file");
        feed(&format!("{name} - --puzzle -"), ONE).fails(2, "cannot both be standard input");
    }
    attempt("hint 5", "", ONE).fails(2, "it is 5×5, but the puzzle is 4×4");
}

#[test]
fn hint_takes_the_other_queens_as_the_players() {
    let next = |attempts, puzzles| attempt("hint - --next", attempts, puzzles).answer();
    assert_eq!(next("1 -1 -1 1", ONE), "remove b1: the queen on b4 attacks it\n");
    // A clue that the attempt has dropped still stands, and the attempt's crosses do not.
    assert_eq!(next("2 -1 -1 -1", ONE), "remove c4: the queen on b4 attacks it\n");
    assert!(next(".Q..\n...#\n....\n....\n", ONE).starts_with("place d3: "));
    assert_eq!(
        next("1 3 0 2\n1 -1 -1 -1\n", TWO),
        "solved: the board is a solution\nremove b4: its square is blocked\n"
    );
    assert_eq!(
        feed("hint 4 --queen d3 --puzzle -", ONE).answer(),
        run("hint 4 --queen b4 --queen d3").answer()
    );
    feed("hint 4 --next --puzzle -", "0 -1 -1 -1").fails(1, "cannot be finished");
}

#[test]
fn hint_goes_on_after_a_board_with_no_solution() {
    let (attempts, puzzles) = ("0 -1 -1 -1\n1 3 0 -1\n", "0 -1 -1 -1\n1 -1 -1 -1\n");
    for (options, expected) in [
        ("--next", "no solution\nplace c1: it is the only open square in its row\n"),
        ("--next --explain", "no solution\n\nplace c1: it is the only open square in its row\n"),
        ("--format json", "[null,\n [\".Q..\",\"...Q\",\"Q...\",\"..+.\"]]\n"),
    ] {
        let hinted = attempt(&format!("hint - {options}"), attempts, puzzles);
        assert_eq!((hinted.status, &*hinted.out), (1, expected));
        assert!(hinted.err.starts_with("board 1: no solution"), "{hinted:?}");
    }
}

#[test]
fn no_clue_is_removed() {
    let mut removals = 0;
    for seed in 0..60_usize {
        let puzzle = run(&format!("puzzle 8 --seed {seed} --format algebraic")).answer();
        let clues: Vec<_> = puzzle.lines().last().unwrap().split(' ').collect();
        let stray = |at: usize| format!("{}{}", &"abcdefgh"[at % 8..][..1], at * at / 5 % 8 + 1);
        let repeated = clues.iter().skip(seed % 2).map(|&clue| clue.into());
        let played: Vec<String> = repeated.chain((seed..=seed + seed % 3).map(stray)).collect();
        let queens: String = played.iter().map(|square| format!(" --queen {square}")).collect();
        for line in [
            feed(&format!("hint - --next{queens}"), &puzzle).answer(),
            attempt("hint - --next --size 8", &played.join(" "), &puzzle).answer(),
        ] {
            let square = line.split([' ', ':']).nth(1).unwrap();
            assert!(!clues.contains(&square), "{line} for {played:?} on {clues:?}");
            removals += usize::from(line.starts_with("remove"));
        }
    }
    assert!(removals >= 100, "{removals}");
}

#[test]
fn a_blocked_square_does_not_cost_a_clue() {
    for square in ["b4", "d3"] {
        feed(&format!("hint - --next --block {square}"), ONE).fails(1, "cannot be finished");
    }
    // This file has no solution by itself, so it is a saved game.
    assert!(feed("hint - --next --block b4", "0 -1 -1 -1").answer().starts_with("remove a4: "));
}

//! What each command prints, and how it ends.

use crate::common::{oracle, published};
use crate::run::{boards, feed, lines, run};

const NAUCK: &str = "8 --queen b4 --queen d5";

#[test]
fn solve_gives_the_oracles_boards_in_order() {
    for n in 1..=9 {
        let expected: Vec<_> = oracle::solutions(n).iter().map(|b| oracle::rows(b)).collect();
        let json = run(&format!("solve {n} --format json")).answer();
        assert_eq!(serde_json::from_str::<Vec<Vec<String>>>(&json).unwrap(), expected);
        let grids: Vec<_> = expected.iter().map(|rows| rows.join("\n") + "\n").collect();
        assert_eq!(run(&format!("solve {n}")).answer(), grids.join("\n"));
    }
    assert_eq!(run("solve 2 --format json").answer(), "[]\n");
}

#[test]
fn solve_starts_with_the_published_first_board() {
    for (first, n) in published::FIRST_BOARDS.iter().zip(4..) {
        let printed = run(&format!("solve {n} --limit 1 --format columns")).answer();
        assert_eq!(printed, format!("{first}\n"));
    }
    assert_eq!(run("solve 8 --limit 0 --format json").answer(), "[]\n");
}

#[test]
fn the_line_formats() {
    let first = |format| run(&format!("solve 4 --limit 1 --format {format}")).answer();
    assert_eq!(first("algebraic"), "b4 d3 a2 c1\n");
    assert_eq!(first("fen"), "1Q2/3Q/Q3/2Q1 w - - 0 1\n");
    let wide = run("find 703 --queen aaa703 --queen z702 --queen az1 --format algebraic").answer();
    assert!(wide.starts_with("aaa703 z702 ") && wide.ends_with(" az1\n"));
    let columns = &boards(&feed("find - --format columns", wide).answer())[0];
    assert_eq!([columns[0], columns[1], columns[702]], [702, 25, 51]);
}

#[test]
fn fundamental_solutions() {
    for n in 1..=9 {
        let printed = run(&format!("solve {n} --fundamental --format columns")).answer();
        assert_eq!(printed.lines().count() as u64, published::FUNDAMENTAL[n]);
    }
    run("solve 8 --fundamental --block a1").fails(2, "--fundamental needs an empty board");
}

#[test]
fn naucks_puzzle() {
    let solutions = run(&format!("solve {NAUCK} --format columns")).answer();
    assert_eq!(solutions, "4 0 7 3 1 6 2 5\n4 6 0 3 1 7 5 2\n");
    assert_eq!(run("solve 8 --queen 4,1 --queen 3,3 --format columns").answer(), solutions);
    let found = run(&format!("find {NAUCK} --block a7 --format columns")).answer();
    assert_eq!(found, "4 6 0 3 1 7 5 2\n");
}

/// Solutions are so rare here that the plain search keeps handing over to the exact solver.
#[test]
fn a_sparse_puzzle_keeps_its_order_and_loses_no_board() {
    let known = &boards(&run("find 32 --seed 1 --format columns").answer())[0];
    let queens = |rows: std::ops::Range<usize>| -> String {
        rows.map(|row| format!(" --queen {row},{}", known[row])).collect()
    };
    // Upside down, the queens stand in the first rows, and the library's search is quick.
    let mut flipped = nqueens::Puzzle::<32>::new(32).unwrap();
    (15..32).for_each(|row| {
        flipped.place(nqueens::Square::new(31 - row, known[row as usize])).unwrap()
    });
    let search = nqueens::Search::<32>::masked(&flipped.allowed_u32().unwrap()).unwrap();
    let mut expected: Vec<Vec<u8>> =
        search.map(|board| board.columns().iter().rev().copied().collect()).collect();
    expected.sort();
    assert_eq!(
        run(&format!("solve 32 --format columns {}", queens(15..32))).answer(),
        lines(&expected)
    );

    let first = run(&format!("solve 32 --limit 200 --format columns {}", queens(28..32))).answer();
    let first = boards(&first);
    assert!(first.len() == 200 && first.is_sorted_by(|a, b| a < b));
    assert!(first.iter().all(|board| oracle::is_solution(board) && board[28..] == known[28..]));
}

#[test]
fn pruning_loses_no_board_of_an_empty_board() {
    let expected = nqueens::Search::<32>::new(22).unwrap().take(300);
    let expected: Vec<_> = expected.map(|board| board.columns().to_vec()).collect();
    assert_eq!(run("solve 22 --limit 300 --format columns").answer(), lines(&expected));
}

#[test]
fn a_last_row_with_no_square_is_seen_at_once() {
    let puzzle = format!("{}{}", format!("{}\n", ".".repeat(30)).repeat(29), "#".repeat(30));
    assert_eq!(feed("solve - --format json", puzzle).answer(), "[]\n");
}

#[test]
fn solve_takes_puzzles_to_64_rows() {
    let mut found = boards(&run("solve 64 --queen 63,5 --limit 20 --format columns").answer());
    assert!(found.iter().all(|board| oracle::is_solution(board) && board[63] == 5));
    found.sort();
    found.dedup();
    assert_eq!(found.len(), 20);
}

#[test]
fn find_gives_a_solution_at_every_kind_of_size() {
    for n in [1, 4, 8, 9, 32, 64, 65, 1000] {
        for options in ["", "--seed 3", "--queen 0,0 --block 1,2", "--seed 3 --queen 0,0"] {
            if n < 8 && options.contains("queen") {
                continue;
            }
            let found = boards(&run(&format!("find {n} {options} --format columns")).answer());
            assert!(found.len() == 1 && found[0].len() == n && oracle::is_solution(&found[0]));
            assert!(!options.contains("queen") || found[0][0] == 0);
            assert!(!options.contains("block") || found[0][1] != 2);
        }
    }
    let seeded = |seed| run(&format!("find 50 --seed {seed}")).answer();
    assert!(seeded(1) == seeded(1) && seeded(1) != seeded(2));
}

#[test]
fn large_boards_stream_from_find_to_check() {
    for format in ["columns", "algebraic", "fen"] {
        let board = run(&format!("find 100000 --seed 1 --format {format}")).answer();
        assert_eq!(feed("check -", board).answer(), "the board is a solution\n");
    }
}

#[test]
fn a_large_board_with_few_open_rows_is_decided() {
    let known = boards(&run("find 3000 --seed 2 --format columns").answer()).remove(0);
    let entry = |(row, column): (usize, &u32)| if row % 300 == 0 { -1 } else { i64::from(*column) };
    let puzzle = format!("{:?}", known.iter().enumerate().map(entry).collect::<Vec<_>>());
    let found = boards(&feed("find - --format columns", &puzzle).answer()).remove(0);
    assert!(oracle::is_solution(&found) && (0..3000).all(|r| r % 300 == 0 || found[r] == known[r]));
    let blocks: String = known.iter().step_by(300).map(|c| format!(" --block 0,{c}")).collect();
    feed(&format!("find - --format columns {blocks}"), &puzzle).fails(1, "cannot be finished");
}

#[test]
fn no_solution_is_status_1_for_find_and_hint_and_an_answer_for_solve() {
    let clash = "the queens on h8 (row 0, column 7) and a1 (row 7, column 0) share a diagonal";
    for command in ["find", "hint", "find --seed 1 --format json"] {
        run(&format!("{command} 3")).fails(1, "3 queens do not fit");
        run(&format!("{command} 4 --queen a1")).fails(1, "cannot be finished");
        run(&format!("{command} 8 --queen a1 --queen h8")).fails(1, clash);
        run(&format!("{command} 8 --queen a1 --block a1")).fails(1, "stands on a blocked square");
    }
    let solve = run("solve 8 --queen a1 --queen h8 --format json");
    assert!(solve.status == 0 && solve.out == "[]\n" && solve.err.contains(clash));
}

#[test]
fn hints_are_the_squares_of_the_oracles_solutions_and_read_back() {
    let open = |row, column| (row != 2 || column == 5) && (row, column) != (0, 2);
    let mut rows = vec![vec!['.'; 8]; 8];
    for board in oracle::solutions_where(8, &open) {
        board.iter().enumerate().for_each(|(row, &column)| rows[row][usize::from(column)] = '+');
    }
    (rows[2][5], rows[0][2]) = ('Q', '#');
    let expected: String = rows.iter().map(|row| String::from_iter(row) + "\n").collect();
    for format in ["grid", "json"] {
        let hints = run(&format!("hint 8 --queen f6 --block c8 --format {format}")).answer();
        assert_eq!(feed("hint -", hints).answer(), expected);
    }
    let all = run("hint 8").answer();
    assert_eq!(all, "++++++++\n".repeat(8));
    assert_eq!(feed("hint -", &all).answer(), all);
}

#[test]
fn check_names_each_fault_of_each_board() {
    let run = feed("check - --block c1", "2 0 3 1\n1 3 0 2\n0 0 3 1\n\n.Q.Q\n....\nQ...\n....\n");
    let expected = "\
board 2 is not a solution:
  the queen on c1 (row 3, column 2) stands on a blocked square
board 3 is not a solution:
  the queens on a4 (row 0, column 0) and a3 (row 1, column 0) share a column
board 4 is not a solution:
  the queens on b4 (row 0, column 1) and d4 (row 0, column 3) share a row
  rows 1, 3 have no queen
3 of 4 boards failed
";
    assert_eq!((run.status, run.out.as_str()), (1, expected));
}

#[test]
fn check_counts_the_faults_that_it_does_not_name() {
    let run = feed("check -", format!("{:?}", (0..50_000).collect::<Vec<_>>()));
    assert!(run.status == 1 && run.out.ends_with("  and 49989 more\n"), "{run:?}");
}

#[test]
fn bad_usage_is_status_2_with_the_cause() {
    let cases = [
        ("solve 0", "from 1 to 32"),
        ("solve -4", "not -4"),
        ("solve 33", "from 1 to 32"),
        ("solve 65 --queen a1", "from 1 to 64"),
        ("solve 99999999999999999999999", "from 1 to 32"),
        ("solve eight", "\"eight\" is neither a size nor a readable file"),
        ("solve 8.5", "neither a size"),
        ("solve 8 --size 9", "--size says 9"),
        ("solve 8 --queen i1", "i1 is off the 8×8 board"),
        ("solve 8 --block 0,8", "row 0, column 8 is off the 8×8 board"),
        ("solve 8 --queen b4,d5", "expected one square"),
        ("solve 8 --limit -1", "--limit"),
        ("solve 8 --time-limit 0", "above 0"),
        ("solve 8 --time-limit nan", "above 0"),
        ("solve 8 --format xml", "possible values"),
        ("hint 65", "from 1 to 64 for hint"),
        ("check 0", "from 1 to 100000000"),
        ("check - --size 100000001", "from 1 to 100000000"),
        ("find 1001", "--format columns"),
        ("find 1001 --format svg", "--format columns"),
        ("find 4294967296 --format columns", "from 1 to 4294967295"),
        ("find 100000001 --format columns --seed 1", "from 1 to 100000000"),
        ("find 100000001 --format columns --queen a1", "from 1 to 100000000"),
        ("find 100000001 --format columns --block a1", "from 1 to 100000000"),
        ("", "Usage"),
    ];
    cases.into_iter().for_each(|(arguments, message)| run(arguments).fails(2, message));
}

#[test]
fn help_shows_examples() {
    for command in ["", "solve", "find", "hint", "check"] {
        assert!(run(&format!("{command} --help")).answer().contains("Examples:\n  "));
    }
}

//! `count`, without checkpoints.

use nqueens::count::Kernel;
use serde_json::Value;

use crate::common::oracle;
use crate::common::published::{FUNDAMENTAL, TOTAL};
use crate::run::{feed, run};

pub fn json(arguments: &str) -> Value {
    serde_json::from_str(&run(&format!("{arguments} --json")).answer()).unwrap()
}

#[test]
fn counts_are_the_published_ones() {
    for n in 1..=14 {
        assert_eq!(run(&format!("count {n}")).answer(), format!("{}\n", TOTAL[n]));
        let classes = run(&format!("count {n} --fundamental --threads 3")).answer();
        assert_eq!(classes, format!("{}\n", FUNDAMENTAL[n]));
    }
}

#[test]
fn each_kernel_counts_or_is_refused_by_name() {
    for kernel in &Kernel::ALL[1..] {
        let arguments = format!("count 14 --threads 3 --kernel {}", kernel.name());
        if !kernel.is_available() {
            run(&arguments).fails(2, &format!("cannot run the {} kernel", kernel.name()));
            continue;
        }
        let report = json(&arguments);
        assert_eq!(report["count"], TOTAL[14].to_string());
        assert_eq!((&report["n"], &report["threads"]), (&14.into(), &3.into()));
        assert_eq!(report["kernel"], kernel.name());
        assert!(report["seconds"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn more_threads_than_units_do_no_harm() {
    assert_eq!(run("count 13 --threads 4096").answer(), format!("{}\n", TOTAL[13]));
}

#[test]
fn puzzles_agree_with_the_oracle() {
    assert_eq!(run("count 8 --queen b4 --queen d5").answer(), "2\n");
    for period in [3, 5, 7, 50] {
        let open = |row: usize, column: usize| !(row * row + 2 * column).is_multiple_of(period);
        let line = |row| (0..9).map(move |column| if open(row, column) { '.' } else { '#' });
        let grid: String = (0..9).flat_map(|row| line(row).chain(['\n'])).collect();
        let expected = oracle::solutions_where(9, &open).len();
        assert_eq!(feed("count -", grid).answer(), format!("{expected}\n"));
    }
}

#[test]
fn an_open_puzzle_takes_the_join_and_a_sparse_one_the_solver() {
    let (with, without) = (json("count 15 --queen a1"), json("count 15 --block a1"));
    let count = |report: &Value| report["count"].as_str().unwrap().parse::<u64>().unwrap();
    assert_eq!(count(&with) + count(&without), TOTAL[15]);
    assert!(without["kernel"].is_string());

    for n in [28, 40] {
        let board = run(&format!("find {n} --format columns")).answer();
        let queens = board.split(' ').take(n - 10).enumerate();
        let queens: String = queens.map(|(row, at)| format!(" --queen {row},{at}")).collect();
        let report = json(&format!("count {n}{queens}"));
        let solutions = run(&format!("solve {n}{queens} --format columns")).answer();
        assert_eq!(count(&report), solutions.lines().count() as u64);
        assert!(report["kernel"].is_null());
    }
}

#[test]
fn the_solver_shares_a_sparse_puzzle_among_threads() {
    let square =
        |row: usize, column: usize| match (row * row * 7 + column * column * 3 + row * column) % 11
        {
            0..4 => '#',
            _ => '.',
        };
    let line = |row| (0..18).map(move |column| square(row, column));
    let grid: String = (0..18).flat_map(|row| line(row).chain(['\n'])).collect();
    let solutions = feed("solve - --format columns", &grid).answer().lines().count();
    for threads in [1, 2, 50] {
        let report = feed(&format!("count - --json --threads {threads}"), &grid).answer();
        let report: Value = serde_json::from_str(&report).unwrap();
        assert!(report["kernel"].is_null() && report["threads"] == threads, "{report}");
        assert_eq!(report["count"], solutions.to_string());
    }
}

#[test]
fn clashing_queens_count_zero_and_are_named() {
    let clash = run("count 8 --queen a1 --queen h8");
    assert_eq!((clash.status, clash.out.as_str()), (0, "0\n"));
    assert!(clash.err.contains("a1") && clash.err.contains("h8"), "{clash:?}");
}

#[test]
fn each_puzzle_of_a_file_gets_its_own_line() {
    let (mut file, mut expected) = (String::new(), String::new());
    for (n, period) in [(9, 3), (4, 50), (9, 50), (7, 5), (8, 2), (9, 7)] {
        let open = |row: usize, column: usize| !(row * row + 2 * column).is_multiple_of(period);
        let line = |row| (0..n).map(move |column| if open(row, column) { '.' } else { '#' });
        file.extend((0..n).flat_map(|row| line(row).chain(['\n'])).chain(['\n']));
        expected += &format!("{}\n", oracle::solutions_where(n, &open).len());
    }
    assert_eq!(feed("count - --each", &file).answer(), expected);

    let reports = feed("count - --each --json", &file).answer();
    let count = |line| serde_json::from_str::<Value>(line).unwrap()["count"].clone();
    assert!(reports.lines().map(count).eq(expected.lines()));
    assert_eq!(run("count 8 --each").answer(), "92\n");
}

#[test]
fn each_names_the_puzzle_at_fault_and_keeps_the_answers_before_it() {
    let empty = |n| format!("{}\n", ".".repeat(n)).repeat(n) + "\n";
    let clash = feed("count - --each", empty(13) + "Q...\n.Q..\n....\n....\n\n" + &empty(5));
    assert_eq!((clash.status, clash.out), (0, format!("{}\n0\n10\n", TOTAL[13])));
    assert!(clash.err.starts_with("puzzle 2: no solution"), "{}", clash.err);

    let large = feed("count - --each", empty(4) + &empty(29));
    assert_eq!((large.status, large.out.as_str()), (2, "2\n"));
    assert!(large.err.contains("puzzle 2: the board size must be from 1 to 28"), "{large:?}");
    run("count 8 --each --shard 0/2").fails(2, "--each");
}

#[test]
fn time_limits_end_the_join_and_the_solver() {
    run("count 28 --time-limit 0.05").fails(3, "time limit");
    run("count 64 --queen a1 --time-limit 0.05").fails(3, "time limit");
}

#[test]
fn bad_arguments_are_refused() {
    run("count 0").fails(2, "from 1 to 28");
    run("count 29").fails(2, "from 1 to 28");
    feed("count -", format!("{}\n", ".".repeat(29)).repeat(29)).fails(2, "from 1 to 28");
    run("count 65 --queen a1").fails(2, "from 1 to 64");
    run("count 8 --queen a1 --fundamental").fails(2, "needs an empty board");
    run("count 8 --threads 0").fails(2, "--threads");
    run("count 8 --kernel sse").fails(2, "portable");
}

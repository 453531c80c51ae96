//! `solve` on many threads and on each kernel.

use nqueens::{Kernel, Search};

use crate::run::{feed, run};

#[test]
fn the_bytes_depend_on_neither_threads_nor_kernel() {
    let line = |columns: &[u8]| Vec::from_iter(columns.iter().map(u8::to_string)).join(" ") + "\n";
    let all: String = Search::<13>::new(13).unwrap().map(|board| line(board.columns())).collect();
    for kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
        for threads in [1, 2, 7] {
            let options = format!("--threads {threads} --kernel {}", kernel.name());
            assert!(
                run(&format!("solve 13 --format columns {options}")).answer() == all,
                "{options}"
            );
        }
    }
}

#[test]
fn threads_keep_the_order_and_the_limit_in_every_format() {
    for job in ["14 --fundamental", "14 --queen c3 --block a1", "15 --limit 30001", "30 --limit 50"]
    {
        for format in ["grid", "json", "columns1", "algebraic", "fen"] {
            let on = |threads| run(&format!("solve {job} --format {format} --threads {threads}"));
            assert!(on(1).answer() == on(3).answer(), "{job} {format}");
        }
    }
    assert_eq!(
        run("solve 15 --limit 30001 --format fen --threads 3").answer().lines().count(),
        30001
    );
}

/// `solve` copies prepared text, where `find` writes row by row.
#[test]
fn a_listed_board_reads_as_a_found_one() {
    for n in [1, 9, 10, 11, 27, 32] {
        let board = run(&format!("find {n} --format columns")).answer();
        for format in ["grid", "json", "columns", "columns1", "algebraic", "fen"] {
            let by = |command| feed(&format!("{command} - --format {format}"), &board).answer();
            assert_eq!(by("solve"), by("find"));
        }
    }
    assert_eq!(run("solve 4 --format columns1").answer(), "2 4 1 3\n3 1 4 2\n");
}

#[test]
fn threads_and_kernels_that_cannot_run_are_refused() {
    let missing = Kernel::ALL.iter().find(|kernel| !kernel.is_available()).unwrap();
    run(&format!("solve 8 --kernel {}", missing.name())).fails(2, "cannot run");
    run("solve 8 --threads 0").fails(2, "--threads");
}

#[test]
fn threads_stop_at_the_time_limit() {
    let cut = run("solve 24 --format columns --threads 3 --time-limit 0.2");
    assert!(cut.status == 3 && cut.err.contains("gave up"), "{}", cut.err);
    assert!(cut.out.lines().all(|line| line.split(' ').count() == 24));
}

//! `solve` on many threads and on each kernel.

use nqueens::{Kernel, Search};

use crate::run::{command, feed, run};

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

/// The output of a run that must succeed, which need not be text.
fn bytes(arguments: &str) -> Vec<u8> {
    let output = command(arguments).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{arguments}");
    output.stdout
}

#[test]
fn any_order_gives_the_same_boards_whatever_the_threads_and_kernel() {
    for job in ["13", "12 --fundamental", "15 --queen c3 --block a1 --block h8", "3", "1"] {
        let solve =
            |options: &str| run(&format!("solve {job} --format columns {options}")).answer();
        let any = solve("--any-order --threads 1");
        for kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
            let options = format!("--any-order --threads 3 --kernel {}", kernel.name());
            assert!(solve(&options) == any, "{job} {options}");
        }
        let sorted = |text: &str| {
            let mut lines = Vec::from_iter(text.lines().map(String::from));
            lines.sort();
            lines
        };
        assert!(sorted(&any) == sorted(&solve("")), "{job}");
    }
}

#[test]
fn a_limit_in_any_order_gives_the_first_boards() {
    for format in ["bytes", "columns1", "json", "svg"] {
        let limit = if format == "svg" { 11 } else { 20001 };
        let job = format!("solve 26 --any-order --limit {limit} --format {format}");
        assert!(bytes(&format!("{job} --threads 1")) == bytes(&format!("{job} --threads 4")));
    }
    let first = |limit| bytes(&format!("solve 26 --any-order --limit {limit} --format bytes"));
    assert!(first(20001).len() == 26 * 20001 && first(20001).starts_with(&first(13)));
}

#[test]
fn bytes_are_the_columns_with_nothing_between() {
    let all = Vec::from_iter(Search::<12>::new(12).unwrap().flat_map(|own| own.columns().to_vec()));
    assert!(bytes("solve 12 --format bytes --threads 1") == all);
    assert!(bytes("solve 12 --format bytes --threads 3") == all);
    assert_eq!(bytes("solve 3 --format bytes"), [0u8; 0]);
    for job in ["find 256", "find 40 --queen a1", "solve 40 --queen a1 --limit 3 --any-order"] {
        let text = run(&format!("{job} --format columns")).answer();
        let columns = Vec::from_iter(text.split_whitespace().map(|own| own.parse::<u8>().unwrap()));
        assert_eq!(bytes(&format!("{job} --format bytes")), columns);
    }
    assert_eq!(
        feed("show - --format bytes", "1 3 0 2\n2 0 3 1\n").answer(),
        "\x01\x03\0\x02\x02\0\x03\x01"
    );
}

#[test]
fn bytes_refuse_what_they_cannot_hold() {
    run("find 257 --format bytes").fails(2, "from 1 to 256 for --format bytes");
    run("show 257 --format bytes").fails(2, "from 1 to 256 for --format bytes");
    run("show 4 --queen b4 --format bytes").fails(2, "only finished boards");
    run("puzzle 8 --seed 1 --format bytes").fails(2, "only finished boards");
    feed("find - --each --format bytes", "0 -1 -1 -1\n").fails(2, "no solution; use columns");
    for job in ["show -", "find - --each"] {
        let mixed = feed(&format!("{job} --format bytes"), "1 3 0 2\n0 2 4 1 3\n");
        assert!(mixed.status == 2 && mixed.out.len() == 4, "{mixed:?}");
        assert!(mixed.err.contains("board 2: bytes cannot hold boards of different sizes"));
    }
}

/// An emulator has limits of its own, so this is for a native program.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn threads_that_have_no_room_are_an_error() {
    for kibibytes in (60_000..62_200).step_by(100) {
        let mut shell = std::process::Command::new("sh");
        let solve = "solve 14 --any-order --format columns --threads 200";
        let script = format!("ulimit -v {kibibytes}; exec \"$0\" {solve}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_nqueens")]);
        let run = crate::run::run_command(shell, "");
        let is_advised = run.err.contains("out of memory for 200 threads; lower --threads");
        assert!(run.status == 2 && is_advised, "{kibibytes}: {}", run.err);
    }
}

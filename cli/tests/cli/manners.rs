//! Help, completions, man pages, messages, and files of many puzzles.

use crate::run::{command, feed, run, run_command};

#[test]
fn help_wraps() {
    let mut narrow = command("check --help");
    narrow.env("COLUMNS", "60");
    let help = run_command(narrow, "").answer();
    assert!(help.lines().all(|line| line.chars().count() <= 60), "{help}");
}

#[test]
fn completions_and_man_pages_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&format!("completions {shell}")).answer().contains("first-column"));
    }
    let folder = tempfile::tempdir().unwrap();
    let mut manual = command("manual");
    manual.arg(folder.path().join("man1"));
    run_command(manual, "").answer();
    let page = std::fs::read_to_string(folder.path().join("man1/nqueens-find.1")).unwrap();
    assert!(page.contains(".TH") && page.contains("seed"), "{page}");
}

#[cfg(unix)]
#[test]
fn control_codes_in_a_name_do_not_reach_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a\x1b]0;title\x07\rb");
    std::fs::write(&file, "1 3 0 x").unwrap();
    for arguments in ["check", "merge", "check 8", "count 8 --checkpoint"] {
        let mut command = command(arguments);
        command.arg(&file);
        let run = run_command(command, "");
        assert!(run.status == 2 && !run.err.contains(['\x1b', '\x07', '\r']), "{run:?}");
    }
}

/// An emulator has limits of its own, so this is for a native program.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn running_out_of_memory_is_an_error() {
    for (arguments, message) in [
        ("find 100000000 --seed 1 --format columns", "not enough memory"),
        ("check 100000000 --queen a1", "not enough memory"),
        ("show 100000000 --queen a1 --format columns", "not enough memory"),
        ("count 28 --threads 64", "out of memory for 64 × 128 MiB; lower --threads"),
    ] {
        let mut shell = std::process::Command::new("sh");
        let script = format!("ulimit -v 200000; exec \"$0\" {arguments}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_nqueens")]);
        run_command(shell, "").fails(2, message);
    }
}

#[test]
fn find_answers_each_puzzle_in_its_place() {
    let puzzles = "1 -1 -1 -1\n0 -1 -1 -1\n0 1 -1 -1\n-1 3 -1 -1 -1 -1\n";
    let lines = feed("find - --each --format columns", puzzles);
    assert_eq!(
        (lines.status, &*lines.out),
        (1, "1 3 0 2\nno solution\nno solution\n1 3 5 0 2 4\n")
    );
    assert!(lines.err.contains("puzzle 2: no solution") && lines.err.contains("share a diagonal"));
    let json = feed("find - --each --format json", puzzles).out;
    let boards: Vec<Option<Vec<String>>> = serde_json::from_str(&json).unwrap();
    let sizes: Vec<_> = boards.iter().map(|board| board.as_ref().map(Vec::len)).collect();
    assert_eq!(sizes, [Some(4), None, None, Some(6)]);
    assert_eq!(feed("find - --each --format json", "[]").answer(), "[]\n");
    feed("find -", puzzles).fails(2, "--each");
}

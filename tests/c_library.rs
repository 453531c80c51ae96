//! Real C programs, compiled and linked against the archive that `make` builds.

mod common;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use common::oracle;

const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-pedantic", "-Werror"];
const WIDTHS: [&str; 3] = ["-UNQ_MAX_N", "-DNQ_MAX_N=8", "-DNQ_MAX_N=16"];

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let stdout = String::from_utf8(output.stdout).unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout
}

/// The path of something that `make` built.
fn built(name: &str) -> PathBuf {
    static MADE: OnceLock<String> = OnceLock::new();
    MADE.get_or_init(|| {
        let flags = format!("CFLAGS=-O1 -std=c99 {}", STRICT.join(" "));
        output(Command::new("make").args(["-j2", "TARGET=", &flags, "examples", "build/suite"]))
    });
    Path::new("build").join(name)
}

fn c_files(directory: &str) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "c"))
}

/// The `nq_*` names that stand before an opening parenthesis.
fn functions_in(source: &str) -> BTreeSet<&str> {
    let names = source
        .rsplit('(')
        .skip(1)
        .filter_map(|before| before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
    names.filter(|name| name.starts_with("nq_")).collect()
}

/// The header at one width, which is a flag for the compiler.
fn preprocessed_header(width: &str) -> String {
    output(Command::new("cc").args(["-E", "-P", width, "include/nqueens.h"]))
}

#[test]
fn the_suite_passes() {
    assert!(output(&mut Command::new(built("suite"))).ends_with("passed\n"));
}

#[test]
fn the_suite_passes_on_threads_with_small_stacks() {
    assert!(output(Command::new(built("suite")).arg("--threads")).ends_with("passed\n"));
}

#[test]
fn the_suite_calls_every_exported_function() {
    let suite: String = c_files("tests/c").map(|path| fs::read_to_string(path).unwrap()).collect();
    let header = preprocessed_header(WIDTHS[0]);
    let (exported, called) = (functions_in(&header), functions_in(&suite));
    assert!(exported.contains("nq_search_init"));
    let missing: Vec<_> = exported.difference(&called).collect();
    assert!(missing.is_empty(), "tests/c/ never calls {missing:?}");
}

#[test]
fn the_first_example_prints_every_board() {
    let boards = oracle::solutions(8).into_iter().map(|board| oracle::rows(&board).join("\n"));
    let expected: String = boards.map(|grid| grid + "\n\n").collect();
    assert_eq!(output(&mut Command::new(built("examples/solve"))), expected);
}

#[test]
fn every_example_runs() {
    for source in c_files("examples/c") {
        let program = built("examples").join(source.file_stem().unwrap());
        assert_ne!(output(&mut Command::new(&program)), "", "{program:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_archive_defines_the_functions_of_the_header_and_nothing_else() {
    let symbols = output(Command::new("readelf").arg("-sW").arg(built("libnqueens.a")));
    let defined =
        symbols.lines().filter_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [_, _, _, _, "GLOBAL" | "WEAK", .., section, name] if section != "UND" => Some(name),
            _ => None,
        });
    let headers = WIDTHS.map(preprocessed_header).concat();
    assert_eq!(defined.collect::<BTreeSet<_>>(), functions_in(&headers));
}

#[test]
fn the_readme_shows_the_first_example_and_a_line_that_builds_it() {
    let readme = fs::read_to_string("README.md").unwrap();
    let shown = readme.split("```c\n").nth(1).unwrap().split("```").next().unwrap();
    let example = fs::read_to_string("examples/c/solve.c").unwrap();
    assert_eq!(shown, example.split_once('\n').unwrap().1);

    let expected = output(&mut Command::new(built("examples/solve")));
    let line = readme.lines().find(|line| line.starts_with("make && cc")).unwrap();
    assert!(output(Command::new("sh").args(["-c", line])).ends_with(&expected));
}

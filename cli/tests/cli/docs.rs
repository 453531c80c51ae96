//! Runs the `console` blocks of README.md and docs/, and compares the output that they show.
//!
//! A line that starts with `$ ` is a command for `sh`; a trailing backslash continues it. The
//! commands of a page share an empty folder. The lines below a command are its standard output and
//! standard error, and a line `...` stands for any lines. A command must succeed unless the next is
//! `echo $?`. `cat FILE` creates the file from the lines shown, if there is none yet.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::run::run;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

struct Example<'a> {
    command: String,
    shown: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        assert!(block.starts_with("$ "), "a console block must start with a command: {block}");
        for line in block.lines().take_while(|&line| line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (_, Some(last)) if last.command.ends_with('\\') => {
                    last.command += &format!("\n{line}")
                }
                (Some(command), _) => {
                    examples.push(Example { command: command.into(), shown: vec![] })
                }
                (None, last) => last.unwrap().shown.push(line),
            }
        }
    }
    examples
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// Runs a command after one that ended with `previous`, and gives its status and output.
fn shell(command: &str, previous: i32, folder: &Path) -> (i32, String) {
    let command = match command.split_once(" -- ") {
        Some((cargo, arguments)) if cargo.starts_with("cargo run") => {
            format!("nqueens {arguments}")
        }
        _ => command.into(),
    };
    let programs = Path::new(env!("CARGO_BIN_EXE_nqueens")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; (exit {previous}); {command}")])
        .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
        .current_dir(folder)
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

/// Runs a page's examples, and gives their number.
fn run_page(path: &Path) -> usize {
    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("docs").join(path.file_name().unwrap());
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    let page = fs::read_to_string(path).unwrap();
    let examples = examples(&page);
    let mut status = 0;
    for (index, Example { command, shown }) in examples.iter().enumerate() {
        let file = command.strip_prefix("cat ").filter(|name| !name.contains(' '));
        if let Some(file) = file.map(|name| folder.join(name)).filter(|file| !file.exists()) {
            fs::write(file, shown.join("\n") + "\n").unwrap();
        }
        let printed;
        (status, printed) = shell(command, status, &folder);
        let may_fail = examples.get(index + 1).is_some_and(|next| next.command == "echo $?");
        assert!(
            (status == 0 || may_fail) && matches(shown, &printed.lines().collect::<Vec<_>>()),
            "{}: `{command}` ended with status {status} and printed:\n{printed}",
            path.display()
        );
    }
    examples.len()
}

#[test]
fn the_shell_examples_print_what_they_show() {
    let folders = [Path::new(ROOT).to_owned(), Path::new(ROOT).join("docs")];
    let files = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let pages = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some("md".as_ref()));
    assert!(pages.map(|page| run_page(&page)).sum::<usize>() > 0);
}

#[test]
fn shown_output_must_match_but_for_its_gaps() {
    assert!(matches(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a"], &["a", "b"]) && !matches(&["...Q"], &["..QQ"]));
}

#[test]
fn the_picture_is_current() {
    let arguments = "hint 8 --queen d5 --block a7 --block e8 --block g3 --block h2 --format svg";
    let committed = fs::read_to_string(Path::new(ROOT).join("docs/puzzle.svg")).unwrap();
    assert!(run(arguments).answer() == committed, "run `nqueens {arguments} > docs/puzzle.svg`");
}

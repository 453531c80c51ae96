//! Output that is slow, cut short or refused, and the pictures.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use crate::common::oracle;
use crate::run::{command, feed, run};

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in
        ["solve 20", "solve 20 --any-order --format bytes", "find 4000000000 --format columns"]
    {
        let mut child =
            command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_failed_check() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(command("check 4").stdout(writer).status().unwrap().code(), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in ["solve 4", "solve 20", "solve 4 --format svg", "find 8", "hint 8", "--help"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = command(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the output"));
    }
}

/// The second class of n = 26 is far behind the first, and a buffer's worth is farther still.
#[test]
fn a_board_is_written_before_the_buffer_fills() {
    let arguments = "solve 26 --fundamental --format columns";
    let mut child = command(arguments).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::with_capacity(1 << 20, child.stdout.take().unwrap());
    let first_read = output.fill_buf().unwrap().to_vec();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first_read.ends_with(b"\n") && first_read.len() < 60_000);
}

#[test]
fn output_that_a_time_limit_cuts_is_well_formed() {
    let json = run("solve 17 --format json --time-limit 0.02");
    assert!(json.status == 3 && json.err.contains("gave up: the time limit of 0.02 s"), "{json:?}");
    let boards: Vec<Vec<String>> = serde_json::from_str(&json.out).unwrap();
    let column = |row: &String| row.find('Q').unwrap() as u32;
    let is_solution = |rows: &Vec<_>| oracle::is_solution(&Vec::from_iter(rows.iter().map(column)));
    assert!(!boards.is_empty() && boards.iter().all(is_solution));

    let svg = run("solve 26 --format svg --time-limit 0.02");
    assert_eq!(svg.status, 3);
    assert_eq!(shapes(&svg.out, "queen").len() % 26, 0);
}

#[test]
fn find_and_hint_give_up_at_the_time_limit() {
    run("find 3000000 --seed 1 --format columns --time-limit 1e-6").fails(3, "gave up");
    assert_eq!(run("find 4000000000 --format columns --time-limit 1e-6").status, 3);
    // A stripe this wide is at the edge of what can be solved, and deciding it is out of reach.
    let diagonals: Vec<_> = (23..=35).map(|sum| [sum, 1]).collect();
    let puzzle = format!("n = 30\ndiags = {diagonals:?}");
    for command in ["find", "hint", "solve"] {
        feed(&format!("{command} - --time-limit 0.01"), &puzzle).fails(3, "gave up");
    }
}

/// The row and column of each use of a shape, in a picture that must be well-formed.
fn shapes(svg: &str, name: &str) -> Vec<(u32, u32)> {
    let document = roxmltree::Document::parse(svg).unwrap();
    assert!(document.descendants().any(|node| node.attribute("id") == Some(name)));
    let link = format!("#{name}");
    let uses = document.descendants().filter(|node| node.attribute("href") == Some(&link));
    let number = |node: roxmltree::Node, name| node.attribute(name).unwrap().parse().unwrap();
    uses.map(|node| (number(node, "y"), number(node, "x"))).collect()
}

#[test]
fn pictures_mark_each_kind_of_square() {
    let solved = run("find 4 --queen b4 --block a1 --format svg").answer();
    assert_eq!(shapes(&solved, "placed"), [(0, 1)]);
    assert_eq!(shapes(&solved, "queen"), [(1, 3), (2, 0), (3, 2)]);
    assert_eq!(shapes(&solved, "blocked"), [(3, 0)]);

    let hinted = run("hint 4 --queen b4 --format svg").answer();
    assert_eq!(shapes(&hinted, "hint"), [(1, 3), (2, 0), (3, 2)]);

    let checked = run("check 4 --queen a4 --queen c2 --queen b1 --queen d3 --format svg");
    assert_eq!(checked.status, 1);
    assert_eq!(shapes(&checked.out, "clash"), [(0, 0), (1, 3), (2, 2), (3, 1)]);
    assert_eq!(shapes(&run("check 4 --queen a4 --format svg").out, "clash"), []);
}

#[test]
fn a_picture_holds_up_to_a_thousand_boards() {
    assert_eq!(shapes(&run("solve 8 --format svg").answer(), "queen").len(), 92 * 8);
    assert_eq!(shapes(&run("solve 3 --format svg").answer(), "queen"), []);
    let full = run("solve 11 --format svg");
    assert!(full.status == 3 && full.err.contains("--format columns"));
    assert_eq!(shapes(&full.out, "queen").len(), 1000 * 11);
}

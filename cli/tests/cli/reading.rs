//! Boards as people type and save them, and input that must be refused.

use std::io::Write;
use std::process::Stdio;

use crate::common::oracle;
use crate::run::{command, feed, lines, run, run_command};

/// The lines of `rows`, each changed by `style`.
fn drawn(rows: &[&str], style: impl Fn(usize, &str) -> String) -> String {
    rows.iter().enumerate().map(|(index, row)| style(index, row) + "\n").collect()
}

fn spaced(row: &str, separator: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

/// Asserts that each text has just these solutions, and lists all the texts that do not.
#[track_caller]
fn all_solve_to<T: AsRef<[u8]>>(texts: &[T], options: &str, expected: &str) {
    let wrong: Vec<_> = (texts.iter())
        .map(|text| (text, feed(&format!("solve - --format columns {options}"), text)))
        .filter(|(_, run)| run.out != expected || run.status != 0)
        .map(|(text, run)| format!("{}\n{run:?}\n", String::from_utf8_lossy(text.as_ref())))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// One queen, which any shift, turn or flip would give another solution.
const PUZZLE: [&str; 6] = ["......", "...Q..", "......", "......", "......", "......"];
const ANSWER: &str = "1 3 5 0 2 4\n";

#[test]
fn grids_in_every_style() {
    let each = |style: &dyn Fn(&str) -> String| drawn(&PUZZLE, |_, row| style(row));
    let bits = |row: &str, separator| spaced(row, separator).replace('.', "0").replace('Q', "1");
    let plain = each(&str::to_owned);
    let mut texts = vec![
        each(&|row| format!("\t{row}\t")),
        each(&|row| format!("{row}\n")),
        each(&|row| format!("\"{row}\",")),
        each(&|row| format!("\"{}\"", spaced(row, "\",\""))),
        each(&|row| format!(",{},,", spaced(row, ","))),
        each(&|row| format!("[{}]", spaced(row, "][").replace('.', " "))),
        each(&|row| format!("+---+---+\n| {} |", spaced(row, " | ").replace('.', " "))),
        each(&|row| row.replace("...", "…")),
        format!("┌──────┐\n{}└──────┘", each(&|row| format!("│{row}│"))),
        format!("Monday\n------\n{plain}"),
        format!("Sheet1\n#3\n\n{plain}"),
        format!("# a comment\n#\n% more\n```\n{plain}```\n"),
        format!("6\n{plain}"),
        format!("6x6\n{plain}"),
        format!("n = 6, an easy one\n{plain}"),
        format!("--------\n{}--------\n", each(&|row| format!("|{}|", row.replace('.', "-")))),
        format!("Puzzle;;;;;\n;;;;;\n{};;;;;\n;;;;;\n", each(&|row| spaced(row, ";"))),
    ];
    for empty in [".", "-", "_", "0", "·", "□", "–"] {
        for separator in ["", " ", "\u{a0}", ",", "; ", "\t", "|"] {
            texts.push(each(&|row| spaced(row, separator).replace('.', empty)));
        }
    }
    texts.extend(["q", "1", "♕", "♛\u{fe0f}", "Ｑ"].map(|queen| plain.replace('Q', queen)));
    texts.extend([",", "\t"].map(|mark| each(&|row| spaced(row, mark).replace('.', ""))));
    texts.extend(["", " ", "\t"].map(|separator| each(&|row| bits(row, separator))));
    texts.push(each(&|row| bits(row, ",").replace('0', "FALSE").replace('1', "TRUE")));
    texts.push(each(&|row| bits(row, " ").replace('0', "0.0").replace('1', "1.0")));
    texts.push(each(&|row| spaced(row, " ").replace('.', "0E+00").replace('Q', "1.00e+00")));
    all_solve_to(&texts, "", ANSWER);
}

/// `FALSE` has five letters, so five of them could pass for the five rows of a grid.
#[test]
fn a_row_of_five_truth_values_is_one_row() {
    let rows = ["Q....", "..Q..", "....Q", ".Q...", "...Q."];
    let text = drawn(&rows, |_, row| spaced(row, ",")).replace('.', "FALSE").replace('Q', "TRUE");
    all_solve_to(&[text], "", "0 2 4 1 3\n");
}

#[test]
fn grids_with_labels() {
    let bits = |row: &str| spaced(row, " ").replace('.', "0").replace('Q', "1");
    let rows = |style: &dyn Fn(usize, &str) -> String| drawn(&PUZZLE, style);
    let texts = [
        rows(&|index, row| format!("{}{row}", 6 - index)) + " abcdef",
        rows(&|index, row| format!("{index}: {row}")),
        rows(&|index, row| format!("{0} |{1}| {0}", 6 - index, spaced(row, " "))),
        rows(&|index, row| format!("{} {}", 6 - index, bits(row))),
        "  0 1 2 3 4 5\n".to_owned() + &rows(&|index, row| format!("{index} {}", bits(row))),
        "1 2 3 4 5 6\n".to_owned() + &rows(&|_, row| spaced(row, " ")),
        ",A,B,C,D,E,F\n".to_owned()
            + &rows(&|index, row| format!("{},{}", index + 1, spaced(row, ",").replace('.', ""))),
        "| |a|b|c|d|e|f|\n|---|---|---|---|---|---|---|\n".to_owned()
            + &rows(&|index, row| format!("|{}|{}|", 6 - index, spaced(row, "|"))),
    ];
    all_solve_to(&texts, "", ANSWER);
}

#[test]
fn grids_in_brackets() {
    let matrix = |cell: &dyn Fn(char) -> String, inner: &str, outer: &str| {
        let row =
            |row: &str| format!("[{}]", row.chars().map(cell).collect::<Vec<_>>().join(inner));
        PUZZLE.map(row).join(outer)
    };
    let bit = |symbol| u8::from(symbol == 'Q').to_string();
    let texts = [
        format!("{PUZZLE:?}"),
        format!("{:#?}", [PUZZLE]),
        format!("board = {PUZZLE:?};").replace('"', "’"),
        format!("{PUZZLE:?}").replace('Q', "\\u265b"),
        format!("[{}]", PUZZLE.join(", ")),
        format!("[{}]", matrix(&bit, ",", ",")),
        format!("[[{}]]", matrix(&|symbol| format!("{symbol:?}"), ", ", ",\n")),
        format!("[{}]", matrix(&|symbol| bit(symbol) + ".", " ", "\n ")),
        format!("{{{}}}", matrix(&bit, ",", ",\n").replace('[', "{").replace(']', "}")),
        matrix(&bit, ", ", "\n"),
    ];
    all_solve_to(&texts, "", ANSWER);
}

#[test]
fn encodings_and_line_ends() {
    let text = format!("Échecs\n{}", PUZZLE.join("\n").replace('.', "·"));
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let not_utf_8 = text.replace('·', ".").chars().map(|symbol| symbol as u8).collect();
    let marked = format!("\u{feff}{text}");
    let mut texts: Vec<Vec<u8>> =
        vec![not_utf_8, wide(&marked, u16::to_le_bytes), wide(&marked, u16::to_be_bytes)];
    for text in [text, marked] {
        texts.extend(["\r", "\r\n", "\r\r\n"].map(|end| text.replace('\n', end).into_bytes()));
    }
    all_solve_to(&texts, "", ANSWER);
}

/// The input arrives in blocks, and a block may end anywhere in a line end or in the bytes after it.
#[test]
fn a_line_end_is_one_wherever_a_block_ends() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("grid");
    let rows = "·Q··\r\n···Q\r\nQ···\r\n··Q·\r\n\r\n".repeat(300);
    for shift in 0..38 {
        std::fs::write(&file, [&b"\n".repeat(shift), rows.as_bytes(), b"1 3 0 x"].concat())
            .unwrap();
        let mut check = command("check");
        check.arg(&file);
        run_command(check, "").fails(2, &format!("line {}: `x`", 1501 + shift));
    }
}

#[test]
fn excluded_diagonals() {
    let open = |row: usize, column: usize| row + column != 4 && row + 7 - column != 2;
    let expected = lines(&oracle::solutions_where(8, &open));
    all_solve_to(&["n = 8\nnumdiags = 2\ndiags = [[4, 1], [2, 0]]"], "", &expected);
}

#[test]
fn symbols_are_explained_or_refused() {
    let text = PUZZLE.join("\n").replace('Q', "x").replace('.', "o");
    feed("solve -", &text).fails(2, "line 1: 'o' could be");
    feed("solve - --empty-symbol o", &text).fails(2, "line 2: 'x' could be a queen");
    all_solve_to(&[&text, &text.to_uppercase()], "--empty-symbol o --queen-symbol x", ANSWER);
    all_solve_to(&[PUZZLE.join("\n").replace('Q', "#")], "--queen-symbol #", ANSWER);
    feed("solve - --empty-symbol x --queen-symbol x", &text).fails(2, "two meanings");
    feed("solve - --empty-symbol ,", &text).fails(2, "parts squares");
}

#[test]
fn every_text_format_reads_back() {
    for format in ["grid", "json", "columns", "columns1", "algebraic", "fen"] {
        let written = |arguments| run(&format!("solve {arguments} --format {format}")).answer();
        assert_eq!(feed("check -", written("7")).answer(), "all 40 boards are solutions\n");
        for arguments in ["1", "4 --limit 1", "11 --limit 1", "29 --limit 1"] {
            let expected = run(&format!("solve {arguments} --format columns")).answer();
            all_solve_to(&[written(arguments)], "", &expected);
        }
    }
    let down = run("find 2000 --seed 1 --format algebraic").answer().replace(' ', "\n");
    assert_eq!(feed("check -", down).answer(), "the board is a solution\n");
    assert_eq!(feed("check -", "2413\n3142\n").answer(), "all 2 boards are solutions\n");
}

#[test]
fn tiny_and_missing_boards_read_back_among_others() {
    for format in ["grid", "json", "columns", "columns1", "algebraic", "fen"] {
        let option =
            if format.starts_with("columns") { format!("--input {format}") } else { String::new() };
        let answers = feed(&format!("find - --each --format {format}"), "n=2\nn=1\nn=3\nn=4\nn=1");
        let shown = feed(&format!("show - --format columns {option}"), answers.out);
        assert_eq!(shown.answer(), "no solution\n0\nno solution\n1 3 0 2\n0\n", "{format}");
    }
}

/// Every position of up to 2×2, and some of 3×3, in every format that can hold it.
#[test]
fn tiny_positions_read_back() {
    let cells = |n: usize, code: usize| {
        (0..n * n).map(move |place| ['.', 'Q', '#'][code / 3_usize.pow(place as u32) % 3])
    };
    for (n, codes) in
        [(1, (0..3).step_by(1)), (2, (0..81).step_by(1)), (3, (0..19_683).step_by(243))]
    {
        for code in codes {
            let rows: Vec<String> =
                Vec::from_iter(cells(n, code)).chunks(n).map(String::from_iter).collect();
            let grid = rows.join("\n") + "\n";
            for format in ["grid", "json", "columns", "columns1", "algebraic", "fen"] {
                let written = feed(&format!("show - --format {format}"), &grid);
                assert!(
                    written.status == 0 || written.err.contains("board 1: "),
                    "{grid}{written:?}"
                );
                if written.status == 0 {
                    let option = match format {
                        "columns" => "--first-column 0",
                        "columns1" => "--input columns1",
                        _ => "",
                    };
                    let read = feed(&format!("show - {option}"), &written.out);
                    assert!(read.out == grid, "{grid}{written:?}{read:?}");
                }
            }
        }
    }
}

#[test]
fn long_lists_stream_in_every_form() {
    let board = run("find 30000 --seed 3 --format columns").answer();
    let styles = [
        ("", "(R, C), ", ""),
        ("", "R,C ", ""),
        ("", "queen(R,C) ", ""),
        ("", "R C\n", ""),
        ("", "C\r\n", ""),
        ("{\"q\": [", "C, ", "]}"),
        ("[[", "[R, C],\n", "]]"),
        ("row,col\n", "R,C\n", ""),
    ];
    for (before, style, after) in styles {
        let item = |(row, column): (usize, &str)| {
            style.replace('R', &row.to_string()).replace('C', column)
        };
        let items: String = board.split_whitespace().enumerate().map(item).collect();
        let shown = feed("show - --format columns", [before, &items, after].concat());
        assert!(shown.out == board, "{style}: {}", shown.err);
    }
}

/// Alone, each of these numbers would be a board of digits or a row of a grid.
#[test]
fn a_list_with_one_entry_a_line_may_start_with_any_number() {
    for first in [10, 101, 1000, 2413] {
        let board = run(&format!("find 3000 --queen 0,{first} --format columns")).answer();
        for text in [board.replace(' ', "\n"), format!("[{board}]")] {
            assert_eq!(feed("check -", text).answer(), "the board is a solution\n");
        }
    }
}

#[test]
fn every_command_takes_a_title_and_skips_text_only_on_request() {
    for command in
        ["solve", "count", "count --each", "find", "find --each", "hint", "check", "show"]
    {
        let by = |options: &str, text: &str| feed(&format!("{command} - {options}"), text);
        let clean = by("--strict", "1 3 0 2\n").answer();
        assert_eq!(by("", "Monday\n1 3 0 2\n").answer(), clean);
        by("--strict", "Monday\n1 3 0 2\n").fails(2, "line 1");
        let log = "Monday\n1 3 0 2\nDone\n";
        assert_eq!(by("--skip-text", log).noted("line 1, line 3"), clean);
        assert_eq!(by("", log).status, 2);
    }
    let log = "1 3 0 2\n0 2 4 1 3\n".to_owned() + &"and so on\n".repeat(9);
    let lines = "line 3, line 4, line 5, line 6, line 7, and more";
    let note =
        format!("note: standard input: read 2 boards of sizes 4 to 5; skipped text on {lines}\n");
    assert_eq!(feed("check - --skip-text", log).err, note);
}

#[test]
fn a_grid_has_at_most_4096_rows() {
    feed("check -", ".".repeat(4096)).fails(2, "ends after row 1");
    feed("check -", ".".repeat(4097)).fails(2, "from 1 to 4096");
}

#[test]
fn endless_input_is_refused() {
    let cases = [
        ("", "\0", "line 1: this is not text"),
        ("", "\n", "no board within"),
        ("", "and so on\n", "line 2: `and so on` repeats a title"),
        ("", "====\n", "no board within"),
        ("", ".", "line 1: the board size must be from 1 to 4096"),
        ("", "....\n", "line 8: this is a second board"),
        ("", "[", "nested too deeply"),
        ("", "1 ", "line 1: the board size must be from 1 to"),
        ("", "1\n", "the board size must be from 1 to"),
        ("[\"", "a", "a quote is not closed"),
        ("", "a1 ", "queens may share a row"),
        ("", "4/", "does not fit"),
        ("", "1 3 0 2\n", "line 2: this is a second board"),
        ("", " ", "line 1: only a list or a FEN"),
        ("1 3 0", " ", "line 1: a word or a gap is too long"),
        ("[1,", " ", "line 1: a gap is too long"),
        ("{\"a\": [", "\"word\", ", "may hold at most"),
        ("q0,q1,q2,q3\n1,3,0,\"", "2\n", "a quoted cell is not closed"),
    ];
    for (start, repeated, message) in cases {
        let mut child =
            command("solve -").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let block = repeated.repeat(4096);
        input.write_all(start.as_bytes()).unwrap();
        let refused = (0..1000).any(|_| input.write_all(block.as_bytes()).is_err());
        drop(input);
        let output = child.wait_with_output().unwrap();
        let err = String::from_utf8_lossy(&output.stderr);
        assert!(refused && output.status.code() == Some(2), "{repeated:?}: {err}");
        assert!(err.contains(message), "{repeated:?}: {err}");
    }
}

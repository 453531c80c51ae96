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
        each(&|row| format!("{row}  // a row")),
        each(&|row| format!("\"{row}\",")),
        each(&|row| format!("\"{}\"", spaced(row, "\",\""))),
        each(&|row| format!(",{},,", spaced(row, ","))),
        each(&|row| format!("[{}]", spaced(row, "][").replace('.', " "))),
        each(&|row| format!("+---+---+\n| {} |", spaced(row, " | ").replace('.', " "))),
        each(&|row| row.replace("...", "…")),
        format!("┌──────┐\n{}└──────┘", each(&|row| format!("│{row}│"))),
        format!("Monday\n------\n{plain}\nGood luck!"),
        format!("Sheet1\n2024-01-31\n#3\n\n{plain}"),
        format!("# a comment\n#\n% 1 2 3\n```\n{plain}```\n"),
        format!("6\n{plain}"),
        format!("6x6\n{plain}"),
        format!("n = 6, an easy one\n{plain}"),
        format!("--------\n{}--------\n", each(&|row| format!("|{}|", row.replace('.', "-")))),
        format!("Puzzle;;;;;\n;;;;;\n{};;;;;\n;;;;;\n", each(&|row| spaced(row, ";"))),
        PUZZLE.join(", "),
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
    texts.push(each(&|row| spaced(row, ",").replace('.', "") + "\n# a comment"));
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
        format!("{{{}}}", matrix(&bit, ",", ", // a row\n").replace('[', "{").replace(']', "}")),
        matrix(&bit, ", ", "\n"),
    ];
    all_solve_to(&texts, "", ANSWER);
}

#[test]
fn encodings_and_line_ends() {
    let text = format!("Échecs\n{}", PUZZLE.join("\n").replace('.', "·"));
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let mut texts: Vec<Vec<u8>> = vec![text.chars().map(|symbol| symbol as u8).collect()];
    for text in [text.clone(), format!("\u{feff}{text}")] {
        texts.extend([wide(&text, u16::to_le_bytes), wide(&text, u16::to_be_bytes)]);
        texts.extend(["\r", "\r\n", "\r\r\n"].map(|end| text.replace('\n', end).into_bytes()));
    }
    all_solve_to(&texts, "", ANSWER);
}

/// The input arrives in blocks, and a block may end anywhere in a line end or in the bytes after it.
#[test]
fn a_line_end_is_one_wherever_a_block_ends() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("grid");
    let rows =
        b"\xb7Q\xb7\xb7\r\n\xb7\xb7\xb7Q\r\nQ\xb7\xb7\xb7\r\n\xb7\xb7Q\xb7\r\n\r\n".repeat(3000);
    for shift in 0..26 {
        std::fs::write(&file, [&b"\n".repeat(shift), &rows[..], b"1 3 0 x"].concat()).unwrap();
        let mut check = command("check");
        check.arg(&file);
        run_command(check, "").fails(2, &format!("line {}: `x`", 15_001 + shift));
    }
}

#[test]
fn lists_of_columns() {
    let texts = [
        "2 4 6 1 3 5",
        "135024",
        "1.0e+00 3E+00 5.000e+00 0.0e+00 2e+00 4e+00",
        "1;3;5;0;2;4;",
        "(1, 3, 5,\n 0, 2, 4,)",
        "[\"1\", \"3\", \"5\", \"0\", \"2\", \"4\"]",
        "\"1 3 5 0 2 4\"",
        "1.0\t3.0\t5.0\t0.0\t2.0\t4.0",
        "column\n1\n3\n5\n0\n2\n4\n",
        "6\n2 4 6 1 3 5",
        "Solution 1: 1 3 5 0 2 4  # the first",
        "1) 1 3 5 0 2 4",
        "q = [2, 4, 6, 1, 3, 5];\n----------\n==========\n",
        "-1 3 -1 -1 -1 -1",
        "[null, null, null, 0, null, null]",
        ". . 6 . . .",
    ];
    all_solve_to(&texts, "", ANSWER);
    all_solve_to(&["0 4 0 0 0 0", "_ 4 _ _ _ _"], "--first-column 1", ANSWER);
    all_solve_to(&["? 3 ? ? ? ?"], "--first-column 0", ANSWER);
}

#[test]
fn squares_fen_and_statements() {
    let squares = ["d5", "D5,B6", "Qd5 Qb6", "['d5']", "d5\nb6\n", "Queens: d5", "d5 d5"];
    all_solve_to(&squares, "--size 6", ANSWER);
    let texts = [
        "a3 b6 c2 d5 e1 f4",
        "Size: 6\nd5",
        "6/3Q2/6/6/6/6",
        "FEN: \"6/3q2/6/6/6/6 b - - 0 1\"",
        "language Essence 1.3\n$ a comment\nletting init be [[1, 3]]\nletting n be 6",
        "n = 6\nblocks = [[1, 3], [1, 4], $ the top row\n[1, 5],]",
        "{\n \"blocks\": [[0, 2], [0, 3], [0, 4]],\n \"n\": 6\n}",
        "{'n': 6, 'init': [(1, 3)]}",
    ];
    all_solve_to(&texts, "", ANSWER);
    let open = run("solve 6 --format columns").answer();
    let dashes = "------\n".repeat(6);
    all_solve_to(&["6", "letting n = 6", "{\"n\": 6}", "6/6/6/6/6/6", &dashes], "", &open);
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
    assert_eq!(feed("check -", "[]").answer(), "the list holds no boards\n");
    assert_eq!(feed("check -", "2413\n3142\n").answer(), "all 2 boards are solutions\n");
}

#[test]
fn malformed_and_ambiguous_input_gets_its_line_and_cause() {
    let cases = [
        (" \n\n", "the input is empty"),
        ("[]", "the list is empty"),
        ("Dear reader\n", "line 1: `Dear reader` is no board"),
        ("title\n....\n...\n", "line 3: this row has 3 squares, but the row on line 2 has 4"),
        ("....\n.Q..\n....\n", "line 3: the grid ends after row 3"),
        ("...\n...\n...\n.Q.\n", "line 4: the grid is 3 squares wide"),
        ("----\n-Q--\n----\n----\n----\n", "line 5: the grid is 4 squares wide"),
        (",,,,\n,Q,,\n,,,\n,,,\n,,,\n", "line 1: this row has 5 squares"),
        ("....\n.Qoops\n", "line 2: expected a row of the grid, but found `.Qoops`"),
        ("1 3 0 2\n#REF!,0,3,1", "line 2: `#REF!` is not the number"),
        ("1 3 0 2\n1Q2/QZ2/4/4", "line 2: the FEN holds 'Z'"),
        ("0 1 0 0\n0 0 2 0\n", "line 2: '2' could be"),
        ("4 ....\n3 ....\n1 ....\n", "line 3: this row's label"),
        ("a b c\n. . . .\n. . . .\n. . . .\n. . . .\n", "line 1: 3 labels stand by 4 columns"),
        ("1 3 0 2\n\n2 0 3 1\n", "line 3: a second board follows that of line 1"),
        ("1 3 O 2", "line 1: `O` is not the number of a column"),
        ("one 3 0 2", "line 1: `one` is not the number of a column"),
        ("1 3 0 2.5", "`2.5` is not the number"),
        ("1 3 -2 2", "`-2` is not the number"),
        ("1,,0,2", "an entry of the list is empty"),
        ("[1,\n7,\n0, 2]", "line 2: column 7 is off the board"),
        ("1 4 0 2", "holds both 0 and 4"),
        ("2 0 0 0", "holds 0 more than once"),
        ("2 _ _ _", "holds neither 0 nor 4"),
        ("1\n3 0\n2", "line 2: expected one entry a line"),
        ("2419", "write `n = 2419`"),
        ("b4 d3", "give it with --size"),
        ("b4 d3 a2 c0", "`c0` is not a square"),
        ("Blocked: a1 b2", "cannot tell what the label `Blocked` means"),
        ("4/1K2/4/4", "holds 'K'"),
        ("4/1Q3/4/4", "rank 3 has 5 squares"),
        ("4/Q3/4", "ends after 3 ranks"),
        ("4/Q3/4/4/4", "`/4` follows the last"),
        ("[[1, 3, 0, 2]", "but found the end of the input"),
        ("[1, 3, 0, 2)", "but found `)`"),
        ("[\".Q..\n", "line 1: a quotation mark is not closed"),
        ("[[[[[[1]]]]]]", "nested too deeply"),
        (
            "n = 4\nblocks = [[1, 1],\n[0, 1]]",
            "line 3: [0, 1] is off the 4×4 board, counting from 1",
        ),
        ("{\"n\": 4, \"blocks\": [[4, 1]]}", "counting from 0"),
        ("{\"n\": 4, \"n\": 5}", "`n` is given twice"),
        ("n = 4\nletting block = [[1, 1]]", "line 2: `block` is none of"),
        ("n = 4\nblock = [[1, 1]]", "line 2: cannot tell what the label `block` means"),
        ("n = 4\nnumdiags = 2\ndiags = [[1, 1]]", "line 2: numdiags is 2, but diags lists 1"),
        ("n = 4\ndiags = [[7, 1]]", "not a diagonal"),
        ("init = [[1, 1]]", "the size n is missing"),
        ("n = 0", "from 1 to"),
        ("n = 5\n1 3 0 2", "line 2: this board has size 4, but the size was given as 5"),
        ("....\n..\0.", "line 2: this is not text"),
    ];
    let runs = cases.iter().map(|&(text, message)| (text, message, feed("solve -", text)));
    let wrong: Vec<_> = runs
        .filter(|(_, message, run)| {
            run.status != 2 || !run.out.is_empty() || !run.err.contains(message)
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn endless_input_is_refused() {
    let cases = [
        ("", "\0", "line 1: this is not text"),
        ("", "\n", "no board within"),
        ("", "and so on\n", "line 1: `and so on` is no board"),
        ("", "====\n", "no board within"),
        ("", ".", "line 1: the board size must be from 1 to 4096"),
        ("", "....\n", "line 5"),
        ("", "[", "nested too deeply"),
        ("", "1 ", "line 1: the board size must be from 1 to"),
        ("", "1\n", "the board size must be from 1 to"),
        ("[\"", "a", "a word is longer than"),
        ("", "a1 ", "queens may share a row"),
        ("", "4/", "follows the last"),
        ("", "1 3 0 2\n", "line 2: a second board"),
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

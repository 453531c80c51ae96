//! Text that is passed over gets a note, and what is in doubt is refused.

use crate::run::{feed, run};

const BOARD: &str = "1 3 0 2\n";

/// Asserts that `show` reads each text as these boards, and lists all the texts that it does not.
#[track_caller]
fn all_show(texts: &[&str], options: &str, boards: &str) {
    let wrong: Vec<_> = (texts.iter())
        .map(|text| (text, feed(&format!("show - --format columns {options}"), text)))
        .filter(|(_, run)| run.out != boards || run.status != 0)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Asserts that the command refuses each text with its cause, and lists all that it does not.
#[track_caller]
fn all_refused(command: &str, cases: &[(&str, &str)]) {
    let wrong: Vec<_> = (cases.iter())
        .map(|(text, cause)| (text, cause, feed(command, text)))
        .filter(|(_, cause, run)| run.status != 2 || !run.err.contains(*cause))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_note_names_the_boards_and_the_first_skipped_lines() {
    let note = |text: &str| feed("check -", text).err.replace("note: standard input: read ", "");
    let one = note("Monday\n1 3 0 2\n# a comment\n-----\nDone");
    assert_eq!(one, "1 board of size 4; skipped text on line 1, line 5\n");
    let two = note("[1,3,0,2]\nI cannot solve this.\n[2,0,3,1]\n");
    assert_eq!(two, "2 boards of size 4; skipped text on line 2\n");
    let many = note(&("1 3 0 2\n0 2 4 1 3\n".to_owned() + &"and so on\n".repeat(9)));
    let lines = "line 3, line 4, line 5, line 6, line 7, and more";
    assert_eq!(many, format!("2 boards of sizes 4 to 5; skipped text on {lines}\n"));
}

#[test]
fn every_command_notes_and_strict_refuses() {
    for command in
        ["solve", "count", "count --each", "find", "find --each", "hint", "check", "show"]
    {
        let clean = feed(&format!("{command} - --strict"), BOARD).answer();
        let titled = format!("Monday\n{BOARD}");
        assert_eq!(feed(&format!("{command} -"), &titled).noted("line 1"), clean);
        feed(&format!("{command} - --strict"), titled).fails(2, "line 1");
    }
}

#[test]
fn each_kind_of_skipped_text_is_noted() {
    for (text, line) in [
        ("{\"q\": [1, 3, 0, 2],\n\"time\": 0.1}", "line 2"),
        ("q0,q1,q2,q3,nodes\n1,3,0,2,17", "line 1"),
        ("name,q0,q1,q2,q3\nmine,1,3,0,2\nTotal,1,3,0,2", "line 3"),
        ("board 0 1 2 3;\n1 3 0 2;", "line 1"),
        ("1 3 0 2\n[]", "line 2"),
        ("1,3,0,2\n-,-,-,-", "line 2"),
        ("1 3 0 2\n92", "line 2"),
        ("solve(8, 0)\nsolve(8, 1)\n1 3 0 2", "line 1, line 2"),
        ("answer: 1111, expected: 1 3 0 2", "line 1"),
        ("1Q2/3Q/Q3/2Q1 or else 0 1 2 3", "line 1"),
        ("_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _\n\n_ _", "line 6"),
        ("0 1 2 3\n\n.Q..\n...Q\nQ...\n..Q.", "line 1"),
    ] {
        assert_eq!(feed("check -", text).noted(line), "the board is a solution\n", "{text}");
        assert_eq!(feed("check - --strict", text).status, 2, "{text}");
    }
    assert_eq!(feed("count -", "x = [1, -1, -1, -1]").noted("line 1"), "1\n");
}

#[test]
fn our_own_files_give_no_note() {
    for format in ["grid", "json", "columns", "columns1", "algebraic", "fen"] {
        let options = if format == "columns1" { "--input columns1" } else { "" };
        let show = |text| feed(&format!("show - --format columns {options}"), text).answer();
        let answers = feed(&format!("find - --each --format {format}"), "n=2\nn=1\nn=3\nn=4");
        assert_eq!(show(answers.out), "0\n1 3 0 2\n", "{format}");
    }
    all_show(&[&run("show 4 --format columns1").answer()], "--input columns1", "-1 -1 -1 -1\n");
    feed("check - --strict", run("solve 3 --format json").answer()).answer();
    feed("check - --strict", "no solution\n1 3 0 2\n").fails(2, "line 1");
    feed("check -", "[null, [1, 3, 0, 2]]").fails(2, "`null`");
}

#[test]
fn a_line_like_an_earlier_board_is_a_board_or_an_error() {
    let cases = [
        ("Solution 1: 1 3 0 2\nSolution 2: 2 0", "line 2: `Solution 2: 2 0` looks like"),
        ("Solution 1: 1 3 0 2\nSolution 2: 0", "line 2"),
        ("Solution 1: 15863724\nSolution 2: 16837429", "line 2"),
        ("1) 1 3 0 2\n2) no idea", "line 2"),
        ("{\"q\": [1, 3, 0, 2]}\n{\"q\": \"timeout\"}", "line 2"),
        ("2,0,3,1\n#REF!,#REF!,#REF!,#REF!", "line 2: `#REF!` is not the number"),
        ("2,0,3,1\nfoo,bar,baz,qux", "line 2: `foo` is not the number"),
        ("[1, 3, 0, 2]\n[2, 0, and then I gave up]", "line 2"),
        (".Q..\n...Q\nQ...\n..Q.\n\n..Q. and so on", "line 6"),
        ("0 2 4 1 3\n4", "line 2: `4` may be a list cut short"),
        ("0 2 4 1 3\n0", "line 2: `0` alone is no board"),
        ("0\n\n2\n4\n1\n3", "line 1: `0` alone is no board"),
        ("row,col\n0,0\n,\n1,2\n2,4\n3,1\n4,3", "line 2: `0,0` alone is no board"),
        ("Q   \n    \n Q  \n    ", "line 1: `Q` alone is no board"),
        ("1.\n\n1 3 0 2", "line 1: `1.` alone is no board"),
        ("#REF!\n2\n4\n1\n3", "line 1"),
        ("$[1, 3, 0, 2]$\n$[2, 0,", "line 2"),
        ("- 1 3 0 2", "bullet"),
    ];
    all_refused("check -", &cases);
}

#[test]
fn what_the_input_states_binds() {
    let cases = [
        ("{\"board_size\": 8, \"solution\": [1, 3, 0, 2]}", "given as 8"),
        ("{\"solution\": [1, 3, 0, 2], \"n\": 8}", "is not its board's size"),
        ("Number of queens: 8\n1 3 0 2", "given as 8"),
        ("Solution for n = 8: 1 3 0 2", "given as 8"),
        ("n,solution\n8,1 3 0 2", "given as 8"),
        ("N=4 1 3 0 2", "may start with a bullet or a size"),
        ("{\"n\": 8, \"solution\": []}", "empty list"),
        ("q0,q1,q2,q3,q4,q5\n1,3,0,2,,", "line 2: `1,3,0,2` does not have one entry in each"),
        ("q0,q1,q2,q3,q4\n0,2,4,1,3\n1,3,0,2", "line 3"),
        ("Columns (0-based): 2 4 1 3", "column 4 is off the board"),
        ("| Column | Row |\n|---|---|\n| 0 | 2 |", "columns first"),
        ("Pairs are column, then row\nSolution 1\n(0,1) (1,3) (2,0) (3,2)", "columns first"),
    ];
    all_refused("check -", &cases);
    let from_1 = ["Columns (1-based): [2, -1, -1, -1]", "Counted from 1\nboard = [2, -1, -1, -1]"];
    all_show(&from_1, "", "1 -1 -1 -1\n");
    feed("show - --first-column 0", from_1[0]).fails(2, "differ");
    let sized_after = "{\"q\": [1, 3, 0, 2], \"n\": 4}\n{\"q\": [0, 2, 4, 1, 3], \"n\": 5}";
    all_show(&[sized_after], "--strict", "1 3 0 2\n0 2 4 1 3\n");
}

#[test]
fn an_unfinished_list_is_queens_only_if_its_words_say_so() {
    let doubtful = [
        "Positions to skip: b6",
        "Quiet: b6",
        "id,blocked\n1,b6",
        "Gesperrt:\nb6",
        "Squares to keep open\nb6",
        "Blocked squares\n---------------\nb6",
        "<blocked>\nb6\n</blocked>",
        "Positions to skip: 1 -1 -1 -1 -1 -1",
    ];
    all_refused("count - --size 6", &doubtful.map(|text| (text, "cannot tell what the label")));
    let queens = [
        "queenPositions = ['b6']",
        "Starting position: b6",
        "Given queens:\nb6",
        "Monday\nb6",
        "Solved: b6",
        "Found place(0, 1)",
    ];
    all_show(&queens, "--size 6", "1 -1 -1 -1 -1 -1\n");
}

#[test]
fn a_sheet_keeps_its_columns() {
    let sheets = [
        "q0,q1,q2,q3,nodes\r\n1,3,0,2,\"1,234\"\r\n",
        "q0;q1;q2;q3;secs\r\n1;3;0;2;2,25\r\n",
        "secs\tq0\tq1\tq2\tq3\n2,25\t1\t3\t0\t2\n",
        "\"time, s\",q0,q1,q2,q3\n2,1,3,0,2\n",
        "name,q0,q1,q2,q3\n\"run #two (a: [1\",1,3,0,2\n",
        "name,q0,q1,q2,q3\n\"two\n\"\"long\"\" lines\",1,3,0,2\n",
        "name,q0,q1,q2,q3\nrun #two,1,3,0,2\n",
        "name,q0,q1,q2,q3\n\"#two\",1,3,0,2\n",
        "q0,q1,q2,q3\n1 3 0 2\n",
        "q0,q1,q2,q3\n1,3,0,2 # right, at last\n",
        ",solution\n0,\"[1, 3, 0, 2]\"\n",
        ",solution\n0,1 3 0 2\n",
        "name,solution,secs\nmine,\"1,3,0,2\",0.5\n",
    ];
    all_show(&sheets, "", BOARD);
    let cases = [
        ("q0;q1;q2;q3\n0;2;4;1,3", "line 2"),
        ("id,q0,q1,q2,q3\n1,1,3,0,2\n2,,,,", "line 3: `2` does not have one entry"),
        (
            "Result:    0  1  2  3\n0  1  3  0  2",
            "line 1: `Result: 0 1 2 3` may be a table's header",
        ),
        ("0;2;4;1,3", "a comma within a cell"),
        ("4,\"1,3,0,2\"", "a comma within a cell"),
        ("p0,p1,p2,p3,g0,g1,g2,g3\n0,1,2,3,1,3,0,2", "two series"),
        ("name,q0,q1,q2,q3\n\"open,1,3,0,2", "line 2: a quoted cell is not closed"),
    ];
    all_refused("check -", &cases);
}

#[test]
fn markup_is_not_content() {
    let texts = [
        "<answer>_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _</answer>",
        "<final_answer>\n[1, 3,\n0, 2]</final_answer>",
        "<pre class=\"board\">.Q..<br>...Q<br/>Q...<br>..Q.</pre>",
        "`[1, 3, 0, 2]`",
        "```1 3 0 2```",
        "```python\n[1, 3, 0, 2]\n```",
        "**Answer:** `b4 d3 a2 c1`",
        "$[1, 3, 0, 2]$",
        "$$ \\boxed{[1, 3, 0, 2]} $$",
        "\\[ (2, 4, 1, 3) \\]",
        "| Queen | Row | Column |\n|---|---|---|\n| 1 | 1 | 2 |\n| 2 | 2 | 4 |\n| 3 | 3 | 1 |\n| 4 | 4 | 3 |",
        "| Row | Column |\n|:--|--:|\n| 2 | 0 |\n| 3 | 2 |\n| 0 | 1 |\n| 1 | 3 |",
        "| Queen | Square |\n|---|---|\n| 1 | b4 |\n| 2 | d3 |\n| 3 | a2 |\n| 4 | c1 |",
        "| # | Solution |\n|---|---|\n| 1 | `[1, 3, 0, 2]` |",
    ];
    all_show(&texts, "--strict", BOARD);
}

#[test]
fn titles_labels_and_traces_do_not_hide_a_board() {
    let above = [
        "Wall time 3 s",
        "No diagonal conflicts found",
        "Solution avoiding blocked squares:",
        "solve(4, 1)\nsolve(4, 2)\nsolve(4, 3)\nsolve(4, 4)",
        "place(0, 0)\nplace(1, 2)\nremove(1, 2)",
        "backtrack(0,0)",
        "is_safe(0, 1) -> True",
        "solve(board, 0)",
        "place queen 1 3",
        "Board size: 4",
        "Solving for n = 4...",
        "Blocked squares: 0",
        "Solution 1 based on backtracking",
    ];
    for board in [BOARD, "b4 d3 a2 c1", "0: .Q..\n1: ...Q\n2: Q...\n3: ..Q."] {
        let texts = above.map(|above| format!("{above}\n{board}"));
        all_show(&texts.each_ref().map(String::as_str), "", BOARD);
    }
    let labelled = [
        "Queens: b4\nd3\na2\nc1",
        "Output: [ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
        "12:30:01 solution: 1 3 0 2",
        "Solution 1: 4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .",
        "Solution 1: Row 1: 0 1 0 0\nRow 2: 0 0 0 1\nRow 3: 1 0 0 0\nRow 4: 0 0 1 0",
        "Result:   0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .",
        "place(0, 1)\nplace(1, 3)\nplace(2, 0)\nplace(3, 2)",
    ];
    all_show(&labelled, "", BOARD);
    all_show(
        &["[0]\n[1, 3, 0, 2]", "[1]\n[2, 4, 1, 3]", "Title\n0\n\n1 3 0 2"],
        "",
        "0\n1 3 0 2\n",
    );
    all_show(&[&"first,second,third,fourth\n1,3,0,2\n".repeat(2)], "", &BOARD.repeat(2));
}

//! Boards as other programs and spreadsheets write them.

use crate::run::{feed, run};

/// Asserts that each text holds just these boards, and lists all the texts that do not.
#[track_caller]
fn all_hold(texts: &[&str], options: &str, boards: &str) {
    let wrong: Vec<_> = (texts.iter())
        .map(|text| (text, feed(&format!("find - --each --format columns {options}"), text)))
        .filter(|(_, run)| run.out != boards || run.status != 0)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Turned or flipped in any way, it is another board.
const ONE: &str = "0 2 4 1 3\n";
const TWO: &str = "0 2 4 1 3\n1 4 2 0 3\n";

#[test]
fn pairs() {
    let one = [
        "[(0, 0), (1, 2), (2, 4), (3, 1), (4, 3)]",
        "{(5, 4), (1, 1), (2, 3), (3, 5), (4, 2)}",
        "0,0 1,2 2,4 3,1 4,3",
        "1 1; 2 3; 3 5; 4 2; 5 4",
        "Queens (0,0) (1,2) (2,4) (3,1) (4,3)",
        "0,0\n1,2\n2,4\n3,1\n4,3\n,\n,\n",
        "5\n0 0\n1 2\n2 4\n3 1\n4 3\n",
        "id,row,col\n1,0,0\n2,1,2\n3,2,4\n4,3,1\n5,4,3\n",
        "queen(1,1).\nqueen(2,3).\nqueen(3,5).\nqueen(4,2).\nqueen(5,4).\n",
        "{\"n\": 5, \"queens\": [[1, 2], [0, 0]]}",
    ];
    all_hold(&one, "", ONE);
    let two = [
        "[[[0,0],[1,2],[2,4],[3,1],[4,3]], [[0,1],[1,4],[2,2],[3,0],[4,3]]]",
        "Answer: 1\nq(1,1) q(2,3) q(3,5) q(4,2) q(5,4)\nq(1,2) q(2,5) q(3,3) q(4,1) q(5,4)\nSAT",
        "0 0\n1 2\n2 4\n3 1\n4 3\n\n0 1\n1 4\n2 2\n3 0\n4 3\n",
    ];
    all_hold(&two, "", TWO);
    all_hold(&["(0, 0) (1, 2)", "3,5 1,1"], "--size 5", ONE);
    all_hold(&["(2, 3) (4, 2) (1, 1)"], "--size 5 --first-column 1", ONE);
}

#[test]
fn wrappers_and_labels() {
    let one = [
        "array([0, 2, 4, 1, 3], dtype=int8)",
        "[np.int64(0), np.int64(2), np.int64(4), np.int64(1), np.int64(3)]",
        "Best solution: 0 2 4 1 3",
        "[INFO] Found [0, 2, 4, 1, 3] after 12 steps",
        "int board[5] = {0, 2, 4, 1, 3};",
        "q = array1d(1..5, [1, 3, 5, 2, 4]);",
        "{\"status\": \"ok\", \"n\": 5, \"q\": [1, 3, 5, 2, 4], \"time\": 0.1}",
        "Solution: 13524",
        "Board('Q4/2Q2/4Q/1Q3/3Q1 w - - 0 1')",
        "position fen Q4/2Q2/4Q/1Q3/3Q1 w - - 0 1",
        "[Round \"1\"]\n[FEN \"Q4/2Q2/4Q/1Q3/3Q1 w - - 0 1\"]\n\n*\n",
        "Q4/2Q2/4Q/1Q3/3Q1 w - - id \"a: [1,2,3,4]\"; c0 \"4/4/4/4\";",
        "Row 1: Q....\nRow 2: ..Q..\nRow 3: .....\nRow 4: .....\nRow 5: .....",
        "$$$$\nletting n be 5$5\nletting init be [[0,0; int(1..2)], $ [1,3],\n[1,2]; int(1..2)]",
    ];
    all_hold(&one, "", ONE);
}

/// The `;` after an operand makes the first line look like a sheet's header.
#[test]
fn a_line_of_epd_is_no_header() {
    let text = "#1 Q4/2Q2/4Q/1Q3/3Q1 w - - id \"a\";\n#2 1Q3/4Q/2Q2/Q4/3Q1 w - - id \"b\";\n";
    all_hold(&[text], "", TWO);
}

#[test]
fn spreadsheets() {
    let two = [
        ",0,1,2,3,4\n0,0,2,4,1,3\n1,1,4,2,0,3\n",
        "   0  1  2  3  4\n0  0  2  4  1  3\n1  1  4  2  0  3\n",
        "id;row 1;row 2;row 3;row 4;row 5\n;;;;;\n7;1;3;5;2;4\n;;;;;\n8;2;5;3;1;4\n",
        "q0,q1,q2,q3,q4\n0,2,4,1,3\n1,4,2,0,3\n",
        "q4,q0,,q1,q2,q3\n3,0,,2,4,1\n3,1,,4,2,0\n",
        "name,q1,q2,q3,q4,q5,time\nthe first,0,2,4,1,3,0.5\nsecond,1,4,2,0,3,2\n",
        "id,board\n1,\"0 2 4 1 3\"\n2,\"1 4 2 0 3\"\n",
        "Boards,,,,\n,,,,\nQ,,,,\n,,Q,,\n,,,,Q\n,Q,,,\n,,,Q,\n,,,,\n,Q,,,\n,,,,Q\n,,Q,,\nQ,,,,\n,,,Q,",
    ];
    all_hold(&two, "", TWO);
    let margins = ",,,,,,\n,Q,,,,,\n,,,Q,,,\n,,,,,Q,\n,,Q,,,,\n,,,,Q,,\n,,,,,,\n";
    all_hold(&[margins, "Q,,,,\n,,Q,,\n,,,,\n,,,,Q\n,Q,,,\n,,,Q,"], "--size 5", ONE);
    all_hold(&["0,,\n2,,\n4,,\n1,,\n3,,\n"], "", ONE);
}

#[test]
fn files_of_puzzles() {
    let two = [
        "Q....\n#.Q..\n.....\n.....\n.....\n\n#Q...\n....Q\n.....\n.....\n.....\n",
        "[[\"Q....\",\"#.Q..\",\".....\",\".....\",\".....\"],\n [\"#Q...\",\"....Q\",\".....\",\".....\",\".....\"]]",
        "0 -1 -1 1 -1\n1 4 -1 -1 -1\n",
        "1 _ 5 _ _\n2 5 _ _ _\n",
        "Q4/2Q2/5/5/5 w - - 0 1\n1Q3/4Q/5/5/5 w - - 0 1\n",
        "n = 5\na5 c4\nb5 e4\n",
        "n = 5\ninit = [[0,0],[1,2]]\nn = 5\ninit = [[0,1],[1,4]]\n",
    ];
    all_hold(&two, "", TWO);
}

#[test]
fn sparse_lists_are_not_taken_for_labelled_grids() {
    for n in 4..=8 {
        let puzzles =
            |format| run(&format!("puzzle {n} --seed 12 --limit 200 --format {format}")).out;
        assert!(puzzles("fen").lines().count() > 1);
        for (format, options) in [("columns", ""), ("columns1", "--first-column 1")] {
            let shown = feed(&format!("show - --format fen {options}"), puzzles(format));
            assert_eq!(shown.answer(), puzzles("fen"));
        }
    }
}

#[test]
fn a_named_format_settles_a_doubt() {
    let numbered = "1 1 3 0 2\n2 2 0 3 1\n";
    feed("check -", numbered).fails(2, "--input columns");
    assert!(feed("check - --input columns", numbered).out.ends_with("2 of 2 boards failed\n"));
    all_hold(&["Title\n0 0 1 2 2 4 3 1 4 3"], "--input pairs", ONE);
    all_hold(&["1 _ _ 2 _"], "--input columns1", ONE);
    let bits = "_ 1 _ _\n_ _ _ 1\n1 _ _ _\n_ _ 1 _\n";
    assert_eq!(feed("check -", bits).answer(), "the board is a solution\n");
    assert!(feed("check - --input columns1", bits).out.ends_with("4 of 4 boards failed\n"));
    feed("check - --input fen", ONE).fails(2, "line 1");
}

#[test]
fn what_could_be_a_board_is_never_passed_over() {
    let cases = [
        ("NA,NA,0,2", "`NA` is not the number"),
        ("foo bar 0 2", "`foo` is not the number"),
        ("None", "`None` alone is no board"),
        ("[1]", "alone is no board"),
        ("[foo, 3, 0, 2]", "`foo` is not the number"),
        ("1 3 0 1 was found after a long, long search", "`was` is not the number"),
        ("1foo2/3Q/Q3/2Q1", "the FEN holds 'f'"),
        ("Forbidden: [(0, 1), (1, 3), (2, 0), (3, 2)]", "the label `Forbidden`"),
        ("Blocked squares:\nb4 d3 a2 c1", "the label `Blocked squares`"),
        ("n = 4\nGesperrt: a1 b2", "the label `Gesperrt`"),
        ("[{\"row\": 0, \"col\": 1}]", "in no format"),
        ("col,row\n0,1\n1,3\n2,0\n3,2", "puts columns first"),
        ("inf,1\n1,3\n2,0\n3,2", "`inf` is not a row"),
        ("(0, 1) (2, 5)", "give it with --size"),
        ("n = 5\n(1, 2) (2, 4)", "--first-column"),
        ("[[0, 1], [1, 3], [2, 0, 3]]", "is not a pair"),
        ("id,q1,q2,q3,q4,q5\n2,4,1,3", "line"),
        ("id,q1,q2,q3,q4,q5\n7,1,3,0,2,", "the header"),
        ("n = 4\n,,,,\n,,Q,,\n,,,,\n,,,,\n,,,,", "margins"),
    ];
    let runs =
        cases.map(|(text, cause)| (text, cause, feed("check -", format!("1 3 0 2\n{text}"))));
    let wrong: Vec<_> =
        runs.iter().filter(|(_, cause, run)| run.status != 2 || !run.err.contains(cause)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn long_lists_of_pairs_stream() {
    let board = run("find 30000 --format columns").answer();
    for style in ["(R, C), ", "R,C ", "queen(R,C) ", "R C\n"] {
        let pair = |(row, column): (usize, &str)| {
            style.replace('R', &row.to_string()).replace('C', column)
        };
        let text: String = board.split_whitespace().enumerate().map(pair).collect();
        all_hold(&[&text], "", &board);
    }
}

#[test]
fn a_semicolon_ends_a_row_of_a_matrix() {
    let board = "1 3 0 2\n";
    for (text, expected) in [
        ("B = [0 1 0 0;0 0 0 1;1 0 0 0;0 0 1 0];", board),
        ("[0, 1, 0, 0;\n 0, 0, 0, 1;\n 1, 0, 0, 0;\n 0, 0, 1, 0]", board),
        ("[0 1; 1 3; 2 0; 3 2]", board),
        ("[1; 3; 0; 2]", board),
        ("[2 4 1 3; 3 1 4 2]", "1 3 0 2\n2 0 3 1\n"),
    ] {
        assert_eq!(feed("show - --format columns", text).answer(), expected, "{text}");
    }
}

#[test]
fn a_call_in_a_trace_is_prose_unless_it_could_be_a_queen() {
    for trace in ["calling solve(4, 0)", "backtrack(0,0)"] {
        let shown = feed("show - --format columns", format!("{trace}\n1 3 0 2\n"));
        assert_eq!(shown.noted("line 1"), "1 3 0 2\n");
    }
    feed("check -", "queen(1,3)\n1 3 0 2\n").fails(2, "do not tell the size");
    feed("check -", "blocked(1,3)\n1 3 0 2\n").fails(2, "the label `blocked`");
}

#[test]
fn what_may_not_be_a_queen_is_not_read_as_one() {
    for (text, cause) in [
        ("row,col,type\n0,0,queen\n1,2,blocked\n", "line 2: `0,0` has other cells"),
        ("row,col,queen\n0,0,0\n0,1,1\n", "has other cells"),
        ("puzzle,row,col\n1,0,1\n1,1,3\n2,4,0\n", "has other cells"),
        ("solution,row,col\n1,0,1\n1,1,3\n2,4,0\n", "repeats an id"),
        ("row,column\n1,b\n", "`b` is not a row or a column"),
        ("x,y\n1,0\n3,1\n", "columns first"),
        ("Queens (col, row): (0,1) (3,2)\n", "columns first"),
        ("No queen on: a1\n", "the label `No queen on`"),
        ("Queens may not stand on:\na1 b3\n", "the label"),
        ("Invalid positions: a1\n", "the label"),
        ("Removed queens: (0,1) (3,2)\n", "the label"),
    ] {
        feed("count - --size 8", text).fails(2, cause);
    }
    assert_eq!(feed("count - --size 8", "Not a hard one\nb4 d5\n").noted("line 1"), "2\n");
}

#[test]
fn a_header_says_what_the_cells_are() {
    assert_eq!(feed("count - --size 4", "row,col\n0,1\n").answer(), "1\n");
    feed("count -", "row,col\n0,1\n").fails(2, "--size");
    let frame = "   row  col\n0    0    0\n1    1    2\n2    2    4\n3    3    1\n4    4    3\n";
    all_hold(&[frame, "n,solution\n5,1 3 5 2 4\n", "Boards for n = 4, 5, 6\n0 2 4 1 3\n"], "", ONE);
}

#[test]
fn each_size_alone_is_an_empty_board() {
    for (text, counts) in [
        ("n = 4\nn = 5\nn = 6\n", "2\n10\n4\n"),
        ("n = 8\nn = 8\nn = 9\n", "92\n92\n352\n"),
        ("4x4\n4x4\n", "2\n2\n"),
        ("4x4\n5x5\n", "2\n10\n"),
        ("n = 4\n1 -1 -1 -1\n\nn = 8\n", "1\n92\n"),
        ("4x4\nn = 4\n1 -1 -1 -1\n", "1\n"),
        ("n = 5\n", "10\n"),
    ] {
        assert_eq!(feed("count - --each", text).answer(), counts, "{text}");
    }
    feed("check -", "n = 2\nn = 3\nn = 4\n1 3 0 2\n").answer();
}

#[test]
fn a_board_of_one_square_is_read_where_it_is_announced() {
    for text in ["[[0],[1,3,0,2]]", "Solution 1: [1]\nSolution 2: [2,4,1,3]"] {
        assert_eq!(feed("check -", text).answer(), "all 2 boards are solutions\n");
    }
    for format in ["json", "columns"] {
        let puzzle = run(&format!("puzzle 1 --seed 1 --format {format}")).answer();
        assert_eq!(feed("count -", puzzle).answer(), "1\n");
    }
}

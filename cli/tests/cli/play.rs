//! `puzzle`, `grade`, `hint --next` and `show`.

use std::collections::HashSet;

use crate::common::digest;
use crate::run::{feed, run};

fn grids(text: &str) -> Vec<&str> {
    text.split("\n\n").map(str::trim_end).collect()
}

#[test]
fn puzzles_differ_and_have_one_solution() {
    for grade in ["easy", "medium", "hard"] {
        let text = run(&format!("puzzle 8 --difficulty {grade} --seed 1 --limit 300")).answer();
        assert_eq!(HashSet::<&str>::from_iter(grids(&text)).len(), 300);
        for puzzle in &grids(&text)[..3] {
            assert_eq!(feed("count -", puzzle).answer(), "1\n");
        }
    }
    assert_eq!(run("puzzle 8 --seed 1 --limit 0 --format json").answer(), "[]\n");
}

#[test]
fn answers_differ_while_any_remain() {
    let answers = |options: &str| -> Vec<String> {
        let puzzles = run(&format!("puzzle {options}")).out;
        feed("find - --each --format columns", puzzles).answer().lines().map(Into::into).collect()
    };
    for seed in 0..20 {
        assert_eq!(
            HashSet::<_>::from_iter(answers(&format!("8 --seed {seed} --limit 12"))).len(),
            12
        );
    }
    for size in ["5 --difficulty medium", "6", "8", "8 --difficulty hard", "9 --difficulty hard"] {
        let all = answers(&format!("{size} --seed 3 --limit 1000000"));
        let different = HashSet::<_>::from_iter(&all).len();
        assert_eq!(HashSet::<_>::from_iter(&all[..different]).len(), different, "{size}");
    }
}

/// The digests come from release 1.2, and must never be changed. Most of these sheets are long
/// enough to use up the answers, and then the maker's puzzles.
#[test]
fn a_seed_keeps_its_sheet() {
    let sheets = [
        ("1 --difficulty easy --seed 0 --limit 5", 0xbfd4_d321),
        ("4 --difficulty easy --seed 1 --limit 100", 0x7efd_8849),
        ("4 --difficulty medium --seed 2 --limit 100", 0x24e7_0a71),
        ("5 --difficulty hard --seed 3 --limit 2000", 0x10ee_0c5f),
        ("6 --difficulty hard --seed 4 --limit 100", 0x3929_daa9),
        ("7 --difficulty medium --seed 5 --limit 1000", 0x35d0_7be3),
        ("8 --difficulty easy --seed 2027 --limit 3000", 0x2484_3dfb),
        ("8 --difficulty medium --seed 7 --limit 12", 0xc58c_beb0),
        ("8 --difficulty hard --seed 1 --limit 1000", 0x6199_3963),
        ("9 --difficulty hard --seed 18446744073709551615 --limit 6000", 0x4bb6_46c1),
        ("10 --difficulty medium --seed 2027 --limit 800", 0xbc0c_0b26),
        ("16 --difficulty hard --seed 81985529216486895 --limit 10", 0x4bb5_d1b3),
        ("32 --difficulty easy --seed 9 --limit 2", 0x8a2c_b9b4),
    ];
    for (options, expected) in sheets {
        assert_eq!(digest(&run(&format!("puzzle {options}")).out), expected, "{options}");
    }
}

#[test]
fn a_longer_sheet_starts_with_the_shorter() {
    let sheet =
        |limit| run(&format!("puzzle 8 --difficulty hard --seed 4 --limit {limit}")).answer();
    let whole = sheet(628);
    assert!([1, 12, 92, 366].into_iter().all(|limit| whole.starts_with(&sheet(limit))));
}

#[test]
fn grade_gives_each_puzzle_its_grade() {
    for (n, grade) in
        [5, 8, 20].into_iter().flat_map(|n| ["easy", "medium", "hard"].map(|g| (n, g)))
    {
        let options = format!("{n} --difficulty {} --seed 1 --limit 3", grade.to_uppercase());
        let puzzles = run(&format!("puzzle {options}")).answer();
        assert_eq!(feed("grade -", puzzles).answer(), format!("{grade}\n").repeat(3));
    }
    let mixed = feed("grade -", "-1 -1 -1 -1\n0 -1 -1 -1\n1 1 -1 -1\n1 -1 -1 -1\n");
    let lines = "several solutions\nno solution\nno solution\neasy\n";
    assert_eq!((mixed.status, &*mixed.out), (1, lines));
    run("grade 33").fails(2, "from 1 to 32 for grade");
    run("puzzle 8 --difficulty harder").fails(2, "easy, medium, hard");
}

#[test]
fn a_picked_seed_is_named() {
    let picked = run("puzzle 12 --limit 3");
    let seed = picked.err.split([' ', ':']).nth(1).unwrap();
    assert_eq!(run(&format!("puzzle 12 --limit 3 --seed {seed}")).answer(), picked.out);
    assert_ne!(run("puzzle 12 --limit 3").out, picked.out);
}

#[test]
fn all_puzzles_come_where_fewer_exist_than_the_limit() {
    for (size, all) in [("1", 1), ("4 --difficulty medium", 8), ("8 --difficulty hard", 628)] {
        let exact = run(&format!("puzzle {size} --seed 1 --limit {all}")).answer();
        assert_eq!(HashSet::<&str>::from_iter(grids(&exact)).len(), all);
        let more = run(&format!("puzzle {size} --seed 1 --limit 1000000"));
        assert!(more.status == 0 && more.out == exact, "{size}");
        assert!(more.err.starts_with(&format!("only {all} of 1000000: no other")), "{more:?}");
    }
}

#[test]
fn puzzle_says_what_it_cannot_make() {
    run("puzzle 4 --difficulty hard --format json").fails(1, "there is no hard 4×4 puzzle");
    run("puzzle 3").fails(1, "there is no easy 3×3 puzzle");
    for size in ["0", "33", "-3", "eight", "99999999999999999999"] {
        run(&format!("puzzle {size}")).fails(2, &format!("from 1 to 32 for puzzle, not {size}"));
    }
    run("puzzle 8 --limit 1000001").fails(2, "1000000");
    run("puzzle 5 --difficulty hard --format fen").fails(2, "blocked squares");

    let cut = run("puzzle 32 --seed 1 --limit 1000000 --format json --time-limit 0.05");
    assert!(cut.status == 3 && cut.err.contains("gave up"), "{cut:?}");
    assert!(cut.out.is_empty() || serde_json::from_str::<serde_json::Value>(&cut.out).is_ok());
}

#[test]
fn the_next_moves_lead_from_wrong_queens_to_the_solution() {
    let puzzle = run("puzzle 8 --difficulty hard --seed 1").answer();
    let solution = feed("find - --format algebraic", &puzzle).answer();
    let mut played: Vec<String> = ["a1", "b2", "h2"].map(Into::into).into();
    for _ in 0..12 {
        let queens: String = played.iter().map(|square| format!(" --queen {square}")).collect();
        let line = feed(&format!("hint - --next{queens}"), &puzzle).answer();
        assert_eq!(line.lines().count(), 1);
        match line.split([' ', ':']).collect::<Vec<_>>()[..] {
            ["place", square, ..] => played.push(square.into()),
            ["remove", square, ..] => played.retain(|own| own != square),
            _ => {
                assert_eq!(line, "solved: the board is a solution\n");
                let reached = feed(&format!("show - --format algebraic{queens}"), &puzzle);
                return assert_eq!(reached.answer(), solution);
            }
        }
    }
    panic!("the moves go on after {played:?}");
}

#[test]
fn the_next_move_gives_its_reason() {
    let next = |options: &str, file: &str| feed(&format!("hint {options} --next"), file).answer();
    assert_eq!(next("4 --queen b4", ""), "place d3: it is the only open square in its row\n");
    assert!(next("4 --block b4", "").contains("once you strike"));
    assert!(next("8", "").contains("a search finds"));
    assert_eq!(next("4 --queen b4 --block b4", ""), "remove b4: its square is blocked\n");
    assert!(next("4 --queen a4", "").starts_with("remove a4: the position cannot be finished"));
    // The queen of --queen goes, though either could. Without it, one of the file's must.
    assert_eq!(next("- --queen b4", "2 -1 -1 -1"), "remove b4: the queen on c4 attacks it\n");
    assert_eq!(next("-", "1 3 3 -1"), "remove d2: the queen on b4 attacks it\n");
}

#[test]
fn the_strikes_come_before_the_move() {
    let position = "hint 8 --queen f4 --queen h3 --queen d1 --next";
    let strikes = "strike b6: a queen there leaves rank 5 empty\n\
                   strike b5: a queen there leaves file c empty\n\
                   strike g7: a queen there leaves file b empty\n\
                   strike e8: a queen there leaves file g empty\n";
    let next = run(position).answer();
    assert!(next.starts_with("place e7: "));
    assert_eq!(run(&format!("{position} --explain")).answer(), strikes.to_owned() + &next);
    for plain in
        ["hint 4 --queen b4 --next", "hint 4 --queen a4 --next", "hint 1 --queen a1 --next"]
    {
        assert_eq!(run(&format!("{plain} --explain")).answer(), run(plain).answer());
    }
    run("hint 8 --explain").fails(2, "--next");
}

#[test]
fn a_hard_puzzle_is_explained_by_trial() {
    let puzzle = run("puzzle 8 --difficulty hard --seed 1").answer();
    let next = feed("hint - --next", &puzzle).answer();
    let strikes = "strike f6: a queen there forces b8 and leaves rank 7 empty\n\
                   strike c5: a queen there forces f7 and leaves rank 6 empty\n\
                   strike g3: a queen there forces c8 and leaves rank 5 empty\n\
                   strike d2: a queen there leaves rank 3 empty\n\
                   strike b8: a queen there forces c3 and leaves file d empty\n\
                   strike b6: a queen there forces d3 and leaves rank 2 empty\n";
    assert!(next.starts_with("place b2: ") && next.contains("would force others"));
    assert_eq!(feed("hint - --next --explain", &puzzle).answer(), strikes.to_owned() + &next);
    for options in ["--next", "--next --explain"] {
        assert_eq!(
            feed(&format!("hint - --queen f6 {options}"), &puzzle).answer(),
            "remove f6: a queen there forces b8 and leaves rank 7 empty\n"
        );
    }
}

#[test]
fn a_pigeonhole_does_not_stall_the_next_move() {
    let row = |row| {
        if row == 8 || row == 12 { ".".repeat(32) } else { "...#".repeat(3) + &".".repeat(20) }
    };
    let puzzle = Vec::from_iter((0..32).map(row)).join("\n");
    feed("hint - --next", puzzle).fails(1, "cannot be finished");
}

#[test]
fn the_next_move_says_when_there_is_none() {
    run("hint 3 --next").fails(1, "3 queens do not fit");
    run("hint 4 --next --block b4 --block c4 --queen a1").fails(1, "cannot be finished");
    run("hint 33 --next").fails(2, "from 1 to 32 for hint --next");
    run("hint 8 --next --format svg").fails(2, "cannot be used with");
}

#[test]
fn positions_read_back_from_every_text_format() {
    let partial = run("puzzle 9 --seed 1 --limit 10").answer();
    let single_queens = run("puzzle 6 --difficulty hard --seed 1 --limit 8").answer();
    let mixed =
        [partial, run("solve 4").answer(), single_queens, run("solve 5").answer()].join("\n");
    for format in ["grid", "json", "columns", "columns1", "algebraic", "fen"] {
        let text = feed(&format!("show - --format {format}"), &mixed).answer();
        let option = if format == "columns1" { "--first-column 1" } else { "" };
        assert_eq!(feed(&format!("show - {option}"), text).answer(), mixed, "{format}");

        let solutions = run(&format!("solve 6 --format {format}")).answer();
        assert_eq!(feed(&format!("show - --format {format}"), &solutions).answer(), solutions);
    }
    let faulty = "QQ.#\n....\n#...\n.Q..\n";
    assert_eq!(feed("show -", feed("show - --format json", faulty).answer()).answer(), faulty);
    assert_eq!(run("show 3 --queen a3 --queen c3 --format fen").answer(), "Q1Q/3/3 w - - 0 1\n");
}

#[test]
fn show_refuses_a_format_that_would_lose_something() {
    for format in ["columns", "columns1", "algebraic", "fen"] {
        run(&format!("show 4 --queen b4 --block a1 --format {format}")).fails(2, "blocked squares");
    }
    run("show 4 --queen a1 --queen c1 --format columns").fails(2, "cannot hold both a1");
    run("show 4 --queen a1 --block a1").fails(2, "only svg");
    run("show 4 --format algebraic").fails(2, "no queen");

    let second = feed("show - --format json", "1 3 0 2\n1 3 0 9\n");
    assert_eq!((second.status, &*second.out), (2, "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]\n"));
}

#[test]
fn a_sheet_is_numbered_and_fits_a_page() {
    for (n, count) in [(8, 1), (8, 2), (8, 12), (6, 30), (16, 6), (32, 4)] {
        let svg = run(&format!("puzzle {n} --seed 1 --limit {count} --format svg")).answer();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let numbers =
            document.descendants().filter(|node| node.attribute("class") == Some("number"));
        let numbers: Vec<u32> = numbers.map(|node| node.text().unwrap().parse().unwrap()).collect();
        assert_eq!(numbers, if count == 1 { vec![] } else { Vec::from_iter(1..=count) });
        let inches =
            |side| document.root_element().attribute(side).unwrap().parse::<f64>().unwrap() / 96.0;
        assert!(inches("width") <= 7.27 && inches("height") <= 10.0, "{count} of {n}");
    }
}

#[test]
fn a_sheet_of_puzzles_has_the_rule_and_what_is_known_of_them() {
    let caption = |svg: String| {
        assert!(!svg.contains("<pattern"), "some converters cannot draw one");
        let document = roxmltree::Document::parse(&svg).unwrap();
        let line = document.descendants().find(|node| node.attribute("class") == Some("caption"));
        line.map(|node| {
            node.text().unwrap().split_once("column or diagonal.").unwrap().1.to_owned()
        })
    };
    let made = run("puzzle 8 --difficulty hard --seed 5 --limit 3 --format svg").answer();
    assert_eq!(caption(made).unwrap(), " (8×8, hard, seed 5)");
    assert!(run("puzzle 5 --difficulty hard --format svg").out.contains("not on a cross"));
    let [six, seven] = [6, 7].map(|n| run(&format!("puzzle {n} --seed 1 --limit 2")).answer());
    assert_eq!(caption(feed("show - --format svg", &six).answer()).unwrap(), " (6×6)");
    assert_eq!(
        caption(feed("show - --format svg", format!("{six}\n{seven}")).answer()).unwrap(),
        ""
    );
    assert_eq!(caption(feed("find - --each --format svg", &six).answer()), None);
}

#[test]
fn the_sheet_in_the_docs_is_current() {
    let arguments = "puzzle 8 --difficulty medium --seed 7 --limit 12 --format svg";
    let committed = include_str!("../../../docs/sheet.svg");
    assert!(run(arguments).answer() == committed, "run `nqueens {arguments} > docs/sheet.svg`");
}

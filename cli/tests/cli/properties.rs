//! Seeded random boards and damaged files through the readers.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::run::{feed, run};

/// A square grid of `.`, `Q` and `#`.
fn grid() -> impl Strategy<Value = Vec<Vec<char>>> {
    let cell = || prop_oneof![8 => Just('.'), 2 => Just('Q'), 1 => Just('#')];
    (4..12_usize).prop_flat_map(move |n| prop::collection::vec(prop::collection::vec(cell(), n), n))
}

const SAMPLES: [&str; 8] = [
    "Title\n+----+\n4|.Q..|\n3|...#|\n2|....|\n1|....|\n  abcd\n",
    "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]",
    "[[0, 1, 0], [0, 0, 0], [0, 0, 0]]",
    "Solution 1: 1 3 0 2\n2 0 3 1\n",
    "b4 d3 a2 c1\n",
    "1Q2/3Q/Q3/2Q1 w - - 0 1\n",
    "letting n = 4\nletting blocks = [[1,2],\n[4,4],]\ndiags = [[3, 1]]",
    ",♛,,\n,,,\n,,,\n,,,\n",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The picture shows every square, so equal pictures mean equal boards.
    #[test]
    fn a_grid_in_any_style_is_the_board_that_the_options_give(
        grid in grid(),
        empty in select(vec![".", "-", "_", "0", "·"]),
        queen in select(vec!["Q", "q", "1", "♛"]),
        separator in select(vec!["", " ", ",", ";", "\t", " | "]),
        title in select(vec!["", "My puzzle\n\n", "\u{feff}", "# saved today\n"]),
        end in select(vec!["\n", "\r\n", "  \n"]),
        labelled: bool,
    ) {
        let n = grid.len();
        let (mut text, mut options) = (title.to_owned(), String::new());
        for (row, cells) in grid.iter().enumerate() {
            let symbol = |&cell: &char| match cell { 'Q' => queen, '#' => "#", _ => empty };
            let label = if labelled { format!("{} {separator}", n - row) } else { String::new() };
            text += &(label + &cells.iter().map(symbol).collect::<Vec<_>>().join(separator) + end);
            for (column, &cell) in cells.iter().enumerate().filter(|&(_, &cell)| cell != '.') {
                let option = if cell == 'Q' { "queen" } else { "block" };
                options += &format!(" --{option} {row},{column}");
            }
        }
        let read = feed("check - --format svg", &text);
        prop_assert!(read.out == run(&format!("check {n} --format svg {options}")).out, "{text}{}", read.err);
    }

    #[test]
    fn a_damaged_file_gets_an_answer_or_a_message(
        sample in select(SAMPLES.to_vec()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<Option<u8>>()), 1..4),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, byte) in edits {
            let place = place.index(bytes.len());
            bytes.splice(place..=place, byte);
        }
        let run = feed("check -", bytes);
        let is_refusal = run.status == 2 && run.err.starts_with("error: standard input: ");
        let is_answer = run.status <= 1 && run.err.lines().all(|line| line.starts_with("note: "));
        prop_assert!(is_refusal || is_answer, "{run:?}");
    }
}

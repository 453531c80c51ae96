//! In a file of solutions, one damaged queen never passes `check`.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::common::oracle;
use crate::run::feed;

/// A queen's token, from its row, its column and the size.
type Token = fn(usize, usize, usize) -> String;

const COLUMN: Token = |_, column, _| column.to_string();
const COLUMN_1: Token = |_, column, _| (column + 1).to_string();
const SQUARE: Token = |row, column, n| format!("{}{}", char::from(b'a' + column as u8), n - row);

/// How a format writes a board: the token, the row with `@` for it, and what parts and wraps rows.
/// In a row, `R` is its number, and `<` and `>` are the squares to the left and the right.
const STYLES: [(Token, &str, &str, &str); 22] = [
    (COLUMN, "@", " ", "%"),
    (COLUMN_1, "@", ",", "%"),
    (COLUMN, "@", "\t", "Solution 1: %"),
    (COLUMN_1, "@", "", "%"),
    (COLUMN, "@", "\n", "%\n"),
    (COLUMN, "@", ", ", "[%]"),
    (COLUMN, "np.int64(@)", ", ", "best = array([%])"),
    (COLUMN_1, "@", ",\n", "{\"q\": [\n%\n]}"),
    (SQUARE, "@", " ", "%"),
    (SQUARE, "'@'", ", ", "[%]"),
    (SQUARE, "@", "\n", "%\n"),
    (COLUMN, "(R, @)", ", ", "[%]"),
    (COLUMN, "R,@", " ", "%"),
    (COLUMN, "R @", "\n", "%\n"),
    (COLUMN, "queen(R,@)", " ", "Answer: 1\n%"),
    (|_, _, _| "Q".into(), "<@>", "\n", "%\n"),
    (|_, _, _| "Q".into(), "| <@> |", "\n", "+--+\n%\n+--+"),
    (|_, _, _| "Q".into(), "<@>", ", ", "%"),
    (|_, _, _| "Q".into(), "\"<@>\"", ",", "[%]"),
    (|_, _, _| "1".into(), "[<@>]", ",\n", "[%]"),
    (|_, _, _| "1".into(), "<@>", "\n", "%\n"),
    (|_, _, _| "Q".into(), "<@>", "/", "% w - - 0 1"),
];

/// A board in a style, perhaps with another token in one row.
fn write(board: &[u8], style: usize, damage: Option<(usize, &str)>) -> String {
    let ((token, row_style, between, wrapper), n) = (STYLES[style], board.len());
    let rows = board.iter().enumerate().map(|(row, &column)| {
        let (column, own) = (usize::from(column), token(row, column.into(), n));
        let (left, right) = match (between, own.as_str()) {
            ("/", _) => [column, n - 1 - column].map(|gap| gap.to_string().replace('0', "")).into(),
            (_, "1") => ("0 ".repeat(column), " 0".repeat(n - 1 - column)),
            _ => (".".repeat(column), ".".repeat(n - 1 - column)),
        };
        let token = damage.filter(|&(damaged, _)| damaged == row).map_or(&*own, |(_, token)| token);
        let text =
            row_style.replace('R', &row.to_string()).replace('<', &left).replace('>', &right);
        text.replace('@', token)
    });
    wrapper.replace('%', &rows.collect::<Vec<_>>().join(between)) + "\n"
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn one_damaged_queen_fails_the_file(
        n in 4..9_usize,
        style in 0..STYLES.len(),
        picks in prop::collection::vec(any::<Index>(), 1..4),
        (board, row, shift) in any::<(Index, Index, Index)>(),
        word in prop_oneof![
            1 => Just(None),
            2 => select(vec!["foo", "Error", "NA", "None", "NaN", "x", "O", "z", "l"]).prop_map(Some),
        ],
    ) {
        let solutions = oracle::solutions(n);
        let boards: Vec<_> = picks.iter().map(|pick| pick.get(&solutions)).collect();
        let (damaged, row) = (board.index(boards.len()), row.index(n));
        let mut texts: Vec<_> = boards.iter().map(|board| write(board, style, None)).collect();
        let sound = feed("check -", texts.concat());
        prop_assert!(sound.status == 0, "{}{sound:?}", texts.concat());

        // With one entry a line, a word in a corner queen's place is the title of a smaller board.
        let (_, row_style, between, _) = STYLES[style];
        let is_corner = [0, n - 1].contains(&row) && [0, n - 1].contains(&boards[damaged][row].into());
        prop_assume!(!(is_corner && (row_style, between) == ("@", "\n") && matches!(word, Some("foo" | "Error"))));
        let mut moved = boards[damaged].clone();
        moved[row] = ((usize::from(moved[row]) + 1 + shift.index(n - 1)) % n) as u8;
        texts[damaged] = match word {
            Some(word) => write(boards[damaged], style, Some((row, word))),
            None => write(&moved, style, None),
        };
        let run = feed("check -", texts.concat());
        let is_refused = run.status == 2 && run.err.contains("line ");
        prop_assert!(run.status == 1 || is_refused, "{}{run:?}", texts.concat());
    }
}

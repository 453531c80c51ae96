//! In a file of solutions, a spoilt queen, a cut or a stray line never passes `check`.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::common::oracle;
use crate::run::{boards, feed};

/// A queen's token, from its row, its column and the size.
type Token = fn(usize, usize, usize) -> String;

const COLUMN: Token = |_, column, _| column.to_string();
const COLUMN_1: Token = |_, column, _| (column + 1).to_string();
const SQUARE: Token = |row, column, n| format!("{}{}", char::from(b'a' + column as u8), n - row);

/// How a format writes a board: the token, the row with `@` for it, and what parts and wraps rows.
/// In a row, `R` is its number, and `<` and `>` are the squares to the left and the right.
/// Around the rows, `N` is the size, and `H` heads the columns.
type Style = (Token, &'static str, &'static str, &'static str);

const STYLES: [Style; 31] = [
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
    (|_, _, _| "Q".into(), "\"<@>\"", ",", "[%]"),
    (|_, _, _| "1".into(), "[<@>]", ",\n", "[%]"),
    (|_, _, _| "1".into(), "<@>", "\n", "%\n"),
    (|_, _, _| "Q".into(), "<@>", "/", "% w - - 0 1"),
    (COLUMN_1, "@", "", "Solution 1: %"),
    (COLUMN, "@", ";", "name;H\n\"a;b\";%"),
    (COLUMN, "@", " ", "id,board\n7,%"),
    (COLUMN, "| R | @ |", "\n", "| Row | Column |\n|---|---|\n%\n"),
    (COLUMN, "{\"row\": R, \"col\": @}", ", ", "[%]"),
    (COLUMN, "place(R, @)", "\n", "%\n"),
    (|_, _, _| "Q".into(), "R <@>", "\n", "%\n"),
    (|_, _, _| "Q".into(), "<@>", "\n", "Board 1:\n%\n"),
    (COLUMN, "[R, @]", ", ", "n = N\ninit = [%]"),
    (COLUMN, "@", ", ", "{'n': N, 'solution': [%], 'seconds': 0.5}"),
];

const SPOILT: [&str; 13] =
    ["foo", "Error", "NA", "None", "NaN", "#REF!", "?", "x", "O", "9", "-1", "2,5", ""];
const STRAY: [&str; 16] = [
    "no solution",
    "null",
    "[]",
    "Error",
    "timeout after 3 s",
    "Solution 1:",
    "Solution 2: failed",
    "# Answer: [0, 1, 2, 3]",
    "n = 9",
    "0",
    "3",
    "3 2 1 0",
    "....",
    "_ _ _ _",
    "{\"error\": true}",
    "#N/A",
];

#[derive(Clone, Debug)]
enum Damage {
    /// The queen moves along its row.
    Move(Index),
    Spoil(&'static str),
    /// The file ends within the board.
    Cut,
    /// The line follows the board.
    Stray(&'static str),
}

/// A board in a style, perhaps with another token in one row.
fn write(board: &[u8], style: Style, damage: Option<(usize, &str)>) -> String {
    let ((token, row_style, between, wrapper), n) = (style, board.len());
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
    let headings: Vec<_> = (0..n).map(|row| format!("q{row}")).collect();
    let wrapper = wrapper.replace('H', &headings.join(between)).replace('N', &n.to_string());
    wrapper.replace('%', &rows.collect::<Vec<_>>().join(between)) + "\n"
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_fails_unless_it_is_a_clean_file_of_solutions(
        n in 4..9_usize,
        style in select(STYLES.to_vec()),
        picks in prop::collection::vec(any::<Index>(), 1..4),
        (board, place) in any::<(Index, Index)>(),
        damage in prop_oneof![
            1 => any::<Index>().prop_map(Damage::Move),
            3 => select(SPOILT.to_vec()).prop_map(Damage::Spoil),
            3 => Just(Damage::Cut),
            3 => select(STRAY.to_vec()).prop_map(Damage::Stray),
        ],
    ) {
        let solutions = oracle::solutions(n);
        let sound: Vec<_> = picks.iter().map(|pick| pick.get(&solutions)).collect();
        let mut texts: Vec<_> = sound.iter().map(|board| write(board, style, None)).collect();
        let whole = feed("check -", texts.concat());
        prop_assert!(whole.status == 0, "{}{whole:?}", texts.concat());

        let (damaged, row) = (board.index(texts.len()), place.index(n));
        let marked = |row| write(sound[damaged], style, Some((row, "@")));
        match damage {
            Damage::Move(shift) => {
                let mut moved = sound[damaged].clone();
                moved[row] = ((usize::from(moved[row]) + 1 + shift.index(n - 1)) % n) as u8;
                texts[damaged] = write(&moved, style, None);
            }
            Damage::Spoil(word) => texts[damaged] = marked(row).replace('@', word),
            Damage::Stray(line) => texts[damaged] += &format!("{line}\n"),
            Damage::Cut => {
                // The cut falls within the first queen's row or later, and before the last queen's end.
                let start = marked(0).split('@').next().unwrap().rfind('\n').map_or(0, |end| end + 1);
                let end = texts[damaged].len() - marked(n - 1).split('@').nth(1).unwrap().len();
                texts[damaged].truncate(start + 1 + place.index(end - start - 1));
                texts.truncate(damaged + 1);
            }
        }
        let text = texts.concat();
        let run = feed("check -", &text);
        if run.status != 0 {
            prop_assert!(run.status == 1 || run.err.contains("line "), "{text}{run:?}");
            return Ok(());
        }
        // The file must be what this style writes for the solutions that it holds, and lose none.
        let read = boards(&feed("show - --format columns", &text).answer());
        prop_assert!(read.len() == texts.len() && read.iter().all(|board| oracle::is_solution(board)), "{text}");
        let left: Vec<u8> = read[damaged].iter().map(|&column| column as u8).collect();
        let content = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
        let from_1 = (COLUMN_1, style.1, style.2, style.3);
        let is_clean = [style, from_1].iter().any(|&own| content(&write(&left, own, None)) == content(&texts[damaged]));
        // A word for the first board's first queen, in a corner, is the title of a smaller board.
        let is_titled = damaged == 0 && row == 0 && left.len() == n - 1 && matches!(damage, Damage::Spoil(_));
        // A first board that is cut to one queen may be the 1×1 board of another style.
        let is_tiny = damaged == 0 && left.len() == 1 && matches!(damage, Damage::Cut);
        prop_assert!(is_clean || is_titled || is_tiny, "{text}");
    }
}

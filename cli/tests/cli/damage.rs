//! In a file of solutions, a damaged queen or a cut never passes `check` in silence.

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
type Style = (Token, &'static str, &'static str, &'static str);

const STYLES: [Style; 22] = [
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

/// In these, a damaged line may read as prose, and then gets only the note. `H` heads the columns.
const LOOSE_STYLES: [Style; 8] = [
    (COLUMN_1, "@", "", "Solution 1: %"),
    (COLUMN, "@", ";", "name;H\n\"a;b\";%"),
    (COLUMN, "@", ", ", "<answer>$[%]$</answer>"),
    (COLUMN, "| R | @ |", "\n", "| Row | Column |\n|---|---|\n%\n"),
    (COLUMN, "place(R, @)", "\n", "%\n"),
    (SQUARE, "@", "\n", "Queens: %\n"),
    (|_, _, _| "Q".into(), "R <@>", "\n", "%\n"),
    (COLUMN, "[R, @]", ", ", "n = N\ninit = [%]"),
];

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
        cases: 1500,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn one_damaged_queen_fails_the_file(
        n in 4..9_usize,
        style in select(STYLES.to_vec()),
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
        let (_, row_style, between, _) = style;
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

    #[test]
    fn a_spoilt_or_cut_file_is_never_passed_in_silence(
        n in 4..9_usize,
        style in select([&STYLES[..], &LOOSE_STYLES].concat()),
        picks in prop::collection::vec(any::<Index>(), 1..4),
        (board, place) in any::<(Index, Index)>(),
        word in prop::option::of(select(vec!["foo", "Error", "#REF!", "?", "x", "9", "2,5", ""])),
    ) {
        let solutions = oracle::solutions(n);
        let sound: Vec<_> = picks.iter().map(|pick| pick.get(&solutions)).collect();
        let mut texts: Vec<_> = sound.iter().map(|board| write(board, style, None)).collect();
        let damaged = board.index(texts.len());
        if let Some(word) = word {
            texts[damaged] = write(sound[damaged], style, Some((place.index(n), word)));
        } else {
            // The cut falls after the start of the first queen's row, and before the last queen's end.
            let marked = |row| write(sound[damaged], style, Some((row, "@")));
            let start = style.3.find('%').filter(|_| style.3.contains('\n')).map_or(0, |_| {
                marked(0).split('@').next().unwrap().rfind('\n').map_or(0, |end| end + 1)
            });
            let end = texts[damaged].len() - marked(n - 1).split('@').nth(1).unwrap().len();
            texts[damaged].truncate(start + 1 + place.index(end - start - 1));
            texts.truncate(damaged + 1);
        }
        let text = texts.concat();
        let (plain, strict) = (feed("check -", &text), feed("check - --strict", &text));
        if plain.status == 0 && !plain.err.starts_with("note: ") || strict.status == 0 {
            // Then the file must be just what this style writes for the solutions that it holds.
            let read = boards(&feed("show - --format columns", &text).answer());
            let bytes = |board: &Vec<u32>| board.iter().map(|&column| column as u8).collect::<Vec<_>>();
            let clean: String = read.iter().map(|board| write(&bytes(board), style, None)).collect();
            let content = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
            // A cut may also leave the 1×1 board of another style.
            let last = content(texts.last().unwrap());
            let is_tiny = last == "Q" || texts.len() == 1 && ["0", "1"].contains(&&*last);
            prop_assert!(content(&text) == content(&clean) || is_tiny, "{text}");
            prop_assert!(read.len() == texts.len(), "{text}");
            prop_assert!(read.iter().all(|board| oracle::is_solution(board)), "{text}");
        }
    }
}

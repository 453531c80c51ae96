//! The words of a line, and what one word stands for in a list.

use crate::notation::Algebraic;

/// The marks of a row with no queen. The first [`NULLS`] also stand for a missing answer.
pub const OPEN_MARKS: [&str; 7] = ["null", "none", "-1", ".", "_", "-", "?"];
pub const NULLS: u8 = 2;

/// One queen of a list, or a row with none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Number(u32),
    /// An index into [`OPEN_MARKS`].
    Open(u8),
    Square(Algebraic),
    Pair([u32; 2]),
}

impl Entry {
    #[inline]
    pub fn parse(word: &str) -> Option<Self> {
        let mark = || OPEN_MARKS.iter().position(|mark| mark.eq_ignore_ascii_case(word));
        match whole_number(word) {
            Some(-1) => Some(Self::Open(NULLS)),
            Some(number) => number.try_into().ok().map(Self::Number),
            None => square(word).map(Self::Square).or_else(|| Some(Self::Open(mark()? as u8))),
        }
    }

    pub fn is_null(self) -> bool {
        matches!(self, Self::Open(..NULLS))
    }
}

/// Spreadsheets and NumPy may write 3 as `3.0`, `3.` or `3.000e+00`.
#[inline]
pub fn whole_number(word: &str) -> Option<i32> {
    word.parse().ok().or_else(|| {
        let is_decimal = !word.starts_with(|c: char| c == '.' || c.is_alphabetic());
        let value: f64 = is_decimal.then(|| word.parse().ok())??;
        (value == f64::from(value as i32)).then_some(value as i32)
    })
}

/// A word with a capital, such as `Sheet1`, is no square of a very wide board.
fn square(word: &str) -> Option<Algebraic> {
    let is_name = matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]);
    Algebraic::parse(word).filter(|square| square.rank > 0 && !is_name)
}

pub fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';' | '|')
}

pub fn is_bracket(character: char) -> bool {
    matches!(character, '[' | ']' | '(' | ')' | '{' | '}')
}

#[inline]
pub fn unquote(word: &str) -> &str {
    match word.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => &word[1..word.len() - 1],
        _ => word,
    }
}

pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).map(unquote).filter(|word| !word.is_empty())
}

/// Whether the line is empty, or a row of empty cells.
pub fn is_blank(line: &str) -> bool {
    words(line).next().is_none()
}

pub fn is_entry(word: &str) -> bool {
    Entry::parse(word).is_some()
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the word is a whole board with a digit for each row, such as `2413`.
pub fn is_digits(word: &str) -> bool {
    let fits = |digit: char| digit.to_digit(10).is_some_and(|digit| digit as usize <= word.len());
    (4..=10).contains(&word.len()) && word.chars().all(fits) && word.matches('0').count() <= 1
}

/// Whether the word has the ranks of a FEN, sound or not. A date has two slashes and no queen.
pub fn is_fen(word: &str) -> bool {
    let is_rank = |rank: &&str| {
        !rank.is_empty() && rank.chars().all(|c| c.is_ascii_digit() || "Qq".contains(c))
    };
    let ranks = word.split('/').take(8).filter(is_rank).count();
    ranks > 2 + usize::from(!word.contains(['Q', 'q']))
        || matches!(word, "2/2" | "3/3/3")
        || ranks == 2 && word.contains('Q') && word.len() <= 5
}

/// The most numbers or squares that stand side by side in some text. A row of a grid, or a FEN,
/// counts as a whole board's worth.
pub fn side_by_side(text: &str) -> usize {
    let (mut run, mut longest) = (0, 0);
    let ends_word = |c| is_separator(c) || is_bracket(c) || "\n\"'=".contains(c);
    for word in text.split(ends_word).filter(|word| !word.is_empty()) {
        let is_row = word.contains('Q') && word.chars().all(|c| "Q._-#".contains(c));
        run = match Entry::parse(word) {
            _ if is_fen(word) || is_row && word.len() > 3 => 4,
            Some(Entry::Number(_) | Entry::Open(NULLS)) => run + 1,
            Some(Entry::Square(square)) if square.file < 27 * 26 => run + 1,
            _ if matches!(word, "Q" | "." | "_") => run + 1,
            _ => 0,
        };
        longest = longest.max(run);
    }
    longest
}

/// The start of some text, quoted for a message.
pub fn quote(text: &str) -> String {
    let text = text.trim();
    format!("`{text:.40}{}`", if text.chars().nth(40).is_some() { "..." } else { "" })
}

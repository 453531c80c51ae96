//! The words of a line, and what one word stands for.

use crate::notation::Algebraic;

pub const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '|'];
pub const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];

/// The marks that stand for any text, `null` and `-1`, and all that mean a row with no queen.
pub const TEXT: char = '…';
pub const NULL: char = '∅';
pub const MINUS_ONE: char = '⊖';
pub const OPEN_MARKS: [char; 6] = [NULL, MINUS_ONE, '.', '_', '-', '?'];

/// One item of a list, or one square of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Number(u32),
    /// An open mark or the symbol of a square. An empty cell is a space.
    Mark(char),
    Square(Algebraic),
    Pair([u32; 2]),
}

impl Entry {
    #[inline(always)]
    pub fn parse(word: &str) -> Option<Self> {
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        // `Sheet1` is no square of a very wide board.
        let is_name = matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]);
        match word.parse().ok().or_else(|| whole_decimal(word)) {
            Some(-1) => Some(Self::Mark(MINUS_ONE)),
            Some(number) => number.try_into().ok().map(Self::Number),
            None if is("null") || is("none") => Some(Self::Mark(NULL)),
            None if is("true") => Some(Self::Mark('1')),
            None if is("false") => Some(Self::Mark('0')),
            None if word.chars().nth(1).is_none() => Some(Self::Mark(word.parse().unwrap_or(' '))),
            None => Algebraic::parse(word).filter(|own| own.rank > 0 && !is_name).map(Self::Square),
        }
    }
}

/// Spreadsheets and NumPy may write 3 as `3.0`, `3.` or `3.000e+00`. But `00.0` is a row.
fn whole_decimal(word: &str) -> Option<i32> {
    let is_decimal = word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let value: f64 = (is_decimal && !word.starts_with("00")).then(|| word.parse().ok())??;
    (value == f64::from(value as i32)).then_some(value as i32)
}

pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(SEPARATORS).map(unquote).filter(|word| !word.is_empty())
}

fn unquote(word: &str) -> &str {
    let is_quoted = matches!(word.as_bytes(), [b'"', .., b'"'] | [b'\'', .., b'\'']);
    if is_quoted { &word[1..word.len() - 1] } else { word }
}

/// The word of a line that has just one.
pub fn lone_word(line: &str) -> Option<&str> {
    words(line).next().filter(|_| words(line).nth(1).is_none())
}

/// Whether the line is empty, or a row of empty cells.
pub fn is_blank(line: &str) -> bool {
    words(line).next().is_none()
}

/// Whether the word belongs in a list of columns or squares.
pub fn is_entry(word: &str) -> bool {
    Entry::parse(word).is_some_and(|own| !matches!(own, Entry::Mark(c) if !OPEN_MARKS.contains(&c)))
}

pub fn is_square(word: &str) -> bool {
    matches!(Entry::parse(word), Some(Entry::Square(_)))
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the word has a digit for each row, as `2413` does.
pub fn is_digit_list(word: &str) -> bool {
    let is_column = |c: char| c.to_digit(10).is_some_and(|digit| digit as usize <= word.len());
    (4..=10).contains(&word.len()) && word.chars().all(is_column) && word.matches('0').count() <= 1
}

/// Whether the word is a list of digits, or a row of them such as `0100`.
pub fn is_digits(word: &str) -> bool {
    is_digit_list(word) || word.len() > 2 && word.bytes().all(|digit| b"01".contains(&digit))
}

/// Whether the word has the ranks of a FEN, sound or not. A date has two slashes and no queen.
pub fn is_fen(word: &str) -> bool {
    let is_rank = |rank: &&str| is_number(&rank.replace(['Q', 'q'], "1"));
    let ranks = word.split('/').take(8).filter(is_rank).count();
    ranks > 3 || ranks > 1 && word.contains(['Q', 'q']) || matches!(word, "2/2" | "3/3/3")
}

/// The most entries or squares that stand side by side in some text.
pub fn side_by_side(text: &str) -> usize {
    let (mut run, mut longest) = (0, 0);
    for word in text.split(BRACKETS).flat_map(|part| part.split(['\n', '"', '=']).flat_map(words)) {
        run = match Entry::parse(word) {
            Some(Entry::Number(_) | Entry::Mark(MINUS_ONE | 'Q' | '.' | '_')) => run + 1,
            Some(Entry::Square(square)) if square.file < 27 * 26 => run + 1,
            _ if is_fen(word) || word.contains('Q') && word.contains("..") => word.len(),
            _ => 0,
        };
        longest = longest.max(run);
    }
    longest
}

/// The start of some text, quoted for a message.
pub fn quote(text: &str) -> String {
    format!("`{:.40}{}`", text.trim(), if text.trim().chars().count() > 40 { "..." } else { "" })
}

/// The ASCII that a character looks like, if it can be seen. A `"` would end a string too soon.
pub fn plain_form(character: char) -> Option<char> {
    Some(match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' => return None,
        '\r' => '\n',
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        '“' | '”' | '„' | '‘' | '’' => '\'',
        '‐'..='―' | '−' => '-',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '─'..='╿' => '=',
        '＂' | '＇' | '＼' => character,
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    })
}

//! A word or a punctuation mark, and what it could stand for.

use compact_str::CompactString;

use super::record::SAMPLE;
use super::symbols::Symbols;
use crate::notation::Algebraic;

/// What a spreadsheet shows where a formula has failed.
const SHEET_ERRORS: [&str; 6] = ["#div/0!", "#n/a", "#name?", "#num!", "#ref!", "#value!"];

/// What a word is in a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number(u64),
    /// The mark of a row that has no queen.
    NoQueen,
    Square(Algebraic),
    /// What a program writes for a missing value, such as `NA`.
    Missing,
    /// The first field of a FEN, sound or damaged.
    Fen,
    /// A cell with nothing in it.
    Blank,
    Text,
    Open,
    Close,
    /// `=`, `:` or Essence's `be`.
    Assign,
}

#[derive(Clone)]
pub struct Word {
    pub text: CompactString,
    pub kind: Kind,
    pub line: u64,
    /// The delimiter before the word. It is a space if there are only spaces, and 0 if nothing.
    pub before: u8,
    pub quoted: bool,
}

impl Word {
    pub fn number(&self) -> Option<u64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub fn square(&self) -> Option<Algebraic> {
        if let Kind::Square(square) = self.kind { Some(square) } else { None }
    }

    pub fn is_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.text.eq_ignore_ascii_case(name))
    }

    /// Whether the word belongs in a list of columns or of squares.
    pub fn is_entry(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::NoQueen | Kind::Square(_) | Kind::Missing)
    }

    pub fn is_punctuation(&self) -> bool {
        matches!(self.kind, Kind::Open | Kind::Close | Kind::Assign | Kind::Blank)
    }

    /// Whether a delimiter stands before the word.
    pub fn starts_cell(&self) -> bool {
        !matches!(self.before, 0 | b' ')
    }

    /// The symbol, if the word is one square, such as `Q`, `TRUE` or `1.0`. A blank is a space.
    pub fn cell(&self) -> Option<char> {
        // `0.0` is one square, but `00.0` could be a row of four.
        let is_decimal = matches!(self.text.as_bytes(), [_, b'.' | b'e' | b'E', ..]);
        match self.kind {
            Kind::Blank => Some(' '),
            Kind::Number(bit @ (0 | 1)) if is_decimal => char::from_digit(bit as u32, 2),
            _ if self.is_any(&["false"]) => Some('0'),
            _ if self.is_any(&["true"]) => Some('1'),
            _ => self.text.parse().ok(),
        }
    }

    /// Whether the word could be one or more squares of a grid.
    pub fn is_drawn(&self, symbols: &Symbols) -> bool {
        let all =
            || self.text != "-1" && self.text.chars().all(|symbol| symbols.is_plausible(symbol));
        self.cell().map_or_else(all, |cell| symbols.is_plausible(cell))
    }

    /// Whether the word has two letters in a row, other than likely squares such as `Qx`.
    pub fn is_prose(&self, symbols: &Symbols) -> bool {
        let is_word =
            |run: &str| run.chars().count() > 1 && !run.chars().all(|c| symbols.is_plausible(c));
        self.cell().is_none() && self.text.split(|c: char| !c.is_alphabetic()).any(is_word)
    }

    /// The message for a word that is not what it should be.
    pub fn is_not(&self, expected: &str) -> String {
        format!("{} is not {expected}", quote(&self.text))
    }
}

impl Kind {
    #[inline]
    pub fn of(text: &str) -> Self {
        let is_any = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        if let Some(number) = text.parse().ok().or_else(|| whole_decimal(text)) {
            Self::Number(number)
        } else if let Some(square) = Algebraic::parse(text) {
            Self::Square(square)
        } else if text.is_empty() {
            Self::Blank
        } else if is_any(&["-1", ".", "_", "-", "?", "null", "none", "nil"]) {
            Self::NoQueen
        } else if is_any(&["na", "nan", "n/a", "<na>", "undefined"]) || is_any(&SHEET_ERRORS) {
            Self::Missing
        } else if is_fen(text.split(' ').next().unwrap_or(text)) {
            Self::Fen
        } else {
            Self::Text
        }
    }
}

/// Spreadsheets and NumPy may write 3 as `3.0` or `3.000e+00`.
fn whole_decimal(text: &str) -> Option<u64> {
    // The limit on the length saves searching a long FEN for a dot.
    let is_short_number = text.len() <= 64 && text.starts_with(|c: char| c.is_ascii_digit());
    let is_decimal = is_short_number && text.contains(['.', '+']);
    let value = is_decimal.then(|| text.parse::<f64>().ok())??;
    (value.fract() == 0.0).then_some(value as u64)
}

/// Whether half the ranks are valid. Fewer than four ranks need a queen, or they could be a date.
fn is_fen(text: &str) -> bool {
    let is_symbol = |symbol: char| symbol.is_ascii_digit() || "pnbrqkPNBRQK".contains(symbol);
    let ranks = || text.split('/').take(64);
    let sound = ranks().filter(|rank| !rank.is_empty() && rank.chars().all(is_symbol));
    match ranks().count() {
        ..4 => text.contains(['Q', 'q']) && sound.count() > 1,
        ranks => 2 * sound.count() >= ranks && !text.starts_with('/'),
    }
}

/// The first few words as text, each after its separator.
pub fn join<'a>(words: impl IntoIterator<Item = &'a Word>) -> String {
    let mut text = String::new();
    for word in words.into_iter().take(SAMPLE) {
        text.extend((word.before != 0 && !text.is_empty()).then_some(char::from(word.before)));
        text += &word.text;
    }
    text
}

/// The start of some text, quoted for a message.
pub fn quote(text: &str) -> String {
    format!("`{text:.40}{}`", if text.chars().count() > 40 { "..." } else { "" })
}

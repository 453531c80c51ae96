//! What the user, and the input so far, have said about the boards.

use super::words::plain_form;
use crate::position::Limit;

pub type Result<T = (), E = String> = std::result::Result<T, E>;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Grid,
    Columns,
    Columns1,
    Pairs,
    Algebraic,
    Fen,
    Csplib,
}

/// What to do with text that is no part of a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Text {
    Refuse,
    TakeTitles,
    Skip,
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub limit: Limit,
    pub format: Option<Format>,
    pub size: Option<u32>,
    pub first_column: Option<u32>,
    pub field: Option<&'a str>,
    pub text: Text,
    pub symbols: &'a Symbols,
    /// Whether the boards are answers to be checked, and not puzzles.
    pub are_answers: bool,
    /// Whether they are puzzles, and the command takes more than one.
    pub are_many_puzzles: bool,
    /// Whether a title, a label or a field's name may have changed what a list means.
    pub has_words: bool,
}

impl Options<'_> {
    /// Gives back the size of a board if it is within the limit and as stated.
    pub(super) fn admit(&self, n: u64) -> Result<u32> {
        let size = self.size.map_or(n, u64::from);
        ensure!(n == size, "this board has size {n}, but the size was given as {size}");
        self.limit.admit(n)
    }

    pub(super) fn allows(&self, format: Format) -> bool {
        self.format.is_none_or(|named| named == format)
    }

    /// What a symbol of a grid stands for: `Q`, `#` or `.`. The user's own take precedence.
    pub(super) fn meaning(&self, symbol: char) -> Option<char> {
        let alike = self.symbols.0.iter().filter(|own| own.0.eq_ignore_ascii_case(&symbol));
        alike.min_by_key(|own| own.0 != symbol).map(|own| own.1).or(match symbol {
            'Q' | 'q' | '1' | '♛' | '♕' | '👑' => Some('Q'),
            // A space is a cell with nothing in it, and + is a hint.
            '.' | '_' | '-' | '0' | ' ' | '+' => Some('.'),
            '#' => Some('#'),
            _ => "·⋅∙□☐⬜".contains(symbol).then_some('.'),
        })
    }
}

/// The user's own symbols for the squares of a grid, each with its meaning.
pub struct Symbols(Vec<(char, char)>);

impl Symbols {
    pub fn new(queens: &[char], blocked: &[char], empty: &[char]) -> Result<Self> {
        let mut symbols = Vec::new();
        for (own, meaning) in [(queens, 'Q'), (blocked, '#'), (empty, '.')] {
            for symbol in own.iter().copied().filter_map(plain_form) {
                let is_free = symbols.iter().all(|&(own, other)| own != symbol || other == meaning);
                ensure!(is_free, "the symbol {symbol:?} is given two meanings");
                ensure!(!" \t\"'[](){}|,;:".contains(symbol), "{symbol:?} parts squares");
                symbols.push((symbol, meaning));
            }
        }
        Ok(Self(symbols))
    }
}

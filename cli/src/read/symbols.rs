//! What the characters of a grid mean.

use super::input::push_plain;

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Queen,
    Blocked,
    Empty,
}

/// The usual symbols, and the user's own, which take precedence.
#[derive(Clone, Default)]
pub struct Symbols(Vec<(char, Cell)>);

impl Symbols {
    /// Adds the user's symbols for each kind of square.
    pub fn new(queens: &[char], blocked: &[char], empty: &[char]) -> Result<Self, String> {
        let mut symbols = Self::default();
        for (own, cell) in [(queens, Cell::Queen), (blocked, Cell::Blocked), (empty, Cell::Empty)] {
            let mut plain = String::new();
            own.iter().for_each(|&symbol| push_plain(symbol, &mut plain));
            for symbol in plain.chars() {
                if symbol.is_whitespace() || "\"'[](){}|,;".contains(symbol) {
                    return Err(format!("{symbol:?} parts squares, so it cannot stand for one"));
                }
                if symbols.own(symbol).is_some_and(|other| other != cell) {
                    return Err(format!("the symbol {symbol:?} is given two meanings"));
                }
                symbols.0.push((symbol, cell));
            }
        }
        Ok(symbols)
    }

    /// The meaning that the user gave to exactly this symbol.
    fn own(&self, symbol: char) -> Option<Cell> {
        self.0.iter().find(|(own, _)| *own == symbol).map(|&(_, cell)| cell)
    }

    pub(super) fn meaning(&self, symbol: char) -> Option<Cell> {
        let usual = match symbol {
            'Q' | 'q' | '1' | '♛' | '♕' | '👑' => Some(Cell::Queen),
            '#' => Some(Cell::Blocked),
            // A space is a cell with nothing in it, and + is a hint.
            '.' | '_' | '-' | '0' | '·' | '⋅' | '∙' | '□' | '☐' | '⬜' | ' ' | '+' => {
                Some(Cell::Empty)
            }
            _ => None,
        };
        let other_case = || {
            self.own(symbol.to_ascii_lowercase()).or_else(|| self.own(symbol.to_ascii_uppercase()))
        };
        self.own(symbol).or(usual).or_else(other_case)
    }

    /// The meaning, or a message that says how to give one.
    pub(super) fn require(&self, symbol: char) -> Result<Cell, String> {
        self.meaning(symbol).ok_or_else(|| {
            format!(
                "{symbol:?} could be a queen, a blocked square or an empty one; say which with \
                 --queen-symbol, --blocked-symbol or --empty-symbol"
            )
        })
    }
}

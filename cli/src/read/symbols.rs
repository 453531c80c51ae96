//! What the characters of a grid mean.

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
            for symbol in own.iter().copied().map(plain_form) {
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
    pub(super) fn own(&self, symbol: char) -> Option<Cell> {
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

    /// Whether someone might use this character for a square, even if its meaning is unknown.
    pub(super) fn is_plausible(&self, symbol: char) -> bool {
        !symbol.is_alphanumeric() || "xXoO".contains(symbol) || self.meaning(symbol).is_some()
    }
}

/// The ASCII character that this one looks like. Line ends become LF, and control codes NUL.
pub(super) fn plain_form(character: char) -> char {
    match character {
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        ' '..='~' | '\n' | '\t' => character,
        _ if character.is_control() => '\0',
        _ if character.is_whitespace() => ' ',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '‐'..='―' | '−' => '-',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '─'..='╿' => '=',
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

//! What the user, and the input so far, have said about the boards.

use clap::ValueEnum;

use super::symbols::Symbols;
use crate::position::Limit;

/// An error is the cause for which the input is refused.
pub type Result<T = (), E = String> = std::result::Result<T, E>;

/// A way to give a board.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// A symbol for each square: drawn, in a spreadsheet, or in brackets
    Grid,
    /// Each row's column
    Columns,
    /// Each row's column, from 1
    Columns1,
    /// The queens' squares as pairs of row and column
    Pairs,
    /// The queens' squares, where a1 is bottom left
    Algebraic,
    /// Forsyth-Edwards Notation, or EPD
    Fen,
    /// CSPLib's statements, or PyCSP3's object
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
    /// The number of the leftmost column in a list of columns or pairs.
    pub first_column: Option<u32>,
    /// The field of a record that holds its board.
    pub field: Option<&'a str>,
    pub text: Text,
    pub symbols: &'a Symbols,
    /// Whether the boards are answers to be checked, and not puzzles.
    pub are_answers: bool,
    /// Whether a title, a label or a field's name may have changed what a list means.
    pub has_words: bool,
}

impl Options<'_> {
    /// Gives back the size of a board if it is within the limit and as stated.
    pub(super) fn admit(&self, n: u64) -> Result<u32> {
        match self.size {
            Some(size) if u64::from(size) != n => {
                Err(format!("this board has size {n}, but the size was given as {size}"))
            }
            _ => self.limit.admit(n),
        }
    }

    /// Whether `--input` leaves this format possible.
    pub(super) fn allows(&self, format: Format) -> bool {
        self.format.is_none_or(|named| named == format)
    }
}

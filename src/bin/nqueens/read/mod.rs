//! Boards from text, in whatever format its content shows.
//!
//! Bytes become [`lines`], which the [`lexer`] cuts into words, once. [`grouping`] makes
//! [records](record) of them: a line, or an innermost list, with its label. So a format reads the same
//! with brackets and without.
//!
//! One rule picks the format. Each is asked in turn whether it `claims` the next record, and the
//! first that does must `read` a board or name the damage. A record that none claims is passed
//! over if it is prose or a frame, and refused otherwise.

mod columns;
mod drawing;
mod fen;
mod grid;
mod grouping;
mod input;
mod label;
mod lexer;
mod lines;
mod reader;
mod record;
mod row;
mod size;
mod squares;
mod statements;
mod symbols;
mod table;
mod word;

use std::fmt;

use clap::ValueEnum;

pub use reader::Reader;
pub use symbols::Symbols;

use crate::position::Limit;

/// The most rows of a grid. Its squares wait in memory until its last row is read.
const GRID: Limit = Limit { max: 4096, job: "a grid" };

/// A way to give a board. The formats are asked in this order.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// CSPLib's statements, or PyCSP3's object
    #[value(alias = "essence")]
    Csplib,
    /// Forsyth-Edwards Notation, or EPD
    Fen,
    /// The queens' squares as pairs of row and column
    Pairs,
    /// A symbol for each square: drawn, in a spreadsheet, or in brackets
    #[value(alias = "json")]
    Grid,
    /// The queens' squares, where a1 is bottom left
    Algebraic,
    /// Each row's column
    Columns,
    /// Each row's column, from 1
    Columns1,
}

/// What the user has said about the input.
#[derive(Clone)]
pub struct Options {
    /// The largest board to take.
    pub limit: Limit,
    /// The format of every board.
    pub format: Option<Format>,
    /// The size of every board.
    pub size: Option<u32>,
    /// The number of the leftmost column in a list of columns or pairs.
    pub first_column: Option<u32>,
    /// Whether the boards are meant to have a queen in every row.
    pub finished: bool,
    /// What the characters of a grid mean.
    pub symbols: Symbols,
}

impl Options {
    /// Gives back the size of a board if it is within the limit and as stated.
    fn admit(&self, n: u64) -> Result<u32, String> {
        match self.size {
            Some(size) if u64::from(size) != n => {
                Err(format!("this board has size {n}, but the size was given as {size}"))
            }
            _ => self.limit.admit(n),
        }
    }

    /// The message for a column or a square that is past the size, or else past the limit.
    fn off_board(&self, what: String) -> String {
        match self.size {
            Some(n) => format!("{what} is off the {n}×{n} board"),
            None => self.limit.refusal(format_args!("one with {what}")),
        }
    }
}

/// Why the input was refused.
#[derive(Clone, Debug)]
pub struct Error {
    /// The line, from 1, unless the cause is the input as a whole.
    line: Option<u64>,
    cause: String,
}

impl Error {
    fn at(line: u64, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    fn overall(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

type Result<T, E = Error> = std::result::Result<T, E>;

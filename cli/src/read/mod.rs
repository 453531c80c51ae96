//! Reads boards from text, and tells their format from the content.
//!
//! The bytes are decoded into [`lines`], stripped of [`markup`], and cut into words by the
//! [`lexer`]. In a [`table`], only the board's cells are kept. [`grouping`] collects the words into
//! [records](record): a line or an innermost list, with its label. So a format reads the same with
//! brackets and without.
//!
//! Each format is asked in turn whether it `claims` the next record. The first that does must
//! `read` a board or fail. If none claims it, a frame is skipped, and prose is skipped with a note
//! unless it has the [`shape`] of the board before it. Anything else is an error.

/// A regular expression that is compiled at its first use.
macro_rules! regex {
    ($pattern:literal) => {{
        static REGEX: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        REGEX.get_or_init(|| regex_lite::Regex::new($pattern).expect("the pattern is valid"))
    }};
}

mod columns;
mod drawing;
mod fen;
mod grid;
mod grouping;
mod header;
mod input;
mod label;
mod lexer;
mod lines;
mod markup;
mod reader;
mod record;
mod row;
mod shape;
mod size;
mod squares;
mod statements;
mod symbols;
mod table;
mod word;

use clap::ValueEnum;

pub use input::MAX_NOTED;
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

/// What the user, or the input itself, has said about the boards.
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
    /// Whether a label has said that pairs give the column before the row.
    pub columns_first: bool,
    /// Whether text that would be skipped is an error.
    pub strict: bool,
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
}

/// Why the input was refused: the line, unless the fault is of the whole input, and the cause.
#[derive(Clone, Debug)]
pub struct Error(pub String);

impl Error {
    fn at(line: u64, cause: impl std::fmt::Display) -> Self {
        Self(format!("line {line}: {cause}"))
    }
}

type Result<T, E = Error> = std::result::Result<T, E>;

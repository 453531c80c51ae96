//! Boards to standard output, in each format.

pub mod batch;
mod numbers;
mod positions;
mod squares;
pub mod svg;
mod text;

use std::io::{self, IsTerminal, Write};

use clap::builder::{EnumValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use nqueens::{Layout, Square};

use crate::failure::Failure;
use crate::position::{Limit, Position};
use batch::Batch;
use svg::{Marks, Sheet};

/// A board that is drawn square by square grows with the square of its size.
pub const DRAWN: Limit =
    Limit { max: 1000, job: "a grid, JSON or SVG (--format columns takes larger boards)" };

const IN_BYTES: Limit = Limit { max: 256, job: "--format bytes (columns takes larger boards)" };

/// Text is written out when this much has gathered: a pipe's usual capacity.
const BUFFER_BYTES: usize = 64 << 10;

/// A way to write boards.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Rows of Q and . with a blank line between boards
    Grid,
    /// A list of boards, each a list of row strings
    Json,
    /// One board a line: each row's column, from 0
    Columns,
    /// As columns, but from 1
    Columns1,
    /// One board a line: the queens' squares, where a1 is bottom left
    Algebraic,
    /// One board a line, in Forsyth-Edwards Notation
    Fen,
    /// A picture
    Svg,
    /// For programs: a byte for each row's column, from 0, and nothing between boards
    Bytes,
}

impl Format {
    /// The limit of a job whose boards are written in this format.
    pub fn limit(self, job: Limit) -> Limit {
        let own = match self {
            Self::Grid | Self::Json | Self::Svg => DRAWN,
            Self::Bytes => IN_BYTES,
            _ => job,
        };
        if own.max < job.max { own } else { job }
    }

    /// The format, unless it would garble a terminal.
    fn for_standard_output(self) -> Result<Self, &'static str> {
        if self == Self::Bytes && io::stdout().is_terminal() {
            return Err("it is not text, so send the output to a file or a pipe");
        }
        Ok(self)
    }
}

/// The format of a command that prints solutions.
#[derive(Args)]
pub struct FormatArgs {
    /// How to write boards
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Grid)]
    #[arg(value_parser = EnumValueParser::<Format>::new().try_map(Format::for_standard_output))]
    pub format: Format,
}

/// Writes to standard output at once, and reports a failure where `print!` would panic.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_ref()).and_then(|()| output.flush()).map_err(Failure::Output)
}

/// Writes boards as they come. Each must be within the format's [limit](Format::limit).
pub struct Printer {
    format: Format,
    /// The text that is not yet written out.
    text: Vec<u8>,
    /// The boards so far, if the format is SVG.
    pub sheet: Sheet,
    boards: u64,
    /// The size that a reader will assume for the next board, in formats that have one.
    assumed_size: Option<u32>,
}

impl Printer {
    pub fn new(format: Format) -> Self {
        Self { format, text: Vec::new(), sheet: Sheet::default(), boards: 0, assumed_size: None }
    }

    /// The number of boards so far.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    /// Adds a solution of a position, given as each row's column.
    pub fn solution(
        &mut self,
        position: &Position,
        columns: impl IntoIterator<Item = impl Into<u32>>,
    ) -> Result<(), Failure> {
        let (format, n) = (self.format, position.n());
        let rows = columns.into_iter().zip(0..);
        let queens = rows.map(|(column, row)| Square::new(row, column.into()));
        match format {
            Format::Svg => self.picture(position, Marks::Solution(&Vec::from_iter(queens))),
            _ => self.rows(n, queens, |queen, text| text::row(format, n, &[queen], text)),
        }
    }

    /// Adds a batch of a position's solutions, but no more than `limit` in all, and writes it out.
    pub fn batch(&mut self, position: &Position, batch: &Batch, limit: u64) -> Result<(), Failure> {
        let boards = (limit - self.boards).min(batch.boards as u64);
        let end = boards as usize * batch.board_bytes;
        if self.format == Format::Svg {
            let mut solutions = batch.text[..end].chunks(batch.board_bytes);
            solutions.try_for_each(|columns| self.solution(position, columns.iter().copied()))?;
        } else if boards > 0 {
            let mut start = 0;
            if self.boards == 0 {
                self.start_board();
                start = self.format.layout().parting.len();
            }
            self.flush()?;
            // The text bypasses the buffer, which would only copy it.
            print(&batch.text[start..end])?;
            self.boards += boards;
        }
        Ok(())
    }

    /// Holds the place of a position that has no solution.
    pub fn no_board(&mut self, position: &Position) -> Result<(), Failure> {
        let text: &[u8] = match self.format {
            Format::Svg => return self.picture(position, Marks::None),
            Format::Bytes => {
                return Err(self.refusal("bytes cannot show that it has no solution; use columns"));
            }
            Format::Json => b"null",
            _ => b"no solution\n",
        };
        self.start_board();
        self.text.extend_from_slice(text);
        self.boards += 1;
        self.flush_if_full()
    }

    fn picture(&mut self, position: &Position, marks: Marks) -> Result<(), Failure> {
        self.sheet.add(position, marks).map(|()| self.boards += 1)
    }

    /// Adds a board of size n as text: what `write` makes of each row, with punctuation around.
    fn rows<T>(
        &mut self,
        n: u32,
        rows: impl Iterator<Item = T>,
        write: impl Fn(T, &mut Vec<u8>),
    ) -> Result<(), Failure> {
        // Nothing marks where a board of bytes ends, so all must have one size.
        if self.format == Format::Bytes && *self.assumed_size.get_or_insert(n) != n {
            return Err(self.refusal("bytes cannot hold boards of different sizes; use columns"));
        }
        self.start_board();
        let Layout { before, between, after, .. } = self.format.layout();
        for (index, row) in rows.enumerate() {
            self.text.extend_from_slice(if index == 0 { before } else { between }.as_bytes());
            write(row, &mut self.text);
            self.flush_if_full()?;
        }
        self.text.extend_from_slice(after.as_bytes());
        self.boards += 1;
        Ok(())
    }

    fn start_board(&mut self) {
        let (opening, parting) = (self.format.opening(), self.format.layout().parting);
        self.text.extend_from_slice(if self.boards == 0 { opening } else { parting }.as_bytes());
    }

    /// Why the next board cannot be written.
    fn refusal(&self, cause: &str) -> Failure {
        Failure::Input(format!("board {}: {cause}", self.boards + 1))
    }

    fn flush_if_full(&mut self) -> Result<(), Failure> {
        if self.text.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }

    /// Writes out what has gathered. A search calls this whenever it pauses.
    pub fn flush(&mut self) -> Result<(), Failure> {
        print(self.text.drain(..))
    }

    /// Closes the document, so that it is well-formed even if the search was cut short.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.flush()?;
        match self.format {
            Format::Json => print(if self.boards == 0 { "[]\n" } else { "]\n" }),
            Format::Svg => print(self.sheet.finish()),
            _ => Ok(()),
        }
    }

    /// Closes the document and returns `outcome`. Work that failed before any board writes nothing.
    pub fn finish_after(self, outcome: Result<(), Failure>) -> Result<(), Failure> {
        if self.boards == 0 && outcome.is_err() { outcome } else { self.finish().and(outcome) }
    }
}

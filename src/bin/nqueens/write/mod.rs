//! Boards to standard output, in each format.

mod numbers;
pub mod positions;
pub mod stencil;
pub mod svg;
mod text;

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use clap::builder::{EnumValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use nqueens::{Board, Square};

use crate::failure::Failure;
use crate::position::{Limit, Position};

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

/// Writes solutions as they come, in constant memory.
pub struct Printer {
    format: Format,
    position: Position,
    output: BufWriter<Stdout>,
    sheet: svg::Sheet,
    boards: u64,
    /// The size of the first board, if they are written as bytes.
    size_in_bytes: Option<u32>,
}

impl Printer {
    /// A printer for a position within the format's [limit](Format::limit).
    pub fn new(format: Format, position: &Position) -> Self {
        let output = BufWriter::with_capacity(BUFFER_BYTES, io::stdout());
        Self {
            format,
            position: position.clone(),
            output,
            sheet: svg::Sheet::default(),
            boards: 0,
            size_in_bytes: None,
        }
    }

    /// Names the grade and the seed of the puzzles, for a format that has a place for them.
    pub fn set_origin(&mut self, grade: &'static str, seed: u64) {
        self.sheet.set_origin(grade, seed);
    }

    /// Goes on with the solutions of another position.
    pub fn set_position(&mut self, position: Position) {
        self.position = position;
    }

    /// Holds the place of a position that has no solution.
    pub fn no_board(&mut self) -> Result<(), Failure> {
        if self.format == Format::Svg {
            self.sheet.add(&self.position, svg::Marks::None)?;
        } else if self.format == Format::Bytes {
            return Err(self.refusal("bytes cannot show that it has no solution; use columns"));
        } else {
            let text: &[u8] = if self.format == Format::Json { b"null" } else { b"no solution\n" };
            self.start_board()
                .and_then(|()| self.output.write_all(text))
                .map_err(Failure::Output)?;
        }
        self.boards += 1;
        Ok(())
    }

    /// The number of boards so far.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    /// Adds a solution.
    pub fn board<const N: usize>(&mut self, board: &Board<N>) -> Result<(), Failure> {
        self.solution(board.columns().iter().map(|&column| column.into()))
    }

    /// Adds a solution, given as each row's column.
    pub fn solution(&mut self, columns: impl Iterator<Item = u32>) -> Result<(), Failure> {
        if self.format == Format::Svg {
            self.sheet.add(&self.position, svg::Marks::Solution(columns.collect()))?;
        } else {
            self.admit_size(self.position.n())?;
            self.rows(columns).map_err(Failure::Output)?;
        }
        self.boards += 1;
        Ok(())
    }

    /// Adds the first solutions of a batch in this format, as many as leave `limit` in all.
    pub fn batch(&mut self, batch: &stencil::Batch, limit: u64) -> Result<(), Failure> {
        let boards = limit.saturating_sub(self.boards).min(batch.boards() as u64);
        if boards == 0 {
            return Ok(());
        }
        let text = batch.text_of(boards as usize);
        let text = &text[text::punctuation(self.format).parting.len()..];
        // The text goes past the buffer, which would only copy it.
        let started = self.start_board().and_then(|()| self.output.flush());
        started.and_then(|()| self.output.get_mut().write_all(text)).map_err(Failure::Output)?;
        self.boards += boards;
        Ok(())
    }

    /// Nothing marks where a board of bytes ends, so all must have one size.
    fn admit_size(&mut self, n: u32) -> Result<(), Failure> {
        if self.format == Format::Bytes && *self.size_in_bytes.get_or_insert(n) != n {
            return Err(self.refusal("bytes cannot hold boards of different sizes; use columns"));
        }
        Ok(())
    }

    /// Why the next board cannot be written.
    fn refusal(&self, cause: &str) -> Failure {
        Failure::Input(format!("board {}: {cause}", self.boards + 1))
    }

    fn start_board(&mut self) -> io::Result<()> {
        let text::Punctuation { opening, parting, .. } = text::punctuation(self.format);
        self.output.write_all(if self.boards == 0 { opening } else { parting })
    }

    fn rows(&mut self, columns: impl Iterator<Item = u32>) -> io::Result<()> {
        self.start_board()?;
        let punctuation = text::punctuation(self.format);
        self.output.write_all(punctuation.before)?;
        let (mut row_text, gap) = (punctuation.between.to_vec(), punctuation.between.len());
        for (row, column) in columns.enumerate() {
            row_text.truncate(gap);
            text::row(
                self.format,
                self.position.n(),
                Square::new(row as u32, column),
                &mut row_text,
            );
            self.output.write_all(&row_text[if row == 0 { gap } else { 0 }..])?;
        }
        self.output.write_all(punctuation.after)
    }

    /// Writes out what has gathered. A search calls this whenever it pauses.
    pub fn flush(&mut self) -> Result<(), Failure> {
        self.output.flush().map_err(Failure::Output)
    }

    /// Closes the document, so that it is well-formed even if the search was cut short.
    pub fn finish(mut self) -> Result<(), Failure> {
        let end = match self.format {
            Format::Json => text::json_end(self.boards == 0).to_vec(),
            Format::Svg => std::mem::take(&mut self.sheet).finish().into_bytes(),
            _ => Vec::new(),
        };
        self.output.write_all(&end).map_err(Failure::Output)?;
        self.flush()
    }
}

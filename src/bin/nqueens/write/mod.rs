//! Boards to standard output, in each format.

pub mod svg;
mod text;

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use nqueens::Board;

use crate::failure::Failure;
use crate::position::{Limit, Position};

/// A board that is drawn square by square grows with the square of its size.
pub const DRAWN: Limit =
    Limit { max: 1000, job: "a grid, JSON or SVG (--format columns takes larger boards)" };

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
    /// One board a line: the queens' squares, where a1 is bottom left
    Algebraic,
    /// One board a line, in Forsyth-Edwards Notation
    Fen,
    /// A picture
    Svg,
}

impl Format {
    /// The limit of a job whose boards are written in this format.
    pub fn limit(self, job: Limit) -> Limit {
        let is_drawn = matches!(self, Self::Grid | Self::Json | Self::Svg);
        if is_drawn && job.max > DRAWN.max { DRAWN } else { job }
    }
}

/// The format of a command that prints solutions.
#[derive(Args)]
pub struct FormatArgs {
    /// How to write boards
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Grid)]
    pub format: Format,
}

/// Writes to standard output at once, and reports a failure where `print!` would panic.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_ref()).and_then(|()| output.flush()).map_err(Failure::Output)
}

/// Writes the solutions of one position as they come, in constant memory.
pub struct Printer<'a> {
    format: Format,
    position: &'a Position,
    text: Vec<u8>,
    sheet: svg::Sheet,
    boards: u64,
}

impl<'a> Printer<'a> {
    /// A printer for a position within the format's [limit](Format::limit).
    pub fn new(format: Format, position: &'a Position) -> Self {
        Self { format, position, text: Vec::new(), sheet: svg::Sheet::default(), boards: 0 }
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
        let n = self.position.n();
        let first = self.boards == 0;
        match self.format {
            Format::Grid => self.rows(columns, text::grid(first), text::grid_row(n))?,
            Format::Json => self.rows(columns, text::json(first), text::grid_row(n))?,
            Format::Columns => self.rows(columns, text::LINE, text::column)?,
            Format::Algebraic => self.rows(columns, text::LINE, text::square(n))?,
            Format::Fen => self.rows(columns, text::FEN, text::fen_row(n))?,
            Format::Svg => {
                self.sheet.add(self.position, svg::Marks::Solution(columns.collect()))?
            }
        }
        self.boards += 1;
        Ok(())
    }

    fn rows(
        &mut self,
        columns: impl Iterator<Item = u32>,
        punctuation: text::Punctuation,
        write_row: impl Fn(u32, u32, &mut Vec<u8>),
    ) -> Result<(), Failure> {
        self.text.extend_from_slice(punctuation.before);
        for (row, column) in columns.enumerate() {
            if row > 0 {
                self.text.extend_from_slice(punctuation.between);
            }
            write_row(row as u32, column, &mut self.text);
            if self.text.len() >= BUFFER_BYTES {
                self.flush()?;
            }
        }
        self.text.extend_from_slice(punctuation.after);
        Ok(())
    }

    /// Writes out what has gathered. A search calls this whenever it pauses.
    pub fn flush(&mut self) -> Result<(), Failure> {
        let written = print(&self.text);
        self.text.clear();
        written
    }

    /// Closes the document, so that it is well-formed even if the search was cut short.
    pub fn finish(mut self) -> Result<(), Failure> {
        match self.format {
            Format::Json => self.text.extend_from_slice(text::json_end(self.boards == 0)),
            Format::Svg => self.text = self.sheet.finish().into_bytes(),
            _ => {}
        }
        print(&self.text)
    }
}

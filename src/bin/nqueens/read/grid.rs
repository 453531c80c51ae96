//! The rows of a board that is given square by square, whether drawn or in brackets.

use nqueens::Square;

use super::symbols::Cell;
use super::{Error, Options, Result};
use crate::position::{Limit, Position};

/// The most rows of a grid. Its squares wait in memory until its last row is read.
pub const LIMIT: Limit = Limit { max: 4096, job: "a grid" };

/// The rows of a grid, gathered one by one. Each is checked as it comes.
#[derive(Default)]
pub struct Grid {
    rows: Vec<Vec<Cell>>,
    /// The lines of the first and the latest row.
    lines: (u64, u64),
}

impl Grid {
    pub fn push(&mut self, cells: &[char], line: u64, options: &Options) -> Result<()> {
        let error = |cause| Error::at(line, cause);
        let cells = cells.iter().map(|&symbol| options.symbols.require(symbol).map_err(error));
        let cells = cells.collect::<Result<Vec<_>>>()?;
        if self.rows.is_empty() {
            // A very long line is seen only in part, so its width is unknown.
            if cells.len() > LIMIT.max as usize {
                return Err(error(LIMIT.refusal("more")));
            }
            options.admit(cells.len() as u64).map_err(error)?;
            self.lines.0 = line;
        }
        self.insert(self.height(), cells, line)
    }

    /// Puts a row of empty squares among the rows that have been pushed.
    pub fn insert_empty(&mut self, row: usize, width: usize, line: u64) -> Result<()> {
        self.insert(row, vec![Cell::Empty; width], line)
    }

    fn insert(&mut self, row: usize, cells: Vec<Cell>, line: u64) -> Result<()> {
        let (found, n) = (cells.len(), self.width().unwrap_or(cells.len()));
        let (first, last) = (self.lines.0, self.lines.1.max(line));
        if found != n {
            let cause =
                format!("this row has {found} squares, but the row on line {first} has {n}");
            return Err(Error::at(line, cause));
        }
        if self.is_full() {
            let cause =
                format!("the grid is {n} squares wide, so it cannot have more than {n} rows");
            return Err(Error::at(last, cause));
        }
        self.lines.1 = last;
        self.rows.insert(row, cells);
        Ok(())
    }

    pub fn width(&self) -> Option<usize> {
        self.rows.first().map(Vec::len)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn is_full(&self) -> bool {
        self.width() == Some(self.rows.len())
    }

    pub fn finish(self) -> Result<Position> {
        let error = |cause| Error::at(self.lines.1, cause);
        let (rows, n) = (self.rows.len(), self.width().unwrap_or_default());
        if rows != n {
            return Err(error(format!(
                "the grid ends after row {rows}, but it is {n} squares wide"
            )));
        }
        let mut position = Position::new(n as u32);
        for (cells, row) in self.rows.iter().zip(0..) {
            for (cell, column) in cells.iter().zip(0..) {
                match cell {
                    Cell::Queen => position.place(Square::new(row, column)).map_err(error)?,
                    Cell::Blocked => position.block(Square::new(row, column)).map_err(error)?,
                    Cell::Empty => {}
                }
            }
        }
        Ok(position)
    }
}

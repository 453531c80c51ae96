//! Boards that are drawn square by square.

use nqueens::Square;

use super::recognise::{following_line, is_prose};
use super::row::{Row, header_width, is_empty, is_row, is_rule, split_label};
use super::symbols::{Cell, Symbols};
use super::text::Text;
use super::tokens::without_comment;
use super::{Error, Options, Result};
use crate::position::{Limit, Position};

/// The most rows of a grid. Its squares wait in memory until its last row is read.
pub const LIMIT: Limit = Limit { max: 4096, job: "a grid" };

/// The most blank lines and frame lines between two rows.
const MAX_GAP: u32 = 3;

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
        let (found, first) = (cells.len(), self.lines.0);
        match self.width() {
            None => {
                LIMIT.admit(found as u64).and_then(|n| options.admit(n.into())).map_err(error)?;
                self.lines.0 = line;
            }
            Some(n) if found != n => {
                return Err(error(format!(
                    "this row has {found} squares, but the row on line {first} has {n}"
                )));
            }
            Some(n) if self.is_full() => return Err(too_tall(line, n)),
            Some(_) => {}
        }
        self.lines.1 = line;
        self.rows.push(cells);
        Ok(())
    }

    fn width(&self) -> Option<usize> {
        self.rows.first().map(Vec::len)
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

/// The error for a row that follows the last.
pub fn too_tall(line: u64, n: usize) -> Error {
    Error::at(line, format!("the grid is {n} squares wide, so it cannot have more than {n} rows"))
}

/// A line of nothing but dashes, underscores or blank cells: see [`Row::filler`].
#[derive(Clone, Copy, PartialEq)]
struct Filler {
    symbol: char,
    width: usize,
    separator: Option<char>,
}

/// A grid as it is drawn on lines of text, with its frame and labels.
#[derive(Default)]
struct Drawing {
    /// The lines that are surely rows.
    grid: Grid,
    separator: Option<char>,
    /// How those rows draw an empty square.
    empty: Option<char>,
    /// Each filler, its line, and the number of sure rows above it.
    fillers: Vec<(Filler, u64, usize)>,
    /// The latest row's label, if the rows have labels.
    label: Option<u32>,
    /// The number of column labels, and their line.
    header: Option<(usize, u64)>,
}

/// Reads a drawn grid. There is none if the lines turn out to be decoration.
pub fn read(text: &mut Text, options: &Options) -> Result<Option<Position>> {
    let symbols = &options.symbols;
    let mut drawing = Drawing::default();
    let mut gap = 0;
    while let Some(line) = text.line_ahead(0)? {
        let line = without_comment(line).to_owned();
        let (started, full) = (drawing.grid.width().is_some(), drawing.is_full());
        if line.trim_matches(' ').is_empty() {
            if full || !started {
                break;
            }
            gap += 1;
        } else if is_rule(&line, symbols) {
            gap += 1;
        } else if let Some(width) = header_width(&line).filter(|_| full || !started) {
            drawing.header = Some((width, text.line()));
            gap += 1;
        } else {
            let row = Row::split(&line, symbols);
            let is_first = !started && drawing.fillers.is_empty() && gap == 0;
            if let Some(symbol) = row.filler().filter(|&symbol| is_empty(symbol, symbols)) {
                let filler = Filler { symbol, width: row.cells.len(), separator: row.separator };
                drawing.fillers.push((filler, text.line(), drawing.grid.rows.len()));
                gap = u32::from(!drawing.is_row(filler) && started);
            } else if (full && gap > 0)
                || (!is_first && is_prose(&line, symbols))
                || (!is_first && (full || !started) && !is_row(&line, symbols))
            {
                break;
            } else {
                drawing.push(&line, row, text, options)?;
                gap = 0;
            }
        }
        text.skip_line()?;
        if gap > MAX_GAP || drawing.fillers.len() > 2 * LIMIT.max as usize {
            break;
        }
    }
    drawing.finish(options)
}

impl Drawing {
    fn push(&mut self, line: &str, mut row: Row, text: &mut Text, options: &Options) -> Result<()> {
        let symbols = &options.symbols;
        let first = self.grid.rows.is_empty();
        if self.label.is_some() || first && self.has_labels(line, text, symbols)? {
            let follows = |label: u32| self.label.is_none_or(|last| last.abs_diff(label) == 1);
            let (label, rest) = split_label(line)
                .filter(|&(label, _)| follows(label))
                .ok_or_else(|| text.error("this row's label does not follow the one above"))?;
            (self.label, row) = (Some(label), Row::split(rest, symbols));
        }
        if first {
            self.separator = row.separator;
        }
        self.empty = self.empty.or(row.cells.iter().copied().find(|&cell| is_empty(cell, symbols)));
        self.grid.push(&row.cells, text.line(), options)
    }

    /// Whether the number that starts the first row is its label, and not a square of a matrix.
    fn has_labels(&self, line: &str, text: &mut Text, symbols: &Symbols) -> Result<bool> {
        let Some((label, rest)) = split_label(line) else { return Ok(false) };
        let next = following_line(text, symbols)?.unwrap_or_default();
        let counts = split_label(&next).is_some_and(|(next, _)| next.abs_diff(label) == 1);
        let cells = Row::split(rest, symbols).cells;
        let is_symbol = char::from_digit(label, 10).and_then(|digit| symbols.meaning(digit));
        Ok(is_symbol.is_none()
            || counts && !cells.iter().any(char::is_ascii_digit)
            || counts && self.header.is_some_and(|(width, _)| width == cells.len()))
    }

    /// Whether a filler is drawn just as the grid's empty rows would be.
    fn is_row(&self, filler: Filler) -> bool {
        match self.grid.width() {
            None => self.fillers.last().is_some_and(|&(last, ..)| last == filler),
            Some(width) => {
                let symbol = self.empty.unwrap_or(filler.symbol);
                self.label.is_none()
                    && filler == Filler { symbol, width, separator: self.separator }
            }
        }
    }

    fn empty_rows(&self) -> impl Iterator<Item = &(Filler, u64, usize)> {
        self.fillers.iter().filter(|&&(filler, ..)| self.is_row(filler))
    }

    fn is_full(&self) -> bool {
        self.grid.width().is_some_and(|n| self.grid.rows.len() + self.empty_rows().count() >= n)
    }

    fn finish(mut self, options: &Options) -> Result<Option<Position>> {
        let empty_rows: Vec<_> = self.empty_rows().copied().collect();
        let last_line = empty_rows.last().map_or(0, |&(_, line, _)| line).max(self.grid.lines.1);
        let n = match (self.grid.width(), empty_rows.first()) {
            (Some(n), _) => n,
            (None, Some(&(Filler { width, .. }, line, _))) if width == empty_rows.len() => {
                if width == 1 {
                    return Ok(None);
                }
                let n = options.admit(width as u64).map_err(|cause| Error::at(line, cause))?;
                return Ok(Some(Position::new(n)));
            }
            (None, _) => return Ok(None),
        };
        if self.grid.rows.len() + empty_rows.len() > n {
            return Err(too_tall(last_line, n));
        }
        if let Some((labels, line)) = self.header.filter(|&(labels, _)| labels != n) {
            return Err(Error::at(line, format!("{labels} labels stand by {n} columns")));
        }
        for &(_, _, above) in empty_rows.iter().rev() {
            self.grid.rows.insert(above, vec![Cell::Empty; n]);
        }
        self.grid.lines.1 = last_line;
        self.grid.finish().map(Some)
    }
}

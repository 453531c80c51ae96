//! A grid as it is drawn on lines of text, with its frame, labels and blank lines.

use super::grid::{Grid, LIMIT};
use super::recognise::{following_line, is_prose};
use super::row::{
    BLANK, Row, header_width, is_empty, is_row, is_rule, split_label, without_repeat,
};
use super::symbols::Symbols;
use super::text::Text;
use super::tokens::without_comment;
use super::{Error, Options, Result, excerpt};
use crate::position::Position;

/// The most blank lines and frame lines between two rows.
const MAX_GAP: u32 = 3;

/// A line of nothing but dashes, underscores or blank cells: see [`Row::filler`].
#[derive(Clone, Copy, PartialEq)]
struct Filler {
    symbol: char,
    width: usize,
    separator: Option<char>,
}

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
        let is_blank = line.trim_matches(' ').is_empty();
        let line = without_comment(line).to_owned();
        let (started, full) = (drawing.grid.width().is_some(), drawing.is_full());
        if is_blank && (full || !started) {
            break;
        } else if line.trim_matches(' ').is_empty() || is_rule(&line, symbols) {
            gap += 1;
        } else if let Some(width) = header_width(&line).filter(|_| full || !started) {
            drawing.header = Some((width, text.line()));
            gap += 1;
        } else {
            let row = Row::split(&line, symbols);
            let is_first = !started && drawing.fillers.is_empty() && gap == 0;
            if let Some(symbol) = row.filler().filter(|&symbol| is_empty(symbol, symbols)) {
                let filler = Filler { symbol, width: row.cells.len(), separator: row.separator };
                drawing.fillers.push((filler, text.line(), drawing.grid.height()));
                gap = u32::from(!drawing.is_row(filler) && started);
            } else if (full && gap > 0)
                || (!is_first && (full || !started) && !is_row(&line, symbols))
            {
                break;
            } else if started && is_prose(&line, symbols) {
                return Err(
                    text.error(format!("expected a row of the grid, but found {}", excerpt(&line)))
                );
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
        let first = self.grid.height() == 0;
        if self.label.is_some() || first && self.has_labels(line, text, symbols)? {
            let follows = |label: u32| self.label.is_none_or(|last| last.abs_diff(label) == 1);
            let (label, rest) = split_label(line)
                .filter(|&(label, _)| follows(label))
                .ok_or_else(|| text.error("this row's label does not follow the one above"))?;
            (self.label, row) = (Some(label), Row::split(rest, symbols));
            if self.grid.width() != Some(row.cells.len()) {
                row = Row::split(without_repeat(label, rest), symbols);
            }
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
        let cells = Row::split(without_repeat(label, rest), symbols).cells;
        let is_foreign = label.to_string().contains(|digit| symbols.meaning(digit).is_none());
        let is_top_rank = label > 1 && label as usize == cells.len();
        let is_dotted = cells.iter().any(|&cell| cell != '0' && is_empty(cell, symbols));
        let fits_header = self.header.is_some_and(|(width, _)| width == cells.len());
        Ok(is_foreign || counts && (is_top_rank || is_dotted || fits_header))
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
        self.grid.width().is_some_and(|n| self.grid.height() + self.empty_rows().count() >= n)
    }

    fn finish(mut self, options: &Options) -> Result<Option<Position>> {
        let Some(n) = self.grid.width() else { return self.empty_board(options) };
        // Where empty cells are blank, a line of bare delimiters is a row, whatever its width.
        let is_row = |filler: Filler| match filler.symbol {
            BLANK => self.is_row(Filler { width: n, ..filler }),
            _ => self.is_row(filler),
        };
        let empty_rows: Vec<_> = self.fillers.iter().filter(|entry| is_row(entry.0)).collect();
        for (inserted, &(filler, line, above)) in empty_rows.into_iter().enumerate() {
            self.grid.insert_empty(above + inserted, filler.width, line)?;
        }
        if let Some((labels, line)) = self.header.filter(|&(labels, _)| labels != n) {
            return Err(Error::at(line, format!("{labels} labels stand by {n} columns")));
        }
        self.grid.finish().map(Some)
    }

    /// Fillers alone are a board only if they make a square.
    fn empty_board(&self, options: &Options) -> Result<Option<Position>> {
        match self.empty_rows().next() {
            Some(&(Filler { width: n @ 2.., .. }, line, _)) if n == self.empty_rows().count() => {
                let n = options.admit(n as u64).map_err(|cause| Error::at(line, cause))?;
                Ok(Some(Position::new(n)))
            }
            _ => Ok(None),
        }
    }
}

//! The rows of a board that is given square by square.

use nqueens::Square;

use super::options::{Options, Result};
use super::symbols::{Cell, Symbols};
use super::words::{is_bracket, whole_number};
use crate::position::{Limit, Position};

/// The most rows of a grid. Its squares wait in memory until its last row is read.
pub const LIMIT: Limit = Limit { max: 4096, job: "a grid" };

/// The symbol of a word that is one square, such as `Q`, `TRUE` or `1.0`. A blank is a space.
pub fn symbol(word: &str) -> Option<char> {
    // `0.0` is one square, but `00.0` could be a row of four.
    let is_decimal = matches!(word.as_bytes(), [b'0' | b'1', b'.' | b'e' | b'E', ..]);
    match word {
        "" => Some(' '),
        _ if word.eq_ignore_ascii_case("false") => Some('0'),
        _ if word.eq_ignore_ascii_case("true") => Some('1'),
        _ if is_decimal => char::from_digit(whole_number(word)?.try_into().ok()?, 2),
        _ => word.parse().ok(),
    }
}

/// A row as it is drawn.
pub struct Row {
    pub symbols: Vec<char>,
    /// What parts the squares, or else what borders them. It is `None` if nothing does.
    pub separator: Option<char>,
}

impl Row {
    /// The row, if the line is one word of symbols or has a symbol in each word. Most symbols must
    /// be known, or be such as people draw with.
    pub fn parse(line: &str, known: &Symbols) -> Option<Self> {
        let is_strange = |c: char| known.meaning(c).is_none();
        if line.contains(|c: char| c.is_ascii_digit() && is_strange(c)) {
            return None;
        }
        let mut text = line.replace(['"', '\''], "");
        if text.contains("][") || text.contains("] [") {
            text = text.replace("][", "|").replace("] [", "|").replace(['[', ']'], "|");
        }
        let mut separator = ['|', ';', ',', '\t'].into_iter().find(|&mark| text.contains(mark));
        let text = if separator == Some('|') { text.trim() } else { text.trim_matches(' ') };
        let text = text.strip_prefix('|').unwrap_or(text);
        let text = text.strip_suffix('|').unwrap_or(text);
        let cells = text.split(separator.unwrap_or('\n')).map(str::trim);
        let mut symbols = cells.clone().map(symbol).collect::<Option<Vec<_>>>();
        if symbols.is_none() {
            // All the squares are in one cell, with spaces between them or with nothing.
            let mut filled = cells.filter(|cell| !cell.is_empty());
            let cell = filled.next().filter(|&cell| filled.next().is_none() && cell != "-1")?;
            if cell.contains(' ') {
                (symbols, separator) = (cell.split_whitespace().map(symbol).collect(), Some(' '));
            } else {
                symbols = Some(cell.chars().collect());
                separator = separator.filter(|&mark| mark == '|');
            }
        }
        let mut row = Self { symbols: symbols?, separator };
        if row.empty(known).is_some_and(|empty| empty != ' ') {
            // Empty squares have a symbol here, so blank cells at the ends are not squares.
            row.symbols = String::from_iter(&row.symbols).trim().chars().collect();
        }
        let strange = || row.symbols.iter().copied().filter(|&c| is_strange(c));
        let is_drawn = 2 * strange().count() < row.symbols.len()
            || strange().all(|c| !c.is_alphanumeric() || "xXoO".contains(c));
        (is_drawn && !strange().any(is_bracket)).then_some(row)
    }

    /// The row's symbol for an empty square. It is not a hint, nor a blank if there is another.
    pub fn empty(&self, known: &Symbols) -> Option<char> {
        let is_empty = |&c: &char| c != '+' && known.meaning(c) == Some(Cell::Empty);
        self.symbols.iter().copied().filter(is_empty).max()
    }

    pub fn is_known(&self, known: &Symbols) -> bool {
        self.symbols.iter().all(|&symbol| known.meaning(symbol).is_some())
    }
}

#[derive(Default)]
pub struct Grid {
    pub rows: Vec<Vec<Cell>>,
}

impl Grid {
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    pub fn is_full(&self) -> bool {
        !self.rows.is_empty() && self.rows.len() >= self.width()
    }

    pub fn push(&mut self, symbols: &[char], options: &Options) -> Result {
        let cells = symbols.iter().map(|&symbol| options.symbols.require(symbol));
        let (cells, n) = (cells.collect::<Result<Vec<_>>>()?, self.width());
        if self.rows.is_empty() {
            LIMIT.admit(cells.len() as u64)?;
        } else if cells.len() != n {
            return Err(format!("this row has {} squares, but the first has {n}", cells.len()));
        }
        self.rows.push(cells);
        Ok(())
    }

    pub fn finish(self, options: &Options) -> Result<Position> {
        let (rows, n) = (self.rows.len(), self.width());
        if rows != n {
            return Err(format!("the grid ends after row {rows}, but its width is {n}"));
        }
        let mut position = Position::new(options.admit(n as u64)?);
        for (cells, row) in self.rows.iter().zip(0..) {
            for (cell, column) in cells.iter().zip(0..) {
                match cell {
                    Cell::Queen => position.place(Square::new(row, column))?,
                    Cell::Blocked => position.block(Square::new(row, column))?,
                    Cell::Empty => {}
                }
            }
        }
        Ok(position)
    }
}

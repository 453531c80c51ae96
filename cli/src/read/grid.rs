//! A board that is given square by square: as a matrix, as a list of row strings, or as a drawing.

use nqueens::Square;

use super::input::Input;
use super::record::Place;
use super::symbols::Cell;
use super::word::Word;
use super::{Error, GRID, Options, Result};
use crate::position::Position;

/// Whether the head is a row of a matrix or a list of rows.
pub fn claims(input: &Input) -> bool {
    let (words, symbols) = (&input.head().words, &input.options.symbols);
    if input.head().place != Place::List {
        // `.Q.., ...Q, Q..., ..Q.`, but not a rule such as `--- --- ---`.
        let (words, n) = (input.head().entries(), input.head().entries().len());
        let is_wide = |word: &Word| word.text.chars().count() == n && word.cell().is_none();
        let is_row = |word: &&Word| !word.is_entry() && is_wide(word) && word.is_drawn(symbols);
        let is_rule = || cells(words).iter().all(|symbol| "-_=".contains(*symbol));
        return n > 2
            && words.iter().filter(is_row).count() >= n - usize::from(n > 3)
            && !is_rule();
    }
    // `[0, 1]` or `[., 1]` alone is a list of columns. With another like it, it is a row.
    let is_string = |word: &Word| !word.is_entry() || word.quoted && word.text.len() > 3;
    words.iter().all(|word| !word.is_entry() || word.is_drawn(symbols))
        && (words.iter().any(is_string) || words.len() > 1 && input.second().is_sibling())
}

/// The squares that some words draw, a character for each.
pub fn cells(words: &[Word]) -> Vec<char> {
    let mut cells = Vec::new();
    for word in words {
        match word.cell() {
            Some(cell) => cells.push(cell),
            None => cells.extend(word.text.chars().filter(|symbol| !" \t,;|".contains(*symbol))),
        }
    }
    cells
}

/// Reads a list of row strings, or else a matrix with a list for each row.
pub fn read(input: &mut Input, options: &Options) -> Result<Position> {
    let (mut grid, words, depth) = (CellRows::default(), &input.head().words, input.head().depth);
    if 2 * words.iter().filter_map(Word::cell).count() <= words.len() || depth == 0 {
        input.take_words(|word| match word.text.is_empty() && !word.quoted {
            true => Ok(()),
            false => grid.push(&cells(std::slice::from_ref(word)), word.line, options),
        })?;
        return grid.finish(options);
    }
    loop {
        let row = input.head();
        let cell = |word: &Word| word.cell().ok_or_else(|| word.is_not("one square of a row"));
        let cells: Result<Vec<_>, _> = row.words.iter().map(cell).collect();
        let pushed = cells.and_then(|cells| grid.push(&cells, row.line, options));
        pushed.map_err(|cause| Error::at(row.line, cause))?;
        // Rows with no list around them may be followed by those of another board.
        let is_full = grid.rows.len() == row.words.len() && (depth == 1 || row.words.len() == 1);
        input.skip();
        if is_full || !input.head().is_sibling() || input.head().depth != depth {
            return grid.finish(options);
        }
    }
}

/// The rows of a grid so far, each with the number of its line.
#[derive(Default)]
pub struct CellRows {
    pub rows: Vec<(u64, Vec<Cell>)>,
}

impl CellRows {
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, |(_, cells)| cells.len())
    }

    pub fn push(&mut self, symbols: &[char], line: u64, options: &Options) -> Result<(), String> {
        let cells = symbols.iter().map(|&symbol| options.symbols.require(symbol));
        self.rows.push((line, cells.collect::<Result<_, _>>()?));
        let (found, n, first) = (symbols.len(), self.width(), self.rows[0].0);
        if found != n {
            Err(format!("this row has {found} squares, but the row on line {first} has {n}"))
        } else if n > GRID.max as usize {
            Err(GRID.refusal("more"))
        } else if self.rows.len() > n + options.size.map_or(0, |_| GRID.max as usize) {
            Err(format!("the grid is {n} squares wide, so it cannot have more than {n} rows"))
        } else {
            Ok(())
        }
    }

    pub fn finish(self, options: &Options) -> Result<Position> {
        let (rows, n) = (self.rows.len(), self.width());
        let error = |cause| Error::at(self.rows.last().map_or(1, |&(line, _)| line), cause);
        if rows != n {
            return Err(error(format!("the grid ends after row {rows}, but its width is {n}")));
        }
        let mut position = Position::new(options.admit(n as u64).map_err(error)?);
        for ((_, cells), row) in self.rows.iter().zip(0..) {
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

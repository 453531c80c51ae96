//! Makes boards of a run of values: the items of a list, the rows of a sheet, or bracketed lines.
//!
//! Entries add up to a list, and rows to a grid. Any other value holds whole boards.

use super::boards::Boards;
use super::grid::{self, Grid, Row};
use super::input::Input;
use super::list::{List, symbol_of};
use super::options::{Format, Options, Result};
use super::value::{self, Fields, Value};
use super::words::{Entry, is_digits, is_entry, quote, words};
use super::{csplib, fen, lines, record, title};

pub struct Sequence<'a> {
    /// The options for the list or the grid so far.
    options: Options<'a>,
    pub list: List,
    grid: Grid,
    /// A row such as `[0, 1, 0, 0]` is this list of columns, if no other row follows.
    lone_row: Option<List>,
    /// The field that has held the board in the records so far.
    field: Option<String>,
    has_boards: bool,
}

impl<'a> Sequence<'a> {
    pub fn new(options: Options<'a>) -> Self {
        let (list, grid, lone_row, field, has_boards) = Default::default();
        Self { options, list, grid, lone_row, field, has_boards }
    }

    pub fn push(&mut self, value: Value, boards: &mut Boards, options: Options<'a>) -> Result {
        let may_be_entry = self.list.format.is_some() || !value.is_digit_string();
        if let Some(entry) = value.entry(&options).filter(|_| may_be_entry) {
            self.end_grid(boards)?;
            if self.has_boards && !entry.is_null() && !matches!(entry, Entry::Pair(_)) {
                return Err("a lone entry stands among whole boards".into());
            } else if self.list.format.is_some() && self.options.size != options.size {
                self.end_board(boards)?;
            }
            self.options = options;
            return self.list.push(entry, options.limit);
        } else if let Value::Record(fields) = value {
            return self.push_record(fields, boards, options);
        } else if !self.list.entries().all(Entry::is_null) {
            let found = if let Value::Text(text) = &value { quote(text) } else { "this".into() };
            return Err(format!("{found} is not an entry like those before it"));
        }
        boards.add_list(std::mem::take(&mut self.list), &options)?;
        self.has_boards = true;
        let value = if let Value::Text(text) = value { unwrap(text, &options)? } else { value };
        if let Some(symbols) = row(&value, &options) {
            if self.grid.is_full() {
                self.end_grid(boards)?;
            }
            self.options = options;
            self.lone_row = match value {
                Value::List(list) if self.grid.rows.is_empty() => Some(list),
                _ => None,
            };
            return self.grid.push(&symbols, &options);
        }
        self.end_grid(boards)?;
        match value {
            Value::List(list) => boards.add_list(list, &options),
            Value::Items(items) if !items.is_empty() => {
                let mut inner = Self::new(options);
                items.into_iter().try_for_each(|item| inner.push(item, boards, options))?;
                inner.end_board(boards)
            }
            Value::Text(text) if fen::claims(&text) => {
                fen::read(&mut Input::of_line(&text), boards, &options)
            }
            Value::Text(text) if title::is_missing(&text) => boards.add_missing(&quote(&text)),
            Value::Text(text) if !text.is_empty() => Err(format!("{} is no board", quote(&text))),
            _ => boards.add_missing("an empty list or field"),
        }
    }

    fn push_record(
        &mut self,
        fields: Fields,
        boards: &mut Boards,
        mut options: Options<'a>,
    ) -> Result {
        if options.field.is_none() && csplib::claims_object(&fields) {
            self.end_board(boards)?;
            return boards.add(Format::Csplib, csplib::of_object(fields, &options)?, &options);
        }
        match (record::board(fields, &mut self.field, &mut options)?, options.size) {
            (Some(value), _) => {
                self.push(value, boards, options)?;
                self.end_grid(boards)
            }
            (None, size) => {
                self.end_board(boards)?;
                boards.add_size(size.ok_or("this record has no fields")?, &options)
            }
        }
    }

    /// Ends the list so far at a blank line, unless it cannot be a board yet.
    pub fn pass_blank_line(&mut self, boards: &mut Boards) -> Result {
        let is_open = self.list.format.is_none() || self.list.is_short(&self.options);
        if is_open { Ok(()) } else { self.end_board(boards) }
    }

    /// Ends the list or the grid so far.
    pub fn end_board(&mut self, boards: &mut Boards) -> Result {
        self.end_grid(boards)?;
        boards.add_list(std::mem::take(&mut self.list), &self.options)
    }

    fn end_grid(&mut self, boards: &mut Boards) -> Result {
        match (std::mem::take(&mut self.grid), self.lone_row.take()) {
            (_, Some(list)) => boards.add_list(list, &self.options),
            (grid, _) if grid.rows.is_empty() => Ok(()),
            (grid, _) => boards.add(Format::Grid, grid.finish(&self.options)?, &self.options),
        }
    }
}

/// The list that a string holds, as a sheet's cell may. Any other string stays as it is.
fn unwrap(text: String, options: &Options) -> Result<Value> {
    let line = text.trim();
    if line.starts_with(['[', '(', '{']) {
        let mut input = Input::of_line(&format!("[{}]", line.replace('\n', " ")));
        let value = value::read(&mut input, false, None, options)?;
        input.line().is_empty().then_some(value).ok_or(format!("{} is no board", quote(line)))
    } else if line.contains('\n') {
        Ok(Value::Items(line.lines().map(|line| Value::Text(line.into())).collect()))
    } else if is_digits(line) {
        lines::of_digits(line).map(Value::List)
    } else if words(line).count() > 1 && words(line).all(is_entry) {
        lines::read_line(&mut Input::of_line(line), options.limit).map(Value::List)
    } else {
        Ok(Value::Text(text))
    }
}

/// The symbols of a value that is a row of a grid.
fn row(value: &Value, options: &Options) -> Option<Vec<char>> {
    let symbol = |item: &Value| match item {
        Value::Entry(entry) => symbol_of(*entry),
        Value::Text(text) => grid::symbol(text.trim()),
        _ => None,
    };
    let known = |entry| {
        let is_mark = options.first_column.is_some() && matches!(entry, Entry::Open(_));
        symbol_of(entry).filter(|&symbol| options.symbols.meaning(symbol).is_some() && !is_mark)
    };
    match value {
        _ if !options.allows(Format::Grid) => None,
        Value::Text(text) if !text.is_empty() => Some(Row::parse(text, options.symbols)?.symbols),
        Value::List(list) if (2..=grid::LIMIT.max as usize).contains(&list.len()) => {
            list.entries().map(known).collect()
        }
        Value::Items(items) if items.len() > 1 => items.iter().map(symbol).collect(),
        _ => None,
    }
}

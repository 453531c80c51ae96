//! Adds lines and values up to boards: entries to a list, and rows to a grid.

use std::mem::take;

use super::form::{self, Form};
use super::grid::{self, Grid};
use super::options::{Format, Options, Result};
use super::value::{self, Value};
use super::words::{Entry, OPEN_MARKS, SEPARATORS, is_digit_list, is_digits, quote};
use super::{csplib, fen, input::Input, list::List, record};
use crate::position::Position;

/// A board, or the words that say what stands in the place of a missing one.
pub type Answer = Result<Position, String>;

pub struct Boards<'a> {
    pub visit: &'a mut dyn FnMut(Answer) -> Result,
    /// The size of the latest board. It is 0 if that was missing, and `None` before the first.
    pub latest: Option<u32>,
    /// The list or the grid so far, and the options for it.
    pub list: List,
    pub grid: Grid,
    pub options: Options<'a>,
    /// Whether the latest row or pair, such as `0 1 0 0`, is a list of columns if it stays alone.
    pub may_be_list: bool,
    /// The name of the facts so far, and of the field that has held the board.
    pub fact: String,
    pub field: Option<String>,
}

impl<'a> Boards<'a> {
    pub fn read(&mut self, form: Form, input: &mut Input, options: Options<'a>) -> Result {
        if matches!(form, Form::Missing | Form::Fen) {
            self.end()?;
        }
        match form {
            Form::Missing => self.add_missing(&quote(input.line())),
            Form::Fen => self.add(Format::Fen, fen::read(input, &options)?, &options),
            Form::Brackets => self.read_brackets(input, options),
            Form::Word(word) => self.push(Value::Text(word), options),
            Form::List => {
                self.push(Value::List(List::read(input, options.limit)?), options)?;
                self.may_be_list |= self.list.len() > 0 && !options.has_words;
                Ok(())
            }
            Form::Row(row) => self.push_row(row, false, options),
            Form::Filler(row) => {
                let is_row = self.grid.push_filler(row, &options);
                self.part(!is_row)
            }
        }
    }

    /// Reads the values on a line. Several pairs on one line are a board of their own.
    fn read_brackets(&mut self, input: &mut Input, mut options: Options<'a>) -> Result {
        let mut values = 0;
        while form::starts_value(input.skip_spaces()?.trim_end(), &options) {
            let name = form::fact_name(input.line());
            ensure!(self.list.len() == 0 || name == self.fact, "`{name}` is another kind of fact");
            (self.fact, options.has_words) = (name.into(), options.has_words || !name.is_empty());
            input.advance(self.fact.len())?;
            let mut items = 0;
            let mut stream = |item| {
                items += 1;
                if items == 1 { self.end() } else { Ok(()) }.and_then(|()| self.push(item, options))
            };
            let value = value::read(input, Some(&mut stream), options.limit)?;
            if items == 0 { self.push(value, options) } else { self.end() }?;
            let rest = input.line().trim_start_matches(|c| SEPARATORS.contains(&c) || c == '.');
            values = input.advance(input.line().len() - rest.len()).and(Ok(values + 1))?;
        }
        ensure!(input.line().is_empty(), "{} follows a bracket; remove it", quote(input.line()));
        if values > 1 && self.list.len() > 0 { self.end() } else { Ok(()) }
    }

    pub fn push(&mut self, value: Value, mut options: Options<'a>) -> Result {
        let is_whole = matches!(value, Value::List(_)) && !options.allows(Format::Pairs);
        if let Some(entry) = value.entry(self.list.len() > 0).filter(|_| !is_whole) {
            return self.push_entry(entry, options);
        }
        match value {
            Value::List(list) => {
                let is_open = options.first_column.is_some() && list.marks().next().is_some();
                let is_list = list.marks().all(|mark| OPEN_MARKS.contains(&mark));
                match grid::is_row(&list, &options) && !(is_list && (is_open || list.len() < 3)) {
                    true => self.push_row(list, is_list, options),
                    false => self.end().and_then(|()| self.add_list(list, &options)),
                }
            }
            Value::Items(items) => {
                let (field, is_empty) = (self.end().map(|()| self.field.take())?, items.is_empty());
                items.into_iter().try_for_each(|item| self.push(item, options))?;
                self.field = field;
                if is_empty { self.add_missing("`[]`") } else { self.end() }
            }
            Value::Record(fields) if options.field.is_none() && csplib::claims(&fields) => {
                self.end()?;
                self.add(Format::Csplib, csplib::puzzle(fields, 0, &options)?, &options)
            }
            Value::Record(fields) => match record::board(fields, &mut self.field, &mut options)? {
                Some(value) => self.push(value, options),
                None => self.add_size(&options),
            },
            Value::Text(text) => self.push_text(text.trim_matches('\n'), options),
            Value::Fault(cause) => Err(cause),
            Value::Number(_) => unreachable!("a number is an entry"),
        }
    }

    /// Adds a string or a cell that is more than one entry.
    fn push_text(&mut self, text: &str, options: Options<'a>) -> Result {
        if is_digits(text) {
            let list = List::of(text.bytes().map(|digit| Entry::Number((digit - b'0').into())))?;
            if text.contains(|digit| digit > '1') || !options.allows(Format::Grid) {
                return self.end().and_then(|()| self.add_list(list, &options));
            }
            return self.push_row(list, is_digit_list(text), options);
        } else if text.contains('\n') && !text.starts_with('[') {
            let rows = text.lines().map(|row| Value::Text(row.into()));
            return self.push(Value::Items(rows.collect()), options);
        }
        match form::of(text, &options).ok_or_else(|| format!("{} is no board", quote(text)))? {
            Form::Filler(row) => self.push_row(row, false, options),
            form => self.read(form, &mut Input::of_line(&text.replace('\n', " ")), options),
        }
    }

    pub fn push_entry(&mut self, entry: Entry, options: Options<'a>) -> Result {
        if !self.grid.rows.is_empty() || self.options.size != options.size {
            self.end()?;
        }
        (self.options, self.may_be_list) = (options, false);
        self.list.push(entry, options.limit)
    }

    fn push_row(&mut self, row: List, may_be_list: bool, options: Options<'a>) -> Result {
        if self.list.len() > 0 {
            self.end()?;
        }
        (self.options, self.may_be_list) = (options, may_be_list);
        self.grid.push(row, &options)?;
        if self.grid.is_full(false) { self.end() } else { Ok(()) }
    }

    /// At a blank line, a frame or a filler, ends the list or the grid if it could be whole.
    pub fn part(&mut self, may_end_grid: bool) -> Result {
        let is_whole = match (self.list.format, self.options.size) {
            (None, _) => may_end_grid && self.grid.is_full(true),
            // Among several puzzles, any number of squares may be one.
            (Some(Format::Algebraic | Format::Pairs), Some(_)) if self.options.are_many_puzzles => {
                true
            }
            (_, size) => !self.list.is_short(size),
        };
        if is_whole { self.end() } else { Ok(()) }
    }

    /// Ends the list or the grid so far.
    pub fn end(&mut self) -> Result {
        let (mut list, mut grid) = (take(&mut self.list), take(&mut self.grid));
        let options = self.options;
        // A plain line of two small numbers is how the program writes a 2×2 board.
        let is_tiny = matches!(list.numbers[..], [..=2, ..=2]) && options.size.unwrap_or(2) == 2;
        if is_tiny && self.may_be_list && list.format == Some(Format::Pairs) {
            list.format = Some(Format::Columns);
        }
        let is_told = options.size.is_some() || options.format.is_some() || list.is_null();
        let is_alone = self.latest <= Some(1) && !options.has_words;
        let is_fragment = list.numbers.len() == 1 && !is_alone && !is_told;
        let is_one_pair = list.len() == 1 && list.format == Some(Format::Pairs);
        ensure!(!is_one_pair || is_told, "one pair does not tell the size; give it with --size");
        ensure!(!is_fragment, "one entry alone may be a board cut short; give --input columns");
        if grid.rows.len() == 1 && self.may_be_list {
            return self.add_list(grid.rows.remove(0), &options);
        }
        self.add_list(list, &options)?;
        grid.finish(&options)?.map_or(Ok(()), |board| self.add(Format::Grid, board, &options))
    }

    fn add_list(&mut self, list: List, options: &Options) -> Result {
        if list.is_null() {
            return list.marks().try_for_each(|_| self.add_missing("an empty value"));
        }
        list.finish(options).and_then(|(format, board)| self.add(format, board, options))
    }

    /// Adds a size with no board after it: the empty board as a puzzle, but no answer.
    pub fn add_size(&mut self, options: &Options) -> Result {
        let n = self.end().and(options.size.ok_or("this record is empty".into()))?;
        if options.are_answers {
            return self.add_missing(&format!("only the size {n}"));
        }
        ensure!(!options.has_words, "no board follows the size {n}, or the words above it");
        self.add(options.format.unwrap_or(Format::Grid), Position::new(n), options)
    }

    pub fn add(&mut self, format: Format, board: Position, options: &Options) -> Result {
        ensure!(options.allows(format), "this board is not in the format that --input names");
        ensure!(options.field.is_none(), "this board is not in the field that --field names");
        self.latest = Some(board.n());
        (self.visit)(Ok(board))
    }

    fn add_missing(&mut self, found: &str) -> Result {
        self.latest = Some(0);
        (self.visit)(Err(format!("the input has {found} in its place")))
    }
}

//! The rule that picks a format for each board, and what is passed over between boards.

use std::io::Read;

use clap::ValueEnum;

use super::input::{Input, MAX_SKIPPED};
use super::label::{self, has_name, names_blocks, names_queens};
use super::record::Place;
use super::table::Table;
use super::word::Word;
use super::{Error, Format, Options, Result};
use super::{columns, drawing, fen, grid, row, size, squares, statements};
use crate::position::Position;

impl Format {
    fn claims(self, input: &Input) -> bool {
        match self {
            Self::Csplib => statements::claims(input.head()),
            Self::Fen => fen::claims(input),
            Self::Pairs => squares::claims_pairs(input),
            Self::Grid => grid::claims(input) || drawing::claims(input),
            Self::Algebraic => squares::claims_algebraic(input),
            Self::Columns | Self::Columns1 => columns::claims(input),
        }
    }

    /// Takes at least one record. There is no board if a drawing turns out to be decoration.
    fn read(self, input: &mut Input) -> Result<Option<Position>> {
        let options = &input.options.clone();
        let board = match self {
            Self::Csplib => statements::read(input, options),
            Self::Fen => fen::read(input, options),
            Self::Pairs => squares::read_pairs(input, options),
            Self::Grid if input.head().depth > 0 || grid::claims(input) => {
                grid::read(input, options)
            }
            Self::Grid => return drawing::read(input, options),
            Self::Algebraic => squares::read_algebraic(input, options),
            Self::Columns | Self::Columns1 => columns::read(input, options),
        };
        board.map(Some)
    }
}

/// Reads one board after another, and holds only the current one.
pub struct Reader<'a> {
    input: Input<'a>,
    given: Options,
    /// The line on which the latest board began.
    start: u64,
    /// Whether there has been a board, or a list with none in it.
    had_content: bool,
    had_size: bool,
    /// Whether a size with no board after it is an empty board, even among others.
    takes_bare_sizes: bool,
    /// The latest size, until a board follows it.
    bare_size: Option<u32>,
    /// The refusal of the first prose since the latest size, in case no board follows.
    title: Option<Error>,
    /// The label or the prose of the record before the head.
    heading: Vec<Word>,
}

impl<'a> Reader<'a> {
    /// A reader at the start of `bytes`.
    pub fn new(bytes: impl Read + 'a, mut given: Options) -> Self {
        if given.format == Some(Format::Columns1) {
            given.first_column.get_or_insert(1);
        }
        let input = Input::new(bytes, given.clone());
        Self {
            input,
            takes_bare_sizes: !given.finished,
            bare_size: None,
            given,
            start: 1,
            had_content: false,
            had_size: false,
            title: None,
            heading: Vec::new(),
        }
    }

    /// The board of an input that must hold exactly one.
    pub fn only_board(mut self) -> Result<Position> {
        self.takes_bare_sizes = false;
        let board = self.next_board()?.ok_or_else(|| Error::overall("the list is empty"))?;
        let cause = format!(
            "a second board follows that of line {}; check, show and --each take several",
            self.start
        );
        self.next_board()?.map_or(Ok(board), |_| Err(Error::at(self.start, cause)))
    }

    /// The next board, or `None` after the last.
    pub fn next_board(&mut self) -> Result<Option<Position>> {
        self.input.lines.board_bytes = 0;
        for _ in 0..MAX_SKIPPED {
            if self.input.is_at_end()? {
                return self.end();
            }
            // A board that the input breaks off is at fault for that alone.
            let board = self.step();
            if let Some(board) = self.input.is_at_end().and(board)? {
                self.had_content = true;
                return Ok(Some(board));
            }
        }
        let cause = format!("no board within {MAX_SKIPPED} lines");
        Err(self.title.take().unwrap_or(Error::at(self.start, cause)))
    }

    /// A stated size with nothing after it stands for the empty board.
    fn end(&mut self) -> Result<Option<Position>> {
        match (self.title.take(), self.input.options.size) {
            _ if std::mem::replace(&mut self.had_content, true) => {
                Ok(self.bare_size.take().map(Position::new))
            }
            (Some(title), _) => Err(title),
            (None, Some(n)) if self.had_size => {
                self.bare_size = None;
                Ok(Some(Position::new(n)))
            }
            _ => {
                Err(Error::overall("the input is empty, or holds nothing but comments and frames"))
            }
        }
    }

    /// Takes at least one record, and gives the board if it began one.
    fn step(&mut self) -> Result<Option<Position>> {
        let (input, heading) = (&self.input, std::mem::take(&mut self.heading));
        let (head, symbols) = (input.head(), &self.given.symbols);
        let formats =
            self.given.format.as_ref().map_or(Format::value_variants(), std::slice::from_ref);
        let is_call = squares::is_call(input);
        let claimed = formats.iter().copied().find(|format| !is_call && format.claims(input));
        let first_row = input.view().skip(1).find(|row| !row.entries().is_empty());
        self.start = head.line;
        if let Some(n) = size::stated(input) {
            let size = self.given.admit(n).map_err(|cause| Error::at(head.line, cause))?;
            (self.input.options.size, self.had_size, self.title) = (Some(size), true, None);
            // The same size may be stated twice, in two ways.
            let earlier =
                std::mem::replace(&mut self.bare_size, self.takes_bare_sizes.then_some(size));
            self.input.take();
            return Ok(earlier.filter(|&earlier| earlier != size).map(Position::new));
        } else if head.place == Place::List
            && head.words.is_empty()
            && claimed != Some(Format::Csplib)
        {
            if head.depth > 1 && head.label.is_empty() {
                return Err(Error::at(head.line, "this board is an empty list"));
            }
            (self.had_content, self.bare_size) = (true, None);
        } else if claimed != Some(Format::Grid)
            && let Some(table) = first_row.and_then(|row| Table::new(head, row))
        {
            self.input.start_table(table);
            return Ok(None);
        } else if let Some(format) = claimed {
            return self.read(format, &heading);
        } else if is_call || head.is_prose(symbols) {
            self.title.get_or_insert_with(|| head.refusal("is no board, and none follows"));
            self.heading =
                if head.words.is_empty() { head.label.clone() } else { head.words.clone() };
        } else if !row::is_decoration(head, symbols) {
            // The grid's reader says how to explain symbols that it does not know.
            let is_drawn =
                !head.words.iter().any(|word| word.text.contains(|c: char| c.is_ascii_digit()));
            let refusal = head.refusal("is in no format that is recognised; name one with --input");
            return self.read(
                self.given.format.or(is_drawn.then_some(Format::Grid)).ok_or(refusal)?,
                &heading,
            );
        }
        self.input.take();
        Ok(None)
    }

    /// Reads a board, unless its label or its smallness puts in doubt that it is one of queens.
    fn read(&mut self, format: Format, heading: &[Word]) -> Result<Option<Position>> {
        let (head, is_first) = (self.input.head(), self.start == 1 && !self.had_content);
        let label = head.label.clone();
        self.bare_size = None;
        let lists_squares = matches!(format, Format::Pairs | Format::Algebraic);
        let may_be_blocks = |label: &&[Word]| {
            names_blocks(label)
                && match format {
                    Format::Csplib => false,
                    Format::Grid => head.words.iter().all(|word| word.number().is_some()),
                    _ => lists_squares || !names_queens(label),
                }
        };
        if let Some(label) = [&label, heading].into_iter().find(may_be_blocks) {
            return Err(label::doubt(label));
        } else if format == Format::Pairs
            && [&label, heading].into_iter().any(label::names_columns_first)
        {
            return Err(Error::at(
                self.start,
                "the label puts columns first, but a pair is `row,column`",
            ));
        }
        let is_announced = head.depth > 1 || names_queens(&label) || names_queens(heading);
        let is_word = head.entries().iter().any(|word| word.text.contains(char::is_alphabetic));
        let stray = (head.entries().len() == 1 && (is_word || !is_announced))
            .then(|| head.refusal("alone is no board; for one of 1×1, give --size 1"));
        let Some(board) = format.read(&mut self.input)? else { return Ok(None) };
        let is_open = || board.open_rows().next().is_some();
        let is_foreign = has_name(&label) && !names_queens(&label);
        let denial = [&label, heading].into_iter().find(|label| label::denies_queens(label));
        if let Some(label) =
            denial.or(is_foreign.then_some(&label)).filter(|_| lists_squares && is_open())
        {
            return Err(label::doubt(label));
        }
        let is_tiny =
            board.n() == 1 && format == Format::Columns && self.input.options.size.is_none();
        match stray {
            Some(stray) if is_tiny && (is_word || !is_first || !self.input.is_at_end()?) => {
                Err(stray)
            }
            _ => Ok(Some(board)),
        }
    }
}

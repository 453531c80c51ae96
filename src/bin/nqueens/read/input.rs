//! The input as a queue of records, with a short view ahead.

use std::io::Read;

use super::grouping::Grouping;
use super::lexer::Lexer;
use super::lines::Lines;
use super::record::Record;
use super::table::Table;
use super::word::Word;
use super::{Error, Options, Result};

/// The most lines of prose, comments, frames and nothing before a board.
pub const MAX_SKIPPED: u64 = 1 << 20;

/// Three rows of a grid tell whether it has labels, and frame lines may stand between them.
const VIEW: usize = 5;

pub struct Input<'a> {
    /// The user's options, with the size that the input last stated if they gave none.
    pub options: Options,
    pub lines: Lines<'a>,
    lexer: Lexer,
    grouping: Grouping,
    table: Option<Table>,
    /// The latest line that held a word.
    line: u64,
    /// What follows the queue, once that is the end or a fault. Earlier faults come first.
    end: Option<Result<()>>,
    nothing: Record,
}

impl<'a> Input<'a> {
    pub fn new(bytes: impl Read + 'a, options: Options) -> Self {
        let (lexer, grouping, nothing) = Default::default();
        let lines = Lines::new(bytes);
        let mut input =
            Self { options, lines, lexer, grouping, table: None, line: 1, end: None, nothing };
        input.fill_view();
        input
    }

    /// Whether all is read. It fails if the input breaks off here.
    pub fn is_at_end(&self) -> Result<bool> {
        let end = self.end.as_ref().filter(|_| self.grouping.records.is_empty());
        end.map_or(Ok(false), |end| end.clone().map(|()| true))
    }

    /// The head, and the few records after it.
    pub fn view(&self) -> impl Iterator<Item = &Record> {
        self.grouping.records.iter().take(VIEW)
    }

    /// The first record that has not been taken.
    pub fn head(&self) -> &Record {
        self.grouping.records.front().unwrap_or(&self.nothing)
    }

    /// The record after the head.
    pub fn second(&self) -> &Record {
        self.grouping.records.get(1).unwrap_or(&self.nothing)
    }

    /// The same, if it is on the next line and has no brackets or label.
    pub fn below(&self) -> &Record {
        let is_below = self.second().line == self.head().line + 1 && self.second().is_plain_line();
        if is_below { self.second() } else { &self.nothing }
    }

    pub fn take(&mut self) -> Record {
        let head = self.grouping.records.pop_front().unwrap_or_default();
        self.fill_view();
        head
    }

    /// [`take`](Self::take), but the head's memory serves a later record.
    pub fn skip(&mut self) {
        self.grouping.spare = self.grouping.records.pop_front().unwrap_or_default().words;
        self.grouping.spare.clear();
        self.fill_view();
    }

    /// Takes the head and the records that continue it, word by word.
    pub fn take_words(&mut self, mut visit: impl FnMut(&Word) -> Result<()>) -> Result<()> {
        loop {
            self.head().words.iter().try_for_each(&mut visit)?;
            if !self.take().continued {
                return Ok(());
            }
        }
    }

    /// Takes a header, and crops the records after it for as long as they are rows of its table.
    pub fn start_table(&mut self, table: Table) {
        self.table = None;
        self.take();
        self.table = Some(table);
        self.crop(0);
    }

    fn fill_view(&mut self) {
        while self.grouping.records.len() < VIEW && self.end.is_none() {
            let known = self.grouping.records.len();
            self.end = self.read_piece().transpose();
            self.crop(known);
        }
    }

    fn crop(&mut self, from: usize) {
        for record in self.grouping.records.range_mut(from..) {
            self.table.take_if(|table| !table.crop(record));
        }
    }

    /// Lexes one piece of a line. It gives `Some` at the end of the input.
    fn read_piece(&mut self) -> Result<Option<()>> {
        let Some(piece) = self.lines.next()? else {
            return self.grouping.finish(self.line).map(Some);
        };
        self.lexer.lex(&piece, self.grouping.closers.len(), &self.options.symbols);
        if !self.lexer.words.is_empty() {
            self.line = piece.line;
        } else if piece.line - self.line > MAX_SKIPPED {
            return Err(Error::at(piece.line, format!("no board within {MAX_SKIPPED} lines")));
        }
        self.grouping
            .add(&mut self.lexer.words, piece.ends_line, &self.options.symbols)
            .map(|()| None)
    }
}

//! The input as a queue of records. The first is the head, and a few more can be seen behind it.

use std::collections::BTreeSet;
use std::io::{self, Read};

use super::grouping::Grouping;
use super::lexer::Lexer;
use super::lines::{LineReader, Piece};
use super::markup;
use super::record::{Place, Record, Role};
use super::table::Tables;
use super::word::Word;
use super::{Error, Options, Result};

/// The most lines of prose, comments or frames, or blank lines, before a board.
pub const MAX_SKIPPED: u64 = 1 << 20;

/// The most skipped lines that are remembered.
pub const MAX_NOTED: usize = 6;

/// The records in view: three rows show if a grid has labels, and two frame lines may part them.
const VIEW: usize = 5;

pub struct Input<'a> {
    /// The user's options, and the size and base that the input has stated so far.
    pub options: Options,
    pub lines: LineReader<'a>,
    /// The first few lines on which text was passed over.
    pub skipped: BTreeSet<u64>,
    lexer: Lexer,
    grouping: Grouping,
    tables: Tables,
    /// The latest line that held a word.
    line: u64,
    /// The end of the input, or an error in it. It is reported when the queue has run empty.
    end: Option<Result<()>>,
    /// Stands in for a record past the end.
    nothing: Record,
}

impl<'a> Input<'a> {
    pub fn new(bytes: impl Read + 'a, options: Options) -> io::Result<Self> {
        let (skipped, lexer, grouping, tables, line, end, nothing) = Default::default();
        let lines = LineReader::new(bytes)?;
        let mut input =
            Self { options, lines, skipped, lexer, grouping, tables, line, end, nothing };
        input.fill_view();
        Ok(input)
    }

    /// Whether every record has been taken. It fails if an error, and not the end, comes next.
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

    /// The record after the head, if it is on the next line and has no brackets or label.
    pub fn below(&self) -> &Record {
        let is_below = self.second().line == self.head().line + 1 && self.second().is_plain_line();
        if is_below { self.second() } else { &self.nothing }
    }

    /// Drops the head, and keeps its memory for a later record.
    pub fn skip(&mut self) {
        self.grouping.spare = self.grouping.records.pop_front().unwrap_or_default();
        self.grouping.spare.words.clear();
        self.fill_view();
    }

    /// Notes that a line holds skipped text. Only comments, frames and sizes need no such note.
    pub fn pass_over(&mut self, line: u64) -> Result<()> {
        self.skipped.extend((self.skipped.len() < MAX_NOTED).then_some(line));
        let cause = "this holds text that is no part of a board, and --strict skips none";
        if self.options.strict { Err(Error::at(line, cause)) } else { Ok(()) }
    }

    /// Drops the rest of the latest line taken, and notes every line from `start` up to it.
    pub fn pass_over_lines(&mut self, start: u64) -> Result<()> {
        while self.head().line == self.grouping.spare.line.max(start) {
            self.skip();
        }
        (start..=self.grouping.spare.line).try_for_each(|line| self.pass_over(line))
    }

    /// Takes the head and the records that continue it, word by word.
    pub fn take_words(&mut self, mut visit: impl FnMut(&Word) -> Result<(), String>) -> Result<()> {
        loop {
            let visit = |word: &Word| visit(word).map_err(|cause| Error::at(word.line, cause));
            self.head().words.iter().try_for_each(visit)?;
            let continued = self.head().continued;
            self.skip();
            if !continued {
                return Ok(());
            }
        }
    }

    fn fill_view(&mut self) {
        while self.grouping.records.len() < VIEW && self.end.is_none() {
            self.end = self.read_piece().transpose();
        }
    }

    /// Lexes one piece of a line. It gives `Some` at the end of the input.
    fn read_piece(&mut self) -> Result<Option<()>> {
        let Some(piece @ Piece { line, ends_line, .. }) = self.lines.next()? else {
            return self.grouping.finish(self.line).map(Some);
        };
        let (depth, symbols) = (self.grouping.closers.len(), &self.options.symbols);
        let is_whole = ends_line && depth == 0 && line != self.lexer.line;
        let text = markup::strip(piece.text, depth > 0, symbols);
        self.lexer.lex(&Piece { text: &text, ..piece }, depth, symbols);
        let (words, mut role) = (&mut self.lexer.words, Role::Free);
        if !words.is_empty() {
            self.line = line;
        } else if line - self.line > MAX_SKIPPED {
            return Err(Error::at(line, format!("no board within {MAX_SKIPPED} lines")));
        }
        // In a sheet, a cell such as `run #two` makes the lexer take later cells for a comment.
        let may_hide_cells = self.lexer.in_comment && (self.lexer.in_quotes || !words.is_empty());
        if is_whole && (words.len() > 1 || may_hide_cells) {
            let (row, above) = ((line, text.into_owned()), &mut self.grouping.records);
            role = self.tables.read_row(row, words, above, &mut self.lines, symbols)?;
        }
        self.grouping.add(words, ends_line, symbols)?;
        let is_row = |row: &&mut Record| row.line == line && row.place == Place::Line;
        if role != Role::Free
            && let Some(row) = self.grouping.records.back_mut().filter(is_row)
        {
            row.role = role;
        }
        Ok(None)
    }
}

//! The input as a queue of records, with a short view ahead.

use std::collections::BTreeSet;
use std::io::Read;

use super::grouping::Grouping;
use super::lexer::Lexer;
use super::lines::{Lines, Piece};
use super::markup;
use super::record::{Place, Record, Role};
use super::table::Tables;
use super::word::Word;
use super::{Error, Options, Result};

/// The most lines of prose, comments, frames and nothing before a board.
pub const MAX_SKIPPED: u64 = 1 << 20;

/// The most skipped lines that are remembered.
pub const MAX_NOTED: usize = 6;

/// Three rows of a grid tell whether it has labels, and frame lines may stand between them.
const VIEW: usize = 5;

pub struct Input<'a> {
    /// The user's options, with the size that the input last stated if they gave none.
    pub options: Options,
    pub lines: Lines<'a>,
    /// The first few lines on which text was passed over.
    pub skipped: BTreeSet<u64>,
    lexer: Lexer,
    grouping: Grouping,
    tables: Tables,
    /// The latest line that held a word.
    line: u64,
    /// What follows the queue, once that is the end or a fault. Earlier faults come first.
    end: Option<Result<()>>,
    nothing: Record,
}

impl<'a> Input<'a> {
    pub fn new(bytes: impl Read + 'a, options: Options) -> Self {
        let (skipped, lexer, grouping, tables, line, end, nothing) = Default::default();
        let lines = Lines::new(bytes);
        let mut input =
            Self { options, lines, skipped, lexer, grouping, tables, line, end, nothing };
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

    /// Drops the head, whose memory serves a later record.
    pub fn skip(&mut self) {
        self.grouping.spare = self.grouping.records.pop_front().unwrap_or_default();
        self.grouping.spare.words.clear();
        self.fill_view();
    }

    /// All text that is neither read nor a comment, a frame or a size must be reported here.
    pub fn pass_over(&mut self, line: u64) -> Result<()> {
        self.skipped.extend((self.skipped.len() < MAX_NOTED).then_some(line));
        let cause = "this holds text that is no part of a board, and --strict skips none";
        if self.options.strict { Err(Error::at(line, cause)) } else { Ok(()) }
    }

    /// Passes over the lines from `start` to the latest that was taken, with the rest of that one.
    pub fn pass_over_lines(&mut self, start: u64) -> Result<()> {
        while self.head().line == self.grouping.spare.line.max(start) {
            self.skip();
        }
        (start..=self.grouping.spare.line).try_for_each(|line| self.pass_over(line))
    }

    /// Takes the head and the records that continue it, word by word.
    pub fn take_words(&mut self, mut visit: impl FnMut(&Word) -> Result<()>) -> Result<()> {
        loop {
            self.head().words.iter().try_for_each(&mut visit)?;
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
        // What looks like a comment may be a cell, and hide the cells after it from the lexer.
        let may_hide_cells = self.lexer.in_comment && (self.lexer.in_quotes || !words.is_empty());
        if is_whole && (words.len() > 1 || may_hide_cells) {
            let (row, above) = ((line, text.into_owned()), &mut self.grouping.records);
            role = self.tables.read_row(row, words, above, &mut self.lines, symbols)?;
        }
        self.grouping.add(words, ends_line, symbols)?;
        if let Some(row) = self.grouping.records.back_mut().filter(|row| row.line == line) {
            row.role = if row.place == Place::Line { role } else { Role::Free };
        }
        Ok(None)
    }
}

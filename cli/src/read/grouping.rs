//! Collects words into records. It decides which brackets hold lists, and where a label ends.

use std::collections::VecDeque;

use super::label::{key_named, key_of};
use super::record::{Place, Record, SAMPLE, looks_like_list};
use super::symbols::Symbols;
use super::word::{Kind, Word};
use super::{Error, Result};

/// The deepest nesting of brackets, as in `f({"boards": [[[0, 1], …]]})`.
const MAX_DEPTH: usize = 5;

/// A longer list is cut into several records, to save memory. A matrix's row always fits in one.
const PART_WORDS: usize = 4097;
const PART_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Grouping {
    pub records: VecDeque<Record>,
    /// The closing bracket that each open one is waiting for.
    pub closers: Vec<char>,
    /// The latest record that was taken. Its emptied vector serves for the next record's words.
    pub spare: Record,
    /// The record so far, and the bytes of its words.
    next: Record,
    bytes: usize,
    /// Whether the latest record was handed on unfinished.
    continuing: bool,
    /// The line on which the latest list ended.
    list_end: u64,
}

impl Grouping {
    /// Takes the words of a piece of a line.
    pub fn add(&mut self, words: &mut Vec<Word>, ends_line: bool, symbols: &Symbols) -> Result<()> {
        // A piece of a long list has no brackets or labels, so it is taken whole.
        let is_plain = |word: &Word| matches!(word.kind, Kind::Number(_) | Kind::Square(_));
        if self.next.words.is_empty() && words.iter().all(is_plain) {
            std::mem::swap(&mut self.next.words, words);
        }
        let mut words = words.drain(..);
        while let Some(word) = words.next() {
            match self.closers.is_empty() {
                true => self.add_outside(word, words.as_slice(), symbols)?,
                false => self.add_inside(word, symbols)?,
            }
        }
        if self.closers.is_empty() {
            self.end_line(ends_line);
        } else if self.next.words.len() > PART_WORDS || self.bytes > PART_BYTES {
            self.emit(Place::List, true);
        }
        Ok(())
    }

    /// Refuses an input that ends within a list or a statement.
    pub fn finish(&self, line: u64) -> Result<()> {
        let expected = match self.closers.last() {
            Some(closer) => format!("`{closer}`"),
            None if self.next.label.is_empty() => return Ok(()),
            None => "a value".into(),
        };
        Err(Error::at(line, format!("expected {expected}, but found the end of the input")))
    }

    #[inline]
    fn add_outside(&mut self, word: Word, later: &[Word], symbols: &Symbols) -> Result<()> {
        let pending = &self.next.words;
        let is_statement = || {
            pending
                .split_last()
                .is_some_and(|(value, label)| value.is_entry() && key_of(label).is_some())
        };
        match word.kind {
            Kind::Open if holds_data(pending, &word, later, symbols) => {
                if self.continuing || is_board(pending) {
                    self.end_line(true);
                }
                return self.open(0, &word);
            }
            // A `.`, `;` or `)` after a list belongs to the sentence or the call around it.
            Kind::Blank | Kind::Close | Kind::NoQueen
                if word.line == self.list_end && pending.is_empty() && word.text.len() < 2 =>
            {
                return Ok(());
            }
            // In `n = 4 init = …`, a second statement starts on the same line.
            Kind::Text
                if is_statement() && (word.is_any(&["letting"]) || key_named(&word).is_some()) =>
            {
                self.end_line(true);
            }
            _ => {}
        }
        self.next.words.push(word);
        Ok(())
    }

    #[inline]
    fn add_inside(&mut self, word: Word, symbols: &Symbols) -> Result<()> {
        let pending = &self.next.words;
        let is_name =
            |word: &Word| word.kind == Kind::Text && (!word.quoted || word.is_prose(symbols));
        match word.kind {
            Kind::Open => {
                self.open(if pending.iter().all(is_name) { 0 } else { pending.len() }, &word)?
            }
            Kind::Close => self.close(&word)?,
            Kind::Assign => {
                self.start_label(pending.len().saturating_sub(1));
                self.next.label.push(word);
                self.next.place = Place::Member;
            }
            Kind::Text if !word.quoted && word.is_any(&["\"", "'"]) => {
                return Err(Error::at(word.line, "a quotation mark is not closed on its line"));
            }
            _ => {
                // As in MATLAB, a `;` among other separators ends a row of a matrix.
                if let [_, .., last] = &pending[..]
                    && word.before == b';'
                    && last.before != b';'
                    && self.next.place == Place::List
                {
                    self.emit(Place::List, false);
                    self.next.shared_depth -= 1;
                    (self.next.line, self.next.place) = (word.line, Place::List);
                }
                self.bytes += word.text.len();
                self.next.words.push(word);
            }
        }
        Ok(())
    }

    /// Makes a label of the pending words from `start` on. Those before it are a record.
    fn start_label(&mut self, start: usize) {
        let name = self.next.words.split_off(start);
        if start > 0 || self.continuing {
            self.emit(Place::Member, false);
        }
        // An endless run of `a: b: c:` must not fill memory.
        self.next.label.truncate(SAMPLE);
        self.next.label.extend(name.into_iter().filter(|word| word.kind != Kind::Blank));
    }

    fn open(&mut self, label_start: usize, bracket: &Word) -> Result<()> {
        if self.closers.len() == MAX_DEPTH {
            return Err(Error::at(bracket.line, "the lists are nested too deeply to be boards"));
        }
        self.start_label(label_start);
        self.closers.push(match &*bracket.text {
            "(" => ')',
            "[" => ']',
            _ => '}',
        });
        (self.next.place, self.next.line) = (Place::List, bracket.line);
        Ok(())
    }

    fn close(&mut self, bracket: &Word) -> Result<()> {
        if let Some(closer) = self.closers.last().filter(|&&closer| !bracket.text.contains(closer))
        {
            let cause = format!("expected `{closer}`, but found `{}`", bracket.text);
            return Err(Error::at(bracket.line, cause));
        } else if self.next.place == Place::List || !self.next.words.is_empty() {
            self.emit(self.next.place, false);
        }
        self.closers.pop();
        self.next.shared_depth = self.next.shared_depth.min(self.closers.len());
        (self.next.label, self.next.place, self.list_end) =
            (Vec::new(), Place::Member, bracket.line);
        Ok(())
    }

    /// Makes a record of the pending words outside brackets.
    fn end_line(&mut self, ends_line: bool) {
        let Record { label, words, .. } = &mut self.next;
        if !self.continuing && words.len() > 1 {
            label.extend(words.drain(..label_length(words)));
        }
        // A statement's value may stand on the next line.
        if self.continuing || !words.is_empty() || !label.is_empty() && key_of(label).is_none() {
            self.emit(Place::Line, !ends_line);
        }
    }

    fn emit(&mut self, place: Place, continued: bool) {
        let (depth, mut words) = (self.closers.len(), std::mem::take(&mut self.spare.words));
        words.reserve(self.next.words.len());
        let next = Record { words, place, shared_depth: depth, ..Record::default() };
        let mut record = std::mem::replace(&mut self.next, next);
        if place != Place::List {
            record.line = record.words.first().or(record.label.first()).map_or(0, |word| word.line);
        }
        self.records.push_back(Record { place, depth, continued, ..record });
        (self.continuing, self.bytes) = (continued, 0);
    }
}

/// Whether words that stand where a label could are a board instead.
fn is_board(words: &[Word]) -> bool {
    // A time such as `12:30:01` is no board: its numbers have only colons between them.
    let parted = words.iter().skip(1).filter(|word| !word.is_punctuation() && word.before != 0);
    parted.take(2).count() == 2 && looks_like_list(words)
        || words.iter().any(|word| word.kind == Kind::Fen)
}

/// A line's label ends at its last `:` or `=`, or is a number such as `2)` or `2.`.
fn label_length(words: &[Word]) -> usize {
    let is_dotted = |word: &Word| word.number().is_some() && word.text.ends_with('.');
    let assign = words.iter().take(SAMPLE).rposition(|word| word.kind == Kind::Assign);
    let length = match (words, assign) {
        (_, Some(assign)) => assign + 1,
        ([number, close, ..], _) if number.number().is_some() && close.text == ")" => 2,
        ([number, next, ..], _) if is_dotted(number) && !is_dotted(next) => 1,
        _ => return 0,
    };
    let is_named = words[..length].iter().any(|word| word.text.contains(char::is_alphanumeric));
    if is_named && !is_board(&words[..length]) { length } else { 0 }
}

/// Whether a bracket outside all others opens a list, and not a remark in prose.
fn holds_data(earlier: &[Word], open: &Word, later: &[Word], symbols: &Symbols) -> bool {
    let end = later.iter().take(SAMPLE).take_while(|word| word.kind != Kind::Close).count();
    let words: Vec<_> = later[..end].iter().filter(|word| !word.is_punctuation()).collect();
    let data = words.iter().filter(|word| word.is_entry() || !word.is_prose(symbols)).count();
    let is_delimited = data > 0 && words.iter().skip(1).all(|word| word.starts_cell());
    let is_data = 2 * data > words.len() || words.is_empty() || is_delimited;
    let is_among_pairs =
        open.before == 0 || later.get(end + 1).is_some_and(|next| next.kind == Kind::Open);
    match earlier.iter().rfind(|word| word.kind != Kind::Blank) {
        // An operand of EPD may hold anything.
        _ if earlier.iter().take(SAMPLE).any(|word| word.kind == Kind::Fen) => false,
        _ if open.text == "{" && later[..end].iter().any(|word| word.kind == Kind::Assign) => true,
        None => is_data,
        _ if label_length(earlier) == earlier.len() => is_data,
        // After a plain word, a list must be long, or a pair such as `queen(1,3)`.
        Some(_) => {
            is_data
                && (words.len() >= 4 || end == later.len() || words.len() == 2 && is_among_pairs)
        }
    }
}

//! The rows of a spreadsheet or a Markdown table, cut down to the board that their header names.

use std::collections::{BTreeMap, VecDeque};
use std::io::{Cursor, SeekFrom};

use super::header::Header;
use super::lexer::Lexer;
use super::lines::{Lines, PIECE_BYTES, Piece};
use super::record::{Place, Record, Role};
use super::row::{header_width, is_row};
use super::symbols::Symbols;
use super::word::{Kind, Word, quote};
use super::{Error, Result};

/// The delimiter that a header has most of.
fn delimiter(header: &str) -> Option<u8> {
    let marks = ",|;\t".bytes().filter(|mark| header.as_bytes().contains(mark));
    marks.max_by_key(|&mark| header.matches(char::from(mark)).count())
}

/// Cuts lines into cells at its delimiter, or at spaces if it has none.
#[derive(Default)]
struct Splitter {
    delimiter: Option<u8>,
    /// A reader is slow to build, so each delimiter keeps one for all lines.
    readers: BTreeMap<u8, csv::Reader<Cursor<String>>>,
}

impl Splitter {
    /// The cells, or `None` if the last has an open quote, and so goes on in the next line.
    fn cells(&mut self, line: &str) -> Option<Vec<String>> {
        let bare = |cell: &str| cell.trim_matches([' ', '"', '\'']).to_owned();
        let Some(mark) = self.delimiter else {
            return Some(line.split_whitespace().map(bare).collect());
        };
        let csv = self.readers.entry(mark).or_insert_with(|| {
            let mut csv = csv::ReaderBuilder::new();
            csv.has_headers(false).flexible(true).delimiter(mark).from_reader(Cursor::default())
        });
        // The seek makes the reader start afresh.
        *csv.get_mut() = Cursor::new(format!("{line}\n"));
        csv.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
        let record = csv.records().next()?.ok()?;
        (!record.as_slice().ends_with('\n')).then(|| record.iter().map(bare).collect())
    }

    /// The cells of a row. If a quoted one holds a line end, the row's text gets its other lines.
    fn row(
        &mut self,
        row: &mut (u64, String),
        width: usize,
        lines: &mut Lines,
    ) -> Result<Vec<String>> {
        let ((line, text), mut least) = (row, 0);
        loop {
            if let Some(cells) = self.cells(text).filter(|cells| cells.len() >= least) {
                return Ok(cells);
            }
            // Lines that are joined must make a whole row, or boards could be lost among them.
            least = width;
            let next = lines.next()?.filter(|_| text.len() < PIECE_BYTES);
            *text += " ";
            *text += next.ok_or_else(|| Error::at(*line, "a quoted cell is not closed"))?.text;
        }
    }
}

#[derive(Default)]
pub struct Tables {
    /// The latest header, and its delimiter.
    current: Option<(Header, Option<u8>)>,
    splitter: Splitter,
    /// The number and the text of the latest line with several cells, in case it is a header.
    above: (u64, String),
    /// The id of the latest row, and whether the first row was part of a grid.
    id: String,
    is_grid: bool,
}

impl Tables {
    /// Tells what a line is. If it is a row of a table, only the board's words are left of it.
    pub fn read_row(
        &mut self,
        (line, text): (u64, String),
        words: &mut Vec<Word>,
        records: &mut VecDeque<Record>,
        lines: &mut Lines,
        symbols: &Symbols,
    ) -> Result<Role> {
        // A row of empty cells or Markdown's rule may stand between a header and the first row.
        if text.chars().all(|symbol| ",;|:-= \t\"".contains(symbol)) {
            return Ok(Role::Free);
        }
        let (line_above, above) = std::mem::replace(&mut self.above, (line, text));
        let record = records.iter_mut().find(|record| record.line == line_above);
        let (record, splitter) =
            (record.filter(|r| could_head(r, words, symbols)), &mut self.splitter);
        splitter.delimiter = record.as_ref().and_then(|_| delimiter(&above));
        if let Some(record) = record
            && let Some(headings) = splitter.cells(&above.to_lowercase())
            // Below a line of few cells, which is likely prose, an open quote joins no lines.
            && (headings.len() > 2 || splitter.cells(&self.above.1).is_some())
            && let row = splitter.row(&mut self.above, headings.len(), lines)
            // If the quote is never closed, the header must not be blamed first as a bad list.
            && let row = row.inspect_err(|_| record.words.clear())?
            && let row = typed_cells(words, headings.len()).unwrap_or(row)
            && let Some(header) = Header::new(headings, &row, splitter.delimiter.is_some())
        {
            record.role = Role::Header { has_others: header.has_others };
            self.is_grid = header.board.iter().all(|&at| !row[at].contains(char::is_numeric));
            self.current = Some((header, splitter.delimiter));
        }
        let Some((header, delimiter)) = &self.current else { return Ok(Role::Free) };
        splitter.delimiter = *delimiter;
        let row = splitter.row(&mut self.above, header.width, lines)?;
        let row = typed_cells(words, header.width).unwrap_or(row);
        if row.len() != header.width {
            return Ok(if row.len() > 1 { Role::Misfit } else { Role::Free });
        }
        let cells: Vec<_> = header.board.iter().map(|&at| &*row[at]).collect();
        let id = header.id.map(|at| row[at].clone()).unwrap_or_default();
        let label = if header.has_sizes { format!("n = {id}: ") } else { String::new() };
        let (text, mut lexer) = (label + &cells.join(","), Lexer::default());
        lexer.lex(&Piece { text: &text, line, ends_line: true }, 0, symbols);
        let is_repeat = std::mem::replace(&mut self.id, id) == self.id && !self.id.is_empty();
        let repeat = "repeats an id, which may number the boards; give each board a file";
        if let Some(doubt) = header.doubt.or((is_repeat && cells.len() == 2).then_some(repeat)) {
            return Err(Error::at(line, format!("{} {doubt}", quote(&text))));
        }
        // Only a grid may leave cells blank.
        let is_filled = self.is_grid || !cells.contains(&"");
        let role = match cells.len() {
            1 if !lexer.words.is_empty() => Role::Free,
            count if count != lexer.words.len() || !is_filled => return Ok(Role::Misfit),
            2 if lexer.words.iter().any(Word::is_entry) => Role::Pair,
            _ => Role::Free,
        };
        *words = lexer.words;
        Ok(role)
    }
}

/// A row that was typed may have other separators than its header, or a comment. If it has a plain
/// entry for each heading, all parted alike, those are its cells.
fn typed_cells(words: &[Word], width: usize) -> Option<Vec<String>> {
    let is_plain = |word: &Word| word.is_entry() && !word.quoted;
    let is_even = words.windows(3).all(|three| three[1].before == three[2].before);
    let is_typed = words.len() == width && width > 3 && is_even && words.iter().all(is_plain);
    is_typed.then(|| words.iter().map(|word| word.text.to_string()).collect())
}

/// Whether a line could be the header of the next. It may also be a board, or label a drawing.
fn could_head(line: &Record, next: &[Word], symbols: &Symbols) -> bool {
    let width = line.words.len() as u32;
    let is_square = |word: &Word| matches!(word.kind, Kind::Square(square) if square.file < width);
    let next_line = || Record { words: next.to_vec(), place: Place::Line, ..Record::default() };
    match &line.words[..] {
        _ if !line.is_plain_line() => false,
        // Numbers are a header only if they are indented past a column of ids.
        [first, ..]
            if first.number().is_some()
                && (first.before == 0 || next.len() <= line.words.len()) =>
        {
            false
        }
        [first, ..] if is_square(first) && next.iter().any(is_square) => false,
        _ if header_width(line).is_some() => !is_row(&next_line(), symbols),
        _ => !is_row(line, symbols),
    }
}

//! The rows of a spreadsheet or a Markdown table, cut down to the board that their header names.

use std::collections::{BTreeMap, VecDeque};
use std::io::{Cursor, SeekFrom};

use super::header::Header;
use super::lexer::Lexer;
use super::lines::{LineReader, PIECE_BYTES, Piece};
use super::record::{Place, Record, Role};
use super::row::{header_width, is_row};
use super::symbols::Symbols;
use super::word::{Kind, Word, quote};
use super::{Error, Result};

/// Looks at each line of several words, to find headers and to cut the rows below them.
#[derive(Default)]
pub struct Tables {
    /// The latest header, and the id of the latest row below it.
    header: Option<Header>,
    id: String,
    /// The number and the text of the latest line. Only the next line shows if it is a header.
    latest: (u64, String),
    /// A CSV reader is slow to build, so each delimiter keeps one for all lines.
    readers: BTreeMap<u8, csv::Reader<Cursor<String>>>,
}

impl Tables {
    /// Tells what a line is. If it is a row of a table, only the board's words are left of it.
    pub fn read_row(
        &mut self,
        (line, text): (u64, String),
        words: &mut Vec<Word>,
        records: &mut VecDeque<Record>,
        lines: &mut LineReader,
        symbols: &Symbols,
    ) -> Result<Role> {
        // A row of empty cells or Markdown's rule may stand between a header and the first row.
        if text.chars().all(|symbol| ",;|:-= \t\"".contains(symbol)) {
            return Ok(Role::Free);
        }
        let (line_above, above) = std::mem::replace(&mut self.latest, (line, text));
        let record = records.iter_mut().find(|record| record.line == line_above);
        if let Some(record) = record.filter(|record| could_head(record, words, symbols))
            && let delimiter = commonest_delimiter(&above)
            && let Some(headings) = self.split(&above.to_lowercase(), delimiter)
            // Below a line of few cells, which is likely prose, an open quote joins no lines.
            && (headings.len() > 2 || self.split(&self.latest.1.clone(), delimiter).is_some())
            && let row = self.row(delimiter, headings.len(), words, lines)
            // An unclosed quote is the error to report, so the header must not be read as a list.
            && let row = row.inspect_err(|_| record.words.clear())?
            && let Some(header) = Header::new(headings, &row, delimiter)
        {
            record.role = if header.has_others { Role::Unread } else { Role::Header };
            self.header = Some(header);
        }
        let Some(Header { delimiter, width, .. }) = self.header else { return Ok(Role::Free) };
        let row = self.row(delimiter, width, words, lines)?;
        let Some(header) = self.header.as_ref().filter(|_| row.len() == width) else {
            return Ok(if row.len() > 1 { Role::Misfit } else { Role::Free });
        };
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
        let is_total = words.first().is_some_and(|word| word.is_any(&["total", "totals", "sum"]));
        // Only a grid may leave cells blank.
        let is_filled = header.is_grid || !cells.contains(&"");
        let role = match cells.len() {
            _ if is_total => return Ok(Role::Unread),
            1 if !lexer.words.is_empty() => Role::Free,
            count if count != lexer.words.len() || !is_filled => return Ok(Role::Misfit),
            2 if lexer.words.iter().any(Word::is_entry) => Role::Pair,
            _ => Role::Free,
        };
        *words = lexer.words;
        Ok(role)
    }

    /// The cells of the latest line, which gets the next lines too while a quoted cell is open.
    fn row(
        &mut self,
        delimiter: Option<u8>,
        width: usize,
        words: &[Word],
        lines: &mut LineReader,
    ) -> Result<Vec<String>> {
        // A row that was typed by hand may have other separators than its header, or a comment.
        let is_plain = |word: &Word| word.is_entry() && !word.quoted;
        let is_even = words.windows(3).all(|three| three[1].before == three[2].before);
        if words.len() == width && width > 3 && is_even && words.iter().all(is_plain) {
            return Ok(words.iter().map(|word| word.text.to_string()).collect());
        }
        let mut least = 0;
        loop {
            let (line, text) = self.latest.clone();
            if let Some(cells) = self.split(&text, delimiter).filter(|cells| cells.len() >= least) {
                return Ok(cells);
            }
            // Lines that are joined must make a whole row, or boards could be lost among them.
            least = width;
            let next = lines.next()?.filter(|_| text.len() < PIECE_BYTES);
            let next = next.ok_or_else(|| Error::at(line, "a quoted cell is not closed"))?;
            self.latest.1 = text + " " + next.text;
        }
    }

    /// Cuts a line at the delimiter, or else at spaces. It gives `None` if a quote is left open.
    fn split(&mut self, line: &str, delimiter: Option<u8>) -> Option<Vec<String>> {
        let bare = |cell: &str| cell.trim_matches([' ', '"', '\'']).to_owned();
        let Some(mark) = delimiter else {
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
}

fn commonest_delimiter(line: &str) -> Option<u8> {
    let marks = ",|;\t".bytes().filter(|mark| line.as_bytes().contains(mark));
    marks.max_by_key(|&mark| line.matches(char::from(mark)).count())
}

/// Whether a line could be the header of the next, and is not a board or a grid's column labels.
fn could_head(line: &Record, next: &[Word], symbols: &Symbols) -> bool {
    let Some(first) = line.words.first().filter(|_| line.is_plain_line()) else { return false };
    let width = line.words.len();
    let is_square = |word: &Word| word.square().is_some_and(|square| square.file < width as u32);
    let next_line = || Record { words: next.to_vec(), place: Place::Line, ..Record::default() };
    match first.number() {
        // Numbers are a header only if they are indented past a column of ids.
        Some(_) if first.before == 0 || next.len() <= width => false,
        _ if line.words.iter().any(|word| word.kind == Kind::Fen) => false,
        _ if is_square(first) && next.iter().any(is_square) => false,
        _ if header_width(line).is_some() => !is_row(&next_line(), symbols),
        _ => !is_row(line, symbols),
    }
}

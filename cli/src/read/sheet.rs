//! A table with a header: CSV, Markdown, or columns that are lined up with spaces.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::boards::Boards;
use super::drawing::{filler, is_frame};
use super::grid::Row;
use super::input::{Input, LINE_BYTES};
use super::options::{Options, Result, Text};
use super::record;
use super::sequence::Sequence;
use super::value::Value;
use super::words::{Entry, is_blank, is_digits, is_entry, is_number, quote, side_by_side, words};

pub struct Header {
    delimiter: u8,
    names: Vec<String>,
}

fn csv<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text)
}

/// The line without the spaces that CSV would take for cells, or that would hide a quote.
fn unpadded(line: &str, delimiter: u8) -> String {
    match char::from(delimiter) {
        ' ' => line.split_whitespace().collect::<Vec<_>>().join(" "),
        mark => line.replace(&format!("{mark} \""), &format!("{mark}\"")),
    }
}

fn first_cells(text: &str, delimiter: u8) -> Vec<String> {
    let record = csv(unpadded(text, delimiter).as_bytes(), delimiter).records().next();
    record.and_then(Result::ok).iter().flatten().map(|cell| cell.trim().into()).collect()
}

fn is_rule(line: &str, options: &Options) -> bool {
    is_frame(line, options) || filler(line, options).is_some()
}

/// The header on the cursor's line, if its names or the row below show that it is one.
pub fn header(input: &Input, options: &Options) -> Option<Header> {
    let (line, is_comment) =
        input.line().strip_prefix("# ").map_or((input.line(), false), |l| (l, true));
    let delimiters = b" |\t;,".iter().copied().filter(|mark| line.as_bytes().contains(mark));
    let width = |mark| if mark == b' ' { 1 } else { first_cells(line, mark).len() };
    let delimiter = delimiters.max_by_key(|&mark| width(mark)).unwrap_or(b',');
    let mut names = first_cells(line, delimiter);
    let below: Vec<_> =
        input.below().filter(|line| !is_blank(line) && !is_rule(line, options)).collect();
    let row = first_cells(
        &below[..below.len().min(if delimiter == b' ' { 1 } else { 9 })].join("\n"),
        delimiter,
    );
    // pandas prints no name above its index.
    if delimiter == b' ' && line.starts_with(' ') && row.len() == names.len() + 1 {
        names.insert(0, String::new());
    }
    let fits = row.len() == names.len();
    names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);

    let (own, cells): (Vec<&str>, Vec<&str>) =
        (names.iter().map(|name| &**name).collect(), row.iter().map(|cell| &**cell).collect());
    let is_square = |cell: &&str| matches!(Entry::parse(cell), Some(Entry::Square(_)));
    let is_header = match record::series(&own).first() {
        _ if line.contains(['{', '=']) || delimiter == b' ' && !fits => false,
        // Bare numbers could be a board, unless they are in order beside a column of ids.
        Some((stem, places)) if stem.is_empty() => {
            let has_id = cells[..places[0].min(cells.len())].iter().any(|cell| is_number(cell));
            places.is_sorted() && has_id && !line.contains(':')
        }
        Some(_) => !cells.iter().take(4).all(is_square) || cells.is_empty(),
        None if record::pair(&own).is_some() => true,
        None if own
            .iter()
            .any(|name| options.field.is_some_and(|f| name.eq_ignore_ascii_case(f))) =>
        {
            true
        }
        None => {
            let is_name = |name: &&str| !is_number(name) && side_by_side(name) < 2;
            let is_plain = |cell: &&str| is_entry(cell) && !is_digits(cell);
            let is_board = cells.iter().take(own.len()).all(is_plain)
                || below.first().is_some_and(|line| Row::parse(line, options.symbols).is_some());
            (delimiter != b' ' && !is_comment && own.len() > 1 && own.iter().all(is_name))
                && (fits || row.len() > own.len() && row[own.len()..].concat().is_empty())
                && !is_board
                && !line.contains(['[', ':'])
                && !own.iter().all(is_square)
                && !(record::series(&cells).iter().any(|(stem, _)| !stem.is_empty()))
        }
    };
    is_header.then_some(Header { delimiter, names })
}

/// Hands the CSV reader one line at a time, so that the cursor stays on the row that it reads.
struct Rows<'a, 'b> {
    input: &'a mut Input<'b>,
    delimiter: u8,
    line: VecDeque<u8>,
    row_bytes: usize,
}

impl Read for Rows<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.is_empty() {
            if self.row_bytes > LINE_BYTES || !self.input.next_line().map_err(io::Error::other)? {
                return Err(io::Error::other("a quoted cell is not closed"));
            }
            self.line.extend(unpadded(self.input.line(), self.delimiter).bytes().chain(*b"\n"));
            self.row_bytes += self.line.len();
        }
        self.line.read(buffer)
    }
}

/// Reads the rest of the input as the rows below the header.
pub fn read(header: &Header, input: &mut Input, boards: &mut Boards, options: Options) -> Result {
    let (Header { delimiter, names }, heading) = (header, input.line().to_owned());
    let (start, mut sequence, mut cells) =
        (boards.count, Sequence::new(options), csv::StringRecord::new());
    let rows = Rows { input, delimiter: *delimiter, line: VecDeque::new(), row_bytes: 0 };
    let mut rows = csv(rows, *delimiter);
    loop {
        let input = &mut *rows.get_mut().input;
        let Some(line) = input.below().next() else { break };
        if is_blank(line) || is_rule(line, &options) || line == heading {
            if is_blank(line) || line == heading {
                sequence.pass_blank_line(boards)?;
            }
            input.next_line()?;
            continue;
        }
        let is_text = side_by_side(line) < 2 && !words(line).next().is_some_and(is_entry);
        rows.get_mut().row_bytes = 0;
        rows.read_record(&mut cells).map_err(|error| error.to_string())?;
        let (found, width) = (cells.len(), names.len());
        if found < width && is_text && options.text == Text::Skip {
            boards.skip(rows.get_ref().input.number);
            continue;
        } else if found < width || cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            return Err(format!("this row has {found} cells, but the header has {width}"));
        }
        let fields = names.iter().zip(cells.iter().map(str::trim));
        let fields = fields.filter(|(name, cell)| !name.is_empty() || !cell.is_empty());
        let fields = fields.map(|(name, cell)| (name.clone(), Value::Text(cell.into())));
        sequence.push(Value::Record(fields.collect()), boards, options)?;
    }
    sequence.end_board(boards)?;
    (boards.count > start)
        .then_some(())
        .ok_or(format!("no board follows the header {}", quote(&heading)))
}

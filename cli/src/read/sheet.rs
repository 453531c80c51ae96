//! A table with a header: CSV, Markdown, or columns that are lined up with spaces.

use std::collections::VecDeque;

use super::input::{Input, LINE_BYTES};
use super::options::{Options, Result};
use super::words::{BRACKETS, Entry, is_blank, is_digits, is_number, is_square, side_by_side};
use super::{grid, record, value::Value};

pub struct Sheet {
    pub header: String,
    names: Vec<String>,
    pub delimiter: char,
    /// It is given one row at a time, so that the cursor stays on that row.
    csv: csv::Reader<VecDeque<u8>>,
}

impl Sheet {
    /// The sheet whose header is the cursor's line, if its names or the row below show that it is.
    pub fn start(input: &Input, options: &Options) -> Option<Self> {
        let line = input.line().strip_prefix("# ").unwrap_or(input.line());
        let bare: String = line.split('"').step_by(2).collect();
        let marks = ['|', '\t', ';', ','].into_iter().filter(|&mark| bare.contains(mark));
        let delimiter = marks.max_by_key(|&mark| bare.matches(mark).count());
        let delimiter = delimiter.unwrap_or(if bare.trim().contains(' ') { ' ' } else { ',' });
        let mut csv = csv::ReaderBuilder::new();
        csv.has_headers(false).flexible(true).delimiter(delimiter as u8);
        let (header, csv) = (input.line().into(), csv.from_reader(VecDeque::new()));
        let mut sheet = Self { header, names: Vec::new(), delimiter, csv };
        let mut names = sheet.cells(line).ok()?;
        let below = input.below().find(|line| !is_blank(line) && !grid::is_frame(line, options));
        // There are no cells if the row goes on over several lines.
        let row = below.and_then(|line| sheet.cells(line).ok()).unwrap_or_default();
        // pandas prints no name above its index.
        if delimiter == ' ' && line.starts_with(' ') && row.len() == names.len() + 1 {
            names.insert(0, String::new());
        }
        names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);
        sheet.names = names;
        sheet.is_header(&row, options).then_some(sheet)
    }

    fn is_header(&self, row: &[String], options: &Options) -> bool {
        let (names, is_spaced) = (&self.names, self.delimiter == ' ');
        // Brackets that are cut in two show that the separators are those of a list.
        let is_whole = |cell: &String| cell.matches(BRACKETS).count().is_multiple_of(2);
        let is_name = |name: &String| !is_number(name) && side_by_side(name) < 2;
        let is_plain = |cell: &String| Entry::parse(cell).is_some() && !is_digits(cell);
        let has_name = |wanted| names.iter().any(|name| name.eq_ignore_ascii_case(wanted));
        match record::groups(names.iter()).first_key_value() {
            _ if !names.iter().all(is_whole) => false,
            // Bare numbers could be a board, unless they are in order beside a column of ids.
            Some((stem, places)) if stem.is_empty() => {
                places.is_sorted() && row.iter().take(places[0]).any(|cell| is_number(cell))
            }
            Some(_) if is_spaced => self.fits(row) && !row.iter().any(|cell| is_square(cell)),
            Some(_) => row.is_empty() || !row.iter().all(|cell| is_square(cell)),
            None if options.field.is_some_and(has_name) => true,
            None if is_spaced || names.len() < 2 || self.header.starts_with("# ") => false,
            None if !names.iter().all(is_name) || !row.iter().all(is_whole) => false,
            None if side_by_side(&self.header) > 2 || self.header.contains('=') => false,
            None if !self.fits(row) => row.is_empty(),
            None => !row.iter().all(is_plain) || names.len() == 2 && row[1].is_empty(),
        }
    }

    fn fits(&self, row: &[String]) -> bool {
        row.get(self.names.len()..).is_some_and(|spare| spare.concat().is_empty())
    }

    fn cells(&mut self, row: &str) -> Result<Vec<String>> {
        ensure!(row.matches('"').count().is_multiple_of(2), "a quoted cell is not closed");
        let row = match self.delimiter {
            ' ' => Vec::from_iter(row.split_whitespace()).join(" "),
            // A space before a quote would hide it.
            mark => row.replace(&format!("{mark} \""), &format!("{mark}\"")),
        };
        self.csv.get_mut().extend(row.bytes().chain(*b"\n"));
        let cells = self.csv.records().next().and_then(Result::ok).unwrap_or_default();
        ensure!(cells.as_slice().matches('\n').eq(row.matches('\n')), "a quote is astray");
        Ok(cells.iter().map(|cell| cell.trim().into()).collect())
    }

    /// The record that starts on the cursor's line. A quoted cell may hold line ends.
    pub fn read_row(&mut self, input: &mut Input) -> Result<Value> {
        let mut row = input.line().to_owned();
        while row.matches('"').count() % 2 == 1 && row.len() < LINE_BYTES && input.next_line()? {
            row = row + "\n" + input.line();
        }
        let (cells, width) = (self.cells(&row)?, self.names.len());
        ensure!(self.fits(&cells), "the header has {width} cells, but this row {}", cells.len());
        let fields = self.names.iter().cloned().zip(cells).filter(|own| *own != Default::default());
        Ok(Value::Record(fields.map(|(name, cell)| (name, Value::Text(cell))).collect()))
    }
}

//! One line of a drawn grid: a row of squares, a frame line, or the labels of the columns.

use super::symbols::{Cell, Symbols};
use super::tokens::{number, words};
use crate::notation::parse_file;

/// A cell that has nothing between its delimiters.
pub const BLANK: char = ' ';

const QUOTES: [char; 2] = ['"', '\''];

/// The squares of a line, without frame, delimiters and quotes.
pub struct Row {
    pub cells: Vec<char>,
    /// What parts the cells, if anything.
    pub separator: Option<char>,
}

impl Row {
    pub fn split(line: &str, symbols: &Symbols) -> Self {
        let mut line = line.trim_matches(' ').replace(QUOTES, "");
        if has_boxed_cells(&line) {
            line = line.replace("] [", "|").replace("][", "|").replace(['[', ']'], "|");
        }
        let delimiter = ['|', ';', ',', '\t'].into_iter().find(|&mark| line.contains(mark));
        let mut cells = Vec::with_capacity(line.len());
        let Some(delimiter) = delimiter else {
            push_cells(&line, &mut cells);
            return Self { cells, separator: line.contains(' ').then_some(' ') };
        };
        let mut inner = line.as_str();
        if delimiter == '|' {
            inner = inner.trim();
            inner = inner.strip_prefix('|').unwrap_or(inner);
            inner = inner.strip_suffix('|').unwrap_or(inner);
        }
        let mut grouped = false;
        for field in inner.split(delimiter) {
            let before = cells.len();
            push_cells(field, &mut cells);
            grouped |= cells.len() > before + 1;
            if cells.len() == before {
                cells.push(BLANK);
            }
        }
        // Where empty squares have a symbol, blank cells at the ends are a spreadsheet's padding.
        if grouped || cells.iter().any(|&cell| cell != BLANK && is_empty(cell, symbols)) {
            cells = cells.iter().collect::<String>().trim_matches(BLANK).chars().collect();
        }
        Self { cells, separator: Some(delimiter) }
    }

    /// The symbol, if the row is nothing but dashes, underscores or blank cells. Such a line may
    /// be a row of empty squares or a part of the frame, and only the other rows tell which.
    pub fn filler(&self) -> Option<char> {
        let first = *self.cells.first()?;
        let uniform = self.cells.iter().all(|&cell| cell == first);
        (uniform && matches!(first, '-' | '_' | BLANK)).then_some(first)
    }

    pub fn is_plausible(&self, symbols: &Symbols) -> bool {
        !self.cells.is_empty() && self.cells.iter().all(|&cell| symbols.is_plausible(cell))
    }
}

/// Whether this is the way that a grid draws its empty squares. A hint is not.
pub fn is_empty(symbol: char, symbols: &Symbols) -> bool {
    symbol != '+' && symbols.meaning(symbol) == Some(Cell::Empty)
}

fn push_cells(field: &str, cells: &mut Vec<char>) {
    for word in field.split_whitespace() {
        match spelled_cell(word) {
            Some(cell) => cells.push(cell),
            None => cells.extend(word.chars()),
        }
    }
}

/// The 0 or 1 of a matrix that is written with decimals or truth values.
pub fn spelled_cell(word: &str) -> Option<char> {
    // Other decimals, such as `0.` and `00.0`, could be rows of a grid.
    let is_decimal = word.len() > 2 && matches!(word.as_bytes()[1], b'.' | b'e' | b'E');
    match is_decimal.then(|| number(word)).flatten() {
        Some(0) => Some('0'),
        Some(1) => Some('1'),
        _ if word.eq_ignore_ascii_case("false") => Some('0'),
        _ if word.eq_ignore_ascii_case("true") => Some('1'),
        _ => None,
    }
}

/// Whether the line is drawn like `[ ][Q][ ][ ]`.
pub fn has_boxed_cells(line: &str) -> bool {
    let boxed = |cell: &str| cell.trim().trim_start_matches('[').trim().chars().count() <= 1;
    let cells = line.split_once('[').map_or("", |(_, cells)| cells).trim_end();
    (cells.contains("][") || cells.contains("] [")) && cells.split(']').all(boxed)
}

/// Whether the line is surely a part of a frame, such as `+---+---+`.
pub fn is_rule(line: &str, symbols: &Symbols) -> bool {
    let line = line.trim();
    let marks = |symbol| "+-=_~:| ".contains(symbol) && symbols.own(symbol).is_none();
    let joined = line.contains("-+") || line.contains("+-");
    (joined || line.contains(['=', '~', ':'])) && line.chars().all(marks)
}

/// The number at the start of the line, and the rest of the line.
pub fn split_label(line: &str) -> Option<(u32, &str)> {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let line = line.trim_start_matches([' ', '\t', '|', '"', '\'']);
    let (digits, after) = line.split_at(line.find(|symbol| !is_digit(symbol))?);
    let label = digits.parse().ok()?;
    let rest = after.trim_start_matches(QUOTES).trim_start_matches([' ', ':', ')']);
    let rest = rest.strip_prefix([',', ';', '\t']).unwrap_or(rest);
    if rest.len() == after.len() && !rest.starts_with('|') && rest.contains(is_digit) {
        return None;
    }
    Some((label, rest))
}

/// The rest of a labelled row, without a repeat of the label at its end.
pub fn without_repeat(label: u32, rest: &str) -> &str {
    let squares = rest.trim_end().strip_suffix(itoa::Buffer::new().format(label));
    squares.filter(|squares| !squares.contains(|c: char| c.is_ascii_digit())).unwrap_or(rest)
}

/// The number of columns, if the line labels them as a, b, c or 0, 1, 2 or 1, 2, 3.
pub fn header_width(line: &str) -> Option<usize> {
    let mut labels: Vec<_> = words(line).collect();
    if let [word] = labels[..] {
        labels = word.split_inclusive(|_| true).collect();
    }
    let counts = |from: u32, value: fn(&str) -> Option<u32>| {
        labels.iter().zip(from..).all(|(label, expected)| value(label) == Some(expected))
    };
    let numbered =
        labels.len() >= 3 && (0..=1).any(|from| counts(from, |label| label.parse().ok()));
    (numbered || labels.len() >= 2 && counts(0, parse_file)).then_some(labels.len())
}

/// Whether the line could be a row, with or without a label.
pub fn is_row(line: &str, symbols: &Symbols) -> bool {
    let plausible = |line| Row::split(line, symbols).is_plausible(symbols);
    // Most lines that are no row are lists of columns, and this spares splitting them.
    let foreign = |symbol: char| symbol.is_ascii_digit() && symbols.meaning(symbol).is_none();
    [Some(line), split_label(line).map(|(label, rest)| without_repeat(label, rest))]
        .into_iter()
        .flatten()
        .any(|line| !line.contains(foreign) && plausible(line))
}

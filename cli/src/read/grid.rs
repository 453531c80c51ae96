//! A board that is given square by square, with its frame, row numbers and column labels.

use super::list::{List, symbol};
use super::options::{Format, Options, Result};
use super::words::{Entry, MINUS_ONE, NULL, TEXT, is_digits, words};
use crate::position::{Limit, Position};

/// The most rows of a grid. Its squares wait in memory until its last row is read.
const LIMIT: Limit = Limit { max: 4096, job: "a grid" };
const NO_SQUARES: [char; 8] = [TEXT, NULL, MINUS_ONE, '?', '=', '[', '(', '{'];
const LISTS: &str = "these rows may be lists; give --input columns1, columns or grid";
const UNKNOWN: &str = "could be a queen, a blocked square or an empty one; say which with \
    --queen-symbol, --blocked-symbol or --empty-symbol";

/// Whether the line is a code fence, or a frame that cannot be a row.
pub fn is_frame(line: &str, options: &Options) -> bool {
    let line = line.trim().trim_end_matches([',', ';']);
    let is_rule = || ["+-", "+ -", ":-", "--|-", "-- | -"].iter().any(|mark| line.contains(mark));
    let is_bar = |c| line.matches(c).count() > 2 && options.meaning(c).is_none();
    line.starts_with("```") && line.trim_matches(['`', '+']).chars().all(char::is_alphabetic)
        || line.chars().all(|c| "-=+|:_*~$ ".contains(c))
            && (is_rule() || "=*~$".chars().any(is_bar))
}

/// The squares of a line that is a row, perhaps boxed as `[ ][Q]`, and its number if it has one.
pub fn row(line: &str, options: &Options) -> Option<List> {
    let mut text = line.replace(['"', '\''], "").replacen(':', " ", 1);
    if !text.contains(',') && (text.contains("][") || text.contains("] [")) {
        text = text.replace("][", "|").replace("] [", "|").replace(['[', ']'], "|");
    }
    let separator = ['|', ';', ',', '\t'].into_iter().find(|&mark| text.contains(mark));
    let text = if separator == Some('|') { text.trim() } else { text.trim_matches(' ') };
    let text = text.strip_prefix('|').unwrap_or(text);
    let cells = text.strip_suffix('|').unwrap_or(text).split(separator.unwrap_or('\0'));
    let mut entries = Vec::new();
    for cell in cells.clone() {
        entries.extend(cell.trim().is_empty().then_some(Entry::Mark(' ')));
        for word in cell.split_whitespace() {
            match Entry::parse(word).filter(|_| !is_digits(word) && word != text) {
                Some(entry) => entries.push(entry),
                None => entries.extend(word.split_inclusive(|_| true).flat_map(Entry::parse)),
            }
        }
    }
    // Blank cells at the ends are no squares if squares share a cell, or empty ones have a symbol.
    let (is_joined, mut row) = (entries.len() > cells.count(), List::of(entries).ok()?);
    if is_joined || empty_symbol(&row, options).is_some_and(|empty| empty != ' ') {
        row.numbers.truncate(row.numbers.iter().rposition(|own| symbol(own) != ' ')? + 1);
        row.numbers.drain(..row.numbers.iter().position(|own| symbol(own) != ' ')?);
    }
    is_row(&row, options).then_some(row)
}

/// Whether all but a number at the ends are squares. Most must be known, or likely, symbols.
pub fn is_row(list: &List, options: &Options) -> bool {
    let squares = match &list.numbers[..] {
        [first, inner @ .., last] if first == last && inner.len() > 2 => inner,
        [_, rest @ ..] if rest.len() > 2 => rest,
        all => all,
    };
    let strange = || squares.iter().map(symbol).filter(|&c| options.meaning(c).is_none());
    let is_likely = |c: char| squares.len() > 2 && (!c.is_alphabetic() || "xXoO".contains(c));
    let letters = || list.marks().filter(|&c| c.is_alphabetic() && options.meaning(c).is_none());
    let has_word = letters().count() > 1 && !letters().all(is_likely);
    (list.format == Some(Format::Columns) && options.allows(Format::Grid))
        && !strange().any(char::is_numeric)
        && !list.marks().any(|mark| NO_SQUARES.contains(&mark))
        && (options.format.is_some() || !has_column_zero(squares, options))
        && (strange().all(is_likely) || 2 * strange().count() < squares.len())
        && !has_word
}

/// Whether a 0 stands among open marks, as in `_ 0 _ _`. It is a column there, not an empty square.
fn has_column_zero(squares: &[u32], options: &Options) -> bool {
    let is_open = |own| "._-".contains(symbol(own)) && options.meaning(symbol(own)) == Some('.');
    squares.contains(&0) && options.meaning('0') == Some('.') && squares.iter().any(is_open)
}

/// The symbol for an empty square. It is not a hint, a row's number, nor a blank beside another.
fn empty_symbol(row: &List, options: &Options) -> Option<char> {
    let symbols = row.numbers.iter().skip(1).map(symbol);
    symbols.filter(|&symbol| symbol != '+' && options.meaning(symbol) == Some('.')).max()
}

/// The number of columns, if the line labels them as a, b, c or 0, 1, 2 or 1, 2, 3.
pub fn column_labels(line: &str) -> Option<usize> {
    let is_joined = words(line).nth(1).is_none();
    let labels = || words(line).flat_map(|word| word.split_inclusive(move |_| is_joined));
    let counts = |from: u32| labels().zip(from..).all(|(label, place)| label.parse() == Ok(place));
    let is_lettered =
        labels().zip(0..).all(|own| crate::notation::parse_file(own.0) == Some(own.1));
    (is_lettered || counts(0) || counts(1)).then(|| labels().count()).filter(|&count| count > 2)
}

/// The rows so far. A *filler*, such as `----` or `,,,`, is a row only if it is drawn just as the
/// grid's empty rows would be, and the grid needs it.
#[derive(Default)]
pub struct Grid {
    /// The rows from the first that is no filler to the last, and the fillers around them.
    pub rows: Vec<List>,
    above: Vec<List>,
    below: Vec<List>,
}

impl Grid {
    pub fn push(&mut self, row: List, options: &Options) -> Result {
        let (found, width) = (row.len(), self.rows.first().unwrap_or(&row).len());
        ensure!(found == width, "this row has {found} squares, but the first has {width}");
        ensure!(width <= LIMIT.max as usize, "{}", LIMIT.refusal("more"));
        let stray = row.marks().find(|&mark| options.meaning(mark).is_none());
        stray.map_or(Ok(()), |symbol| Err(format!("{symbol:?} {UNKNOWN}")))?;
        self.above.retain(|filler| is_like(filler, &row, options));
        self.rows.extend(self.below.drain(..).chain([row]));
        Ok(())
    }

    /// Tells whether the filler may be a row.
    pub fn push_filler(&mut self, filler: List, options: &Options) -> bool {
        let is_own = self.rows.first().is_none_or(|row| is_like(&filler, row, options));
        let fillers = if self.rows.is_empty() { &mut self.above } else { &mut self.below };
        let has_room = fillers.len() <= filler.len() && filler.len() <= LIMIT.max as usize;
        fillers.extend((is_own && has_room).then_some(filler));
        is_own
    }

    /// How many numbers stand beside each row: none, one at its start, or one at each end.
    fn numbers(&self) -> usize {
        let step = |two: &[List]| i64::from(two[1].numbers[0]) - i64::from(two[0].numbers[0]);
        let counts = |by| self.rows.len() > 2 && self.rows.windows(2).all(|two| step(two) == by);
        let is_repeated = || self.rows.iter().all(|row| row.numbers.first() == row.numbers.last());
        if counts(1) || counts(-1) { 1 + usize::from(is_repeated()) } else { 0 }
    }

    /// Whether the grid has all its rows, with the fillers around it or without them.
    pub fn is_full(&self, with_fillers: bool) -> bool {
        let fillers = if with_fillers { self.above.len() + self.below.len() } else { 0 };
        self.rows.first().is_none_or(|row| self.rows.len() + fillers + self.numbers() >= row.len())
    }

    /// Fillers alone are a board only if they make a square.
    pub fn has_board(&self) -> bool {
        let count = |n| self.above.iter().filter(|filler| filler.len() == n).count();
        !self.rows.is_empty() || self.above.last().is_some_and(|own| count(own.len()) == own.len())
    }

    pub fn finish(mut self, options: &Options) -> Result<Option<Position>> {
        let first = self.rows.first().or(self.above.last()).filter(|_| self.has_board());
        let Some(first) = first else { return Ok(None) };
        let (n, start) = (first.len() - self.numbers(), self.numbers().min(1));
        // A sheet may end in rows of empty cells.
        if self.above.is_empty() && first.marks().any(|mark| mark == ' ') {
            self.below.truncate(n.saturating_sub(self.rows.len()));
        }
        self.above.retain(|filler| filler.len() == n && self.rows.len() < n);
        let rows: Vec<_> = [self.above, self.rows, self.below].into_iter().flatten().collect();
        ensure!(rows.len() == n, "the grid ends after row {}, but its width is {n}", rows.len());
        // A row's number could be a puzzle's only queen: `columns1` writes one as `2 _ _ _`.
        let is_open = |mark| mark == '_' || options.are_many_puzzles && ".-".contains(mark);
        let is_puzzle = |row: &List| start == 1 && row.marks().filter(|&c| is_open(c)).count() == n;
        let has_column = |row: &List| start == 0 && has_column_zero(&row.numbers, options);
        let may_be_lists = rows.iter().any(has_column) || rows.iter().all(is_puzzle);
        ensure!(!may_be_lists || options.format.is_some(), "{LISTS}");
        let mut board = Position::new(options.admit(n as u64)?);
        for (list, row) in rows.iter().zip(0..) {
            for (symbol, column) in list.numbers[start..][..n].iter().map(symbol).zip(0..) {
                match options.meaning(symbol).ok_or_else(|| format!("{symbol:?} {UNKNOWN}"))? {
                    'Q' => board.place(nqueens::Square::new(row, column))?,
                    '#' => board.block(nqueens::Square::new(row, column))?,
                    _ => {}
                }
            }
        }
        Ok(Some(board))
    }
}

/// Whether a filler is drawn just as an empty row beside this one would be.
fn is_like(filler: &List, row: &List, options: &Options) -> bool {
    let is_own = |empty| empty == symbol(&filler.numbers[0]);
    filler.len() == row.len() && empty_symbol(row, options).is_none_or(is_own)
}

//! A spreadsheet's header row, which tells the columns of the board from an id and the rest.

use std::collections::BTreeMap;

use super::label::is_columns_first;
use super::record::{Place, Record};
use super::word::{Kind, Word};

/// The headings of a first column that numbers or names the boards.
const IDS: [&str; 11] =
    ["", "#", "id", "index", "n", "no", "no.", "nr", "number", "name", "solution"];

pub struct Table {
    /// The number of cells in a row, and those that hold the board.
    width: usize,
    board: Vec<usize>,
    /// Why no row can be read.
    doubt: Option<&'static str>,
    /// The first cell of the latest row.
    id: String,
}

impl Table {
    /// The table that `head` is the header of, if `row` is its first row.
    pub fn new(head: &Record, row: &Record) -> Option<Self> {
        let first = head.words.first().filter(|_| head.is_plain_line() && row.is_plain_line())?;
        // A line that starts with a number is a board, unless it is indented past a column of ids.
        let has_id = row.words.first()?.kind != Kind::Blank;
        if first.number().is_some() && (first.before == 0 || row.words.len() <= head.words.len()) {
            return None;
        }
        let (mut headings, cells): (Vec<_>, _) =
            (cells(head).map(text).collect(), cells(row).count());
        let is_pair = |pair: &[String]| pair[0] == "row" && pair[1].starts_with("col");
        let is_turned = |pair: &[String]| is_columns_first(&pair[0], &pair[1]);
        let find_pair = |headings: &[String]| {
            headings.windows(2).position(|pair| is_pair(pair) || is_turned(pair))
        };
        // R and pandas give the row numbers no heading.
        if headings.len() + 1 == cells
            && (find_pair(&headings).is_some() || series(&headings).is_some())
        {
            headings.insert(0, String::new());
        }
        let has_id = has_id && IDS.contains(&&*headings[0]);
        let mut doubt = None;
        let board = match (series(&headings), find_pair(&headings)) {
            (Some(series), _) if has_id || headings.concat().contains(char::is_alphabetic) => {
                series
            }
            _ if head.is_list() => return None,
            (_, Some(start)) => {
                if is_turned(&headings[start..]) {
                    doubt = Some(
                        "is under a header that puts columns first, but a pair is `row,column`",
                    );
                } else if headings[has_id.into()..].iter().filter(|name| !name.is_empty()).count()
                    > 2
                {
                    doubt =
                        Some("has other cells that may say what it is; keep only row and column");
                }
                vec![start, start + 1]
            }
            _ if has_id
                && head.words.iter().any(Word::starts_cell)
                && row.words.len() > 2
                && !headings.get(1)?.is_empty() =>
            {
                (1..cells).collect()
            }
            _ => return None,
        };
        let is_data = |word: &Word| word.is_entry() || word.cell().is_some();
        (headings.len() == cells && row.words.iter().any(is_data)).then_some(Self {
            width: cells,
            board,
            doubt,
            id: String::new(),
        })
    }

    /// Cuts a row down to the board, and tells whether the table goes on.
    pub fn crop(&mut self, record: &mut Record) -> bool {
        let holds_pairs = self.board.len() == 2;
        if record.place != Place::Line
            || !holds_pairs && self.board.iter().copied().eq(0..self.width)
        {
            return false;
        }
        let cells: Vec<_> = cells(record).collect();
        let board = || self.board.iter().flat_map(|&index| cells[index].to_vec()).collect();
        let words: Option<Vec<_>> = (cells.len() == self.width).then(board);
        let id = cells.first().map(|cell| text(cell)).unwrap_or_default();
        let is_same_id = std::mem::replace(&mut self.id, id.clone()) == id && !id.is_empty();
        record.misfit = match &words {
            Some(words) if words.iter().all(|word| word.kind != Kind::Blank) => {
                record.is_pair = holds_pairs && words.iter().any(Word::is_entry);
                let is_grouped = holds_pairs && self.board[0] > 0 && is_same_id;
                self.doubt.or(is_grouped.then_some(
                    "repeats an id, which may number the boards; give each board a file",
                ))
            }
            _ => Some("does not fill the cells that the header names"),
        };
        record.words = words.unwrap_or_else(|| record.words.clone());
        true
    }
}

fn text(cell: &[Word]) -> String {
    cell.iter().map(|word| &*word.text).collect::<String>().to_lowercase()
}

/// A line's cells, each of which is one word if there are no delimiters.
fn cells(record: &Record) -> impl Iterator<Item = &[Word]> {
    let is_delimited = record.words.iter().any(Word::starts_cell);
    record.words.chunk_by(move |_, next| is_delimited && !next.starts_cell())
}

/// The places of four or more headings that count from 0 or 1, as `row 1`, `q1`, `1` or `A` do, in
/// the order of their numbers. Bare numbers must stand in that order, or they could be a board.
fn series(headings: &[String]) -> Option<Vec<usize>> {
    let mut named = BTreeMap::<_, Vec<(usize, usize)>>::new();
    for (index, heading) in headings.iter().enumerate() {
        let name = heading.trim_end_matches(|c: char| c.is_ascii_digit());
        let (name, number) = match heading.as_bytes() {
            &[letter @ b'a'..=b'z'] => ("A", Some(usize::from(letter - b'a'))),
            _ => (name, heading[name.len()..].parse().ok()),
        };
        named.entry(name).or_default().extend(number.map(|number| (number, index)));
    }
    named.into_iter().find_map(|(name, mut places)| {
        if !name.is_empty() {
            places.sort();
        }
        let counts = |first| places.iter().zip(first..).all(|(place, number)| place.0 == number);
        let is_series = places.len() >= 4 && (counts(0) || counts(1));
        is_series.then(|| places.iter().map(|place| place.1).collect())
    })
}

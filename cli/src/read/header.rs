//! Which cells of a table hold the board, as its header tells.

use std::collections::BTreeMap;

use super::label::Label;
use super::word::Kind;

/// The headings of a first column that numbers or names the boards.
const IDS: [&str; 11] =
    ["#", "id", "index", "n", "no", "no.", "nr", "number", "name", "queen", "solution"];

pub struct Header {
    /// What parts the cells, unless spaces do, and how many a row has.
    pub delimiter: Option<u8>,
    pub width: usize,
    /// The columns that hold the board: one for each row, two for a pair, or one for all of it.
    pub board: Vec<usize>,
    /// The column of ids, and whether they are sizes, as under `n,solution`.
    pub id: Option<usize>,
    pub has_sizes: bool,
    /// Whether there are other columns too, which are not read.
    pub has_others: bool,
    /// Whether the cells are the squares of a grid, and not numbers.
    pub is_grid: bool,
    /// Why no row can be read.
    pub doubt: Option<&'static str>,
}

impl Header {
    /// The header, if these cells are one and `row` is its first row. Words between spaces are
    /// more often prose, so they count only as a [`series`], or if they name a row and a column.
    pub fn new(mut headings: Vec<String>, row: &[String], delimiter: Option<u8>) -> Option<Self> {
        // R and pandas give the row numbers no heading.
        let lacks_id = headings.len() + 1 == row.len();
        headings.splice(..0, lacks_id.then(String::new));
        let mut named: Vec<_> =
            (0..headings.len()).filter(|&at| !headings[at].is_empty()).collect();
        let id = (named.len() > 1 && IDS.contains(&&*headings[named[0]])).then(|| named.remove(0));
        let matching = |is_wanted: fn(Label) -> bool| -> Vec<usize> {
            named.iter().copied().filter(|&at| is_wanted(Label::of_text(&headings[at]))).collect()
        };
        let rows = matching(|heading| heading.has(&["r row y"]));
        let columns = matching(|heading| heading.has(&["c col column x"]));
        let boards = matching(|heading| heading.says_queens());
        let are_words = named.iter().all(|&at| Kind::of(&headings[at]) == Kind::Text);
        let (board, doubt) = match (&series(&headings)[..], &rows[..], &columns[..]) {
            ([series], ..) => (series.clone(), None),
            ([series, ..], ..) => (series.clone(), Some("is one of two series; keep only one")),
            (_, &[row], &[column]) if row != column && (delimiter.is_some() || named.len() < 4) => {
                let others = "has other cells that may say what it is; keep only row and column";
                let order = "is under a header that puts columns first, but a pair is `row,column`";
                let doubt = (column < row).then_some(order).or((named.len() > 2).then_some(others));
                (vec![row, column], doubt)
            }
            _ if delimiter.is_none() || !are_words || lacks_id => return None,
            _ if boards.len() == 1 => (boards, None),
            _ if id.is_some() || headings[0].is_empty() => (named.clone(), None),
            _ => return None,
        };
        let is_data = |&&at: &&usize| match board.len() {
            1 => row[at].len() > 3 || id.is_some() && matches!(Kind::of(&row[at]), Kind::Square(_)),
            _ => row[at].chars().count() < 2 || Kind::of(&row[at]) != Kind::Text,
        };
        // A heading of many words may be a sentence or a board, so it gets a note too.
        let is_wordy = board.len() == 1 && headings[board[0]].split(' ').count() > 3;
        let (width, has_others) = (headings.len(), named.len() > board.len() || is_wordy);
        if width != row.len() || 2 * board.iter().filter(is_data).count() <= board.len() {
            return None;
        }
        let is_size = |at: usize| headings[at] == "n" && !matches!(&*row[at], "0" | "1");
        let has_sizes = board.len() == 1 && id.is_some_and(is_size);
        let is_grid = board.iter().all(|&at| !row[at].contains(char::is_numeric));
        // A line of bare numbers is a board, unless ids stand to the left of the next.
        (headings.concat().contains(char::is_alphabetic) || !row[..board[0]].concat().is_empty())
            .then_some(Self { delimiter, width, board, id, has_sizes, has_others, is_grid, doubt })
    }
}

/// The columns of each series: four or more headings that count from 0 or 1, such as `q1, q2, …`
/// or `A, B, …`. They may be shuffled, except for bare numbers, which could then be a board.
fn series(headings: &[String]) -> Vec<Vec<usize>> {
    let mut named = BTreeMap::<_, Vec<(usize, usize)>>::new();
    for (index, heading) in headings.iter().enumerate() {
        let name = heading.trim_end_matches(|c: char| c.is_ascii_digit());
        let (name, number) = match heading.as_bytes() {
            &[letter @ b'a'..=b'z'] => ("A", Some(usize::from(letter - b'a'))),
            _ => (name, heading[name.len()..].parse().ok()),
        };
        named.entry(name).or_default().extend(number.map(|number| (number, index)));
    }
    let as_series = |(name, mut places): (&str, Vec<(usize, usize)>)| {
        if !name.is_empty() {
            places.sort();
        }
        let counts = |first| places.iter().zip(first..).all(|(place, number)| place.0 == number);
        let is_series = places.len() >= 4 && (counts(0) || counts(1));
        is_series.then(|| places.iter().map(|place| place.1).collect())
    };
    named.into_iter().filter_map(as_series).collect()
}

//! A record is what the formats read: the words of one line or of one innermost list, and a label.

use super::Error;
use super::label::{BLOCKS, Label, has_name};
use super::symbols::Symbols;
use super::word::{Kind, Word, join, quote};

/// The first words of a record are enough to tell what it is.
pub const SAMPLE: usize = 64;

/// Where a record stands.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Place {
    /// Outside all brackets.
    Line,
    /// All that a pair of brackets holds.
    List,
    /// In brackets with other things, as the `8` of `{"n": 8, "init": []}`.
    Member,
    /// Past the end of the input.
    #[default]
    Nowhere,
}

/// What a line is to a table.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    /// In no table, or a row that holds a board or a row of a grid.
    #[default]
    Free,
    Header,
    /// A header that names columns which are not read, or a row of totals.
    Unread,
    /// A row that holds one queen's row and column.
    Pair,
    /// A row whose cells are not those that the header names.
    Misfit,
}

#[derive(Default)]
pub struct Record {
    pub line: u64,
    /// What stands before the words: `Solution 2:`, `q = array`, `queen`.
    pub label: Vec<Word>,
    pub words: Vec<Word>,
    pub place: Place,
    /// The number of brackets around the words.
    pub depth: usize,
    /// How many of those brackets are also around the record before.
    pub shared_depth: usize,
    /// Whether the words are so many that the next record has more of them.
    pub continued: bool,
    pub role: Role,
}

impl Record {
    /// An error that starts by quoting the record.
    pub fn refusal(&self, predicate: &str) -> Error {
        Error::at(self.line, format!("{} {predicate}", self.quote()))
    }

    /// A copy with only the first words.
    pub fn sample(&self) -> Self {
        let words = self.words.iter().take(SAMPLE).cloned().collect();
        Self { label: self.label.clone(), words, ..*self }
    }

    /// Whether this is the `no solution` or `null` that `find --each` writes among such boards.
    pub fn is_placeholder(&self, board: &Self) -> bool {
        let texts = || self.words.iter().map(|word| &*word.text);
        let is_among_strings = self.place == Place::Member && board.words.iter().all(|w| w.quoted);
        (texts().eq(["no", "solution"]) || is_among_strings && texts().all(|text| text == "null"))
            && self.label.is_empty()
    }

    pub fn quote(&self) -> String {
        quote(&join(self.label.iter().chain(self.entries())))
    }

    /// The words, without a spreadsheet's margins.
    pub fn entries(&self) -> &[Word] {
        let is_filled = |word: &Word| word.kind != Kind::Blank;
        let end = self.words.iter().rposition(is_filled).map_or(0, |last| last + 1);
        &self.words[self.words.iter().position(is_filled).unwrap_or(0)..end]
    }

    /// The first entries, which are enough to tell the format.
    pub fn first_entries(&self) -> &[Word] {
        self.entries().get(..SAMPLE).unwrap_or(self.entries())
    }

    pub fn is_plain_line(&self) -> bool {
        self.place == Place::Line && self.label.is_empty()
    }

    /// The entry of a line that holds nothing else.
    pub fn lone_entry(&self) -> Option<&Word> {
        let [word] = self.entries() else { return None };
        Some(word).filter(|word| word.is_entry() && self.is_plain_line())
    }

    /// Whether this list and the one before it are members of one list, or both of none.
    pub fn is_sibling(&self) -> bool {
        self.place == Place::List && self.shared_depth + 1 == self.depth
    }

    /// Whether the record is a list of columns or squares, even a damaged one.
    pub fn is_list(&self) -> bool {
        let words = self.entries();
        match words {
            _ if self.place == Place::List || self.continued => true,
            [word] if is_digit_list(&word.text) => {
                self.label.is_empty() || Label::new(&self.label).names_queens()
            }
            // `Sheet1` would be a square of a very wide board.
            [word @ Word { kind: Kind::Square(square), .. }] => {
                square.file < 26 * 27 || is_damaged_digit_list(word)
            }
            _ if self.label.is_empty() || words.len() > 3 => looks_like_list(words),
            [] => false,
            // `for n = 4, 5, 6` lists sizes.
            _ if matches!(&self.label[..], [_, .., name, _] if name.is_any(&["n"])) => false,
            // A label with only a number or two, such as `nodes: 12`, is a measurement.
            [first, rest @ ..] => {
                let is_telling = matches!(first.kind, Kind::Square(_))
                    || rest.len() + usize::from(Label::new(&self.label).has(&[BLOCKS])) > 1;
                is_telling && words.iter().all(Word::is_entry)
            }
        }
    }

    /// Whether the record may be passed over, given that no format has claimed it.
    pub fn is_prose(&self, symbols: &Symbols) -> bool {
        let has_word = self.words.iter().any(|word| word.is_prose(symbols));
        if self.place == Place::Line {
            let first = self.label.first().or(self.entries().first());
            let is_title = has_word || has_name(&self.label) || self.words.is_empty();
            return !self.is_list() && (is_title || first.is_some_and(is_date_or_number));
        }
        // `{"row": 0, "col": 1}` or a string of numbers may be a board, and must not be skipped.
        let is_part =
            self.label.iter().any(|name| name.is_any(&["x", "y", "row", "col", "column"]));
        let is_spaced = self.words.iter().any(|word| word.text.contains([' ', ',', '\n']));
        !self.is_list() && has_name(&self.label) && !is_part && (has_word || !is_spaced)
    }
}

/// Whether the word is like `2024-01-31`, `31/01/2024` or `#2`. `#0100` is a row of a grid.
pub fn is_date_or_number(word: &Word) -> bool {
    let date = regex!(r"^(\d{4}[-/.]\d+[-/.]\d+|\d+[-/.]\d+[-/.](\d\d){1,2})$");
    date.is_match(&word.text) && word.text.contains(|c| matches!(c, '2'..='9'))
        || regex!(r"^#(\d\d?|\d*[2-9]\d*)$").is_match(&word.text)
}

/// Whether the words are too much like a list of columns or squares to be prose.
pub fn looks_like_list(words: &[Word]) -> bool {
    let words: Vec<_> = words.iter().take(SAMPLE).filter(|word| !word.is_punctuation()).collect();
    let [first, ref rest @ ..] = words[..] else { return false };
    let entries = words.iter().filter(|word| word.is_entry()).count();
    // Dots and dashes may decorate a title, and a number too large for a column may be a count.
    let is_telling = |word: &&Word| word.is_entry() && word.text.contains(char::is_alphanumeric);
    let fits = |word: &&Word| is_telling(word) && word.number() <= Some(words.len() as u64);
    let has_run = |length| words.windows(length).any(|run| run.iter().all(fits));
    let is_most = 2 * entries > words.len() && (first.is_entry() || entries >= 3);
    let fitting = words.iter().copied().filter(fits).count();
    let is_half = words.len() >= 4 && 2 * fitting >= words.len();
    is_most && words.iter().any(is_telling)
        || is_half && (fitting > 2 && has_run(2) || rest.iter().all(|word| word.starts_cell()))
        || has_run(4)
        || rest.is_empty() && is_damaged_digit_list(first)
}

/// Whether the word is a whole board with a digit for each row, such as `2413`.
pub fn is_digit_list(text: &str) -> bool {
    let fits = |digit: char| digit.to_digit(10).is_some_and(|digit| digit as usize <= text.len());
    (4..=10).contains(&text.len()) && text.chars().all(fits) && text.matches('0').count() <= 1
}

/// Whether the word is a board like `2413` with letters in the place of one digit.
fn is_damaged_digit_list(word: &Word) -> bool {
    let digits = word.text.replace(char::is_alphabetic, "");
    is_digit_list(&format!("{digits}1")) && digits.chars().all(|c| digits.matches(c).count() == 1)
}

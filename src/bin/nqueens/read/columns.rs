//! Lists of each row's column, counted from 0 or from 1.

use nqueens::large::OPEN;

use super::input::Input;
use super::label::key_of;
use super::record::{Place, Record, Role, SAMPLE, is_digit_list};
use super::word::{Kind, Word};
use super::{Error, Format, Options, Result};
use crate::position::Position;

pub fn claims(input: &Input) -> bool {
    // This is how `columns1` writes the empty board. Otherwise it is a frame or a row of a grid.
    let (head, is_from_1) = (input.head(), input.options.format == Some(Format::Columns1));
    let is_empty = head.words.len() > 1 && head.words.iter().all(|word| word.text == "_");
    head.is_list() || starts_down(input) || is_from_1 && is_empty
}

/// Whether the head and the line below it have one entry each, both columns or both squares.
pub fn starts_down(input: &Input) -> bool {
    let is_square = |line: &Record| {
        line.lone_word()
            .filter(|word| word.is_entry())
            .map(|word| matches!(word.kind, Kind::Square(_)))
    };
    is_square(input.head()).is_some() && is_square(input.head()) == is_square(input.below())
}

/// Takes the entries of a list that is in brackets, on one line, or one to a line.
pub fn take_entries(input: &mut Input, mut visit: impl FnMut(&Word) -> Result<()>) -> Result<()> {
    let head = input.head();
    if head.role == Role::Misfit {
        return Err(head.refusal("does not have one entry in each cell that the header names"));
    } else if head.entries().len() != 1 || head.place != Place::Line || head.continued {
        // Blank cells at the ends are a spreadsheet's margins.
        let (mut started, mut gap) = (false, false);
        return input.take_words(|word| {
            let is_blank = word.kind == Kind::Blank;
            if gap && !is_blank {
                let cause = "an entry of the list is empty; write -1 for a row that has no queen";
                return Err(Error::at(word.line, cause));
            }
            (started, gap) = (started || !is_blank, started && is_blank);
            if is_blank { Ok(()) } else { visit(word) }
        });
    }
    // The first column alone, above a list on one line, is the 1×1 board as `show` writes it.
    let first = input.options.first_column.unwrap_or(0).into();
    let is_alone = head.entries()[0].number() == Some(first) && input.below().entries().len() > 3;
    loop {
        let [entry] = input.head().entries() else {
            return Err(Error::at(input.head().line, "expected one entry a line"));
        };
        visit(entry)?;
        let goes_on = input.below().entries().first().is_some_and(Word::is_entry);
        input.skip();
        if !goes_on || is_alone {
            return Ok(());
        }
    }
}

pub fn read(input: &mut Input, options: &Options) -> Result<Position> {
    let (head, mut columns) = (input.head(), Columns::default());
    let (line, below) = (head.line, input.below().lone_word().filter(|word| word.is_entry()));
    match head.entries() {
        [word] if [word].into_iter().chain(below).all(|word| is_digit_list(&word.text)) => {
            for digit in word.text.bytes().map(|digit| Kind::Number((digit - b'0').into())) {
                columns.push(&Word { kind: digit, ..word.clone() }, options)?;
            }
            input.skip();
        }
        [word] if below.is_none() && head.role != Role::Misfit && word.number() > Some(1) => {
            let list = format!("a list of columns; for a size, write `n = {}`", word.text);
            return Err(word.is_not(&list));
        }
        _ => match doubt(head, input.second(), options).filter(|_| options.format.is_none()) {
            Some(doubt) => return Err(head.refusal(&format!("{doubt}, or give --input columns"))),
            None => take_entries(input, |word| columns.push(word, options))?,
        },
    }
    columns.finish(line, options)
}

/// Why a line's first word or its commas may not be those of a list, and what to do about it.
fn doubt(line: &Record, next: &Record, options: &Options) -> Option<&'static str> {
    let words = line.entries();
    let words @ [first, rest @ ..] = words.get(..SAMPLE).unwrap_or(words) else { return None };
    let has = |mark| rest.iter().any(|word| word.before == mark);
    let is_bullet = first.text == "-" && has(b' ') && rest.iter().all(|word| word.text != "-");
    let is_quoted = |two: &[Word]| two[0].quoted && two[1].quoted && two[1].before == b',';
    let has_quoted_cell = words.iter().any(|word| !word.quoted) && words.windows(2).any(is_quoted);
    if is_numbered(line, next) {
        Some("may start with the line's number; head that column `id`")
    } else if line.place != Place::Line {
        None
    } else if is_bullet && options.size.is_none() || key_of(&line.label) == Some("n") {
        Some("may start with a bullet or a size; put the list in brackets")
    } else {
        let has_inner_comma = has_quoted_cell || has(b',') && has(b';');
        has_inner_comma.then_some("may have a comma within a cell; give the sheet a header")
    }
}

/// Whether two lines count from 0 or 1, and only their first entries make them repeat a column.
fn is_numbered(first: &Record, second: &Record) -> bool {
    let ([id, board @ ..], [next_id, next @ ..]) = (first.entries(), second.entries()) else {
        return false;
    };
    matches!((id.number(), next_id.number()), (Some(0), Some(1)) | (Some(1), Some(2)))
        && (4..100).contains(&board.len())
        && board.len() == next.len()
        && !(has_repeat(board) || has_repeat(next))
        && (has_repeat(first.entries()) || has_repeat(second.entries()))
}

pub fn has_repeat(words: &[Word]) -> bool {
    words.iter().enumerate().any(|(index, word)| words[..index].iter().any(|w| w.kind == word.kind))
}

/// The entries so far, and what they show of how they count.
#[derive(Default)]
struct Columns {
    columns: Vec<u32>,
    zeros: usize,
    /// The largest column, and its line.
    largest: (u32, u64),
    has_open_rows: bool,
    has_minus_one: bool,
}

impl Columns {
    #[inline]
    fn push(&mut self, word: &Word, options: &Options) -> Result<()> {
        let error = |cause| Err(Error::at(word.line, cause));
        let most = options.size.unwrap_or(options.limit.max);
        if self.columns.len() == most as usize {
            return error(match options.size {
                Some(size) => format!("the list has more than the {size} rows that were given"),
                None => options.limit.refusal("more"),
            });
        }
        let column = match word.kind {
            Kind::Number(column) if column <= most.into() => column as u32,
            Kind::Number(column) => return error(options.off_board(format!("column {column}"))),
            Kind::NoQueen => {
                self.has_open_rows = true;
                self.has_minus_one |= word.text == "-1";
                OPEN
            }
            _ => return Err(word.is_not("the number of a column")),
        };
        self.zeros += usize::from(column == 0);
        if column != OPEN && column > self.largest.0 {
            self.largest = (column, word.line);
        }
        self.columns.push(column);
        Ok(())
    }

    /// The board of a list that began on `line`.
    fn finish(mut self, line: u64, options: &Options) -> Result<Position> {
        let error = |cause| Error::at(line, cause);
        let n = options.admit(self.columns.len() as u64).map_err(error)?;
        let (largest, its_line) = self.largest;
        if largest > n || largest == n && options.first_column == Some(0) {
            let cause = format!(
                "column {largest} is off the board of a list of length {n}; write -1 for each row \
                 that has no queen, or name another format with --input"
            );
            return Err(Error::at(its_line, cause));
        }
        let first = options.first_column.map_or_else(|| self.first_column(n, options), Ok);
        if first.map_err(error)? == 1 {
            for column in self.columns.iter_mut().filter(|column| **column != OPEN) {
                *column = column.checked_sub(1).unwrap_or(OPEN);
            }
        }
        Ok(Position::from_columns(self.columns))
    }

    fn first_column(&self, n: u32, options: &Options) -> Result<u32, String> {
        let doubt = match (self.zeros, self.largest.0) {
            (0, largest) if largest == n => return Ok(1),
            (_, largest) if largest == n => format!("holds both 0 and {n}"),
            (2.., _) if !self.has_open_rows && !options.finished => "holds 0 more than once".into(),
            (0, 1..) if self.has_open_rows && !self.has_minus_one => {
                format!("holds neither 0 nor {n}")
            }
            // A full list with neither 0 nor n repeats a column, whichever way it counts.
            _ => return Ok(0),
        };
        Err(format!(
            "the list {doubt}, so it could count from 0 or from 1; say which with --first-column \
             (from 1, a 0 is a row with no queen)"
        ))
    }
}

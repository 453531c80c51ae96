//! Lists of each row's column, counted from 0 or from 1.

use nqueens::large::OPEN;

use super::input::Input;
use super::label::key_of;
use super::record::{Place, Record, Role, is_digit_list};
use super::row::header_width;
use super::word::{Kind, Word};
use super::{Error, Format, Options, Result};
use crate::position::{Limit, Position};

pub fn claims(input: &Input) -> bool {
    // `columns1` writes the empty board as `_ _ _`. In other input, that is a frame or a row.
    let (head, is_from_1) = (input.head(), input.options.format == Some(Format::Columns1));
    let is_empty = head.words.len() > 1 && head.words.iter().all(|word| word.text == "_");
    head.is_list() || starts_one_a_line(input) || is_from_1 && is_empty
}

/// Whether the head and the line below it have one entry each, both columns or both squares.
pub fn starts_one_a_line(input: &Input) -> bool {
    let is_square = |line: &Record| line.lone_entry().map(|word| word.square().is_some());
    is_square(input.head()).is_some() && is_square(input.head()) == is_square(input.below())
}

/// Takes the entries of a list that is in brackets, on one line, or one to a line.
pub fn take_entries(
    input: &mut Input,
    mut visit: impl FnMut(&Word) -> Result<(), String>,
) -> Result<()> {
    let head = input.head();
    if head.role == Role::Misfit {
        return Err(head.refusal("does not have one entry in each cell that the header names"));
    } else if head.entries().len() != 1 || head.place != Place::Line || head.continued {
        // Blank cells at the ends are a spreadsheet's margins.
        let (mut started, mut gap) = (false, false);
        return input.take_words(|word| {
            let is_blank = word.kind == Kind::Blank;
            if gap && !is_blank {
                return Err("an entry of the list is empty; write -1 for an open row".into());
            }
            (started, gap) = (started || !is_blank, started && is_blank);
            if is_blank { Ok(()) } else { visit(word) }
        });
    }
    // A lone 0 above a list on one line is the 1×1 board, not the top of a list with one a line.
    let first = input.options.first_column.unwrap_or(0).into();
    let is_alone = head.entries()[0].number() == Some(first) && input.below().entries().len() > 3;
    loop {
        let [entry] = input.head().entries() else {
            return Err(Error::at(input.head().line, "expected one entry a line"));
        };
        visit(entry).map_err(|cause| Error::at(entry.line, cause))?;
        let goes_on = input.below().entries().first().is_some_and(Word::is_entry);
        input.skip();
        if !goes_on || is_alone {
            return Ok(());
        }
    }
}

pub fn read(input: &mut Input, options: &Options) -> Result<Position> {
    let (head, below, mut list) = (input.head(), input.below().lone_entry(), Columns::default());
    let line = head.line;
    match head.entries() {
        [word] if [word].into_iter().chain(below).all(|word| is_digit_list(&word.text)) => {
            word.text.bytes().for_each(|digit| list.push((digit - b'0').into(), line));
            input.skip();
        }
        [word] if below.is_none() && head.role != Role::Misfit && word.number() > Some(1) => {
            let list = format!("a list of columns; for a size, write `n = {}`", word.text);
            return Err(Error::at(line, word.is_not(&list)));
        }
        _ => match doubt(head, input.second(), options).filter(|_| options.format.is_none()) {
            Some(doubt) => return Err(head.refusal(&format!("{doubt}, or give --input columns"))),
            None => take_entries(input, |word| list.read(word, options.limit))?,
        },
    }
    list.finish(line, options)
}

/// Why a line that looks like a list of columns could be something else, and what to do about it.
fn doubt(line: &Record, next: &Record, options: &Options) -> Option<&'static str> {
    let words @ [first, rest @ ..] = line.first_entries() else { return None };
    let has = |mark| rest.iter().any(|word| word.before == mark);
    let is_bullet = first.text == "-" && has(b' ') && rest.iter().all(|word| word.text != "-");
    let is_quoted = |two: &[Word]| two[0].quoted && two[1].quoted && two[1].before == b',';
    let has_quoted_cell = words.iter().any(|word| !word.quoted) && words.windows(2).any(is_quoted);
    // A label before a table's header hides that header, and each row would keep its id.
    let heads_next =
        next.is_plain_line() && header_width(line).is_some_and(|n| n + 1 == next.words.len());
    if heads_next && !line.label.is_empty() {
        Some("may be a table's header; give its label a line of its own")
    } else if is_numbered(line, next) {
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

/// Whether two lines start with 0 and 1, or with 1 and 2, and only those numbers repeat a column.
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

/// The entries so far, and the evidence for whether they count from 0 or from 1.
#[derive(Default)]
struct Columns {
    columns: Vec<u32>,
    /// The largest column, and its line.
    largest: (u64, u64),
    has_minus_one: bool,
}

impl Columns {
    #[inline]
    fn read(&mut self, word: &Word, limit: Limit) -> Result<(), String> {
        match word.kind {
            _ if self.columns.len() == limit.max as usize => return Err(limit.refusal("more")),
            Kind::Number(column) => self.push(column, word.line),
            Kind::NoQueen => {
                self.columns.push(OPEN);
                self.has_minus_one |= word.text == "-1";
            }
            _ => return Err(word.is_not("the number of a column")),
        }
        Ok(())
    }

    fn push(&mut self, column: u64, line: u64) {
        self.columns.push(column as u32);
        self.largest = self.largest.max((column, line));
    }

    /// The board of a list that began on `line`.
    fn finish(mut self, line: u64, options: &Options) -> Result<Position> {
        let error = |cause| Error::at(line, cause);
        let n = options.admit(self.columns.len() as u64).map_err(error)?.into();
        let (largest, its_line) = self.largest;
        if largest >= n + u64::from(options.first_column.unwrap_or(1)) {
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

    fn first_column(&self, n: u64, options: &Options) -> Result<u32, String> {
        let count = |entry| self.columns.iter().filter(|&&column| column == entry).count();
        let doubt = match (count(0), self.largest.0) {
            (0, largest) if largest == n => return Ok(1),
            (_, largest) if largest == n => format!("holds both 0 and {n}"),
            (2.., _) if !options.finished && count(OPEN) == 0 => "holds 0 more than once".into(),
            (0, 1..) if !self.has_minus_one && count(OPEN) > 0 => {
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

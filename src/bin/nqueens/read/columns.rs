//! Lists of each row's column, counted from 0 or from 1.

use nqueens::large::OPEN;

use super::tokens::number;
use super::{Error, Options, Result, excerpt};
use crate::position::Position;

/// Ends the message for a list of two entries that is no board.
pub const PAIRS_HINT: &str =
    "; pairs of row and column are read only as `letting init = [[ROW, COLUMN], ...]`";

const OPEN_WORDS: [&str; 8] = ["-1", ".", "_", "-", "?", "null", "none", "nil"];

/// Whether the word marks a row that has no queen.
pub fn is_open(word: &str) -> bool {
    OPEN_WORDS.iter().any(|open| word.eq_ignore_ascii_case(open))
}

/// Whether the word can stand in a list of columns.
pub fn is_entry(word: &str) -> bool {
    number(word).is_some() || is_open(word)
}

/// Whether the word is a whole board with a digit for each row, such as `2413`.
pub fn is_digit_list(word: &str) -> bool {
    let fits = |digit: char| digit.to_digit(10).is_some_and(|digit| digit as usize <= word.len());
    (4..=10).contains(&word.len()) && word.chars().all(fits) && word.matches('0').count() <= 1
}

/// The entries so far, and what they show of how they count.
#[derive(Default)]
pub struct Columns {
    columns: Vec<u32>,
    zeros: usize,
    /// The largest column, and its line.
    largest: (u32, u64),
    has_open_rows: bool,
    has_minus_one: bool,
}

impl Columns {
    #[inline]
    pub fn push(&mut self, word: &str, line: u64, options: &Options) -> Result<()> {
        let error = |cause| Err(Error::at(line, cause));
        let most = options.size.unwrap_or(options.limit.max);
        if self.columns.len() == most as usize {
            return error(match options.size {
                Some(size) => format!("the list has more than the {size} rows that were given"),
                None => options.limit.refusal("more"),
            });
        }
        let column = match number(word) {
            Some(column) if column <= most.into() => column as u32,
            Some(column) => {
                return error(match options.size {
                    Some(n) => format!("column {column} is off the {n}×{n} board"),
                    None => options.limit.refusal(format_args!("one with a column {column}")),
                });
            }
            None if is_open(word) => {
                self.has_open_rows = true;
                self.has_minus_one |= word == "-1";
                OPEN
            }
            None => return error(format!("{} is not the number of a column", excerpt(word))),
        };
        self.zeros += usize::from(column == 0);
        if column != OPEN && column > self.largest.0 {
            self.largest = (column, line);
        }
        self.columns.push(column);
        Ok(())
    }

    /// The board of a list that began on `line`.
    pub fn finish(mut self, line: u64, options: &Options) -> Result<Position> {
        let error = |cause| Error::at(line, cause);
        let n = options.admit(self.columns.len() as u64).map_err(error)?;
        let (largest, its_line) = self.largest;
        if largest > n || largest == n && options.first_column == Some(0) {
            let hint = match n {
                2 => PAIRS_HINT,
                _ => "; write -1 for each row that has no queen",
            };
            let cause = format!("column {largest} is off the board of a list of length {n}{hint}");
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

    fn first_column(&self, n: u32, options: &Options) -> std::result::Result<u32, String> {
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

//! Reading a square or a grade.

use core::fmt;
use core::str::FromStr;

use crate::Square;
use crate::play::Grade;

/// Why some text is no [`Square`], or no [`Grade`]. It prints what was expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError {
    expected: &'static str,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected)
    }
}

impl core::error::Error for ParseError {}

/// Reads a row and a column, both from 0: `3,4`, or `row 3, column 4` as a square prints.
///
/// ```
/// use nqueens::Square;
///
/// assert_eq!("3,4".parse(), Ok(Square::new(3, 4)));
/// assert_eq!("Row 3, column 4".parse(), Ok(Square::new(3, 4)));
/// ```
impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let numbers = text.split_once(',').and_then(|(row, column)| {
            Some(Self::new(number_after("row", row)?, number_after("column", column)?))
        });
        numbers.ok_or(ParseError { expected: "a row and a column, counted from 0, such as 3,4" })
    }
}

/// The number that `text` holds, with or without this label in front.
fn number_after(label: &str, text: &str) -> Option<u32> {
    let text = text.trim_ascii();
    match text.split_at_checked(label.len()) {
        Some((start, rest)) if start.eq_ignore_ascii_case(label) => rest.trim_ascii().parse().ok(),
        _ => text.parse().ok(),
    }
}

/// Reads `easy`, `medium` or `hard`, in any letter case.
///
/// ```
/// assert_eq!("Hard".parse(), Ok(nqueens::play::Grade::Hard));
/// ```
impl FromStr for Grade {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_named = |grade: &Self| grade.name().eq_ignore_ascii_case(text.trim_ascii());
        let named = [Self::Easy, Self::Medium, Self::Hard].into_iter().find(is_named);
        named.ok_or(ParseError { expected: "easy, medium or hard" })
    }
}

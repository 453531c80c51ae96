//! What the words before a board say about it.

use super::Error;
use super::word::{Kind, Word, quote};

/// How the words begin that say that queens follow.
const QUEENS: &str = "answer array board col grid output place pos puzzle q result sol";

/// How the words begin that could say that blocked squares follow.
const BLOCKS: &str = "attacked avoid banned barred block diag disallow exclu forbid hole illegal obstacle unavail wall";

/// The names of CSPLib's statements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Size,
    DiagonalCount,
    Diagonals,
    Blocks,
    Queens,
}

impl Key {
    pub fn named(word: &Word) -> Option<Self> {
        match &*word.text.to_ascii_lowercase() {
            "n" | "size" => Some(Self::Size),
            "numdiags" => Some(Self::DiagonalCount),
            "diags" => Some(Self::Diagonals),
            "blocks" => Some(Self::Blocks),
            "init" => Some(Self::Queens),
            _ => None,
        }
    }

    /// The key of a label such as `n =` or `letting blocks be`.
    pub fn of(label: &[Word]) -> Option<Self> {
        match without_letting(label) {
            [name, Word { kind: Kind::Assign, .. }] => Self::named(name),
            _ => None,
        }
    }
}

pub fn without_letting(label: &[Word]) -> &[Word] {
    &label[usize::from(label.first().is_some_and(|word| word.is_any(&["letting"])))..]
}

/// Whether the label is more than a number.
pub fn has_name(label: &[Word]) -> bool {
    label.iter().any(|word| word.text.contains(char::is_alphabetic))
}

pub fn names_queens(label: &[Word]) -> bool {
    has_stem(label, QUEENS)
}

pub fn names_blocks(label: &[Word]) -> bool {
    has_stem(label, BLOCKS)
}

/// Whether a label of squares may say that they hold no queen.
pub fn denies_queens(label: &[Word]) -> bool {
    let denials = ["no", "not", "never", "cannot", "without", "except"];
    // A title that has no colon may say anything.
    label.last().is_some_and(|mark| mark.kind == Kind::Assign)
        && (has_stem(label, "empty free invalid remov unoccupied vacant")
            || label.iter().any(|word| word.is_any(&denials)))
}

/// Whether two names such as `x,y` or `col,row` say that pairs are the other way round.
pub fn is_columns_first(first: &str, second: &str) -> bool {
    matches!((first, second), ("x", "y") | ("col" | "column", "row"))
}

pub fn names_columns_first(label: &[Word]) -> bool {
    let names: Vec<_> = label.iter().map(|word| word.text.to_lowercase()).collect();
    names.windows(2).any(|pair| is_columns_first(&pair[0], &pair[1]))
}

/// The refusal of a label that could change what a board means.
pub fn doubt(label: &[Word]) -> Error {
    let name = quote(label.iter().filter(|word| !word.is_punctuation()));
    let cause =
        format!("cannot tell what the label {name} means; remove it if the board lists queens");
    Error::at(label.first().map_or(1, |word| word.line), cause)
}

fn has_stem(label: &[Word], stems: &str) -> bool {
    let is_named = |part: &str| stems.split(' ').any(|stem| part.starts_with(stem));
    label.iter().any(|word| word.text.to_lowercase().split(['_', '-', '.']).any(is_named))
}

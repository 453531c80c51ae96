//! What the words before a board say about it. Only whole words count.

use heck::ToSnakeCase;

use super::word::{Kind, Word, join, quote};
use super::{Error, Options, Result};

/// The names of a board, or of its queens.
pub const BOARDS: &str = "answer answers array board boards chessboard clues givens grid output \
    puzzle puzzles q qs queen queens result results sol sols solution solutions";

/// These mean the queens by themselves, but not in a phrase such as `Positions to skip`.
const PLACES: &str = "col cols column columns place placed placement pos position positions solved";

/// These may head a list of any squares.
const SQUARES: &str = "cells fields positions squares";

/// These may be added to a label without changing its meaning.
const NEUTRAL: &str = "a are at based best c current final first fixed following found given \
    indexed initial is list my of on one r row start starting the these to zero";

/// The names of blocked squares.
pub const BLOCKS: &str = "attacked avoid banned barred block blocked blocks diagonals diags \
    disallowed exclude excluded forbid forbidden holes illegal obstacles skip unavailable walls";

/// These may turn what the other words say into its opposite.
pub const DENIALS: &str = "cannot clear empty except free invalid never no not off remove removed \
    unoccupied unsafe vacant without";

/// The name of a CSPLib statement, if the word is one.
pub fn key_named(word: &Word) -> Option<&'static str> {
    let name = if word.is_any(&["size"]) { "n" } else { &word.text };
    ["n", "numdiags", "diags", "blocks", "init"].into_iter().find(|k| k.eq_ignore_ascii_case(name))
}

/// The name of the CSPLib statement with a label such as `n =` or `letting blocks be`.
pub fn key_of(label: &[Word]) -> Option<&'static str> {
    let [name, Word { kind: Kind::Assign, .. }] = without_letting(label) else { return None };
    key_named(name)
}

pub fn without_letting(label: &[Word]) -> &[Word] {
    &label[usize::from(label.first().is_some_and(|word| word.is_any(&["letting"])))..]
}

/// Whether the label is more than a number.
pub fn has_name(label: &[Word]) -> bool {
    label.iter().any(|word| word.text.contains(char::is_alphabetic))
}

/// The label on a board's line, or the text above it.
#[derive(Default)]
pub struct Label {
    pub line: u64,
    pub text: String,
    /// The text in snake case, so that `queenPositions` and `Queen positions` have the same words.
    phrase: String,
}

impl Label {
    pub fn new(words: &[Word]) -> Self {
        Self { line: words.first().map_or(0, |word| word.line), ..Self::of_text(&join(words)) }
    }

    pub fn of_text(text: &str) -> Self {
        Self { line: 0, text: text.into(), phrase: text.to_snake_case() }
    }

    /// The words, without numbers.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.phrase.split(|c: char| !c.is_alphabetic()).filter(|name| !name.is_empty())
    }

    pub fn has(&self, lists: &[&str]) -> bool {
        self.names().any(|name| is_among(name, lists))
    }

    pub fn has_only(&self, lists: &[&str]) -> bool {
        self.names().all(|name| is_among(name, lists))
    }

    pub fn names_queens(&self) -> bool {
        self.has(&[BOARDS, PLACES])
    }

    /// Whether the words say that queens follow, and nothing else could be meant.
    pub fn says_queens(&self) -> bool {
        let is_board = self.has(&[BOARDS]) && !self.has(&[SQUARES]);
        let is_plain = self.names_queens() && self.has_only(&[BOARDS, PLACES, SQUARES, NEUTRAL]);
        (self.has(&["queen queens"]) || is_board || is_plain) && !self.has(&[BLOCKS, DENIALS])
    }

    /// Whether the words say nothing but that blocked squares follow.
    pub fn says_blocks(&self) -> bool {
        self.has(&[BLOCKS]) && self.has_only(&[BLOCKS, PLACES, SQUARES, NEUTRAL])
    }

    /// Whether a line describes the list below it, and is not just a title.
    pub fn is_heading(&self) -> bool {
        self.text.ends_with([':', '=']) || self.has(&[BLOCKS, SQUARES])
    }

    /// Whether the words are the name of the board's size, such as `board_size` or `num_queens`.
    pub fn names_size(&self) -> bool {
        let (measures, things) = ("dimension n num number size", "board dimension grid queens");
        self.has(&[measures]) && self.has(&[things]) && self.has_only(&[measures, things, "of the"])
    }

    /// The size in a label such as `Solution for n = 8:` or `8x8 board:`.
    pub fn size(&self) -> Option<u64> {
        let size =
            regex!(r"(?i)(?:\bn|^size|board.size) ?[=:] ?(\d+)|(\d+) ?[x×] ?\d|(\d+)-queens");
        let may_be_size = self.has(&["n size x queens"]) || self.text.contains('×');
        let found = may_be_size.then(|| size.captures(&self.text))??;
        found.iter().skip(1).flatten().next()?.as_str().parse().ok()
    }

    /// Sets the options that the words state, as `1-based` or `(x, y)` do. `given` are the user's.
    pub fn apply(&self, options: &mut Options, given: &Options) -> Result<()> {
        let words: Vec<_> = self.phrase.split('_').filter(|&word| word != "then").collect();
        for start in 0..words.len() {
            match words[start..] {
                [_, "based", "on", ..] => {}
                ["x", "y", ..] | ["c", "r", ..] | ["col" | "column", "row", ..] => {
                    options.columns_first = true;
                }
                [base @ ("0" | "1" | "zero" | "one"), "based" | "indexed", ..]
                | ["base", base @ ("0" | "1"), ..]
                | ["columns" | "counted" | "counting", "from", base @ ("0" | "1"), ..] => {
                    options.first_column = Some(matches!(base, "1" | "one").into());
                }
                _ => {}
            }
        }
        let differs = given.first_column.is_some_and(|first| Some(first) != options.first_column);
        let cause = "this line and the options differ on what columns count from";
        if differs { Err(Error::at(self.line, cause)) } else { Ok(()) }
    }

    /// The error for a label that leaves it unclear whether the list holds queens.
    pub fn doubt(&self) -> Error {
        let name = quote(self.text.trim_end_matches([' ', ':', '=']));
        let advice = "remove it if the board lists queens";
        Error::at(self.line, format!("cannot tell what the label {name} means; {advice}"))
    }
}

fn is_among(name: &str, lists: &[&str]) -> bool {
    lists.iter().any(|list| list.contains(name) && list.split(' ').any(|word| word == name))
}

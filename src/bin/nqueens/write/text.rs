//! Every format but the picture. Each is a way to write one row, and the punctuation around rows.

use nqueens::Square;

use super::Format;
use crate::notation::Algebraic;

/// What stands around the rows of one board.
#[derive(Clone, Copy)]
pub struct Punctuation {
    /// What opens the document, and what parts a board from the one before.
    pub opening: &'static [u8],
    pub parting: &'static [u8],
    pub before: &'static [u8],
    pub between: &'static [u8],
    pub after: &'static [u8],
}

const LINE: Punctuation =
    Punctuation { opening: b"", parting: b"", before: b"", between: b" ", after: b"\n" };

/// Chess programs want all six fields, though only the first says anything here.
pub const FEN: Punctuation = Punctuation { between: b"/", after: b" w - - 0 1\n", ..LINE };

const BYTES: Punctuation = Punctuation { between: b"", after: b"", ..LINE };

const GRID: Punctuation = Punctuation { parting: b"\n", between: b"\n", ..LINE };

/// A board's comma waits for the next board, so the list can be closed at any time.
const JSON: Punctuation = Punctuation {
    opening: b"[",
    parting: b",\n ",
    before: b"[\"",
    between: b"\",\"",
    after: b"\"]",
};

pub fn json_end(empty: bool) -> &'static [u8] {
    if empty { b"[]\n" } else { b"]\n" }
}

/// The punctuation of a text format.
pub fn punctuation(format: Format) -> Punctuation {
    match format {
        Format::Grid => GRID,
        Format::Json => JSON,
        Format::Fen => FEN,
        Format::Bytes => BYTES,
        _ => LINE,
    }
}

/// Adds the row of this queen, on a board of n rows, in a text format.
#[inline]
pub fn row(format: Format, n: u32, queen: Square, text: &mut Vec<u8>) {
    match format {
        Format::Columns => number(queen.column, text),
        Format::Columns1 => number(queen.column + 1, text),
        Format::Bytes => text.push(queen.column as u8),
        Format::Algebraic => Algebraic::of(queen, n).write(text),
        Format::Fen => {
            gap(queen.column, text);
            text.push(b'Q');
            gap(n - 1 - queen.column, text);
        }
        _ => {
            let start = text.len();
            text.resize(start + n as usize, b'.');
            text[start + queen.column as usize] = b'Q';
        }
    }
}

fn gap(squares: u32, text: &mut Vec<u8>) {
    if squares > 0 {
        number(squares, text);
    }
}

fn number(value: u32, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

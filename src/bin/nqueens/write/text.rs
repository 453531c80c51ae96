//! The text formats. Each is a way to write one row, and the punctuation around the rows.

use nqueens::Square;

use crate::notation::Algebraic;

/// What stands around the rows of one board.
#[derive(Clone, Copy)]
pub struct Punctuation {
    pub before: &'static [u8],
    pub between: &'static [u8],
    pub after: &'static [u8],
}

pub const LINE: Punctuation = Punctuation { before: b"", between: b" ", after: b"\n" };

/// Chess programs want all six fields, though only the first says anything here.
pub const FEN: Punctuation = Punctuation { before: b"", between: b"/", after: b" w - - 0 1\n" };

pub fn grid(first: bool) -> Punctuation {
    Punctuation { before: if first { b"" } else { b"\n" }, between: b"\n", after: b"\n" }
}

/// A board's comma waits for the next board, so the list can be closed at any time.
pub fn json(first: bool) -> Punctuation {
    Punctuation {
        before: if first { b"[[\"" } else { b",\n [\"" },
        between: b"\",\"",
        after: b"\"]",
    }
}

pub fn json_end(empty: bool) -> &'static [u8] {
    if empty { b"[]\n" } else { b"]\n" }
}

pub fn grid_row(n: u32) -> impl Fn(u32, u32, &mut Vec<u8>) {
    move |_, column, text| {
        let start = text.len();
        text.resize(start + n as usize, b'.');
        text[start + column as usize] = b'Q';
    }
}

pub fn column(_: u32, column: u32, text: &mut Vec<u8>) {
    number(column, text);
}

pub fn square(n: u32) -> impl Fn(u32, u32, &mut Vec<u8>) {
    move |row, column, text| Algebraic::of(Square::new(row, column), n).write(text)
}

pub fn fen_row(n: u32) -> impl Fn(u32, u32, &mut Vec<u8>) {
    let gap = |squares, text: &mut Vec<u8>| {
        if squares > 0 {
            number(squares, text);
        }
    };
    move |_, column, text| {
        gap(column, text);
        text.push(b'Q');
        gap(n - 1 - column, text);
    }
}

#[inline]
fn number(value: u32, text: &mut Vec<u8>) {
    if value >= 100 {
        return text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
    }
    // Whether a column has one digit or two cannot be predicted, so this does not branch on it.
    let (tens, units) = (b'0' + (value / 10) as u8, b'0' + (value % 10) as u8);
    let short = value < 10;
    text.extend_from_slice(&[std::hint::select_unpredictable(short, units, tens), units]);
    text.truncate(text.len() - usize::from(short));
}

//! Every format but the picture. Each is a way to write one row, and the punctuation around rows.

use nqueens::{Layout, Square};

use super::Format;
use crate::notation::Algebraic;

impl Format {
    /// What comes before the first board.
    pub(super) fn opening(self) -> &'static str {
        if self == Self::Json { "[" } else { "" }
    }

    /// What stands around the rows of a board, and between boards.
    pub(super) fn layout(self) -> Layout<'static> {
        let line = Layout { before: "", between: " ", after: "\n", parting: "" };
        match self {
            Self::Columns | Self::Columns1 | Self::Algebraic => line,
            Self::Grid => Layout::GRID,
            // Chess programs want all six fields, though only the first says anything here.
            Self::Fen => Layout { between: "/", after: " w - - 0 1\n", ..line },
            Self::Bytes | Self::Svg => Layout { between: "", after: "", ..line },
            // A board's comma waits for the next board, so the list can be closed at any time.
            Self::Json => Layout { before: "[\"", between: "\",\"", after: "\"]", parting: ",\n " },
        }
    }
}

/// Adds a row that has these queens, from the left, on a board of n rows. The format must be able
/// to hold that many. A picture is drawn from the same columns as `bytes` holds.
#[inline(always)]
pub fn row(format: Format, n: u32, queens: &[Square], text: &mut Vec<u8>) {
    match (format, queens) {
        (Format::Columns, [queen]) => number(queen.column, text),
        (Format::Columns, _) => text.extend_from_slice(b"-1"),
        (Format::Columns1, [queen]) => number(queen.column + 1, text),
        // A reader would take -1 as a sign that the list counts from 0.
        (Format::Columns1, _) => text.push(b'_'),
        (Format::Bytes | Format::Svg, _) => text.push(queens[0].column as u8),
        (Format::Algebraic, _) => Algebraic::of(queens[0], n).write(text),
        (Format::Fen, _) => {
            let mut column = 0;
            for queen in queens {
                gap(queen.column - column, text);
                text.push(b'Q');
                column = queen.column + 1;
            }
            gap(n - column, text);
        }
        (Format::Grid | Format::Json, _) => {
            let start = text.len();
            text.resize(start + n as usize, b'.');
            queens.iter().for_each(|queen| text[start + queen.column as usize] = b'Q');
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

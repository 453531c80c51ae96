//! Text for many solutions of one small board, as fast as the library finds them.
//!
//! Each square's text is made once, with the punctuation before it. A board is then a fixed-size
//! copy for each row, whose spare bytes the next copy covers.

use nqueens::{MAX_SEARCH_SIZE, Square};

use super::{Format, text};

/// The longest text of a square: a row of JSON with what opens a board.
const MOST_BYTES: usize = 47;

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Cell {
    bytes: [u8; MOST_BYTES],
    len: u8,
}

/// Solutions as text, each as it is written after another.
pub struct Batch {
    pub(super) text: Vec<u8>,
    pub(super) boards: usize,
}

pub struct Stencil {
    /// For each row and column.
    cells: Vec<[Cell; MAX_SEARCH_SIZE]>,
    longest_cell: usize,
    /// Every solution has each row and each column once, and so the same length.
    board_bytes: usize,
}

impl Stencil {
    /// A stencil for a text format, and n up to [`MAX_SEARCH_SIZE`].
    pub fn new(format: Format, n: usize) -> Self {
        let punctuation = text::punctuation(format);
        let cell = |row: usize, column: usize| {
            let mut own = match row {
                0 => [punctuation.parting, punctuation.before].concat(),
                _ => punctuation.between.to_vec(),
            };
            text::row(format, n as u32, Square::new(row as u32, column as u32), &mut own);
            if row + 1 == n {
                own.extend_from_slice(punctuation.after);
            }
            let mut bytes = [0; MOST_BYTES];
            bytes[..own.len()].copy_from_slice(&own);
            Cell { bytes, len: own.len() as u8 }
        };
        let of_row = |row| std::array::from_fn(|column| cell(row, column.min(n - 1)));
        let cells: Vec<[Cell; MAX_SEARCH_SIZE]> = (0..n).map(of_row).collect();
        let length = |cell: &Cell| usize::from(cell.len);
        Self {
            longest_cell: cells.iter().flatten().map(length).fold(0, usize::max),
            board_bytes: cells.iter().enumerate().map(|(row, own)| length(&own[row])).sum(),
            cells,
        }
    }

    /// The most boards whose text fits in this many bytes, but at least one.
    pub fn boards_in(&self, bytes: usize) -> usize {
        (bytes / self.board_bytes).max(1)
    }

    /// The text of these solutions, given as n columns for each.
    pub fn apply(&self, boards: &[u8]) -> Batch {
        let count = boards.len() / self.cells.len();
        let mut text = vec![0; count * self.board_bytes + MOST_BYTES];
        let end = match self.longest_cell {
            ..=4 => self.copy::<4>(boards, &mut text),
            5..=16 => self.copy::<16>(boards, &mut text),
            _ => self.copy::<MOST_BYTES>(boards, &mut text),
        };
        assert_eq!(end, count * self.board_bytes, "a board is no solution");
        text.truncate(end);
        Batch { text, boards: count }
    }

    fn copy<const BYTES: usize>(&self, boards: &[u8], text: &mut [u8]) -> usize {
        let mut end = 0;
        for board in boards.chunks_exact(self.cells.len()) {
            for (cells, &column) in self.cells.iter().zip(board) {
                let cell = &cells[usize::from(column) % MAX_SEARCH_SIZE];
                text[end..end + BYTES].copy_from_slice(&cell.bytes[..BYTES]);
                end += usize::from(cell.len);
            }
        }
        end
    }
}

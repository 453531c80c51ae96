//! Text for many solutions of one small board, as fast as the library finds them.
//!
//! Each square's text is made once, with the punctuation before it. A board is then a fixed-size
//! copy for each row, whose spare bytes the next copy covers.

use nqueens::{MAX_SEARCH_SIZE, Square};

use super::{Format, text};

/// The longest text of a square, a row of JSON with what opens a board, rounded up.
const MOST_BYTES: usize = 48;

/// A power of two that no board's text reaches. Offsets modulo this need no bounds check.
const BOARD_ROOM: usize = 2048;

/// Solutions as text, each as it is written after another.
pub struct Batch {
    pub(super) text: Vec<u8>,
    pub(super) boards: usize,
}

/// The text of each square of one row, padded to `BYTES`.
struct Row<const BYTES: usize> {
    texts: [[u8; BYTES]; MAX_SEARCH_SIZE],
    lengths: [usize; MAX_SEARCH_SIZE],
}

enum Rows {
    Short(Vec<Row<4>>),
    Medium(Vec<Row<16>>),
    Long(Vec<Row<MOST_BYTES>>),
}

pub struct Stencil {
    n: usize,
    rows: Rows,
    /// Every solution has each row and each column once, and so the same length.
    board_bytes: usize,
}

impl Stencil {
    /// A stencil for a text format, and n up to [`MAX_SEARCH_SIZE`].
    pub fn new(format: Format, n: usize) -> Self {
        let punctuation = text::punctuation(format);
        let square = |row: usize, column: usize| {
            let mut own = match row {
                0 => [punctuation.parting, punctuation.before].concat(),
                _ => punctuation.between.to_vec(),
            };
            text::row(format, n as u32, Square::new(row as u32, column as u32), &mut own);
            if row + 1 == n {
                own.extend_from_slice(punctuation.after);
            }
            own
        };
        let squares: Vec<Vec<Vec<u8>>> =
            (0..n).map(|row| (0..n).map(|column| square(row, column)).collect()).collect();
        let rows = match squares.iter().flatten().map(Vec::len).fold(0, usize::max) {
            ..=4 => Rows::Short(padded(&squares)),
            5..=16 => Rows::Medium(padded(&squares)),
            _ => Rows::Long(padded(&squares)),
        };
        Self { n, rows, board_bytes: (0..n).map(|line| squares[line][line].len()).sum() }
    }

    /// The most boards whose text fits in this many bytes, but at least one.
    pub fn boards_in(&self, bytes: usize) -> usize {
        (bytes / self.board_bytes).max(1)
    }

    /// The text of these solutions, given as n columns for each.
    pub fn apply(&self, boards: &[u8]) -> Batch {
        let count = boards.len() / self.n;
        let mut text = vec![0; count * self.board_bytes + BOARD_ROOM + MOST_BYTES];
        match &self.rows {
            Rows::Short(rows) => self.copy(rows, boards, &mut text),
            Rows::Medium(rows) => self.copy(rows, boards, &mut text),
            Rows::Long(rows) => self.copy(rows, boards, &mut text),
        }
        text.truncate(count * self.board_bytes);
        Batch { text, boards: count }
    }

    #[inline(never)]
    fn copy<const BYTES: usize>(&self, rows: &[Row<BYTES>], boards: &[u8], text: &mut [u8]) {
        for (index, board) in boards.chunks_exact(self.n).enumerate() {
            let room = &mut text[index * self.board_bytes..][..BOARD_ROOM + BYTES];
            let mut end = 0;
            for (row, &column) in rows.iter().zip(board) {
                let column = usize::from(column) % MAX_SEARCH_SIZE;
                room[end % BOARD_ROOM..][..BYTES].copy_from_slice(&row.texts[column]);
                end += row.lengths[column];
            }
            assert!(end == self.board_bytes, "{board:?} is no solution");
        }
    }
}

fn padded<const BYTES: usize>(squares: &[Vec<Vec<u8>>]) -> Vec<Row<BYTES>> {
    let pad = |own: &Vec<Vec<u8>>| {
        let mut row = Row { texts: [[0; BYTES]; _], lengths: [0; _] };
        for (column, text) in own.iter().enumerate() {
            row.texts[column][..text.len()].copy_from_slice(text);
            row.lengths[column] = text.len();
        }
        row
    };
    squares.iter().map(pad).collect()
}

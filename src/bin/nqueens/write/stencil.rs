//! Text for many solutions of one small board, as fast as the library finds them.
//!
//! Each square's text is made once, with the punctuation before it. A board is then a fixed-size
//! copy for each row, whose spare bytes the next copy covers.

use nqueens::{MAX_SEARCH_SIZE, Square};

use super::numbers::Numbers;
use super::{Format, text};

/// The longest text of a square, a row of JSON with what opens a board, rounded up.
const MOST_BYTES: usize = 48;

/// A power of two that no board's text reaches. Offsets modulo this need no bounds check.
const BOARD_ROOM: usize = 2048;

/// Solutions as text, each as it is written after another. Its memory serves again and again.
#[derive(Default)]
pub struct Batch {
    /// It may run on past the last board.
    text: Vec<u8>,
    boards: usize,
    board_bytes: usize,
}

impl Batch {
    pub fn boards(&self) -> usize {
        self.boards
    }

    /// The text of the first boards.
    pub(super) fn text_of(&self, boards: usize) -> &[u8] {
        &self.text[..boards * self.board_bytes]
    }
}

/// The text of each square of one row, padded to `BYTES`.
struct Row<const BYTES: usize> {
    texts: [[u8; BYTES]; MAX_SEARCH_SIZE],
    lengths: [usize; MAX_SEARCH_SIZE],
}

enum Method {
    /// The columns are the output as they are.
    Bytes,
    Numbers(Numbers),
    Short(Vec<Row<16>>),
    Long(Vec<Row<MOST_BYTES>>),
}

pub struct Stencil {
    n: usize,
    method: Method,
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
        let method = match (format, squares.iter().flatten().map(Vec::len).fold(0, usize::max)) {
            (Format::Bytes, _) => Method::Bytes,
            (Format::Columns | Format::Columns1, _) => Method::Numbers(Numbers::new(format, n)),
            (_, ..=16) => Method::Short(padded(&squares)),
            _ => Method::Long(padded(&squares)),
        };
        Self { n, method, board_bytes: (0..n).map(|line| squares[line][line].len()).sum() }
    }

    /// The most boards whose text fits in this many bytes, but at least one.
    pub fn boards_in(&self, bytes: usize) -> usize {
        (bytes / self.board_bytes).max(1)
    }

    /// Makes a batch of the first solutions in `columns`, which it may exchange for other bytes.
    pub fn apply(&self, columns: &mut Vec<u8>, boards: usize, batch: &mut Batch) {
        (batch.boards, batch.board_bytes) = (boards, self.board_bytes);
        let (solutions, text) = (&columns[..boards * self.n], &mut batch.text);
        let room = boards * self.board_bytes + BOARD_ROOM + MOST_BYTES;
        match &self.method {
            Method::Bytes => std::mem::swap(columns, text),
            Method::Numbers(numbers) => {
                numbers.write(solutions, boards, self.board_bytes, at_least(room, text));
            }
            Method::Short(rows) => self.copy(rows, solutions, at_least(room, text)),
            Method::Long(rows) => self.copy(rows, solutions, at_least(room, text)),
        }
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

/// Lengthens the text to this many bytes, if it is shorter.
fn at_least(bytes: usize, text: &mut Vec<u8>) -> &mut [u8] {
    text.reserve_exact(bytes.saturating_sub(text.len()));
    text.resize(bytes.max(text.len()), 0);
    text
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

//! Text for many solutions of one small board, as fast as the library finds them.
//!
//! Each square's text is made once, with its punctuation, and padded to a fixed size. Writing a
//! board is then one copy for each row, which overwrites the padding of the copy before.

use nqueens::{MAX_SEARCH_SIZE, Square};

use super::numbers::Numbers;
use super::{Format, text};

/// The text of a batch stays in the nearer caches, and below the size that `malloc` maps afresh.
const BATCH_BYTES: usize = 100 << 10;

/// The longest text of a square, rounded up: the first row of a board in JSON.
const MOST_BYTES: usize = 48;

/// A power of two that no board's text reaches. Offsets modulo this need no bounds check.
const BOARD_ROOM: usize = 2048;

/// The text of some solutions, each with the punctuation that parts it from the one before.
#[derive(Clone, Default)]
pub struct Batch {
    /// It may run on past the last board.
    pub(super) text: Vec<u8>,
    pub(super) boards: usize,
    pub(super) board_bytes: usize,
}

/// The text of each square of one row, padded to `BYTES`, and its true length.
#[derive(Clone)]
struct RowTexts<const BYTES: usize> {
    texts: [[u8; BYTES]; MAX_SEARCH_SIZE],
    lengths: [usize; MAX_SEARCH_SIZE],
}

enum Method {
    /// The columns are the output as they are.
    Bytes,
    Numbers(Numbers),
    Short(Vec<RowTexts<16>>),
    Long(Vec<RowTexts<MOST_BYTES>>),
}

/// Turns the solutions of one size into text of one format.
pub struct Stencil {
    n: usize,
    method: Method,
    /// Every solution has each row and each column once, and so the same length.
    board_bytes: usize,
    /// The most boards in a batch.
    pub batch_boards: usize,
}

impl Stencil {
    /// A stencil for n up to [`MAX_SEARCH_SIZE`]. No batch has more boards than `limit`.
    pub fn new(format: Format, n: usize, limit: u64) -> Self {
        let text::Punctuation { parting, before, between, after, .. } = format.punctuation();
        let square = |row: usize, column: usize| {
            let mut own = if row == 0 { [parting, before].concat() } else { between.to_vec() };
            text::row(format, n as u32, &[Square::new(row as u32, column as u32)], &mut own);
            own.extend_from_slice(if row + 1 == n { after } else { b"" });
            own
        };
        let squares: Vec<_> = (0..n * n).map(|index| square(index / n, index % n)).collect();
        let method = match format {
            Format::Bytes | Format::Svg => Method::Bytes,
            Format::Columns | Format::Columns1 => Method::Numbers(Numbers::new(format, n)),
            _ if squares.iter().all(|text| text.len() <= 16) => Method::Short(padded(&squares, n)),
            _ => Method::Long(padded(&squares, n)),
        };
        let board_bytes: usize = (0..n).map(|line| square(line, line).len()).sum();
        let batch_boards = limit.min((BATCH_BYTES / board_bytes) as u64) as usize;
        Self { n, method, board_bytes, batch_boards }
    }

    /// Makes a batch of the first solutions in `columns`, whose contents are lost.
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
    fn copy<const BYTES: usize>(&self, rows: &[RowTexts<BYTES>], boards: &[u8], text: &mut [u8]) {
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

fn padded<const BYTES: usize>(squares: &[Vec<u8>], n: usize) -> Vec<RowTexts<BYTES>> {
    let mut rows = vec![RowTexts { texts: [[0; BYTES]; _], lengths: [0; _] }; n];
    for (index, text) in squares.iter().enumerate() {
        rows[index / n].texts[index % n][..text.len()].copy_from_slice(text);
        rows[index / n].lengths[index % n] = text.len();
    }
    rows
}

//! Lines in which a queen's text depends on its square: algebraic names, and FEN.
//!
//! Each square's text is made once, with the punctuation after it, and padded to a fixed size.
//! Writing a board is then one copy for each row, which overwrites the padding of the copy before.

use nqueens::{MAX_SEARCH_SIZE, Square};

use super::batch::SPARE_BYTES;
use super::{Format, text};

/// It holds the longest text, which is that of a FEN's last row.
const PADDED_BYTES: usize = 16;

/// A power of two that no line reaches. Offsets modulo this need no bounds check.
const LINE_ROOM: usize = SPARE_BYTES / 2;

/// The text of each square of one row, and its true length.
#[derive(Clone)]
struct Row {
    texts: [[u8; PADDED_BYTES]; MAX_SEARCH_SIZE],
    lengths: [usize; MAX_SEARCH_SIZE],
}

pub struct Squares(Vec<Row>);

impl Squares {
    pub fn new(format: Format, n: usize) -> Self {
        let mut rows = vec![Row { texts: [[0; _]; _], lengths: [0; _] }; n];
        let (layout, mut own) = (format.layout(), Vec::new());
        for (row, column) in (0..n).flat_map(|row| (0..n).map(move |column| (row, column))) {
            own.clear();
            text::row(format, n as u32, &[Square::new(row as u32, column as u32)], &mut own);
            own.extend(if row + 1 == n { layout.after } else { layout.between }.bytes());
            rows[row].texts[column][..own.len()].copy_from_slice(&own);
            rows[row].lengths[column] = own.len();
        }
        Self(rows)
    }

    /// Writes solutions whose lines have `line_bytes` each. `text` needs [`SPARE_BYTES`] more.
    #[inline(never)]
    pub fn write(&self, solutions: &[u8], line_bytes: usize, text: &mut [u8]) {
        for (index, board) in solutions.chunks_exact(self.0.len()).enumerate() {
            let room = &mut text[index * line_bytes..][..LINE_ROOM + PADDED_BYTES];
            let mut end = 0;
            for (row, &column) in self.0.iter().zip(board) {
                let column = usize::from(column) % MAX_SEARCH_SIZE;
                room[end % LINE_ROOM..][..PADDED_BYTES].copy_from_slice(&row.texts[column]);
                end += row.lengths[column];
            }
            assert!(end == line_bytes, "{board:?} is no solution");
        }
    }
}

//! Text for many solutions of one small board, as fast as the library finds them.

use nqueens::{Error, Kernel, Layout, Square};

use super::numbers::Numbers;
use super::squares::Squares;
use super::{Format, text};

/// The text of a batch stays in the nearer caches, and below the size that `malloc` maps afresh.
const BATCH_BYTES: usize = 100 << 10;

/// [`Numbers`] and [`Squares`] copy padded words, so they write up to this far past their text.
pub(super) const SPARE_BYTES: usize = 512;

/// The text of some solutions.
#[derive(Clone, Default)]
pub struct Batch {
    /// A parting comes before each board, so that one write prints the batch. The text may run on
    /// past the last board.
    pub(super) text: Vec<u8>,
    pub(super) boards: usize,
    /// From the start of one board to the start of the next.
    pub(super) board_bytes: usize,
}

enum Method {
    /// The columns are the output as they are.
    Bytes,
    /// The library writes rows of `Q` and `.`.
    Rows(Layout<'static>, Kernel),
    Numbers(Numbers),
    Squares(Squares),
}

/// Turns the solutions of one size into batches of one format.
pub struct Typesetter {
    n: usize,
    method: Method,
    parting: &'static str,
    /// Every solution has each row and each column once, and so the same length.
    board_bytes: usize,
    /// The most boards in a batch.
    pub batch_boards: usize,
}

impl Typesetter {
    /// A typesetter for up to 32 rows. No batch has more boards than `limit`.
    pub fn new(format: Format, n: usize, kernel: Kernel, limit: u64) -> Self {
        let layout = format.layout();
        let method = match format {
            Format::Bytes | Format::Svg => Method::Bytes,
            Format::Grid | Format::Json => Method::Rows(layout, kernel),
            Format::Columns | Format::Columns1 => Method::Numbers(Numbers::new(format, n)),
            Format::Algebraic | Format::Fen => Method::Squares(Squares::new(format, n)),
        };
        let Layout { before, between, after, parting } = layout;
        let mut board = [before, &between.repeat(n - 1), after, parting].concat().into_bytes();
        (0..n as u32)
            .for_each(|at| text::row(format, n as u32, &[Square::new(at, at)], &mut board));
        let batch_boards = limit.min((BATCH_BYTES / board.len()) as u64) as usize;
        Self { n, method, parting, board_bytes: board.len(), batch_boards }
    }

    /// Makes a batch of the first solutions in `columns`, whose contents are lost.
    pub fn set(
        &self,
        columns: &mut Vec<u8>,
        boards: usize,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        (batch.boards, batch.board_bytes) = (boards, self.board_bytes);
        let (solutions, text) = (&columns[..boards * self.n], &mut batch.text);
        let size = boards * self.board_bytes;
        match &self.method {
            Method::Bytes => std::mem::swap(columns, text),
            Method::Rows(layout, kernel) => {
                layout.render(solutions, self.n, *kernel, self.room(size, text))?;
            }
            Method::Numbers(numbers) => {
                numbers.write(solutions, boards, self.board_bytes, self.room(size, text));
            }
            Method::Squares(squares) => {
                squares.write(solutions, self.board_bytes, self.room(size, text));
            }
        }
        Ok(())
    }

    /// Starts the text with a parting, and returns room for at least `size` bytes after it.
    fn room<'t>(&self, size: usize, text: &'t mut Vec<u8>) -> &'t mut [u8] {
        let bytes = self.parting.len() + size + SPARE_BYTES;
        text.reserve_exact(bytes.saturating_sub(text.len()));
        text.resize(bytes.max(text.len()), 0);
        let (parting, room) = text.split_at_mut(self.parting.len());
        parting.copy_from_slice(self.parting.as_bytes());
        room
    }
}

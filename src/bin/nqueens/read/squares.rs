//! Lists of the queens' squares in algebraic notation.

use super::{Error, Options, Result, excerpt};
use crate::notation::Algebraic;
use crate::position::{MAX_LISTED, Position};

/// The squares so far. Their rows are unknown until the size is.
#[derive(Default)]
pub struct Squares {
    squares: Vec<Algebraic>,
    /// The smallest board that holds them.
    extent: u32,
}

impl Squares {
    #[inline]
    pub fn push(&mut self, word: &str, line: u64, options: &Options) -> Result<()> {
        let error = |cause| Error::at(line, cause);
        let square = Algebraic::parse(word)
            .filter(|square| square.rank > 0)
            .ok_or_else(|| error(format!("{} is not a square such as d5", excerpt(word))))?;
        if square.on(options.size.unwrap_or(options.limit.max)).is_none() {
            return Err(error(match options.size {
                Some(n) => square.off_board(n),
                None => options.limit.refusal(format_args!("one with a square {square}")),
            }));
        }
        self.extent = self.extent.max(square.rank).max(square.file + 1);
        self.squares.push(square);
        if self.squares.len() > self.extent as usize + MAX_LISTED {
            return Err(error(format!("at most {MAX_LISTED} queens may share a row")));
        }
        Ok(())
    }

    /// The board of a list that began on `line`.
    pub fn finish(self, line: u64, options: &Options) -> Result<Position> {
        let error = |cause| Error::at(line, cause);
        // Only a finished board shows its size: it reaches as far as it has queens.
        let finished = (self.squares.len() == self.extent as usize).then_some(self.extent);
        let n = options.size.or(finished).ok_or_else(|| {
            error("these squares do not tell the size of the board; give it with --size".into())
        })?;
        let mut position = Position::new(n);
        for square in self.squares.iter().filter_map(|square| square.on(n)) {
            position.place(square).map_err(error)?;
        }
        Ok(position)
    }
}

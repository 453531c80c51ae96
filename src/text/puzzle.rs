//! A puzzle's grid, written and read.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::parse::{count_rows, next_row};
use super::{EMPTY, QUEEN};
use crate::{Error, Puzzle, Square};

/// A puzzle's symbols. The index has 1 for a queen, and 2 for a blocked square.
const PUZZLE_SYMBOLS: [u8; 4] = [EMPTY, QUEEN, b'#', b'!'];

/// The grid, with a line feed after each row: `Q` for a queen, `#` for a blocked square and `.` for
/// an empty one. A queen on a blocked square is `!`.
impl<const N: usize> fmt::Display for Puzzle<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (queens, blocked) in self.queens().iter().zip(self.blocked()) {
            for column in 0..self.n() {
                let index = (queens >> column & 1) + 2 * (blocked >> column & 1);
                f.write_char(PUZZLE_SYMBOLS[index as usize].into())?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

/// Reads a grid as [`Display`](fmt::Display) writes it. Any ASCII white space may separate the
/// rows, as in `".Q.. .... #... ...."`, but none may come between squares.
impl<const N: usize> FromStr for Puzzle<N> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (n, mut text) = count_rows(text.as_bytes());
        let mut puzzle = Self::new(n)?;
        for row in 0..n {
            let line = next_row(&mut text);
            if line.len() != n {
                return Err(Error::Grid { row });
            }
            for (column, byte) in line.iter().enumerate() {
                let index = PUZZLE_SYMBOLS.iter().position(|symbol| symbol == byte);
                let index = index.ok_or(Error::Grid { row })?;
                let square = Square::new(row as u32, column as u32);
                if index & 1 != 0 {
                    puzzle.place(square)?;
                }
                if index & 2 != 0 {
                    puzzle.block(square)?;
                }
            }
        }
        Ok(puzzle)
    }
}

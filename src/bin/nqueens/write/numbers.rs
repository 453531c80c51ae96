//! Lines of column numbers, two numbers at a time.
//!
//! The text of a number does not depend on its row. So a batch is written as one long list with a
//! space after each number, and then the last space of each board becomes a line end.

use nqueens::Square;

use super::{Format, text};

/// The columns that are written at a time. A byte can count their text.
const RUN: usize = 64;

/// Any offset in a run's text, and a word after it.
const ROOM: usize = 256 + 8;

/// The text of two columns, padded to a word, and its length.
type Pair = [u8; 9];

/// An entry for any two bytes, so that finding one takes no check. Few are ever touched.
pub struct Numbers(Box<[Pair; 1 << 16]>);

impl Numbers {
    pub fn new(format: Format, n: usize) -> Self {
        let (mut pairs, mut text) = (vec![[0; 9]; 1 << 16], Vec::new());
        for columns in (0..n as u8).flat_map(|first| (0..n as u8).map(move |next| [first, next])) {
            text.clear();
            for column in columns {
                text::row(format, n as u32, Square::new(0, column.into()), &mut text);
                text.push(b' ');
            }
            let [word @ .., length] = &mut pairs[usize::from(u16::from_le_bytes(columns))];
            word[..text.len()].copy_from_slice(&text);
            *length = text.len() as u8;
        }
        Self(pairs.try_into().expect("it has that length"))
    }

    /// Writes solutions whose lines have `line_bytes` each. `text` needs [`ROOM`] to spare.
    #[inline(never)]
    pub fn write(&self, solutions: &[u8], boards: usize, line_bytes: usize, text: &mut [u8]) {
        let (runs, rest) = solutions.as_chunks();
        let mut end = 0;
        for run in runs {
            end += self.write_run(run, &mut text[end..]);
        }
        let mut last = [0; RUN];
        last[..rest.len()].copy_from_slice(rest);
        end += self.write_run(&last, &mut text[end..]);
        // Each column that fills up the last run is a digit and a space.
        assert!(end == boards * line_bytes + 2 * (RUN - rest.len()), "a board is no solution");
        for board in 0..boards {
            text[(board + 1) * line_bytes - 1] = b'\n';
        }
    }

    /// Returns the length of the text, and spoils some bytes after it.
    #[inline(always)]
    fn write_run(&self, columns: &[u8; RUN], text: &mut [u8]) -> usize {
        let (room, mut end) = (&mut text[..ROOM], 0u8);
        for &pair in columns.as_chunks().0 {
            let [word @ .., length] = &self.0[usize::from(u16::from_le_bytes(pair))];
            room[end.into()..][..8].copy_from_slice(word);
            end += length;
        }
        end.into()
    }
}

//! Lines of column numbers, two numbers at a time.
//!
//! The text of a number does not depend on its row. So a batch is written as one long list with a
//! space after each number, and then the last space of each board becomes a line end.

use nqueens::Square;

use super::{Format, text};

/// The text of two columns, padded to eight bytes, and then its length.
type Pair = [u8; 9];

/// An entry for any two bytes, so that a look-up needs no bounds check. Few are ever used.
pub struct Numbers(Box<[Pair; 1 << 16]>);

impl Numbers {
    pub fn new(format: Format, n: usize) -> Self {
        let (mut pairs, mut text) = (vec![[0; 9]; 1 << 16], Vec::new());
        for columns in (0..n as u8).flat_map(|first| (0..n as u8).map(move |next| [first, next])) {
            text.clear();
            for column in columns {
                text::row(format, n as u32, &[Square::new(0, column.into())], &mut text);
                text.push(b' ');
            }
            let [word @ .., length] = &mut pairs[usize::from(u16::from_le_bytes(columns))];
            word[..text.len()].copy_from_slice(&text);
            *length = text.len() as u8;
        }
        Self(pairs.try_into().expect("it has that length"))
    }

    /// Writes solutions whose lines have `line_bytes` each. `text` needs eight bytes to spare.
    #[inline(never)]
    pub fn write(&self, solutions: &[u8], boards: usize, line_bytes: usize, text: &mut [u8]) {
        let mut end = 0;
        let mut write = |&pair: &[u8; 2]| {
            let [word @ .., length] = &self.0[usize::from(u16::from_le_bytes(pair))];
            text[end..end + 8].copy_from_slice(word);
            end += usize::from(*length);
        };
        let (pairs, odd) = solutions.as_chunks();
        pairs.iter().for_each(&mut write);
        // A last column that has no partner is paired with 0, which adds a digit and a space.
        odd.iter().for_each(|&column| write(&[column, 0]));
        assert!(end == boards * line_bytes + 2 * odd.len(), "a board is no solution");
        for board in 0..boards {
            text[(board + 1) * line_bytes - 1] = b'\n';
        }
    }
}

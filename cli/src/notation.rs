//! Algebraic names of squares: a1 is the bottom left, and the files after z are aa, ab and so on.

use std::fmt;

use nqueens::{Clash, Square};

/// A square as chess players name it. Only the board's size tells its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Algebraic {
    /// The column, from 0.
    pub file: u32,
    /// The row, from 1 at the bottom.
    pub rank: u32,
}

impl Algebraic {
    /// The name of a square on a board of n rows.
    pub fn of(square: Square, n: u32) -> Self {
        Self { file: square.column, rank: n - square.row }
    }

    /// Reads `d5`, `D5` or, with the piece in front, `Qd5`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = match text.as_bytes() {
            [b'Q', b'a'..=b'z', ..] => &text[1..],
            _ => text.trim_start_matches(['♛', '♕']),
        };
        let (letters, digits) = text.split_at(text.bytes().position(|byte| byte.is_ascii_digit())?);
        Some(Self { file: parse_file(letters)?, rank: digits.parse().ok()? })
    }

    /// The square on a board of n rows, unless it lies outside.
    pub fn on(self, n: u32) -> Option<Square> {
        let inside = self.file < n && (1..=n).contains(&self.rank);
        inside.then(|| Square::new(n - self.rank, self.file))
    }

    /// Appends the name.
    pub fn write(self, text: &mut Vec<u8>) {
        write_file(self.file, text);
        text.extend_from_slice(itoa::Buffer::new().format(self.rank).as_bytes());
    }
}

impl fmt::Display for Algebraic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

/// The column that these letters name, in either case.
pub fn parse_file(letters: &str) -> Option<u32> {
    let push = |file: u32, letter: u8| {
        let value = letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a' + 1)?;
        file.checked_mul(26)?.checked_add(value.into())
    };
    letters.bytes().try_fold(0, push)?.checked_sub(1)
}

/// Appends the letters of a column.
pub fn write_file(column: u32, text: &mut Vec<u8>) {
    if column >= 26 {
        write_file(column / 26 - 1, text);
    }
    text.push(b'a' + (column % 26) as u8);
}

/// A square for a message, in both notations.
pub fn describe(square: Square, n: u32) -> String {
    format!("{} ({square})", Algebraic::of(square, n))
}

/// A clash for a message.
pub fn describe_clash(Clash { first, second }: Clash, n: u32) -> String {
    let line = match (first.row == second.row, first.column == second.column) {
        (true, _) => "row",
        (_, true) => "column",
        _ => "diagonal",
    };
    format!("the queens on {} and {} share a {line}", describe(first, n), describe(second, n))
}

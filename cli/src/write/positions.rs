//! Positions as they are, with open rows and blocked squares, in a form that reads back.

use nqueens::Square;

use super::svg::Marks;
use super::{Format, Printer, text};
use crate::failure::Failure;
use crate::notation::describe;
use crate::position::Position;

impl Printer {
    /// Adds a position as it is, or refuses one that the format would change.
    pub fn as_it_is(&mut self, position: &Position) -> Result<(), Failure> {
        let (format, n) = (self.format, position.n());
        let mut queens: Vec<Square> = position.queens().collect();
        queens.sort();
        if let Some(obstacle) = obstacle(format, position, &queens) {
            return Err(self.refusal(&obstacle));
        }
        let write = |queens, text: &mut _| text::row(format, n, queens, text);
        match format {
            Format::Svg => self.picture(position, Marks::None),
            Format::Grid | Format::Json => self.with_hints(position, &[]),
            Format::Algebraic => {
                // A reader can tell the size only from a queen in each row, and it keeps to a size
                // once that is stated.
                let is_partial = by_row(n, &queens).any(|own| own.len() != 1);
                if is_partial || self.assumed_size.is_some_and(|size| size != n) {
                    self.assumed_size = Some(n);
                    self.text.extend(format!("n = {n}\n").bytes());
                }
                self.rows(n, queens.chunks(1), write)
            }
            _ => self.rows(n, by_row(n, &queens), write),
        }
    }

    /// Adds a grid, JSON or picture of a position. `hints` are marked, and are in reading order.
    pub fn with_hints(&mut self, position: &Position, hints: &[Square]) -> Result<(), Failure> {
        if self.format == Format::Svg {
            return self.picture(position, Marks::Hints(hints));
        }
        let symbol = |square| match square {
            _ if position.has_queen(square) => b'Q',
            _ if position.blocked().contains(&square) => b'#',
            _ if hints.binary_search(&square).is_ok() => b'+',
            _ => b'.',
        };
        let n = position.n();
        self.rows(n, 0..n, |row, text| {
            text.extend((0..n).map(|column| symbol(Square::new(row, column))));
        })
    }
}

/// What the format cannot hold of a position, whose queens are given in reading order.
fn obstacle(format: Format, position: &Position, queens: &[Square]) -> Option<String> {
    let mut blocked = position.blocked().iter();
    let name = |&square: &Square| describe(square, position.n());
    match format {
        Format::Svg => None,
        Format::Grid | Format::Json => blocked.find(|&&own| position.has_queen(own)).map(|own| {
            format!(
                "the queen on {} stands on a blocked square, which only svg can show",
                name(own)
            )
        }),
        _ if blocked.len() > 0 => {
            Some("it has blocked squares, which only grid, json and svg can hold".into())
        }
        Format::Algebraic if queens.is_empty() => {
            Some("it has no queen, so algebraic has no square to name; use grid or fen".into())
        }
        Format::Algebraic | Format::Fen => None,
        Format::Bytes => {
            let row = by_row(position.n(), queens).position(|own| own.len() != 1)?;
            Some(format!("bytes holds only finished boards, and row {row} does not have one queen"))
        }
        Format::Columns | Format::Columns1 => {
            let pair = queens.windows(2).find(|pair| pair[0].row == pair[1].row)?;
            let (first, second) = (name(&pair[0]), name(&pair[1]));
            Some(format!(
                "a list of columns cannot hold both {first} and {second}; use grid or fen"
            ))
        }
    }
}

/// The queens of each row in turn.
fn by_row(n: u32, mut queens: &[Square]) -> impl Iterator<Item = &[Square]> {
    (0..n).map(move |row| {
        let own;
        (own, queens) = queens.split_at(queens.iter().take_while(|own| own.row == row).count());
        own
    })
}

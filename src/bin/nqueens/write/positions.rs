//! Positions as they are, with open rows and blocked squares, in a form that reads back.

use std::io::{self, Write};

use nqueens::Square;

use super::svg::Marks;
use super::{Format, Printer, text};
use crate::failure::Failure;
use crate::notation::{Algebraic, describe};
use crate::position::Position;

impl Printer {
    /// A printer for positions of any sizes within the format's [limit](Format::limit).
    pub fn of_positions(format: Format) -> Self {
        // Its own position only remembers the size that it last stated, if any.
        Self::new(format, &Position::new(0))
    }

    /// Adds a position as it is, or refuses one that the format would change.
    pub fn as_it_is(&mut self, position: &Position) -> Result<(), Failure> {
        let mut queens: Vec<Square> = position.queens().collect();
        queens.sort();
        if let Some(obstacle) = obstacle(self.format, position, &queens) {
            return Err(self.refusal(&obstacle));
        }
        self.admit_size(position.n())?;
        if self.format == Format::Svg {
            self.sheet.add(position, Marks::None)?;
        } else {
            self.position_text(position, &queens).map_err(Failure::Output)?;
        }
        self.boards += 1;
        Ok(())
    }

    /// Passes on how the work ended. What came before a failure is closed well; if nothing did,
    /// nothing is written.
    pub fn finish_after(self, outcome: Result<(), Failure>) -> Result<(), Failure> {
        if self.boards == 0 && outcome.is_err() { outcome } else { self.finish().and(outcome) }
    }

    fn position_text(&mut self, position: &Position, queens: &[Square]) -> io::Result<()> {
        self.start_board()?;
        let (n, output) = (position.n(), &mut self.output);
        match self.format {
            Format::Columns => columns(n, queens, 0, "-1", output),
            // A reader takes -1 as a sign that the list counts from 0.
            Format::Columns1 => columns(n, queens, 1, "_", output),
            Format::Algebraic => {
                // Only a queen in each row tells a reader the size, and a stated size stays in force.
                let is_partial = by_row(n, queens).any(|(_, own)| own.len() != 1);
                if is_partial || ![0, n].contains(&self.position.n()) {
                    self.position = Position::new(n);
                    writeln!(output, "n = {n}")?;
                }
                squares(n, queens, output)
            }
            Format::Bytes => {
                queens.iter().try_for_each(|own| output.write_all(&[own.column as u8]))
            }
            Format::Fen => fen(n, queens, output),
            Format::Json => write!(output, "{}", serde_json::json!(grid(position, |_| false))),
            _ => writeln!(output, "{}", grid(position, |_| false).join("\n")),
        }
    }
}

/// The rows of a grid, with `+` on the empty squares that `is_hint` accepts.
pub fn grid(position: &Position, is_hint: impl Fn(Square) -> bool) -> Vec<String> {
    let symbol = |square| match square {
        _ if position.has_queen(square) => 'Q',
        _ if position.blocked().contains(&square) => '#',
        _ if is_hint(square) => '+',
        _ => '.',
    };
    let lines = || 0..position.n();
    lines().map(|row| lines().map(|column| symbol(Square::new(row, column))).collect()).collect()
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
            let (row, _) = by_row(position.n(), queens).find(|(_, own)| own.len() != 1)?;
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
fn by_row(n: u32, mut queens: &[Square]) -> impl Iterator<Item = (u32, &[Square])> {
    (0..n).map(move |row| {
        let own;
        (own, queens) = queens.split_at(queens.iter().take_while(|own| own.row == row).count());
        (row, own)
    })
}

fn columns(
    n: u32,
    queens: &[Square],
    first: u32,
    open: &str,
    output: &mut impl Write,
) -> io::Result<()> {
    for (row, own) in by_row(n, queens) {
        let end = if row + 1 < n { ' ' } else { '\n' };
        match own.first() {
            Some(queen) => write!(output, "{}{end}", queen.column + first)?,
            None => write!(output, "{open}{end}")?,
        }
    }
    Ok(())
}

fn squares(n: u32, queens: &[Square], output: &mut impl Write) -> io::Result<()> {
    for (index, &queen) in queens.iter().enumerate() {
        let end = if index + 1 < queens.len() { ' ' } else { '\n' };
        write!(output, "{}{end}", Algebraic::of(queen, n))?;
    }
    Ok(())
}

fn fen(n: u32, queens: &[Square], output: &mut impl Write) -> io::Result<()> {
    for (row, own) in by_row(n, queens) {
        let mut next = 0;
        // The edge of the board ends the last gap, as a queen ends the others.
        for column in own.iter().map(|queen| queen.column).chain([n]) {
            if column > next {
                write!(output, "{}", column - next)?;
            }
            if column < n {
                output.write_all(b"Q")?;
            }
            next = column + 1;
        }
        output.write_all(if row + 1 < n { b"/" } else { text::FEN.after })?;
    }
    Ok(())
}

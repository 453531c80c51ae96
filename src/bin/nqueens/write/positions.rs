//! Positions as they are, with open rows and blocked squares, in a form that reads back.

use std::io::{self, BufWriter, Stdout, Write};

use nqueens::Square;

use super::Format;
use super::svg::{Marks, Sheet};
use crate::failure::Failure;
use crate::notation::{Algebraic, describe};
use crate::position::Position;

/// Writes positions of any sizes as they come. It refuses one that the format would change.
pub struct Positions {
    format: Format,
    output: BufWriter<Stdout>,
    sheet: Sheet,
    count: u64,
}

impl Positions {
    /// A writer for positions within the format's [limit](Format::limit).
    pub fn new(format: Format) -> Self {
        Self { format, output: BufWriter::new(io::stdout()), sheet: Sheet::default(), count: 0 }
    }

    /// Adds a position.
    pub fn add(&mut self, position: &Position) -> Result<(), Failure> {
        let mut queens: Vec<Square> = position.queens().collect();
        queens.sort();
        if let Some(obstacle) = obstacle(self.format, position, &queens) {
            return Err(Failure::Input(format!("board {}: {obstacle}", self.count + 1)));
        }
        let (n, is_first, output) = (position.n(), self.count == 0, &mut self.output);
        let rows = || grid(position, |_| false);
        match self.format {
            Format::Grid => {
                writeln!(output, "{}{}", if is_first { "" } else { "\n" }, rows().join("\n"))
            }
            Format::Json => {
                write!(
                    output,
                    "{}{}",
                    if is_first { "[" } else { ",\n " },
                    serde_json::json!(rows())
                )
            }
            Format::Columns => columns(n, &queens, 0, "-1", output),
            // A reader takes -1 as a sign that the list counts from 0.
            Format::Columns1 => columns(n, &queens, 1, "_", output),
            Format::Algebraic => squares(n, &queens, output),
            Format::Fen => fen(n, &queens, output),
            Format::Svg => Ok(self.sheet.add(position, Marks::None)?),
        }
        .map_err(Failure::Output)?;
        self.count += 1;
        Ok(())
    }

    /// Writes out what has gathered.
    pub fn flush(&mut self) -> Result<(), Failure> {
        self.output.flush().map_err(Failure::Output)
    }

    /// Closes the document, and passes on how the work ended. What came before a failure is
    /// well-formed; if nothing did, nothing is written.
    pub fn finish(mut self, outcome: Result<(), Failure>) -> Result<(), Failure> {
        let end = match self.format {
            _ if self.count == 0 && outcome.is_err() => String::new(),
            Format::Json => if self.count == 0 { "[]\n" } else { "]\n" }.into(),
            Format::Svg => std::mem::take(&mut self.sheet).finish(),
            _ => String::new(),
        };
        self.output.write_all(end.as_bytes()).map_err(Failure::Output)?;
        self.flush().and(outcome)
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
    // Only a queen in each row tells a reader the size.
    if by_row(n, queens).any(|(_, own)| own.len() != 1) {
        writeln!(output, "n = {n}")?;
    }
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
        output.write_all(if row + 1 < n { b"/" } else { super::text::FEN.after })?;
    }
    Ok(())
}

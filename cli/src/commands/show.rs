//! `nqueens show`: positions as they are, in another format.

use clap::Args;

use crate::failure::{Failure, note};
use crate::position::{Limit, Position};
use crate::source::{BoardArgs, Meant};
use crate::write::{Format, FormatArgs, Printer};

const LIMIT: Limit = Limit { job: "show", ..Limit::HELD };

const EXAMPLES: &str = "\
Examples:
  nqueens show 8 --queen d5 --block e8
  nqueens show board.txt --format fen
  nqueens show puzzles.txt --format svg > sheet.svg";

/// Convert or draw each board as it is, without solving it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ShowArgs {
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(arguments: &ShowArgs) -> Result<(), Failure> {
    let format = arguments.output.format;
    let mut printer = Printer::new(format);
    let add = |number, answer| match answer {
        Ok(position) => printer.as_it_is(&position),
        Err(found) => hold_place(number, found, format, &mut printer),
    };
    let outcome = arguments.board.load_answers(format.limit(LIMIT), Meant::Puzzles, add);
    printer.finish_after(outcome)
}

/// Writes `no solution` or `null` for a missing board. A format that has no such mark gets a note.
fn hold_place(
    number: u64,
    found: String,
    format: Format,
    printer: &mut Printer,
) -> Result<(), Failure> {
    if matches!(format, Format::Svg | Format::Bytes) {
        note(format_args!("board {number} is missing: {found}"));
        return Ok(());
    }
    printer.no_board(&Position::new(1))
}

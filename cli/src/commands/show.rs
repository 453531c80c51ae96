//! `nqueens show`: positions as they are, in another format.

use clap::Args;

use crate::failure::Failure;
use crate::position::Limit;
use crate::source::{BoardArgs, Meant};
use crate::write::{FormatArgs, Printer};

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
    let add = |_, position| printer.as_it_is(&position);
    let outcome = arguments.board.load_each(format.limit(LIMIT), Meant::Puzzles, add);
    printer.finish_after(outcome)
}

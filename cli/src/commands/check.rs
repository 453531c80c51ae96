//! `nqueens check`: whether each board is a solution, and if not, what is at fault.

use std::io::ErrorKind;

use clap::{Args, ValueEnum};

use crate::failure::{Failure, note};
use crate::faults::faults;
use crate::position::{Limit, Position};
use crate::source::{BoardArgs, Meant};
use crate::write::svg::{Marks, Sheet};
use crate::write::{DRAWN, print};

const LIMIT: Limit = Limit { job: "check", ..Limit::HELD };
const PICTURE: Limit = Limit { job: "check --format svg", ..DRAWN };

/// The most faults and open rows that are named for one board. The rest are counted.
const MAX_NAMED: usize = 10;

const EXAMPLES: &str = "\
Examples:
  nqueens check board.txt
  echo 1 3 0 2 | nqueens check -
  nqueens solve 8 | nqueens check -
  nqueens check board.txt --format svg > faults.svg";

/// Tell whether each board is a solution, and if not, which squares are at fault
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckArgs {
    /// How to report
    #[arg(long, value_enum, ignore_case = true, default_value_t = Report::Text)]
    format: Report,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Report {
    /// The faults of each board that has any, or one line if none has
    Text,
    /// A picture of each board, with its clashes marked
    Svg,
}

pub fn run(arguments: &CheckArgs) -> Result<(), Failure> {
    let (mut boards, mut failed) = (0_u64, 0_u64);
    let mut sheet = Sheet::default();
    let limit = if arguments.format == Report::Svg { PICTURE } else { LIMIT };
    let read = arguments.board.load_answers(limit, Meant::Solutions, |number, answer| {
        boards = number;
        let position = match answer {
            Ok(position) => position,
            Err(found) => {
                failed += 1;
                let complaint = format!("board {number} is missing: {found}");
                return match arguments.format {
                    Report::Text => print(complaint + "\n"),
                    Report::Svg => {
                        note(complaint);
                        Ok(())
                    }
                };
            }
        };
        let complaints = complaints(&position);
        failed += u64::from(!complaints.is_empty());
        if arguments.format == Report::Svg {
            sheet.add(&position, Marks::Faults)
        } else if complaints.is_empty() {
            Ok(())
        } else {
            print(format!("board {boards} is not a solution:\n  {}\n", complaints.join("\n  ")))
        }
    });
    let outcome = match (arguments.format, read) {
        (Report::Text, Ok(())) => print(summary(boards, failed)),
        (Report::Svg, read @ (Ok(()) | Err(Failure::GaveUp(_)))) => print(sheet.finish()).and(read),
        (_, error) => error,
    };
    match outcome {
        // A reader that has seen enough must not turn a failed check into a success.
        Err(Failure::Output(error)) if failed > 0 && error.kind() == ErrorKind::BrokenPipe => {
            Err(Failure::CheckFailed)
        }
        Ok(()) if failed > 0 => Err(Failure::CheckFailed),
        outcome => outcome,
    }
}

/// The reader gives at least one board, even if that is a missing one.
fn summary(boards: u64, failed: u64) -> String {
    match (boards, failed) {
        (1, 0) => "the board is a solution\n".into(),
        (1, _) => String::new(),
        (_, 0) => format!("all {boards} boards are solutions\n"),
        _ => format!("{failed} of {boards} boards failed\n"),
    }
}

/// What keeps the position from being a solution, a line for each thing.
fn complaints(position: &Position) -> Vec<String> {
    let mut faults = faults(position);
    let mut lines: Vec<_> =
        faults.by_ref().take(MAX_NAMED).map(|fault| fault.describe(position)).collect();
    if let more @ 1.. = faults.count() {
        lines.push(format!("and {more} more"));
    }
    let mut open_rows = position.open_rows();
    let named: Vec<_> = open_rows.by_ref().take(MAX_NAMED).map(|row| row.to_string()).collect();
    match (named.len(), named.join(", "), open_rows.count()) {
        (0, ..) => {}
        (1, row, _) => lines.push(format!("row {row} has no queen")),
        (_, rows, 0) => lines.push(format!("rows {rows} have no queen")),
        (_, rows, more) => lines.push(format!("rows {rows} and {more} more have no queen")),
    }
    lines
}

//! The `nqueens` program: arguments, files and output around the library.
//!
//! A command gets a [`position::Position`] from [`source`], which [`read`]s files, runs the
//! library under a [`deadline`], and hands boards to [`mod@write`]. Whatever goes wrong comes back
//! here as a [`Failure`].

mod commands;
mod deadline;
mod failure;
mod faults;
mod long;
mod notation;
mod position;
mod processor;
mod read;
mod source;
mod threads;
mod write;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  nqueens solve 8                          all 92 boards
  nqueens solve 8 --queen b4 --queen d5    the two ways to finish a position
  nqueens count 18                         how many are there?
  nqueens find 1000000 --format columns    one board of a million queens
  nqueens hint puzzle.txt                  where can the next queen go?
  nqueens check board.txt                  is this a solution?

Exit status:
  0  answered
  1  find or hint proved that there is no solution, or check failed
  2  bad usage or input, or the output could not be written
  3  gave up at a limit";

/// Place n queens on an n×n board so that no two share a row, column or diagonal
#[derive(Parser)]
#[command(name = "nqueens", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => arguments.command.run(),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map_err(Failure::Output),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

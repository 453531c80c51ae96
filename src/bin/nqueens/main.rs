//! The `nqueens` program: arguments, files and output around the library.
//!
//! A command gets a [`position::Position`] from [`source`], which [`read`]s files, runs the
//! library under a [`deadline`], and hands boards to [`output`]. Whatever goes wrong comes back
//! here as a [`Failure`].

mod check;
mod count;
mod deadline;
mod failure;
mod faults;
mod find;
mod hint;
mod notation;
mod output;
mod position;
mod read;
mod solve;
mod source;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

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

#[derive(Subcommand)]
enum Command {
    Solve(solve::SolveArgs),
    Count(count::CountArgs),
    Find(find::FindArgs),
    Hint(hint::HintArgs),
    Check(check::CheckArgs),
    Merge(count::merge::MergeArgs),
}

fn main() -> ExitCode {
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => run(arguments.command),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map_err(Failure::Output),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Count(arguments) => count::run(&arguments),
        Command::Find(arguments) => find::run(&arguments),
        Command::Hint(arguments) => hint::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Merge(arguments) => count::merge::run(&arguments),
    }
}

//! The `nqueens` program: arguments, files and output around the library.
//!
//! A command gets a [`position::Position`] from [`source`], runs the library on it until the
//! [`deadline`], and hands the boards to [`mod@write`]. Every error comes back here as a [`Failure`].

mod attempts;
mod commands;
mod deadline;
mod failure;
mod faults;
mod long;
mod memory;
mod notation;
mod position;
mod processor;
mod read;
mod source;
mod threads;
mod write;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use commands::{check, count, find, grade, hint, merge, puzzle, show, solve};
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
  1  find, hint or puzzle proved that there is no solution, check failed, or there is no grade
  2  bad usage or input, or the output could not be written
  3  gave up at a limit";

/// Place n queens on an n×n board so that no two share a row, column or diagonal
#[derive(Parser)]
#[command(name = "nqueens", version, after_help = EXAMPLES, max_term_width = 100)]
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
    Puzzle(puzzle::PuzzleArgs),
    Grade(grade::GradeArgs),
    Show(show::ShowArgs),
    Merge(merge::MergeArgs),
    /// Print the script that completes commands and options in a shell
    Completions {
        /// The shell that will read it
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Write the man pages, one for the program and one for each command
    Manual {
        /// The folder for them, such as ~/.local/share/man/man1
        folder: PathBuf,
    },
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::Solve(arguments) => solve::run(&arguments),
            Self::Count(arguments) => count::run(&arguments),
            Self::Find(arguments) => find::run(&arguments),
            Self::Hint(arguments) => hint::run(&arguments),
            Self::Check(arguments) => check::run(&arguments),
            Self::Puzzle(arguments) => puzzle::run(&arguments),
            Self::Grade(arguments) => grade::run(&arguments),
            Self::Show(arguments) => show::run(&arguments),
            Self::Merge(arguments) => merge::run(&arguments),
            Self::Completions { shell } => {
                // The generator panics if it cannot write, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "nqueens", &mut script);
                write::print(script)
            }
            Self::Manual { folder } => fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(Arguments::command(), &folder))
                .map_err(|error| Failure::Input(format!("cannot write to {folder:?}: {error}"))),
        }
    }
}

fn main() -> ExitCode {
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => arguments.command.run(),
        Err(usage) if usage.use_stderr() => Err(Failure::Usage(usage)),
        Err(help) => help.print().map_err(Failure::Output),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

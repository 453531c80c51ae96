//! One file for each command: flags in, one job of the library, boards out.

mod check;
mod count;
mod find;
mod hint;
mod merge;
mod puzzle;
mod show;
mod solve;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::SolveArgs),
    Count(count::CountArgs),
    Find(find::FindArgs),
    Hint(hint::HintArgs),
    Check(check::CheckArgs),
    Puzzle(puzzle::PuzzleArgs),
    Show(show::ShowArgs),
    Merge(merge::MergeArgs),
}

impl Command {
    pub fn run(&self) -> Result<(), Failure> {
        match self {
            Self::Solve(arguments) => solve::run(arguments),
            Self::Count(arguments) => count::run(arguments),
            Self::Find(arguments) => find::run(arguments),
            Self::Hint(arguments) => hint::run(arguments),
            Self::Check(arguments) => check::run(arguments),
            Self::Puzzle(arguments) => puzzle::run(arguments),
            Self::Show(arguments) => show::run(arguments),
            Self::Merge(arguments) => merge::run(arguments),
        }
    }
}

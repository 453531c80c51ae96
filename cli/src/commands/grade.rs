//! `nqueens grade`: how hard each puzzle is.

use clap::Args;
use nqueens::complete::{Solver, min_words};
use nqueens::{Error, play};

use crate::deadline::{Deadline, TimeLimitArgs};
use crate::failure::Failure;
use crate::position::{Limit, Position};
use crate::source::{BoardArgs, Meant};
use crate::write::print;

const LIMIT: Limit = Limit { max: play::MAX_SIZE as u32, job: "grade" };

const EXAMPLES: &str = "\
Only a puzzle with one solution has a grade. For any other, the line is `no solution` or
`several solutions`, and the exit status is 1.

Examples:
  nqueens grade puzzles.txt
  nqueens grade 8 --queen a4 --queen h1";

/// Print easy, medium or hard for each puzzle
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct GradeArgs {
    #[command(flatten)]
    time: TimeLimitArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(arguments: &GradeArgs) -> Result<(), Failure> {
    let deadline = arguments.time.start();
    let mut has_ungraded = false;
    let outcome = arguments.board.load_each(LIMIT, Meant::Puzzles, |_, position| {
        deadline.check()?;
        let solutions = solutions_up_to_two(&position, deadline)?;
        has_ungraded |= solutions != 1;
        match solutions {
            0 => print("no solution\n"),
            1 => print(format!("{}\n", position.puzzle()?.grade()?.ok_or(Error::Internal)?)),
            _ => print("several solutions\n"),
        }
    });
    Failure::verdict(outcome, has_ungraded)
}

/// `Puzzle::grade` does not tell no solution from several, and takes no time limit.
fn solutions_up_to_two(position: &Position, deadline: Deadline) -> Result<u32, Failure> {
    let workspace = vec![0; min_words(position.n() as usize)];
    let mut solver = Solver::new(&position.puzzle()?.allowed(), workspace)?;
    let mut solutions = 0;
    while solutions < 2 && deadline.run(&mut solver)?.is_some() {
        solutions += 1;
    }
    Ok(solutions)
}

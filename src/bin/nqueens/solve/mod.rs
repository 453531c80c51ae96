//! `nqueens solve`: every solution, as it is found.

use clap::Args;
use nqueens::{Board, Fundamental, MAX_SEARCH_SIZE, Search, Step};

use crate::deadline::{Deadline, TimeLimitArgs};
use crate::failure::{Failure, note};
use crate::faults::first_fault;
use crate::output::{FormatArgs, Printer};
use crate::position::Limit;
use crate::source::BoardArgs;

const LIMIT: Limit = Limit { max: MAX_SEARCH_SIZE as u32, job: "solve" };

/// The steps between looks at the clock, which is also as long as a found board waits.
const SLICE: u32 = 1 << 17;

const EXAMPLES: &str = "\
Examples:
  nqueens solve 4 --format json
  nqueens solve 8 --fundamental --format svg > twelve.svg
  nqueens solve 8 --queen b4 --queen d5
  nqueens solve puzzle.txt --limit 10 --format columns";

/// Print every solution, in lexicographic order up to 32 rows
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    /// Stop after this many solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Print only the first solution of each symmetry class
    #[arg(long)]
    fundamental: bool,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    time: TimeLimitArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(arguments: &SolveArgs) -> Result<(), Failure> {
    let deadline = arguments.time.start();
    let position = arguments.board.load(LIMIT)?;
    if arguments.fundamental {
        position.require_symmetry().map_err(Failure::Input)?;
    }
    let mut printer = Printer::new(arguments.output.format, &position);
    let limit = arguments.limit.unwrap_or(u64::MAX);
    let outcome = if let Some(fault) = first_fault(&position) {
        note(format_args!("no solution: {fault}"));
        Ok(())
    } else if arguments.fundamental {
        let mut search = Fundamental::<MAX_SEARCH_SIZE>::new(position.n() as usize)?;
        stream(|budget| search.step(budget), limit, deadline, &mut printer)
    } else {
        let mut search = Search::<MAX_SEARCH_SIZE>::masked(&position.puzzle()?.allowed_u32()?)?;
        stream(|budget| search.step(budget), limit, deadline, &mut printer)
    };
    printer.finish().and(outcome)
}

fn stream<const N: usize>(
    mut step: impl FnMut(&mut u32) -> Step<Board<N>>,
    limit: u64,
    deadline: Deadline,
    printer: &mut Printer,
) -> Result<(), Failure> {
    let mut budget = SLICE;
    while printer.boards() < limit {
        match step(&mut budget) {
            Step::Found(board) => printer.solution(board.columns().iter().map(|&c| c.into()))?,
            Step::Paused => {
                printer.flush()?;
                deadline.check()?;
                budget = SLICE;
            }
            Step::Done => break,
        }
    }
    Ok(())
}

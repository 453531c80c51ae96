//! `nqueens solve`: every solution, as it is found.

mod listing;
mod queue;

use std::io::{self, IsTerminal};
use std::sync::Once;
use std::time::{Duration, Instant};

use clap::Args;
use nqueens::complete::{Solver, min_words};
use nqueens::list::Plan;
use nqueens::{Job, Kernel, MAX_BOARD_SIZE, MAX_SEARCH_SIZE, Step};

use crate::deadline::{Deadline, SLICE, TimeLimitArgs};
use crate::failure::{Failure, note};
use crate::faults::first_fault;
use crate::position::{Limit, Position};
use crate::processor::ProcessorArgs;
use crate::source::BoardArgs;
use crate::threads::Team;
use crate::write::batch::Typesetter;
use crate::write::{FormatArgs, Printer};
use listing::Listing;
use queue::Queue;

const PUZZLE: Limit = Limit {
    max: MAX_BOARD_SIZE as u32,
    job: "solve on a puzzle (32 on an empty board; find gives one board of any size)",
};
const EMPTY: Limit = Limit {
    max: MAX_SEARCH_SIZE as u32,
    job: "solve on an empty board (64 on a puzzle; find gives one board of any size)",
};

/// How long a person waits for the first board before being told of quicker ways.
const PATIENCE: Duration = Duration::from_secs(2);

const EXAMPLES: &str = "\
Examples:
  nqueens solve 4 --format json
  nqueens solve 8 --fundamental --format svg > twelve.svg
  nqueens solve 16 --any-order --format bytes > boards.bin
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
    /// Print the same solutions in whatever order is quickest, often many times faster
    #[arg(long)]
    any_order: bool,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    processor: ProcessorArgs,
    #[command(flatten)]
    time: TimeLimitArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(arguments: &SolveArgs) -> Result<(), Failure> {
    let deadline = arguments.time.start();
    let kernel = arguments.processor.kernel()?;
    let position = arguments.board.load(if arguments.board.is_size() { EMPTY } else { PUZZLE })?;
    super::admit(&position, EMPTY, arguments.fundamental).map_err(Failure::Input)?;
    let mut printer = Printer::new(arguments.output.format);
    if let Some(fault) = first_fault(&position) {
        note(format_args!("no solution: {fault}"));
        return printer.finish();
    }
    let outcome = match (arguments.limit.unwrap_or(u64::MAX), position.n() as usize) {
        (0, _) => return printer.finish(),
        (limit, ..=MAX_SEARCH_SIZE) => {
            by_lister(arguments, kernel, &position, limit, deadline, &mut printer)
        }
        (limit, _) => by_solver(&position, limit, deadline, &mut printer),
    };
    // To a person, no output at all looks like a fault. A script has its answer in the empty list.
    if outcome.is_ok() && printer.boards() == 0 && io::stdout().is_terminal() {
        Failure::unsolvable(&position).report();
    }
    printer.finish().and(outcome)
}

fn by_lister(
    arguments: &SolveArgs,
    kernel: Kernel,
    position: &Position,
    limit: u64,
    deadline: Deadline,
    printer: &mut Printer,
) -> Result<(), Failure> {
    let plan = match arguments.fundamental {
        true => Plan::fundamental(position.n() as usize)?,
        false => Plan::masked(&position.puzzle()?.allowed_u32()?)?,
    };
    let plan = if arguments.any_order { plan.in_any_order() } else { plan };
    let may_advise = position.is_puzzle() && !arguments.any_order && io::stderr().is_terminal();
    let (team, threads) = (Team::default(), arguments.processor.threads());
    let mut print = |batch: &_| {
        printer.batch(position, batch, limit)?;
        Ok(printer.boards() < limit)
    };
    let listing = Listing {
        kernel,
        typesetter: Typesetter::new(arguments.output.format, plan.n(), kernel, limit),
        queue: Queue::new(&mut print, &team, threads),
        team: &team,
        deadline,
        advice_time: may_advise.then(|| Instant::now() + PATIENCE),
        advice: Once::new(),
    };
    team.attempt(|| listing.run(&plan, threads));
    team.into_outcome()
}

fn by_solver(
    position: &Position,
    limit: u64,
    deadline: Deadline,
    printer: &mut Printer,
) -> Result<(), Failure> {
    let workspace = vec![0; min_words(position.n() as usize)];
    let mut solver = Solver::new(&position.puzzle()?.allowed(), workspace)?;
    // One budget runs across the boards, so a found board waits for one slice at most.
    let mut budget = SLICE;
    while printer.boards() < limit {
        match solver.poll(&mut budget)? {
            Step::Found(board) => printer.solution(position, board.columns().iter().copied())?,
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

//! `nqueens solve`: every solution, as it is found.

mod listing;
mod queue;
mod watch;

use std::io::{self, IsTerminal};

use clap::Args;
use nqueens::complete::{Solver, workspace_words};
use nqueens::list::{self, Lister, Plan, Stop};
use nqueens::{Board, MAX_BOARD_SIZE, MAX_SEARCH_SIZE, Step, heapless};

use crate::deadline::{SLICE, TimeLimitArgs};
use crate::failure::{Failure, note};
use crate::faults::first_fault;
use crate::position::Limit;
use crate::processor::ProcessorArgs;
use crate::source::BoardArgs;
use crate::write::{Format, FormatArgs, Printer};
use listing::Listing;
use watch::Watch;

const PUZZLE: Limit = Limit {
    max: MAX_BOARD_SIZE as u32,
    job: "solve on a puzzle (32 on an empty board; find gives one board of any size)",
};
const EMPTY: Limit = Limit {
    max: MAX_SEARCH_SIZE as u32,
    job: "solve on an empty board (64 on a puzzle; find gives one board of any size)",
};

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
    if !position.is_puzzle() {
        EMPTY.admit(position.n().into()).map_err(Failure::Input)?;
    }
    if arguments.fundamental {
        position.require_symmetry().map_err(Failure::Input)?;
    }
    let (n, puzzle) = (position.n() as usize, position.puzzle()?);
    let mut printer = Printer::new(arguments.output.format, &position);
    let limit = arguments.limit.unwrap_or(u64::MAX);
    if let Some(fault) = first_fault(&position) {
        note(format_args!("no solution: {fault}"));
        return printer.finish();
    }
    let could_stall = position.is_puzzle() && n <= MAX_SEARCH_SIZE && !arguments.any_order;
    let watch = Watch::new(deadline, could_stall);
    let outcome = if n > MAX_SEARCH_SIZE {
        let mut solver = Solver::new(&puzzle.allowed(), vec![0; workspace_words(n)])?;
        stream(|budget| Ok(solver.step(budget)), limit, &watch, &mut printer)
    } else {
        let plan = match arguments.fundamental {
            true => Plan::fundamental(n)?,
            false => Plan::masked(&puzzle.allowed_u32()?)?,
        };
        let plan = if arguments.any_order { plan.in_any_order() } else { plan };
        match arguments.output.format {
            Format::Svg => {
                let mut lister = Lister::new(&plan, kernel, vec![0; list::workspace_words(n)])?;
                stream(|budget| next_board(&mut lister, budget), limit, &watch, &mut printer)
            }
            format => Listing::new(plan, kernel, format, limit, &watch)
                .print(arguments.processor.threads(), &mut printer),
        }
    };
    // To a person, no output at all looks like a fault. A script has its answer in the empty list.
    if outcome.is_ok() && printer.boards() == 0 && limit > 0 && io::stdout().is_terminal() {
        Failure::unsolvable(&position).report();
    }
    printer.finish().and(outcome)
}

fn next_board(
    lister: &mut Lister<Vec<u64>>,
    budget: &mut u32,
) -> Result<Step<Board<MAX_SEARCH_SIZE>>, nqueens::Error> {
    let mut one: heapless::Vec<_, 1> = heapless::Vec::new();
    let stop = lister.fill(budget, &mut one)?;
    Ok(one.pop().map_or(if stop == Stop::Done { Step::Done } else { Step::Paused }, Step::Found))
}

/// One budget runs across the boards, so a found board waits for one slice at most.
fn stream<const N: usize>(
    mut step: impl FnMut(&mut u32) -> Result<Step<Board<N>>, nqueens::Error>,
    limit: u64,
    watch: &Watch,
    printer: &mut Printer,
) -> Result<(), Failure> {
    let mut budget = SLICE;
    while printer.boards() < limit {
        match step(&mut budget)? {
            Step::Found(board) => {
                watch.note_board();
                printer.board(&board)?;
            }
            Step::Paused => {
                printer.flush()?;
                watch.check()?;
                budget = SLICE;
            }
            Step::Done => break,
        }
    }
    Ok(())
}

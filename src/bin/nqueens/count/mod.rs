//! `nqueens count`: the number of solutions, by the join or, on a sparse puzzle, by the solver.

mod ledger;
mod sparse;
mod workers;

use std::num::NonZero;
use std::thread;
use std::time::Instant;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens::MAX_BOARD_SIZE;
use nqueens::count::{self, Kernel, Plan};

use crate::deadline::{Deadline, TimeLimitArgs};
use crate::failure::{Failure, note};
use crate::faults::first_fault;
use crate::output::print;
use crate::position::{Limit, Position};
use crate::source::BoardArgs;
use ledger::Ledger;
use workers::Workers;

const PUZZLE: Limit =
    Limit { max: MAX_BOARD_SIZE as u32, job: "count on a puzzle (28 on an empty board)" };
const EMPTY: Limit =
    Limit { max: count::MAX_SIZE as u32, job: "count on an empty board (64 on a puzzle)" };

const MAX_THREADS: u32 = 4096;

/// Up to this size a count is over before threads would repay starting them.
const INSTANT_SIZE: usize = 12;

const EXAMPLES: &str = "\
Examples:
  nqueens count 18
  nqueens count 12 --fundamental --json
  nqueens count 16 --queen a1 --block h8";

/// Print the number of solutions
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CountArgs {
    /// Count solutions that differ only by a turn or a flip as one
    #[arg(long)]
    fundamental: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u32>,
    /// The instruction set to count with
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = kernel_parser())]
    kernel: Kernel,
    /// Print a JSON object: the count as a string, with n, kernel, threads and seconds
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time: TimeLimitArgs,
    #[command(flatten)]
    board: BoardArgs,
}

fn kernel_parser() -> impl TypedValueParser<Value = Kernel> {
    PossibleValuesParser::new(Kernel::ALL.iter().map(|kernel| kernel.name())).map(|name| {
        Kernel::ALL.iter().copied().find(|kernel| kernel.name() == name).unwrap_or_default()
    })
}

/// A count, and what it ran on.
struct Answer {
    count: u64,
    /// `None` if the join was not used.
    kernel: Option<Kernel>,
    threads: usize,
}

pub fn run(arguments: &CountArgs) -> Result<(), Failure> {
    let (start, deadline) = (Instant::now(), arguments.time.start());
    require_available(arguments.kernel)?;
    let position = arguments.board.load(if arguments.board.is_size() { EMPTY } else { PUZZLE })?;
    if !position.is_puzzle() {
        EMPTY.admit(position.n().into()).map_err(Failure::Input)?;
    }
    if arguments.fundamental {
        position.require_symmetry().map_err(Failure::Input)?;
    }
    let Answer { count, kernel, threads } = arguments.answer(&position, deadline)?;
    if !arguments.json {
        return print(format!("{count}\n"));
    }
    let report = serde_json::json!({
        "count": count.to_string(),
        "fundamental": arguments.fundamental,
        "kernel": kernel.map(Kernel::name),
        "n": position.n(),
        "seconds": start.elapsed().as_micros() as f64 / 1e6,
        "threads": threads,
    });
    print(format!("{report}\n"))
}

fn require_available(kernel: Kernel) -> Result<(), Failure> {
    if kernel.is_available() {
        return Ok(());
    }
    let available = Kernel::ALL.iter().filter(|kernel| kernel.is_available());
    let names: Vec<_> = available.map(|kernel| kernel.name()).collect();
    Err(Failure::Input(format!(
        "this processor cannot run the {} kernel; choose from {}",
        kernel.name(),
        names.join(", ")
    )))
}

impl CountArgs {
    fn answer(&self, position: &Position, deadline: Deadline) -> Result<Answer, Failure> {
        let n = position.n() as usize;
        if let Some(fault) = first_fault(position) {
            note(format_args!("no solution: {fault}"));
            return Ok(Answer { count: 0, kernel: None, threads: 1 });
        }
        let plan = if position.is_puzzle() {
            let puzzle = position.puzzle()?;
            if n > count::MAX_SIZE || sparse::is_sparse(&puzzle.allowed_u32()?)? {
                let count = sparse::count(&puzzle.allowed(), deadline)?;
                return Ok(Answer { count, kernel: None, threads: 1 });
            }
            Plan::masked(&puzzle.allowed_u32()?)?
        } else if self.fundamental {
            Plan::fundamental(n)?
        } else {
            Plan::new(n)?
        };
        let mut workers = Workers::new(&plan, self.kernel, self.threads(n))?;
        let tally = if n <= INSTANT_SIZE {
            workers.run_here()?
        } else {
            workers.run(Ledger::new(plan.units()), |_| deadline.check())?.tally
        };
        let (kernel, threads) = (Some(workers.kernel()), workers.threads());
        Ok(Answer { count: tally.finish(&plan)?, kernel, threads })
    }

    fn threads(&self, n: usize) -> usize {
        match self.threads {
            _ if n <= INSTANT_SIZE => 1,
            Some(threads) => threads as usize,
            None => thread::available_parallelism().map_or(1, NonZero::get),
        }
    }
}

//! `nqueens count`: the number of solutions, by the join or, on a sparse puzzle, by the solver.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use nqueens::MAX_BOARD_SIZE;
use nqueens::count::{self, Kernel};

use crate::deadline::{Deadline, TimeLimitArgs};
use crate::failure::{Failure, note};
use crate::faults::first_fault;
use crate::long::job::{Job, Shard};
use crate::long::ledger::Ledger;
use crate::long::record::Record;
use crate::long::sparse::{self, Verdict};
use crate::long::watch;
use crate::long::workers::Workers;
use crate::position::{Limit, Position};
use crate::processor::ProcessorArgs;
use crate::source::BoardArgs;
use crate::write::print;

const PUZZLE: Limit =
    Limit { max: MAX_BOARD_SIZE as u32, job: "count on a puzzle (28 on an empty board)" };
const EMPTY: Limit =
    Limit { max: count::MAX_SIZE as u32, job: "count on an empty board (64 on a puzzle)" };
const STORED: Limit = Limit { max: count::MAX_SIZE as u32, job: "--checkpoint and --shard" };

/// Up to this size a count is over before threads would repay starting them.
const INSTANT_SIZE: usize = 12;

/// From this size on, the join can take long enough on a sparse puzzle to deserve a warning.
const SLOW_SIZE: usize = 20;

const EXAMPLES: &str = "\
Examples:
  nqueens count 18
  nqueens count 12 --fundamental --json
  nqueens count 16 --queen a1 --block h8
  nqueens count 22 --checkpoint q22              stop it at will; the same command resumes
  nqueens count 24 --shard 3/64 --checkpoint p3  one part of 64, for nqueens merge";

/// Print the number of solutions
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CountArgs {
    /// Count solutions that differ only by a turn or a flip as one
    #[arg(long)]
    fundamental: bool,
    #[command(flatten)]
    processor: ProcessorArgs,
    /// Print a JSON object: the count as a string, with n, kernel, threads and seconds
    #[arg(long)]
    json: bool,
    /// Save the count in this file every second, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do only part I of K, counted from 0. Without --checkpoint, print the file for merge
    #[arg(long, value_name = "I/K", allow_hyphen_values = true)]
    shard: Option<Shard>,
    #[command(flatten)]
    time: TimeLimitArgs,
    #[command(flatten)]
    board: BoardArgs,
}

/// A result, and what it ran on.
struct Answer {
    sum: Sum,
    /// `None` if the join was not used.
    kernel: Option<Kernel>,
    threads: usize,
}

enum Sum {
    Count(u64),
    /// A finished shard. Its tally is no number of solutions, so none is shown.
    Partial(Box<Record>),
}

pub fn run(arguments: &CountArgs) -> Result<(), Failure> {
    let (start, deadline) = (Instant::now(), arguments.time.start());
    arguments.processor.kernel()?;
    if arguments.json && arguments.shard.is_some() && arguments.checkpoint.is_none() {
        return Err(Failure::Input("--shard with --json needs --checkpoint for its result".into()));
    }
    let position = arguments.position()?;
    let answer = arguments.answer(&position, deadline)?;
    if !arguments.json {
        return print(arguments.text(&answer.sum));
    }
    let mut report = serde_json::json!({
        "fundamental": arguments.fundamental,
        "kernel": answer.kernel.map(Kernel::name),
        "n": position.n(),
        "seconds": start.elapsed().as_micros() as f64 / 1e6,
        "threads": answer.threads,
    });
    match answer.sum {
        Sum::Count(count) => report["count"] = count.to_string().into(),
        Sum::Partial(record) => {
            report["partial"] = true.into();
            report["shard"] = record.shard.to_string().into();
        }
    }
    print(format!("{report}\n"))
}

impl CountArgs {
    /// Whether the count must be in the join's numbered units.
    fn is_stored(&self) -> bool {
        self.checkpoint.is_some() || self.shard.is_some()
    }

    fn position(&self) -> Result<Position, Failure> {
        let position = self.board.load(match self.board.is_size() {
            true => EMPTY,
            false if self.is_stored() => STORED,
            false => PUZZLE,
        })?;
        if !position.is_puzzle() {
            EMPTY.admit(position.n().into()).map_err(Failure::Input)?;
        }
        if self.fundamental {
            position.require_symmetry().map_err(Failure::Input)?;
        }
        Ok(position)
    }

    fn answer(&self, position: &Position, deadline: Deadline) -> Result<Answer, Failure> {
        let n = position.n() as usize;
        if !position.is_puzzle() {
            let job = if self.fundamental { Job::Fundamental(n) } else { Job::All(n) };
            return self.join(job, deadline);
        }
        let solved = |count, threads| Answer { sum: Sum::Count(count), kernel: None, threads };
        if let Some(fault) = first_fault(position) {
            note(format_args!("no solution: {fault}"));
            return match self.is_stored() {
                true => self.join(Job::Puzzle(vec![0; n]), deadline),
                false => Ok(solved(0, 1)),
            };
        }
        let puzzle = position.puzzle()?;
        let allowed = puzzle.allowed();
        if n > count::MAX_SIZE {
            return Ok(solved(sparse::count(&allowed, 1, deadline)?, 1));
        }
        let job = Job::Puzzle(puzzle.allowed_u32()?.to_vec());
        match sparse::weigh(&allowed, &job.plan()?)? {
            Verdict::Counted(count) if !self.is_stored() => return Ok(solved(count, 1)),
            Verdict::Sparse if !self.is_stored() => {
                let threads = self.processor.threads();
                return Ok(solved(sparse::count(&allowed, threads, deadline)?, threads));
            }
            Verdict::Counted(_) | Verdict::Sparse if n >= SLOW_SIZE => note(
                "note: this puzzle is sparse, and likely quicker without --checkpoint and --shard",
            ),
            _ => {}
        }
        self.join(job, deadline)
    }

    fn join(&self, job: Job, deadline: Deadline) -> Result<Answer, Failure> {
        let mut record = Record::new(job, self.shard.unwrap_or(Shard::WHOLE))?;
        let is_instant = record.plan.n() <= INSTANT_SIZE && !self.is_stored();
        let threads = if is_instant { 1 } else { self.processor.threads().min(record.units.len()) };
        let mut workers = Workers::new(record.plan, self.processor.kernel()?, threads)?;
        match &self.checkpoint {
            Some(path) => watch::run_saved(path, &mut record, &mut workers, deadline)?,
            None if is_instant => record.ledger = Ledger::new([], workers.run_here()?),
            None => watch::run(&mut record, &mut workers, deadline)?,
        }
        let sum = match self.shard {
            Some(_) => Sum::Partial(record.into()),
            None => Sum::Count(record.ledger.tally.finish(&record.plan)?),
        };
        Ok(Answer { sum, kernel: Some(workers.kernel()), threads: workers.threads() })
    }

    fn text(&self, sum: &Sum) -> String {
        let record = match sum {
            Sum::Count(count) => return format!("{count}\n"),
            Sum::Partial(record) => record,
        };
        let mark =
            format!("partial: shard {} is done; nqueens merge adds the shards", record.shard);
        match self.checkpoint {
            Some(_) => format!("{mark}\n"),
            None => format!("# {mark}\n{}", record.text(&record.ledger)),
        }
    }
}

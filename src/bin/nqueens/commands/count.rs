//! `nqueens count`: the number of solutions, by the join or, on a sparse puzzle, by the solver.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use nqueens::count::{self, Counter, Kernel, Method};
use nqueens::{MAX_BOARD_SIZE, complete};

use crate::deadline::{Deadline, TimeLimitArgs};
use crate::failure::{Failure, note};
use crate::faults::first_fault;
use crate::long::job::{Job, Shard};
use crate::long::record::Record;
use crate::long::workers::Workers;
use crate::long::{sparse, watch};
use crate::memory;
use crate::position::{Limit, Position};
use crate::processor::ProcessorArgs;
use crate::source::{BoardArgs, Meant};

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
  nqueens count puzzles.txt --each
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
    /// Count each puzzle of a file that holds many, and print a line for each
    #[arg(long, conflicts_with_all = ["checkpoint", "shard"])]
    each: bool,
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

impl Answer {
    fn by_solver(count: u64, threads: usize) -> Self {
        Self { sum: Sum::Count(count), kernel: None, threads }
    }
}

pub fn run(arguments: &CountArgs) -> Result<(), Failure> {
    if arguments.json && arguments.shard.is_some() && arguments.checkpoint.is_none() {
        return Err(Failure::Input("--shard with --json needs --checkpoint for its result".into()));
    }
    let limit = match arguments.board.is_size() {
        true => EMPTY,
        false if arguments.is_stored() => STORED,
        false => PUZZLE,
    };
    let mut counts = Counts::new(arguments)?;
    if arguments.each {
        arguments.board.load_each(limit, Meant::Puzzles, |number, position| {
            counts.deadline.check()?;
            counts.print(&position, Some(number))
        })?;
    } else {
        counts.print(&arguments.board.load(limit)?, None)?;
    }
    counts.flush()
}

impl CountArgs {
    /// Whether the count must be in the join's numbered units.
    fn is_stored(&self) -> bool {
        self.checkpoint.is_some() || self.shard.is_some()
    }

    fn admit(&self, position: &Position) -> Result<(), String> {
        if !position.is_puzzle() {
            EMPTY.admit(position.n().into())?;
        }
        if self.fundamental { position.require_symmetry() } else { Ok(()) }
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

    fn report(&self, answer: Answer, n: u32, start: Instant) -> String {
        let mut report = serde_json::json!({
            "fundamental": self.fundamental,
            "kernel": answer.kernel.map(Kernel::name),
            "n": n,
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
        format!("{report}\n")
    }
}

/// What the counts of one command share, so that a small puzzle costs no memory of its own.
struct Counts<'a> {
    arguments: &'a CountArgs,
    deadline: Deadline,
    kernel: Kernel,
    solver_words: Vec<u64>,
    join_words: Vec<u32>,
    /// It is flushed before anything slow, so that no answer waits for the next.
    output: BufWriter<StdoutLock<'static>>,
}

impl<'a> Counts<'a> {
    fn new(arguments: &'a CountArgs) -> Result<Self, Failure> {
        Ok(Self {
            arguments,
            deadline: arguments.time.start(),
            kernel: arguments.processor.kernel()?,
            solver_words: vec![0; complete::workspace_words(MAX_BOARD_SIZE)],
            join_words: vec![0; count::workspace_words(INSTANT_SIZE)],
            output: BufWriter::new(io::stdout().lock()),
        })
    }

    /// Counts a position, and prints the answer. `number` is its place in a file of many.
    fn print(&mut self, position: &Position, number: Option<u64>) -> Result<(), Failure> {
        let (start, arguments) = (Instant::now(), self.arguments);
        let label = || number.map(|number| format!("puzzle {number}: ")).unwrap_or_default();
        arguments.admit(position).map_err(|cause| Failure::Input(label() + &cause))?;
        let n = position.n() as usize;
        let answer = match (position.is_puzzle(), arguments.fundamental) {
            (true, _) => self.puzzle(position, label)?,
            (false, true) => self.join(Job::Fundamental(n))?,
            (false, false) => self.join(Job::All(n))?,
        };
        let text = match arguments.json {
            true => arguments.report(answer, position.n(), start),
            false => arguments.text(&answer.sum),
        };
        self.output.write_all(text.as_bytes()).map_err(Failure::Output)
    }

    fn flush(&mut self) -> Result<(), Failure> {
        self.output.flush().map_err(Failure::Output)
    }

    /// `label` names the puzzle in a message.
    fn puzzle(
        &mut self,
        position: &Position,
        label: impl Fn() -> String,
    ) -> Result<Answer, Failure> {
        let puzzle = position.puzzle()?;
        let allowed = puzzle.allowed();
        let method = Method::choose(&allowed, &mut self.solver_words)?;
        // Only a count of nothing can come of a fault, so no other pays for the search for one.
        if method == Method::Counted(0)
            && let Some(fault) = first_fault(position)
        {
            self.flush()?;
            note(format_args!("{}no solution: {fault}", label()));
            if self.arguments.is_stored() {
                return self.join(Job::Puzzle(vec![0; allowed.len()]));
            }
        }
        if self.arguments.is_stored() {
            if allowed.len() >= SLOW_SIZE && !matches!(method, Method::Join(_)) {
                note(
                    "note: this puzzle is sparse, and likely quicker without --checkpoint and --shard",
                );
            }
            // The masks as given name the count, whatever a release would make of them.
            return self.join(Job::Puzzle(puzzle.allowed_u32()?.to_vec()));
        }
        Ok(match method {
            Method::Counted(count) => Answer::by_solver(count, 1),
            Method::Join(masks) => self.join(Job::Puzzle(masks.to_vec()))?,
            Method::Solver if allowed.len() <= INSTANT_SIZE => Answer::by_solver(
                count::count_puzzle(&allowed, &mut self.solver_words, &mut [])?,
                1,
            ),
            Method::Solver => {
                self.flush()?;
                let threads = self.arguments.processor.threads();
                Answer::by_solver(sparse::count(&allowed, threads, self.deadline)?, threads)
            }
        })
    }

    fn join(&mut self, job: Job) -> Result<Answer, Failure> {
        let (arguments, plan) = (self.arguments, job.plan()?);
        if plan.n() <= INSTANT_SIZE && !arguments.is_stored() {
            let mut counter = Counter::new(&plan, self.kernel, &mut self.join_words)?;
            let sum = Sum::Count(counter.run(0..plan.units())?.finish(&plan)?);
            return Ok(Answer { sum, kernel: Some(counter.kernel()), threads: 1 });
        }
        self.flush()?;
        let mut record = Record::new(job, arguments.shard.unwrap_or(Shard::WHOLE))?;
        let threads = arguments.processor.threads().min(record.units.len());
        let mut workers = memory::fallibly(|| Workers::new(plan, self.kernel, threads))?;
        match &arguments.checkpoint {
            Some(path) => watch::run_saved(path, &mut record, &mut workers, self.deadline)?,
            None => watch::run(&mut record, &mut workers, self.deadline)?,
        }
        let sum = match arguments.shard {
            Some(_) => Sum::Partial(record.into()),
            None => Sum::Count(record.ledger.tally.finish(&plan)?),
        };
        Ok(Answer { sum, kernel: Some(workers.kernel()), threads: workers.threads() })
    }
}

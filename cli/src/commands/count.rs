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
use crate::long::record::Record;
use crate::long::task::{Shard, Task};
use crate::long::{join, sparse};
use crate::position::{Limit, Position};
use crate::processor::ProcessorArgs;
use crate::source::{BoardArgs, Meant};

const PUZZLE: Limit =
    Limit { max: MAX_BOARD_SIZE as u32, job: "count on a puzzle (28 on an empty board)" };
const EMPTY: Limit =
    Limit { max: count::MAX_SIZE as u32, job: "count on an empty board (64 on a puzzle)" };
const STORED: Limit = Limit { max: count::MAX_SIZE as u32, job: "--checkpoint and --shard" };

/// Up to this size a count takes less time than starting threads does.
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

/// What the counts of one command share, so that a small puzzle needs no memory of its own.
struct Counts<'a> {
    arguments: &'a CountArgs,
    deadline: Deadline,
    kernel: Kernel,
    solver_words: Vec<u64>,
    join_words: Vec<u32>,
    /// It is flushed before anything slow, so that no answer waits for the next.
    output: BufWriter<StdoutLock<'static>>,
}

/// A result, and what it ran on.
struct Answer {
    /// The count. For a shard, whose sum is no number of solutions, it is the checkpoint instead.
    text: String,
    /// `None` if the join was not used.
    kernel: Option<Kernel>,
    threads: usize,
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
    let solver_words = (1..=MAX_BOARD_SIZE).map(complete::best_words).fold(0, usize::max);
    let mut counts = Counts {
        arguments,
        deadline: arguments.time.start(),
        kernel: arguments.processor.kernel()?,
        solver_words: vec![0; solver_words],
        join_words: vec![0; count::best_words(INSTANT_SIZE)],
        output: BufWriter::new(io::stdout().lock()),
    };
    if arguments.each {
        arguments.board.load_each(limit, Meant::Puzzles, |number, position| {
            counts.deadline.check()?;
            counts.print(&position, &format!("puzzle {number}: "))
        })?;
    } else {
        counts.print(&arguments.board.load(limit)?, "")?;
    }
    counts.flush()
}

impl CountArgs {
    /// Whether the count must be in the join's numbered units.
    fn is_stored(&self) -> bool {
        self.checkpoint.is_some() || self.shard.is_some()
    }

    fn plain(&self, Answer { text, .. }: Answer) -> String {
        let Some(shard) = self.shard else { return text + "\n" };
        let mark = format!("partial: shard {shard} is done; nqueens merge adds the shards\n");
        if self.checkpoint.is_some() { mark } else { format!("# {mark}{text}") }
    }

    fn json(&self, answer: Answer, n: usize, start: Instant) -> String {
        let mut report = serde_json::json!({
            "fundamental": self.fundamental,
            "kernel": answer.kernel.map(Kernel::name),
            "n": n,
            "seconds": start.elapsed().as_micros() as f64 / 1e6,
            "threads": answer.threads,
        });
        if let Some(shard) = self.shard {
            report["partial"] = true.into();
            report["shard"] = shard.to_string().into();
        } else {
            report["count"] = answer.text.into();
        }
        format!("{report}\n")
    }
}

impl Counts<'_> {
    /// Counts a position, and prints the answer. `label` starts any message about it.
    fn print(&mut self, position: &Position, label: &str) -> Result<(), Failure> {
        let (start, arguments, n) = (Instant::now(), self.arguments, position.n() as usize);
        super::admit(position, EMPTY, arguments.fundamental)
            .map_err(|cause| Failure::Input(format!("{label}{cause}")))?;
        let answer = match (position.is_puzzle(), arguments.fundamental) {
            (true, _) => self.puzzle(position, label)?,
            (false, true) => self.join(Task::Fundamental(n))?,
            (false, false) => self.join(Task::All(n))?,
        };
        let text =
            if arguments.json { arguments.json(answer, n, start) } else { arguments.plain(answer) };
        self.output.write_all(text.as_bytes()).map_err(Failure::Output)
    }

    fn flush(&mut self) -> Result<(), Failure> {
        self.output.flush().map_err(Failure::Output)
    }

    fn puzzle(&mut self, position: &Position, label: &str) -> Result<Answer, Failure> {
        let puzzle = position.puzzle()?;
        let allowed = puzzle.allowed();
        let method = Method::choose(&allowed, &mut self.solver_words)?;
        // A fault always makes the count 0, so only then is one looked for.
        if method == Method::Counted(0)
            && let Some(fault) = first_fault(position)
        {
            self.flush()?;
            note(format_args!("{label}no solution: {fault}"));
            if self.arguments.is_stored() {
                return self.join(Task::Puzzle(vec![0; allowed.len()]));
            }
        }
        if self.arguments.is_stored() {
            if allowed.len() >= SLOW_SIZE && !matches!(method, Method::Join(_)) {
                note(
                    "note: this puzzle is sparse, and likely quicker without --checkpoint and --shard",
                );
            }
            // A checkpoint holds the masks as given, since another release may prune them differently.
            return self.join(Task::Puzzle(puzzle.allowed_u32()?.to_vec()));
        }
        let (count, threads) = match method {
            Method::Counted(count) => (count, 1),
            Method::Join(masks) => return self.join(Task::Puzzle(masks.to_vec())),
            Method::Solver if allowed.len() <= INSTANT_SIZE => {
                (count::count_puzzle(&allowed, &mut self.solver_words, &mut [])?, 1)
            }
            Method::Solver => {
                self.flush()?;
                let threads = self.arguments.processor.threads();
                (sparse::count(&allowed, threads, self.deadline)?, threads)
            }
        };
        Ok(Answer { text: count.to_string(), kernel: None, threads })
    }

    fn join(&mut self, task: Task) -> Result<Answer, Failure> {
        let (arguments, plan) = (self.arguments, task.plan()?);
        if plan.n() <= INSTANT_SIZE && !arguments.is_stored() {
            let mut counter = Counter::new(&plan, self.kernel, &mut self.join_words)?;
            let text = counter.run(0..plan.units())?.finish(&plan)?.to_string();
            return Ok(Answer { text, kernel: Some(counter.kernel()), threads: 1 });
        }
        self.flush()?;
        let mut record = Record::new(task, arguments.shard.unwrap_or(Shard::WHOLE))?;
        let mut counters = join::counters(&record, self.kernel, arguments.processor.threads())?;
        match &arguments.checkpoint {
            Some(path) => join::run_saved(path, &mut record, &mut counters, self.deadline)?,
            None => join::run(&mut record, &mut counters, |_| self.deadline.check())?,
        }
        let text = match arguments.shard {
            Some(_) => record.text(),
            None => record.ledger.tally.finish(&plan)?.to_string(),
        };
        Ok(Answer { text, kernel: Some(counters[0].kernel()), threads: counters.len() })
    }
}

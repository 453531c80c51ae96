//! `nqueens find`: one solution, at any size.

use std::time::Duration;

use clap::Args;
use nqueens::complete::{self, Solver};
use nqueens::large::{self, Completion, Formula};
use nqueens::{MAX_BOARD_SIZE, Square};

use crate::deadline::{Deadline, TimeLimitArgs};
use crate::failure::{Failure, note};
use crate::faults::require_faultless;
use crate::position::{Limit, Position};
use crate::source::{BoardArgs, Meant};
use crate::write::{Format, FormatArgs, Printer};

const FORMULA: Limit = Limit { max: u32::MAX, job: "find" };
const SEEDED: Limit = Limit { job: "find with a seed", ..Limit::HELD };

/// How long a search that could go on for ever runs, unless `--time-limit` is given.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);

/// The rows of the formula's board that are written between looks at the clock.
const ROWS_PER_SLICE: usize = 1 << 16;

const EXAMPLES: &str = "\
A puzzle with more than 64 open rows is searched at random, for 30 s unless --time-limit is given.

Examples:
  nqueens find 8 --queen d5 --block e8
  nqueens find 1000000 --seed 7 --format columns
  nqueens find puzzles.txt --each --format columns
  nqueens find puzzle.param --time-limit 10";

/// Print one solution, or prove that there is none
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct FindArgs {
    /// Pick a random solution; the same seed gives the same board everywhere
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Answer each puzzle of a file that holds many, with a board or with `no solution`
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    time: TimeLimitArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(arguments: &FindArgs) -> Result<(), Failure> {
    let deadline = arguments.time.start();
    let format = arguments.output.format;
    let limit = format.limit(if arguments.seed.is_some() { SEEDED } else { FORMULA });
    let mut printer = Printer::new(format);
    let mut has_unsolved = false;
    let mut answer = |number, position: Position| {
        let n = position.n();
        // Only a picture shows the puzzle again, so no other format pays for a copy of it.
        let shown = if format == Format::Svg { position.clone() } else { Position::new(n) };
        match find(position, &shown, arguments.seed, deadline, &mut printer) {
            Err(Failure::NoSolution(reason)) if arguments.each => {
                note(format_args!("puzzle {number}: no solution: {reason}"));
                has_unsolved = true;
                printer.no_board(&shown)
            }
            outcome => outcome,
        }
    };
    let outcome = match arguments.each {
        true => arguments.board.load_each(limit, Meant::Puzzles, |number, position| {
            deadline.check().and_then(|()| answer(number, position))
        }),
        false => answer(1, arguments.board.load(limit)?),
    };
    printer.finish_after(outcome)?;
    if has_unsolved { Err(Failure::CheckFailed) } else { Ok(()) }
}

/// Solves `position`, and prints the solution on `shown`.
fn find(
    position: Position,
    shown: &Position,
    seed: Option<u64>,
    deadline: Deadline,
    printer: &mut Printer,
) -> Result<(), Failure> {
    require_faultless(&position)?;
    let n = position.n() as usize;
    let unsolvable = Failure::unsolvable(&position);
    if !position.is_puzzle() && seed.is_none() {
        // Four billion rows take a minute to write, so the writing itself obeys the deadline.
        let mut outcome = Ok(());
        let rows = Formula::new(n)?.ok_or(unsolvable)?.enumerate().map_while(|(row, column)| {
            if (row + 1) % ROWS_PER_SLICE == 0 {
                outcome = deadline.check();
            }
            outcome.is_ok().then_some(column)
        });
        printer.solution(shown, rows).and(outcome)
    } else if position.is_puzzle() && n <= MAX_BOARD_SIZE {
        let workspace = vec![0; complete::min_words(n)];
        let allowed = position.puzzle()?.allowed();
        let mut solver = Solver::seeded(&allowed, seed.unwrap_or(0), workspace)?;
        let board = deadline.run(&mut solver)?.ok_or(unsolvable)?;
        printer.solution(shown, board.columns().iter().copied())
    } else {
        let columns = by_completion(position, seed.unwrap_or(0), deadline)?;
        printer.solution(shown, columns.ok_or(unsolvable)?)
    }
}

fn by_completion(
    position: Position,
    seed: u64,
    mut deadline: Deadline,
) -> Result<Option<Vec<u32>>, Failure> {
    let n = Limit::HELD.admit(position.n().into()).map_err(Failure::Input)? as usize;
    let open_rows = position.open_rows().count();
    if position.is_puzzle() && open_rows > MAX_BOARD_SIZE {
        deadline = deadline.or_after(DEFAULT_TIME_LIMIT);
    }
    let blocked: Vec<Square> = position.blocked().iter().copied().collect();
    let mut columns = position.into_columns();
    let mut workspace = vec![0; large::min_words(n, open_rows)];
    let mut completion = Completion::new(&mut columns, &blocked, seed, &mut workspace)?;
    Ok(deadline.run(&mut completion)?.map(|()| columns))
}

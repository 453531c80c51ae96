//! `nqueens hint`: the open squares that some solution uses, or the next move.

use std::collections::BTreeSet;

use clap::{Args, ValueEnum};
use nqueens::complete::{Hints, min_words};
use nqueens::play::{self, Coach, ExactCoach, Line, Move, Reason, Trial};
use nqueens::{MAX_BOARD_SIZE, Puzzle, Square};

use crate::deadline::{Deadline, TimeLimitArgs};
use crate::failure::Failure;
use crate::faults::{attackers, require_faultless};
use crate::notation::{Algebraic, write_file};
use crate::position::{Limit, Position};
use crate::source::BoardArgs;
use crate::write::{Format, Printer, print};

const LIMIT: Limit = Limit { max: MAX_BOARD_SIZE as u32, job: "hint" };
const NEXT: Limit = Limit { max: play::MAX_SIZE as u32, job: "hint --next" };

const EXAMPLES: &str = "\
Examples:
  nqueens hint 8 --queen b4 --queen d5
  nqueens hint puzzle.txt --format svg > hints.svg
  nqueens hint puzzle.txt --queen c3 --next
  nqueens hint puzzle.txt --next --explain";

/// Print the grid with + on each open square that some solution uses, or the next move
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct HintArgs {
    /// Print one queen to place or to remove, and why; those of --queen are removed first
    #[arg(long, conflicts_with = "format")]
    next: bool,
    /// Before the move, print each square that must be struck to force it, and why
    #[arg(long, requires = "next")]
    explain: bool,
    /// How to draw the board
    #[arg(long, value_enum, ignore_case = true, default_value_t = Drawing::Grid)]
    format: Drawing,
    #[command(flatten)]
    time: TimeLimitArgs,
    #[command(flatten)]
    board: BoardArgs,
}

/// The formats that can tell a hint from a queen.
#[derive(Clone, Copy, ValueEnum)]
enum Drawing {
    /// Rows of . for an open square, Q for a queen, # for a blocked square and + for a hint
    Grid,
    /// A list of one board, which is a list of those rows
    Json,
    /// A picture
    Svg,
}

pub fn run(arguments: &HintArgs) -> Result<(), Failure> {
    let deadline = arguments.time.start();
    if arguments.next {
        return print_next_move(arguments, deadline);
    }
    let position = arguments.board.load(LIMIT)?;
    require_faultless(&position)?;
    let workspace = vec![0; min_words(position.n() as usize)];
    let mut hints = Hints::new(&position.puzzle()?.allowed(), workspace)?;
    let usable = deadline.run(&mut hints)?.ok_or_else(|| Failure::unsolvable(&position))?;
    let mut printer = Printer::new(match arguments.format {
        Drawing::Grid => Format::Grid,
        Drawing::Json => Format::Json,
        Drawing::Svg => Format::Svg,
    });
    printer.with_hints(&position, &super::squares(&usable))?;
    printer.finish()
}

fn print_next_move(arguments: &HintArgs, deadline: Deadline) -> Result<(), Failure> {
    let position = arguments.board.load(NEXT)?;
    let added = arguments.board.added_queens(position.n())?;
    let mut job = advised_coach(&position, added, deadline)?.explain()?.with_trials();
    let mut trials = Vec::new();
    while let Some(trial) = deadline.run(&mut job)? {
        trials.push(trial);
    }
    let Some(next) = job.conclusion() else { return print("solved: the board is a solution\n") };
    let mut text = String::new();
    if arguments.explain && !next.reason.removes() {
        text.extend(trials.iter().map(|trial| describe_strike(trial, position.n())));
    }
    print(text + &describe_move(next, &trials, &position))
}

/// A coach that has found the next move.
///
/// The file's queens are the puzzle's clues, and `added` are the player's. But a saved game holds
/// both, so if the file's queens leave no solution, any of them may be the player's.
fn advised_coach(
    position: &Position,
    added: Vec<Square>,
    deadline: Deadline,
) -> Result<ExactCoach<Vec<u64>>, Failure> {
    let mut readings = vec![added, position.queens().collect()];
    readings.dedup_by_key(|played| played.iter().copied().collect::<BTreeSet<_>>());
    for played in readings {
        let mut puzzle = Puzzle::<{ play::MAX_SIZE }>::new(position.n() as usize)?;
        let mut clues = position.queens().filter(|queen| !played.contains(queen));
        clues.try_for_each(|queen| puzzle.place(queen))?;
        position.blocked().iter().try_for_each(|&square| puzzle.block(square))?;
        if puzzle.clash().is_none() {
            let workspace = vec![0; min_words(puzzle.n())];
            let mut coach = ExactCoach::new(Coach::new(&puzzle, &played)?, workspace)?;
            if deadline.run(&mut coach)?.is_some() {
                return Ok(coach);
            }
        }
    }
    Err(Failure::unsolvable(position))
}

fn describe_strike(trial: &Trial, n: u32) -> String {
    format!("strike {}: {}\n", Algebraic::of(trial.strike.square, n), describe_trial(trial, n))
}

fn describe_trial(Trial { strike, forced }: &Trial, n: u32) -> String {
    let line = match strike.empties {
        Line::Row(row) => format!("rank {}", n - row),
        Line::Column(column) => {
            let mut file = Vec::new();
            write_file(column, &mut file);
            format!("file {}", String::from_utf8_lossy(&file))
        }
    };
    let names: Vec<_> = forced.iter().map(|&queen| Algebraic::of(queen, n).to_string()).collect();
    match names.is_empty() {
        true => format!("a queen there leaves {line} empty"),
        false => format!("a queen there forces {} and leaves {line} empty", names.join(", ")),
    }
}

fn describe_move(Move { square, reason }: Move, trials: &[Trial], position: &Position) -> String {
    let name = |square| Algebraic::of(square, position.n());
    let has_chain = trials.iter().any(|trial| !trial.forced.is_empty());
    let why = match (reason, trials) {
        (Reason::DeadEnd, [trial]) => describe_trial(trial, position.n()),
        (Reason::StruckRow | Reason::StruckColumn, _) if has_chain => format!(
            "it is the last square in its {} once you strike each square whose queen would force \
             others until a row or column is empty",
            if reason == Reason::StruckRow { "row" } else { "column" }
        ),
        (Reason::Clash, _) => match attackers(position, square).next() {
            Some(other) => format!("the queen on {} attacks it", name(other)),
            None => "its square is blocked".into(),
        },
        _ => reason.to_string(),
    };
    format!("{} {}: {why}\n", if reason.removes() { "remove" } else { "place" }, name(square))
}

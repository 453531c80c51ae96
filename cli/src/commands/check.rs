//! `nqueens check`: whether each board is a solution, and if not, what is at fault.

use clap::{Args, ValueEnum};

use crate::attempts::{Clues, PuzzleFileArgs, Puzzles};
use crate::failure::{Failure, note};
use crate::faults::faults;
use crate::notation::describe;
use crate::position::{Limit, Position};
use crate::source::{BoardArgs, Meant};
use crate::write::svg::{Marks, Sheet};
use crate::write::{DRAWN, print};

const LIMIT: Limit = Limit { job: "check", ..Limit::HELD };
const PICTURE: Limit = Limit { job: "check --format svg", ..DRAWN };

/// The most faults and open rows that are named for one board. The rest are counted.
const MAX_NAMED: usize = 10;

const EXAMPLES: &str = "\
Examples:
  nqueens check board.txt
  echo 1 3 0 2 | nqueens check -
  nqueens solve 8 | nqueens check -
  nqueens check answers.txt --puzzle puzzles.txt
  nqueens check board.txt --format svg > faults.svg";

/// Tell whether each board is a solution, and if not, which squares are at fault
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckArgs {
    /// How to report
    #[arg(long, value_enum, ignore_case = true, default_value_t = Report::Text)]
    format: Report,
    #[command(flatten)]
    puzzles: PuzzleFileArgs,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Report {
    /// The faults of each board that has any, or one line if none has
    Text,
    /// A picture of each board, with its clashes marked
    Svg,
}

pub fn run(arguments: &CheckArgs) -> Result<(), Failure> {
    let limit = if arguments.format == Report::Svg { PICTURE } else { LIMIT };
    let mut marking = Marking {
        puzzles: arguments.puzzles.load(&arguments.board, limit)?,
        sheet: (arguments.format == Report::Svg).then(Sheet::default),
        boards: 0,
        failed: 0,
    };
    let read = arguments.board.load_answers(limit, Meant::Solutions, |number, answer| {
        marking.boards = number;
        match answer {
            Ok(position) => marking.mark(position),
            Err(found) => {
                marking.failed += 1;
                marking.say(&format!("board {number} is missing: {found}"))
            }
        }
    });
    marking.finish(read)
}

/// The report on the boards so far.
struct Marking {
    puzzles: Option<Puzzles>,
    /// The picture, if the report is one.
    sheet: Option<Sheet>,
    boards: u64,
    failed: u64,
}

impl Marking {
    /// Reports on the latest board.
    fn mark(&mut self, mut position: Position) -> Result<(), Failure> {
        let number = self.boards;
        let misfits = match self.puzzles.as_ref().map(|puzzles| puzzles.of(number, &position)) {
            None => Vec::new(),
            Some(Ok(clues)) => hold_to_puzzle(&mut position, clues)?,
            Some(Err(misfit)) => vec![misfit],
        };
        let lines = [&misfits[..], &complaints(&position)].concat();
        self.failed += u64::from(!lines.is_empty());
        if let Some(sheet) = &mut self.sheet {
            misfits.iter().for_each(|line| note(format_args!("board {number}: {line}")));
            return sheet.add(&position, Marks::Faults);
        }
        match (lines.is_empty(), self.puzzles.is_some(), lines.join("\n  ")) {
            (true, ..) => Ok(()),
            (_, true, lines) => {
                self.say(&format!("board {number} does not solve its puzzle:\n  {lines}"))
            }
            (_, false, lines) => self.say(&format!("board {number} is not a solution:\n  {lines}")),
        }
    }

    /// Adds a line to the report. A picture has no room for it, so there it is a note.
    fn say(&self, line: &str) -> Result<(), Failure> {
        if self.sheet.is_some() {
            note(line);
            return Ok(());
        }
        print(format!("{line}\n"))
    }

    /// Ends the report, once reading has ended in this way.
    fn finish(self, read: Result<(), Failure>) -> Result<(), Failure> {
        let puzzles = self.puzzles.as_ref().filter(|_| read.is_ok());
        let miscount = puzzles.and_then(|puzzles| puzzles.miscount(self.boards));
        let has_fault = self.failed > 0 || miscount.is_some();
        let read = read.and_then(|()| miscount.map_or(Ok(()), |line| self.say(&line)));
        let summary = self.summary(has_fault);
        let outcome = match (self.sheet, read) {
            (None, Ok(())) => print(summary),
            (Some(sheet), read @ (Ok(()) | Err(Failure::GaveUp(_)))) => {
                print(sheet.finish()).and(read)
            }
            (_, error) => error,
        };
        Failure::verdict(outcome, has_fault)
    }

    /// The reader gives at least one board, even if that is a missing one.
    fn summary(&self, has_fault: bool) -> String {
        let Self { boards, failed, .. } = *self;
        match (boards, self.puzzles.is_some()) {
            (2.., _) if failed > 0 => format!("{failed} of {boards} boards failed\n"),
            _ if has_fault => String::new(),
            (1, true) => "the board solves its puzzle\n".into(),
            (1, false) => "the board is a solution\n".into(),
            (_, true) => format!("all {boards} boards solve their puzzles\n"),
            (_, false) => format!("all {boards} boards are solutions\n"),
        }
    }
}

/// Blocks the puzzle's blocked squares on an answer. Gives a line for each clue that it lacks.
fn hold_to_puzzle(answer: &mut Position, clues: &Clues) -> Result<Vec<String>, Failure> {
    clues.blocked.iter().try_for_each(|&square| answer.block(square)).map_err(Failure::Input)?;
    let dropped = clues.queens.iter().filter(|&&clue| !answer.has_queen(clue));
    Ok(first_few(dropped, |&clue| format!("the clue on {} is missing", describe(clue, clues.n))))
}

/// A line for each of the first faults, and one that counts the rest.
fn first_few<T>(
    mut faults: impl Iterator<Item = T>,
    describe: impl Fn(T) -> String,
) -> Vec<String> {
    let mut lines: Vec<_> = faults.by_ref().take(MAX_NAMED).map(describe).collect();
    if let more @ 1.. = faults.count() {
        lines.push(format!("and {more} more"));
    }
    lines
}

/// What keeps the position from being a solution, a line for each thing.
fn complaints(position: &Position) -> Vec<String> {
    let mut lines = first_few(faults(position), |fault| fault.describe(position));
    let mut open_rows = position.open_rows();
    let named: Vec<_> = open_rows.by_ref().take(MAX_NAMED).map(|row| row.to_string()).collect();
    match (named.len(), named.join(", "), open_rows.count()) {
        (0, ..) => {}
        (1, row, _) => lines.push(format!("row {row} has no queen")),
        (_, rows, 0) => lines.push(format!("rows {rows} have no queen")),
        (_, rows, more) => lines.push(format!("rows {rows} and {more} more have no queen")),
    }
    lines
}

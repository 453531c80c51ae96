//! `nqueens hint`: the open squares that some solution uses, or the next move.

mod next;

use clap::{Args, ValueEnum};
use nqueens::complete::{Hints, best_words};
use nqueens::{MAX_BOARD_SIZE, Square, play};

use crate::attempts::{Clues, PuzzleFileArgs};
use crate::deadline::{Deadline, TimeLimitArgs};
use crate::failure::{Failure, note};
use crate::faults::require_faultless;
use crate::position::{Limit, Position};
use crate::source::{BoardArgs, Meant};
use crate::write::{Format, Printer, print};

const LIMIT: Limit = Limit { max: MAX_BOARD_SIZE as u32, job: "hint" };
const NEXT: Limit = Limit { max: play::MAX_SIZE as u32, job: "hint --next" };

const EXAMPLES: &str = "\
Examples:
  nqueens hint 8 --queen b4 --queen d5
  nqueens hint puzzle.txt --format svg > hints.svg
  nqueens hint puzzle.txt --queen c3 --next
  nqueens hint puzzle.txt --next --explain
  nqueens hint attempt.txt --puzzle puzzle.txt --next";

/// Print the grid with + on each open square that some solution uses, or the next move
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct HintArgs {
    /// Print one queen to place or to remove, and why; clues that have a solution stay
    #[arg(long, conflicts_with = "format")]
    next: bool,
    /// Before the move, print each square that must be struck to force it, and why
    #[arg(long, requires = "next")]
    explain: bool,
    /// How to draw the board
    #[arg(long, value_enum, ignore_case = true, default_value_t = Drawing::Grid)]
    format: Drawing,
    #[command(flatten)]
    puzzles: PuzzleFileArgs,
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

/// A puzzle, and the queens that the player has put on it. Those may repeat its clues.
struct Game {
    clues: Clues,
    played: Vec<Square>,
    /// What `BOARD` holds, if the clues come from there. It may be a saved game, and not a puzzle.
    file: Option<Clues>,
}

impl Game {
    fn new(clues: Clues, played: Vec<Square>) -> Self {
        Self { clues, played, file: None }
    }

    fn position(&self) -> Result<Position, Failure> {
        self.clues.with(self.played.iter().copied())
    }
}

pub fn run(arguments: &HintArgs) -> Result<(), Failure> {
    let deadline = arguments.time.start();
    let games = games(arguments)?;
    let mut printer = Printer::new(match arguments.format {
        Drawing::Grid => Format::Grid,
        Drawing::Json => Format::Json,
        Drawing::Svg => Format::Svg,
    });
    let mut has_unsolved = false;
    let outcome = games.iter().zip(1..).try_for_each(|(game, number)| {
        if arguments.explain && number > 1 {
            print("\n")?;
        }
        let outcome = match arguments.next {
            true => next::lines(game, arguments.explain, deadline).and_then(print),
            false => print_usable(&game.position()?, deadline, &mut printer),
        };
        match outcome {
            Err(Failure::NoSolution(reason)) if games.len() > 1 => {
                note(format_args!("board {number}: no solution: {reason}"));
                has_unsolved = true;
                match arguments.next {
                    true => print("no solution\n"),
                    false => printer.no_board(&game.position()?),
                }
            }
            outcome => outcome,
        }?;
        if number < games.len() { deadline.check() } else { Ok(()) }
    });
    Failure::verdict(printer.finish_after(outcome), has_unsolved)
}

/// The game of `BOARD`, or with `--puzzle` that of each attempt.
fn games(arguments: &HintArgs) -> Result<Vec<Game>, Failure> {
    let (board, limit) = (&arguments.board, if arguments.next { NEXT } else { LIMIT });
    let with_options = |mut game: Game| -> Result<Game, Failure> {
        game.played.extend(board.added_queens(game.clues.n)?);
        game.clues.blocked.extend(board.added_blocks(game.clues.n)?);
        Ok(game)
    };
    let Some(puzzles) = arguments.puzzles.load(board, limit)? else {
        let clues = Clues::of(&board.without_squares().load(limit)?);
        let game = Game { file: Some(clues.clone()), clues, played: Vec::new() };
        return Ok(vec![with_options(game)?]);
    };
    let mut games = Vec::new();
    board.without_squares().load_each(limit, Meant::Puzzles, |number, attempt| {
        let refusal = |cause| Failure::Input(format!("board {number}: {cause}"));
        let clues = puzzles.of(number, &attempt).map_err(refusal)?;
        // An attempt's own blocked squares are the player's notes, and may be wrong.
        games.push(with_options(Game::new(clues.clone(), attempt.queens().collect()))?);
        Ok(())
    })?;
    puzzles.miscount(games.len() as u64).map_or(Ok(games), |cause| Err(Failure::Input(cause)))
}

fn print_usable(
    position: &Position,
    deadline: Deadline,
    printer: &mut Printer,
) -> Result<(), Failure> {
    require_faultless(position)?;
    let workspace = vec![0; best_words(position.n() as usize)];
    let mut hints = Hints::new(&position.puzzle()?.allowed(), workspace)?;
    let usable = deadline.run(&mut hints)?.ok_or_else(|| Failure::unsolvable(position))?;
    printer.with_hints(position, &super::squares(&usable))
}

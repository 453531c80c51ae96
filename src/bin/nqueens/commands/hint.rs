//! `nqueens hint`: the open squares that some solution uses.

use clap::{Args, ValueEnum};
use nqueens::complete::{Hints, workspace_words};
use nqueens::{MAX_BOARD_SIZE, Square};

use crate::deadline::TimeLimitArgs;
use crate::failure::Failure;
use crate::faults::require_faultless;
use crate::position::{Limit, Position};
use crate::source::BoardArgs;
use crate::write::print;
use crate::write::svg::{Marks, Sheet};

const LIMIT: Limit = Limit { max: MAX_BOARD_SIZE as u32, job: "hint" };

const EXAMPLES: &str = "\
Examples:
  nqueens hint 8 --queen b4 --queen d5
  nqueens hint puzzle.txt --format svg > hints.svg";

/// Print the grid with + on each open square that some solution uses
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct HintArgs {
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
    /// Rows of Q for a queen, # for a blocked square, + for a hint, and .
    Grid,
    /// A list of one board, which is a list of those rows
    Json,
    /// A picture
    Svg,
}

pub fn run(arguments: &HintArgs) -> Result<(), Failure> {
    let deadline = arguments.time.start();
    let position = arguments.board.load(LIMIT)?;
    require_faultless(&position)?;
    let workspace = vec![0; workspace_words(position.n() as usize)];
    let mut hints = Hints::new(&position.puzzle()?.allowed(), workspace)?;
    let usable = deadline.run(|budget| Ok(hints.step(budget).map(<[u64]>::to_vec)))?;
    let usable = usable.ok_or_else(|| Failure::unsolvable(&position))?;
    let is_usable = |square: Square| usable[square.row as usize] >> square.column & 1 == 1;
    let rows = || rows(&position, is_usable);
    print(match arguments.format {
        Drawing::Grid => rows().join("\n") + "\n",
        Drawing::Json => format!("{}\n", serde_json::json!([rows()])),
        Drawing::Svg => {
            let n = position.n();
            let squares = (0..n * n).map(|index| Square::new(index / n, index % n));
            let mut sheet = Sheet::default();
            sheet.add(&position, Marks::Hints(squares.filter(|&s| is_usable(s)).collect()))?;
            sheet.finish()
        }
    })
}

fn rows(position: &Position, is_usable: impl Fn(Square) -> bool) -> Vec<String> {
    let symbol = |square| match square {
        _ if position.has_queen(square) => 'Q',
        _ if position.blocked().contains(&square) => '#',
        _ if is_usable(square) => '+',
        _ => '.',
    };
    let lines = || 0..position.n();
    lines().map(|row| lines().map(|column| symbol(Square::new(row, column))).collect()).collect()
}

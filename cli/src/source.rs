//! The `BOARD` argument and the options that add to it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use nqueens::Square;

use crate::failure::{Failure, note};
use crate::notation::Algebraic;
use crate::position::{Limit, Position};
use crate::read::{self, Answer, Symbols, Text};

/// The most skipped lines that a note names.
const MAX_NOTED: usize = 6;

const SECOND_BOARD: &str = "this is a second board; check, grade, show and --each take several";

/// What a command expects its boards to be. The list `2 0 0 0` could be a wrong solution, or a
/// puzzle that counts from 1 and has 0 for an open row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meant {
    OnePuzzle,
    Puzzles,
    Solutions,
}

/// Where a command gets its board.
#[derive(Args, Clone)]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// A size, a file, or - for standard input
    #[arg(allow_negative_numbers = true, help_heading = "Arguments")]
    board: PathBuf,
    /// Place a queen: d5 (a1 is bottom left), or ROW,COLUMN from 0 at the top left; repeatable
    #[arg(long, value_name = "SQUARE", value_parser = SquareArg::parse)]
    queen: Vec<SquareArg>,
    /// Forbid a queen on a square; repeatable
    #[arg(long, value_name = "SQUARE", value_parser = SquareArg::parse)]
    block: Vec<SquareArg>,
    /// The input's format, where its content does not settle it
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true)]
    input: Option<read::Format>,
    /// The size, where the input does not settle it
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<u64>,
    /// What a list of columns or pairs counts from, where the list does not settle it
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u32).range(0..=1))]
    first_column: Option<u32>,
    /// The column of a sheet, or the member of a JSON object, that holds the board
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Pass over lines that are no part of a board, as in a log, with a note
    #[arg(long)]
    skip_text: bool,
    /// Refuse titles, labels and other fields too
    #[arg(long, conflicts_with = "skip_text")]
    strict: bool,
    /// A character that stands for a queen in a grid; repeatable
    #[arg(long, value_name = "CHAR")]
    queen_symbol: Vec<char>,
    /// A character that stands for a blocked square; repeatable
    #[arg(long, value_name = "CHAR")]
    blocked_symbol: Vec<char>,
    /// A character that stands for an empty square; repeatable
    #[arg(long, value_name = "CHAR")]
    empty_symbol: Vec<char>,
}

impl BoardArgs {
    /// The one board that the arguments give. A size past `limit` is refused.
    pub fn load(&self, limit: Limit) -> Result<Position, Failure> {
        if let Some(position) = self.sized(limit)? {
            return Ok(position);
        }
        let mut only = None;
        self.read(&self.board, limit, Meant::OnePuzzle, |_, answer| {
            let board = answer.map_err(|found| format!("a board is missing: {found}"))?;
            match only.replace(board) {
                None => Ok(()),
                Some(_) => Err(SECOND_BOARD.to_owned().into()),
            }
        })?;
        let empty = || Failure::Input(format!("{}: the list is empty", name(&self.board)));
        self.with_squares(only.ok_or_else(empty)?)
    }

    /// Calls `visit` with each board as it is read, and with its number from 1. A missing board is
    /// refused.
    pub fn load_each(
        &self,
        limit: Limit,
        meant_as: Meant,
        mut visit: impl FnMut(u64, Position) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Some(position) = self.sized(limit)? {
            return visit(1, position);
        }
        self.read(&self.board, limit, meant_as, |number, answer| {
            let board = answer.map_err(|found| format!("board {number} is missing: {found}"))?;
            Ok(visit(number, self.with_squares(board)?)?)
        })
    }

    /// As [`load_each`](Self::load_each), but a missing board keeps its place and its number.
    pub fn load_answers(
        &self,
        limit: Limit,
        meant_as: Meant,
        mut visit: impl FnMut(u64, Answer) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Some(position) = self.sized(limit)? {
            return visit(1, Ok(position));
        }
        self.read(&self.board, limit, meant_as, |number, answer| match answer {
            Ok(board) => Ok(visit(number, Ok(self.with_squares(board)?))?),
            missing => Ok(visit(number, missing)?),
        })
    }

    /// Calls `visit` with each puzzle of another file, which need not have the format of `BOARD`.
    pub fn load_puzzles(
        &self,
        path: &Path,
        limit: Limit,
        mut visit: impl FnMut(Position),
    ) -> Result<(), Failure> {
        if path.as_os_str() == "-" && self.board == path {
            return Err(Failure::Input("BOARD and --puzzle cannot both be standard input".into()));
        }
        let options = Self { input: None, first_column: None, field: None, ..self.clone() };
        options.read(path, limit, Meant::Puzzles, |number, answer| {
            visit(answer.map_err(|found| format!("puzzle {number} is missing: {found}"))?);
            Ok(())
        })
    }

    /// The same arguments without `--queen` and `--block`.
    pub fn without_squares(&self) -> Self {
        Self { queen: Vec::new(), block: Vec::new(), ..self.clone() }
    }

    /// The squares of `--queen` on a board of n rows.
    pub fn added_queens(&self, n: u32) -> Result<Vec<Square>, Failure> {
        self.queen.iter().map(|queen| queen.on(n).map_err(Failure::Input)).collect()
    }

    /// The squares of `--block` on a board of n rows.
    pub fn added_blocks(&self, n: u32) -> Result<Vec<Square>, Failure> {
        self.block.iter().map(|block| block.on(n).map_err(Failure::Input)).collect()
    }

    /// Whether the arguments give just a size, with no file and no squares.
    pub fn is_size(&self) -> bool {
        self.number().is_some() && self.queen.is_empty() && self.block.is_empty()
    }

    fn number(&self) -> Option<&str> {
        let text = self.board.to_str()?.trim();
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(text)
    }

    /// The board, if `BOARD` is a number.
    fn sized(&self, limit: Limit) -> Result<Option<Position>, Failure> {
        let Some(text) = self.number() else { return Ok(None) };
        let n = limit.parse(text).map_err(Failure::Input)?;
        if let Some(size) = self.size.filter(|&size| size != u64::from(n)) {
            return Err(Failure::Input(format!("the board size is {n}, but --size says {size}")));
        }
        self.with_squares(Position::new(n)).map(Some)
    }

    /// Reads a file, or standard input for `-`, as the options say. It adds no squares.
    fn read(
        &self,
        path: &Path,
        limit: Limit,
        meant_as: Meant,
        mut visit: impl FnMut(u64, Answer) -> Result<(), Stop>,
    ) -> Result<(), Failure> {
        let limit = if limit.max > Limit::HELD.max { Limit::HELD } else { limit };
        let options = read::Options {
            limit,
            format: self.input,
            size: self.size.map(|size| limit.admit(size)).transpose().map_err(Failure::Input)?,
            first_column: self.first_column,
            field: self.field.as_deref(),
            text: match (self.strict, self.skip_text) {
                (true, _) => Text::Refuse,
                (_, true) => Text::Skip,
                _ => Text::TakeTitles,
            },
            symbols: &Symbols::new(&self.queen_symbol, &self.blocked_symbol, &self.empty_symbol)
                .map_err(Failure::Input)?,
            are_answers: meant_as == Meant::Solutions,
            are_many_puzzles: meant_as == Meant::Puzzles,
            has_words: false,
        };
        let (mut number, mut failure, mut sizes, mut skipped) = (0, None, None, Vec::new());
        let mut visit = |answer: Answer| {
            number += 1;
            if let Ok(n) = answer.as_ref().map(Position::n) {
                let (least, greatest) = sizes.unwrap_or((n, n));
                sizes = Some((n.min(least), n.max(greatest)));
            }
            visit(number, answer).map_err(|stop| match stop {
                Stop::Refused(cause) => cause,
                Stop::Failed(own) => {
                    failure = Some(own);
                    "the command has failed".into()
                }
            })
        };
        let mut skip = |line| skipped.extend((skipped.len() < MAX_NOTED).then_some(line));
        let outcome = read::read(open(path, path == self.board)?, options, &mut visit, &mut skip);
        note_skipped(path, &skipped, number, sizes);
        outcome.map_err(|cause| {
            failure.unwrap_or_else(|| Failure::Input(format!("{}: {cause}", name(path))))
        })
    }

    fn with_squares(&self, mut position: Position) -> Result<Position, Failure> {
        let n = position.n();
        for queen in self.added_queens(n)? {
            position.place(queen).map_err(Failure::Input)?;
        }
        for square in self.added_blocks(n)? {
            position.block(square).map_err(Failure::Input)?;
        }
        Ok(position)
    }
}

/// Why a file is not read to its end.
enum Stop {
    /// The file is at fault, and the reader adds the line to this cause.
    Refused(String),
    Failed(Failure),
}

impl From<String> for Stop {
    fn from(cause: String) -> Self {
        Self::Refused(cause)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

fn open(path: &Path, may_be_size: bool) -> Result<Box<dyn Read>, Failure> {
    if path.as_os_str() == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let is_not = if may_be_size { "neither a size nor" } else { "not" };
    let refusal = |error| format!("{path:?} is {is_not} a readable file: {error}");
    Ok(Box::new(File::open(path).map_err(|error| Failure::Input(refusal(error)))?))
}

/// The input, as a message names it.
fn name(path: &Path) -> String {
    if path.as_os_str() == "-" { "standard input".into() } else { path.display().to_string() }
}

/// If the reader has skipped text, says where, and how many boards of what sizes it has read.
fn note_skipped(path: &Path, skipped: &[u64], boards: u64, sizes: Option<(u32, u32)>) {
    let mut lines: Vec<_> = skipped.iter().map(|line| format!("line {line}")).collect();
    // Only the first few lines are kept, so the last of those may stand for many.
    if let Some(last) = lines.get_mut(MAX_NOTED - 1) {
        *last = "and more".into();
    }
    let read = match (boards, sizes) {
        (_, None) => "0 boards".into(),
        (1, Some((n, _))) => format!("1 board of size {n}"),
        (count, Some((n, greatest))) if n == greatest => format!("{count} boards of size {n}"),
        (count, Some((least, greatest))) => {
            format!("{count} boards of sizes {least} to {greatest}")
        }
    };
    if !lines.is_empty() {
        let (name, lines) = (name(path), lines.join(", "));
        note(format_args!("note: {name}: read {read}; skipped text on {lines}"));
    }
}

/// The value of `--queen` or `--block`.
#[derive(Clone, Copy)]
enum SquareArg {
    Named(Algebraic),
    Numbered(Square),
}

impl SquareArg {
    fn parse(text: &str) -> Result<Self, &'static str> {
        (Algebraic::parse(text.trim()).map(Self::Named))
            .or_else(|| text.parse().ok().map(Self::Numbered))
            .ok_or("expected one square, such as d5 or 3,3; repeat the option for more")
    }

    fn on(self, n: u32) -> Result<Square, String> {
        match self {
            Self::Named(name) => name.on(n).ok_or(format!("{name} is off the {n}×{n} board")),
            Self::Numbered(square) => Ok(square),
        }
    }
}

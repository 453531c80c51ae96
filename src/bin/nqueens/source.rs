//! The `BOARD` argument and the options that add to it.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use clap::Args;
use nqueens::Square;

use crate::failure::{Failure, note};
use crate::notation::Algebraic;
use crate::position::{Limit, Position};
use crate::read::{self, Reader, Symbols};

/// What the boards of an input are meant to be. It settles a list such as `2 0 0 0`, which is a
/// faulty solution, or a puzzle that counts from 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meant {
    Puzzles,
    Solutions,
}

/// Where a command gets its board.
#[derive(Args)]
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
    /// Refuse any text that would be passed over with a note, as a script that scores answers should
    #[arg(long)]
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
        let mut reader = self.open(limit, Meant::Puzzles)?;
        let position = reader.only_board().map_err(|error| self.unreadable(&error))?;
        let mut tally = Tally::default();
        tally.add(&position);
        self.note_skipped(&tally, &reader);
        self.with_squares(position)
    }

    /// Hands over each of the input's boards as it is read, with its number from 1.
    pub fn load_each(
        &self,
        limit: Limit,
        meant_as: Meant,
        mut visit: impl FnMut(u64, Position) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Some(position) = self.sized(limit)? {
            return visit(1, position);
        }
        let mut reader = self.open(limit, meant_as)?;
        let (mut tally, mut outcome) = (Tally::default(), Ok(()));
        while outcome.is_ok()
            && let Some(position) = reader.next_board().map_err(|error| self.unreadable(&error))?
        {
            tally.add(&position);
            outcome = visit(tally.boards, self.with_squares(position)?);
        }
        self.note_skipped(&tally, &reader);
        outcome
    }

    /// The squares of `--queen` on a board of n rows.
    pub fn added_queens(&self, n: u32) -> Result<Vec<Square>, Failure> {
        self.queen.iter().map(|queen| queen.on(n).map_err(Failure::Input)).collect()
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

    fn open(&self, limit: Limit, meant_as: Meant) -> Result<Reader<'static>, Failure> {
        let limit = if limit.max > Limit::HELD.max { Limit::HELD } else { limit };
        let options = read::Options {
            limit,
            format: self.input,
            size: self.size.map(|size| limit.admit(size)).transpose().map_err(Failure::Input)?,
            first_column: self.first_column,
            columns_first: false,
            strict: self.strict,
            finished: meant_as == Meant::Solutions,
            symbols: Symbols::new(&self.queen_symbol, &self.blocked_symbol, &self.empty_symbol)
                .map_err(Failure::Input)?,
        };
        let input: Box<dyn Read> = if self.is_standard_input() {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(&self.board).map_err(|error| {
                let board = &self.board;
                Failure::Input(format!("{board:?} is neither a size nor a readable file: {error}"))
            })?)
        };
        Ok(Reader::new(input, options))
    }

    fn is_standard_input(&self) -> bool {
        self.board.as_os_str() == "-"
    }

    /// The input, as a message names it.
    fn name(&self) -> String {
        match self.is_standard_input() {
            true => "standard input".into(),
            false => self.board.display().to_string(),
        }
    }

    fn unreadable(&self, read::Error(cause): &read::Error) -> Failure {
        Failure::Input(format!("{}: {cause}", self.name()))
    }

    /// If the reader has passed over text, says where, and what it has read.
    fn note_skipped(&self, tally: &Tally, reader: &Reader) {
        let mut lines: Vec<_> =
            reader.skipped().iter().map(|line| format!("line {line}")).collect();
        // The reader stops keeping lines at its limit, so the last may stand for many.
        if let Some(last) = lines.get_mut(read::MAX_NOTED - 1) {
            *last = "and more".into();
        }
        if !lines.is_empty() {
            let (name, lines) = (self.name(), lines.join(", "));
            note(format_args!("note: {name}: read {tally}; skipped text on {lines}"));
        }
    }

    fn with_squares(&self, mut position: Position) -> Result<Position, Failure> {
        let n = position.n();
        for queen in self.added_queens(n)? {
            position.place(queen).map_err(Failure::Input)?;
        }
        for block in &self.block {
            block.on(n).and_then(|square| position.block(square)).map_err(Failure::Input)?;
        }
        Ok(position)
    }
}

/// How many boards have been read, and their least and greatest size.
#[derive(Default)]
struct Tally {
    boards: u64,
    sizes: Option<(u32, u32)>,
}

impl Tally {
    fn add(&mut self, position: &Position) {
        let n = position.n();
        let (least, greatest) = self.sizes.unwrap_or((n, n));
        self.sizes = Some((least.min(n), greatest.max(n)));
        self.boards += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.boards, self.sizes) {
            (_, None) => write!(f, "0 boards"),
            (1, Some((n, _))) => write!(f, "1 board of size {n}"),
            (boards, Some((n, greatest))) if n == greatest => {
                write!(f, "{boards} boards of size {n}")
            }
            (boards, Some((least, greatest))) => {
                write!(f, "{boards} boards of sizes {least} to {greatest}")
            }
        }
    }
}

#[derive(Clone, Copy)]
enum SquareArg {
    Named(Algebraic),
    Numbered(Square),
}

impl SquareArg {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let numbered = || {
            let (row, column) = text.split_once(',')?;
            Some(Square::new(row.trim().parse().ok()?, column.trim().parse().ok()?))
        };
        (Algebraic::parse(text.trim()).map(Self::Named))
            .or_else(|| numbered().map(Self::Numbered))
            .ok_or("expected one square, such as d5 or 3,3; repeat the option for more")
    }

    fn on(self, n: u32) -> Result<Square, String> {
        match self {
            Self::Named(name) => name.on(n).ok_or_else(|| name.off_board(n)),
            Self::Numbered(square) => Ok(square),
        }
    }
}

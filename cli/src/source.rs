//! The `BOARD` argument and the options that add to it.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use clap::Args;
use nqueens::Square;

use crate::failure::{Failure, note};
use crate::notation::Algebraic;
use crate::position::{Limit, Position};
use crate::read::{self, Reader, Symbols};

/// What a command expects its boards to be. The list `2 0 0 0` could be a wrong solution, or a
/// puzzle that counts from 1 and has 0 for an open row.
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
    /// Refuse text that would be skipped with a note; for scripts that score answers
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
        self.note_skipped(&reader, 1, [position.n(); 2]);
        self.with_squares(position)
    }

    /// Calls `visit` with each board as it is read, and with its number from 1.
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
        let (mut boards, mut sizes, mut outcome) = (0, [u32::MAX, 0], Ok(()));
        while outcome.is_ok()
            && let Some(position) = reader.next_board().map_err(|error| self.unreadable(&error))?
        {
            boards += 1;
            sizes = [sizes[0].min(position.n()), sizes[1].max(position.n())];
            outcome = visit(boards, self.with_squares(position)?);
        }
        self.note_skipped(&reader, boards, sizes);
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
        let reader = match self.is_standard_input() {
            true => Reader::new(io::stdin(), options),
            false => File::open(&self.board).and_then(|file| Reader::new(file, options)),
        };
        let refusal =
            |error| format!("{:?} is neither a size nor a readable file: {error}", self.board);
        reader.map_err(|error| Failure::Input(refusal(error)))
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

    /// If the reader has skipped text, says where, and how many boards of what sizes it has read.
    fn note_skipped(&self, reader: &Reader, boards: u64, [least, greatest]: [u32; 2]) {
        let mut lines: Vec<_> =
            reader.skipped().iter().map(|line| format!("line {line}")).collect();
        // The reader keeps only the first few lines, so the last of those may stand for many.
        if let Some(last) = lines.get_mut(read::MAX_NOTED - 1) {
            *last = "and more".into();
        }
        let read = match boards {
            0 => "0 boards".into(),
            1 => format!("1 board of size {least}"),
            _ if least == greatest => format!("{boards} boards of size {least}"),
            _ => format!("{boards} boards of sizes {least} to {greatest}"),
        };
        if !lines.is_empty() {
            let (name, lines) = (self.name(), lines.join(", "));
            note(format_args!("note: {name}: read {read}; skipped text on {lines}"));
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

/// The value of `--queen` or `--block`.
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
            Self::Named(name) => name.on(n).ok_or(format!("{name} is off the {n}×{n} board")),
            Self::Numbered(square) => Ok(square),
        }
    }
}

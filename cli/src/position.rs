//! A board as the user gave it: any size, any queens, any blocked squares.

use std::collections::BTreeSet;

use nqueens::large::{self, OPEN};
use nqueens::{MAX_BOARD_SIZE, Puzzle, Square};

/// The most blocked squares of a board, and the most queens that share a row with another.
pub const MAX_LISTED: usize = 1_000_000;

/// The largest board that a job takes.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The largest n.
    pub max: u32,
    /// The job's name, as in "must be from 1 to 64 for a puzzle".
    pub job: &'static str,
}

impl Limit {
    /// The limit for any job that keeps a column in memory for each row.
    pub const HELD: Self =
        Self { max: large::MAX_SIZE as u32, job: "a puzzle or a board from a file" };

    /// Gives n back if it is from 1 to the limit, and otherwise says what the limit is.
    pub fn admit(self, n: u64) -> Result<u32, String> {
        match u32::try_from(n) {
            Ok(n) if (1..=self.max).contains(&n) => Ok(n),
            _ => Err(self.refusal(n)),
        }
    }

    /// Parses a size that the user typed, and checks it against the limit.
    pub fn parse(self, text: &str) -> Result<u32, String> {
        text.trim().parse().map_err(|_| self.refusal(text)).and_then(|n| self.admit(n))
    }

    /// The message for a size outside the limit.
    pub fn refusal(self, size: impl std::fmt::Display) -> String {
        format!("the board size must be from 1 to {} for {}, not {size}", self.max, self.job)
    }
}

/// A board of n rows with placed queens and blocked squares. Its queens may attack each other.
///
/// It takes four bytes a row once it has a queen, and no memory before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    n: u32,
    /// Each row's leftmost queen or [`OPEN`]; empty while there is no queen.
    columns: Vec<u32>,
    /// The queens that have another to their left.
    crowded: BTreeSet<Square>,
    blocked: BTreeSet<Square>,
}

impl Position {
    /// The empty board of n rows.
    pub fn new(n: u32) -> Self {
        Self { n, columns: Vec::new(), crowded: BTreeSet::new(), blocked: BTreeSet::new() }
    }

    /// The board with these columns, each of which is on the board or [`OPEN`].
    pub fn from_columns(columns: Vec<u32>) -> Self {
        let empty = Self::new(columns.len() as u32);
        if columns.iter().all(|&column| column == OPEN) { empty } else { Self { columns, ..empty } }
    }

    /// The number of rows.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// Places a queen, or says why that cannot be done.
    pub fn place(&mut self, square: Square) -> Result<(), String> {
        self.check_inside(square)?;
        if self.columns.is_empty() {
            self.columns = vec![OPEN; Limit::HELD.admit(self.n.into())? as usize];
        }
        let leftmost = &mut self.columns[square.row as usize];
        let other = square.column.max(*leftmost);
        *leftmost = square.column.min(*leftmost);
        if other == OPEN || other == *leftmost {
            return Ok(());
        }
        add_to(&mut self.crowded, Square::new(square.row, other), "queens that share a row")
    }

    /// Blocks a square, or says why that cannot be done.
    pub fn block(&mut self, square: Square) -> Result<(), String> {
        self.check_inside(square)?;
        add_to(&mut self.blocked, square, "blocked squares")
    }

    /// Blocks the squares where row + column is `sum`, or else their mirror image.
    pub fn block_diagonal(&mut self, sum: u32, is_mirrored: bool) -> Result<(), String> {
        let last = self.n - 1;
        (sum.saturating_sub(last)..=sum.min(last)).try_for_each(|row| {
            self.block(Square::new(row, if is_mirrored { last + row - sum } else { sum - row }))
        })
    }

    /// The square of a row and a column that count from `first`.
    pub fn square(&self, pair: &[u32], first: u32) -> Result<Square, String> {
        let (square, n) =
            (Square::new(pair[0].wrapping_sub(first), pair[1].wrapping_sub(first)), self.n);
        let refusal = |_| format!("{pair:?} is off the {n}×{n} board, counting from {first}");
        self.check_inside(square).map(|()| square).map_err(refusal)
    }

    fn check_inside(&self, square: Square) -> Result<(), String> {
        match self.n {
            n if square.row < n && square.column < n => Ok(()),
            n => Err(format!("{square} is off the {n}×{n} board")),
        }
    }

    /// Whether a queen is placed or a square is blocked.
    pub fn is_puzzle(&self) -> bool {
        !(self.columns.is_empty() && self.blocked.is_empty())
    }

    /// Refuses `--fundamental` on a puzzle.
    pub fn require_symmetry(&self) -> Result<(), String> {
        match self.is_puzzle() {
            false => Ok(()),
            true => Err("--fundamental needs an empty board: placed queens and blocked squares \
                         break its symmetry"
                .into()),
        }
    }

    /// Whether a queen stands on this square.
    pub fn has_queen(&self, square: Square) -> bool {
        self.columns.get(square.row as usize) == Some(&square.column)
            || self.crowded.contains(&square)
    }

    /// The placed queens: each row's leftmost from the top down, and then the others.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        let rows = self.columns.iter().zip(0..).filter(|&(&column, _)| column != OPEN);
        rows.map(|(&column, row)| Square::new(row, column)).chain(self.crowded.iter().copied())
    }

    /// The rows that have no queen.
    pub fn open_rows(&self) -> impl Iterator<Item = u32> {
        let open = self.columns.iter().zip(0..).filter(|&(&column, _)| column == OPEN);
        open.map(|(_, row)| row).chain(self.columns.len() as u32..self.n)
    }

    /// The blocked squares.
    pub fn blocked(&self) -> &BTreeSet<Square> {
        &self.blocked
    }

    /// Each row's leftmost queen, or [`OPEN`].
    pub fn into_columns(mut self) -> Vec<u32> {
        self.columns.resize(self.n as usize, OPEN);
        self.columns
    }

    /// The position as the library's solvers take it. It fails past 64 rows.
    pub fn puzzle(&self) -> Result<Puzzle<MAX_BOARD_SIZE>, nqueens::Error> {
        let mut puzzle = Puzzle::new(self.n as usize)?;
        self.queens().try_for_each(|queen| puzzle.place(queen))?;
        self.blocked.iter().try_for_each(|&square| puzzle.block(square))?;
        Ok(puzzle)
    }
}

fn add_to(squares: &mut BTreeSet<Square>, square: Square, what: &str) -> Result<(), String> {
    squares.insert(square);
    if squares.len() > MAX_LISTED {
        return Err(format!("a board may have at most {MAX_LISTED} {what}"));
    }
    Ok(())
}

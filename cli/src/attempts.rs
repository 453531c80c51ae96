//! `--puzzle`: the puzzles that the boards given are attempts at.

use std::path::PathBuf;

use clap::Args;
use nqueens::Square;

use crate::failure::Failure;
use crate::position::{Limit, Position};
use crate::source::BoardArgs;

/// The option that makes a command's boards attempts.
#[derive(Args)]
pub struct PuzzleFileArgs {
    /// The boards are attempts at this file's puzzles: the k-th at the k-th, or all at the only one
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,
}

impl PuzzleFileArgs {
    /// The file's puzzles, if the option was given. `attempts` is where the boards come from.
    pub fn load(&self, attempts: &BoardArgs, limit: Limit) -> Result<Option<Puzzles>, Failure> {
        let Some(path) = &self.puzzle else { return Ok(None) };
        let mut puzzles = Vec::new();
        attempts.load_puzzles(path, limit, |puzzle| puzzles.push(Clues::of(&puzzle)))?;
        if puzzles.is_empty() {
            return Err(Failure::Input(format!("{} holds no puzzle", path.display())));
        }
        Ok(Some(Puzzles(puzzles)))
    }
}

/// One or more puzzles.
pub struct Puzzles(Vec<Clues>);

impl Puzzles {
    /// The puzzle of the attempt with this number, from 1. Otherwise it says why none fits.
    pub fn of(&self, number: u64, attempt: &Position) -> Result<&Clues, String> {
        let index = if self.0.len() == 1 { 0 } else { number as usize - 1 };
        match (self.0.get(index), attempt.n()) {
            (None, _) => Err(format!("there are only {} puzzles", self.0.len())),
            (Some(Clues { n, .. }), own) if own != *n => {
                Err(format!("it is {own}×{own}, but the puzzle is {n}×{n}"))
            }
            (Some(clues), _) => Ok(clues),
        }
    }

    /// What is wrong with this number of attempts, if anything.
    pub fn miscount(&self, attempts: u64) -> Option<String> {
        match (attempts, self.0.len() as u64) {
            (0, 1) => Some("there is no board for the puzzle".into()),
            (boards, puzzles) if boards == puzzles || puzzles == 1 => None,
            (1, puzzles) => Some(format!("there is 1 board for {puzzles} puzzles")),
            (boards, puzzles) => Some(format!("there are {boards} boards for {puzzles} puzzles")),
        }
    }
}

/// What a puzzle gives. Unlike a [`Position`], it takes no memory for an open row.
#[derive(Clone)]
pub struct Clues {
    pub n: u32,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

impl Clues {
    /// All that stands on this board.
    pub fn of(puzzle: &Position) -> Self {
        let blocked = puzzle.blocked().iter().copied().collect();
        Self { n: puzzle.n(), queens: puzzle.queens().collect(), blocked }
    }

    /// The board that has these clues, and the player's queens too.
    pub fn with(&self, played: impl IntoIterator<Item = Square>) -> Result<Position, Failure> {
        let mut position = Position::new(self.n);
        for queen in self.queens.iter().copied().chain(played) {
            position.place(queen).map_err(Failure::Input)?;
        }
        for &square in &self.blocked {
            position.block(square).map_err(Failure::Input)?;
        }
        Ok(position)
    }
}

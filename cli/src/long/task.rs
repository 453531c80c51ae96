//! What a count counts, and which part of it a process does.

use std::fmt;
use std::str::FromStr;

use nqueens::count::Plan;

/// What is counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    /// The solutions of the empty board of this size.
    All(usize),
    /// Their symmetry classes.
    Fundamental(usize),
    /// The solutions within each row's mask of allowed columns.
    Puzzle(Vec<u32>),
}

impl Task {
    pub fn plan(&self) -> Result<Plan, nqueens::Error> {
        match self {
            Self::All(n) => Plan::new(*n),
            Self::Fundamental(n) => Plan::fundamental(*n),
            Self::Puzzle(allowed) => Plan::masked(allowed),
        }
    }

    /// Describes this task, so that a message can tell it from `other`.
    pub fn unlike(&self, other: &Self) -> String {
        match (self, other) {
            (Self::All(n), _) => format!("all solutions for n = {n}"),
            (Self::Fundamental(n), _) => format!("the fundamental solutions for n = {n}"),
            (Self::Puzzle(own), Self::Puzzle(other)) if own.len() == other.len() => {
                format!("a different puzzle with n = {}", own.len())
            }
            (Self::Puzzle(own), _) => format!("a puzzle with n = {}", own.len()),
        }
    }
}

/// One of the parts into which `--shard` cuts a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u32,
    pub of: u32,
}

impl Shard {
    /// A count that is not cut.
    pub const WHOLE: Self = Self { index: 0, of: 1 };
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').map(|(index, of)| (index.parse(), of.parse()));
        match numbers {
            Some((Ok(index), Ok(of))) if index < of => Ok(Self { index, of }),
            _ => Err("expected I/K with I from 0 to K - 1 and K below 2^32, such as 0/16"),
        }
    }
}

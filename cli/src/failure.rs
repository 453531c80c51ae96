//! Every way that a command ends without an answer, and its exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::position::Position;

/// Why a command did not end with status 0.
#[derive(Debug)]
pub enum Failure {
    /// Status 1: it is proved that there is no solution, for this reason.
    NoSolution(String),
    /// Status 1: a command that takes many boards has said which are at fault.
    CheckFailed,
    /// Status 2: bad usage or input.
    Input(String),
    /// Status 2: the arguments do not parse.
    Usage(clap::Error),
    /// Status 2: standard output could not be written. A closed pipe is no error.
    Output(io::Error),
    /// Status 3: stopped at a limit.
    GaveUp(String),
}

impl Failure {
    /// A solver has proved that this position cannot be finished.
    pub fn unsolvable(position: &Position) -> Self {
        Self::NoSolution(match (position.is_puzzle(), position.n()) {
            (true, _) => "the puzzle cannot be finished".into(),
            (false, n) => format!("{n} queens do not fit on a {n}×{n} board"),
        })
    }

    /// How a command ends that has reported on each board, and may have found some at fault.
    pub fn verdict(outcome: Result<(), Self>, has_fault: bool) -> Result<(), Self> {
        match outcome {
            // A reader that has seen enough must not turn a failed check into a success.
            Err(Self::Output(error)) if has_fault && error.kind() == io::ErrorKind::BrokenPipe => {
                Err(Self::CheckFailed)
            }
            Ok(()) if has_fault => Err(Self::CheckFailed),
            outcome => outcome,
        }
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::CheckFailed => return ExitCode::FAILURE,
            Self::NoSolution(reason) => (1, format!("no solution: {reason}")),
            Self::Input(cause) => (2, format!("error: {cause}")),
            Self::Usage(error) => (2, error.to_string().trim_end().into()),
            Self::Output(error) => (2, format!("error: cannot write the output: {error}")),
            Self::GaveUp(cause) => (3, format!("gave up: {cause}")),
        };
        note(message);
        ExitCode::from(status)
    }
}

impl From<nqueens::Error> for Failure {
    fn from(error: nqueens::Error) -> Self {
        Self::Input(error.to_string())
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
///
/// A message may quote a file's name, whose control codes must not drive the terminal.
pub fn note(message: impl Display) {
    let shown = |symbol: char| match symbol.is_control() && symbol != '\n' {
        true => symbol.escape_default().to_string(),
        false => symbol.to_string(),
    };
    let _ =
        writeln!(io::stderr(), "{}", message.to_string().chars().map(shown).collect::<String>());
}

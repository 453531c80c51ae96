//! Running the program.

use std::time::Duration;

/// What a run left behind.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// The program, with arguments that are parted by spaces.
pub fn command(arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_nqueens"));
    command.args(arguments.split_whitespace());
    command
}

pub fn run(arguments: &str) -> Run {
    feed(arguments, "")
}

pub fn feed(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run_command(command(arguments), input)
}

pub fn run_command(command: std::process::Command, input: impl AsRef<[u8]>) -> Run {
    let output = assert_cmd::Command::from_std(command)
        .write_stdin(input.as_ref())
        .timeout(Duration::from_secs(60))
        .output()
        .unwrap();
    Run {
        status: output.status.code().expect("the program was killed"),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    /// The output of a run that must have succeeded in silence.
    #[track_caller]
    pub fn answer(self) -> String {
        assert!(self.status == 0 && self.err.is_empty(), "{self:?}");
        self.out
    }

    /// The output of a run that must have succeeded with one note, which ends in these lines.
    #[track_caller]
    pub fn noted(self, lines: &str) -> String {
        let is_noted =
            self.err.starts_with("note: ") && self.err.ends_with(&format!(" on {lines}\n"));
        assert!(self.status == 0 && is_noted && self.err.lines().count() == 1, "{self:?}");
        self.out
    }

    /// Asserts the status, that there is no output, and that the message holds this text.
    #[track_caller]
    pub fn fails(self, status: i32, message: &str) {
        let is_right = self.status == status && self.out.is_empty() && self.err.contains(message);
        assert!(is_right, "expected status {status} and {message:?}: {self:?}");
    }
}

/// Boards as `--format columns` writes them.
pub fn lines(boards: &[Vec<u8>]) -> String {
    let line = |board: &Vec<u8>| board.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
    boards.iter().map(|board| line(board) + "\n").collect()
}

/// The boards in output of `--format columns`.
pub fn boards(text: &str) -> Vec<Vec<u32>> {
    text.lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
}

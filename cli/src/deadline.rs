//! `--time-limit`: long work runs in slices, and looks at the clock between them.

use std::time::{Duration, Instant};

use clap::Args;
use nqueens::{Error, Job, Step};

use crate::failure::Failure;

/// The steps of a solver between looks at the clock: a few milliseconds.
pub const SLICE: u32 = 1 << 17;

/// Repeats a call with a budget of `steps`, until it has a result, has none, or `check` fails.
pub fn in_slices<T>(
    steps: u32,
    mut step: impl FnMut(&mut u32) -> Result<Step<T>, Error>,
    check: impl Fn() -> Result<(), Failure>,
) -> Result<Option<T>, Failure> {
    loop {
        match step(&mut { steps })? {
            Step::Found(result) => return Ok(Some(result)),
            Step::Paused => check()?,
            Step::Done => return Ok(None),
        }
    }
}

/// The time limit of a command.
#[derive(Args)]
pub struct TimeLimitArgs {
    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

impl TimeLimitArgs {
    /// Starts the clock.
    pub fn start(&self) -> Deadline {
        Deadline { start: Instant::now(), limit: self.time_limit }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds above 0, such as 10 or 0.5"),
    }
}

/// The moment at which a command gives up, if there is one.
#[derive(Clone, Copy)]
pub struct Deadline {
    start: Instant,
    limit: Option<Duration>,
}

impl Deadline {
    /// This deadline, or else one that is `limit` from now.
    pub fn or_after(self, limit: Duration) -> Self {
        match self.limit {
            Some(_) => self,
            None => Self { start: Instant::now(), limit: Some(limit) },
        }
    }

    /// [`Job::wait`], which gives up once the time is up.
    pub fn run<J: Job>(&self, job: &mut J) -> Result<Option<J::Output>, Failure> {
        in_slices(SLICE, |budget| job.poll(budget), || self.check())
    }

    /// Fails with [`Failure::GaveUp`] once the time is up.
    pub fn check(&self) -> Result<(), Failure> {
        match self.limit {
            Some(limit) if self.start.elapsed() >= limit => Err(Failure::GaveUp(format!(
                "the time limit of {} s has passed; --time-limit sets it",
                limit.as_secs_f64()
            ))),
            _ => Ok(()),
        }
    }
}

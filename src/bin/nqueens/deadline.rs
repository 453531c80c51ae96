//! `--time-limit`: long work runs in slices, and looks at the clock between them.

use std::time::{Duration, Instant};

use clap::Args;

use crate::failure::Failure;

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

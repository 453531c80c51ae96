//! What `solve` looks at whenever it pauses: the time limit, and whether it seems to be stuck.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::deadline::Deadline;
use crate::failure::{Failure, note};

/// How long a person waits for the first board before being told of quicker ways.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Watch {
    deadline: Deadline,
    start: Instant,
    /// Cleared by the first board, or by giving the advice.
    may_advise: AtomicBool,
}

impl Watch {
    /// `could_stall` says that the order of the boards may be what keeps the first one away.
    pub fn new(deadline: Deadline, could_stall: bool) -> Self {
        let may_advise = AtomicBool::new(could_stall && io::stderr().is_terminal());
        Self { deadline, start: Instant::now(), may_advise }
    }

    pub fn note_board(&self) {
        // Reading first keeps the threads from passing the flag between their caches.
        if self.may_advise.load(Ordering::Relaxed) {
            self.may_advise.store(false, Ordering::Relaxed);
        }
    }

    /// Fails with [`Failure::GaveUp`] once the time is up.
    pub fn check(&self) -> Result<(), Failure> {
        if self.may_advise.load(Ordering::Relaxed) && self.start.elapsed() >= PATIENCE {
            self.may_advise.store(false, Ordering::Relaxed);
            note(
                "note: the first board in order can be very hard to find; \
                 try --any-order, or `nqueens find` for one board",
            );
        }
        self.deadline.check()
    }
}

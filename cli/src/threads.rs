//! Threads that share one piece of work, and end together.

use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Barrier, OnceLock};
use std::time::Duration;
use std::{io, thread};

use nqueens::Error;

use crate::failure::Failure;
use crate::memory;

/// How often a thread that only waits looks at the state of the work.
pub const TICK: Duration = Duration::from_millis(50);

const STACK_BYTES: usize = 2 << 20;

/// Far more than a thread needs besides its stack before it reaches our code.
const START_UP_BYTES: usize = 512 << 10;

/// Any thread of a team can end the work early. The first reason given is the outcome.
#[derive(Default)]
pub struct Team(OnceLock<Result<(), Failure>>);

impl Team {
    /// Calls `work` on a new thread for each state, and `watch` on this one at each tick, until all
    /// have returned. A failure of either ends the work.
    pub fn run<S: Send>(
        &self,
        states: impl IntoIterator<Item = S>,
        work: impl Fn(S) -> Result<(), Failure> + Sync,
        watch: impl FnMut() -> Result<(), Failure>,
    ) {
        let states = Vec::from_iter(states);
        match states.len() {
            0 | 1 => self.run_threads(states, work, watch),
            threads => {
                let message = format!("out of memory for {threads} threads; lower --threads");
                memory::with_message(message, || self.run_threads(states, work, watch));
            }
        }
    }

    fn run_threads<S: Send>(
        &self,
        states: Vec<S>,
        work: impl Fn(S) -> Result<(), Failure> + Sync,
        mut watch: impl FnMut() -> Result<(), Failure>,
    ) {
        let (work, has_started, have_all_started) = (&work, &Barrier::new(2), &OnceLock::new());
        // Nothing is sent. The channel closes when the last thread drops its sender.
        let (sender, receiver) = mpsc::channel::<()>();
        thread::scope(|scope| {
            // A thread that runs out of memory while it starts aborts the program. So they start
            // one by one, and none takes memory for its work before the last has started.
            let started: io::Result<()> = states.into_iter().try_for_each(move |state| {
                require_room(STACK_BYTES + START_UP_BYTES);
                let sender = sender.clone();
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    has_started.wait();
                    have_all_started.wait();
                    self.attempt(|| work(state));
                    drop(sender);
                })?;
                has_started.wait();
                Ok(())
            });
            if let Err(error) = started {
                let cause = format!("cannot start a thread: {error}; lower --threads");
                self.end(Err(Failure::Input(cause)));
            }
            have_all_started.get_or_init(|| ());
            while receiver.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                self.attempt(&mut watch);
            }
        });
    }

    /// Does a task on this thread, unless the work has ended. A failure ends the work. So does a
    /// panic, or other threads might wait for this one for ever.
    pub fn attempt(&self, task: impl FnOnce() -> Result<(), Failure>) {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.check().and_then(|()| task())));
        if let Err(failure) = outcome.unwrap_or(Err(Error::Internal.into())) {
            self.end(Err(failure));
        }
    }

    /// Ends the work, unless it has ended already.
    pub fn end(&self, outcome: Result<(), Failure>) {
        self.0.get_or_init(|| outcome);
    }

    /// Fails once the work has ended, so that a thread can leave by `?`. Nobody sees this failure,
    /// since an earlier reason is the outcome.
    pub fn check(&self) -> Result<(), Failure> {
        self.0.get().map_or(Ok(()), |_| Err(Error::Internal.into()))
    }

    pub fn into_outcome(self) -> Result<(), Failure> {
        self.0.into_inner().unwrap_or(Ok(()))
    }
}

/// Allocates this much memory and frees it. If there is too little, the program exits cleanly.
fn require_room(bytes: usize) {
    // After glibc frees a large block, it keeps later ones of that size for itself. Shrinking the
    // block first gives the memory back to the system, which needs it for the stack.
    black_box(Vec::<u8>::with_capacity(bytes)).shrink_to(1);
}

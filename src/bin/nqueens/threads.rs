//! Threads that work while the calling thread watches.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::failure::Failure;

/// The time between two calls of the watcher.
const TICK: Duration = Duration::from_millis(50);

/// Tells the threads to return early.
pub struct Stop(AtomicBool);

impl Stop {
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Calls `work` on a thread for each state, and `watch` at each tick until all have returned.
/// The first failure of either stops the rest.
pub fn run<S: Send>(
    states: impl IntoIterator<Item = S>,
    work: impl Fn(S, &Stop) -> Result<(), nqueens::Error> + Sync,
    mut watch: impl FnMut() -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (work, stop) = (&work, &Stop(AtomicBool::new(false)));
    thread::scope(|scope| {
        // The channel closes when the last thread ends.
        let (errors, inbox) = mpsc::channel();
        let mut outcome = states.into_iter().try_for_each(move |state| {
            let errors = errors.clone();
            let body = move || work(state, stop).map_err(|error| errors.send(error));
            spawn(scope, body)
        });
        while outcome.is_ok() {
            outcome = match inbox.recv_timeout(TICK) {
                Ok(error) => Err(error.into()),
                Err(RecvTimeoutError::Timeout) => watch(),
                Err(RecvTimeoutError::Disconnected) => break,
            };
        }
        stop.0.store(true, Ordering::Relaxed);
        outcome
    })
}

/// Starts a thread whose result nobody reads.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    body: impl FnOnce() -> T + Send + 'scope,
) -> Result<(), Failure> {
    let started = thread::Builder::new().spawn_scoped(scope, body).map(drop);
    started
        .map_err(|error| Failure::Input(format!("cannot start a thread: {error}; lower --threads")))
}

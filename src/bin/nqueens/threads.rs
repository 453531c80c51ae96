//! Threads that work while the calling thread watches.

use std::hint::black_box;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Barrier, OnceLock};
use std::thread;
use std::time::Duration;

use crate::failure::Failure;

/// The time between two calls of the watcher.
const TICK: Duration = Duration::from_millis(50);

const STACK_BYTES: usize = 2 << 20;

/// Far more than a thread needs besides its stack before it reaches our code.
const START_UP_BYTES: usize = 512 << 10;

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
        let bodies = states.into_iter().map(move |state| {
            let errors = errors.clone();
            move || work(state, stop).map_err(|error| errors.send(error))
        });
        let mut outcome = spawn_all(scope, bodies);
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

/// Runs each body on a thread of its own, or none of them. Nobody reads their results.
///
/// A thread that runs out of memory while it starts aborts the program. So they start one by one,
/// each once there is seen to be room, and none works before the last has started.
pub fn spawn_all<'scope, T>(
    scope: &'scope thread::Scope<'scope, '_>,
    mut bodies: impl Iterator<Item = impl FnOnce() -> T + Send + 'scope>,
) -> Result<(), Failure> {
    let (has_started, have_all_started) = (Arc::new(Barrier::new(2)), Arc::new(OnceLock::new()));
    let outcome: io::Result<()> = bodies.try_for_each(|body| {
        require_room(STACK_BYTES + START_UP_BYTES)?;
        let (this_one, all) = (Arc::clone(&has_started), Arc::clone(&have_all_started));
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
            this_one.wait();
            if *all.wait() {
                body();
            }
        })?;
        has_started.wait();
        Ok(())
    });
    have_all_started.get_or_init(|| outcome.is_ok());
    outcome
        .map_err(|error| Failure::Input(format!("cannot start a thread: {error}; lower --threads")))
}

/// Asks for this much memory, and gives it back.
fn require_room(bytes: usize) -> io::Result<()> {
    let mut block = Vec::<u8>::new();
    block.try_reserve_exact(bytes)?;
    // glibc would keep the next block as large as one that it saw freed, and so learn nothing.
    black_box(&mut block).shrink_to(1);
    Ok(())
}

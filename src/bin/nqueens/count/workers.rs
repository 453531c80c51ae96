//! The threads of a count.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use nqueens::Step;
use nqueens::count::{Counter, Kernel, Plan, Tally, recommended_workspace};

use super::ledger::Ledger;
use crate::failure::Failure;

/// How often the calling thread looks at the count.
const TICK: Duration = Duration::from_millis(20);

/// The steps between a thread's looks at the stop flag.
const SLICE: u32 = 64;

/// A workspace for each thread.
pub struct Workers<'p> {
    plan: &'p Plan,
    kernel: Kernel,
    workspaces: Vec<Vec<u32>>,
}

impl<'p> Workers<'p> {
    /// Reserves memory for up to `threads` threads. Its pages cost nothing until they are used.
    pub fn new(plan: &'p Plan, kernel: Kernel, threads: usize) -> Result<Self, Failure> {
        let threads = threads.min(plan.units() as usize).max(1);
        let words = recommended_workspace(plan.n());
        let workspaces = (0..threads).map(|_| bytemuck::allocation::try_zeroed_vec(words));
        let mut workspaces = workspaces.collect::<Result<Vec<_>, ()>>().map_err(|()| {
            let each = (4 * words).div_ceil(1 << 20);
            Failure::Input(format!("out of memory for {threads} × {each} MiB; lower --threads"))
        })?;
        let kernel = Counter::new(plan, kernel, &mut workspaces[0])?.kernel();
        Ok(Self { plan, kernel, workspaces })
    }

    /// The kernel in use, which is never `auto`.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub fn threads(&self) -> usize {
        self.workspaces.len()
    }

    /// Does every unit on the calling thread.
    pub fn run_here(&mut self) -> Result<Tally, Failure> {
        let mut counter = Counter::new(self.plan, self.kernel, &mut self.workspaces[0])?;
        Ok(counter.run(0..self.plan.units())?)
    }

    /// Does the ledger's units. Meanwhile `watch` sees the ledger at each tick; if it fails, the
    /// threads stop.
    pub fn run(
        &mut self,
        ledger: Ledger,
        mut watch: impl FnMut(&Ledger) -> Result<(), Failure>,
    ) -> Result<Ledger, Failure> {
        let shared = &Shared { ledger: Mutex::new(ledger), stop: AtomicBool::new(false) };
        let (plan, kernel, workspaces) = (self.plan, self.kernel, self.workspaces.iter_mut());
        thread::scope(|scope| {
            let supervise = || {
                // The channel closes when the last thread ends.
                let (errors, inbox) = mpsc::channel();
                for (index, workspace) in workspaces.enumerate() {
                    let counter = Counter::new(plan, kernel, workspace)?;
                    let errors = errors.clone();
                    let work = move || shared.work(index, counter).map_err(|e| errors.send(e));
                    thread::Builder::new().spawn_scoped(scope, work).map_err(|error| {
                        Failure::Input(format!("cannot start a thread: {error}; lower --threads"))
                    })?;
                }
                drop(errors);
                loop {
                    match inbox.recv_timeout(TICK) {
                        Ok(error) => return Err(Failure::from(error)),
                        Err(RecvTimeoutError::Timeout) => watch(&shared.snapshot())?,
                        Err(RecvTimeoutError::Disconnected) => return Ok(shared.snapshot()),
                    }
                }
            };
            let outcome = supervise();
            shared.stop.store(true, Ordering::Relaxed);
            outcome
        })
    }
}

struct Shared {
    ledger: Mutex<Ledger>,
    stop: AtomicBool,
}

impl Shared {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().expect("no thread panics with the ledger")
    }

    /// A copy, so that no thread waits for a slow disk or terminal.
    fn snapshot(&self) -> Ledger {
        self.ledger().clone()
    }

    fn work(&self, thread: usize, mut counter: Counter) -> Result<(), nqueens::Error> {
        loop {
            let Some(unit) = self.ledger().take(thread) else { return Ok(()) };
            counter.select(unit..unit + 1)?;
            let tally = loop {
                match counter.step(&mut { SLICE }) {
                    Step::Found(tally) => break tally,
                    Step::Paused if self.stop.load(Ordering::Relaxed) => return Ok(()),
                    Step::Paused => {}
                    Step::Done => return Err(nqueens::Error::State),
                }
            };
            self.ledger().enter(thread, tally);
        }
    }
}

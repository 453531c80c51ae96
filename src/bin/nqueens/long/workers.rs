//! The join, on many threads.

use std::sync::{Mutex, MutexGuard};

use nqueens::Step;
use nqueens::count::{Counter, Kernel, Plan, workspace_words};

use super::ledger::Ledger;
use crate::failure::Failure;
use crate::threads::{self, Stop};

/// The steps between a thread's looks at the stop flag: milliseconds on the largest board.
const SLICE: u32 = 64;

/// A workspace for each thread.
pub struct Workers {
    plan: Plan,
    kernel: Kernel,
    workspaces: Vec<Vec<u32>>,
}

impl Workers {
    /// Reserves the memory. Its pages cost nothing until they are used.
    pub fn new(plan: Plan, kernel: Kernel, threads: usize) -> Result<Self, Failure> {
        let (threads, words) = (threads.max(1), workspace_words(plan.n()));
        let workspaces = (0..threads).map(|_| bytemuck::allocation::try_zeroed_vec(words));
        let mut workspaces = workspaces.collect::<Result<Vec<_>, ()>>().map_err(|()| {
            let each = (4 * words).div_ceil(1 << 20);
            Failure::Input(format!("out of memory for {threads} × {each} MiB; lower --threads"))
        })?;
        let kernel = Counter::new(&plan, kernel, &mut workspaces[0])?.kernel();
        Ok(Self { plan, kernel, workspaces })
    }

    /// The kernel in use, which is never `auto`.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub fn threads(&self) -> usize {
        self.workspaces.len()
    }

    /// Does what the ledger has left of `units`, and shows it to `watch` at each tick. If that
    /// fails, the threads stop at once, and the ledger keeps every unit that was finished.
    pub fn run(
        &mut self,
        units: &[u32],
        ledger: &mut Ledger,
        mut watch: impl FnMut(&Ledger) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let shared = Shared { units, ledger: Mutex::new(ledger.clone()) };
        let outcome = threads::run(
            self.workspaces.iter_mut().enumerate(),
            |(thread, workspace), stop| {
                shared.work(thread, Counter::new(&self.plan, self.kernel, workspace)?, stop)
            },
            || watch(&shared.snapshot()),
        );
        *ledger = shared.snapshot();
        outcome
    }
}

struct Shared<'u> {
    units: &'u [u32],
    ledger: Mutex<Ledger>,
}

impl Shared<'_> {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().expect("no thread panics with the ledger")
    }

    /// A copy, so that no thread waits for a slow disk or terminal.
    fn snapshot(&self) -> Ledger {
        self.ledger().clone()
    }

    fn work(
        &self,
        thread: usize,
        mut counter: Counter<&mut Vec<u32>>,
        stop: &Stop,
    ) -> Result<(), nqueens::Error> {
        while !stop.is_set() {
            let Some(place) = self.ledger().take(thread) else { break };
            let unit = self.units[place as usize];
            counter.select(unit..unit + 1)?;
            while !stop.is_set() {
                match counter.try_step(&mut { SLICE })? {
                    Step::Found(tally) => {
                        self.ledger().enter(thread, tally);
                        break;
                    }
                    Step::Paused => {}
                    Step::Done => return Err(nqueens::Error::Internal),
                }
            }
        }
        Ok(())
    }
}

//! A listing as text, on one thread or on many.
//!
//! Each thread takes the next part from the library's dealer, lists it in batches of text, and
//! hands those to the [`Queue`].

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use nqueens::list::{self, Lister, Plan, Stop};
use nqueens::{Error, Kernel, Step};

use super::queue::{Queue, Turn};
use super::watch::Watch;
use crate::deadline::SLICE;
use crate::failure::Failure;
use crate::threads;
use crate::write::stencil::Stencil;
use crate::write::{Format, Printer};

/// The text of a batch stays in the nearer caches, and below the size at which it would be mapped.
const BATCH_BYTES: usize = 100 << 10;

/// Where boards are rare, a thread gathers them for this long, or it would soon use up its batches.
const GATHERING: Duration = Duration::from_millis(50);

type Dealer = Mutex<Lister<Vec<u64>>>;

pub struct Listing<'a> {
    plan: Plan,
    kernel: Kernel,
    stencil: Stencil,
    limit: u64,
    watch: &'a Watch,
}

/// What one thread lists in.
struct Worker {
    thread: usize,
    workspace: Vec<u64>,
    columns: Vec<u8>,
}

impl<'a> Listing<'a> {
    pub fn new(plan: Plan, kernel: Kernel, format: Format, limit: u64, watch: &'a Watch) -> Self {
        Self { plan, kernel, stencil: Stencil::new(format, plan.n()), limit, watch }
    }

    pub fn print(&self, threads: usize, printer: &mut Printer) -> Result<(), Failure> {
        let queue = Queue::new(printer, threads, self.limit);
        let outcome = if threads == 1 {
            self.list(&self.plan, queue.open_part(0), &mut self.worker(0), Duration::ZERO, &queue)
        } else {
            self.share(threads, &queue)
        };
        queue.end(outcome);
        queue.into_outcome()
    }

    fn share(&self, threads: usize, queue: &Queue) -> Result<(), Failure> {
        // Small arrays reach a part's first board soonest, and that is all that the dealer needs.
        let workspace = vec![0; list::workspace_words(self.plan.n()) / 4];
        let dealer = &Mutex::new(Lister::new(&self.plan, self.kernel, workspace)?);
        // The first part waits for no thread, and often it is all that is wanted.
        let Some((first, turn)) = self.take_part(0, dealer, queue)? else { return Ok(()) };
        self.list(&first, turn, &mut self.worker(0), Duration::ZERO, queue)?;
        if first == self.plan || queue.is_over() {
            return Ok(());
        }
        thread::scope(|scope| {
            let others = (1..threads).map(|thread| move || self.work(thread, dealer, queue));
            threads::spawn_all(scope, others).map(|()| self.work(0, dealer, queue))
        })
    }

    fn worker(&self, thread: usize) -> Worker {
        let workspace = vec![0; list::workspace_words(self.plan.n())];
        Worker { thread, workspace, columns: Vec::new() }
    }

    /// Lists part after part, until none is left or the listing is over.
    fn work(&self, thread: usize, dealer: &Dealer, queue: &Queue) {
        let mut worker = self.worker(thread);
        let parts = AssertUnwindSafe(|| {
            while let Some((part, turn)) = self.take_part(thread, dealer, queue)? {
                self.watch.check()?;
                self.list(&part, turn, &mut worker, GATHERING, queue)?;
            }
            Ok(())
        });
        // After a panic, the other threads would wait for this one's part for ever.
        if let Err(failure) = panic::catch_unwind(parts).unwrap_or(Err(Error::Internal.into())) {
            queue.end(Err(failure));
        }
    }

    /// The part gets its turn under the dealer's lock, and so in order.
    fn take_part(
        &self,
        thread: usize,
        dealer: &Dealer,
        queue: &Queue,
    ) -> Result<Option<(Plan, Turn)>, Failure> {
        let mut dealer = dealer.lock().map_err(|_| Error::Internal)?;
        while !queue.is_over() {
            match dealer.split_off(&mut { SLICE })? {
                Step::Found(part) => {
                    return Ok(Some((part, queue.open_part(thread))));
                }
                Step::Paused => self.watch.check()?,
                Step::Done => break,
            }
        }
        Ok(None)
    }

    /// Queues a plan's boards. A batch ends when it is full or has had its time, even if empty.
    fn list(
        &self,
        plan: &Plan,
        turn: Turn,
        worker: &mut Worker,
        time: Duration,
        queue: &Queue,
    ) -> Result<(), Failure> {
        let Worker { thread, workspace, columns } = worker;
        let mut lister = Lister::new(plan, self.kernel, workspace)?;
        let most = self.limit.min(self.stencil.boards_in(BATCH_BYTES) as u64) as usize;
        while let Some(mut batch) = queue.spare_batch(*thread) {
            columns.resize(most * plan.n(), 0);
            let (start, mut boards) = (Instant::now(), 0);
            let stop = loop {
                let room = &mut columns[boards * plan.n()..];
                let (stored, stop) = lister.fill_packed(&mut { SLICE }, room)?;
                boards += stored;
                let is_due = start.elapsed() >= time || queue.is_over();
                if stop != Stop::Paused || boards == most || is_due {
                    break stop;
                }
            };
            if boards > 0 {
                self.watch.note_board();
            }
            self.stencil.apply(columns, boards, &mut batch);
            queue.add(turn, batch, stop == Stop::Done);
            // An answer that is whole is not given up on.
            if stop == Stop::Done {
                break;
            }
            self.watch.check()?;
        }
        Ok(())
    }
}

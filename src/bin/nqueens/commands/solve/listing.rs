//! A listing as text, on one thread or on many.
//!
//! Each thread takes the next part from the library's dealer, queues a channel for it, and sends
//! its text down that. The calling thread prints the channels in turn. All of them are bounded, so
//! a thread that is far ahead waits.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use nqueens::list::{self, Lister, Plan, Stop};
use nqueens::{Error, Kernel, Step};

use crate::deadline::{Deadline, SLICE};
use crate::failure::Failure;
use crate::write::stencil::{Batch, Stencil};
use crate::write::{Format, Printer};

/// The text of a batch stays in the nearer caches, and below the size at which it would be mapped.
const BATCH_BYTES: usize = 100 << 10;

/// The batches of one part that may wait to be printed. A part's text is seldom longer.
const WAITING_BATCHES: usize = 32;

/// Where boards are rare, a thread gathers them for this long, or it would soon fill its channel.
const GATHERING: Duration = Duration::from_millis(50);

/// The longest wait for a thread between looks at the clock.
const TICK: Duration = Duration::from_millis(10);

type Dealer = Lister<Vec<u64>>;
type Message = Result<(Batch, Stop), Error>;

pub struct Listing {
    plan: Plan,
    kernel: Kernel,
    stencil: Stencil,
    limit: u64,
    deadline: Deadline,
    /// Tells the threads that nothing more will be printed.
    is_over: AtomicBool,
}

impl Listing {
    pub fn new(plan: Plan, kernel: Kernel, format: Format, limit: u64, deadline: Deadline) -> Self {
        let stencil = Stencil::new(format, plan.n());
        Self { plan, kernel, stencil, limit, deadline, is_over: AtomicBool::new(false) }
    }

    pub fn print(&self, threads: usize, printer: &mut Printer) -> Result<(), Failure> {
        if threads == 1 || self.limit == 0 {
            return self.print_here(self.plan, printer);
        }
        // Small rows reach a part's first board soonest, and that is all that the dealer needs.
        let workspace = vec![0; list::workspace_words(self.plan.n()) / 4];
        let mut dealer = Lister::new(&self.plan, self.kernel, workspace)?;
        // The first part waits for no thread, and often it is all that is wanted.
        let Some(first) = self.deadline.run(|budget| dealer.split_off(budget))? else {
            return Ok(());
        };
        self.print_here(first, printer)?;
        if first == self.plan || printer.boards() == self.limit {
            return Ok(());
        }
        let dealer = &Mutex::new(dealer);
        thread::scope(|scope| {
            let (queue, parts) = mpsc::sync_channel(2 * threads);
            let started = (0..threads).try_for_each(move |_| {
                let queue = queue.clone();
                let work = move || self.work(dealer, &queue);
                crate::threads::spawn(scope, work)
            });
            let outcome = started.and_then(|()| self.print_parts(&parts, printer));
            self.is_over.store(true, Ordering::Relaxed);
            outcome
        })
    }

    fn print_here(&self, plan: Plan, printer: &mut Printer) -> Result<(), Failure> {
        let mut workspace = self.workspace();
        let mut batches = self.batches(plan, &mut workspace, Duration::ZERO)?;
        while printer.boards() < self.limit
            && let Some(batch) = batches.next()
        {
            self.print_batch(&batch?, printer)?;
        }
        Ok(())
    }

    fn print_parts(
        &self,
        parts: &Receiver<Receiver<Message>>,
        printer: &mut Printer,
    ) -> Result<(), Failure> {
        while let Some(part) = self.receive(parts)? {
            self.deadline.check()?;
            while let Some(batch) = self.receive(&part)? {
                self.print_batch(&batch?, printer)?;
                if printer.boards() == self.limit {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn print_batch(
        &self,
        (batch, stop): &(Batch, Stop),
        printer: &mut Printer,
    ) -> Result<(), Failure> {
        printer.batch(batch, self.limit)?;
        printer.flush()?;
        // An answer that is whole is not given up on.
        if *stop == Stop::Done || printer.boards() == self.limit {
            Ok(())
        } else {
            self.deadline.check()
        }
    }

    /// The next message, or `None` once its senders have finished.
    fn receive<T>(&self, channel: &Receiver<T>) -> Result<Option<T>, Failure> {
        loop {
            match channel.recv_timeout(TICK) {
                Ok(message) => return Ok(Some(message)),
                Err(RecvTimeoutError::Timeout) => self.deadline.check()?,
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
            }
        }
    }

    /// Lists part after part, until none is left or nobody listens.
    fn work(&self, dealer: &Mutex<Dealer>, queue: &SyncSender<Receiver<Message>>) {
        let mut workspace = self.workspace();
        while let Some((part, channel)) = self.take_part(dealer, queue) {
            // A send fails only once nobody listens.
            let _ = match part.and_then(|part| self.batches(part, &mut workspace, GATHERING)) {
                Ok(mut batches) => batches.try_for_each(|batch| channel.send(batch)),
                Err(error) => channel.send(Err(error)),
            };
        }
    }

    /// The part is queued under the dealer's lock, and so in order.
    fn take_part(
        &self,
        dealer: &Mutex<Dealer>,
        queue: &SyncSender<Receiver<Message>>,
    ) -> Option<(Result<Plan, Error>, SyncSender<Message>)> {
        let mut dealer = dealer.lock().ok()?;
        while !self.is_over.load(Ordering::Relaxed) {
            let part = match dealer.split_off(&mut { SLICE }) {
                Ok(Step::Found(part)) => Ok(part),
                Ok(Step::Paused) => continue,
                Ok(Step::Done) => break,
                Err(error) => Err(error),
            };
            let (channel, batches) = mpsc::sync_channel(WAITING_BATCHES);
            return queue.send(batches).ok().map(|()| (part, channel));
        }
        None
    }

    fn workspace(&self) -> Vec<u64> {
        vec![0; list::workspace_words(self.plan.n())]
    }

    /// A plan's boards. A batch ends when it is full or has had its time, so one may be empty.
    fn batches(
        &self,
        plan: Plan,
        workspace: &mut [u64],
        time: Duration,
    ) -> Result<impl Iterator<Item = Message>, Error> {
        let (n, mut stop) = (plan.n(), Stop::Paused);
        let mut lister = Lister::new(&plan, self.kernel, workspace)?;
        let most = self.limit.clamp(1, self.stencil.boards_in(BATCH_BYTES) as u64);
        let mut boards = vec![0; most as usize * n];
        Ok(std::iter::from_fn(move || {
            (stop != Stop::Done).then(|| {
                let (start, mut filled) = (Instant::now(), 0);
                loop {
                    let stored;
                    (stored, stop) = lister.fill_packed(&mut { SLICE }, &mut boards[filled..])?;
                    filled += stored * n;
                    let is_due = start.elapsed() >= time || self.is_over.load(Ordering::Relaxed);
                    if stop != Stop::Paused || filled == boards.len() || is_due {
                        return Ok((self.stencil.apply(&boards[..filled]), stop));
                    }
                }
            })
        }))
    }
}

//! Printing the text of many threads in the order of their parts.
//!
//! No thread is set aside to print, since waking it for each batch would cost more than the
//! printing. A thread queues its batch, and prints whatever is due unless another is doing so.
//!
//! Each thread owns a few batches, which come back to it once they are printed. So memory is
//! bounded, and a thread that is far ahead waits. The one with the earliest part never waits for
//! long, since all of its batches are due.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard};

use crate::failure::Failure;
use crate::write::Printer;
use crate::write::stencil::Batch;

/// The batches of each thread. A part's text is seldom longer.
const BATCHES: usize = 32;

pub struct Queue<'a> {
    state: Mutex<State<'a>>,
    /// Tells a waiting thread that a batch has come back, or that the listing is over.
    changed: Condvar,
    limit: u64,
    /// Set once nothing more will be printed.
    is_over: AtomicBool,
}

struct State<'a> {
    /// Taken by the thread that is printing.
    printer: Option<&'a mut Printer>,
    /// The parts that are open, and how many came before them.
    parts: VecDeque<Part>,
    printed_parts: u64,
    /// Each thread's batches that are not in use. The last is likeliest to be in its cache.
    spare: Vec<Vec<Batch>>,
    waiting_threads: usize,
    outcome: Result<(), Failure>,
}

struct Part {
    thread: usize,
    batches: VecDeque<Batch>,
    is_whole: bool,
}

/// A part's place in the queue.
#[derive(Clone, Copy)]
pub struct Turn(u64);

impl<'a> Queue<'a> {
    /// A queue for threads numbered from 0, which prints up to `limit` boards in all.
    pub fn new(printer: &'a mut Printer, threads: usize, limit: u64) -> Self {
        let batches = |_| std::iter::repeat_with(Batch::default).take(BATCHES).collect();
        let state = State {
            printer: Some(printer),
            parts: VecDeque::new(),
            printed_parts: 0,
            spare: (0..threads).map(batches).collect(),
            waiting_threads: 0,
            outcome: Ok(()),
        };
        let is_over = AtomicBool::new(limit == 0);
        Self { state: Mutex::new(state), changed: Condvar::new(), limit, is_over }
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Relaxed)
    }

    /// Keeps the next place for a part that this thread will list.
    pub fn open_part(&self, thread: usize) -> Turn {
        let mut state = self.lock();
        let turn = Turn(state.printed_parts + state.parts.len() as u64);
        state.parts.push_back(Part { thread, batches: VecDeque::new(), is_whole: false });
        turn
    }

    /// Waits for one of the thread's batches, unless the listing is over.
    pub fn spare_batch(&self, thread: usize) -> Option<Batch> {
        let mut state = self.lock();
        state.waiting_threads += 1;
        let must_wait = |state: &mut State| state.spare[thread].is_empty() && !self.is_over();
        state = self.changed.wait_while(state, must_wait).expect("a thread has panicked");
        state.waiting_threads -= 1;
        state.spare[thread].pop().filter(|_| !self.is_over())
    }

    /// Adds a batch to its part, and prints what is due.
    pub fn add(&self, Turn(turn): Turn, batch: Batch, is_last: bool) {
        let mut state = self.lock();
        let index = (turn - state.printed_parts) as usize;
        state.parts[index].batches.push_back(batch);
        state.parts[index].is_whole = is_last;
        let Some(printer) = state.printer.take() else { return };
        while !self.is_over()
            && let Some((thread, batch)) = state.next_due()
        {
            drop(state);
            let written = printer.batch(&batch, self.limit).and_then(|()| printer.flush());
            if written.is_err() || printer.boards() == self.limit {
                self.end(written);
            }
            state = self.lock();
            state.spare[thread].push(batch);
            if state.waiting_threads > 0 {
                self.changed.notify_all();
            }
        }
        state.printer = Some(printer);
    }

    /// Stops the listing. The first reason counts.
    pub fn end(&self, outcome: Result<(), Failure>) {
        let mut state = self.state.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if !self.is_over.swap(true, Ordering::Relaxed) {
            state.outcome = outcome;
        }
        self.changed.notify_all();
    }

    pub fn into_outcome(self) -> Result<(), Failure> {
        self.state.into_inner().expect("a thread has panicked").outcome
    }

    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().expect("a thread has panicked")
    }
}

impl State<'_> {
    /// The next batch to print, if it is there yet, and the thread that owns it.
    fn next_due(&mut self) -> Option<(usize, Batch)> {
        let part = self.parts.front_mut()?;
        let due = (part.thread, part.batches.pop_front()?);
        if part.is_whole && part.batches.is_empty() {
            self.parts.pop_front();
            self.printed_parts += 1;
        }
        Some(due)
    }
}

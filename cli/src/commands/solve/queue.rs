//! Printing the text of many threads in the order of their parts.
//!
//! No thread is set aside to print, since waking it for each batch would cost more than the
//! printing. A thread queues its batch, and prints whatever is due unless another is doing so.
//!
//! Each thread owns a few batches, which come back to it once they are printed. So memory is
//! bounded, and a thread that is far ahead waits. The one with the earliest part never waits for
//! long, since all of its batches are due.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard};

use crate::failure::Failure;
use crate::threads::{TICK, Team};
use crate::write::batch::Batch;

/// The batches of each thread. A part's text is seldom longer.
const BATCHES: usize = 32;

/// Prints a batch, and tells whether more are wanted.
pub type Print<'a> = &'a mut (dyn FnMut(&Batch) -> Result<bool, Failure> + Send);

pub struct Queue<'a> {
    state: Mutex<State<'a>>,
    batch_returned: Condvar,
    team: &'a Team,
}

#[derive(Default)]
struct State<'a> {
    /// Taken by the thread that is printing.
    print: Option<Print<'a>>,
    /// The parts that are not yet printed, and how many came before them.
    parts: VecDeque<Part>,
    printed_parts: u64,
    /// Each thread's batches that are not in use. The last is likeliest to be in its cache.
    spare: Vec<Vec<Batch>>,
}

struct Part {
    thread: usize,
    batches: VecDeque<Batch>,
    is_whole: bool,
}

impl<'a> Queue<'a> {
    /// A queue for a team's threads, which are numbered from 0.
    pub fn new(print: Print<'a>, team: &'a Team, threads: usize) -> Self {
        let spare = vec![vec![Batch::default(); BATCHES]; threads];
        let state = Mutex::new(State { print: Some(print), spare, ..State::default() });
        Self { state, batch_returned: Condvar::new(), team }
    }

    /// Gives the next turn to a part that this thread will list.
    pub fn next_turn(&self, thread: usize) -> u64 {
        let mut state = self.lock();
        state.parts.push_back(Part { thread, batches: VecDeque::new(), is_whole: false });
        state.printed_parts + state.parts.len() as u64 - 1
    }

    /// Waits for one of the thread's batches, unless the work ends.
    pub fn spare_batch(&self, thread: usize) -> Result<Batch, Failure> {
        let mut state = self.lock();
        loop {
            self.team.check()?;
            if let Some(batch) = state.spare[thread].pop() {
                return Ok(batch);
            }
            state = self.batch_returned.wait_timeout(state, TICK).expect("a thread has panicked").0;
        }
    }

    /// Adds a batch to the part that has this turn, and prints what is due.
    pub fn add(&self, turn: u64, batch: Batch, is_last: bool) {
        let mut state = self.lock();
        let index = (turn - state.printed_parts) as usize;
        state.parts[index].batches.push_back(batch);
        state.parts[index].is_whole = is_last;
        let Some(print) = state.print.take() else { return };
        while self.team.check().is_ok()
            && let Some((thread, batch)) = state.next_due()
        {
            drop(state);
            match print(&batch) {
                Ok(true) => {}
                outcome => self.team.end(outcome.map(drop)),
            }
            state = self.lock();
            // Waking costs a system call, and a thread waits only when it has no batch left.
            if state.spare[thread].is_empty() {
                self.batch_returned.notify_all();
            }
            state.spare[thread].push(batch);
        }
        state.print = Some(print);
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

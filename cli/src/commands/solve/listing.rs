//! The boards of a plan as batches of text, on one thread or on many.
//!
//! One lister, the *dealer*, cuts the plan into parts. Each thread takes the next part, lists it,
//! and hands the text to the [`Queue`].

use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use nqueens::list::{self, Lister, Plan, Stop};
use nqueens::{Error, Kernel};

use super::queue::Queue;
use crate::deadline::{Deadline, SLICE, in_slices};
use crate::failure::{Failure, note};
use crate::threads::Team;
use crate::write::batch::Typesetter;

/// Where boards are rare, a thread gathers them for this long, or it would soon use up its batches.
const GATHERING: Duration = Duration::from_millis(50);

const ADVICE: &str = "note: the first board in order can be very hard to find; \
                      try --any-order, or `nqueens find` for one board";

pub struct Listing<'a> {
    pub kernel: Kernel,
    pub typesetter: Typesetter,
    pub queue: Queue<'a>,
    pub team: &'a Team,
    pub deadline: Deadline,
    /// When to give [`ADVICE`], if no board has come by then.
    pub advice_time: Option<Instant>,
    /// Used up by the advice, or by the first board.
    pub advice: Once,
}

/// The memory that one thread lists in.
#[derive(Default)]
struct Worker {
    thread: usize,
    workspace: Vec<u64>,
    columns: Vec<u8>,
}

impl Listing<'_> {
    pub fn run(&self, plan: &Plan, threads: usize) -> Result<(), Failure> {
        if threads == 1 {
            let turn = self.queue.next_turn(0);
            return self.list(plan, turn, &mut Worker::default(), Duration::ZERO);
        }
        // The dealer needs only each part's first board, which a small workspace reaches soonest.
        let workspace = vec![0; list::best_words(plan.n()) / 4];
        let dealer = Mutex::new(Lister::new(plan, self.kernel, workspace)?);
        // The part gets its turn under the dealer's lock, so the turns are in the plan's order.
        let take_part = |thread| -> Result<_, Failure> {
            let mut dealer = dealer.lock().map_err(|_| Error::Internal)?;
            let part = in_slices(SLICE, |budget| dealer.split_off(budget), || self.check())?;
            Ok(part.map(|part| (part, self.queue.next_turn(thread))))
        };
        // The first part is often all that is wanted, so it is listed before any thread starts.
        let Some((first, turn)) = take_part(0)? else { return Ok(()) };
        self.list(&first, turn, &mut Worker::default(), Duration::ZERO)?;
        let work = |thread| {
            let mut worker = Worker { thread, ..Worker::default() };
            while let Some((part, turn)) = take_part(thread)? {
                self.check()?;
                self.list(&part, turn, &mut worker, GATHERING)?;
            }
            Ok(())
        };
        if first != *plan && self.team.check().is_ok() {
            self.team.run(0..threads, work, || Ok(()));
        }
        Ok(())
    }

    /// Queues a part's boards. A batch ends when it is full or `time` has passed, even if empty.
    fn list(
        &self,
        part: &Plan,
        turn: u64,
        Worker { thread, workspace, columns }: &mut Worker,
        time: Duration,
    ) -> Result<(), Failure> {
        let (n, most) = (part.n(), self.typesetter.batch_boards);
        workspace.resize(list::best_words(n), 0);
        let mut lister = Lister::new(part, self.kernel, workspace)?;
        loop {
            let mut batch = self.queue.spare_batch(*thread)?;
            columns.resize(most * n, 0);
            let (start, mut boards) = (Instant::now(), 0);
            let stop = loop {
                let room = &mut columns[boards * n..];
                let (stored, stop) = lister.fill_packed(&mut { SLICE }, room)?;
                boards += stored;
                if stop != Stop::Paused || boards == most || start.elapsed() >= time {
                    break stop;
                }
                self.team.check()?;
            };
            if boards > 0 {
                self.advice.call_once(|| ());
            }
            self.typesetter.set(columns, boards, &mut batch)?;
            self.queue.add(turn, batch, stop == Stop::Done);
            // A listing that is complete is not given up, even if the time has passed.
            if stop == Stop::Done {
                return Ok(());
            }
            self.check()?;
        }
    }

    /// Fails once the work has ended or the time is up. It also gives the advice when that is due.
    fn check(&self) -> Result<(), Failure> {
        if self.advice_time.is_some_and(|time| Instant::now() >= time) {
            self.advice.call_once(|| note(ADVICE));
        }
        self.team.check().and(self.deadline.check())
    }
}

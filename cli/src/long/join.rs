//! A count by the join, on many threads, with or without a checkpoint.

use std::path::Path;
use std::sync::Mutex;

use nqueens::count::{self, Kernel};
use nqueens::{Error, Job};

use super::checkpoint::Checkpoint;
use super::progress::WorkBar;
use super::record::Record;
use super::signals::Signals;
use super::task::Shard;
use crate::deadline::{Deadline, in_slices};
use crate::failure::{Failure, note};
use crate::memory;
use crate::threads::Team;

/// The steps between two looks at whether to go on: milliseconds on the largest board.
const SLICE: u32 = 64;

type Counter = count::Counter<Vec<u32>>;

/// A counter for each thread that can have a unit. Its memory costs nothing until it is used.
pub fn counters(record: &Record, kernel: Kernel, threads: usize) -> Result<Vec<Counter>, Error> {
    let threads = threads.min(record.units.len()).max(1);
    let words = count::best_words(record.plan.n());
    let each = (4 * words).div_ceil(1 << 20);
    let message = match threads {
        1 => format!("out of memory for the {each} MiB that one thread needs"),
        _ => format!("out of memory for {threads} × {each} MiB; lower --threads"),
    };
    memory::with_message(message, || {
        (0..threads).map(|_| Counter::new(&record.plan, kernel, vec![0; words])).collect()
    })
}

/// Does the units that the record has left, and shows it to `watch` at each tick. If that fails,
/// the threads stop at once, and the record keeps every unit that was finished.
pub fn run(
    record: &mut Record,
    counters: &mut [Counter],
    mut watch: impl FnMut(&Record) -> Result<(), Failure>,
) -> Result<(), Failure> {
    // The threads work on copies, so that none waits for a slow disk or terminal.
    let (units, shared) = (record.units.clone(), Mutex::new(record.ledger.clone()));
    let ledger = || shared.lock().expect("no thread panics with the ledger");
    let (team, bar) = (Team::default(), WorkBar::new(record));
    let work = |(thread, counter): (usize, &mut Counter)| loop {
        team.check()?;
        let Some(place) = ledger().take(thread) else { return Ok(()) };
        let unit = units[place as usize];
        counter.select(unit..unit + 1)?;
        let tally = in_slices(SLICE, |budget| counter.poll(budget), || team.check())?;
        ledger().enter(thread, tally.ok_or(Error::Internal)?);
    };
    team.run(counters.iter_mut().enumerate(), work, || {
        record.ledger = ledger().clone();
        bar.iter().for_each(|bar| bar.show(&record.ledger));
        watch(record)
    });
    record.ledger = ledger().clone();
    team.into_outcome()
}

/// Resumes the record from a checkpoint, and finishes its units. However the count ends, it is
/// saved. If a signal ended it, the process then ends too.
pub fn run_saved(
    path: &Path,
    record: &mut Record,
    counters: &mut [Counter],
    deadline: Deadline,
) -> Result<(), Failure> {
    if let Some(ledger) = Checkpoint::finished(path, record) {
        record.ledger = ledger;
        return Ok(());
    }
    let signals = Signals::catch()?;
    let named = |cause| Failure::Input(format!("{} {cause}", path.display()));
    let mut checkpoint = Checkpoint::open(path, record).map_err(named)?;
    let outcome = run(record, counters, |record| {
        checkpoint.save_if_due(record).map_err(named)?;
        signals.check().and(deadline.check())
    });
    // A finished count is not lost because its last save fails: the message gives it.
    checkpoint.close(record).map_err(|cause| match record.ledger.tally.finish(&record.plan) {
        Ok(count) if record.shard == Shard::WHOLE => {
            named(format!("{cause}; the count is {count}"))
        }
        _ => named(cause),
    })?;
    if outcome.is_err() {
        let (all, name) = (record.units.len(), path.display());
        let done = all - record.ledger.units_left();
        note(format_args!("{done} of {all} units are saved in {name}; the same command resumes"));
        signals.obey();
    }
    outcome
}

//! What goes on beside the join: the clock, the progress bar, saving, and signals.

use std::path::Path;
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::job::Shard;
use super::ledger::Ledger;
use super::progress::Progress;
use super::record::Record;
use super::signals::Signals;
use super::workers::Workers;
use crate::deadline::Deadline;
use crate::failure::{Failure, note};

/// The least time between two saves, and so about the most finished work that a kill can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// Finishes the record's units.
pub fn run(record: &mut Record, workers: &mut Workers, deadline: Deadline) -> Result<(), Failure> {
    run_with(record, workers, |_, _| deadline.check())
}

/// Resumes the record from a checkpoint, and finishes its units. However the count ends, it is
/// saved; if a signal ended it, the process then ends too.
pub fn run_saved(
    path: &Path,
    record: &mut Record,
    workers: &mut Workers,
    deadline: Deadline,
) -> Result<(), Failure> {
    if let Some(ledger) = Checkpoint::finished(path, record) {
        record.ledger = ledger;
        return Ok(());
    }
    let signals = Signals::catch()?;
    let checkpoint = Checkpoint::open(path, record)?;
    let mut saver =
        Saver { checkpoint, units_left: record.ledger.units_left(), at: Instant::now() };
    if saver.units_left > 0 {
        // The first unit may take long, and a folder that has become read-only should show now.
        saver.save(record, &record.ledger).map_err(Failure::Input)?;
    }
    let outcome = run_with(record, workers, |record, ledger| {
        if saver.at.elapsed() >= SAVE_INTERVAL {
            saver.save_news(record, ledger).map_err(Failure::Input)?;
        }
        signals.check().and(deadline.check())
    });
    saver.save_news(record, &record.ledger).map_err(|cause| {
        Failure::Input(match (record.shard, record.ledger.tally.finish(&record.plan)) {
            (Shard::WHOLE, Ok(count)) => format!("{cause}; the count is {count}"),
            _ => cause,
        })
    })?;
    if outcome.is_err() {
        let (all, name) = (record.units.len(), saver.checkpoint.name());
        let done = all - saver.units_left;
        note(format_args!("{done} of {all} units are saved in {name}; the same command resumes"));
        signals.obey();
    }
    outcome
}

fn run_with(
    record: &mut Record,
    workers: &mut Workers,
    mut tick: impl FnMut(&Record, &Ledger) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut ledger = record.ledger.clone();
    let mut progress = Progress::new(record);
    let outcome = workers.run(&record.units, &mut ledger, |ledger| {
        progress.show(ledger);
        tick(record, ledger)
    });
    record.ledger = ledger;
    outcome
}

/// A checkpoint, and its last save.
struct Saver {
    checkpoint: Checkpoint,
    units_left: usize,
    at: Instant,
}

impl Saver {
    fn save(&mut self, record: &Record, ledger: &Ledger) -> Result<(), String> {
        self.at = Instant::now();
        self.checkpoint.save(&record.text(ledger))?;
        self.units_left = ledger.units_left();
        Ok(())
    }

    fn save_news(&mut self, record: &Record, ledger: &Ledger) -> Result<(), String> {
        if ledger.units_left() == self.units_left { Ok(()) } else { self.save(record, ledger) }
    }
}

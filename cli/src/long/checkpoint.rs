//! A checkpoint on disk: locked while in use, and replaced in one step.
//!
//! An error here is the end of a sentence, such as "is damaged". The caller puts the name first.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};

use super::disk;
use super::ledger::Ledger;
use super::lock::Lock;
use super::record::Record;
use super::task::Shard;

/// The least time between two saves, and so about the most finished work that a kill can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

const IN_USE: &str = "is in use by another process";

/// A checkpoint file that this process holds.
pub struct Checkpoint {
    /// The path with links resolved, so that a save replaces a link's target.
    path: PathBuf,
    /// Where a save is written before it replaces the file.
    draft: PathBuf,
    /// What this process wrote last. A save may have replaced the file even if it then failed.
    text: String,
    /// The units that the last good save had left to do.
    units_left: usize,
    saved_at: Instant,
    _lock: Lock,
}

impl Checkpoint {
    /// Locks the file and reads its progress into `record`, or creates it from `record`.
    pub fn open(name: &Path, record: &mut Record) -> Result<Self, String> {
        let (path, verb) = match fs::canonicalize(name) {
            Ok(path) if !path.is_file() => return Err("is not a regular file".into()),
            // A save could replace a read-only file, but that is not what its owner wants.
            Ok(path) => (File::options().write(true).open(&path).and(Ok(path)), "saved"),
            Err(error) if error.kind() != ErrorKind::NotFound => (Err(error), "opened"),
            Err(_) if name.is_symlink() => {
                return Err("is a link to a file that does not exist".into());
            }
            Err(_) => (path::absolute(name), "created"),
        };
        let path = path.map_err(cannot_be("opened"))?;
        let lock = Lock::take(beside(&path, ".lock")).map_err(cannot_be(verb))?;
        if path.exists() {
            record.ledger = read_same_work(&path, record)?;
        }
        // Under a lock, one name will do, so kills leave one draft behind at most. Without one, a
        // process could rename another's half-written draft, so each has a random name.
        let draft = if lock.is_exclusive {
            beside(&path, ".saving")
        } else {
            beside(&path, &format!(".saving-{:016x}", RandomState::new().hash_one(())))
        };
        let (text, units_left) = (record.text(), record.ledger.units_left());
        // The first unit may take long, and a file that cannot be saved should show now.
        disk::replace(&path, &draft, &text).map_err(cannot_be(verb))?;
        Ok(Self { path, draft, text, units_left, saved_at: Instant::now(), _lock: lock })
    }

    /// The ledger of a file that holds all of `record`'s work. Nothing will write to such a file
    /// again, so it needs no lock and may be read-only. [`Self::open`] names any fault.
    pub fn finished(name: &Path, record: &Record) -> Option<Ledger> {
        // Opening a pipe would wait for a writer.
        let ledger = name.is_file().then(|| read_same_work(name, record))?;
        ledger.ok().filter(|ledger| ledger.units_left() == 0)
    }

    /// Saves the record, unless the last save was only just now.
    pub fn save_if_due(&mut self, record: &Record) -> Result<(), String> {
        if self.saved_at.elapsed() >= SAVE_INTERVAL { self.save(record) } else { Ok(()) }
    }

    /// Saves the record a last time, and gives up the lock.
    pub fn close(mut self, record: &Record) -> Result<(), String> {
        self.save(record)
    }

    fn save(&mut self, record: &Record) -> Result<(), String> {
        let (units_left, now) = (record.ledger.units_left(), Instant::now());
        if units_left != self.units_left {
            if self.is_overtaken(record) {
                return Err(IN_USE.into());
            }
            self.text = record.text();
            disk::replace(&self.path, &self.draft, &self.text).map_err(cannot_be("saved"))?;
            (self.units_left, self.saved_at) = (units_left, now);
        }
        Ok(())
    }

    /// Whether another process has saved more of this work since the last save, or other work. That
    /// can happen where a lock is missing, or holds on one machine only. A file that is lost,
    /// damaged or older is no reason to stop: the next save mends it.
    fn is_overtaken(&self, record: &Record) -> bool {
        // Reading a record takes time in proportion to its units, so the text is compared first.
        fs::read(&self.path).is_ok_and(|bytes| bytes != self.text.as_bytes())
            && Record::open(&self.path).is_ok_and(|saved| {
                (&saved.task, saved.shard) != (&record.task, record.shard)
                    || saved.ledger.units_left() < self.units_left
            })
    }
}

fn cannot_be(verb: &str) -> impl Fn(io::Error) -> String {
    move |error| match error.kind() {
        ErrorKind::WouldBlock => IN_USE.into(),
        _ => format!("cannot be {verb}: {error}"),
    }
}

fn read_same_work(path: &Path, wanted: &Record) -> Result<Ledger, String> {
    let saved = Record::open(path)?;
    let part = |shard| match shard {
        Shard::WHOLE => "the whole count".into(),
        shard => format!("shard {shard}"),
    };
    if saved.task != wanted.task {
        Err(format!("belongs to another job: it counts {}", saved.task.unlike(&wanted.task)))
    } else if saved.shard != wanted.shard {
        let (saved, wanted) = (part(saved.shard), part(wanted.shard));
        Err(format!("belongs to another job: it holds {saved}, not {wanted}"))
    } else {
        Ok(saved.ledger)
    }
}

/// `.FILE.suffix`, in the folder of FILE.
fn beside(path: &Path, suffix: &str) -> PathBuf {
    let parts = [".".as_ref(), path.file_name().unwrap_or_default(), suffix.as_ref()];
    path.with_file_name(OsString::from_iter(parts))
}

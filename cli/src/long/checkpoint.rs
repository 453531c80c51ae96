//! A checkpoint on disk: locked while in use, and replaced in one step.
//!
//! An error here is the end of a sentence, such as "is damaged". The caller puts the name first.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};

use super::ledger::Ledger;
use super::lock::Lock;
use super::record::Record;
use super::task::Shard;

/// The least time between two saves, and so about the most finished work that a kill can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// A checkpoint file that this process holds.
pub struct Checkpoint {
    /// The path with links resolved, so that a save replaces a link's target.
    path: PathBuf,
    /// The units that the file has left to do.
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
        // The first unit may take long, and a file that cannot be saved should show now.
        replace(&path, &record.text()).map_err(cannot_be(verb))?;
        let units_left = record.ledger.units_left();
        Ok(Self { path, units_left, saved_at: Instant::now(), _lock: lock })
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
            replace(&self.path, &record.text()).map_err(cannot_be("saved"))?;
            (self.units_left, self.saved_at) = (units_left, now);
        }
        Ok(())
    }
}

fn cannot_be(verb: &str) -> impl Fn(io::Error) -> String {
    move |error| match error.kind() {
        ErrorKind::WouldBlock => "is in use by another process".into(),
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

/// Writes a draft and renames it, so that the file is whole at every moment.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Only the lock's holder uses this name, so kills leave one draft behind at most.
    let draft = beside(path, ".saving");
    let _ = fs::remove_file(&draft);
    let mut file = File::create_new(&draft)?;
    // Some file systems have no permissions to set.
    let _ = fs::metadata(path).and_then(|old| file.set_permissions(old.permissions()));
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))?;
    // Syncing the folder makes the rename outlast a power cut. Not every system can do it.
    let Some(Ok(folder)) = path.parent().map(File::open) else { return Ok(()) };
    folder.sync_all().or_else(|error| match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}

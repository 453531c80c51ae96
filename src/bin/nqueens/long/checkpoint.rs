//! A checkpoint on disk: locked while in use, and replaced in one step.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::job::Shard;
use super::ledger::Ledger;
use super::lock::{Lock, hidden_name};
use super::record::Record;
use crate::failure::Failure;

const IN_USE: &str = "is in use by another process";
const DRAFT: &str = "saving";

/// A checkpoint file that this process holds.
pub struct Checkpoint {
    /// The path as the user gave it.
    name: PathBuf,
    /// The path with links resolved, so that a save replaces a link's target.
    path: PathBuf,
    lock: Lock,
}

impl Checkpoint {
    /// Takes the file and brings `record` up to it, or creates it from `record`.
    pub fn open(name: &Path, record: &mut Record) -> Result<Self, Failure> {
        let refuse = |cause: String| Failure::Input(format!("{} {cause}", name.display()));
        let (path, lock) = match fs::canonicalize(name) {
            Ok(path) => {
                let (lock, file) = take(&path).map_err(refuse)?;
                record.ledger = read_same_work(&file, record).map_err(refuse)?;
                (path, lock)
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                create(name, &record.text(&record.ledger)).map_err(refuse)?
            }
            Err(error) => return Err(refuse(cannot_be("opened", error))),
        };
        Ok(Self { name: name.into(), path, lock })
    }

    /// The ledger of a file that holds all of `record`'s work. Nothing will write to such a file
    /// again, so it needs no lock and may be read-only. [`Self::open`] names any fault.
    pub fn finished(name: &Path, record: &Record) -> Option<Ledger> {
        // Opening a pipe would wait for a writer.
        let file = name.is_file().then(|| File::open(name))?.ok()?;
        read_same_work(&file, record).ok().filter(|ledger| ledger.units_left() == 0)
    }

    pub fn name(&self) -> impl Display {
        self.name.display()
    }

    /// Replaces the file. If that fails, it still holds a whole checkpoint.
    pub fn save(&mut self, text: &str) -> Result<(), String> {
        self.replace(text).map_err(|error| format!("{} {}", self.name(), cannot_be("saved", error)))
    }

    fn replace(&mut self, text: &str) -> io::Result<()> {
        // Only the lock's holder uses this name, so kills leave one draft behind at most.
        let name = hidden_name(&self.path, DRAFT);
        let _ = fs::remove_file(folder(&self.path).join(&name));
        let mut draft =
            draft(tempfile::Builder::new().prefix(&name).rand_bytes(0), &self.path, text)?;
        // Some file systems have no permissions to set.
        let _ =
            fs::metadata(&self.path).map(|old| draft.as_file().set_permissions(old.permissions()));
        let lock = self.lock.next(draft.as_file())?;
        // Unlike `persist`, this can replace a file that a reader has open on Windows.
        fs::rename(&draft, &self.path)?;
        draft.disable_cleanup(true);
        self.lock = lock;
        sync_folder(&self.path)
    }
}

fn cannot_be(verb: &str, error: io::Error) -> String {
    format!("cannot be {verb}: {error}")
}

fn read_same_work(file: &File, wanted: &Record) -> Result<Ledger, String> {
    let saved = Record::read(file)?;
    let part = |shard| match shard {
        Shard::WHOLE => "the whole count".into(),
        shard => format!("shard {shard}"),
    };
    if saved.job != wanted.job {
        Err(format!("belongs to another job: it counts {}", saved.job.unlike(&wanted.job)))
    } else if saved.shard != wanted.shard {
        let (saved, wanted) = (part(saved.shard), part(wanted.shard));
        Err(format!("belongs to another job: it holds {saved}, not {wanted}"))
    } else {
        Ok(saved.ledger)
    }
}

/// Opens and locks a checkpoint that exists.
fn take(path: &Path) -> Result<(Lock, File), String> {
    if !path.is_file() {
        return Err("is not a regular file".into());
    }
    Lock::take(path).map_err(|error| match error.kind() {
        ErrorKind::WouldBlock => IN_USE.into(),
        _ => cannot_be("opened", error),
    })
}

/// Makes a checkpoint, unless another process has just made it.
fn create(name: &Path, text: &str) -> Result<(PathBuf, Lock), String> {
    let attempt = || {
        // The draft's name would only confuse the message for a missing folder.
        fs::metadata(folder(name))?;
        let draft = draft(tempfile::Builder::new().prefix(&hidden_name(name, DRAFT)), name, text)?;
        let lock = Lock::first(draft.as_file(), name)?;
        draft.persist_noclobber(name)?;
        sync_folder(name)?;
        Ok((fs::canonicalize(name)?, lock))
    };
    attempt().map_err(|error: io::Error| match error.kind() {
        ErrorKind::WouldBlock => IN_USE.into(),
        ErrorKind::AlreadyExists if name.exists() => IN_USE.into(),
        ErrorKind::AlreadyExists => "is a link to a file that does not exist".into(),
        _ => cannot_be("created", error),
    })
}

/// A synced file beside `path`. It is removed if it is dropped.
fn draft(namer: &tempfile::Builder, path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let draft = namer.make_in(folder(path), |path| File::create_new(path))?;
    let mut file = draft.as_file();
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    Ok(draft)
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// Makes a rename outlast a power cut, where a folder can be synced.
fn sync_folder(path: &Path) -> io::Result<()> {
    let Ok(folder) = File::open(folder(path)) else { return Ok(()) };
    folder.sync_all().or_else(|error| match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}

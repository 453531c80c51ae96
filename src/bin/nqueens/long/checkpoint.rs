//! A checkpoint on disk: locked while in use, and replaced in one step.
//!
//! A lock belongs to a file, not to its name. So each new file is locked before it takes the
//! name, and a newcomer that wins a lock checks that its file still has the name.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::job::Shard;
use super::record::Record;
use crate::failure::Failure;

const IN_USE: &str = "is in use by another process";

/// A checkpoint file that this process holds.
pub struct Checkpoint {
    /// The path as the user gave it.
    name: PathBuf,
    /// The path with links resolved, so that a save replaces a link's target.
    path: PathBuf,
    locked: File,
}

impl Checkpoint {
    /// Takes the file and brings `record` up to it, or creates it from `record`.
    pub fn open(name: &Path, record: &mut Record) -> Result<Self, Failure> {
        let refuse = |cause: String| Failure::Input(format!("{} {cause}", name.display()));
        let (path, locked) = match fs::canonicalize(name) {
            Ok(path) => {
                let file = take(&path).map_err(refuse)?;
                let saved = Record::read(&file).map_err(refuse)?;
                require_same_work(&saved, record).map_err(refuse)?;
                record.ledger = saved.ledger;
                (path, file)
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                create(name, &record.text(&record.ledger)).map_err(refuse)?
            }
            Err(error) => return Err(refuse(cannot_be("opened", error))),
        };
        Ok(Self { name: name.into(), path, locked })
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
        let name = draft_name(&self.path);
        let _ = fs::remove_file(folder(&self.path).join(&name));
        let draft = draft(tempfile::Builder::new().prefix(&name).rand_bytes(0), &self.path, text)?;
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(self.locked.metadata()?.permissions());
        self.locked = draft.persist(&self.path)?;
        sync_folder(&self.path)
    }
}

fn cannot_be(verb: &str, error: io::Error) -> String {
    format!("cannot be {verb}: {error}")
}

fn require_same_work(saved: &Record, wanted: &Record) -> Result<(), String> {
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
        Ok(())
    }
}

/// Opens and locks a checkpoint that exists.
fn take(path: &Path) -> Result<File, String> {
    if !path.is_file() {
        return Err("is not a regular file".into());
    }
    let attempt = || {
        // NFS locks only a file that is open for writing.
        let file = File::options().read(true).write(true).open(path)?;
        lock(&file)?;
        let is_current = Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?;
        if is_current { Ok(file) } else { Err(ErrorKind::WouldBlock.into()) }
    };
    attempt().map_err(|error: io::Error| match error.kind() {
        ErrorKind::WouldBlock => IN_USE.into(),
        _ => cannot_be("opened", error),
    })
}

/// Makes a checkpoint, unless another process has just made it.
fn create(name: &Path, text: &str) -> Result<(PathBuf, File), String> {
    let attempt = || {
        // The draft's name would only confuse the message for a missing folder.
        fs::metadata(folder(name))?;
        let draft = draft(tempfile::Builder::new().prefix(&draft_name(name)), name, text)?;
        let file = draft.persist_noclobber(name)?;
        sync_folder(name)?;
        Ok((fs::canonicalize(name)?, file))
    };
    attempt().map_err(|error: io::Error| match error.kind() {
        ErrorKind::AlreadyExists if name.exists() => IN_USE.into(),
        ErrorKind::AlreadyExists => "is a link to a file that does not exist".into(),
        _ => cannot_be("created", error),
    })
}

/// A locked and synced file beside `path`. It is removed if it is dropped.
fn draft(namer: &tempfile::Builder, path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let draft = namer.make_in(folder(path), |path| File::create_new(path))?;
    let mut file = draft.as_file();
    lock(file)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    Ok(draft)
}

fn draft_name(path: &Path) -> OsString {
    [".".as_ref(), path.file_name().unwrap_or_default(), ".saving".as_ref()].into_iter().collect()
}

fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        // Some cluster file systems have no locks. Two counts on one file then waste their time,
        // but a save is still a whole and true checkpoint.
        Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => Ok(()),
        outcome => Ok(outcome?),
    }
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

//! Keeps a second process off a checkpoint.
//!
//! Each save replaces the checkpoint's file, so the lock is a file of its own beside it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// It lasts until it is dropped, or the process ends.
pub struct Lock {
    path: PathBuf,
    _file: File,
    /// False where the file system has no locks, so that others may hold this one too.
    pub is_exclusive: bool,
}

impl Lock {
    /// Fails with [`ErrorKind::WouldBlock`] if another process has the lock.
    pub fn take(path: PathBuf) -> io::Result<Self> {
        let (_file, is_exclusive) = open_locked(&path)?;
        Ok(Self { path, _file, is_exclusive })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file that stays behind does no harm: the next process locks it and removes it.
        let _ = fs::remove_file(&self.path);
    }
}

/// Gives the file, and whether it could be locked.
#[cfg(unix)]
fn open_locked(path: &Path) -> io::Result<(File, bool)> {
    use std::os::unix::fs::MetadataExt;

    let file = File::options().append(true).create(true).open(path)?;
    if let Err(error) = file.try_lock().map_err(io::Error::from) {
        // NFS answers ENOLCK when its lock service is off.
        let has_no_locks = error.kind() == ErrorKind::Unsupported
            || error.raw_os_error() == Some(libc::ENOLCK)
            || super::disk::is_unsupported(&error);
        return if has_no_locks { Ok((file, false)) } else { Err(error) };
    }
    // The last holder may have removed the file since it was opened. Its lock then guards nothing.
    let is_current = Some(file.metadata()?.ino()) == fs::metadata(path).ok().map(|now| now.ino());
    if is_current { Ok((file, true)) } else { Err(ErrorKind::WouldBlock.into()) }
}

/// Nobody else can open the file, and the system removes it however the process ends.
#[cfg(windows)]
fn open_locked(path: &Path) -> io::Result<(File, bool)> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(path).map(|file| (file, true)).map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => ErrorKind::WouldBlock.into(),
        _ => error,
    })
}

//! Keeps a second process off a checkpoint, although each save puts a new file in its place.
//!
//! A lock that another process holds is the error [`ErrorKind::WouldBlock`].

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

/// It lasts until it is dropped, or the process ends.
pub struct Lock(#[cfg_attr(unix, expect(dead_code))] File);

/// A lock belongs to a file, not to its name. So each new file is locked before it takes the
/// name, and a newcomer that wins a lock checks that its file still has the name.
#[cfg(unix)]
impl Lock {
    /// Locks a checkpoint that exists, and opens it for reading.
    pub fn take(path: &Path) -> io::Result<(Self, File)> {
        use same_file::Handle;

        // NFS locks only a file that is open for writing.
        let file = File::options().read(true).write(true).open(path)?;
        let lock = Self::on(&file)?;
        let is_current = Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?;
        if is_current { Ok((lock, file)) } else { Err(ErrorKind::WouldBlock.into()) }
    }

    /// The lock for a draft that is about to become a new checkpoint.
    pub fn first(draft: &File, _path: &Path) -> io::Result<Self> {
        Self::on(draft)
    }

    /// The lock for a draft that is about to replace the checkpoint.
    pub fn next(&self, draft: &File) -> io::Result<Self> {
        Self::on(draft)
    }

    fn on(file: &File) -> io::Result<Self> {
        match file.try_lock().map_err(io::Error::from) {
            // Some cluster file systems have no locks. Two counts on one file then waste their
            // time, but a save is still a whole and true checkpoint.
            Err(error) if error.kind() == ErrorKind::Unsupported => {}
            Err(error) if error.raw_os_error() == Some(libc::ENOLCK) => {}
            outcome => outcome?,
        }
        file.try_clone().map(Self)
    }
}

/// Windows may refuse to replace a file that is open, so the lock is a file beside the checkpoint.
/// Nobody else can open that, and the system removes it however the process ends.
#[cfg(windows)]
impl Lock {
    /// Locks a checkpoint that exists, and opens it for reading.
    pub fn take(path: &Path) -> io::Result<(Self, File)> {
        Ok((Self::beside(path)?, File::options().read(true).write(true).open(path)?))
    }

    /// The lock for a draft that is about to become a new checkpoint.
    pub fn first(_draft: &File, path: &Path) -> io::Result<Self> {
        Self::beside(path)
    }

    /// The lock for a draft that is about to replace the checkpoint.
    pub fn next(&self, _draft: &File) -> io::Result<Self> {
        self.0.try_clone().map(Self)
    }

    fn beside(path: &Path) -> io::Result<Self> {
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
        const ERROR_SHARING_VIOLATION: i32 = 32;

        let mut options = File::options();
        options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        match options.open(path.with_file_name(hidden_name(path, "lock"))) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
                Err(ErrorKind::WouldBlock.into())
            }
            opened => opened.map(Self),
        }
    }
}

/// `.FILE.suffix`, for a file that serves the checkpoint FILE.
pub fn hidden_name(path: &Path, suffix: &str) -> OsString {
    let file_name = path.file_name().unwrap_or_default();
    [".".as_ref(), file_name, ".".as_ref(), suffix.as_ref()].into_iter().collect()
}

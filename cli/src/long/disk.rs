//! Writing a file so that it outlasts a power cut, as far as its file system allows.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes a draft and renames it, so that the file is whole at every moment. No other process may
/// be using the draft's name.
pub fn replace(path: &Path, draft: &Path, text: &str) -> io::Result<()> {
    let _ = fs::remove_file(draft);
    let mut file = File::create_new(draft)?;
    // Some file systems have no permissions to set.
    let _ = fs::metadata(path).and_then(|old| file.set_permissions(old.permissions()));
    let written = file.write_all(text.as_bytes()).and_then(|()| sync_and_close(file));
    written.and_then(|()| fs::rename(draft, path)).inspect_err(|_| _ = fs::remove_file(draft))?;
    // Syncing the folder makes the rename last. Windows cannot open one, nor can a user who may
    // only write to it.
    let Some(folder) = path.parent().filter(|_| cfg!(unix)) else { return Ok(()) };
    match File::open(folder) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        folder => sync_and_close(folder?),
    }
}

/// Whether the file system lacks the call altogether, rather than failed at it.
#[cfg(unix)]
pub fn is_unsupported(error: &io::Error) -> bool {
    // Linux means to keep this code to itself, but Cray's DVS passes it on.
    const ENOTSUPP: i32 = 524;
    // ENOTSUP and EOPNOTSUPP differ on macOS, where `ErrorKind::Unsupported` misses the first.
    let codes = [libc::ENOSYS, libc::ENOTSUP, libc::EOPNOTSUPP, libc::EINVAL, ENOTSUPP];
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn sync_and_close(file: File) -> io::Result<()> {
    use std::os::fd::{AsRawFd, IntoRawFd};

    let checked = |status| if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
    let synced = match file.sync_all() {
        // On macOS that call asks for F_FULLFSYNC. An SMB share may lack it, and still have fsync.
        Err(error) if is_unsupported(&error) || error.raw_os_error() == Some(libc::ENOTTY) => {
            // SAFETY: `file` keeps the descriptor open.
            checked(unsafe { libc::fsync(file.as_raw_fd()) })
        }
        outcome => outcome,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })?;
    // With no sync, only `close` can tell of a failed write, and dropping a `File` ignores it.
    // SAFETY: `into_raw_fd` gives the descriptor up, so nothing else closes it.
    checked(unsafe { libc::close(file.into_raw_fd()) })
}

#[cfg(windows)]
fn sync_and_close(file: File) -> io::Result<()> {
    file.sync_all()
}

//! Puts off the signals that end the process, so that it can save first.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::Failure;

/// The number of the signal that has asked the process to end, or 0.
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn catch() -> Result<Self, Failure> {
        let caught = Arc::default();
        for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)
                .map_err(|error| Failure::Input(format!("cannot catch signals: {error}")))?;
        }
        Ok(Self(caught))
    }

    pub fn check(&self) -> Result<(), Failure> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            _ => Err(Failure::GaveUp("interrupted".into())),
        }
    }

    /// Ends the process by the caught signal, if any. A mere exit would not stop a shell's loop.
    pub fn obey(&self) {
        if let signal @ 1.. = self.0.load(Ordering::Relaxed) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}

/// A script starts its background jobs with SIGINT ignored, so that Ctrl-C spares them.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`.
    let mut current: libc::sigaction = unsafe { std::mem::zeroed() };
    // SAFETY: with no new action, the call only writes the current one to `current`.
    let status = unsafe { libc::sigaction(signal, std::ptr::null(), &mut current) };
    status == 0 && current.sa_sigaction == libc::SIG_IGN
}

#[cfg(not(unix))]
fn is_ignored(_signal: i32) -> bool {
    false
}

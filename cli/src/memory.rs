//! Running out of memory as an error with status 2, where Rust would abort.
//!
//! Trees and hash sets cannot report a failed allocation, and stable Rust has no hook for one. So
//! the allocator itself ends the program.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::Mutex;

/// What the error says, if there is something better than the usual.
static MESSAGE: Mutex<Option<String>> = Mutex::new(None);

/// Runs work. If memory runs out meanwhile, the error has this message.
pub fn with_message<T>(message: String, work: impl FnOnce() -> T) -> T {
    let set = |message| *MESSAGE.lock().expect("no thread panics with the message") = message;
    set(Some(message));
    let outcome = work();
    set(None);
    outcome
}

fn granted(memory: *mut u8) -> *mut u8 {
    // Several threads may run out together. One reports and exits, while the others wait here.
    if memory.is_null()
        && let Ok(message) = MESSAGE.lock()
    {
        let message = message.as_deref().unwrap_or("there is not enough memory for this board");
        // Standard error has no buffer, so this allocates nothing.
        let _ = writeln!(io::stderr(), "error: {message}");
        std::process::exit(2);
    }
    memory
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: every block comes from `System` and goes back to it, and `granted` does not unwind.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller gives a layout whose size is not zero.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller gives a layout whose size is not zero.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller gives a block of this layout from `System`, and a valid new size.
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller gives a block of this layout from `System`.
        unsafe { System.dealloc(memory, layout) }
    }
}

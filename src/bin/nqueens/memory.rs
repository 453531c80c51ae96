//! Running out of memory as an error with status 2, where Rust would abort.
//!
//! A large board lives in vectors, trees and hash sets, and only the first can fail softly. Stable
//! Rust has no hook for a failed allocation, so the allocator itself ends the program.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

/// Whether a failed allocation ends the program. If not, the caller gets the failure.
static EXITS: AtomicBool = AtomicBool::new(true);

/// Runs work that reports a lack of memory itself, with better advice. No other thread may run.
pub fn fallibly<T>(work: impl FnOnce() -> T) -> T {
    EXITS.store(false, Ordering::Relaxed);
    let outcome = work();
    EXITS.store(true, Ordering::Relaxed);
    outcome
}

fn granted(memory: *mut u8) -> *mut u8 {
    // Several threads may run out together. One speaks and exits, while the others wait here.
    static EXIT: Once = Once::new();
    if memory.is_null() && EXITS.load(Ordering::Relaxed) {
        EXIT.call_once(|| {
            // Standard error has no buffer, so this allocates nothing.
            let _ = io::stderr().write_all(b"error: there is not enough memory for this board\n");
            std::process::exit(2);
        });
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

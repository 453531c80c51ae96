//! Sequences of C calls. The caller is c_calls.c, so that the header checks its arguments.

#![no_main]

extern crate nqueens;

unsafe extern "C" {
    fn run_calls(data: *const u8, size: usize);
}

// SAFETY: the C function reads `size` bytes, and libFuzzer calls it from one thread.
libfuzzer_sys::fuzz_target!(|data: &[u8]| unsafe { run_calls(data.as_ptr(), data.len()) });

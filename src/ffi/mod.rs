//! The C functions: each checks its arguments, calls the core and maps the result.
//!
//! The doc comments of public items here become include/nqueens.h (`make header`), so they
//! speak to a C programmer. cbindgen reads only this directory and evaluates only literals.

#![allow(unsafe_code, non_camel_case_types)]
// Some constants are for C alone.
#![allow(dead_code)]
// The safety contract is the same for every function, and opens the header.
#![allow(clippy::missing_safety_doc)]
// The same source files are compiled once for each mask width.
#![allow(clippy::duplicate_mod)]

mod args;
/// cbindgen:ignore
mod memory;
/// cbindgen:ignore
#[cfg(all(feature = "panic-handler", panic = "abort"))]
mod panic;
/// cbindgen:ignore
mod state;
mod status;

/// cbindgen:ignore
mod width16;
/// cbindgen:ignore
mod width8;

/// The suffix of each exported symbol. Under `NQ_MAX_N`, the header's macros add it to each name.
macro_rules! suffix {
    () => {
        ""
    };
}

// `under_max_n` is never set. It tells cbindgen what the header hides under `NQ_MAX_N`.
#[cfg(not(under_max_n))]
mod width;

// The header lists the functions in this order.
mod search;

mod text;

mod puzzle_text;

mod board;

mod backtrack;

mod play;

mod explanation;

#[cfg(not(any(under_max_n, target_pointer_width = "16")))]
mod list;

#[cfg(not(any(under_max_n, target_pointer_width = "16")))]
mod count;

#[cfg(not(under_max_n))]
mod complete;

#[cfg(not(under_max_n))]
mod exact_coach;

#[cfg(not(under_max_n))]
mod formula;

#[cfg(not(any(under_max_n, target_pointer_width = "16")))]
mod large;

/// The version of this header. The major number changes only if a program would break.
pub const NQ_VERSION_MAJOR: u32 = 2;
/// The minor number grows when functions are added.
pub const NQ_VERSION_MINOR: u32 = 0;
/// The patch number grows with fixes.
pub const NQ_VERSION_PATCH: u32 = 0;

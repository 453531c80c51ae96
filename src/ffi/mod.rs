//! The C functions: each checks its arguments, calls the core and maps the result.
//!
//! The doc comments of public items here become include/nqueens.h (`make header`), so they
//! speak to a C programmer. cbindgen reads only this directory and evaluates only literals.

#![allow(unsafe_code, non_camel_case_types)]
// Some constants are for C alone.
#![allow(dead_code)]
// The safety contract is the same for every function, and opens the header.
#![allow(clippy::missing_safety_doc)]

mod args;
/// cbindgen:ignore
#[cfg(all(feature = "panic-handler", not(feature = "cli"), not(test)))]
mod panic;
/// cbindgen:ignore
mod state;
mod status;

// The header lists the functions in this order.
mod search;

#[cfg(not(target_pointer_width = "16"))]
mod list;

mod text;

mod board;

mod backtrack;

#[cfg(not(target_pointer_width = "16"))]
mod count;

mod complete;

mod play;

mod formula;

#[cfg(not(target_pointer_width = "16"))]
mod large;

/// The version of this header. The major number changes only if a program would break.
pub const NQ_VERSION_MAJOR: u32 = 1;
/// The minor number grows when functions are added.
pub const NQ_VERSION_MINOR: u32 = 1;
/// The patch number grows with fixes.
pub const NQ_VERSION_PATCH: u32 = 0;

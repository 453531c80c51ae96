//! The `nqueens` program, run as a user runs it.
#![cfg(feature = "cli")]

mod checkpoint_format;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod count;
mod docs;
mod long;
mod output;
mod properties;
mod reading;
mod run;

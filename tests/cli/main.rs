//! The `nqueens` program, run as a user runs it.
#![cfg(feature = "cli")]

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod count;
mod output;
mod reading;
mod run;

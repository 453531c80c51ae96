//! The `nqueens` program, run as a user runs it.
#![cfg(feature = "cli")]

mod checkpoint_format;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod count;
mod damage;
mod docs;
mod listing;
mod long;
mod manners;
mod output;
mod play;
mod properties;
mod reading;
mod run;
mod skipping;
mod tools;

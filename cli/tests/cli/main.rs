//! The `nqueens` program, run as a user runs it.

mod attempts;
mod cases;
mod checkpoint_format;
mod commands;
#[path = "../../../tests/common/mod.rs"]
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

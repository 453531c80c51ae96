//! Counts that take long: threads, shards, checkpoints and progress.
//!
//! A count's state is a [`record`]: its [`task`], and a [`ledger`] of its units. [`join`] does the
//! units on threads, shows [`progress`] and keeps the [`checkpoint`]. A [`sparse`] puzzle goes to
//! the solver instead, which keeps no record.

mod checkpoint;
mod disk;
pub mod join;
mod ledger;
mod lock;
mod progress;
pub mod record;
mod signals;
pub mod sparse;
pub mod task;

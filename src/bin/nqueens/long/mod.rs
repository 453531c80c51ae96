//! Counts that take long: threads, shards, checkpoints and progress.
//!
//! A join's state is a [`record`]: a [`job`], and a [`ledger`] of its units. The [`workers`] do
//! them on threads, while [`watch`] shows [`progress`] and keeps the [`checkpoint`]. A
//! [`sparse`] puzzle goes to the solver instead, which keeps no record.

mod checkpoint;
pub mod job;
pub mod ledger;
mod lock;
mod progress;
pub mod record;
mod signals;
pub mod sparse;
pub mod watch;
pub mod workers;

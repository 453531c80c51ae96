//! The join at full speed, for processors with caches and vector units. `docs/counting.md`
//! teaches it, and [`join`] has its loops.
//!
//! Placements of odd rows become [`slab`]s, and those of even rows [`probes`]. The [`sieve`] picks
//! the probes that a slab has to meet, and [`tables`] match them. The minor colour's matches are
//! counted in [`lanes`], which fill the [`sums`]. So are the major colour's, if it has about as
//! many queens. If it has more, its matches are few, and are taken one by one as [`hits`].
//!
//! A function returns `None` if an index is out of bounds, which the caller gets as
//! [`Error::Internal`](crate::Error::Internal).

mod entry;
mod hits;
mod join;
mod lanes;
mod layout;
mod list;
mod panel;
mod probes;
mod regions;
mod sieve;
mod slab;
mod sums;
mod tables;

pub(super) use join::VectorJoin;

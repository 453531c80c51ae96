//! The join at full speed, for processors with caches and vector units.
//!
//! It counts the minor colour's matches with population counts, whole lanes at a time. So it does
//! the major colour's, where the colours are balanced. Elsewhere those are rare, so it sieves out
//! most pairs and finds the matches one by one.

mod hits;
mod job;
mod join;
mod kernels;
mod lanes;
mod list;
mod panel;
mod simd;
mod slab;
mod tables;
mod workspace;

pub(super) use join::VectorJoin;

//! The join at full speed, for processors with caches and vector units.
//!
//! It counts the minor colour's matches with population counts, whole lanes at a time. So it does
//! the major colour's, where the colours are balanced. Elsewhere those are rare, so it sieves out
//! most pairs and finds the matches one by one.

#[cfg(x86_vectors)]
mod avx2;
#[cfg(x86_vectors)]
mod avx512;
mod backend;
mod hits;
mod join;
mod lanes;
mod list;
#[cfg(neon_vectors)]
mod neon;
mod panel;
mod portable;
mod slab;
mod tables;
mod workspace;

pub(super) use backend::Backend;
pub(super) use join::VectorJoin;

/// An index for the colour with fewer queens, and for the other.
type Role = usize;
const MINOR: Role = 0;
const MAJOR: Role = 1;

//! Counts solutions by backtracking. The join's tables do not fit a 16-bit address space.

mod backtrack;

pub use backtrack::count_search;
#[cfg(feature = "ffi")]
pub(crate) use backtrack::count_search_in;

/// The largest n that can be counted: the next count does not fit 64 bits.
pub const MAX_SIZE: usize = 28;

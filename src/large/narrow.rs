//! One board of any size, by formula. The other jobs need more than a 16-bit address space.

mod formula;

pub use formula::Formula;

//! A place for a result, which need not hold a value yet.

use core::mem::MaybeUninit;

/// A `T` or a `MaybeUninit<T>`, and nothing else.
///
/// Code that writes results through this cannot read what was there before. So it serves a Rust
/// caller's slice and a C caller's uninitialised buffer alike, and neither is cleared first.
pub(crate) trait Slot<T> {
    fn set(&mut self, value: T);
}

impl<T> Slot<T> for T {
    #[inline(always)]
    fn set(&mut self, value: T) {
        *self = value;
    }
}

impl<T> Slot<T> for MaybeUninit<T> {
    #[inline(always)]
    fn set(&mut self, value: T) {
        self.write(value);
    }
}

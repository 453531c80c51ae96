//! Turning C arguments into references and slices, or refusing them.
//!
//! A pointer to one value arrives as an `Option<&T>` or `Option<&mut T>`, which C sees as a
//! plain pointer. An output may be uninitialised, so its `T` is a `MaybeUninit`.
//!
//! Check every argument before the first write: an error changes nothing.

use core::mem::MaybeUninit;
use core::ptr::NonNull;
use core::slice;

use super::status::{NQ_ERROR_BUFFER, NQ_ERROR_NULL, NQ_ERROR_STATE, Refusal};
use crate::error::check_size;

/// A pointer argument that must not be NULL.
#[inline(always)]
pub(super) fn required<T>(pointer: Option<T>) -> Result<T, Refusal> {
    pointer.ok_or(Refusal::of(NQ_ERROR_NULL))
}

/// Converts to `usize`, saturating, before a check against a limit. A cast would wrap 65,544 into a
/// valid size on a 16-bit processor.
#[inline(always)]
pub(super) fn number(value: u32) -> usize {
    usize::try_from(value).unwrap_or(usize::MAX)
}

/// A board size from 1 to `max`.
#[inline(always)]
pub(super) fn size(n: u32, max: usize) -> Result<usize, Refusal> {
    let n = number(n);
    check_size(n, max)?;
    Ok(n)
}

/// The kernel of an NQ_KERNEL_ value, if the processor has it.
#[cfg(not(target_pointer_width = "16"))]
#[inline(always)]
pub(super) fn kernel(value: u32) -> Result<crate::Kernel, Refusal> {
    let kernel = crate::Kernel::numbered(value);
    Ok(kernel.ok_or(Refusal::of(super::status::NQ_ERROR_ARGUMENT))?.require()?)
}

/// Refuses a state that is not fit for the call.
#[inline(always)]
pub(super) fn require_state(is_fit: bool) -> Result<(), Refusal> {
    if is_fit { Ok(()) } else { Err(Refusal::of(NQ_ERROR_STATE)) }
}

/// An input array. If `length` is a board size, validate it first. If it may be more than the job
/// reads, reduce it first.
///
/// # Safety
/// `data` is NULL, or points to `length` values that nothing writes during the call.
#[inline(always)]
pub(super) unsafe fn input<'a, T>(data: *const T, length: usize) -> Result<&'a [T], Refusal> {
    if data.is_null() {
        return Err(Refusal::of(NQ_ERROR_NULL));
    }
    // SAFETY: not NULL, no longer than a slice can be, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(data, length.min(isize::MAX as usize / size_of::<T>())) })
}

/// [`input`], where NULL stands for no values.
///
/// # Safety
/// As for [`input`].
#[inline(always)]
pub(super) unsafe fn optional_input<'a, T>(data: *const T, length: usize) -> &'a [T] {
    // SAFETY: the caller vouches for it.
    unsafe { input(data, length) }.unwrap_or_default()
}

/// The first `needed` elements of an output buffer.
///
/// # Safety
/// As for [`at_most`].
#[inline(always)]
pub(super) unsafe fn output<'a, T>(
    data: *mut T,
    capacity: usize,
    needed: usize,
) -> Result<&'a mut [MaybeUninit<T>], Refusal> {
    required(NonNull::new(data))?;
    if capacity < needed {
        return Err(Refusal::of(NQ_ERROR_BUFFER));
    }
    // SAFETY: the caller vouches for it.
    unsafe { at_most(data, needed, needed) }
}

/// The first `most` elements of a buffer or workspace, or all of one that is shorter.
///
/// C callers pass a capacity such as `SIZE_MAX` for "enough", but a slice must lie within its
/// allocation even if its end is never touched. So `most` must be no more than the job can use.
///
/// # Safety
/// `data` is NULL, or has room for `capacity` values, or for `most` if that is fewer, and nothing
/// else touches it during the call.
#[inline(always)]
pub(super) unsafe fn at_most<'a, T>(
    data: *mut T,
    capacity: usize,
    most: usize,
) -> Result<&'a mut [MaybeUninit<T>], Refusal> {
    if data.is_null() {
        return Err(Refusal::of(NQ_ERROR_NULL));
    }
    // SAFETY: not NULL, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts_mut(data.cast(), capacity.min(most)) })
}

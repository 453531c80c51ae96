//! Memory from C, which may be uninitialised.
//!
//! It arrives as `MaybeUninit`, and becomes a plain value only here, once it has been written.
//! An output never does: the core writes it through [`Slot`](crate::slot::Slot).

use core::mem::MaybeUninit;

use crate::bits::is_zero;
use crate::step::spend;

/// A type for which all zeros, like any other bytes, are a value.
pub(super) trait Integer: Copy {}
impl Integer for u8 {}
impl Integer for u16 {}
impl Integer for u32 {}
impl Integer for u64 {}

/// Writes zeros to all of the memory.
#[inline(always)]
pub(super) fn zero<T: Copy>(memory: &mut [MaybeUninit<T>]) {
    if cfg!(all(microcontroller, target_pointer_width = "32")) {
        // A plain loop would become a call of `memset`, which in firmware often goes byte by byte.
        for slot in memory {
            // SAFETY: it is a reference.
            unsafe { core::ptr::write_volatile(slot, MaybeUninit::zeroed()) };
        }
    } else {
        memory.fill(MaybeUninit::zeroed());
    }
}

/// The memory, filled with zeros, for code that reads what it writes.
#[inline(always)]
pub(super) fn zeroed<T: Integer>(memory: &mut [MaybeUninit<T>]) -> &mut [T] {
    zero(memory);
    // SAFETY: all of it was just written.
    unsafe { assume_written(memory) }
}

/// # Safety
/// Every element has been written.
#[inline(always)]
pub(super) unsafe fn assume_written<T: Integer>(memory: &mut [MaybeUninit<T>]) -> &mut [T] {
    // SAFETY: the layouts are the same, and the caller vouches for the values.
    unsafe { &mut *(core::ptr::from_mut(memory) as *mut [T]) }
}

/// How many words at the start of a job's workspace have been written. It is part of the state.
///
/// A workspace can be far too large to clear in one step, so the job's first steps do it.
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Cleared(u32);

impl Cleared {
    /// The words that a step clears for the exact solver. On a small core, that takes about as long
    /// as a step of its own.
    pub(super) const SOLVER_STEP: usize = 32;

    /// The same where the lister's vector search may run. A desktop's workspace is then far larger,
    /// and its stores are wider.
    pub(super) const LISTER_STEP: usize =
        if cfg!(microcontroller) { Self::SOLVER_STEP } else { 1024 };

    /// For a workspace whose first words the init call has filled.
    pub(super) const fn up_to(words: usize) -> Self {
        Self(words as u32)
    }

    /// Clears more of the workspace, `step` words for each step of the budget, and tells whether the
    /// job may now go on.
    #[inline(always)]
    pub(super) fn clear<T: Integer>(
        &mut self,
        workspace: &mut [MaybeUninit<T>],
        step: usize,
        budget: &mut u32,
    ) -> bool {
        while let Some(rest @ [_, ..]) = workspace.get_mut(self.0 as usize..) {
            if !spend(budget) {
                return false;
            }
            let count = rest.len().min(step);
            zero(&mut rest[..count]);
            self.0 = self.0.wrapping_add(count as u32);
            // Even with no budget, a job's first call does some work. It must not add to this step.
            if is_zero(*budget) {
                return false;
            }
        }
        true
    }

    /// The workspace, unless the budget ends before [`clear`](Self::clear) does.
    ///
    /// # Safety
    /// The workspace holds what earlier calls with this state left in it, as the header asks.
    #[inline(always)]
    pub(super) unsafe fn lend<'a, T: Integer>(
        &mut self,
        workspace: &'a mut [MaybeUninit<T>],
        step: usize,
        budget: &mut u32,
    ) -> Option<&'a mut [T]> {
        // SAFETY: this call or an earlier one wrote each word.
        self.clear(workspace, step, budget).then(|| unsafe { assume_written(workspace) })
    }
}

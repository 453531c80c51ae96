//! Bit tricks that a small core has no instruction for, so that it keeps one copy of each.

pub(crate) mod row;

/// The index of the lowest set bit of a mask that is not zero.
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
pub(crate) fn lowest(mask: u64) -> u32 {
    if cfg!(target_pointer_width = "64") {
        return mask.trailing_zeros();
    }
    let (half, skipped) = if mask as u32 == 0 { (mask >> 32, 32) } else { (mask, 0) };
    skipped + u32::from(row::lowest_column(half as u32))
}

/// The mask with its lowest set bit cleared.
#[inline]
pub(crate) const fn without_lowest(mask: u64) -> u64 {
    mask & mask.wrapping_sub(1)
}

/// The indices of a mask's set bits, lowest first.
pub(crate) struct Ones(pub(crate) u64);

impl Iterator for Ones {
    type Item = usize;

    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn next(&mut self) -> Option<usize> {
        let index = lowest(core::num::NonZero::new(self.0)?.get());
        self.0 = without_lowest(self.0);
        Some(index as usize)
    }
}

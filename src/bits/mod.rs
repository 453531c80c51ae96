//! Bit operations. Those that a small core has no instruction for stay out of line, to save flash.

mod mask;
pub(crate) mod row;

pub(crate) use mask::Bits;
pub use mask::Mask;

/// Whether a number is 0. On a 16-bit processor, `== 0` on a `u32` compiles to 24 bytes of code,
/// and this to 8.
#[inline(always)]
pub(crate) const fn is_zero(number: u32) -> bool {
    if cfg!(target_pointer_width = "16") {
        return number as u16 | (number >> 16) as u16 == 0;
    }
    number == 0
}

/// The mask with just this bit, for an index below 64.
#[cfg_attr(target_pointer_width = "64", inline)]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
pub(crate) const fn bit(index: usize) -> u64 {
    1u64.wrapping_shl(index as u32)
}

/// The mask of a whole row, for n from 1 to 64.
#[cfg_attr(microcontroller, inline(never))]
#[cfg_attr(not(microcontroller), inline)]
pub(crate) const fn row_mask(n: usize) -> u64 {
    u64::MAX.wrapping_shr(u64::BITS.wrapping_sub(n as u32))
}

/// The squares that a row's queens attack in another row, at this distance below 64.
#[cfg_attr(all(microcontroller, target_pointer_width = "32"), inline(never))]
#[cfg_attr(not(microcontroller), inline(always))]
pub(crate) const fn attacked(queens: u64, distance: usize) -> u64 {
    queens | queens.wrapping_shl(distance as u32) | queens.wrapping_shr(distance as u32)
}

/// The number of set bits.
#[inline(always)]
pub(crate) const fn count(mask: u64) -> u32 {
    if cfg!(microcontroller) {
        return row::count(mask as u32) + row::count((mask >> 32) as u32);
    }
    mask.count_ones()
}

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

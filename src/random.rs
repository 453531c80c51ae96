//! Seeded random numbers that are the same on every platform.

use crate::bits::Bits;

/// Steele, Lea and Flood's SplitMix64. Every value is a valid state.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(crate) struct Random(pub(crate) u64);

impl Random {
    /// A number below `bound`, or 0 if that is 0. It takes no division.
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((mixed >> 32) * u64::from(bound)) >> 32) as u32
    }
}

/// A linear congruential generator, for making puzzles. A roll is one 32-bit multiply; [`Random`]
/// needs three of 64 bits, which are slow on an 8-bit core. Every value is a valid state.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(crate) struct Dice(u32);

impl Dice {
    pub(crate) const ZERO: Self = Self(0);

    /// Adds the seed's halves. The high one's bytes are reversed, so small values do not cancel.
    #[inline(always)]
    pub(crate) fn seeded(seed: u64) -> Self {
        Self((seed as u32).wrapping_add(((seed >> 32) as u32).swap_bytes()))
    }

    /// One of the bits of a mask, or none if it is empty. Their chances differ by at most 1 in 256.
    #[cfg_attr(microcontroller, inline(never))]
    pub(crate) fn pick<M: Bits>(&mut self, mut mask: M) -> M {
        // It skips roll × count / 256 bits, by repeated addition in place of a multiply.
        let (roll, mut sum, mut uncounted) = (self.roll(), 0_u8, mask);
        while !uncounted.is_empty() {
            uncounted = uncounted.without_lowest();
            let carries;
            (sum, carries) = sum.overflowing_add(roll);
            if carries {
                mask = mask.without_lowest();
            }
        }
        mask.lowest_bit()
    }

    /// Advances, and returns the top byte, since the low bits repeat soon. The constants are those
    /// of O'Neill's 32-bit PCG.
    #[inline(always)]
    fn roll(&mut self) -> u8 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        (self.0 >> 24) as u8
    }
}

/// A random order of the numbers below some power of two. It is computed, not stored, since
/// shuffling a long array takes a cache miss for each entry.
pub(crate) struct Shuffle {
    bits: u32,
    keys: [u32; 4],
}

impl Shuffle {
    /// An order that includes every number below `bound`, which is from 1 to 2³¹.
    pub(crate) fn new(bound: u32, mut random: Random) -> Self {
        let bits = u32::BITS - (bound.wrapping_sub(1) | 1).leading_zeros();
        Self { bits, keys: core::array::from_fn(|_| random.below(u32::MAX)) }
    }

    /// The number at this index. Adding, multiplying by an odd number and folding the high half
    /// into the low can each be undone, so no number comes twice.
    pub(crate) fn get(&self, index: u32) -> u32 {
        self.keys.iter().fold(index, |number, key| {
            let number =
                number.wrapping_add(*key).wrapping_mul(0x9e37_79b1) & ((1 << self.bits) - 1);
            number ^ number >> self.bits.div_ceil(2)
        })
    }
}

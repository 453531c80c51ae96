//! Vectors as arrays. The compiler maps them to whatever vectors the target always has.

use core::array::from_fn;

use super::Portable;
use super::count::{Simd, WIDTH, Words};
use super::list::{BackEnd, Lane, Lanes, Listed, SET_BITS, list_by_bytes};

impl Simd for Portable {
    type Vector = Words;

    inlined! {
        fn load(self, words: &Words) -> Words = *words;
        fn store(self, vector: Words, words: &mut Words) = *words = vector;
        fn and(self, a: Words, b: Words) -> Words = from_fn(|at| a[at] & b[at]);
        fn or(self, a: Words, b: Words) -> Words = from_fn(|at| a[at] | b[at]);
        fn add(self, a: Words, b: Words) -> Words = from_fn(|at| a[at].wrapping_add(b[at]));
        fn multiply(self, a: Words, b: Words) -> Words = from_fn(|at| a[at].wrapping_mul(b[at]));
        fn shift_right_8(self, a: Words) -> Words = from_fn(|at| a[at] >> 8);
        fn count_bytes(self, a: Words) -> Words = from_fn(|at| {
            let twos = a[at] - (a[at] >> 1 & 0x5555_5555);
            let nibbles = (twos & 0x3333_3333) + (twos >> 2 & 0x3333_3333);
            (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f
        });
        fn nonzero_words(self, a: Words) -> u16 =
            (0..WIDTH).fold(0, |mask, at| mask | u16::from(a[at] != 0) << at);
    }
}

/// The lister's vector.
type V<L> = [L; 8];

/// Lane by lane.
#[inline(always)]
fn zip<L: Lane>(a: V<L>, b: V<L>, combine: impl Fn(u32, u32) -> u32) -> V<L> {
    from_fn(|lane| L::truncate(combine(a[lane].into(), b[lane].into())))
}

impl<L: Lane> Lanes for BackEnd<L, Portable> {
    type Lane = L;
    type Vector = V<L>;

    inlined! {
        fn each(self, value: usize) -> V<L> = [L::truncate(value as u32); 8];
        fn splat(self, word: u64) -> V<L> = self.each(word as usize);
        fn load(self, lanes: &[L]) -> Option<V<L>> = lanes.first_chunk().copied();
        fn store(self, a: V<L>, lanes: &mut [L]) -> Option<()> =
            lanes.first_chunk_mut().map(|lanes| *lanes = a);
        fn add(self, a: V<L>, b: V<L>) -> V<L> = zip(a, b, u32::wrapping_add);
        fn and(self, a: V<L>, b: V<L>) -> V<L> = zip(a, b, |a, b| a & b);
        fn or(self, a: V<L>, b: V<L>) -> V<L> = zip(a, b, |a, b| a | b);
        fn without(self, a: V<L>, b: V<L>) -> V<L> = zip(a, b, |a, b| a & !b);
        fn min(self, a: V<L>, b: V<L>) -> V<L> = zip(a, b, u32::min);
        fn rightward(self, a: V<L>, by: V<L>) -> V<L> =
            zip(a, a, |a, _| a << (by[0].into() % L::BITS as u32));
        fn leftward(self, a: V<L>, by: V<L>) -> V<L> =
            zip(a, a, |a, _| a >> (by[0].into() % L::BITS as u32));
        fn bit(self, column: V<L>) -> V<L> = zip(column, column, |at, _| 1 << (at % 32));
        fn if_zero(self, test: V<L>, a: V<L>) -> V<L> =
            zip(test, a, |test, a| if test == 0 { a } else { 0 });
        fn nonzero(self, a: V<L>) -> u32 = {
            let bytes = u64::from_le_bytes(from_fn(|lane| (a[lane].into() != 0).into()));
            // The product gathers each byte's low bit in its top byte.
            (bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
        };
        fn permute(self, a: V<L>, order: V<L>) -> V<L> =
            from_fn(|lane| a[order[lane].into() as usize % 8]);
        fn store_kept(self, a: V<L>, kept: u32, lanes: &mut [L]) -> Option<()> = {
            let order = &SET_BITS.0[usize::from(kept as u8)];
            *lanes.first_chunk_mut::<8>()? = from_fn(|lane| a[usize::from(order[lane] % 8)]);
            Some(())
        };
        fn list_squares(self, n: usize, open: &[L], first: usize, links: &mut [L]) -> Listed =
            list_by_bytes(self, n, open, first, links, |bits, base, links| {
                *links = self.add(base, bits.map(|bit| L::truncate(bit.into())));
            });
    }
}

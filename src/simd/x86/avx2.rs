//! Counting and listing in 256-bit registers.

use core::arch::x86_64::*;

use super::Avx2;
use crate::simd::count::{Matrix, Simd, Tables, Words};
use crate::simd::list::{BackEnd, Lane, Lanes, Listed, SET_BITS, list_by_bytes};
use crate::simd::prefetch;

/// The counter's vector takes two registers.
type Pair = [__m256i; 2];

impl Simd for Avx2 {
    type Vector = Pair;

    in_registers! {
        fn and(self, a: Pair, b: Pair) -> Pair =
            [_mm256_and_si256(a[0], b[0]), _mm256_and_si256(a[1], b[1])];
        fn or(self, a: Pair, b: Pair) -> Pair =
            [_mm256_or_si256(a[0], b[0]), _mm256_or_si256(a[1], b[1])];
        fn add(self, a: Pair, b: Pair) -> Pair =
            [_mm256_add_epi32(a[0], b[0]), _mm256_add_epi32(a[1], b[1])];
        fn multiply(self, a: Pair, b: Pair) -> Pair =
            [_mm256_mullo_epi32(a[0], b[0]), _mm256_mullo_epi32(a[1], b[1])];
        fn shift_right_8(self, a: Pair) -> Pair =
            [_mm256_srli_epi32::<8>(a[0]), _mm256_srli_epi32::<8>(a[1])];
        fn count_bytes(self, a: Pair) -> Pair = [count_bytes(a[0]), count_bytes(a[1])];
    }

    inlined! {
        fn isolate<R>(self, work: impl FnOnce() -> R) -> R = self.run(work);
        fn prefetch<T>(self, items: &[T], index: usize) = prefetch(items, index);
        fn nonzero_words(self, a: Pair) -> u16 = {
            let words = BackEnd::<u32, _>::new(self);
            (words.nonzero(a[0]) | words.nonzero(a[1]) << 8) as u16
        };
        fn four_columns(self, rows: &Matrix, quarter: usize) -> [Pair; 4] = {
            let [a, b, c, d] = self.half_columns(&rows[..8], quarter);
            let [e, f, g, h] = self.half_columns(&rows[8..], quarter);
            [[a, e], [b, f], [c, g], [d, h]]
        };

        fn load(self, words: &Words) -> Pair = {
            // SAFETY: the array is as long as the pair.
            unsafe { words.as_ptr().cast::<Pair>().read_unaligned() }
        };
        fn store(self, a: Pair, words: &mut Words) = {
            // SAFETY: the array is as long as the pair.
            unsafe { words.as_mut_ptr().cast::<Pair>().write_unaligned(a) }
        };
        fn look_up(self, tables: &Tables, offset: u16) -> Pair = {
            // SAFETY: `Tables` has a whole pair at any 16-bit offset.
            unsafe { tables.as_ptr().byte_add(offset.into()).cast::<Pair>().read_unaligned() }
        };
    }
}

/// AVX2 cannot count bits, so this looks up the count of each nibble.
#[inline]
#[target_feature(enable = "avx2")]
fn count_bytes(half: __m256i) -> __m256i {
    let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    let (counts, nibble) = (_mm256_broadcastsi128_si256(counts), _mm256_set1_epi8(15));
    let low = _mm256_and_si256(half, nibble);
    let high = _mm256_and_si256(_mm256_srli_epi16::<4>(half), nibble);
    _mm256_add_epi8(_mm256_shuffle_epi8(counts, low), _mm256_shuffle_epi8(counts, high))
}

impl Avx2 {
    /// [`Simd::four_columns`] for eight rows. Each half of the registers transposes four of them.
    #[inline(always)]
    fn half_columns(self, rows: &[Words], quarter: usize) -> [__m256i; 4] {
        let start = |row: usize| rows[row].as_chunks::<4>().0[quarter % 4].as_ptr().cast();
        // SAFETY: `self` proves AVX2. Each start is that of an array of four words.
        unsafe {
            let load = |row: usize| _mm256_loadu2_m128i(start(row + 4), start(row));
            let zip = |a, b| (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
            let (even, odd) = (zip(load(0), load(2)), zip(load(1), load(3)));
            let (low, high) = (zip(even.0, odd.0), zip(even.1, odd.1));
            [low.0, low.1, high.0, high.1]
        }
    }
}

/// The lister's vector.
type V = __m256i;

// 16-bit lanes take more work. AVX2 shifts them only by a common count, and moves them only as
// bytes, within each half of a register.
impl<L: Lane> Lanes for BackEnd<L, Avx2> {
    type Lane = L;
    type Vector = V;

    in_registers! {
        fn each(self, value: usize) -> V = by_width!(_mm256_set1_epi16 | _mm256_set1_epi32(value));
        fn splat(self, word: u64) -> V = _mm256_set1_epi64x(word as i64);
        fn add(self, a: V, b: V) -> V = by_width!(_mm256_add_epi16 | _mm256_add_epi32(a, b));
        fn and(self, a: V, b: V) -> V = _mm256_and_si256(a, b);
        fn or(self, a: V, b: V) -> V = _mm256_or_si256(a, b);
        fn without(self, a: V, b: V) -> V = _mm256_andnot_si256(b, a);
        fn min(self, a: V, b: V) -> V = by_width!(_mm256_min_epu16 | _mm256_min_epu32(a, b));
        fn rightward(self, a: V, by: V) -> V = match L::BITS {
            16 => _mm256_sll_epi16(a, self.count(by)),
            _ => _mm256_sllv_epi32(a, by),
        };
        fn leftward(self, a: V, by: V) -> V = match L::BITS {
            16 => _mm256_srl_epi16(a, self.count(by)),
            _ => _mm256_srlv_epi32(a, by),
        };

        fn bit(self, column: V) -> V = if L::BITS == 16 {
            // A lane's low byte looks up its column, and its high byte the column 8 away.
            const BITS: i64 = i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
            let both = self.add(_mm256_mullo_epi16(column, self.each(0x0101)), self.each(0x0800));
            _mm256_shuffle_epi8(_mm256_set_epi64x(0, BITS, 0, BITS), both)
        } else {
            _mm256_sllv_epi32(self.each(1), column)
        };

        fn nonzero(self, a: V) -> u32 = if L::BITS == 16 {
            let (low, high) = self.halves(self.is_zero(a));
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u32 ^ 0xFFFF
        } else {
            _mm256_movemask_ps(_mm256_castsi256_ps(self.is_zero(a))) as u32 ^ 0xFF
        };

        fn permute(self, a: V, order: V) -> V = if L::BITS == 16 {
            // No lane names a later one, so only the upper half can need the other half.
            let from_lower = self.shuffle_halves(_mm256_permute2x128_si256::<0>(a, a), order);
            let is_upper = _mm256_cmpgt_epi16(order, self.each(7));
            _mm256_blendv_epi8(from_lower, self.shuffle_halves(a, order), is_upper)
        } else {
            _mm256_permutevar8x32_epi32(a, order)
        };
    }

    inlined! {
        fn isolate<R>(self, work: impl FnOnce() -> R) -> R = self.0.run(work);
        fn if_zero(self, test: V, a: V) -> V = self.and(a, self.is_zero(test));

        fn load(self, lanes: &[L]) -> Option<V> = {
            let lanes = lanes.get(..Self::COUNT)?;
            // SAFETY: `self` proves AVX2, and the slice is as long as the vector.
            Some(unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) })
        };

        fn store(self, a: V, lanes: &mut [L]) -> Option<()> = {
            let lanes = lanes.get_mut(..Self::COUNT)?;
            // SAFETY: `self` proves AVX2, and the slice is as long as the vector.
            unsafe { _mm256_storeu_si256(lanes.as_mut_ptr().cast(), a) };
            Some(())
        };

        fn store_kept(self, a: V, kept: u32, lanes: &mut [L]) -> Option<()> = {
            let [low, high, ..] = kept.to_le_bytes();
            let order = self.widen(&SET_BITS.0[usize::from(low)], &SET_BITS.0[usize::from(high)]);
            let lanes = lanes.get_mut(..Self::COUNT)?;
            if L::BITS == 16 {
                let halves = self.shuffle_halves(a, order);
                self.store_eight(halves, lanes.first_chunk_mut()?);
                let rest = lanes.get_mut(low.count_ones() as usize..)?.first_chunk_mut()?;
                self.store_eight(self.swap_halves(halves), rest);
            } else {
                self.store_eight(self.permute(a, order), lanes.first_chunk_mut()?);
            }
            Some(())
        };

        fn list_squares(self, n: usize, open: &[L], first: usize, links: &mut [L]) -> Listed =
            list_by_bytes(self, n, open, first, links, #[inline(always)] |bits, base, links| {
                self.store_eight(self.add(self.widen(bits, &[0; 8]), base), links);
            });
    }
}

impl<L: Lane> BackEnd<L, Avx2> {
    in_registers! {
        /// All ones in the lanes that are zero.
        fn is_zero(self, a: V) -> V =
            by_width!(_mm256_cmpeq_epi16 | _mm256_cmpeq_epi32(a, self.each(0)));
        fn halves(self, a: V) -> (__m128i, __m128i) =
            (_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
        fn swap_halves(self, a: V) -> V = _mm256_permute2x128_si256::<1>(a, a);
        /// One of the 16-bit lanes, as the count for a shift.
        fn count(self, by: V) -> __m128i = _mm_srli_epi64::<48>(self.halves(by).0);
        /// Permutes the 16-bit lanes of each half, by `order` modulo 8. It must be below 64.
        fn shuffle_halves(self, a: V, order: V) -> V = {
            let doubled = _mm256_mullo_epi16(order, self.each(0x0202));
            _mm256_shuffle_epi8(a, self.add(doubled, self.each(0x0100)))
        };
    }

    /// All 16 numbers as 16-bit lanes, or the first 8 as 32-bit lanes.
    #[inline(always)]
    fn widen(self, low: &[u16; 8], high: &[u16; 8]) -> V {
        // SAFETY: `self` proves AVX2, and each array is as long as half a vector.
        unsafe {
            match L::BITS {
                16 => _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()),
                _ => _mm256_cvtepu16_epi32(_mm_loadu_si128(low.as_ptr().cast())),
            }
        }
    }

    /// Writes the first eight lanes.
    #[inline(always)]
    fn store_eight(self, a: V, lanes: &mut [L; 8]) {
        // SAFETY: `self` proves AVX2. Eight narrow lanes are half a vector, and eight wide ones all.
        unsafe {
            match L::BITS {
                16 => _mm_storeu_si128(lanes.as_mut_ptr().cast(), self.halves(a).0),
                _ => _mm256_storeu_si256(lanes.as_mut_ptr().cast(), a),
            }
        }
    }
}

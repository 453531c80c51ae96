//! Counting and listing in 512-bit registers.
//!
//! Every compression here merges into its own source. On Zen 4 and 5, the form that zeroes the
//! unused lanes waits for the old value of its destination.

use core::arch::x86_64::*;
use core::array::from_fn;
use core::mem::transmute;

use super::Avx512;
use crate::simd::count::{Matrix, Simd, Tables, Words};
use crate::simd::list::{BackEnd, Lane, Lanes, Listed, list_by_words};
use crate::simd::prefetch;

type V = __m512i;

/// Byte i is i.
const POSITIONS: V = {
    let (mut bytes, mut index) = ([0u8; 64], 0);
    while index < 64 {
        bytes[index] = index as u8;
        index += 1;
    }
    // SAFETY: any 64 bytes are a valid vector.
    unsafe { transmute(bytes) }
};

impl Simd for Avx512 {
    type Vector = V;

    in_registers! {
        fn and(self, a: V, b: V) -> V = _mm512_and_si512(a, b);
        fn or(self, a: V, b: V) -> V = _mm512_or_si512(a, b);
        fn add(self, a: V, b: V) -> V = _mm512_add_epi32(a, b);
        fn multiply(self, a: V, b: V) -> V = _mm512_mullo_epi32(a, b);
        fn shift_right_8(self, a: V) -> V = _mm512_srli_epi32::<8>(a);
        fn count_bytes(self, a: V) -> V = _mm512_popcnt_epi8(a);
        fn nonzero_words(self, a: V) -> u16 = _mm512_test_epi32_mask(a, a);

        fn list_nonzero(self, four: &[Words; 4], first: u16, list: &mut [u16; 64]) -> usize = {
            let [a, b, c, d] = [0, 1, 2, 3].map(|at| self.load(&four[at]));
            // Packing saturates, so no word becomes zero. It works within quarters of the
            // registers, and so takes each four bytes from the next vector.
            let bytes = _mm512_packs_epi16(_mm512_packs_epi32(a, b), _mm512_packs_epi32(c, d));
            let positions = self.words(POSITIONS);
            let indices = self.load(&from_fn(|word| positions[word % 4 * 4 + word / 4]));
            let nonzero = _mm512_test_epi8_mask(bytes, bytes);
            BackEnd::new(self).list_bytes(indices, nonzero, _mm512_set1_epi16(first as i16), list)
        };

        fn keep_nonzero(self, vectors: [&Words; 2], kept: [&mut Words; 2]) -> usize = {
            let (first, second) = (self.load(vectors[0]), self.load(vectors[1]));
            let nonzero = self.nonzero_words(first);
            self.store(_mm512_mask_compress_epi32(first, nonzero, first), kept[0]);
            self.store(_mm512_mask_compress_epi32(second, nonzero, second), kept[1]);
            u32::from(nonzero).count_ones() as usize
        };
    }

    inlined! {
        fn isolate<R>(self, work: impl FnOnce() -> R) -> R = self.run(work);
        fn prefetch<T>(self, items: &[T], index: usize) = prefetch(items, index);
        fn list_bits(self, bits: u64, first: u32, list: &mut [u32; 64]) = {
            let v = BackEnd::new(self);
            v.list_bytes(POSITIONS, bits, v.each(first as usize), list);
        };

        fn load(self, words: &Words) -> V = {
            // SAFETY: `self` proves AVX-512, and the array is as long as the vector.
            unsafe { _mm512_loadu_si512(words.as_ptr().cast()) }
        };
        fn store(self, a: V, words: &mut Words) = {
            // SAFETY: `self` proves AVX-512, and the array is as long as the vector.
            unsafe { _mm512_storeu_si512(words.as_mut_ptr().cast(), a) }
        };
        fn load_chunk(self, pair: &[u32; 2]) -> u64 = {
            // SAFETY: the array is as long as the number.
            unsafe { pair.as_ptr().cast::<u64>().read_unaligned() }
        };
        fn look_up(self, tables: &Tables, offset: u16) -> V = {
            // SAFETY: `self` proves AVX-512, and `Tables` has a whole vector at any 16-bit offset.
            unsafe { _mm512_loadu_si512(tables.as_ptr().byte_add(offset.into()).cast()) }
        };
    }

    #[inline(always)]
    fn four_columns(self, rows: &Matrix, quarter: usize) -> [V; 4] {
        let start = |row: usize| rows[row].as_chunks::<4>().0[quarter % 4].as_ptr();
        // SAFETY: `self` proves AVX-512. Each start is that of an array of four words.
        unsafe {
            let load = |row: usize| _mm_loadu_si128(start(row).cast());
            // Each quarter of the registers then holds four by four words, and transposes them.
            let every_fourth = |row: usize| {
                let two = _mm512_inserti32x4::<1>(_mm512_castsi128_si512(load(row)), load(row + 4));
                _mm512_inserti32x4::<3>(_mm512_inserti32x4::<2>(two, load(row + 8)), load(row + 12))
            };
            let zip = |a, b| (_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
            let even = zip(every_fourth(0), every_fourth(2));
            let odd = zip(every_fourth(1), every_fourth(3));
            let (low, high) = (zip(even.0, odd.0), zip(even.1, odd.1));
            [low.0, low.1, high.0, high.1]
        }
    }

    #[inline(always)]
    fn gather(self, table: &[u32], indices: &Words) -> Option<Words> {
        let (indices, len) = (self.load(indices), i32::try_from(table.len()).ok()?);
        // SAFETY: `self` proves AVX-512. Nothing is read unless every index is less than `len`, and
        // so also positive.
        unsafe {
            if _mm512_cmpge_epu32_mask(indices, _mm512_set1_epi32(len)) != 0 {
                return None;
            }
            // A table of four vectors is quicker to look up in registers.
            if let ([a, b, c, d], []) = table.as_chunks() {
                let half =
                    |low, high| _mm512_permutex2var_epi32(self.load(low), indices, self.load(high));
                let is_high = _mm512_test_epi32_mask(indices, _mm512_set1_epi32(32));
                return Some(self.words(_mm512_mask_blend_epi32(is_high, half(a, b), half(c, d))));
            }
            Some(self.words(_mm512_i32gather_epi32::<4>(indices, table.as_ptr().cast())))
        }
    }
}

/// What the lister does in another way on older processors, which cannot compress narrow lanes.
///
/// # Safety
/// A value must prove that the processor has AVX-512 F, BW and VL.
pub(crate) unsafe trait Generation: Copy {
    /// As [`Lanes::isolate`].
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Moves the 16-bit lanes that `kept` has a bit for to the start.
    fn pack_narrow(self, a: V, kept: u32) -> V;

    /// As [`Lanes::list_squares`].
    fn list_squares<L: Lane>(self, n: usize, open: &[L], first: usize, links: &mut [L]) -> Listed;
}

// SAFETY: the type proves those extensions, and the VBMI2 that is used here.
unsafe impl Generation for Avx512 {
    inlined! {
        fn run<R>(self, work: impl FnOnce() -> R) -> R = Avx512::run(self, work);
    }

    in_registers! {
        fn pack_narrow(self, a: V, kept: u32) -> V = _mm512_mask_compress_epi16(a, kept, a);
    }

    #[inline(always)]
    fn list_squares<L: Lane>(self, _n: usize, open: &[L], first: usize, links: &mut [L]) -> Listed {
        let v = BackEnd::new(self);
        let join = |bits: u64, &mask: &L| bits << L::BITS | u64::from(mask.into());
        list_by_words(
            v,
            open,
            first,
            links,
            #[inline(always)]
            |masks, base, links| v.list_bytes(POSITIONS, masks.iter().rfold(0, join), base, links),
        )
    }
}

impl<L: Lane> BackEnd<L, Avx512> {
    in_registers! {
        /// Starts `list` with `base` plus each byte that `kept` has a bit for. Returns how many.
        fn list_bytes(self, bytes: V, kept: u64, base: V, list: &mut [L; 64]) -> usize = {
            let count = kept.count_ones() as usize;
            let mut packed = _mm512_mask_compress_epi8(bytes, kept, bytes);
            // One vector nearly always holds them all.
            for (round, part) in (1..).zip(list.chunks_exact_mut(Self::COUNT)) {
                let (lanes, rest) = if L::BITS == 16 {
                    let lanes = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(packed));
                    (lanes, _mm512_alignr_epi32::<8>(packed, packed))
                } else {
                    let lanes = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(packed));
                    (lanes, _mm512_alignr_epi32::<4>(packed, packed))
                };
                self.store(self.add(lanes, base), part);
                if count <= round * Self::COUNT {
                    break;
                }
                packed = rest;
            }
            count
        };
    }
}

impl<L: Lane, C: Generation> Lanes for BackEnd<L, C> {
    type Lane = L;
    type Vector = V;

    in_registers! {
        fn each(self, value: usize) -> V = by_width!(_mm512_set1_epi16 | _mm512_set1_epi32(value));
        fn splat(self, word: u64) -> V = _mm512_set1_epi64(word as i64);
        fn add(self, a: V, b: V) -> V = by_width!(_mm512_add_epi16 | _mm512_add_epi32(a, b));
        fn and(self, a: V, b: V) -> V = _mm512_and_si512(a, b);
        fn or(self, a: V, b: V) -> V = _mm512_or_si512(a, b);
        fn without(self, a: V, b: V) -> V = _mm512_andnot_si512(b, a);
        fn min(self, a: V, b: V) -> V = by_width!(_mm512_min_epu16 | _mm512_min_epu32(a, b));
        fn rightward(self, a: V, by: V) -> V =
            by_width!(_mm512_sllv_epi16 | _mm512_sllv_epi32(a, by));
        fn leftward(self, a: V, by: V) -> V =
            by_width!(_mm512_srlv_epi16 | _mm512_srlv_epi32(a, by));
        fn if_zero(self, test: V, a: V) -> V =
            by_width!(_mm512_maskz_mov_epi16 | _mm512_maskz_mov_epi32(!self.nonzero(test), a));
        fn nonzero(self, a: V) -> u32 =
            by_width!(_mm512_test_epi16_mask | _mm512_test_epi32_mask(a, a));
        fn permute(self, a: V, order: V) -> V =
            by_width!(_mm512_permutexvar_epi16 | _mm512_permutexvar_epi32(order, a));
        fn store_kept(self, a: V, kept: u32, lanes: &mut [L]) -> Option<()> = if L::BITS == 16 {
            self.store(self.0.pack_narrow(a, kept), lanes)
        } else {
            self.store(_mm512_mask_compress_epi32(a, kept as u16, a), lanes)
        };
    }

    inlined! {
        fn isolate<R>(self, work: impl FnOnce() -> R) -> R = self.0.run(work);
        fn bit(self, column: V) -> V = self.rightward(self.each(1), column);
        fn list_squares(self, n: usize, open: &[L], first: usize, links: &mut [L]) -> Listed =
            self.0.list_squares(n, open, first, links);

        fn load(self, lanes: &[L]) -> Option<V> = {
            let lanes = lanes.get(..Self::COUNT)?;
            // SAFETY: `self` proves AVX-512, and the slice is as long as the vector.
            Some(unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) })
        };

        fn store(self, a: V, lanes: &mut [L]) -> Option<()> = {
            let lanes = lanes.get_mut(..Self::COUNT)?;
            // SAFETY: `self` proves AVX-512, and the slice is as long as the vector.
            unsafe { _mm512_storeu_si512(lanes.as_mut_ptr().cast(), a) };
            Some(())
        };
    }
}

// With these, the lister reads a whole vector of solutions at once.
impl<L: Lane, C: Generation> BackEnd<L, C> {
    in_registers! {
        /// `a` in the lanes where `test` is not zero, and `b` in the others.
        pub fn choose(self, test: V, a: V, b: V) -> V =
            by_width!(_mm512_mask_mov_epi16 | _mm512_mask_mov_epi32(b, self.nonzero(test), a));

        /// The entry at each index, among the first two vectors of `lanes`.
        pub fn window(self, lanes: &[L], at: V) -> Option<V> = {
            let (low, high) = lanes.get(..2 * Self::COUNT)?.split_at(Self::COUNT);
            let (low, high) = (self.load(low)?, self.load(high)?);
            Some(by_width!(_mm512_permutex2var_epi16 | _mm512_permutex2var_epi32(low, at, high)))
        };
    }

    /// Writes 512 bytes. Bit p of byte i is bit i of `planes[p]`.
    #[inline(always)]
    pub fn interleave(self, planes: &[V], bytes: &mut [u8]) {
        // Masks load cheaply from memory, but not from the lanes of a register.
        let words = core::hint::black_box(planes.as_ptr()).cast::<[u64; 8]>();
        // SAFETY: a vector is 8 words.
        let planes = unsafe { core::slice::from_raw_parts(words, planes.len()) };
        for (word, chunk) in (0..8).zip(bytes.as_chunks_mut::<64>().0) {
            // SAFETY: `self` proves AVX-512, and the chunk is as long as the vector.
            unsafe {
                let mut sum = _mm512_setzero_si512();
                for (plane, words) in planes.iter().enumerate() {
                    sum = _mm512_mask_add_epi8(sum, words[word], sum, _mm512_set1_epi8(1 << plane));
                }
                _mm512_storeu_si512(chunk.as_mut_ptr().cast(), sum);
            }
        }
    }
}

//! The sweeps for AVX2 and AVX-512, each written once over a vector of words.

#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::sweep::Sweep;
use crate::bits::bit;
use crate::cpu::{Avx2, Avx512};

impl Sweep for Avx2 {
    #[inline(always)]
    fn strike(self, masks: &mut [u64], line: usize, at: usize) {
        strike::<4>(self, masks, distances_from(line), at);
    }

    #[inline(always)]
    fn short_lines(self, masks: &[u64], most: u32) -> u64 {
        short_lines::<4>(self, masks, most, 0)
    }
}

/// Eight lines at a time, and any four that are left over in a narrow vector.
impl Sweep for Avx512 {
    #[inline(always)]
    fn strike(self, masks: &mut [u64], line: usize, at: usize) {
        let (wide, rest) = masks.split_at_mut(masks.len() / 8 * 8);
        let distances = distances_from(line);
        strike::<8>(self, wide, distances, at);
        strike::<4>(self, rest, distances.get(wide.len()..).unwrap_or_default(), at);
    }

    #[inline(always)]
    fn short_lines(self, masks: &[u64], most: u32) -> u64 {
        let (wide, rest) = masks.split_at(masks.len() / 8 * 8);
        short_lines::<8>(self, wide, most, short_lines::<4>(self, rest, most, 0))
    }
}

/// [`Sweep::strike`], given each line's distance from the queen's.
#[inline(always)]
fn strike<const L: usize>(cpu: impl Vector<L>, masks: &mut [u64], distances: &[u64], at: usize) {
    let queen = cpu.splat(bit(at));
    for (masks, distances) in masks.as_chunks_mut().0.iter_mut().zip(distances.as_chunks().0) {
        // This changes no distance. It spares the compiler's guards against long shifts.
        let distances = cpu.and(cpu.load(distances), cpu.splat(63));
        let attacked = cpu.or(queen, cpu.shift_both_ways(queen, distances));
        cpu.store(masks, cpu.without(cpu.load(masks), attacked));
    }
}

/// [`Sweep::short_lines`], given the result for the lines that follow these.
#[inline(always)]
fn short_lines<const L: usize>(cpu: impl Vector<L>, masks: &[u64], most: u32, later: u64) -> u64 {
    let mut lines = later;
    for masks in masks.as_chunks().0.iter().rev() {
        let mut rest = cpu.load(masks);
        for _ in 0..most {
            rest = cpu.and(rest, cpu.add(rest, cpu.splat(u64::MAX)));
        }
        lines = lines << L | cpu.zero_lanes(rest);
    }
    lines
}

/// Every line's distance from this one.
#[inline(always)]
fn distances_from(line: usize) -> &'static [u64] {
    static FROM_64: [u64; 128] = {
        let mut distances = [0; 128];
        let mut index = 0;
        while index < distances.len() {
            distances[index] = index.abs_diff(64) as u64;
            index += 1;
        }
        distances
    };
    &FROM_64[64 - line % 64..]
}

/// Arithmetic on `L` words at once. `self` is the proof that the processor can do it.
trait Vector<const L: usize>: Copy {
    type Words: Copy;

    fn splat(self, word: u64) -> Self::Words;
    fn load(self, words: &[u64; L]) -> Self::Words;
    fn store(self, words: &mut [u64; L], value: Self::Words);
    fn add(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn and(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn or(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// `a & !b`.
    fn without(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// `a << by | a >> by`.
    fn shift_both_ways(self, a: Self::Words, by: Self::Words) -> Self::Words;
    /// A bit for each word that is zero.
    fn zero_lanes(self, a: Self::Words) -> u64;
}

/// The proofs that vouch for each width of vector.
trait HasAvx2: Copy {}
trait HasAvx512: Copy {}
impl HasAvx2 for Avx2 {}
impl HasAvx2 for Avx512 {}
impl HasAvx512 for Avx512 {}

/// Implements [`Vector`] by the intrinsic that each method stands for.
macro_rules! vector {
    ($proof:ident, $lanes:literal, $words:ty,
     $(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty = $body:expr;)*) => {
        impl<Cpu: $proof> Vector<$lanes> for Cpu {
            type Words = $words;
            $(
                #[inline(always)]
                fn $name(self, $($argument: $kind),*) -> $result {
                    // SAFETY: `self` proves that the processor has the instruction. The only
                    // pointers are to arrays of a vector's size, and need no alignment.
                    unsafe { $body }
                }
            )*
        }
    };
}

vector! {
    HasAvx2, 4, __m256i,
    fn splat(word: u64) -> __m256i = _mm256_set1_epi64x(word as i64);
    fn load(words: &[u64; 4]) -> __m256i = _mm256_loadu_si256(words.as_ptr().cast());
    fn store(words: &mut [u64; 4], a: __m256i) -> () =
        _mm256_storeu_si256(words.as_mut_ptr().cast(), a);
    fn add(a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi64(a, b);
    fn and(a: __m256i, b: __m256i) -> __m256i = _mm256_and_si256(a, b);
    fn or(a: __m256i, b: __m256i) -> __m256i = _mm256_or_si256(a, b);
    fn without(a: __m256i, b: __m256i) -> __m256i = _mm256_andnot_si256(b, a);
    fn shift_both_ways(a: __m256i, by: __m256i) -> __m256i =
        _mm256_or_si256(_mm256_sllv_epi64(a, by), _mm256_srlv_epi64(a, by));
    fn zero_lanes(a: __m256i) -> u64 = {
        let zeros = _mm256_cmpeq_epi64(a, _mm256_setzero_si256());
        _mm256_movemask_pd(_mm256_castsi256_pd(zeros)) as u64
    };
}

vector! {
    HasAvx512, 8, __m512i,
    fn splat(word: u64) -> __m512i = _mm512_set1_epi64(word as i64);
    fn load(words: &[u64; 8]) -> __m512i = _mm512_loadu_si512(words.as_ptr().cast());
    fn store(words: &mut [u64; 8], a: __m512i) -> () =
        _mm512_storeu_si512(words.as_mut_ptr().cast(), a);
    fn add(a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi64(a, b);
    fn and(a: __m512i, b: __m512i) -> __m512i = _mm512_and_si512(a, b);
    fn or(a: __m512i, b: __m512i) -> __m512i = _mm512_or_si512(a, b);
    fn without(a: __m512i, b: __m512i) -> __m512i = _mm512_andnot_si512(b, a);
    fn shift_both_ways(a: __m512i, by: __m512i) -> __m512i =
        _mm512_or_si512(_mm512_sllv_epi64(a, by), _mm512_srlv_epi64(a, by));
    fn zero_lanes(a: __m512i) -> u64 = _mm512_testn_epi64_mask(a, a).into();
}

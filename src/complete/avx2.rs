//! The solver's kernel for AVX2: four lines at a time.

#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::kernel::{Kernel, LANES, bit};
use super::tree::Tree;
use crate::Step;

/// Exists only where the processor has AVX2, which makes its methods safe.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        crate::cpu::Avx2::detect().is_some().then_some(Self(()))
    }

    /// [`Tree::search`], compiled as a whole for these instructions.
    pub(super) fn search(self, tree: &mut Tree, budget: &mut u32, words: &mut [u64]) -> Step<()> {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn search(kernel: Avx2, tree: &mut Tree, budget: &mut u32, words: &mut [u64]) -> Step<()> {
            tree.search(kernel, budget, words, &[])
        }
        // SAFETY: `detect` saw all four extensions.
        unsafe { search(self, tree, budget, words) }
    }

    /// [`Kernel::strike`], given each line's distance from the queen's.
    #[inline(always)]
    pub(super) fn strike_at(self, masks: &mut [u64], distances: &[u64], at: usize) {
        let distances = distances.as_chunks::<LANES>().0;
        for (masks, distances) in masks.as_chunks_mut::<LANES>().0.iter_mut().zip(distances) {
            // SAFETY: `self` vouches for AVX2, and each pointer is to four words.
            unsafe {
                let queen = _mm256_set1_epi64x(bit(at) as i64);
                let distances = _mm256_loadu_si256(distances.as_ptr().cast());
                // This changes no distance. It spares the compiler's guards against long shifts.
                let distances = _mm256_and_si256(distances, _mm256_set1_epi64x(63));
                let leftward = _mm256_srlv_epi64(queen, distances);
                let rightward = _mm256_sllv_epi64(queen, distances);
                let attacked = _mm256_or_si256(_mm256_or_si256(leftward, queen), rightward);
                let left = _mm256_andnot_si256(attacked, _mm256_loadu_si256(masks.as_ptr().cast()));
                _mm256_storeu_si256(masks.as_mut_ptr().cast(), left);
            }
        }
    }
}

/// The distance of each index from 64.
static DISTANCES: [u64; 128] = {
    let mut distances = [0; 128];
    let mut index = 0;
    while index < distances.len() {
        distances[index] = index.abs_diff(64) as u64;
        index += 1;
    }
    distances
};

/// Every line's distance from this one.
#[inline(always)]
pub(super) fn distances(line: usize) -> &'static [u64] {
    &DISTANCES[64 - line % 64..]
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn strike(self, masks: &mut [u64], line: usize, at: usize) {
        self.strike_at(masks, distances(line), at);
    }

    #[inline(always)]
    fn short_lines(self, masks: &[u64], most: u32) -> u64 {
        let mut lines = 0;
        for masks in masks.as_chunks::<LANES>().0.iter().rev() {
            // SAFETY: `self` vouches for AVX2, and the pointer is to four words.
            let short = unsafe {
                let mut rest = _mm256_loadu_si256(masks.as_ptr().cast());
                for _ in 0..most {
                    rest = _mm256_and_si256(rest, _mm256_add_epi64(rest, _mm256_set1_epi64x(-1)));
                }
                let empty = _mm256_cmpeq_epi64(rest, _mm256_setzero_si256());
                _mm256_movemask_pd(_mm256_castsi256_pd(empty))
            };
            lines = lines << LANES | short as u64;
        }
        lines
    }
}

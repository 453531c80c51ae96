//! The solver's kernel for AVX-512: eight lines at a time, and any four left over as for AVX2.

#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::avx2::{self, Avx2};
use super::kernel::{Kernel, bit};
use super::tree::Tree;
use crate::Step;

const LANES: usize = 8;

/// Exists only where the processor has AVX-512, which makes its methods safe.
#[derive(Clone, Copy)]
pub(super) struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        Avx2::detect().filter(|_| crate::cpu::Avx512::detect().is_some()).map(Self)
    }

    /// [`Tree::search`], compiled as a whole for these instructions.
    pub(super) fn search(self, tree: &mut Tree, budget: &mut u32, words: &mut [u64]) -> Step<()> {
        #[target_feature(enable = "avx512f,avx512vl,avx512bw,bmi1,bmi2,popcnt")]
        fn search(
            kernel: Avx512,
            tree: &mut Tree,
            budget: &mut u32,
            words: &mut [u64],
        ) -> Step<()> {
            tree.search(kernel, budget, words, &[])
        }
        // SAFETY: `detect` saw all these extensions.
        unsafe { search(self, tree, budget, words) }
    }
}

impl Kernel for Avx512 {
    #[inline(always)]
    fn strike(self, masks: &mut [u64], line: usize, at: usize) {
        let (whole, rest) = masks.as_chunks_mut::<LANES>();
        let distances = avx2::distances(line);
        for (masks, distances) in whole.iter_mut().zip(distances.as_chunks::<LANES>().0) {
            // SAFETY: `self` vouches for AVX-512, and each pointer is to eight words.
            unsafe {
                let queen = _mm512_set1_epi64(bit(at) as i64);
                let distances = _mm512_loadu_si512(distances.as_ptr().cast());
                // This changes no distance. It spares the compiler's guards against long shifts.
                let distances = _mm512_and_si512(distances, _mm512_set1_epi64(63));
                let leftward = _mm512_srlv_epi64(queen, distances);
                let rightward = _mm512_sllv_epi64(queen, distances);
                let attacked = _mm512_or_si512(_mm512_or_si512(leftward, queen), rightward);
                let left = _mm512_andnot_si512(attacked, _mm512_loadu_si512(masks.as_ptr().cast()));
                _mm512_storeu_si512(masks.as_mut_ptr().cast(), left);
            }
        }
        self.0.strike_at(rest, distances.get(LANES * whole.len()..).unwrap_or_default(), at);
    }

    #[inline(always)]
    fn short_lines(self, masks: &[u64], most: u32) -> u64 {
        let (whole, rest) = masks.as_chunks::<LANES>();
        let mut lines = self.0.short_lines(rest, most);
        for masks in whole.iter().rev() {
            // SAFETY: `self` vouches for AVX-512, and the pointer is to eight words.
            let short = unsafe {
                let mut rest = _mm512_loadu_si512(masks.as_ptr().cast());
                for _ in 0..most {
                    rest = _mm512_and_si512(rest, _mm512_add_epi64(rest, _mm512_set1_epi64(-1)));
                }
                _mm512_testn_epi64_mask(rest, rest)
            };
            lines = lines << LANES | u64::from(short);
        }
        lines
    }
}

//! Text in 256-bit and 512-bit registers. A shuffle looks up bytes only within 128 bits, so each
//! such part of a register gets a copy of the queens.

use core::arch::x86_64::*;

use super::{Avx2, Avx512};
use crate::simd::text::{BAND, Piece, Stamp};
use crate::slot::Slot;

impl Stamp<32> for Avx2 {
    inlined! {
        fn isolate<R>(self, work: impl FnOnce() -> R) -> R = self.run(work);
    }

    #[inline(always)]
    fn stamp<S: Slot<u8>>(
        self,
        queens: &[u8; BAND],
        piece: Piece<32>,
        symbol: u8,
        text: &mut [S; 32],
    ) {
        // SAFETY: `self` proves AVX2, and each array is as long as its load or store. A slot is a
        // byte that may be given any value.
        unsafe {
            let queens = _mm256_broadcastsi128_si256(_mm_loadu_si128(queens.as_ptr().cast()));
            let rows = _mm256_loadu_si256(piece.rows.as_ptr().cast());
            let columns = _mm256_loadu_si256(piece.columns.as_ptr().cast());
            let blank = _mm256_loadu_si256(piece.blank.as_ptr().cast());
            let is_queen = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(queens, rows), columns);
            let bytes = _mm256_blendv_epi8(blank, _mm256_set1_epi8(symbol as i8), is_queen);
            _mm256_storeu_si256(text.as_mut_ptr().cast(), bytes);
        }
    }
}

impl Stamp<64> for Avx512 {
    inlined! {
        fn isolate<R>(self, work: impl FnOnce() -> R) -> R = self.run(work);
    }

    #[inline(always)]
    fn stamp<S: Slot<u8>>(
        self,
        queens: &[u8; BAND],
        piece: Piece<64>,
        symbol: u8,
        text: &mut [S; 64],
    ) {
        // SAFETY: `self` proves AVX-512, and each array is as long as its load or store. A slot is
        // a byte that may be given any value.
        unsafe {
            let queens = _mm512_broadcast_i32x4(_mm_loadu_si128(queens.as_ptr().cast()));
            let rows = _mm512_loadu_si512(piece.rows.as_ptr().cast());
            let columns = _mm512_loadu_si512(piece.columns.as_ptr().cast());
            let blank = _mm512_loadu_si512(piece.blank.as_ptr().cast());
            let is_queen = _mm512_cmpeq_epi8_mask(_mm512_shuffle_epi8(queens, rows), columns);
            let bytes = _mm512_mask_mov_epi8(blank, is_queen, _mm512_set1_epi8(symbol as i8));
            _mm512_storeu_si512(text.as_mut_ptr().cast(), bytes);
        }
    }
}

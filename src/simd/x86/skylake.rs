//! Listing on Skylake and Cascade Lake, whose AVX-512 can compress only 32-bit lanes.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::{Avx2, Avx512Bw, Generation};
use crate::simd::list::{Aligned, BackEnd, Lane, Lanes, Listed};

/// Bytes can be shuffled only within each *quarter* of a vector, which has this many bits.
const QUARTER_BITS: usize = 128;

/// The most set bits of a quarter that vector code finds. The top rows can have more open squares
/// than that, and are left to the AVX2 code.
const SLOTS: usize = 32;

/// Entry k is a permutation that takes the first k lanes of one vector, and then those of another.
/// Both vectors have 32-bit lanes, and it picks their low 16 bits.
static JOINS: Aligned<[[u16; 32]; 17]> = {
    let (mut table, mut index) = ([[0; 32]; 17], 0);
    while index < 17 * 32 {
        let (lower, lane) = (index / 32, index % 32);
        table[lower][lane] = 2 * if lane < lower { lane } else { 16 + lane - lower } as u16;
        index += 1;
    }
    Aligned(table)
};

// SAFETY: the type proves AVX-512 F, BW and VL.
unsafe impl Generation for Avx512Bw {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        Avx512Bw::run(self, work)
    }

    /// Compresses each half's lane numbers, and joins them into a permutation. That depends only on
    /// `kept`, so the compiler works it out once for all of a board's fields.
    #[inline(always)]
    fn pack_narrow(self, a: __m512i, kept: u32) -> __m512i {
        let (lower, upper) = (kept as u16, (kept >> 16) as u16);
        let join = &JOINS.0[(lower.count_ones() as usize).min(16)];
        // SAFETY: `self` proves AVX-512, and the load is as long as the array.
        unsafe {
            let lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            let later_lanes = _mm512_add_epi32(lanes, _mm512_set1_epi32(16));
            let order = _mm512_permutex2var_epi16(
                _mm512_mask_compress_epi32(lanes, lower, lanes),
                _mm512_loadu_si512(join.as_ptr().cast()),
                _mm512_mask_compress_epi32(later_lanes, upper, later_lanes),
            );
            _mm512_permutexvar_epi16(order, a)
        }
    }

    #[inline(always)]
    fn list_squares<L: Lane>(self, n: usize, open: &[L], first: usize, links: &mut [L]) -> Listed {
        let v = BackEnd::new(self);
        let (mut boards, mut listed) = (0, 0);
        for masks in open.chunks(BackEnd::<L, Self>::COUNT) {
            let Some(room) = links.get_mut(listed..) else { break };
            let count = match room.first_chunk_mut() {
                Some(room) => v.list_vector(masks, first + boards, room),
                None if boards > 0 => break,
                None => None,
            };
            let (more_boards, more_links) = match count {
                Some(count) => (masks.len(), count),
                None => BackEnd::new(Avx2(())).list_squares(n, masks, first + boards, room),
            };
            (boards, listed) = (boards + more_boards, listed + more_links);
            if more_boards < masks.len() {
                break;
            }
        }
        (boards, listed)
    }
}

impl<L: Lane> BackEnd<L, Avx512Bw> {
    /// Lists the squares of up to a vector of masks, and returns how many, unless some quarter has
    /// more than [`SLOTS`].
    #[inline(always)]
    fn list_vector(self, masks: &[L], first: usize, links: &mut [L; 4 * SLOTS]) -> Option<usize> {
        // SAFETY: `self` proves AVX-512. The load reads only the bytes of `masks`, and any bytes
        // are a valid array of them.
        unsafe {
            let present = _bzhi_u64(u64::MAX, size_of_val(masks).min(64) as u32);
            let bitmap = Bitmap::new(_mm512_maskz_loadu_epi8(present, masks.as_ptr().cast()));
            if _mm512_cmpgt_epu8_mask(bitmap.through, _mm512_set1_epi8(SLOTS as i8)) != 0 {
                return None;
            }
            let through: [[u8; 16]; 4] = transmute(bitmap.through);
            let ranks = table([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
            let early = bitmap.select(ranks);
            let late = bitmap.select(_mm512_add_epi8(ranks, _mm512_set1_epi8(16)));
            let [early, late]: [[__m128i; 4]; 2] = transmute([early, late]);
            let (mut base, mut listed) = (self.each(first * L::BITS), 0);
            for ((early, late), [.., count]) in early.into_iter().zip(late).zip(through) {
                let room = links.get_mut(listed..)?;
                if L::BITS == 16 {
                    let bits = _mm512_cvtepu8_epi16(_mm256_set_m128i(late, early));
                    self.store(self.add(bits, base), room)?;
                } else {
                    self.store(self.add(_mm512_cvtepu8_epi32(early), base), room)?;
                    self.store(self.add(_mm512_cvtepu8_epi32(late), base), room.get_mut(16..)?)?;
                }
                (base, listed) =
                    (self.add(base, self.each(QUARTER_BITS)), listed + usize::from(count));
            }
            Some(listed)
        }
    }
}

/// A vector of masks, with running counts by which to find its set bits. A bit's *rank* is the
/// number of set bits before it in its quarter. Each field has an entry for each byte.
struct Bitmap {
    /// The set bits before the byte, before its high nibble, and up to its end.
    before: __m512i,
    before_high: __m512i,
    through: __m512i,
    /// For the low nibble and the high one, what turns a rank into an index of [`NIBBLE_BITS`].
    low_offset: __m512i,
    high_offset: __m512i,
}

/// The positions of a nibble's set bits are a run in this list, which starts at the nibble's entry
/// of `NIBBLE_STARTS`.
const NIBBLE_BITS: [u8; 16] = [0, 1, 2, 3, 0, 1, 3, 0, 2, 3, 0, 3, 0, 0, 0, 0];
const NIBBLE_STARTS: [u8; 16] = [3, 10, 5, 4, 2, 7, 1, 0, 3, 10, 5, 4, 2, 7, 1, 0];
const NIBBLE_COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl Bitmap {
    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn new(bytes: __m512i) -> Self {
        let low = _mm512_and_si512(bytes, _mm512_set1_epi8(15));
        let high = _mm512_and_si512(_mm512_srli_epi16::<4>(bytes), _mm512_set1_epi8(15));
        let low_count = _mm512_shuffle_epi8(table(NIBBLE_COUNTS), low);
        let count = _mm512_add_epi8(low_count, _mm512_shuffle_epi8(table(NIBBLE_COUNTS), high));
        let mut through = _mm512_add_epi8(count, _mm512_bslli_epi128::<1>(count));
        through = _mm512_add_epi8(through, _mm512_bslli_epi128::<2>(through));
        through = _mm512_add_epi8(through, _mm512_bslli_epi128::<4>(through));
        through = _mm512_add_epi8(through, _mm512_bslli_epi128::<8>(through));
        let before = _mm512_sub_epi8(through, count);
        let before_high = _mm512_add_epi8(before, low_count);
        let starts = table(NIBBLE_STARTS);
        let low_offset = _mm512_sub_epi8(_mm512_shuffle_epi8(starts, low), before);
        let high_offset = _mm512_sub_epi8(_mm512_shuffle_epi8(starts, high), before_high);
        Self { before, before_high, through, low_offset, high_offset }
    }

    /// The index in its quarter of the bit of each rank. It is junk for a rank past the last bit.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn select(&self, ranks: __m512i) -> __m512i {
        // A binary search for the last byte that has no more bits before it than the rank.
        let mut byte = _mm512_setzero_si512();
        for step in [8, 4, 2, 1] {
            let later = _mm512_or_si512(byte, _mm512_set1_epi8(step));
            let is_reached = _mm512_cmple_epu8_mask(_mm512_shuffle_epi8(self.before, later), ranks);
            byte = _mm512_mask_mov_epi8(byte, is_reached, later);
        }
        let is_high = _mm512_cmple_epu8_mask(_mm512_shuffle_epi8(self.before_high, byte), ranks);
        let offset = _mm512_shuffle_epi8(self.low_offset, byte);
        let offset = _mm512_mask_shuffle_epi8(offset, is_high, self.high_offset, byte);
        let in_nibble = _mm512_shuffle_epi8(table(NIBBLE_BITS), _mm512_add_epi8(offset, ranks));
        let index = _mm512_or_si512(_mm512_slli_epi16::<3>(byte), in_nibble);
        _mm512_mask_add_epi8(index, is_high, index, _mm512_set1_epi8(4))
    }
}

/// These bytes in each quarter.
#[inline(always)]
const fn table(bytes: [u8; 16]) -> __m512i {
    // SAFETY: any 64 bytes are a valid vector.
    unsafe { transmute([bytes; 4]) }
}

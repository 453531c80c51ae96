//! Eight lanes in an array. The compiler uses what vectors the target always has.

use core::array::from_fn;
use core::marker::PhantomData;

use super::bytes::{self, SET_BITS};
use super::lanes::{Lane, Lanes};
use super::take::Reader;

#[derive(Clone, Copy)]
pub(super) struct Portable<L>(PhantomData<L>);

impl<L> Portable<L> {
    pub const NEW: Self = Self(PhantomData);
}

/// The number of each byte's set bits: not every processor has an instruction for it.
static COUNTS: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0usize);
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

/// Lane by lane.
#[inline(always)]
fn each<L: Lane>(a: [L; 8], b: [L; 8], combine: impl Fn(u32, u32) -> u32) -> [L; 8] {
    from_fn(|lane| L::truncate(combine(a[lane].into(), b[lane].into())))
}

impl<L: Lane> Reader for Portable<L> {}

impl<L: Lane> Lanes for Portable<L> {
    type Lane = L;
    type Vector = [L; 8];
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(self, word: u64) -> [L; 8] {
        [L::truncate(word as u32); 8]
    }

    #[inline(always)]
    fn load(self, lanes: &[L]) -> Option<[L; 8]> {
        lanes.first_chunk().copied()
    }

    #[inline(always)]
    fn add(self, a: [L; 8], b: [L; 8]) -> [L; 8] {
        each(a, b, u32::wrapping_add)
    }

    #[inline(always)]
    fn or(self, a: [L; 8], b: [L; 8]) -> [L; 8] {
        each(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn without(self, a: [L; 8], b: [L; 8]) -> [L; 8] {
        each(a, b, |a, b| a & !b)
    }

    #[inline(always)]
    fn min(self, a: [L; 8], b: [L; 8]) -> [L; 8] {
        each(a, b, u32::min)
    }

    #[inline(always)]
    fn rightward(self, a: [L; 8], by: [L; 8]) -> [L; 8] {
        each(a, a, |a, _| a << (by[0].into() % L::BITS as u32))
    }

    #[inline(always)]
    fn leftward(self, a: [L; 8], by: [L; 8]) -> [L; 8] {
        each(a, a, |a, _| a >> (by[0].into() % L::BITS as u32))
    }

    #[inline(always)]
    fn covering(self, a: [L; 8], must: [L; 8]) -> [L; 8] {
        let all_if_zero = |a: [L; 8]| each(a, a, |a, _| if a == 0 { u32::MAX } else { 0 });
        let others = each(must, must, |must, _| must & must.wrapping_sub(1));
        let fitting = each(self.or(must, all_if_zero(must)), all_if_zero(others), |a, b| a & b);
        each(a, fitting, |a, b| a & b)
    }

    #[inline(always)]
    fn if_single(self, a: [L; 8]) -> [L; 8] {
        let others = each(a, a, |a, _| a & a.wrapping_sub(1));
        each(a, others, |a, others| if others == 0 { a } else { 0 })
    }

    #[inline(always)]
    fn nonzero(self, a: [L; 8]) -> u32 {
        let bytes = u64::from_le_bytes(from_fn(|lane| (a[lane].into() != 0).into()));
        // The product gathers each byte's low bit in its top byte.
        (bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    }

    #[inline(always)]
    fn queens(self, links: [L; 8]) -> [L; 8] {
        each(links, links, |link, _| 1 << (link % L::BITS as u32))
    }

    #[inline(always)]
    fn fetch(self, boards: [L; 8], links: [L; 8], first: usize) -> [L; 8] {
        from_fn(|lane| boards[(links[lane].into() as usize / L::BITS).wrapping_sub(first) % 8])
    }

    #[inline(always)]
    fn store_kept(self, a: [L; 8], kept: u32, lanes: &mut [L]) -> Option<()> {
        let order = &SET_BITS.0[usize::from(kept as u8)];
        *lanes.first_chunk_mut::<8>()? = from_fn(|lane| a[usize::from(order[lane] % 8)]);
        Some(())
    }

    #[inline(always)]
    fn list_squares(self, n: usize, open: &[L], first: usize, links: &mut [L]) -> (usize, usize) {
        let mut base = [L::truncate((first * L::BITS) as u32); 8];
        bytes::list_squares(n, open, links, |byte, links, stride| {
            let indices = &SET_BITS.0[usize::from(byte)];
            *links = each(base, indices.map(|index| L::truncate(index.into())), u32::wrapping_add);
            base = each(base, base, |base, _| base.wrapping_add(stride as u32));
            COUNTS[usize::from(byte)].into()
        })
    }
}

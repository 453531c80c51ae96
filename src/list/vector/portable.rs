//! One lane in a plain integer. It still gains by having no branch to mispredict.

use core::hint::select_unpredictable;

use super::lanes::Lanes;

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Lanes for Portable {
    type Lane = u32;
    type Vector = u32;
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(self, word: u64) -> u32 {
        word as u32
    }

    #[inline(always)]
    fn load(self, lanes: &[u32]) -> Option<u32> {
        lanes.first().copied()
    }

    #[inline(always)]
    fn or(self, a: u32, b: u32) -> u32 {
        a | b
    }

    #[inline(always)]
    fn without(self, a: u32, b: u32) -> u32 {
        a & !b
    }

    #[inline(always)]
    fn min(self, a: u32, b: u32) -> u32 {
        select_unpredictable(a < b, a, b)
    }

    #[inline(always)]
    fn rightward(self, a: u32) -> u32 {
        a << 1
    }

    #[inline(always)]
    fn leftward(self, a: u32) -> u32 {
        a >> 1
    }

    #[inline(always)]
    fn covering(self, a: u32, must: u32) -> u32 {
        let is_possible = must & must.wrapping_sub(1) == 0;
        select_unpredictable(must == 0, a, select_unpredictable(is_possible, a & must, 0))
    }

    #[inline(always)]
    fn nonzero(self, a: u32) -> u32 {
        (a != 0).into()
    }

    #[inline(always)]
    fn queens(self, link: u32) -> u32 {
        1 << (link % 32)
    }

    #[inline(always)]
    fn fetch(self, board: u32, _link: u32, _first: usize) -> u32 {
        board
    }

    #[inline(always)]
    fn store_kept(self, a: u32, _kept: u32, lanes: &mut [u32]) -> Option<()> {
        lanes.first_mut().map(|lane| *lane = a)
    }

    #[inline(always)]
    fn list_squares(
        self,
        n: usize,
        open: &[u32],
        first: usize,
        links: &mut [u32],
    ) -> (usize, usize) {
        super::lanes::list_by_bytes(n, open, first, links, |indices, base, links| {
            *links = indices.map(|index| base + u32::from(index));
        })
    }
}

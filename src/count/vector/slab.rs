//! Bit-slicing: a *slab* holds one placement in each bit position of a vector.
//!
//! It has a plane, one vector, for each of the n rising and n falling diagonals, with a bit set
//! where the placement leaves that diagonal free. A last plane marks the positions in use.

use super::backend::{PAIRS, WIDTH};
use super::list::{self, Buckets, Entry, SIGNATURE_BITS};
use crate::count::class::Class;

/// Placements in a lane of a minor slab: a byte, whose population every vector unit can count.
pub(super) const LANE_BITS: usize = 8;

/// Lanes in a minor slab, and so groups in a *band*.
pub(super) const LANES: usize = 32 * WIDTH / LANE_BITS;

/// The vectors in a slab.
pub(super) const fn planes(n: u32) -> usize {
    2 * n as usize + 1
}

/// A slab being filled. Until [`finish`](Self::finish), its planes mark the diagonals in use.
pub(super) struct Slab<'a> {
    planes: &'a mut [u32],
    n: usize,
    class: &'a Class,
}

impl<'a> Slab<'a> {
    /// An empty slab.
    pub(super) fn new(planes: &'a mut [u32], n: u32, class: &'a Class) -> Self {
        planes.fill(0);
        Self { planes, n: n as usize, class }
    }

    /// Fills the lanes of one band of groups with each group's placements from `skip` on, and
    /// tells whether any are left. `lanes[g]` is group g's lane, counted across all bands.
    pub(super) fn fill_lanes(
        mut self,
        groups: Buckets<'_>,
        lanes: impl Iterator<Item = Option<usize>>,
        skip: usize,
    ) -> bool {
        let mut more = false;
        for (group, lane) in lanes.enumerate() {
            let (Some(lane), Some(rest)) = (lane, groups.get(group).get(skip..)) else { continue };
            // The kernel widens byte b of word w into the sum at b * WIDTH + w.
            let first = lane % WIDTH * 32 + lane / WIDTH * LANE_BITS;
            for (position, &entry) in (first..first + LANE_BITS).zip(rest) {
                self.insert(position, entry);
            }
            more |= rest.len() > LANE_BITS;
        }
        self.finish();
        more
    }

    /// Fills the slab with placements whose signatures have much in common, and returns the
    /// diagonals that they all use. Bucket k has given up its entries before `next[k]`.
    ///
    /// It starts from the poorest signature left, the hardest to place, and then always takes
    /// the bucket that loses least of the common part.
    pub(super) fn fill_alike(
        mut self,
        sorted: Buckets<'_>,
        bits: u32,
        next: &mut [u32],
        mut label: impl FnMut(usize, Entry),
    ) -> u32 {
        let (mut common, mut position) = (u32::MAX, 0);
        while position < 32 * WIDTH {
            let ends = sorted.starts.iter().skip(1);
            let left = (0..1u32 << bits).zip(next.iter_mut().zip(ends));
            let loss = |key: u32| {
                let lost = if position == 0 { 0 } else { (common & !key).count_ones() };
                lost * SIGNATURE_BITS + key.count_ones()
            };
            let best =
                left.filter(|(_, (next, end))| **next < **end).min_by_key(|&(key, _)| loss(key));
            let Some((key, (next, &end))) = best else { break };
            common &= key;
            while *next < end && position < 32 * WIDTH {
                let entry = sorted.entries.get(*next as usize).copied().unwrap_or_default();
                // Alike placements tend to be hit together, which is cheapest in different words.
                let spread = position % PAIRS * 64 + position / PAIRS;
                self.insert(spread, entry);
                label(spread, entry);
                *next += 1;
                position += 1;
            }
        }
        self.finish();
        common << (SIGNATURE_BITS - bits)
    }

    fn insert(&mut self, position: usize, entry: Entry) {
        let mut mark = |plane: usize| {
            if let Some(word) = self.planes.get_mut(plane * WIDTH + position / 32) {
                *word |= 1 << (position % 32);
            }
        };
        for (rising, falling) in self.class.diagonals(list::columns(entry)) {
            mark(rising);
            mark(self.n + falling);
        }
        mark(2 * self.n);
    }

    fn finish(self) {
        if let Some((diagonals, in_use)) = self.planes.split_at_mut_checked(2 * self.n * WIDTH) {
            for (index, word) in diagonals.iter_mut().enumerate() {
                *word ^= in_use.get(index % WIDTH).unwrap_or(&0);
            }
        }
    }
}

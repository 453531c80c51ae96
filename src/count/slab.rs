//! Bit-slicing: a *slab* holds one placement in each bit position of a vector.
//!
//! It has a plane, one vector, for each of the n rising and n falling diagonals, with a bit set
//! where the placement leaves that diagonal free. A last plane marks the positions in use.

use super::buckets::{self, Buckets};
use super::class::{self, Class, Entry, SIGNATURE_BITS};

/// Placements in a lane of a minor slab: a byte, whose population every vector unit can count.
pub(super) const LANE_BITS: usize = 8;

/// The vectors in a slab.
pub(super) const fn planes(n: u32) -> usize {
    2 * n as usize + 1
}

/// A slab being filled. Until [`finish`](Self::finish), its planes mark the diagonals in use.
pub(super) struct Slab<'a> {
    planes: &'a mut [u32],
    width: usize,
    n: usize,
    class: &'a Class,
}

impl<'a> Slab<'a> {
    /// An empty slab of vectors that are `width` words wide.
    pub(super) fn new(planes: &'a mut [u32], width: usize, n: u32, class: &'a Class) -> Self {
        planes.fill(0);
        Self { planes, width, n: n as usize, class }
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
            // The kernel widens byte b of word w into the sum at b * width + w.
            let first = (lane & (self.width - 1)) * 32 + (lane >> self.width.ilog2()) * LANE_BITS;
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
        next: &mut [u32],
        mut label: impl FnMut(usize, Entry),
    ) -> u32 {
        let bits = buckets::signature_bits(sorted.entries.len() as u32);
        let (mut common, mut position) = (u32::MAX, 0);
        while position < 32 * self.width {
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
            while *next < end && position < 32 * self.width {
                let entry = sorted.entries.get(*next as usize).copied().unwrap_or_default();
                self.insert(position, entry);
                label(position, entry);
                *next += 1;
                position += 1;
            }
        }
        self.finish();
        common << (SIGNATURE_BITS - bits)
    }

    fn insert(&mut self, position: usize, entry: Entry) {
        let mut mark = |plane: usize| {
            if let Some(word) = self.planes.get_mut(plane * self.width + position / 32) {
                *word |= 1 << (position % 32);
            }
        };
        let mut columns = class::columns(entry);
        for row in self.class.rows() {
            let column = columns as usize & 15;
            mark(usize::from(row.rising) + column);
            mark(self.n + usize::from(row.falling) + column);
            columns >>= 4;
        }
        mark(2 * self.n);
    }

    fn finish(self) {
        if let Some((diagonals, in_use)) = self.planes.split_at_mut_checked(2 * self.n * self.width)
        {
            for (index, word) in diagonals.iter_mut().enumerate() {
                *word ^= in_use.get(index & (self.width - 1)).unwrap_or(&0);
            }
        }
    }
}

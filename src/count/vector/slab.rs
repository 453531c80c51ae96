//! Bit-slicing: a *slab* holds one placement in each bit position of a vector.
//!
//! It has a plane, one vector, for each of the n rising and n falling diagonals, with a bit set
//! where the placement leaves that diagonal free. A last plane marks the positions in use.

use super::list::{self, Buckets, Entry, SIGNATURE_BITS};
use super::simd::{CHUNKS, WIDTH};
use crate::count::class::Class;

/// Placements in a *lane*: a byte, whose population every vector unit can count.
pub(super) const LANE_BITS: usize = 8;

/// A *band* is `WIDTH` groups of about one size, whose sums fill a vector. A *piece* gives each
/// of them one lane, in the same byte of each word. A band takes as many pieces as its largest
/// group needs, and a slab holds any four.
pub(super) const PIECES: usize = 32 / LANE_BITS;

/// Writes the groups to `order`, the largest first.
pub(super) fn order_by_size(groups: Buckets<'_>, order: &mut [u32]) -> Option<()> {
    let starts = groups.starts.get(..order.len() + 1)?;
    let ends = starts.get(1..)?;
    // A group's number breaks ties between equal sizes.
    let key = |(group, (start, end)): (u32, (&u32, &u32))| end.wrapping_sub(*start) << 10 | group;
    let keys = || (0..starts.len() as u32).zip(starts.iter().zip(ends)).map(key);
    for (group, own) in keys().enumerate() {
        let larger = keys().map(|other| u32::from(other > own)).sum::<u32>();
        *order.get_mut(larger as usize)? = group as u32;
    }
    Some(())
}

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

    /// Fills one piece with the placements of a band's groups from `skip` on, and tells whether
    /// any are left.
    pub(super) fn fill_piece(
        &mut self,
        piece: usize,
        groups: Buckets<'_>,
        band: &[u32],
        skip: usize,
    ) -> Option<bool> {
        let mut more = false;
        for (word, &group) in band.iter().take(WIDTH).enumerate() {
            let rest = groups.get(group as usize)?.iter().skip(skip);
            more |= rest.len() > LANE_BITS;
            let first = 32 * word + LANE_BITS * piece;
            for (position, &entry) in (first..first + LANE_BITS).zip(rest) {
                self.insert(position, entry)?;
            }
        }
        Some(more)
    }

    /// Fills the slab with placements whose signatures have much in common, and returns the
    /// diagonals that they all use. Bucket k has given up its entries before `next[k]`.
    ///
    /// It starts from the poorest signature left, the hardest to place, and then always takes
    /// the bucket that loses least of the common part.
    pub(super) fn fill_alike(
        &mut self,
        sorted: Buckets<'_>,
        bits: u32,
        next: &mut [u32],
        mut label: impl FnMut(usize, Entry) -> Option<()>,
    ) -> Option<u32> {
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
                let entry = *sorted.entries.get(*next as usize)?;
                // Alike placements tend to be hit together, which is cheapest in different words.
                let spread = position % CHUNKS * 64 + position / CHUNKS;
                self.insert(spread, entry)?;
                label(spread, entry)?;
                *next += 1;
                position += 1;
            }
        }
        Some(common << (SIGNATURE_BITS - bits))
    }

    fn insert(&mut self, position: usize, entry: Entry) -> Option<()> {
        let mut mark = |plane: usize| {
            *self.planes.get_mut(plane * WIDTH + position / 32)? |= 1 << (position % 32);
            Some(())
        };
        for (rising, falling) in self.class.diagonals(list::columns(entry)) {
            mark(rising)?;
            mark(self.n + falling)?;
        }
        mark(2 * self.n)
    }

    pub(super) fn finish(self) -> Option<()> {
        let (in_use, diagonals) = self.planes.as_chunks_mut::<WIDTH>().0.split_last_mut()?;
        for plane in diagonals {
            plane.iter_mut().zip(&*in_use).for_each(|(word, in_use)| *word ^= in_use);
        }
        Some(())
    }
}

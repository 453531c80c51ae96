//! The join at its plainest: one word wide, in little flash and any workspace.
//!
//! For each pair of row sets and each colour, it bit-slices one class into *slabs* of 32
//! placements and matches the other class against them. A match of the minor colour adds 1 to
//! its term's count; a match of the major colour adds that count, weighted, to the total. Both
//! are linear, so a class that outgrows the slabs is taken a part at a time.

use super::block::{Block, GROUP_MASK, TIES_SHIFT, UNRANKED, rank_words};
use super::class::{Class, Placement, Stop, Walk};
use super::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS};

/// Three rows of 32 words: for each rising and each falling diagonal, the placements that use
/// it; then for each placement, its term's part of an index into the counts.
type Slab = [[u32; 32]; 3];

/// Ranks for both parities, one count and one slab, rounded up.
pub(super) const fn min_words(n: usize) -> usize {
    2 * rank_words(n) + 128
}

/// The most moves of a walk in one step.
const MOVES: u32 = 8;

/// What the next step does. An integer, not an enum: C may overwrite the state.
type Phase = u32;
const START_PAIR: Phase = 0;
const SLICE: Phase = 1;
const MATCH: Phase = 2;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct CompactJoin {
    /// The sum so far.
    pub thirds: u64,
    phase: Phase,
    /// 0 while the minor colour is joined, then 1.
    pass: u32,
    /// The placements in the slabs.
    len: u32,
    /// The light sets of even and odd rows, and their ties.
    rows: [u32; 2],
    ties: u32,
    /// Of the even rows, which are sliced, and of the odd rows.
    walks: [Walk; 2],
    class: Class,
}

struct Regions<'a> {
    /// For the columns of each parity.
    ranks: [&'a mut [u32]; 2],
    /// Tiles are `1 << tile_bits` sets wide.
    tile_bits: u32,
    counts: &'a mut [u32],
    slabs: &'a mut [Slab],
}

impl<'a> Regions<'a> {
    fn new(n: u32, words: &'a mut [u32]) -> Option<Self> {
        let (even, words) = words.split_at_mut_checked(rank_words(n as usize))?;
        let (odd, words) = words.split_at_mut_checked(even.len())?;
        // The counts take at most a quarter, and no more than every pair of sets could fill.
        let mut tile_bits = 0;
        while 16 << (2 * tile_bits) <= words.len() && 4 * tile_bits + 2 < 2 * n.min(19) {
            tile_bits += 1;
        }
        let (counts, words) = words.split_at_mut_checked(1 << (2 * tile_bits))?;
        let slabs = words.as_chunks_mut().0.as_chunks_mut().0;
        Some(Self { ranks: [even, odd], tile_bits, counts, slabs })
    }
}

impl CompactJoin {
    /// Works on a block while the budget lasts, and tells whether it is finished. `None` means
    /// that the state has been overwritten.
    pub(super) fn run(
        &mut self,
        block: &mut Block,
        allowed: &[u32],
        words: &mut [u32],
        budget: &mut u32,
    ) -> Option<bool> {
        let mut regions = Regions::new(block.split.n(), words)?;
        while *budget > 0 {
            *budget -= 1;
            let mut pair_done = false;
            if self.phase == START_PAIR {
                pair_done = !self.start_pair(block, &mut regions);
                self.enter(SLICE, block, allowed);
            } else if let Some(next) = self.walk(block, &mut regions) {
                pair_done = self.pass > 1;
                self.enter(next, block, allowed);
            }
            if pair_done {
                self.phase = START_PAIR;
                let sets = |axis| if axis < EVEN_COLUMNS { 1 } else { 1 << regions.tile_bits };
                if !(EVEN_ROWS..ODD_COLUMNS + 1).any(|axis| block.advance(axis, sets(axis))) {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// Returns false if symmetry keeps none of the pair's terms in this tile.
    fn start_pair(&mut self, block: &Block, regions: &mut Regions<'_>) -> bool {
        (self.pass, self.ties) = (0, 0);
        for axis in EVEN_ROWS..ODD_COLUMNS + 1 {
            // The rows borrow the tables before the columns fill them.
            let ranks = &mut *regions.ranks[axis & 1];
            let groups = if axis < EVEN_COLUMNS { 1 } else { 1 << regions.tile_bits };
            let set = block.rank(axis, groups, ranks);
            let Some(rank) = ranks.get(set as usize) else { return false };
            if let Some(rows) = self.rows.get_mut(axis) {
                *rows = set;
                self.ties += rank >> TIES_SHIFT;
            }
        }
        regions.counts.fill(0);
        true
    }

    fn enter(&mut self, phase: Phase, block: &Block, allowed: &[u32]) {
        let rows = if phase == SLICE { EVEN_ROWS } else { ODD_ROWS };
        self.len = if phase == SLICE { 0 } else { self.len };
        self.phase = phase;
        self.class.set(
            &block.split,
            allowed,
            block.split.minor() ^ self.pass,
            rows,
            self.rows[rows],
        );
    }

    /// Slices or matches a few placements, and gives the next phase if this one ends.
    fn walk(&mut self, block: &Block, regions: &mut Regions<'_>) -> Option<Phase> {
        let side = usize::from(self.phase != SLICE);
        let mut walk = self.walks[side];
        let class = self.class;
        let stop = walk.run(&class, MOVES, |placement| self.visit(block, regions, placement));
        self.walks[side] = walk;
        if stop == Stop::Paused {
            return None;
        }
        if self.phase == SLICE && self.len > 0 {
            return Some(MATCH);
        }
        self.pass = self.pass.wrapping_add(self.walks[EVEN_ROWS].is_at_start().into());
        Some(SLICE)
    }

    /// Returns false if the placement should be sliced, and the slabs are full.
    #[inline(never)]
    fn visit(&mut self, block: &Block, regions: &mut Regions<'_>, placement: &Placement) -> bool {
        let parity = self.class.columns() & 1;
        let rank =
            *regions.ranks[parity].get(self.class.light_columns(placement)).unwrap_or(&UNRANKED);
        if rank == UNRANKED {
            return true;
        }
        // Its group picks a row or a column of the counts.
        let label = rank & !GROUP_MASK | (rank & GROUP_MASK) << (regions.tile_bits * parity as u32);
        if self.phase == SLICE {
            let Some(slab) = regions.slabs.get_mut(self.len as usize / 32) else { return false };
            let position = self.len as usize % 32;
            if position == 0 {
                slab.as_flattened_mut().fill(0);
            }
            for (rising, falling) in self.class.diagonals(placement.columns) {
                slab[0][rising % 32] |= 1 << position;
                slab[1][falling % 32] |= 1 << position;
            }
            slab[2][position] = label;
            self.len += 1;
            return true;
        }
        let mut left = self.len;
        for slab in regions.slabs.iter() {
            let mut attacked = u32::MAX.checked_shl(left).unwrap_or(0);
            for (rising, falling) in self.class.diagonals(placement.columns) {
                attacked |= slab[0][rising % 32] | slab[1][falling % 32];
            }
            while attacked != u32::MAX {
                let term = label.wrapping_add(slab[2][attacked.trailing_ones() as usize]);
                attacked |= attacked + 1;
                let Some(count) = regions.counts.get_mut((term & GROUP_MASK) as usize) else {
                    break;
                };
                if self.pass == 0 {
                    *count = count.wrapping_add(1);
                } else {
                    let weight = block.split.weight(self.ties.wrapping_add(term >> TIES_SHIFT));
                    self.thirds = self.thirds.wrapping_add(count.wrapping_mul(weight).into());
                }
            }
            if left <= 32 {
                break;
            }
            left -= 32;
        }
        true
    }
}

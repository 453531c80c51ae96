//! The plain form of the join. It takes little flash, has short steps, and fits any workspace.
//!
//! For each two sets of rows and each colour, it bit-slices the even rows' class into *slabs*,
//! and matches the odd rows' class against them. A match of the minor colour adds 1 to its term's
//! count; a match of the major colour adds that count, weighted, to the total. Matches only add,
//! so a class that outgrows the slabs can be taken a part at a time.

use core::num::NonZero;

use super::block::{Block, GROUP_MASK, TIES_SHIFT, UNRANKED, fill_words, rank_words};
use super::class::{Class, Placement, Walk, WalkEnd};
use super::plan::COLUMN_SETS_PER_UNIT;
use super::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS};

/// A slab holds 64 placements. For each rising and then each falling diagonal it has two words,
/// with a bit for each placement that uses the diagonal; then it has each placement's label.
const SLAB_WORDS: usize = 192;
type Slab = [u32; SLAB_WORDS];
const FALLING: usize = 64;
const LABELS: usize = 128;
/// No board has diagonal 31, so its words mark the positions in use.
const IN_USE: usize = 62;

/// Room for both tables of ranks, a few counts and one slab.
pub(super) const fn min_words(n: usize) -> usize {
    2 * rank_words(n) + 256
}

/// The most moves of a walk in one step.
const MOVES: u32 = 64;

/// What the next step does. An integer, not an enum: C may overwrite the state.
type Phase = u32;
const START_ROWS: Phase = 0;
const SLICE: Phase = 1;
const MATCH: Phase = 2;

/// Which colour of the current rows is being joined: the minor, then the major (1), then none.
type Pass = u32;
const MINOR: Pass = 0;
const JOINED: Pass = 2;
/// An index was out of bounds. The hot loop is quicker for noting that here than for returning it.
const BROKEN: Pass = 3;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)] // Small cores reach the first fields most cheaply.
pub(super) struct CompactJoin {
    pub visitor: Visitor,
    /// The light sets of even and odd rows.
    rows: [u32; 2],
    class: Class,
    /// The walks over the even rows' class and over the odd rows' class.
    walks: [Walk; 2],
}

/// What a visit to a placement changes.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Visitor {
    /// The block's sum so far.
    pub thirds: u64,
    phase: Phase,
    pass: Pass,
    /// The placements in the slabs.
    len: usize,
    /// The weights of the terms of these rows, by the ties of the columns.
    weights: [u8; 4],
}

struct Regions<'a> {
    /// Each set's rank, for the even columns and for the odd ones.
    ranks: [&'a mut [u32]; 2],
    /// The width of a tile, in sets.
    groups: usize,
    counts: &'a mut [u32],
    slabs: &'a mut [u32],
}

impl<'a> Regions<'a> {
    fn new(block: &Block, words: &'a mut [u32]) -> Option<Self> {
        let (even, words) = words.split_at_mut_checked(rank_words(block.split.n() as usize))?;
        let (odd, words) = words.split_at_mut_checked(even.len())?;
        // The counts take at most a quarter.
        let mut groups =
            block.end[EVEN_COLUMNS].max(block.end[ODD_COLUMNS]).min(COLUMN_SETS_PER_UNIT) as usize;
        while groups * groups > words.len() / 4 {
            groups /= 2;
        }
        let (counts, slabs) = words.split_at_mut_checked(groups * groups)?;
        Some(Self { ranks: [even, odd], groups, counts, slabs })
    }

    fn tile(&self, axis: usize) -> usize {
        if axis < EVEN_COLUMNS { 1 } else { self.groups }
    }
}

impl CompactJoin {
    /// Does one step, and tells whether the block is finished. `None` means that an invariant is
    /// broken.
    #[inline(never)]
    pub(super) fn step(
        &mut self,
        block: &mut Block,
        allowed: &[u32],
        words: &mut [u32],
    ) -> Option<bool> {
        let regions = &mut Regions::new(block, words)?;
        let Self { visitor, class, walks, .. } = self;
        let mut side = EVEN_ROWS;
        if visitor.phase == START_ROWS {
            self.visitor.pass = self.start_rows(block, regions);
        } else {
            let walk = &mut walks[usize::from(visitor.phase != SLICE)];
            let stop = walk.run(
                class,
                MOVES,
                #[inline(always)]
                |placement| visitor.visit(class, regions, placement),
            );
            if stop == WalkEnd::Paused {
                return Some(false);
            }
            if visitor.phase == SLICE && visitor.len > 0 {
                side = ODD_ROWS;
            } else if walks[EVEN_ROWS].is_at_start() {
                visitor.pass = visitor.pass.wrapping_add(1);
            }
        }
        let Self { visitor, class, rows, .. } = self;
        if visitor.pass >= JOINED {
            if visitor.pass >= BROKEN {
                return None;
            }
            visitor.phase = START_ROWS;
            let more =
                (EVEN_ROWS..ODD_COLUMNS + 1).any(|axis| block.advance(axis, regions.tile(axis)));
            return Some(!more);
        }
        (visitor.phase, visitor.len) =
            if side == EVEN_ROWS { (SLICE, 0) } else { (MATCH, visitor.len) };
        class.set(&block.split, allowed, block.split.minor() ^ visitor.pass, side, rows[side]);
        Some(false)
    }

    /// Returns the first pass: `JOINED` if symmetry keeps none of these rows' terms in this tile.
    #[inline(never)]
    fn start_rows(&mut self, block: &Block, regions: &mut Regions<'_>) -> Pass {
        let mut ties = 0;
        for axis in EVEN_ROWS..ODD_COLUMNS + 1 {
            // The tables of ranks serve first to look up the rows. The columns then overwrite them.
            let groups = regions.tile(axis);
            let ranks = &mut *regions.ranks[axis & 1];
            let set = block.rank(axis, groups, ranks);
            let Some(rank) = ranks.get(set as usize) else { return JOINED };
            if let Some(rows) = self.rows.get_mut(axis) {
                *rows = set;
                ties += rank >> TIES_SHIFT;
            }
        }
        self.visitor.weights = block.split.weights(ties);
        fill_words(regions.counts, 0);
        MINOR
    }
}

impl Visitor {
    /// Slices or matches a placement. Returns false if the slabs have no room for it.
    // With Thumb's few registers, inlining would cost more in spills than the call does.
    #[cfg_attr(target_arch = "arm", inline(never))]
    #[cfg_attr(not(target_arch = "arm"), inline(always))]
    fn visit(&mut self, class: &Class, regions: &mut Regions<'_>, placement: &Placement) -> bool {
        let parity = class.columns() & 1;
        let Some(&rank) = regions.ranks[parity].get(class.light_columns(placement)) else {
            return self.fail();
        };
        if rank == UNRANKED {
            return true;
        }
        // The labels of two placements add up to their term's index in the counts, with its ties in
        // the top bits.
        let stride = if parity == 0 { 0 } else { regions.groups as u32 - 1 };
        let label = rank.wrapping_add((rank & GROUP_MASK).wrapping_mul(stride));
        let diagonals = || {
            class
                .diagonals(placement.columns)
                .map(|(rising, falling)| (2 * (rising % 32), FALLING + 2 * (falling % 32)))
        };
        if self.phase == SLICE {
            let Some(slab) = slab(regions.slabs, self.len) else { return false };
            let (word, bit) = (self.len / 32 % 2, 1 << (self.len % 32));
            if self.len.is_multiple_of(64) {
                fill_words(&mut slab[..LABELS], 0);
            }
            for (rising, falling) in diagonals() {
                slab[rising + word] |= bit;
                slab[falling + word] |= bit;
            }
            slab[IN_USE + word] |= bit;
            slab[LABELS + self.len % 64] = label;
            self.len += 1;
            return true;
        }
        let (mut first, mut slabs) = (0, &*regions.slabs);
        while first < self.len {
            let Some((slab, rest)) = slabs.split_first_chunk::<SLAB_WORDS>() else {
                return self.fail();
            };
            let [mut low, mut high] = [slab[IN_USE], slab[IN_USE + 1]];
            for (rising, falling) in diagonals() {
                low &= !(slab[rising] | slab[falling]);
                high &= !(slab[rising + 1] | slab[falling + 1]);
            }
            let mut labels = LABELS;
            loop {
                let Some(hits) = NonZero::new(low) else {
                    if high == 0 {
                        break;
                    }
                    (low, high, labels) = (high, 0, LABELS + 32);
                    continue;
                };
                let term = label.wrapping_add(slab[labels + hits.trailing_zeros() as usize % 32]);
                low &= low - 1;
                let Some(count) = regions.counts.get_mut((term & GROUP_MASK) as usize) else {
                    return self.fail();
                };
                if self.pass == MINOR {
                    *count = count.wrapping_add(1);
                } else {
                    let weight = self.weights[(term >> TIES_SHIFT) as usize];
                    self.thirds =
                        self.thirds.wrapping_add(count.wrapping_mul(weight.into()).into());
                }
            }
            (first, slabs) = (first + 64, rest);
        }
        true
    }

    #[inline(always)]
    fn fail(&mut self) -> bool {
        self.pass = BROKEN;
        true
    }
}

/// The slab that holds the placement at this index.
#[inline(always)]
fn slab(slabs: &mut [u32], index: usize) -> Option<&mut Slab> {
    slabs.get_mut((index / 64).wrapping_mul(SLAB_WORDS)..)?.first_chunk_mut()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::Plan;

    /// A unit's sum, and whether a class was taken in parts.
    fn join(plan: &Plan, unit: u32, words: &mut [u32]) -> (u64, bool) {
        let (mut join, mut block) = (CompactJoin::default(), Block::default());
        assert_eq!(plan.locate(unit, &mut block), None);
        let mut in_parts = false;
        while !join.step(&mut block, plan.allowed(), words).unwrap() {
            in_parts |= join.visitor.phase == MATCH && !join.walks[EVEN_ROWS].is_at_start();
        }
        (join.visitor.thirds, in_parts)
    }

    /// The least workspace has one slab, which small boards do not fill.
    #[test]
    fn a_class_that_outgrows_the_slabs_is_taken_in_parts() {
        let (plan, words) = (Plan::new(15).unwrap(), &mut [0; 1 << 16]);
        let (thirds, in_parts) = join(&plan, 15, words);
        assert!(thirds > 0 && !in_parts);
        for len in [min_words(15), min_words(15) + 300] {
            assert_eq!(join(&plan, 15, &mut words[..len]), (thirds, true), "{len}");
        }
    }
}

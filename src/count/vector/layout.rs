//! How large the pieces of a join are. A larger workspace only makes them larger.

use super::entry::Entry;
use super::probes::{probe_words, table_count};
use super::sieve::Signatures;
use super::simd::{BITS, Tables, WIDTH};
use super::sums::Grid;
use super::{hits, lanes, list, panel};
use crate::count::block::{Block, rank_words};
use crate::count::class::MAX_QUEENS;
use crate::count::plan::COLUMN_SETS_PER_UNIT;
use crate::count::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS};

/// An index for the colour with fewer queens, and for the other.
pub(super) type Role = usize;
pub(super) const MINOR: Role = 0;
pub(super) const MAJOR: Role = 1;

/// Up to this imbalance, the major colour has so many matches that lanes are quicker than hits.
const fn max_laned_imbalance(n: u32) -> u32 {
    if n < 23 { 3 } else { 2 }
}

/// From this imbalance on, hits are too few for the cache to matter.
const RARE_HITS: u32 = 6;
/// The most queens in a class whose matches are counted in lanes: a quarter of 28.
const MAX_LANED_QUEENS: usize = 7;

/// The most sets of odd rows in a unit.
const MAX_ODD_SETS: usize = 64;

/// The most sets of odd rows in a pool. Hits gain by more placements to pack alike. Lanes are
/// bound by their groups, and gain only fuller slabs.
const MAX_SETS_FOR_HITS: usize = 16;
const MAX_SETS_FOR_LANES: usize = 2;

/// Where both colours are in lanes and there are more groups, one set's sums fill the cache.
const MAX_POOLED_GROUPS: usize = 400;

/// The most words of the sums that one bucket's hits read at random.
const MAX_WORDS_PER_BUCKET: usize = 1 << 20;

/// Longer lists of probes fall out of the cache, and gain nothing.
const MAX_LIST_LEN: usize = 1 << 19;

/// The share of the free words that each major entry may claim. Its two copies, its part of one
/// panel and its probe take up to 13, and the rest makes room for more panels. Past the longest
/// list it has no probe, and takes up to 9.
const WORDS_PER_ENTRY: usize = 18;
const WORDS_PER_LATER_ENTRY: usize = 10;

/// The sizes of the pieces, for one block.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub n: u32,
    /// How many more queens the major colour has than the minor one.
    imbalance: u32,
    /// By role, the most queens in a class.
    queens: [usize; 2],
    /// The most column sets on each side of a tile.
    pub groups: usize,
    /// The block's groups in the major colour's slabs, which may be fewer.
    slab_groups: usize,
    /// The most sets of odd rows in a panel.
    pub sets: usize,
    /// The most major placements in a pool.
    major_len: usize,
}

/// The words of each region but the panels. An array is by role.
pub(super) struct Sizes {
    pub tables: usize,
    pub hit_scratch: usize,
    pub odd_sets: usize,
    /// These two are for each parity of columns.
    pub ranks: usize,
    pub own_ties: usize,
    pub sums: [usize; 2],
    pub probes: [ProbeSizes; 2],
    pub selected: usize,
    pub listed: usize,
    pub sorted: usize,
    pub ends: usize,
}

pub(super) struct ProbeSizes {
    pub offsets: usize,
    pub labels: usize,
    pub signatures: usize,
    pub ends: usize,
}

impl Sizes {
    /// Each region takes whole vectors.
    fn total(self) -> usize {
        let Self {
            tables,
            hit_scratch,
            odd_sets,
            ranks,
            own_ties,
            sums,
            probes,
            selected,
            listed,
            sorted,
            ends,
        } = self;
        let probes = probes.map(|ProbeSizes { offsets, labels, signatures, ends }| {
            [offsets, labels, signatures, ends]
        });
        let single = [tables, hit_scratch, odd_sets, selected, listed, sorted, ends];
        let regions = [&single, &[ranks; 2][..], &[own_ties; 2], &sums, probes.as_flattened()];
        regions.into_iter().flatten().map(|words| words.next_multiple_of(WIDTH)).sum()
    }
}

const fn words_of<T>() -> usize {
    size_of::<T>() / size_of::<u32>()
}

impl Layout {
    /// The layout with the largest pieces that suit `words`, if any fits.
    pub(super) fn new(block: &Block, words: usize) -> Option<Self> {
        let (split, extent) = (&block.split, |axis| block.range(axis).len());
        let queens = |colour| split.queens(colour, EVEN_ROWS) as usize;
        let mut layout = Self {
            n: split.n(),
            imbalance: split.imbalance(),
            queens: [
                queens(split.minor()).min(MAX_LANED_QUEENS),
                queens(split.minor() ^ 1).min(MAX_QUEENS),
            ],
            groups: extent(EVEN_COLUMNS)
                .max(extent(ODD_COLUMNS))
                .clamp(1, COLUMN_SETS_PER_UNIT as usize),
            slab_groups: extent(EVEN_COLUMNS + split.minor() as usize),
            sets: 1,
            major_len: list::burst(split.lines(EVEN_COLUMNS)).max(1),
        };
        let least = Self { groups: 1, ..layout }.words();
        let spare = words.checked_sub(least)?;
        while layout.words() - least > spare / 2 {
            layout.groups = layout.groups.div_ceil(2);
        }
        let most_sets = match layout.is_laned(MAJOR) {
            true if layout.groups > MAX_POOLED_GROUPS => 1,
            true => MAX_SETS_FOR_LANES,
            false => MAX_SETS_FOR_HITS,
        };
        while layout.sets < most_sets.min(extent(ODD_ROWS))
            && let wider = (Self { sets: 2 * layout.sets, ..layout })
            && wider.words() - least <= spare / 3
        {
            layout = wider;
        }
        let free = words - layout.words();
        let listed = (free / WORDS_PER_ENTRY).min(MAX_LIST_LEN);
        layout.major_len += listed + (free - listed * WORDS_PER_ENTRY) / WORDS_PER_LATER_ENTRY;
        Some(layout)
    }

    /// Whether a colour's matches are counted in lanes, not taken as hits.
    pub(super) fn is_laned(&self, role: Role) -> bool {
        role == MINOR
            || (self.imbalance <= max_laned_imbalance(self.n)
                && self.queens[MAJOR] <= MAX_LANED_QUEENS)
    }

    pub(super) fn grid(&self) -> Grid {
        Grid::new(self.groups, self.sets)
    }

    /// The vectors of a slab's record.
    pub(super) fn record_len(&self, role: Role) -> usize {
        panel::record_len(
            self.n,
            if self.is_laned(role) { lanes::RECORD_LABELS } else { hits::RECORD_LABELS },
        )
    }

    /// The most vectors that one panel can take.
    pub(super) fn panel_len(&self) -> usize {
        let slabs = |role| self.padded_pool_len(role).div_ceil(BITS) * self.record_len(role);
        panel::HEADER_LEN + slabs(MINOR) + slabs(MAJOR)
    }

    /// A bucket of probes holds two to this power of groups.
    pub(super) fn bucket_shift(&self, role: Role) -> u32 {
        if self.is_laned(role) {
            return 0;
        }
        if self.imbalance >= RARE_HITS {
            return COLUMN_SETS_PER_UNIT.ilog2();
        }
        let words_per_row = self.sets * self.slab_groups.min(self.groups);
        (MAX_WORDS_PER_BUCKET / words_per_row.max(1)).checked_ilog2().unwrap_or(0)
    }

    /// The buckets that hold the first `groups` groups.
    pub(super) fn buckets(&self, role: Role, groups: usize) -> usize {
        groups.div_ceil(1usize.wrapping_shl(self.bucket_shift(role)))
    }

    /// The most entries in a list of even rows. That of the minor colour is never cut, so it has
    /// room for every permutation in every group.
    pub(super) fn list_len(&self, role: Role) -> usize {
        match role {
            MINOR => self.groups * (1..self.queens[MINOR] + 1).product::<usize>(),
            _ => self.major_len.min(MAX_LIST_LEN),
        }
    }

    /// The most entries in a pool of odd rows.
    pub(super) fn pool_len(&self, role: Role) -> usize {
        if role == MINOR { self.sets * self.list_len(MINOR) } else { self.major_len }
    }

    fn padded_list_len(&self, role: Role) -> usize {
        self.list_len(role)
            + if self.is_laned(role) { lanes::RUN * (self.groups + 1) } else { hits::RUN }
    }

    fn padded_pool_len(&self, role: Role) -> usize {
        self.pool_len(role)
            + if self.is_laned(role) { lanes::LANE * (self.grid().columns() + 1) } else { BITS }
    }

    pub(super) fn sizes(&self) -> Sizes {
        let (grid, has_hits) = (self.grid(), !self.is_laned(MAJOR));
        let runs = |role| self.padded_list_len(role) / lanes::RUN;
        let probes = |role: Role| ProbeSizes {
            offsets: self.padded_list_len(role)
                * probe_words(table_count(self.queens[role & MAJOR])),
            labels: if self.is_laned(role) { runs(role) } else { self.padded_list_len(role) },
            signatures: runs(role).div_ceil(BITS) * words_of::<Signatures>(),
            ends: self.buckets(role, self.groups),
        };
        let entries = self.padded_pool_len(MINOR).max(self.padded_pool_len(MAJOR));
        Sizes {
            tables: words_of::<Tables>(),
            hit_scratch: if has_hits { hits::Scratch::WORDS } else { 0 },
            odd_sets: MAX_ODD_SETS,
            ranks: rank_words(self.n as usize),
            own_ties: grid.width(),
            sums: [grid.words(), if has_hits { 0 } else { grid.words() }],
            probes: [probes(MINOR), probes(MAJOR)],
            selected: runs(MINOR).max(runs(MAJOR)) + 64,
            listed: words_of::<Entry>() * entries,
            sorted: words_of::<Entry>() * entries,
            ends: grid.columns().max(if has_hits {
                (self.major_len / 4).min(hits::RANKS)
            } else {
                0
            }),
        }
    }

    /// The words that this layout needs, with room for one panel, and for the rounding of slabs.
    fn words(&self) -> usize {
        self.sizes().total()
            + (self.panel_len() + self.record_len(MAJOR)) * WIDTH
            + words_of::<Signatures>()
    }
}

//! How large the pieces of a join are. A larger workspace only makes them larger.

use super::panel::{HEADER_LEN, Records};
use super::sums::SumsShape;
use super::{hits, lanes, slab};
use crate::count::class::MAX_QUEENS;
use crate::count::split::{EVEN_COLUMNS, EVEN_ROWS, Split};
use crate::simd::count::{BITS, WIDTH, Words};

/// An index for the colour with fewer queens, and for the other.
pub(super) type Role = usize;
pub(super) const MINOR: Role = 0;
pub(super) const MAJOR: Role = 1;

/// The most queens in a class whose matches are counted in lanes: a quarter of 28.
const MAX_LANED_QUEENS: usize = 7;

/// The most words of the sums that one bucket's hits read at random.
const MAX_WORDS_PER_BUCKET: usize = 1 << 20;

/// Longer lists of probes fall out of the cache, and gain nothing.
pub(super) const MAX_LIST_LEN: usize = 1 << 19;

/// The sizes of the pieces, for one block.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub n: u32,
    /// Whether the major colour's matches are taken as hits.
    pub has_hits: bool,
    /// Whether those are too few for the cache to matter, so that one bucket serves.
    pub has_rare_hits: bool,
    /// By role, the most queens in a class.
    pub queens: [usize; 2],
    /// The most column sets on each side of a tile.
    pub groups: usize,
    /// The most sets of odd rows in a pool.
    pub sets: usize,
    /// The most major placements in a pool.
    pub major_len: usize,
}

impl Layout {
    /// The smallest layout that can join a split.
    pub(super) fn least(split: &Split) -> Self {
        let [minor, major] =
            [0, 1].map(|role| split.queens(split.minor() ^ role, EVEN_ROWS) as usize);
        // Up to this imbalance, the major colour has so many matches that lanes are quicker.
        let max_laned_imbalance = if split.n() < 23 { 3 } else { 2 };
        Self {
            n: split.n(),
            has_hits: split.imbalance() > max_laned_imbalance || major > MAX_LANED_QUEENS,
            has_rare_hits: split.imbalance() >= 6,
            queens: [minor.min(MAX_LANED_QUEENS), major.min(MAX_QUEENS)],
            groups: 1,
            sets: 1,
            // A list grows by all the ways to fill three rows at once, so those must fit.
            major_len: (split.lines(EVEN_COLUMNS) as usize).pow(3).max(1),
        }
    }

    /// Whether a colour's matches are counted in lanes, not taken as hits.
    pub(super) fn is_laned(&self, role: Role) -> bool {
        role == MINOR || !self.has_hits
    }

    pub(super) fn sums(&self) -> SumsShape {
        SumsShape::new(self.groups, self.sets)
    }

    /// The vectors of a slab's record: its signature, its planes and its labels.
    pub(super) fn record_len(&self, role: Role) -> usize {
        let labels = if self.is_laned(role) { lanes::LANES } else { BITS / 2 };
        1 + slab::planes(self.n) + labels / WIDTH
    }

    /// The records of one role that lie at the start of these vectors.
    pub(super) fn records<'a>(&self, role: Role, rest: &'a mut [Words]) -> Records<'a> {
        Records { rest, n: self.n, record_len: self.record_len(role) }
    }

    /// The most vectors that one panel can take.
    pub(super) fn panel_len(&self) -> usize {
        let slabs = |role| self.padded_pool_len(role).div_ceil(BITS) * self.record_len(role);
        HEADER_LEN + slabs(MINOR) + slabs(MAJOR)
    }

    /// A bucket of probes holds `1 << bucket_shift` groups.
    pub(super) fn bucket_shift(&self, role: Role) -> u32 {
        let most = MAX_WORDS_PER_BUCKET / self.sums().columns().max(1);
        let groups = if self.has_rare_hits { 2 * self.groups } else { most };
        if self.is_laned(role) { 0 } else { groups.max(1).ilog2() }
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

    /// With each group padded to whole runs and a run to spare, or the list to a whole run.
    pub(super) fn padded_list_len(&self, role: Role) -> usize {
        self.list_len(role)
            + if self.is_laned(role) { lanes::RUN * (self.groups + 1) } else { hits::RUN }
    }

    /// With each group padded to whole lanes and a lane to spare, or the pool to whole slabs.
    pub(super) fn padded_pool_len(&self, role: Role) -> usize {
        self.pool_len(role)
            + if self.is_laned(role) { lanes::LANE * (self.sums().columns() + 1) } else { BITS }
    }
}

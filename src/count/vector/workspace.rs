//! How the caller's words are divided up. A larger workspace only makes the pieces larger.

use super::hits;
use super::list::{self, List};
use super::simd::{Tables, WIDTH};
use super::slab::{self, LANE_BITS, PIECES};
use super::tables::{TABLE_WORDS, probe_words, table_count};
use crate::count::block::rank_words;
use crate::count::class::MAX_QUEENS;
use crate::count::plan::COLUMN_SETS_PER_UNIT;
use crate::count::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, Split};
use crate::cpu::Kernel;

/// An index for the colour with fewer queens, and for the other.
pub(super) type Role = usize;
pub(super) const MINOR: Role = 0;
pub(super) const MAJOR: Role = 1;

/// The words at the start of a panel, and the arrays of a word for each group that follow them.
pub(super) const HEADER_WORDS: usize = 3;
const COLUMN_ARRAYS: usize = 5;

/// Longer lists of the major colour fall out of the cache, and gain nothing.
const MAX_MAJOR_LEN: usize = 1 << 18;

/// The share of the free words that each major entry may claim. Its two copies take up to six,
/// and one panel at most three; the rest makes room for more panels.
const WORDS_PER_MAJOR_ENTRY: usize = 16;

/// The most queens in a class whose matches are counted in lanes: a quarter of 28.
const MAX_LANED_QUEENS: usize = 7;

/// The sizes of the regions, for one split.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    n: u32,
    /// How many more queens the major colour has than the minor one.
    pub imbalance: u32,
    has_sieve: bool,
    /// The most column sets on each side of a tile.
    pub groups: usize,
    /// The most placements in a group that goes into lanes: every permutation.
    group_len: usize,
    /// The most major placements in a list or a panel.
    major_len: usize,
    /// The words that a list takes for a placement, as an entry or as a probe.
    list_words: usize,
}

/// The regions of a workspace.
pub(super) struct Regions<'a> {
    pub tables: &'a mut Tables,
    pub hit_scratch: &'a mut [u32],
    /// By role, the counts of the tile's terms: by the list's group, then by the slabs' lane.
    pub sums: [&'a mut [u32]; 2],
    /// For the columns of each parity: each set's rank, and each group's ties.
    pub ranks: [&'a mut [u32]; 2],
    pub ties: [&'a mut [u32]; 2],
    /// By role, the placements of the current rows.
    pub lists: [List<'a>; 2],
    /// Placements as a walk gives them.
    pub unsorted: &'a mut [list::Entry],
    /// Scratch space. While slicing: the groups by size, or the first entry left in each bucket.
    pub cursors: &'a mut [u32],
    pub panels: &'a mut [u32],
}

impl Layout {
    /// The layout with the largest pieces that suit `words`, if any fits.
    pub(super) fn new(split: &Split, kernel: Kernel, words: usize) -> Option<Self> {
        let minor = split.minor();
        let most = |colour| (split.queens(colour, EVEN_ROWS) as usize).min(MAX_QUEENS);
        let sets = split.len(EVEN_COLUMNS).max(split.len(ODD_COLUMNS));
        // Hits thin out as the imbalance grows, and larger groups give the sieve more to work
        // with. Lanes stay ahead for longer where a population count is one instruction.
        let laned_imbalance = 1 + u32::from(split.n() < 20) + u32::from(kernel == Kernel::Avx512);
        let mut layout = Self {
            n: split.n(),
            imbalance: split.imbalance(),
            has_sieve: split.imbalance() > laned_imbalance || most(minor ^ 1) > MAX_LANED_QUEENS,
            groups: sets.clamp(1, COLUMN_SETS_PER_UNIT) as usize,
            group_len: 1,
            major_len: list::burst(split.lines(EVEN_COLUMNS)).max(1),
            list_words: probe_words(table_count(most(minor).max(most(minor ^ 1)))).max(2),
        };
        let laned = most(minor).max(if layout.is_sieved(MAJOR) { 0 } else { most(minor ^ 1) });
        layout.group_len = (1..laned.min(MAX_LANED_QUEENS) + 1).product();
        let least = Self { groups: 1, ..layout }.words();
        let spare = words.checked_sub(least)?;
        while layout.words() - least > spare / 2 {
            layout.groups = layout.groups.div_ceil(2);
        }
        layout.major_len += ((words - layout.words()) / WORDS_PER_MAJOR_ENTRY).min(MAX_MAJOR_LEN);
        Some(layout)
    }

    /// Whether a colour's matches are few enough to find one by one, not count in lanes.
    pub(super) fn is_sieved(&self, role: Role) -> bool {
        role == MAJOR && self.has_sieve
    }

    /// The words in a row of sums. An odd number of vectors spreads a column across the cache.
    pub(super) fn row_words(&self) -> usize {
        (self.groups.div_ceil(WIDTH) | 1) * WIDTH
    }

    pub(super) fn plane_words(&self) -> usize {
        slab::planes(self.n) * WIDTH
    }

    pub(super) fn header_words(&self) -> usize {
        (HEADER_WORDS + COLUMN_ARRAYS * self.groups).next_multiple_of(WIDTH)
    }

    pub(super) fn slab_words(&self, role: Role) -> usize {
        WIDTH + self.plane_words() + if self.is_sieved(role) { 32 * WIDTH } else { 0 }
    }

    /// The most words that one panel can take.
    pub(super) fn panel_words(&self) -> usize {
        let slabs = |role| match self.is_sieved(role) {
            true => self.major_len.div_ceil(32 * WIDTH),
            false => {
                (self.groups.div_ceil(WIDTH) * self.group_len.div_ceil(LANE_BITS)).div_ceil(PIECES)
            }
        };
        self.header_words() + (0..2).map(|role| slabs(role) * self.slab_words(role)).sum::<usize>()
    }

    /// The words of the regions that [`carve`](Self::carve) takes, in whole vectors.
    fn sizes(&self) -> Sizes {
        let whole = |words: usize| words.next_multiple_of(WIDTH);
        let sums = self.groups * self.row_words();
        Sizes {
            sums: [sums, if self.is_sieved(MAJOR) { 0 } else { sums }],
            ranks: whole(rank_words(self.n as usize)),
            ties: whole(self.groups),
            lists: [MINOR, MAJOR]
                .map(|role| whole(self.list_words * (self.list_len(role) + list::RUN))),
            starts: [whole(self.groups + 2), whole(list::MAX_STARTS)],
            unsorted: whole(2 * self.list_len(MINOR).max(self.list_len(MAJOR))),
        }
    }

    /// The words that this layout needs, with room for one panel and for the rounding of lists.
    fn words(&self) -> usize {
        let Sizes { sums, ranks, ties, lists, starts, unsorted } = self.sizes();
        let by_role: usize = [sums, lists, starts].as_flattened().iter().sum();
        let fixed = TABLE_WORDS + hits::SCRATCH_WORDS + starts[MAJOR];
        fixed
            + by_role
            + 2 * (ranks + ties)
            + unsorted
            + self.panel_words()
            + self.slab_words(MAJOR)
    }

    /// The most entries in a list.
    pub(super) fn list_len(&self, role: Role) -> usize {
        if role == MAJOR { self.major_len } else { self.groups * self.group_len }
    }

    pub(super) fn carve<'a>(&self, mut words: &'a mut [u32]) -> Option<Regions<'a>> {
        let Sizes { sums, ranks, ties, lists, starts, unsorted } = self.sizes();
        let mut take = |len: usize| words.split_off_mut(..len);
        Some(Regions {
            tables: take(TABLE_WORDS)?.as_chunks_mut().0.first_chunk_mut()?,
            hit_scratch: take(hits::SCRATCH_WORDS)?,
            sums: [take(sums[MINOR])?, take(sums[MAJOR])?],
            ranks: [take(ranks)?, take(ranks)?],
            ties: [take(ties)?, take(ties)?],
            lists: [
                List::new(take(lists[MINOR])?, take(starts[MINOR])?),
                List::new(take(lists[MAJOR])?, take(starts[MAJOR])?),
            ],
            unsorted: take(unsorted)?.as_chunks_mut().0,
            cursors: take(starts[MAJOR])?,
            panels: words,
        })
    }
}

/// The words of the [`Regions`] whose sizes vary. An array is by role.
struct Sizes {
    sums: [usize; 2],
    ranks: usize,
    ties: usize,
    lists: [usize; 2],
    starts: [usize; 2],
    unsorted: usize,
}

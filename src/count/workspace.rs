//! How the caller's words are divided up. A larger workspace only makes the blocks larger.

use super::buckets;
use super::class::{Entry, MAX_QUEENS};
use super::kernel::{TABLE_LEN, queue_words, table_count};
use super::panel::HEADER_WORDS;
use super::plan::COLUMN_SETS_PER_UNIT;
use super::slab::{self, LANE_BITS};
use super::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, Split};

/// Longer lists of the major colour fall out of the cache, and gain nothing.
const MAX_MAJOR_LEN: usize = 1 << 18;

/// The share of the free words that each major entry may claim. Its two copies take four, and
/// one panel at most three; the rest makes room for more panels.
const WORDS_PER_MAJOR_ENTRY: usize = 16;

/// The sizes of the regions, for one split at one vector width.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    n: u32,
    /// Words in a vector.
    pub width: usize,
    /// The most column sets on each side of a tile.
    pub groups: usize,
    /// The most placements in a minor group: every permutation.
    group_len: usize,
    /// The most major placements in a list or a panel.
    major_len: usize,
    tables: usize,
}

/// The regions of a workspace.
pub(super) struct Regions<'a> {
    pub tables: &'a mut [u32],
    pub queue: &'a mut [u32],
    /// The minor count of each term of the tile: by band, then list group, then lane.
    pub sums: &'a mut [u32],
    /// The tile's sets of even columns and of odd columns.
    pub sets: [&'a mut [u32]; 2],
    pub minor: &'a mut [Entry],
    pub minor_starts: &'a mut [u32],
    /// Major placements as the walk gives them. Once they are sorted, a cursor for each bucket.
    pub unsorted: &'a mut [u32],
    pub major: &'a mut [Entry],
    pub major_starts: &'a mut [u32],
    pub panels: &'a mut [u32],
}

impl Layout {
    /// The layout with the largest blocks that suit `words`, if any fits.
    pub(super) fn new(split: &Split, width: usize, words: usize) -> Option<Self> {
        let most = |colour| (split.queens(colour, EVEN_ROWS) as usize).min(MAX_QUEENS);
        let mut layout = Self {
            n: split.n(),
            width,
            groups: split.len(EVEN_COLUMNS).max(split.len(ODD_COLUMNS)) as usize,
            group_len: (1..most(split.minor()).min(7) + 1).product(),
            major_len: 1,
            tables: table_count(most(split.minor() ^ 1).max(most(split.minor()))),
        };
        layout.groups = layout.groups.clamp(1, COLUMN_SETS_PER_UNIT as usize);
        let least = Self { groups: 1, ..layout }.words();
        let spare = words.checked_sub(least)?;
        while layout.words() - least > spare / 2 {
            layout.groups = layout.groups.div_ceil(2);
        }
        layout.major_len += ((words - layout.words()) / WORDS_PER_MAJOR_ENTRY).min(MAX_MAJOR_LEN);
        Some(layout)
    }

    /// Lanes in a minor slab, and so groups in a band.
    pub(super) fn lanes(&self) -> usize {
        32 / LANE_BITS * self.width
    }

    /// The words of sums for one band.
    pub(super) fn band_words(&self) -> usize {
        self.groups * self.lanes()
    }

    /// Rounds up to whole vectors, which keeps every record aligned.
    fn padded(&self, words: usize) -> usize {
        (words + self.width - 1) & !(self.width - 1)
    }

    pub(super) fn plane_words(&self) -> usize {
        slab::planes(self.n) * self.width
    }

    pub(super) fn header_words(&self) -> usize {
        self.padded(HEADER_WORDS + self.groups)
    }

    pub(super) fn minor_slab_words(&self) -> usize {
        self.width + self.plane_words()
    }

    pub(super) fn major_slab_words(&self) -> usize {
        self.minor_slab_words() + 32 * self.width
    }

    /// The most words that one panel can take.
    pub(super) fn panel_words(&self) -> usize {
        let minor_slabs = self.bands() * self.group_len.div_ceil(LANE_BITS);
        let major_slabs = (self.major_len >> (32 * self.width).trailing_zeros()) + 1;
        self.header_words()
            + minor_slabs * self.minor_slab_words()
            + major_slabs * self.major_slab_words()
    }

    fn bands(&self) -> usize {
        (self.groups + self.lanes() - 1) >> self.lanes().trailing_zeros()
    }

    /// The words of each region but the panels, in the order of [`Regions`].
    fn sizes(&self) -> [usize; 10] {
        [
            self.tables * TABLE_LEN * self.width,
            queue_words(self.width),
            self.bands() * self.band_words(),
            self.groups,
            self.groups,
            2 * self.groups * self.group_len,
            self.groups + 1,
            2 * self.major_len,
            2 * self.major_len,
            (1 << buckets::signature_bits(self.major_len as u32)) + 2,
        ]
    }

    /// The words that this layout needs, with room for one panel.
    fn words(&self) -> usize {
        self.sizes().iter().sum::<usize>() + self.width + self.panel_words()
    }

    pub(super) fn carve<'a>(&self, mut words: &'a mut [u32]) -> Regions<'a> {
        let (sizes, mut index) = (self.sizes(), 0);
        let mut next = || {
            let size = sizes.get(index).copied().unwrap_or(0);
            index += 1;
            words.split_off_mut(..size).unwrap_or_default()
        };
        let mut regions = Regions {
            tables: next(),
            queue: next(),
            sums: next(),
            sets: [next(), next()],
            minor: next().as_chunks_mut().0,
            minor_starts: next(),
            unsorted: next(),
            major: next().as_chunks_mut().0,
            major_starts: next(),
            panels: &mut [],
        };
        let used = sizes.iter().sum();
        regions.panels = words.get_mut(self.padded(used) - used..).unwrap_or_default();
        regions
    }
}

//! The caller's words, divided into regions for the largest [`Layout`] that they can hold.

use super::entry::Entry;
use super::layout::{Layout, MAJOR, MAX_LIST_LEN, MINOR, Role};
use super::probes::{Probes, probe_words, table_count};
use super::sieve::{MAX_RANKS, Signatures};
use super::{hits, lanes};
use crate::count::block::{Block, rank_words};
use crate::count::plan::COLUMN_SETS_PER_UNIT;
use crate::count::split::{EVEN_COLUMNS, ODD_COLUMNS, ODD_ROWS};
use crate::simd::count::{BITS, Tables, WIDTH, Words};

/// The most sets of odd rows in a pool. With hits, a larger pool has more placements that are
/// alike, for the sieve. A lane holds one group of one set, so lanes gain only fuller slabs.
const MAX_SETS_FOR_HITS: usize = 16;
const MAX_SETS_FOR_LANES: usize = 2;

/// The words to allow for each entry of a major pool. It takes up to 13 in the lists, the probes
/// and one panel, and the rest makes room for more panels. Entries past [`MAX_LIST_LEN`] need no
/// probe, and take up to 9.
const WORDS_PER_ENTRY: usize = 18;
const WORDS_PER_LATER_ENTRY: usize = 10;

/// What a step works with.
pub(super) struct Regions<'a> {
    pub layout: Layout,
    /// The plan's masks, which are no part of the workspace.
    pub allowed: &'a [u32],
    pub tables: &'a mut [Words],
    pub hit_scratch: &'a mut [u32],
    /// For the columns of each parity: each set's group, and each group's ties with itself.
    pub groups: [&'a mut [u32]; 2],
    pub own_ties: [&'a mut [u32]; 2],
    /// By role, the counts of the current panel's terms.
    pub sums: [&'a mut [Words]; 2],
    /// By role, the placements of the current even rows.
    pub probes: [Probes<'a>; 2],
    /// The runs that the current slab meets.
    pub selected: &'a mut [u32],
    /// Where placements are listed and then sorted, and the sort's counters.
    pub listed: &'a mut [Entry],
    pub sorted: &'a mut [Entry],
    pub cursors: &'a mut [u32],
    /// All the rest.
    pub panels: &'a mut [Words],
}

impl<'a> Regions<'a> {
    /// The regions for a block, unless the words are too few.
    pub(super) fn new(block: &Block, allowed: &'a [u32], words: &'a mut [u32]) -> Option<Self> {
        let layout = largest_layout(block, words.len())?;
        let free = &mut Free { rest: words.as_chunks_mut().0, wanted: 0 };
        let (vectors, regions) = (free.rest.len(), Self::carve(layout, allowed, free));
        (free.wanted + layout.panel_len() <= vectors).then_some(regions)
    }

    fn carve(layout: Layout, allowed: &'a [u32], free: &mut Free<'a>) -> Self {
        let sums = layout.sums();
        let runs = |role| layout.padded_list_len(role) / lanes::RUN;
        let probes = |role: Role| {
            let len = layout.padded_list_len(role);
            let signatures = runs(role).div_ceil(BITS) * words_of::<Signatures>();
            Probes {
                offsets: free.words(len * probe_words(table_count(layout.queens[role & MAJOR]))),
                labels: free.words(if layout.is_laned(role) { runs(role) } else { len }),
                signatures: free.vectors(signatures).as_chunks_mut().0,
                ends: free.words(layout.buckets(role, layout.groups)),
            }
        };
        let entries = layout.padded_pool_len(MINOR).max(layout.padded_pool_len(MAJOR));
        Self {
            layout,
            allowed,
            probes: [MINOR, MAJOR].map(probes),
            tables: free.vectors(words_of::<Tables>()),
            hit_scratch: free.words(if layout.has_hits { hits::SCRATCH_WORDS } else { 0 }),
            groups: [(); 2].map(|()| free.words(rank_words(layout.n as usize))),
            own_ties: [(); 2].map(|()| free.words(sums.width())),
            sums: [MINOR, MAJOR]
                .map(|role| free.vectors(if layout.is_laned(role) { sums.words() } else { 0 })),
            selected: free.words(runs(MINOR).max(runs(MAJOR)) + 64),
            listed: free.words(entries * words_of::<Entry>()).as_chunks_mut().0,
            sorted: free.words(entries * words_of::<Entry>()).as_chunks_mut().0,
            cursors: free.words(sums.columns().max((layout.major_len / 4).min(MAX_RANKS))),
            panels: core::mem::take(&mut free.rest),
        }
    }
}

/// The tile may take half of the spare words. The pool grows while it and the tile take at most a
/// third. The lists of the major colour get the rest.
fn largest_layout(block: &Block, words: usize) -> Option<Layout> {
    let extent = |axis| block.range(axis).len();
    let mut layout = Layout::least(&block.split);
    let least = words_for(layout);
    let spare = words.checked_sub(least)?;
    layout.groups =
        extent(EVEN_COLUMNS).max(extent(ODD_COLUMNS)).clamp(1, COLUMN_SETS_PER_UNIT as usize);
    while words_for(layout) - least > spare / 2 {
        layout.groups = layout.groups.div_ceil(2);
    }
    let most_sets = if layout.has_hits { MAX_SETS_FOR_HITS } else { MAX_SETS_FOR_LANES };
    while layout.sets < most_sets.min(extent(ODD_ROWS))
        && let wider = (Layout { sets: 2 * layout.sets, ..layout })
        && words_for(wider) - least <= spare / 3
    {
        layout = wider;
    }
    let free = words - words_for(layout);
    let listed = (free / WORDS_PER_ENTRY).min(MAX_LIST_LEN);
    layout.major_len += listed + (free - listed * WORDS_PER_ENTRY) / WORDS_PER_LATER_ENTRY;
    Some(layout)
}

/// The words that a layout needs with one panel. It allows for one more slab and one more block of
/// signatures, which longer major lists may round up to.
fn words_for(layout: Layout) -> usize {
    let nothing = &mut Free { rest: &mut [], wanted: 0 };
    Regions::carve(layout, &[], nothing);
    (nothing.wanted + layout.panel_len() + layout.record_len(MAJOR)) * WIDTH
        + words_of::<Signatures>()
}

const fn words_of<T>() -> usize {
    size_of::<T>() / size_of::<u32>()
}

/// Hands out regions of whole vectors. A region that does not fit comes out empty, but is still
/// counted, so the code that divides a workspace also measures one.
struct Free<'a> {
    rest: &'a mut [Words],
    /// The vectors asked for so far.
    wanted: usize,
}

impl<'a> Free<'a> {
    fn vectors(&mut self, words: usize) -> &'a mut [Words] {
        self.wanted += words.div_ceil(WIDTH);
        self.rest.split_off_mut(..words.div_ceil(WIDTH)).unwrap_or_default()
    }

    fn words(&mut self, words: usize) -> &'a mut [u32] {
        self.vectors(words).as_flattened_mut().get_mut(..words).unwrap_or_default()
    }
}

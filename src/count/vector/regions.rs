//! The caller's words, divided up as a [`Layout`] says.

use super::entry::Entry;
use super::layout::{Layout, MAJOR, MINOR, ProbeSizes};
use super::list::List;
use super::probes::Probes;
use super::simd::{Tables, WIDTH, Words};

pub(super) struct Regions<'a> {
    pub tables: &'a mut Tables,
    pub hit_scratch: &'a mut [u32],
    /// The block's sets of odd rows.
    pub odd_sets: &'a mut [u32],
    /// For the columns of each parity: each set's group, and each group's ties with itself.
    pub ranks: [&'a mut [u32]; 2],
    pub own_ties: [&'a mut [u32]; 2],
    /// By role, the counts of the current panel's terms.
    pub sums: [&'a mut [Words]; 2],
    /// By role, the placements of the current even rows.
    pub probes: [Probes<'a>; 2],
    /// The runs that the current slab meets.
    pub selected: &'a mut [u32],
    pub lists: Lists<'a>,
    pub panels: &'a mut [Words],
}

/// Where placements are listed and sorted.
pub(super) struct Lists<'a> {
    pub listed: &'a mut [Entry],
    sorted: &'a mut [Entry],
    ends: &'a mut [u32],
}

impl Lists<'_> {
    pub(super) fn of_len(&mut self, len: u32) -> List<'_> {
        List { entries: self.listed, len: len as usize, sorted: self.sorted, ends: self.ends }
    }
}

impl<'a> Regions<'a> {
    pub(super) fn new(layout: &Layout, words: &'a mut [u32]) -> Option<Self> {
        let (sizes, mut free) = (layout.sizes(), Free(words.as_chunks_mut().0));
        let regions = Self {
            tables: free.vectors(sizes.tables)?.first_chunk_mut()?,
            hit_scratch: free.words(sizes.hit_scratch)?,
            odd_sets: free.words(sizes.odd_sets)?,
            ranks: [free.words(sizes.ranks)?, free.words(sizes.ranks)?],
            own_ties: [free.words(sizes.own_ties)?, free.words(sizes.own_ties)?],
            sums: [free.vectors(sizes.sums[MINOR])?, free.vectors(sizes.sums[MAJOR])?],
            probes: [free.probes(&sizes.probes[MINOR])?, free.probes(&sizes.probes[MAJOR])?],
            selected: free.words(sizes.selected)?,
            lists: Lists {
                listed: free.words(sizes.listed)?.as_chunks_mut().0,
                sorted: free.words(sizes.sorted)?.as_chunks_mut().0,
                ends: free.words(sizes.ends)?,
            },
            panels: free.0,
        };
        (regions.panels.len() >= layout.panel_len()).then_some(regions)
    }
}

/// The vectors that no region has yet. Each method takes a number of words.
struct Free<'a>(&'a mut [Words]);

impl<'a> Free<'a> {
    fn vectors(&mut self, words: usize) -> Option<&'a mut [Words]> {
        self.0.split_off_mut(..words.div_ceil(WIDTH))
    }

    fn words(&mut self, words: usize) -> Option<&'a mut [u32]> {
        self.vectors(words)?.as_flattened_mut().get_mut(..words)
    }

    fn probes(&mut self, sizes: &ProbeSizes) -> Option<Probes<'a>> {
        Some(Probes {
            offsets: self.words(sizes.offsets)?,
            labels: self.words(sizes.labels)?,
            signatures: self.vectors(sizes.signatures)?.as_chunks_mut().0,
            ends: self.words(sizes.ends)?,
        })
    }
}

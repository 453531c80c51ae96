//! The step that matches one slab against the probes of its colour.
//!
//! A panel's minor slabs come first, and fill the sums. If the major slabs are in lanes, they then
//! fill sums of their own. If they are for hits, all of them meet one bucket of probes before any
//! meets the next, so that the rows of the sums which a bucket reads stay in the cache.

use core::ops::Range;

use super::state::{Listing, MATCH, Matching, Phase, VectorJoin};
use crate::count::split::EVEN_ROWS;
use crate::count::vector::layout::{Layout, MAJOR, MINOR, Role};
use crate::count::vector::panel::{HEADER_LEN, Header, Record};
use crate::count::vector::probes::{for_table_count, table_count};
use crate::count::vector::regions::Regions;
use crate::count::vector::sums::{self, Side};
use crate::count::vector::tables::{self, Meeting};
use crate::count::vector::{hits, lanes, sieve};
use crate::simd::count::{Simd, isolated};

impl VectorJoin {
    /// Starts on the panel at this offset. Past the last one, the probes are done with.
    pub(super) fn go_to_panel(&mut self, panel: u32, layout: &Layout) -> Phase {
        self.matching = Matching { panel, pass: 0, slab: 0 };
        if panel < self.panels.end {
            return MATCH;
        }
        // If the list was cut, the same rows come again.
        if self.listing.walks[EVEN_ROWS].is_at_start() {
            self.block.at[EVEN_ROWS] = self.block.at[EVEN_ROWS].wrapping_add(1);
        }
        self.next_phase(layout)
    }

    pub(super) fn match_slab(
        &mut self,
        simd: impl Simd,
        regions: &mut Regions<'_>,
    ) -> Option<Phase> {
        let (layout, Matching { panel, pass, slab }) = (regions.layout, self.matching);
        let Header { sets, minor } = Header::read(regions.panels, panel)?;
        let (major, last) =
            (panel.checked_add(HEADER_LEN as u32)?..minor.start, sets.clone().last()?);
        if major.is_empty() || minor.is_empty() || sets.len() > layout.sets {
            return None;
        }
        if !self.keeps_even_rows(last) {
            return Some(self.go_to_panel(minor.end, &layout));
        }
        let (role, slabs) = if pass == 0 { (MINOR, &minor) } else { (MAJOR, &major) };
        if layout.is_laned(role) && slab == 0 {
            // Hits may fall in the row of any probe, even one that symmetry drops for this panel.
            let odd_rows = if layout.has_hits { self.panels.last_set } else { last };
            let size = [self.kept(&layout, role ^ 1, odd_rows), self.kept(&layout, role, last)];
            layout.sums().clear(regions.sums[role], sets.len(), size)?;
        }
        self.meet(simd, regions, role, slabs.start.checked_add(slab)?, last)?;

        self.matching.slab = slab.checked_add(layout.record_len(role) as u32)?;
        if (self.matching.slab as usize) < slabs.len() {
            return Some(MATCH);
        }
        self.matching = Matching { panel, pass: pass.checked_add(1)?, slab: 0 };
        if role == MINOR {
            return self.weigh(simd, regions, sets).map(|()| MATCH);
        }
        if !layout.has_hits {
            self.multiply(simd, regions, sets)?;
        } else if (pass as usize) < layout.buckets(MAJOR, self.kept(&layout, MAJOR, last)) {
            return Some(MATCH);
        }
        Some(self.go_to_panel(minor.end, &layout))
    }

    /// How many groups of one colour's probes symmetry keeps with the odd rows at this index.
    fn kept(&self, layout: &Layout, role: Role, odd_rows: u32) -> usize {
        self.block.kept_groups(
            self.listing.classes[role & MAJOR].columns(),
            odd_rows,
            layout.groups,
        )
    }

    /// Matches the slab at this offset, of a panel that ends with these odd rows.
    fn meet<S: Simd>(
        &mut self,
        simd: S,
        Regions { layout, panels, probes, selected, tables, sums, hit_scratch, .. }: &mut Regions<
            '_,
        >,
        role: Role,
        offset: u32,
        odd_rows: u32,
    ) -> Option<()> {
        let (class, probes) = (&self.listing.classes[role & MAJOR], &probes[role & MAJOR]);
        let runs = if layout.is_laned(role) {
            probes.runs::<{ lanes::RUN }>(0..self.kept(layout, role, odd_rows))?
        } else {
            let pass = self.matching.pass as usize;
            probes.runs::<{ hits::RUN }>(pass.checked_sub(1)?..pass)?
        };
        let mut records = layout.records(role, panels.get_mut(offset as usize..)?);
        let Record { signature, planes, labels } = records.next()?;
        let selected =
            isolated!(simd, sieve::select(simd, probes.signatures, runs, *signature, selected))?;
        if selected.is_empty() {
            return Some(());
        }
        let lines = self.block.split.lines(class.columns()) as usize;
        let tables = tables.first_chunk_mut()?;
        isolated!(simd, tables::build(simd, planes, class.rows(), lines, tables))?;

        let upcoming = records.rest.get(..records.record_len).unwrap_or_default();
        let meeting = Meeting { tables, slab_labels: labels, probes, selected, upcoming };
        let (count, shape) = (table_count(class.rows().len()), layout.sums());
        if layout.is_laned(role) {
            let sums = &mut *sums[role & MAJOR];
            return for_table_count!(
                count,
                isolated!(simd, lanes::count::<S, COUNT, WORDS>(simd, meeting, sums, shape))
            );
        }
        let sum = for_table_count!(
            count,
            hits::sum::<S, COUNT, WORDS>(simd, meeting, sums[MINOR], shape, hit_scratch)
        )?;
        self.thirds = self.thirds.wrapping_add(sum);
        Some(())
    }

    /// Multiplies the minor counts by their terms' weights.
    fn weigh(&self, simd: impl Simd, regions: &mut Regions<'_>, sets: Range<u32>) -> Option<()> {
        let (split, layout, Listing { light, classes, .. }) =
            (&self.block.split, &regions.layout, &self.listing);
        for (set, odd_rows) in sets.enumerate() {
            // The groups of one colour's slabs are those of the other colour's probes.
            let sides = [MAJOR, MINOR].map(|role| Side {
                own_ties: regions.own_ties[classes[role & MAJOR].columns() & 1],
                first_tied: self.kept(layout, role, odd_rows.wrapping_sub(1)) as u32,
                kept: self.kept(layout, role, odd_rows),
            });
            let ties = split.ties(EVEN_ROWS, self.block.at[EVEN_ROWS], *light, odd_rows);
            let weights = if self.keeps_even_rows(odd_rows) { split.weights(ties) } else { [0; 4] };
            let minor = &mut *regions.sums[MINOR];
            isolated!(simd, sums::weigh(simd, minor, layout.sums(), set, sides, weights))?;
        }
        Some(())
    }

    /// Adds up the panel's terms, where both colours are in lanes.
    fn multiply(&mut self, simd: impl Simd, regions: &Regions<'_>, sets: Range<u32>) -> Option<()> {
        let (both, layout) = ([&*regions.sums[MINOR], &*regions.sums[MAJOR]], &regions.layout);
        for (set, odd_rows) in sets.enumerate() {
            let rows = [MAJOR, MINOR].map(|role| self.kept(layout, role, odd_rows));
            let sum = isolated!(simd, sums::multiply(simd, both, layout.sums(), set, rows))?;
            self.thirds = self.thirds.wrapping_add(sum);
        }
        Some(())
    }
}

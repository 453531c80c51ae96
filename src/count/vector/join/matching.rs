//! The step that matches one slab against the probes of its colour.
//!
//! A panel's minor slabs come first, and fill the sums. Major slabs in lanes then fill sums of
//! their own. Those for hits all meet one bucket of probes, then all the next, so that the rows
//! of the sums which a bucket reads stay in the cache.

use core::ops::Range;

use super::state::{Context, MATCH, NEXT_ROWS, VectorJoin};
use crate::count::split::EVEN_ROWS;
use crate::count::vector::layout::{MAJOR, MINOR, Role};
use crate::count::vector::panel::{HEADER_LEN, Header, Records};
use crate::count::vector::probes::{for_table_count, table_count};
use crate::count::vector::simd::{Simd, isolated};
use crate::count::vector::sums::{self, Side};
use crate::count::vector::tables::{self, Meeting};
use crate::count::vector::{hits, lanes, sieve};

impl VectorJoin {
    pub(super) fn match_slab(&mut self, simd: impl Simd, context: &mut Context<'_>) -> Option<()> {
        let Header { sets, minor } = Header::read(context.regions.panels, self.panel)?;
        let major = self.panel.checked_add(HEADER_LEN as u32)?..minor.start;
        let (layout, last) = (context.layout, sets.clone().last()?);
        if major.is_empty() || minor.is_empty() || sets.len() > layout.sets {
            return None;
        }
        if !self.keeps_even_rows(last) {
            self.start_panel(minor.end);
            return Some(());
        }
        if self.slab == self.panel {
            self.slab = minor.start;
        }
        let (role, slabs) = if self.slab < minor.start { (MAJOR, &major) } else { (MINOR, &minor) };
        if layout.is_laned(role) && self.slab == slabs.start {
            // Hits may fall in the row of any probe, even one that symmetry drops here.
            let rows = self.kept(
                &layout,
                role ^ 1,
                if layout.is_laned(MAJOR) { last } else { self.newest },
            );
            let columns = self.kept(&layout, role, last);
            layout.grid().clear(context.regions.sums[role], sets.len(), rows, columns)?;
        }
        self.thirds = self.thirds.wrapping_add(self.meet(simd, context, role, last)?);

        self.slab = self.slab.checked_add(layout.record_len(role) as u32)?;
        if self.slab < slabs.end {
            return Some(());
        }
        if role == MINOR {
            (self.slab, self.bucket) = (major.start, 0);
            return self.weigh(simd, context, sets);
        }
        let next_bucket = self.bucket.checked_add(1)?;
        if layout.is_laned(MAJOR) {
            self.thirds = self.thirds.wrapping_add(self.multiply(simd, context, sets)?);
        } else if (next_bucket as usize) < layout.buckets(MAJOR, self.kept(&layout, MAJOR, last)) {
            (self.slab, self.bucket) = (major.start, next_bucket);
            return Some(());
        }
        self.start_panel(minor.end);
        Some(())
    }

    /// Goes to the panel at this offset, or after the last one to the next rows.
    pub(super) fn start_panel(&mut self, offset: u32) {
        (self.panel, self.slab) = (offset, offset);
        self.phase = if offset < self.end { MATCH } else { NEXT_ROWS };
    }

    /// Matches the current slab, of a panel that ends with these odd rows. Returns the worth of
    /// its hits.
    fn meet<S: Simd>(
        &self,
        simd: S,
        Context { layout, regions, .. }: &mut Context<'_>,
        role: Role,
        odd_rows: u32,
    ) -> Option<u64> {
        let (class, probes) = (&self.classes[role & MAJOR], &regions.probes[role & MAJOR]);
        let runs = if layout.is_laned(role) {
            probes.runs::<{ lanes::RUN }>(0..self.kept(layout, role, odd_rows))?
        } else {
            probes.runs::<{ hits::RUN }>(
                self.bucket as usize..(self.bucket as usize).checked_add(1)?,
            )?
        };
        let rest = regions.panels.get_mut(self.slab as usize..)?;
        let mut records = Records { rest, n: layout.n, record_len: layout.record_len(role) };
        let record = records.next()?;
        let selected = isolated!(
            simd,
            sieve::select(simd, probes.signatures, runs, *record.signature, regions.selected)
        )?;
        if selected.is_empty() {
            return Some(0);
        }
        let lines = self.block.split.lines(class.columns()) as usize;
        isolated!(simd, tables::build(simd, record.planes, class.rows(), lines, regions.tables))?;

        let (tables, upcoming) = (&*regions.tables, records.upcoming());
        let meeting = Meeting { tables, slab_labels: record.labels, probes, selected, upcoming };
        let (count, grid) = (table_count(class.rows().len()), layout.grid());
        if layout.is_laned(role) {
            let sums = &mut *regions.sums[role & MAJOR];
            for_table_count!(
                count,
                isolated!(simd, lanes::count::<S, COUNT, WORDS>(simd, meeting, sums, grid))
            )?;
            return Some(0);
        }
        let (sums, scratch) = (&*regions.sums[MINOR], &mut *regions.hit_scratch);
        for_table_count!(count, hits::sum::<S, COUNT, WORDS>(simd, meeting, sums, grid, scratch))
    }

    /// Multiplies the minor counts by their terms' weights.
    fn weigh(
        &self,
        simd: impl Simd,
        Context { layout, regions, .. }: &mut Context<'_>,
        sets: Range<u32>,
    ) -> Option<()> {
        let split = &self.block.split;
        for (set, odd_rows) in sets.enumerate() {
            let side = |role: Role| Side {
                own_ties: regions.own_ties[self.classes[role & MAJOR].columns() & 1],
                first_tied: self.kept(layout, role, odd_rows.wrapping_sub(1)) as u32,
                kept: self.kept(layout, role, odd_rows),
            };
            // The groups of one colour's slabs are those of the other colour's probes.
            let sides = [side(MAJOR), side(MINOR)];
            let row_ties = split.ties(EVEN_ROWS, self.block.at[EVEN_ROWS], self.even_set, odd_rows);
            let weights =
                if self.keeps_even_rows(odd_rows) { split.weights(row_ties) } else { [0; 4] };
            isolated!(
                simd,
                sums::weigh(simd, regions.sums[MINOR], layout.grid(), set, sides, weights)
            )?;
        }
        Some(())
    }

    /// The worth of the panel's terms, where both colours are in lanes.
    fn multiply(
        &self,
        simd: impl Simd,
        Context { layout, regions, .. }: &Context<'_>,
        sets: Range<u32>,
    ) -> Option<u64> {
        let (both, mut total) = ([&*regions.sums[MINOR], &*regions.sums[MAJOR]], 0u64);
        for (set, odd_rows) in sets.enumerate() {
            let rows = [MAJOR, MINOR].map(|role| self.kept(layout, role, odd_rows));
            total = total.wrapping_add(isolated!(
                simd,
                sums::multiply(simd, both, layout.grid(), set, rows)
            )?);
        }
        Some(total)
    }
}

//! The steps that list placements, and pack those of odd rows into slabs and those of even rows
//! into probes.
//!
//! The major colour is listed first, over as many steps as it takes, since it decides how many sets
//! a pool holds. The minor colour has few placements, and is listed in the step that packs both.

use core::mem::take;
use core::ops::Range;

use super::state::{MAKE_PANEL, MAKE_PROBES, Phase, VectorJoin};
use crate::count::block::UNRANKED;
use crate::count::class::{Placement, Walk, WalkEnd};
use crate::count::split::{Axis, EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS};
use crate::count::vector::layout::{MAJOR, MINOR, Role};
use crate::count::vector::panel::{HEADER_LEN, Header};
use crate::count::vector::regions::Regions;
use crate::count::vector::{entry, hits, lanes, list, sieve};
use crate::simd::count::{Simd, isolated};

/// The most moves of a major colour's walk in one step.
const MOVES: u32 = 1024;

impl VectorJoin {
    /// Numbers the tile's sets of columns, once for all its panels.
    pub(super) fn start_tile(&mut self, regions: &mut Regions<'_>) -> Option<Phase> {
        let split = &self.block.split;
        for axis in [EVEN_COLUMNS, ODD_COLUMNS] {
            let (groups, ties) = (&mut regions.groups[axis & 1], &mut regions.own_ties[axis & 1]);
            groups.fill(UNRANKED);
            let sets = split.sets(axis).skip(self.block.at[axis & 3] as usize);
            for (group, (ties, set)) in ties.iter_mut().zip(sets).enumerate() {
                *groups.get_mut(set as usize)? = group as u32;
                *ties = split.is_palindrome(axis, set).into();
            }
        }
        self.block.at[ODD_ROWS] = self.block.start[ODD_ROWS];
        self.listing.first_set = self.block.at[ODD_ROWS];
        Some(MAKE_PANEL)
    }

    /// Lists more of a pool, and makes a panel of it once it is complete.
    pub(super) fn make_panel(
        &mut self,
        simd: impl Simd,
        regions: &mut Regions<'_>,
    ) -> Option<Phase> {
        let (layout, index) = (regions.layout, self.block.at[ODD_ROWS]);
        let end = self.list(simd, regions, MAJOR, ODD_ROWS, index)?;
        if end == WalkEnd::Paused {
            return Some(MAKE_PANEL);
        }
        let sets = self.listing.first_set..index.checked_add(1)?;
        if end == WalkEnd::Done {
            self.block.at[ODD_ROWS] = sets.end;
        }
        // Guesses that the next set has as many placements as the others had on average.
        let len = self.listing.len as usize;
        let has_room = sets.len() < layout.sets
            && len.saturating_add(len.checked_div(sets.len())?) <= layout.pool_len(MAJOR);
        if end == WalkEnd::Done && has_room && self.has_odd_rows_left() {
            return Some(MAKE_PANEL);
        }
        if len > 0 {
            self.write_panel(simd, regions, sets)?;
        }
        self.listing.first_set = self.block.at[ODD_ROWS];
        let free = regions.panels.len().saturating_sub(self.panels.end as usize);
        if self.has_odd_rows_left() && layout.panel_len() <= free {
            return Some(MAKE_PANEL);
        }
        self.block.at[EVEN_ROWS] = self.block.start[EVEN_ROWS];
        Some(self.next_phase(&layout))
    }

    /// Packs the listed major placements of these sets, and then their minor ones. If there are
    /// none of those, the sets have no solutions and get no panel.
    fn write_panel(
        &mut self,
        simd: impl Simd,
        regions: &mut Regions<'_>,
        sets: Range<u32>,
    ) -> Option<()> {
        let start = self.panels.end;
        let minor = self.pack_slabs(simd, regions, MAJOR, start.checked_add(HEADER_LEN as u32)?)?;
        for index in sets.clone().take(regions.layout.sets) {
            self.list(simd, regions, MINOR, ODD_ROWS, index)?;
        }
        if self.listing.len > 0 {
            self.panels.end = self.pack_slabs(simd, regions, MINOR, minor)?;
            self.panels.last_set = sets.clone().last()?;
            Header { sets, minor: minor..self.panels.end }.write(regions.panels, start)?;
        }
        Some(())
    }

    /// Lists more of the current even rows, and makes probes of them once the list is complete.
    pub(super) fn make_probes(
        &mut self,
        simd: impl Simd,
        regions: &mut Regions<'_>,
    ) -> Option<Phase> {
        for role in [MAJOR, MINOR] {
            let end = self.list(simd, regions, role, EVEN_ROWS, self.block.at[EVEN_ROWS])?;
            if end == WalkEnd::Paused {
                return Some(MAKE_PROBES);
            }
            if self.listing.len == 0 {
                // Without placements of both colours, no panel needs matching.
                return Some(self.go_to_panel(self.panels.end, &regions.layout));
            }
            self.pack_probes(simd, regions, role)?;
        }
        Some(self.go_to_panel(0, &regions.layout))
    }

    /// Appends to the list the placements of one colour, in the set of rows at this index.
    fn list(
        &mut self,
        simd: impl Simd,
        Regions { layout, allowed, groups, listed, .. }: &mut Regions<'_>,
        role: Role,
        rows: Axis,
        index: u32,
    ) -> Option<WalkEnd> {
        let (split, is_probe) = (&self.block.split, rows == EVEN_ROWS);
        let colour = split.minor() ^ role as u32;
        self.listing.light = split.sets(rows).nth(index as usize)?;
        self.listing.classes[role & MAJOR].set(split, allowed, colour, rows, self.listing.light);
        let class = &self.listing.classes[role & MAJOR];

        let (room, odd_rows, first_group) = if is_probe {
            (layout.list_len(role), self.panels.last_set, 0)
        } else {
            let earlier_sets = index.wrapping_sub(self.listing.first_set);
            (layout.pool_len(role), index, earlier_sets.wrapping_mul(layout.sums().width() as u32))
        };
        let (entries, groups) = (listed.get_mut(..room)?, &*groups[class.columns() & 1]);
        let kept = self.block.kept_groups(class.columns(), odd_rows, layout.groups);
        // The first of the eight diagonals that a signature covers.
        let central = layout.n.saturating_sub(7 + colour) / 2;
        let (walk, moves) = match role {
            MINOR => (&mut Walk::default(), u32::MAX),
            _ => (&mut self.listing.walks[rows & 1], MOVES),
        };
        let entry = move |placement: &Placement| {
            let group = *groups.get(class.light_columns(placement))?;
            let entry = entry::new(placement, is_probe, first_group.wrapping_add(group), central);
            Some((entry, (group as usize) < kept))
        };
        let len = &mut self.listing.len;
        let end = isolated!(simd, list::extend(entries, len, walk, class, moves, entry))?;
        // The minor colour has room for every permutation.
        (role == MAJOR || end == WalkEnd::Done).then_some(end)
    }

    /// Empties the list into probes.
    fn pack_probes(
        &mut self,
        simd: impl Simd,
        regions: &mut Regions<'_>,
        role: Role,
    ) -> Option<()> {
        let Regions { layout, listed, sorted, cursors, probes, .. } = regions;
        let (class, probes) = (&self.listing.classes[role & MAJOR], &mut probes[role & MAJOR]);
        let size = [class.rows().len(), self.block.split.lines(class.columns()) as usize];
        let entries = listed.get(..take(&mut self.listing.len) as usize)?;
        isolated!(simd, {
            if layout.is_laned(role) {
                let runs = sieve::sort_by_group(entries, sorted, probes.ends)?;
                lanes::label_probes(runs, probes.labels)?;
                probes.write(runs, size)
            } else {
                let shift = layout.bucket_shift(role);
                let runs = sieve::sort_by_rank(entries, shift, sorted, cursors, probes.ends)?;
                hits::label_probes(runs, probes.labels)?;
                probes.write(runs, size)
            }
        })
    }

    /// Empties the list into records from this offset on, and returns the offset of their end.
    fn pack_slabs(
        &mut self,
        simd: impl Simd,
        Regions { layout, listed, sorted, cursors, panels, .. }: &mut Regions<'_>,
        role: Role,
        start: u32,
    ) -> Option<u32> {
        let (len, all) = (take(&mut self.listing.len) as usize, panels.len());
        let records = &mut layout.records(role, panels.get_mut(start as usize..)?);
        let shape = layout.sums();
        isolated!(simd, {
            let entries = listed.get(..len)?;
            if layout.is_laned(role) {
                let lanes =
                    sieve::sort_by_group(entries, sorted, cursors.get_mut(..shape.columns())?)?;
                lanes::pack_slabs(lanes, listed, shape, records)
            } else {
                // All groups share one bucket.
                let slabs = sieve::sort_by_rank(entries, u16::BITS, sorted, cursors, &mut [0])?;
                hits::pack_slabs(slabs, records)
            }
        })?;
        u32::try_from(all - records.rest.len()).ok()
    }
}

//! The steps that list both colours: the major first, since it decides how many sets a panel
//! pools. Odd rows then become slabs, and even rows probes.

use super::state::{Context, LIST, NEXT_ROWS, PACK, START_ROWS, VectorJoin};
use crate::count::block::{UNRANKED, fill_words};
use crate::count::class::Stop;
use crate::count::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_ROWS};
use crate::count::vector::layout::{Layout, MAJOR, MINOR, Role};
use crate::count::vector::list::{self, Groups};
use crate::count::vector::panel::{HEADER_LEN, Header, Records};
use crate::count::vector::simd::{Simd, isolated};
use crate::count::vector::{entry, hits, lanes};

impl VectorJoin {
    /// Looks up the tile's sets, once for all its panels.
    pub(super) fn start_tile(
        &mut self,
        Context { layout, regions, .. }: &mut Context<'_>,
    ) -> Option<()> {
        let (block, split) = (&self.block, &self.block.split);
        let mut odd_sets = split.sets(ODD_ROWS).skip(block.start[ODD_ROWS] as usize);
        for set in regions.odd_sets.get_mut(..block.range(ODD_ROWS).len())? {
            *set = odd_sets.next()?;
        }
        for (parity, (ranks, own_ties)) in
            regions.ranks.iter_mut().zip(&mut regions.own_ties).enumerate()
        {
            let axis = EVEN_COLUMNS + parity;
            let groups =
                block.kept_groups(axis, block.end[ODD_ROWS].wrapping_sub(1), layout.groups);
            fill_words(ranks, UNRANKED);
            fill_words(own_ties, 0);
            let mut sets = split.sets(axis).skip(block.at[axis & 3] as usize);
            for (group, ties) in own_ties.get_mut(..groups)?.iter_mut().enumerate() {
                let set = sets.next()?;
                (*ranks.get_mut(set as usize)?, *ties) =
                    (group as u32, split.is_palindrome(axis, set).into());
            }
        }
        self.phase = START_ROWS;
        Some(())
    }

    pub(super) fn start_rows(&mut self, context: &Context<'_>) -> Option<()> {
        if self.rows() == EVEN_ROWS {
            self.even_set =
                self.block.split.sets(EVEN_ROWS).nth(self.block.at[EVEN_ROWS] as usize)?;
        } else {
            self.first = self.block.at[ODD_ROWS];
        }
        self.start_colour(context, MAJOR)
    }

    fn start_colour(&mut self, context: &Context<'_>, role: Role) -> Option<()> {
        (self.role, self.len) = (role as u8, 0);
        self.start_class(context, self.first)
    }

    /// Starts on the current even rows, or on the odd rows at this index.
    fn start_class(&mut self, context: &Context<'_>, odd_rows: u32) -> Option<()> {
        let (rows, role, split) = (self.rows(), self.role(), &self.block.split);
        let set = match rows {
            EVEN_ROWS => self.even_set,
            _ => *context
                .regions
                .odd_sets
                .get(odd_rows.checked_sub(self.block.start[ODD_ROWS])? as usize)?,
        };
        self.classes[role].set(split, context.allowed, split.minor() ^ role as u32, rows, set);
        (self.phase, self.listing) = (LIST, odd_rows);
        Some(())
    }

    pub(super) fn list(&mut self, simd: impl Simd, context: &mut Context<'_>) -> Option<()> {
        let stop = self.walk(simd, context)?;
        if stop == Stop::Paused {
            return Some(());
        }
        let (is_done, next) = (stop == Stop::Done, self.listing.wrapping_add(1));
        let has_next = match (self.rows(), self.role()) {
            // Its region has room for every permutation.
            (_, MINOR) if !is_done => return None,
            (ODD_ROWS, MINOR) => self.listing < self.newest,
            (ODD_ROWS, _) if is_done => {
                self.block.at[ODD_ROWS] = next;
                next < self.block.end[ODD_ROWS] && self.has_room_for_a_set(&context.layout)
            }
            _ => false,
        };
        if has_next {
            return self.start_class(context, next);
        }
        self.phase = PACK;
        Some(())
    }

    /// Whether one more set is likely to fit the pool whole.
    fn has_room_for_a_set(&self, layout: &Layout) -> bool {
        let sets = u64::from(self.listing.wrapping_sub(self.first)) + 1;
        sets < layout.sets as u64
            && u64::from(self.len) * (sets + 1) <= layout.pool_len(MAJOR) as u64 * sets
    }

    /// Lists a few more placements of the current class.
    fn walk(
        &mut self,
        simd: impl Simd,
        Context { layout, regions, .. }: &mut Context<'_>,
    ) -> Option<Stop> {
        let (rows, role) = (self.rows(), self.role());
        let kept =
            self.kept(layout, role, if rows == ODD_ROWS { self.listing } else { self.newest });
        let (class, len) = (&self.classes[role], &mut self.len);
        let groups = Groups { ranks: regions.ranks[class.columns() & 1], kept };
        let walk = if role == MINOR { &mut self.minor_walk } else { &mut self.major_walks[rows] };
        let central = entry::first_central(layout.n, self.block.split.minor() ^ role as u32);
        if rows == EVEN_ROWS {
            let room = regions.lists.listed.get_mut(..layout.list_len(role))?;
            return isolated!(
                simd,
                list::extend(room, len, walk, class, groups, |placement, group| {
                    entry::with_queens(placement, group, entry::signature_of(placement, central))
                })
            );
        }
        let room = regions.lists.listed.get_mut(..layout.pool_len(role))?;
        let first_column =
            self.listing.wrapping_sub(self.first).wrapping_mul((layout.grid().width()) as u32);
        isolated!(
            simd,
            list::extend(room, len, walk, class, groups, |placement, group| {
                entry::with_diagonals(
                    placement,
                    first_column.wrapping_add(group),
                    entry::signature_of(placement, central),
                )
            })
        )
    }

    /// Turns what was listed into probes or slabs. Rows that lack either colour are dropped.
    pub(super) fn pack(&mut self, simd: impl Simd, context: &mut Context<'_>) -> Option<()> {
        if self.len == 0 {
            self.phase = NEXT_ROWS;
            return Some(());
        }
        match (self.rows(), self.role()) {
            (EVEN_ROWS, MAJOR) => self.pack_probes(simd, context)?,
            (EVEN_ROWS, _) => {
                self.start_panel(0);
                return self.pack_probes(simd, context);
            }
            (_, MAJOR) => {
                self.minor_start =
                    self.pack_slabs(simd, context, self.end.checked_add(HEADER_LEN as u32)?)?;
                self.newest = self.listing;
            }
            _ => {
                let minor = self.minor_start..self.pack_slabs(simd, context, self.minor_start)?;
                let header = Header { sets: self.first..self.newest.checked_add(1)?, minor };
                header.write(context.regions.panels, self.end)?;
                (self.phase, self.end) = (NEXT_ROWS, header.minor.end);
                return Some(());
            }
        }
        self.start_colour(context, MINOR)
    }

    fn pack_probes(
        &self,
        simd: impl Simd,
        Context { layout, regions, .. }: &mut Context<'_>,
    ) -> Option<()> {
        let (role, list) = (self.role(), regions.lists.of_len(self.len));
        let (class, probes) = (&self.classes[role], &mut regions.probes[role]);
        let shape = [class.rows().len(), self.block.split.lines(class.columns()) as usize];
        if layout.is_laned(role) {
            isolated!(simd, lanes::pack_probes(list, shape, probes))
        } else {
            isolated!(simd, hits::pack_probes(list, layout.bucket_shift(role), shape, probes))
        }
    }

    /// Writes records from this offset on, and returns the offset of their end.
    fn pack_slabs(
        &self,
        simd: impl Simd,
        Context { layout, regions, .. }: &mut Context<'_>,
        start: u32,
    ) -> Option<u32> {
        let (role, pool, all) = (self.role(), regions.lists.of_len(self.len), regions.panels.len());
        let rest = regions.panels.get_mut(start as usize..)?;
        let records = &mut Records { rest, n: layout.n, record_len: layout.record_len(role) };
        if layout.is_laned(role) {
            isolated!(simd, lanes::pack_slabs(pool, layout.grid(), records))?;
        } else {
            isolated!(simd, hits::pack_slabs(pool, records))?;
        }
        u32::try_from(all - records.rest.len()).ok()
    }
}

//! The steps that turn a set of rows into two lists, and for odd rows, those into a panel.

use super::state::{Context, LIST, MATCH, NEXT_ROWS, SLICE, VectorJoin};
use crate::count::block::{GROUP_MASK, TIES_SHIFT, UNRANKED};
use crate::count::class::Stop;
use crate::count::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_ROWS};
use crate::count::vector::job::LABEL_SHIFT;
use crate::count::vector::list;
use crate::count::vector::panel::{Columns, Header, Record};
use crate::count::vector::simd::WIDTH;
use crate::count::vector::slab::{self, LANE_BITS, PIECES, Slab};
use crate::count::vector::workspace::{Layout, MAJOR, MINOR, Role};

impl VectorJoin {
    pub(super) fn start_rows(
        &mut self,
        Context { layout, regions, allowed, .. }: &mut Context<'_>,
    ) -> Option<()> {
        let (rows, split) = (self.rows(), self.block.split);
        let index = self.block.at[rows];
        let set = split.sets(rows).nth(index as usize)?;
        self.row_set = set;
        if rows == ODD_ROWS {
            // The lists of even rows go on using the newest panel's ranks.
            self.newest = index;
            for parity in 0..2 {
                self.block.rank(EVEN_COLUMNS + parity, layout.groups, regions.ranks[parity]);
                for rank in regions.ranks[parity].iter().filter(|&&rank| rank != UNRANKED) {
                    *regions.ties[parity].get_mut((rank & GROUP_MASK) as usize)? =
                        rank >> TIES_SHIFT;
                }
            }
        }
        for (role, class) in (0..).zip(&mut self.classes) {
            class.set(&split, allowed, split.minor() ^ role, rows, set);
        }
        (self.phase, self.role, self.len) = (LIST, MINOR as u8, 0);
        Some(())
    }

    pub(super) fn list(&mut self, Context { layout, regions, .. }: &mut Context<'_>) -> Option<()> {
        let (rows, role, split) = (self.rows(), self.role(), &self.block.split);
        let class = &self.classes[role];
        let walk = if role == MINOR { &mut self.minor_walk } else { &mut self.major_walks[rows] };
        let room = regions.unsorted.get_mut(..layout.list_len(role))?;
        let ranks = &*regions.ranks[class.columns() & 1];
        if list::extend(room, &mut self.len, walk, class, ranks, split.n())? == Stop::Paused {
            return Some(());
        }
        let entries = room.get_mut(..self.len as usize)?;
        let list = &mut regions.lists[role];
        list.fill(entries, layout.is_sieved(role))?;
        if rows == EVEN_ROWS {
            list.make_probes(entries, class.rows().len(), split.lines(class.columns()))?;
        }
        if self.len == 0 {
            self.phase = NEXT_ROWS;
        } else if role == MINOR {
            (self.role, self.len) = (MAJOR as u8, 0);
        } else if rows == EVEN_ROWS {
            (self.phase, self.panel, self.slab) = (MATCH, 0, 0);
        } else {
            (self.phase, self.role, self.panel) = (SLICE, MINOR as u8, self.end);
            self.end += layout.header_words() as u32;
        }
        Some(())
    }

    pub(super) fn slice_lanes(
        &mut self,
        Context { layout, regions, .. }: &mut Context<'_>,
    ) -> Option<()> {
        let role = self.role();
        let groups = regions.lists[role].entries();
        let order = regions.cursors.get_mut(..self.kept(layout, role, self.newest))?;
        let record = Record::at(layout, regions.panels, self.panel, self.end, role)?;
        if (self.band, self.sliced) == (0, 0) {
            slab::order_by_size(groups, order)?;
            let ties = |role: Role| &*regions.ties[self.classes[role].columns() & 1];
            describe_columns(layout, role, order, [ties(MINOR), ties(MAJOR)], record.columns)?;
        }
        let mut slab = Slab::new(record.planes, self.block.split.n(), &self.classes[role]);
        let band = |band: u32| order.get((band as usize).wrapping_mul(WIDTH)..).unwrap_or_default();
        *record.tags = [0; WIDTH];
        for (piece, tag) in record.tags.iter_mut().enumerate().take(PIECES) {
            if !band(self.band).is_empty() {
                *tag = self.band;
                let more = slab.fill_piece(piece, groups, band(self.band), self.sliced as usize)?;
                (self.band, self.sliced) = if more {
                    (self.band, self.sliced + LANE_BITS as u32)
                } else {
                    (self.band + 1, 0)
                };
            }
        }
        slab.finish()?;
        self.end += layout.slab_words(role) as u32;
        let is_finished = match band(self.band).first() {
            Some(&largest) => groups.get(largest as usize)?.is_empty(),
            None => true,
        };
        if is_finished {
            self.end_slicing(regions.panels)?;
        }
        Some(())
    }

    pub(super) fn slice_sieved(
        &mut self,
        Context { layout, regions, .. }: &mut Context<'_>,
    ) -> Option<()> {
        let buckets = regions.lists[MAJOR].entries();
        if self.sliced == 0 {
            regions.cursors.iter_mut().zip(buckets.starts).for_each(|(next, start)| *next = *start);
        }
        let record = Record::at(layout, regions.panels, self.panel, self.end, MAJOR)?;
        let mut slab = Slab::new(record.planes, self.block.split.n(), &self.classes[MAJOR]);
        let bits = list::signature_bits(self.len as usize);
        record.tags[0] = slab.fill_alike(buckets, bits, regions.cursors, |position, entry| {
            *record.labels.get_mut(position)? =
                ((list::group(entry) * layout.row_words()) as u32) << LABEL_SHIFT;
            Some(())
        })?;
        slab.finish()?;
        self.end += layout.slab_words(MAJOR) as u32;
        self.sliced += 32 * WIDTH as u32;
        if self.sliced >= self.len {
            self.end_slicing(regions.panels)?;
        }
        Some(())
    }

    fn end_slicing(&mut self, panels: &mut [u32]) -> Option<()> {
        (self.band, self.sliced) = (0, 0);
        if self.role() == MINOR {
            (self.role, self.major_start) = (MAJOR as u8, self.end);
            return Some(());
        }
        self.phase = NEXT_ROWS;
        let Self { newest: odd_rows, major_start: major, end, .. } = *self;
        Header { odd_rows, major, end }.write(panels, self.panel)
    }
}

/// Writes to a panel what its colour's `order` of groups implies. `ties` is by role and group.
fn describe_columns(
    layout: &Layout,
    role: Role,
    order: &[u32],
    ties: [&[u32]; 2],
    columns: Columns<'_>,
) -> Option<()> {
    for (lane, &group) in order.iter().enumerate() {
        *columns.orders[role & MAJOR].get_mut(lane)? =
            group.wrapping_mul(layout.row_words() as u32);
        if role == MINOR {
            *columns.minor_labels.get_mut(group as usize)? = (lane as u32) << LABEL_SHIFT;
            *columns.minor_ties.get_mut(lane)? = *ties[MINOR].get(group as usize)?;
        }
    }
    columns.major_ties.iter_mut().zip(ties[MAJOR]).for_each(|(own, ties)| *own = *ties);
    Some(())
}
